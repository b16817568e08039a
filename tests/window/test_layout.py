"""Sizes, and every window opened once."""

import pytest
from accessible import FOCUSED
from driver import new_game
from waiting import wait


def board_width(app):
    return app.square("h8").extents()[0] + app.square("h8").extents()[2] - app.square("a1").extents()[0]


def turn_buttons(app):
    """The places of the three, in either language."""
    names = "Finish Move", "Huff", "Draw", "Dokončiť ťah", "Zobrať za trest", "Remíza"
    return [node.extents() for node in app.main.walk() if node.name in names and "button" in node.role]


def is_inside(app, node, window=None):
    x, y, width, height = node.extents()
    return x + width <= app.size(window)[0] and y + height <= app.size(window)[1]


def test_the_board_stops_growing_unless_maximised_and_then_the_panel_grows_beside_it(app):
    app.start()
    boards = []
    for size in [(560, 420), (960, 820), (1300, 950), (1400, 1000)]:
        app.resize(*size)
        _, _, width, height = app.square("a1").extents()
        assert width == height
        boards.append(board_width(app))
    assert boards[0] < boards[1] < boards[2] == boards[3] < 800
    heading = app.find("White to move", "label")
    usual = heading.extents()
    app.keys("F11")
    wait(lambda: board_width(app) > 900 and heading.extents()[3] > 1.2 * usual[3])
    x, _, width, _ = app.square("h8").extents()
    assert 0 < heading.extents()[0] - x - width < 100


@pytest.mark.parametrize("language", ["en", "sk"])
def test_the_three_sizes(app, language):
    app.start(language=language, clock=True)
    new_game(app)
    for size, span, is_below in [((560, 420), 300, False), ((600, 950), 500, True), ((360, 640), 310, True)]:
        app.resize(*size)
        assert app.size()[0] <= size[0] + 10
        assert board_width(app) >= span
        buttons = [node for node in app.main.walk() if "button" in node.role]
        assert all(is_inside(app, node) for node in buttons)
        assert (turn_buttons(app)[-1][0] < app.square("h8").extents()[0]) == is_below


@pytest.mark.parametrize(
    ("language", "answers"),
    [
        ("en", ["It is marked in blue", "The review marks", "Looking back"]),
        ("sk", ["Je označená namodro", "Rozbor našiel", "Pohľad späť"]),
    ],
    ids=["en", "sk"],
)
def test_large_text_loses_nothing_in_a_small_window(app, language, answers):
    (app.home / ".config/gtk-4.0").mkdir(parents=True)
    (app.home / ".config/gtk-4.0/settings.ini").write_text("[Settings]\ngtk-font-name=Cantarell 16\n")
    app.start(game=["--fen", "W:Wc3,h2:Bd4,f6,b8", "c3xe5"], language=language)
    for action, answer in zip(["huff", "review", "previous-position"], answers, strict=True):
        app.activate(action)
        app.says(answer)
        app.resize(560, 420)
        assert app.size() <= (570, 430) and board_width(app) > 270
        buttons = [node for node in app.main.walk() if "button" in node.role]
        # The move list's buttons are nameless, and may be scrolled away.
        assert all(is_inside(app, node) for node in buttons if not node.name.startswith("Gtk") and node.name)


def test_the_computer_has_a_short_name_where_the_players_share_a_row(app):
    app.start(opponent="computer-black", level=3)
    new_game(app)
    app.says("Computer, level 3")
    app.resize(360, 640)
    app.says("Computer 3")


def test_dialogs_fit_a_narrow_window(app):
    app.start(language="sk", window_width=360, window_height=640, clock=True, handicap="white")
    for action in ["new-game", "recent-games", "preferences", "rules", "shortcuts", "about", "resign"]:
        app.activate(action)
        app.dialog()
        assert app.size(app.x("getactivewindow").strip())[0] <= app.size()[0], action
        app.keys("Escape")
        app.no_dialog()


def test_the_size_survives_a_crash(app):
    app.start()
    app.resize(700, 500)
    size = app.size()
    wait(lambda: app.keyfile.exists() and "window-height" in app.keyfile.read_text())
    app.kill()
    assert app.start().size() == size


