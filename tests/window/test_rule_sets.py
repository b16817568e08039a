"""The other rule sets, and setting up a position."""

from accessible import FOCUSED
from driver import more_options
from waiting import wait, wait_for

# Each rule set's name in the list, and the square that Up leads to after its first move.
OTHERS = {
    "czech": ("Czech draughts", "a5"),
    "english": ("English draughts", "17"),
    "russian": ("Russian draughts", "a5"),
    "brazilian": ("Brazilian draughts", "a5"),
    "pool": ("Pool checkers", "17"),
    "italian": ("Italian draughts", "13"),
    "spanish": ("Spanish draughts", "17"),
    "giveaway": ("Giveaway", "a5"),
    "antidraughts": ("Antidraughts (10 × 10)", "21"),
    "breakthrough": ("Breakthrough (10 × 10)", "21"),
    "international": ("International draughts", "21"),
}


def focused_squares(app):
    return [name for name, node in app.square_nodes().items() if node.has(FOCUSED)]


def test_each_rule_set_is_chosen_played_and_explained(app):
    app.start()
    for name, (title, above) in OTHERS.items():
        app.pick(more_options(app), "Rules", title)
        app.keys("alt+s")
        wait(lambda name=name: app.stored()["rules"] == name, name)
        app.no_dialog()
        move = app.cli("play", "--rules", name)["moves"][0]
        start, end = move.split("-")
        app.shows(f"{end}, empty")
        app.move(move)
        # The player who starts sits at the near edge.
        assert app.square(end).extents()[1] < app.square(start).extents()[1]
        assert "Huff" not in app.texts(app.main)
        wait_for(lambda: focused_squares(app), [end])
        app.keys("Up")
        wait_for(lambda: focused_squares(app), [above])
    app.keys("F1")
    app.says("The board has 10 × 10 squares")


def test_the_kings_priority_is_chosen_and_told(app):
    app.start()
    dialog = more_options(app)
    app.tab_to(dialog, "If a king and a man can capture: Either may")
    app.pick(dialog, "If a king and a man can capture", "The king has priority")
    app.keys("alt+s")
    wait(lambda: app.stored()["options"].get("priority") == "king", app.stored)
    app.no_dialog()
    app.keys("F1")
    app.says("A king has priority")


def test_giving_the_last_piece_away_wins(app):
    app.start(game=["--rules", "giveaway", "--fen", "W:Wc3:Be5"])
    app.move("c3-d4", "e5xc3")
    app.says("White has no pieces left, and in this game that wins.")


def test_a_lesser_capture_is_explained(app):
    app.start(game=["--rules", "international", "--fen", "W:W32,35:B28,18,30"])
    app.click("35")
    app.says("This capture takes 1; another takes 2 (rule 7).")
    app.shows("32, white man, must capture")


def test_a_draw_is_claimed(app):
    app.start(game=["--rules", "english", "--fen", "W:WK29:BK4", *["29-25", "4-8", "25-29", "8-4"] * 2])
    app.says("Either player may claim a draw by repetition")
    app.press("Draw")
    app.says("The same position has come up too often")


def test_a_position_is_set_up_by_mouse_and_keyboard(app):
    app.start(game=["b2-c3"])
    app.keys("ctrl+e")
    app.press("Clear")
    app.click("b8")
    app.says("would already be a king (rule 5)")
    app.click("c3", "e3")
    app.click("e3", button=3)
    app.press("Play")
    app.says("Each side needs a piece")
    app.press("black king")
    app.tab_to(app.main, "Black to move")
    app.keys("Up", "space")
    app.click("g7")
    app.keys("Delete", "Up", "space")
    app.shows("h8, black king", "g7, empty")
    app.keys("ctrl+Return")
    wait(lambda: app.stored()["start"] == "W:Wc3:BKh8", app.stored)
    app.move("c3-b4")
