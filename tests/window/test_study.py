"""The analysis board and collections, as a club coach uses them."""

import time

from driver import comment_editor
from waiting import wait, wait_for

CLUB = """[Event "Žilina"]\r\n[White "Kráľ"]\r\n[Black "Kováč"]\r\n[Date "1996.05.01"]\r\n[GameType "20"]\r
1. 32-28 19-23 2. 28x19 14x23 2-0\r\n\r
[Event "Club"]\r\n[White "Abel"]\r\n[Black "Kováč"]\r\n[Date "2004.01.01"]\r\n[GameType "20"]\r
1. 33-29 17-21 2. 32-28 21-26 1-1\r\n\r
[Event "Cup"]\r\n[White "Čech"]\r\n[Black "Abel"]\r\n[GameType "20"]\r
1. 32-28 17-21 2. 33-29 11-17 0-2\r\n\r
[Event "Problem"]\r\n[GameType "20"]\r\n[FEN "W:W28,33,38:B17,19"]\r
1. 28-22 {The key.} 17x39 2. 38-33 2-0\r\n""".encode("cp1250")


def open_club(app, search, **settings):
    path = app.home / "club.pdn"
    path.write_bytes(CLUB)
    app.start(path, **settings).dialog()
    app.type(search)
    app.keys("Return")
    app.no_dialog()
    return path


def type_moves(app, *lines):
    app.keys("i")
    for line in lines:
        app.type(line)
        app.keys("Return")
    app.keys("Escape")


def test_a_position_is_found_and_a_variation_and_a_comment_are_saved_into_the_collection(app):
    path = open_club(app, "cech")
    app.says("In 1 filtered game")
    app.keys("ctrl+l")
    app.dialog()
    app.keys("BackSpace")
    app.says("4 games")
    app.keys("Escape")
    app.no_dialog()
    app.says("In 3 games")
    app.keys("Page_Down", "Page_Down", "Page_Down")
    app.says("In 2 games")
    app.keys("ctrl+f")
    app.find("2 games", "label", app.dialog())
    app.keys("Return")
    app.no_dialog()
    app.says("Abel – Kováč")

    app.click("19", "23")
    app.says("Variation, move 2")
    comment_editor(app)
    app.type("Sharper <b>")
    app.press("Interesting move")
    app.press("Done")
    app.says("Sharper <b>")
    app.drag("28", "19", button=3)
    app.keys("ctrl+s")
    app.says("Saved as game 2 in club.pdn.")

    saved = path.read_bytes()
    assert saved.startswith(CLUB[: CLUB.index(b'[Event "Club"]')])
    assert saved.endswith(CLUB[CLUB.index(b'\r\n\r\n[Event "Cup"]') :])
    found = app.cli("find", path, "--player", "kovac", "32-28", "17-21", "33-29")
    assert (found["game"], found["black"], found["next"]) == (2, "Kováč", "21-26")
    one = app.home / "one.pdn"
    app.cli("convert", path, "--game", 2, one)
    assert app.cli("check", one)["variations"] == 1
    assert "(2... 19-23!? {Sharper <b>} {[%cal G2819]})" in " ".join(one.read_text().split())


def test_the_list_is_filtered_keys_go_from_game_to_game_and_a_problem_keeps_its_secret(app):
    open_club(app, "")
    app.keys("ctrl+l")
    dialog = app.dialog()
    app.press("Filter", within=dialog)
    app.press("Year", "", dialog)
    app.type("2004")
    app.find("1 game", "label", dialog)
    app.keys("BackSpace", "BackSpace", "BackSpace", "BackSpace")
    app.find("4 games", "label", dialog)
    app.keys("Escape")
    app.no_dialog()
    for players in ("Abel – Kováč", "Čech – Abel", "Try to find the solution."):
        app.keys("ctrl+Page_Down")
        app.says(players)
    assert not any("28-22" in text or "The key." in text for text in app.texts())
    app.press("Show the Solution")
    app.says("The key.")


def test_a_score_sheet_is_typed_in_and_added_to_a_collection_by_keyboard_alone(app):
    path = app.home / "club.pdn"
    path.write_bytes(CLUB)
    app.start(men="12", window_width=560, window_height=420)
    app.keys("ctrl+t")
    type_moves(app, "1. cd4 fe5!?", "", "1-0")
    wait(lambda: app.stored_log() == ["c3-d4", "f6-e5", "d4xf6"], app.stored_log)
    app.keys("ctrl+i")
    app.dialog()
    app.type("Anna\tBoris\tSchool Cup")
    app.keys("Return")
    app.no_dialog()
    app.says("Anna – Boris")
    app.activate("add-to-collection")
    app.choose_file(path)
    app.says("Saved as game 5 in club.pdn.")
    assert path.read_bytes().startswith(CLUB)
    found = app.cli("find", path, "--player", "anna")
    assert (found["game"], found["result"]) == (5, "white")


