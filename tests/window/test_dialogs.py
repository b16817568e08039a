"""A dialog and all its widgets are freed when it closes."""

import subprocess

import pytest
from waiting import wait

COLLECTION = '[GameType "21"]\n1. 11-15 *\n\n[GameType "21"]\n1. 9-13 *\n'


def close_and_wait_until_freed(app, key):
    def finalised():
        return app.log.read_text().count("finalised: ")

    app.loses_keyboard()
    before = finalised()
    app.keys(key)
    app.no_dialog()
    wait(lambda: finalised() == before + 1, "the dialog and its widgets to be finalised")


@pytest.mark.parametrize(
    ("action", "keys"),
    [
        ("preferences", ["Escape"]),
        ("rules", ["Escape"]),
        ("shortcuts", ["Escape"]),
        ("about", ["Escape"]),
        ("recent-games", ["Escape"]),
        ("new-game", ["Escape", "Return"]),
        ("learn", ["Escape", "Return"]),
        ("edit-details", ["Escape", "Return"]),
    ],
)
def test_a_closed_dialog_is_freed(app, action, keys):
    app.start()
    for key in keys:
        app.activate(action)
        close_and_wait_until_freed(app, key)


@pytest.mark.parametrize("action", ["worksheet", "play-from-here"])
def test_a_closed_dialog_of_the_analysis_board_is_freed(app, action):
    app.start(game=["b2-c3"])
    app.activate("analyse")
    for key in ("Escape", "Escape" if action == "worksheet" else "Return"):
        app.activate(action)
        close_and_wait_until_freed(app, key)


def test_the_closed_game_list_is_freed(app):
    app.start()
    (app.home / "games.pdn").write_text(COLLECTION)
    subprocess.run([*app.command, app.home / "games.pdn"], env=app.env, check=True)
    close_and_wait_until_freed(app, "Escape")
    app.activate("game-list")
    close_and_wait_until_freed(app, "Return")