def test_the_board_can_be_flipped(app):
    app.start()
    assert app.square("a1").extents()[1] > app.square("h8").extents()[1]
    app.keys("f")
    wait(lambda: app.square("a1").extents()[1] < app.square("h8").extents()[1])
    app.move("b2-c3")


def test_the_menu_opens_and_works(app):
    app.start()
    app.press("Main Menu", role="")
    app.find("New Game…", "menu item").act()
    app.find("Start", within=app.dialog())
    app.keys("Escape")
    app.no_dialog()
    app.activate("analyse")
    app.keys("F10")
    app.find("Board", "menu item").act()
    wait(lambda: app.find("Flip the Board", "menu item").has(FOCUSED) or app.keys("Down"))
    app.keys("Escape")
    wait(lambda: any(node.has(FOCUSED) and "button" in node.role for node in app.main.walk()))
    app.keys("f")
    wait(lambda: app.square("a1").extents()[1] < app.square("h8").extents()[1])


def test_every_window_opens(app):
    app.start()
    titles = {
        "new-game": "Two People",
        "recent-games": "No Games Yet",
        "preferences": "Show textures",
        "rules": "A man steps one square forward.",
        "shortcuts": "Read out the position",
        "about": "The Dáma developers",
    }
    for action, text in titles.items():
        app.activate(action)
        app.dialog()
        app.says(text)
        app.keys("Escape")
        app.no_dialog()


def menu_items(app):
    app.keys("F10")
    app.find("Preferences", "menu item")
    items = [node.name for node in app.main.walk() if node.role.endswith("menu item") and node.extents()[2]]
    app.keys("Escape")
    return items


def test_a_family_sees_at_most_fifteen_commands_and_a_coach_the_rest(app):
    app.start(white_name="Ann", black_name="Ben")
    new_game(app)
    app.move("b2-c3")
    playing = menu_items(app)
    app.activate("resign")
    app.press("Ben Resigns", within=app.dialog())
    app.no_dialog()
    over = menu_items(app)
    assert playing[:4] == over[:4] == ["New Game…", "Open…", "Save", "My Games"]
    assert "Resign…" in playing and "Reset the Score…" in over
    assert max(len(playing), len(over)) <= 15 and "Analysis" not in playing + over
    app.activate("analyse")
    assert "Analysis" in menu_items(app)


@pytest.mark.parametrize("opponent", ["person", "computer-black"])
def test_new_game_needs_no_scrolling_in_a_small_window(app, opponent):
    app.start(language="sk", opponent=opponent, clock=True, window_width=560, window_height=420)
    app.activate("new-game")
    dialog = app.dialog()
    _, top, _, height = app.find("Hodiny 10 min + 5 s", "label", dialog).extents()
    assert top + height < dialog.extents()[3] <= 420


@pytest.mark.parametrize("size", [(360, 640), (560, 420), (900, 700), (1900, 1050)])
def test_the_buttons_stay_near_the_words_and_do_not_jump(app, size):
    game = ["--fen", "W:Wc3,g3:Bd4,h8", "g3-h4"]
    app.start(game=game, language="sk", window_width=size[0], window_height=size[1])
    words = app.find("Môžeš zobrať figúrku za trest", "label").extents()
    places = turn_buttons(app)
    assert 0 < places[0][1] - words[1] < 170
    steps = [
        ("h4", "Za trest sa dá zobrať iba"),
        ("c3", "Teraz potiahni"),
        ("h8", "kam"),
        ("g7", "Dokonči ťah"),
    ]
    app.keys("h")
    for square, answer in steps:
        app.click(square)
        app.says(answer)
        app.wait_for_layout()
        assert turn_buttons(app) == places, answer


def test_a_turn_button_keeps_the_focus_when_the_layout_moves_it(app):
    app.start(game=["b2-c3", "g7-f6", "c3-d4", "f6-e5", "a1-b2"], window_width=900, window_height=640)
    app.tab_to(app.main, "Huff")
    for width in (360, 900):
        app.resize(width, 640)
        wait(lambda: (focus := app.main.focused()) and focus.name == "Huff", "Huff to have the focus")
    app.keys("space")
    app.says("Choose the piece to huff")
