"""Two unequal players with names, their slips, and what they hear."""

import sys
from pathlib import Path

from accessible import SENSITIVE
from driver import OTHER_GTK, new_game
from sound_server import SoundServer
from waiting import wait


def men(app, color):
    return sum(f"{color} man" in node.name for node in app.square_nodes().values())


def resign(app, name):
    app.activate("resign")
    app.press(f"{name} Resigns", within=app.dialog())
    app.no_dialog()


def test_two_games_with_a_handicap_and_help_for_one(app):
    names = {"white_name": "Babka", "black_name": "Ján <b>"}
    app.start(
        **names, handicap="white", handicap_men="2", helped="black", show_targets=True, warn_of_capture=True
    )
    app.press("New Game")
    app.press("Start", within=app.dialog())
    app.says("Babka to move")
    app.no_dialog()
    assert (men(app, "white"), men(app, "black")) == (6, 8)
    app.click("b2")
    app.shows("b2, white man, chosen")
    assert app.square("c3").name == "c3, empty"
    app.move("b2-c3")
    assert not app.enabled("undo")
    app.click("g7")
    app.shows("f6, empty, possible step")
    app.move("g7-f6", "c3-d4", "a7-b6", "d4-e5")
    app.click("b6", "a5")
    app.keys("space")
    app.says("Wait, there is a capture!")
    app.click("b6")
    app.move("f6xd4")
    app.says("Babka to move")
    resign(app, "Babka")
    app.says("Ján <b> wins")
    app.says("Ján\xa0<b>\xa01, Babka\xa00")

    app.press("Play Again")
    app.says("Ján <b> to move")
    assert (men(app, "white"), men(app, "black")) == (8, 6)
    app.click("b2")
    app.shows("c3, empty, possible step")
    app.move("b2-c3")
    resign(app, "Babka")
    app.says("Ján\xa0<b>\xa02, Babka\xa00")

    app.quit()
    app.start(white_name="")
    app.says("\xa02, Babka\xa00")
    app.activate("reset-score")
    app.press("Reset", within=app.dialog())
    app.says("The score is reset.")
    app.no_dialog()
    app.activate("new-game")
    app.press("Earlier Names", "", app.dialog())
    app.find("Ján <b>", "menu item").act()
    app.press("Start", within=app.dialog())
    app.says("Ján <b> to move")


def test_a_double_click_on_take_back_takes_back_only_the_step(app):
    app.start(game=["b2-c3"])
    app.click("g7", "f6")
    x, y = app.point(app.find("Take Back"))
    app.x("mousemove", "--window", app.window, x - 25, y, "click", "--repeat", 2, "--delay", 120, 1)
    app.move("a7-b6")
    assert app.stored_log() == ["b2-c3", "a7-b6"]


def test_a_double_click_on_finish_move_does_not_pass_over_the_warning(app):
    app.start(game=["--fen", "W:Wc3,g3:Bd4,h8"], warn_of_capture=True)
    app.click("g3", "h4")
    at = app.point(app.find("Finish Move"))
    app.x("mousemove", "--window", app.window, *at, "click", "--repeat", 2, "--delay", 100, 1)
    app.click("g3")
    app.move("c3xe5")
    assert app.stored_log() == ["c3xe5"]


def test_a_button_that_is_off_says_why(app):
    app.start()
    draw = app.find("Draw")
    assert not draw.has(SENSITIVE)
    app.x("mousemove", "--window", app.window, *app.point(draw), "click", 1)
    app.says("careful play can win nothing more")


def test_the_clock_stops_behind_a_dialog_and_keeps_the_screen_awake(app):
    manager = app.desktop.start(
        "timeout", "60", sys.executable, Path(__file__).with_name("session_manager.py")
    )
    manager.stdout.readline()
    if OTHER_GTK:
        app.env["GDK_DEBUG"] = "portals"
    app.start(clock=True)
    new_game(app)
    app.move("b2-c3")
    assert manager.stdout.readline() == "Inhibit 8\n"
    for action in ["rules", "new-game"]:
        app.activate(action)
        assert manager.stdout.readline() == "Uninhibit\n"
        app.dialog()
        app.keys("Escape")
        assert manager.stdout.readline() == "Inhibit 8\n"
    app.kill()
    manager.terminate()


def test_a_move_is_heard_unless_sound_is_off(app):
    with SoundServer(app) as server:
        app.start(sound=False)
        app.move("b2-c3")
        app.quit()
        app.start(sound=True)
        app.move("g7-f6")
        wait(lambda: server.knocks() == 1, "the step to be heard")
        app.move("d2-e3")
        wait(lambda: server.knocks() == 2, server.knocks)
