"""Sizes, and every window opened once."""

import pytest
from desktop import FOCUSED, wait


def board_width(app):
    return app.square("h8").extents()[0] + app.square("h8").extents()[2] - app.square("a1").extents()[0]


def test_the_board_stays_square_and_stops_growing_unless_maximised(app):
    app.start()
    seen = []
    for size in [(100, 100), (960, 820), (1300, 950), (1400, 1000)]:
        app.resize(*size)
        _, _, width, height = app.square("a1").extents()
        assert width == height
        seen.append(
            (board_width(app), app.find("Finish Move").extents()[2], app.find("Board", "").extents()[1])
        )
    boards, panels, headers = zip(*seen, strict=True)
    assert boards[0] < boards[1] < boards[2] == boards[3] < 800
    assert len(set(panels)) == len(set(headers)) == 1
    app.keys("F11")
    wait(lambda: board_width(app) > 900)


@pytest.mark.parametrize("language", ["en", "sk"])
def test_the_panel_fits_the_smallest_window(app, language):
    app.start(
        game=["--fen", "W:Wc3,h2:Bd4,f6,b8", "c3xe5"], language=language, window_width=100, window_height=100
    )
    for action in [None, "huff", "review", "set-up"]:
        if action:
            app.activate(action)
        app.resize(100, 100)
        assert 560 <= app.size()[0] <= 570 and 420 <= app.size()[1] <= 430
        for node in app.main.walk():
            x, y, width, height = node.extents() if "button" in node.role else (0, 0, 0, 0)
            assert x + width <= app.size()[0] and y + height <= app.size()[1], node.name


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
    app.keys("F10")
    app.find("Board", "menu item").act()
    wait(lambda: app.find("Flip", "menu item").has(FOCUSED) or app.keys("Down"))
    app.keys("Escape")
    wait(lambda: any(node.has(FOCUSED) and "button" in node.role for node in app.main.walk()))
    app.keys("f")
    wait(lambda: app.square("a1").extents()[1] < app.square("h8").extents()[1])


def test_every_window_opens(app):
    app.start()
    titles = {
        "new-game": "Players",
        "recent-games": "No Recent Games",
        "preferences": "Textures",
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
