"""Two people and a tablet that lies between them."""

import re
import time

import pytest
from accessible import SENSITIVE
from driver import APP_ID, OTHER_GTK
from waiting import wait, wait_for
from wayland import HEIGHT, TouchApp, WaylandDesktop

STRAY, PALM = 1, 2


@pytest.fixture(scope="module")
def desktop():
    desktop = WaylandDesktop()
    yield desktop
    desktop.close()


@pytest.fixture
def app_type():
    return TouchApp


def button(app, player, name):
    """The button at a player's edge, and its place."""
    panel = next(node for node in app.main.walk() if node.name == player and node.role != "label")
    node = app.find(name, within=panel)
    return node, app.point(node, is_turned=player == "Black")


def press(app, player, name):
    node, point = button(app, player, name)
    assert (point[1] < HEIGHT / 2) == (player == "Black")
    wait(lambda: node.has(SENSITIVE), f"{player}'s {name}")
    app.tap(point)


def finish(app, player, move):
    press(app, player, "Finish Move")
    wait(lambda: app.stored_log()[-1:] == [move], lambda: f"{move} to be played: {app.prose()}")


@pytest.mark.skipif(OTHER_GTK is not None, reason="GTK 4.22 reports the edge buttons' places wrongly")
def test_a_game_is_played_face_to_face_by_touch_despite_a_stray_finger_and_a_palm(app, desktop):
    app.start(game=["--fen", "W:Wc3,g3:Bf6,h8"], face_to_face=True)

    # The stray finger lands while the piece hangs over another square that it could go to.
    desktop.down(0, app.at("c3"))
    desktop.slide(0, app.at("b4"))
    app.shows("c3, white man, chosen")
    desktop.down(STRAY, app.at("g3"))
    desktop.up(STRAY)
    desktop.slide(0, app.at("d4"))
    desktop.up(0)
    app.shows("d4, white man", "b4, empty")
    # The waiting player's button must not end this turn.
    _, waiting = button(app, "Black", "Finish Move")
    app.tap(waiting)
    press(app, "White", "Take Back")
    app.shows("c3, white man", "d4, empty")
    assert app.stored_log() == []
    app.tap(app.at("c3"), app.at("d4"))
    finish(app, "White", "c3-d4")

    # The palm rests on a piece of the side to move, all through that side's turn.
    desktop.down(PALM, app.at("h8"))
    app.tap(app.at("f6"), app.at("e5"))
    app.shows("e5, black man")
    finish(app, "Black", "f6-e5")
    desktop.up(PALM)

    app.tap(app.at("g3"), app.at("h4"))
    finish(app, "White", "g3-h4")
    app.says("You may huff a piece")
    assert button(app, "Black", "Finish Move")[1] == waiting
    press(app, "Black", "Huff")
    app.shows("d4, white man, can be huffed")
    app.tap(app.at("d4"))
    app.says("Now make your move")
    app.tap(app.at("h8"), app.at("g7"))
    finish(app, "Black", "h8-g7")
    for player, move in [("White", "h4-g5"), ("Black", "g7-f6"), ("White", "g5-h6")]:
        app.tap(*map(app.at, move.split("-")))
        finish(app, player, move)
    press(app, "Black", "Huff")
    app.tap(app.at("h6"))
    wait_for(lambda: app.texts().count("Black wins"), 2)
    press(app, "Black", "Play Again")
    app.says("White to move")


def test_a_palm_that_rests_and_lifts_chooses_nothing(app, desktop):
    app.start()
    desktop.down(PALM, app.at("b2"))
    # Real time must pass: only its length tells a rest from a tap.
    time.sleep(1.2)
    desktop.up(PALM)
    app.tap(app.at("c3"))
    app.says("First choose one of your own pieces")
    assert app.square("b2").name == "b2, white man"


def test_a_dialog_has_the_app_id(app):
    app.env["WAYLAND_DEBUG"] = "client"
    app.start()
    app.activate("preferences")

    def ids():
        return re.findall(r'set_app_id\("(.*)"\)', app.log.read_text())

    wait(lambda: len(ids()) >= 2, "the dialog")
    assert set(ids()) == {APP_ID}
