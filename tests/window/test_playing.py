"""Two people at the board, by mouse and by keyboard."""

import re
import time

from accessible import FOCUSED, SENSITIVE
from waiting import wait

# It has a missed capture, a capture stopped short, two crownings and a double capture.
WHOLE_GAME_TEXT = """h2-g3 g7-h6 g3-f4 e7-d6 b2-a3 d8-e7 f4-g5 h8-g7 huff:h6 g5-f6 d6-c5 huff:g7 f6xd8 c5-b4
d8xa5 huff:a5 f8-g7 a3xc5 a7-b6 c5xa7 b8-c7 a7-b8 g7-f6 b8xe5xg7"""
WHOLE_GAME = WHOLE_GAME_TEXT.split()
MISSED = ["--fen", "W:Wc3,g3:Bd4,h8", "g3-h4"]


def available(app):
    return [name for name in ("Finish Move", "Huff", "Draw") if app.find(name).has(SENSITIVE)]


def has_color(app, square, test):
    return sum(test(*pixel) for pixel in app.square_picture(square).getdata()) > 60


def test_a_whole_game_by_mouse(app):
    app.start()
    app.says("White to move")
    for number, action in enumerate(WHOLE_GAME):
        if action.startswith("huff:"):
            app.press("Huff")
            wait(lambda a=action: app.square(a[5:]).name.endswith("can be huffed"))
            app.click(action[5:])
            app.says("so it was huffed")
        elif number % 3 == 0 and len(action) == 5:
            app.drag(action[:2], action[3:])
            app.press("Finish Move")
        else:
            app.move(action)
        wait(lambda n=number: len(app.stored_log()) == n + 1, action)
    app.says("White wins")
    app.says("Black has no pieces left.")
    app.shows("g7, white king", "f6, empty", "c7, empty")
    app.press("Play Again")
    app.shows("g7, black man", "b2, white man")


def test_a_whole_game_by_keyboard(app):
    app.start()
    cursor = wait(
        lambda: next((name for name, node in app.square_nodes().items() if node.has(FOCUSED)), None)
    )

    def choose(square):
        nonlocal cursor
        right = (ord(square[0]) - 97) // 2 - (ord(cursor[0]) - 97) // 2
        up = int(square[1]) - int(cursor[1])
        app.keys(*["Right"] * right, *["Left"] * -right, *["Up"] * up, *["Down"] * -up, "Return")
        cursor = square

    for action in WHOLE_GAME:
        if action.startswith("huff:"):
            app.keys("h")
            choose(action[5:])
        else:
            for square in action.replace("x", "-").split("-"):
                choose(square)
            app.keys("space")
    app.says("White wins")
    wait(lambda: app.stored_log() == [action.removeprefix("huff:") for action in WHOLE_GAME])


def test_marks_refusals_and_taking_back(app):
    app.start(animation=False)
    assert available(app) == []
    app.keys("d")
    app.says("only when just kings are left (rule 9)")
    app.click("a1")
    app.says("This piece is blocked (rule 3).")
    wait(lambda: has_color(app, "a1", lambda r, g, b: r > 200 and g < 60))
    app.click("d2")
    wait(lambda: has_color(app, "d2", lambda r, g, b: g > 230 and r < 140))
    app.click("f4")
    app.says("A man steps one square")
    for take_back in (
        lambda: app.keys("Escape"),
        lambda: app.click("e5", button=3),
        lambda: app.press("Take Back"),
    ):
        app.click("d2", "e3")
        app.shows("e3, white man", "d2, empty")
        assert available(app) == ["Finish Move"]
        take_back()
        app.shows("d2, white man", "e3, empty")
    app.square("d2").act()
    app.shows("d2, white man, chosen")
    app.square("c3").act()
    app.shows("c3, white man")


def test_space_finishes_the_move_whatever_has_the_focus(app):
    app.start(game=["b2-c3"])
    app.click("g7", "f6")
    app.shows("f6, black man")
    wait(lambda: app.square("f6").has(FOCUSED))
    app.keys("shift+Tab")
    wait(lambda: not app.square("f6").has(FOCUSED))
    app.keys("space")
    app.says("White to move")


