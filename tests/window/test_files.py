"""Never losing a game: files, the autosave and My Games."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from accessible import SENSITIVE
from driver import APP_ID, new_game
from PIL import Image
from waiting import wait

NAME = '<b>&" Žofia Иван'


def title(app):
    return app.x("getwindowname", app.window).strip()


def test_save_and_reopen_through_the_chooser(app):
    path = app.home / "hra <b>&.kpr"
    app.start(white_name=NAME)
    app.keys("ctrl+n")
    app.press("Black’s name", "", app.dialog())
    app.type("Ben")
    app.keys("Return")
    app.no_dialog()
    app.says(NAME)
    app.move("b2-c3")
    app.click("g7", "f6")
    app.keys("ctrl+s")
    app.choose_file(path, saving=True)
    wait(lambda: title(app) == f"{path.name} – Dáma", lambda: title(app))
    app.no_dialog()
    saved = json.loads(path.read_text())
    assert (saved["players"], saved["log"]) == ({"white": NAME, "black": "Ben"}, [{"move": "b2-c3"}])
    app.shows("f6, black man")
    app.press("Finish Move")
    wait(lambda: title(app).startswith("• "))
    app.keys("ctrl+s")
    wait(lambda: len(json.loads(path.read_text())["log"]) == 2)
    new_game(app)
    app.shows("c3, empty")
    app.no_dialog()
    app.keys("ctrl+o")
    app.choose_file(path)
    app.shows("c3, white man", "f6, black man")


def test_a_junk_file_leaves_the_game_untouched(app):
    junk = app.home / "junk.kpr"
    junk.write_bytes(b"\x89PNG\r\n\0\0\0junk")
    app.start(game=["b2-c3"])
    app.click("g7", "f6")
    subprocess.run([*app.command, junk], env=app.env, check=True)
    app.says("This is not a Dáma game or a PDN file.")
    app.press("Close", within=app.dialog())
    app.shows("c3, white man", "f6, black man")
    assert app.stored_log() == ["b2-c3"]


def test_a_failed_save_is_explained(app):
    app.cli("play", "--save", app.home / "a.kpr", "b2-c3")
    app.start(app.home / "a.kpr")
    app.shows("c3, white man")
    (app.home / "a.kpr").chmod(0o444)
    app.activate("save")
    app.says("You do not have permission")


def test_save_as_starts_beside_the_games_file_and_save_asks_once_that_has_gone(app):
    folder = app.home / "club"
    folder.mkdir()
    app.cli("play", "--save", folder / "a.kpr", "b2-c3")
    app.start(folder / "a.kpr")
    app.shows("c3, white man")
    app.activate("save-as")
    app.choose_file("b.kpr", saving=True)
    wait((folder / "b.kpr").exists)
    app.no_dialog()
    shutil.rmtree(folder)
    app.activate("save")
    app.choose_file(app.home / "c.kpr", saving=True)
    app.says("Saved as c.kpr.")


def test_save_asks_if_another_program_has_changed_the_file(app):
    path = app.home / "a.pdn"
    path.write_text("1. 32-28 *")
    app.start(path)
    app.shows("28, white man")
    path.write_text("1. 33-29 *")
    app.activate("save")
    app.says("The File Has Changed")
    app.press("Overwrite", within=app.dialog())
    wait(lambda: "32-28" in path.read_text())


def test_a_failing_autosave_is_shown_and_quitting_asks(app):
    app.start(game=["b2-c3"])
    (app.data / "autosave.kpr").unlink()
    (app.data / "autosave.kpr").mkdir()
    app.click("g7", "f6")
    app.keys("space")
    app.says("cannot be stored")
    app.keys("ctrl+q")
    app.press("Discard", within=app.dialog())
    assert app.process.wait(20) == 0


@pytest.mark.parametrize("note", ["{a}", "(1. 33-28)"])
def test_a_game_with_very_many_notes_opens_and_opens_again(app, note):
    (app.home / "a.pdn").write_text(f"1. 32-28 {note * 200_000} 19-23 *")
    app.start(app.home / "a.pdn")
    app.shows("23, black man")
    app.quit()
    app.start()
    app.shows("23, black man")
    app.keys("Page_Up")
    app.shows("23, empty", "28, white man")


def test_a_pending_huff_survives_kill_9(app):
    app.start(game=["--fen", "W:Wc3,g3:Bd4,h8"])
    app.move("g3-h4")
    app.kill()
    app.start()
    assert app.find("Huff").has(SENSITIVE)
    app.keys("h")
    app.click("c3")
    app.shows("c3, empty")


def test_a_replaced_game_is_in_my_games_and_stands_in_for_a_damaged_autosave(app):
    app.start(game=["b2-c3"])
    new_game(app)
    app.shows("c3, empty")
    app.no_dialog()
    app.keys("ctrl+h")
    app.press("White – Black", "label", app.dialog())
    app.shows("c3, white man")
    app.quit()
    (app.data / "autosave.kpr").write_text('{"format": "dama-g')
    app.start()
    app.says("set aside as damaged-1.kpr. This is the newest backup.")
    app.shows("c3, white man")
    assert (app.data / "damaged-1.kpr").read_text() == '{"format": "dama-g'


def test_new_game_asks_only_if_the_game_cannot_be_kept(app):
    app.data.mkdir(parents=True)
    (app.data / "games").write_text("in the way of the folder")
    app.start(game=["b2-c3"])
    app.activate("play-again")
    app.says("Discard This Game?")
    app.press("Cancel", within=app.dialog())
    app.no_dialog()
    app.shows("c3, white man")
    app.activate("play-again")
    app.press("Discard", within=app.dialog())
    app.shows("c3, empty")


def test_a_second_copy_on_another_bus_keeps_off_the_autosave(app):
    app.start(game=["b2-c3"])
    second = subprocess.Popen(
        app.command, env=app.env | {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "GTK_A11Y": "none"}
    )
    try:
        wait((app.data / "autosave-2.kpr").exists, f"a second {APP_ID}")
        assert app.stored_log() == ["b2-c3"]
    finally:
        second.kill()
        second.wait()


def test_a_dropped_file_opens(app):
    app.cli("play", "--save", app.home / "a.kpr", "b2-c3")
    app.start(window_width=700, window_height=500)
    app.x("windowmove", app.window, 400, 100)
    source = app.desktop.start(sys.executable, Path(__file__).with_name("drag_source.py"), app.home / "a.kpr")
    window = wait(lambda: app.x("search", "--onlyvisible", "--name", "^Drag source$", check=False).strip())
    app.x("windowmove", "--sync", window, 20, 100)

    def hover(x, until):
        app.x("mousemove", x, 230, "mousemove", x + 15, 230)
        return app.x("getwindowname", window).strip() == until

    # GTK cancels a drag if the source handles the release before the target's answer, as a busy
    # source does that finds the whole gesture waiting. So each step waits for the source.
    app.x("mousemove", 80, 230, "mousedown", 1)
    wait(lambda: hover(120, "Dragging"), "the drag to begin")
    wait(lambda: hover(640, "Accepted"), "Dáma to accept the file")
    app.x("mouseup", 1)
    app.shows("c3, white man")
    source.terminate()


def test_a_collection_is_searched_and_a_bad_game_shows_its_first_moves(app):
    games = "".join(f'[White "W{number}"]\n1. 32-28 *\n' for number in range(3000))
    games += '[White "Novák <i>"]\n1. 33-28 {A quiet start} 18-23 2. 28-21 *\n'
    path = app.home / "club.pdn"
    path.write_bytes(games.encode("cp1250"))
    app.start(path)
    app.dialog()
    app.says("3001 games")
    app.type("novak")
    app.says("Novák <i>")
    app.keys("Return")
    app.says("Game 3001, line 6002. Move 2, “28-21”, cannot be played.")
    app.press("Show the Moves Before It", within=app.dialog())
    app.shows("33, white man")
    app.no_dialog()
    app.keys("End")
    app.shows("28, white man", "23, black man")
    app.says("A quiet start")
    app.no_dialog()
    app.keys("ctrl+shift+s")
    app.choose_file(path, saving=True)
    app.says("already exists")
    app.dialog()
    app.keys("Return")
    app.says("holds a collection of games")
    assert path.read_bytes() == games.encode("cp1250")


def test_the_list_remembers_its_search_and_its_place(app):
    (app.home / "a.pdn").write_text("".join(f'[White "Ann {n}"]\n1. 32-28 *\n' for n in range(1000, 1900)))
    app.start(app.home / "a.pdn")
    app.dialog()
    app.type("1750")
    app.says("1 game")
    app.keys("Return")
    app.says("Game 751")
    app.no_dialog()
    app.shows("32, white man")
    app.no_dialog()
    app.keys("ctrl+l")
    app.dialog()
    app.says("1 game")
    app.keys("BackSpace")
    app.says("900 games")
    assert "Ann 1749" not in app.texts()
    app.keys("Escape")
    app.no_dialog()
    app.keys("ctrl+l")
    app.says("Ann 1749")


def test_open_lists_a_game_that_has_no_extension(app):
    (app.home / "games").mkdir()
    app.cli("play", "--save", app.home / "games/Sunday 25.12", "b2-c3")
    app.start()
    app.keys("ctrl+o")
    app.choose_file(f"{app.home}/games/")
    app.find("games", "label", app.dialog())
    # The chooser's list is not accessible on GTK 4.8, so its only row is chosen by key.
    wait(lambda: app.square("c3").name.startswith("c3, white man") or app.keys("Return"))


def test_the_user_chooses_where_several_rule_sets_fit(app):
    (app.home / "a.pdn").write_text("1. c3-d4 *")
    app.start(app.home / "a.pdn")
    app.says("Which Rules?")
    app.press("Open", within=app.dialog())
    app.shows("d4, white man")
    app.says("Russian draughts")


def test_copy_and_paste_of_a_game_and_a_position(app):
    app.start(game=["--fen", "W:Wc3,g3:Bd4,h8", "g3-h4", "huff:c3"])
    for copy, log in [("ctrl+c", ["g3-h4", "c3"]), ("ctrl+shift+c", [])]:
        app.keys(copy)
        app.says("is copied")
        app.activate("play-again")
        app.shows("h4, empty")
        app.keys("ctrl+v")
        app.shows("h4, white man", "c3, empty")
        wait(lambda log=log: app.stored_log() == log and "h4" in json.dumps(app.stored()))


def test_diagrams_are_exported(app):
    app.start()
    for kind in ["png", "svg"]:
        app.activate(f"export-{kind}")
        app.choose_file(app.home / f"board.{kind}", saving=True)
        app.says(f"Exported as board.{kind}.")
        app.no_dialog()
    picture = Image.open(app.home / "board.png").convert("L")
    assert picture.size == (1200, 1200)
    assert picture.getpixel((117, 1083)) > 200 and picture.getpixel((1083, 117)) < 70
    assert (app.home / "board.svg").read_text().count("<path") > 100
