"""Two real windows, each on a desktop of its own, play through a server on loopback."""

import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from driver import slovak_locale
from waiting import wait, wait_for

CODE = re.compile(r"^\d+(?:[- ][^\W\d]+){3}$", re.MULTILINE)
TO_MEET_AGAIN = 30


def printed_codes(app):
    return CODE.findall(app.log.read_text())


def shown_code(app):
    return wait(lambda: next(filter(CODE.match, app.texts()), None), lambda: f"a code in {app.prose()}")


def begin(app, guest, **settings):
    app.start("--invite", own_name="Eva", **settings)
    guest.start("--join", wait(lambda: printed_codes(app))[0], own_name="Jano")
    guest.says("Eva invites you to play")
    guest.press("Accept", within=guest.dialog())
    for end, other in [(app, "Jano"), (guest, "Eva")]:
        end.no_dialog()
        end.says(f"Connected to {other}")


def play(mover, other, move):
    mover.move(move)
    wait(lambda: other.stored_log() == mover.stored_log(), f"{move} to arrive", TO_MEET_AGAIN)


def test_a_game_with_a_huff_outlives_a_kill_of_each_end_and_of_the_server(app, guest, server):
    begin(app, guest)
    assert guest.point(guest.square("h8"))[1] > guest.point(guest.square("a1"))[1]
    play(app, guest, "b2-c3")
    play(guest, app, "a7-b6")

    guest.kill()
    app.move("c3-d4")
    guest.start()
    guest.says("Looking for Eva")
    # It dies once more while it waits, which spoils the first place of meeting.
    guest.kill()
    guest.start()
    wait(lambda: guest.stored_log() == app.stored_log(), "the move to arrive", TO_MEET_AGAIN)
    play(guest, app, "b6-c5")

    server.kill()
    app.says(f"The server {server.url} cannot be reached.", timeout=10)
    app.move("h2-g3")
    app.kill()
    server.start()
    app.start()
    guest.says("You may huff a piece", TO_MEET_AGAIN)
    guest.press("Huff")
    guest.click("d4")
    app.shows("d4, empty")
    app.says("Your piece missed a capture, so the other player huffed it.")
    play(guest, app, "c5-b4")
    assert app.stored_log() == ["b2-c3", "a7-b6", "c3-d4", "b6-c5", "h2-g3", "d4", "c5-b4"]

    app.quit()
    guest.says("Looking for Eva, who has left the game for now", timeout=5)
    app.start()
    app.says("Connected to Jano", TO_MEET_AGAIN)


def test_inviting_and_joining_by_keyboard_in_a_narrow_window_and_after_a_wrong_code(app, guest):
    app.env |= slovak_locale(app.home)
    app.start(window_width=360, window_height=640, clock=True)
    app.keys("ctrl+n")
    dialog = app.dialog()
    app.keys("alt+n")
    app.tab_to(dialog, "Tvoje meno")
    app.type("<b>Eva</b>")
    app.keys("Return")
    number, *words = shown_code(app).split()
    assert set(words) <= set((Path(__file__).parents[2] / "data/words/sk.txt").read_text().split())
    assert app.dialog().extents()[2] <= 360

    guest.start(window_width=360, window_height=640)
    guest.keys("ctrl+n")
    guest.dialog()
    guest.keys("alt+f", "alt+h")
    guest.dialog("Someone Far Away")

    def try_code(code, answer):
        guest.keys("ctrl+a")
        guest.type(code)
        guest.keys("Return")
        guest.says(answer)

    try_code(f"{number} tiger aple river", "No code has the word “aple”.")
    try_code("4321 tiger apple river", "Nobody is waiting with this code.")
    try_code(f"{number} tiger apple river", "One of the words was not the same.")
    app.says("Nový kód")
    app.keys("Return")
    plain = subprocess.check_output(
        ["iconv", "-t", "ascii//TRANSLIT"], input=shown_code(app), text=True, env=guest.env
    )
    try_code(plain.upper().replace(" ", ""), "<b>Eva</b> invites you to play")
    assert "Clock 10 min" in guest.dialog().focused().get("Description")
    guest.keys("Return")
    guest.says("Connected to <b>Eva</b>")
    app.no_dialog()
    assert app.stored()["players"] == guest.stored()["players"] == {"white": "<b>Eva</b>", "black": ""}