def test_huff_mode_marks_in_blue_and_turns_off(app):
    app.start(game=MISSED)
    assert available(app) == ["Huff"]
    app.press("Huff")
    wait(lambda: has_color(app, "c3", lambda r, g, b: b > 200 and r < 60))
    # Real time must pass, or the two presses would count as one double click.
    time.sleep(0.25)
    app.press("Huff")
    wait(lambda: app.square("c3").name == "c3, white man")


def test_a_blocked_ending(app):
    app.start(game=["--fen", "W:Wa1,c1:Ba3"])
    app.move("a1-b2")
    app.says("The game is drawn")
    app.says("Black cannot move.")


def test_a_side_that_must_huff_is_told_so(app):
    app.start(game=["--fen", "W:Wa1,c1,g3:Bb2", "g3-h4"])
    app.says("None of your pieces can move.")


def test_a_draw_is_declined_and_then_agreed(app):
    app.start(game=["--fen", "W:WKa1:BKb8"])
    app.press("Draw")
    app.press("Decline")
    app.says("declined")
    app.keys("d", "Tab", "space")
    app.says("The players agreed to a draw.")


def test_resigning_asks_who(app):
    app.start()
    app.activate("resign")
    app.press("Black Resigns", within=app.dialog())
    app.says("White wins")


def test_the_referee_speaks_through_the_focused_square(app):
    app.start(game=["--fen", "W:WKa1,c3:Bh8"])
    app.move("c3-d4")
    wait(lambda: app.square("d4").get("Description") == "White moved from c3 to d4. Black to move.")
    app.keys("r")
    wait(
        lambda: (
            app.square("d4").get("Description").startswith("White men: d4. White kings: a1. Black men: h8.")
        )
    )
    app.keys("Up")
    wait(lambda: app.square("d4").get("Description") == "")


def test_history_undo_and_redo(app):
    app.start(game=[*MISSED, "huff:c3", "d4-e3"])
    app.says("Huff on c3")
    app.press("g3-h4", "label")
    app.shows("c3, white man", "d4, black man")
    app.keys("Home")
    app.shows("g3, white man")
    app.press("Back to Game")
    app.shows("e3, black man")
    assert len(app.stored_log()) == 3
    app.keys("ctrl+z", "ctrl+z")
    wait(lambda: available(app) == ["Huff"])
    app.keys("ctrl+shift+z")
    app.shows("c3, empty")


def test_a_variation_is_entered_from_the_list(app):
    (app.home / "a.pdn").write_text("1. 32-28 19-23 (1... 18-22 {Sharper.} 2. 37-32) 2. 28x19 *")
    app.start(app.home / "a.pdn")
    app.shows("19, white man")
    app.press(next(text for text in app.texts() if re.fullmatch("1….*32", text)), "label")
    app.shows("22, black man", "32, empty")
    app.says("Variation, move 1")
    app.says("Sharper.")
    app.keys("Page_Down")
    app.shows("32, white man")
    app.keys("End")
    app.shows("19, white man", "22, empty")


def test_clocks_pause_stand_still_while_closed_and_run_out(app):
    app.start(clock=True, clock_minutes=1)
    app.keys("ctrl+n")
    app.dialog()
    app.keys("Return")
    app.no_dialog()
    app.move("b2-c3")
    app.says("0:59")
    app.keys("p")
    app.shows("c3, hidden")
    app.quit()
    game = app.stored()
    assert 40_000 < game["clock"]["left_ms"][1] < 59_000
    autosave = app.data / "autosave.kpr"
    autosave.write_text(autosave.read_text().replace(str(game["clock"]["left_ms"][1]), "1500"))
    app.start()
    app.says("0:02")
    app.press("Resume")
    app.says("Black ran out of time.")


def test_a_second_enter_after_a_move_blames_nobody_and_shows_no_cursor(app):
    app.start(animation=False)
    app.click("b2", "c3")
    app.keys("Return", "Return", "l")
    app.says("White moved from b2 to c3.")
    assert not has_color(app, "c3", lambda *rgb: rgb == (0x1F, 0x14, 0x0C))
    app.keys("Up", "Down")
    wait(lambda: has_color(app, "c3", lambda *rgb: rgb == (0x1F, 0x14, 0x0C)), "the cursor")
    app.activate("resign")
    app.press("Black Resigns", within=app.dialog())
    app.no_dialog()
    wait(lambda: not has_color(app, "c3", lambda *rgb: rgb == (0x1F, 0x14, 0x0C)), "the cursor to go")