def test_live_analysis_offers_lines_that_a_click_plays_and_rests_while_minimised(app):
    open_club(app, "kral", window_width=560, window_height=420)
    app.press("Analysis")
    line = wait(lambda: next((text for text in app.texts() if text.startswith("Estimate for White")), None))
    assert "1.\u00a0" in line
    app.keys("End")
    app.says("3.\u00a0")
    app.keys("b")
    app.says("Variation, move 3")

    def is_working():
        before = app.processor_ticks()
        # Real time must pass, because this measures a rate.
        time.sleep(0.5)
        return app.processor_ticks() - before > 5

    wait(is_working)
    app.x("windowminimize", app.window)
    wait(lambda: not is_working(), timeout=10)


def test_play_from_here_leads_back_and_the_review_is_written_into_the_game(app):
    path = app.home / "one.pdn"
    path.write_text("1. 32-28 18-23 2. 37-32 12-18 0-2")
    app.start(path)
    app.activate("review")
    app.activate("write-review")
    app.says("Blunder. With best play Black gives two men and takes four.")
    app.activate("play-from-here")
    app.press("Start", within=app.dialog())
    app.says("Computer, level 5")
    app.activate("back-to-study")
    app.says("37-32??")


def test_the_shown_move_stays_in_sight_when_the_list_loses_room(app):
    shuffle = ["c1-d2", "b8-a7", "d2-c1", "a7-b8"] * 15
    app.start(game=["--fen", "W:WKc1:BKb8", *shuffle, "c1-h6"], window_width=900, window_height=900)

    def is_in_sight():
        moves = [node for node in app.main.walk() if node.name == "c1-h6"]
        return moves and 0 < app.point(moves[0])[1] < app.size()[1] - 60

    app.says("c1-h6")
    wait(is_in_sight)
    app.resize(900, 600)
    wait(is_in_sight)


def test_at_1366_by_768_lines_names_and_both_lists_have_room(app):
    path = app.home / "club.pdn"
    names = "Wiersma, Harm Johannes", "Sijbrands, Ton Teunis"
    game = f'[White "{names[0]}"] [Black "{names[1]}"] [GameType "20"] 1. OPENING 17-21 *\n'
    path.write_text("".join(game.replace("OPENING", f"{n}-{n - 5}") for n in range(31, 36)))
    app.start(path, window_width=1366, window_height=768).dialog()
    app.keys("Return")
    app.no_dialog()
    app.keys("e")
    app.says("Depth ")
    app.says("In 5 games")
    app.wait_for_layout()
    board = app.square("15").extents()
    moves = app.find("Moves", "").extents()
    played = [node.extents() for node in app.main.walk() if "White’s wins" in node.name]
    lines = wait(lambda: [node for node in app.main.walk() if node.name.startswith("Estimate for White")])
    assert len(played) == 5 and all(box[0] >= moves[0] + moves[2] and box[2] > 180 for box in played)
    assert moves[0] > board[0] and moves[2] > 330 and moves[3] > 300
    assert all(line.name.count("\u00a0") == 4 and line.extents()[2] > 580 for line in lines)
    _, _, width, height = app.find(" – ".join(names), "label").extents()
    assert width > 500 and height < 30


def test_the_wheel_and_left_and_right_step_through_a_game(app):
    open_club(app, "kral")
    app.x("mousemove", "--window", app.window, *app.point(app.square("28")), "click", "--repeat", 2, 5)
    app.shows("23, black man", "28, white man")
    app.x("click", 4)
    app.shows("23, empty")
    app.keys("Right", "Right")
    app.shows("19, white man")
    app.keys("Left")
    app.shows("23, black man")
    # Once the board shows its cursor, the two keys move that.
    app.keys("Up")
    before = app.main.focused().name
    app.keys("Right")
    wait(lambda: app.main.focused().name != before)
    app.shows("23, black man")
    app.tab_to(app.main, "Analysis")
    app.keys("Left")
    app.shows("23, empty")


def test_the_comment_editor_follows_the_move_and_every_letter_is_in_the_game(app):
    path = open_club(app, "kral", window_width=900, window_height=640)
    app.keys("Page_Down")
    field = comment_editor(app)
    app.type("First")
    app.keys("alt+Right")
    wait_for(field.text, "")
    app.type("Second")
    app.keys("ctrl+a", "ctrl+c", "End")
    for key, is_doubled in [("ctrl+v", True), ("ctrl+z", False), ("ctrl+shift+z", True)]:
        app.keys(key)
        wait_for(lambda: field.text() == "SecondSecond", is_doubled)
    app.keys("ctrl+s")
    app.says("Saved as game 1")
    assert "1. 32-28 {First} 1... 19-23 {SecondSecond}" in path.read_text("cp1250")
    app.keys("alt+Left")
    wait_for(field.text, "First")
    app.keys("Escape", "ctrl+z")
    wait(lambda: not any("Second" in text for text in app.texts()))
    app.says("First")