def test_when_both_invite_one_can_join_instead_and_keeps_the_name(app, guest):
    app.start("--invite", own_name="Eva")
    guest.start(window_width=360, window_height=640)
    guest.keys("ctrl+n")
    guest.dialog()
    guest.keys("alt+f")
    guest.tab_to(guest.dialog(), "Your name")
    guest.type("Jano")
    guest.keys("Return")
    shown_code(guest)
    wait(lambda: "own-name='Jano'" in guest.keyfile.read_text())
    guest.keys("alt+h")
    guest.says("Type the code")
    guest.type(wait(lambda: printed_codes(app))[0])
    guest.keys("Return")
    guest.says("Eva invites you to play")
    guest.keys("Return")
    app.says("Connected to Jano")
    app.says("Your move")
    guest.says("Eva to move")


def show_notifications(app):
    """Returns the process that prints them."""
    desktop = app.desktop.start(sys.executable, Path(__file__).with_name("notification_server.py"))
    assert desktop.stdout.readline() == "ready\n"
    return desktop


def test_requests_are_answered_and_a_hidden_window_notifies(app, guest):
    desktop = show_notifications(guest)
    begin(app, guest)
    guest.x("windowminimize", "--sync", guest.window)
    play(app, guest, "b2-c3")
    assert desktop.stdout.readline() == "Your game with Eva | It is your move.\n"
    guest.x("windowactivate", "--sync", guest.window)
    assert desktop.stdout.readline() == "closed\n"

    # Whoever reads one of Dáma's dialogs is looking.
    guest.keys("F1")
    guest.dialog()
    app.press("Undo")
    guest.says("Eva asks to take a move back")
    guest.keys("Escape")
    guest.no_dialog()
    wait_for(lambda: guest.main.focused().name, "Decline")
    guest.keys("Tab", "Return")
    app.shows("b2, white man", "c3, empty")
    assert not guest.enabled("review") and not guest.enabled("analyse")

    guest.activate("resign")
    guest.press("Jano Resigns", within=guest.dialog())
    app.says("Eva wins")
    app.press("Play Again")
    guest.says("Eva wants to play again")
    guest.press("Accept")
    guest.says("You play White.")
    play(guest, app, "h2-g3")
    assert len(list(app.data.glob("games/*.kpr"))) == 2
    desktop.terminate()
    assert desktop.stdout.read() == ""


def test_a_server_that_says_nothing_is_named_and_nothing_connects_unasked(app):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        app.server = f"ws://127.0.0.1:{silent.getsockname()[1]}/v1"
        app.start(opponent="far-away")
        app.move("b2-c3")
        app.keys("ctrl+n")
        app.dialog()
        silent.setblocking(False)
        with pytest.raises(BlockingIOError):
            silent.accept()
        app.keys("Return")
        app.says(f"The server {app.server} cannot be reached.")
        silent.accept()[0].close()
    app.keys("Escape")
    app.no_dialog()
    assert app.stored_log() == ["b2-c3"]


def test_the_server_is_a_setting(app):
    app.start()
    app.activate("preferences")
    dialog = app.dialog()
    app.open_page(dialog, "Game")
    app.tab_to(dialog, "Server for someone far away")
    app.keys("space")
    app.tab_to(dialog, "Server address")
    assert dialog.focused().text() == "ws://relay.magic-wormhole.io:4000/v1"
    app.type(" ws://127.0.0.1:2/v1")
    app.keys("Escape")
    wait(lambda: "mailbox-server='ws://127.0.0.1:2/v1'" in app.keyfile.read_text())
