"""My Games, a collection's unsaved changes, and correcting a game."""

import subprocess

from accessible import FOCUSED
from driver import SQUARE, comment_editor, new_game
from waiting import wait, wait_for

ROUND = "".join(
    f'[White "W{number}"]\n[Black "B{number}"]\n[GameType "20"]\n1. 32-28 17-21 2. 37-32 21-26 2-0\n\n'
    for number in range(1, 5)
)


def open_round(app, text=ROUND):
    path = app.home / "round.pdn"
    path.write_text(text)
    app.start(path).dialog()
    app.keys("Return")
    app.no_dialog()
    app.says("W1 – B1")
    return path


def write_comment(app, *lines):
    comment_editor(app)
    app.type(lines[0])
    for line in lines[1:]:
        app.keys("Return")
        app.type(line)
    app.keys("ctrl+Return")
    wait(lambda: SQUARE.match(app.main.focused().name), "the board to have the keyboard")
    app.says(lines[-1])


def kept_games(app):
    return len(list(app.data.glob("games/*.kpr")))


def test_my_games_are_searched_exported_deleted_with_undo_and_reviewed(app):
    app.start(white_name="Žofia <b>", black_name="Ben")
    new_game(app)
    for move in ("b2-c3", "d2-e3", "f2-g3"):
        app.move(move)
        app.activate("play-again")
        app.shows(f"{move[3:]}, empty")
    app.keys("ctrl+h")
    dialog = app.dialog("My Games")
    app.says("3 games")
    app.type("nobody")
    app.says("No Games Found")
    app.keys("ctrl+a")
    app.type("zofia")
    app.says("3 games")
    app.press("Select", within=dialog)
    app.press("Select All", "", dialog)
    app.press("Ben – Žofia <b>", "label", dialog)
    app.says("2 selected")
    app.press("Delete", within=dialog)
    wait_for(lambda: kept_games(app), 1)
    app.says("2 games are deleted")
    app.keys("ctrl+z")
    app.says("3 games")

    app.press("Select", within=dialog)
    app.press("Select All", "", dialog)
    app.press("Export…", within=dialog)
    app.dialog("Export the Games")
    app.choose_file(app.home / "out.pdn", saving=True)
    app.says("Exported as out.pdn.")
    assert (app.home / "out.pdn").read_text().count("[White ") == 3
    app.press("Review", within=app.dialog("My Games"))
    app.shows("g3, white man")
    app.says("The review finds no mistakes.")


def test_a_round_is_annotated_killed_and_saved_at_once(app):
    path = open_round(app)
    write_comment(app, "Plan A", "Plan B")
    app.keys("ctrl+Page_Down")
    app.says("W2 – B2")
    write_comment(app, "Second")
    wait(lambda: "Second" in str(app.stored()))
    app.kill()
    app.start().says("Second")
    app.activate("game-list")
    dialog = app.dialog()
    app.says("2 unsaved changes")
    assert app.texts(dialog).count("Edited") == 2
    app.press("Select", within=dialog)
    app.press("W3 – B3", "label", dialog)
    app.press("Delete", within=dialog)
    app.says("3 unsaved changes")
    assert path.read_text() == ROUND
    app.keys("ctrl+s")
    app.says("3 changes are saved in round.pdn.")
    app.says("3 games")
    saved = path.read_text()
    assert "{Plan A\n\nPlan B}" in saved and "{Second}" in saved and "W3" not in saved

    app.cli("play", "--save", app.home / "new.kpr", "b2-c3")
    app.press("Add Games from Files", within=dialog)
    app.dialog("Add Games from Files")
    app.choose_file(app.home / "new.kpr")
    app.says("4 games")


def test_changes_are_discarded_and_another_programs_change_is_asked_about(app):
    path = open_round(app)
    write_comment(app, "Dropped")
    app.activate("discard-changes")
    app.press("Discard", within=app.dialog())
    app.no_dialog()
    wait(lambda: "Dropped" not in app.texts() and kept_games(app) == 0)
    write_comment(app, "Mine")
    path.write_text(ROUND.replace("17-21", "17-21 {Theirs}", 1))
    app.keys("ctrl+s")
    app.press("Add to the File", within=app.dialog())
    app.says("Saved as game 5 in round.pdn.")
    assert "{Theirs}" in path.read_text() and "{Mine}" in path.read_text()


def test_a_move_is_replaced_from_its_menu_and_the_rest_deleted_by_key(app):
    path = open_round(app)
    app.x("mousemove", "--window", app.window, *app.point(app.find("17-21", "label")), "click", 3)
    wait(lambda: any("menu item" in node.role for node in app.main.walk()), "the menu")
    wait(lambda: app.find("Replace the Move", "menu item").has(FOCUSED) or app.keys("Down"), "the arrow keys")
    app.keys("Return")
    app.says("Play the move that belongs in place of 17-21.")
    app.click("16", "21")
    wait_for(app.stored_log, ["32-28", "16-21", "37-32", "21-26"])
    app.keys("Page_Down", "ctrl+k")
    wait_for(app.stored_log, ["32-28", "16-21"])
    app.keys("ctrl+s")
    app.says("Saved as game 1")
    assert app.cli("find", path, "--player", "W1", "32-28", "16-21")["result"] == "white"


def test_typed_text_outlasts_escape_another_file_and_quitting(app):
    open_round(app)
    app.cli("play", "--save", app.home / "other.kpr", "b2-c3")
    comment_editor(app)
    app.type("Half a thought")
    app.says("Half a thought")
    subprocess.run([*app.command, app.home / "other.kpr"], env=app.env, check=True)
    app.shows("c3, white man")
    assert any("Half a thought" in file.read_text() for file in app.data.glob("games/*.kpr"))

    app.keys("ctrl+i")
    app.dialog()
    app.type("Anna")
    details = app.x("getactivewindow")
    subprocess.run([*app.command, app.home / "other.kpr"], env=app.env, check=True)
    wait(lambda: app.log.read_text().count("job Loading") == 4)
    app.activate("quit", "/io/github/damagame/Dama")
    app.dialog("Apply the Changes?")
    app.keys("Escape")
    wait_for(lambda: app.x("getactivewindow", check=False), details)
    app.keys("Escape")
    wait(lambda: app.x("getactivewindow", check=False) not in ("", details), "the question's keyboard")
    app.dialog("Apply the Changes?")
    app.keys("alt+d")
    app.no_dialog()
    assert app.stored()["players"]["white"] == ""


def test_deleting_an_unsaved_edit_from_my_games_asks_and_can_be_undone_later(app):
    open_round(app)
    app.keys("Page_Down", "ctrl+k")
    app.activate("recent-games")
    dialog = app.dialog("My Games")
    app.says("Unsaved changes")
    app.press("Select", within=dialog)
    app.press("Select All", "", dialog)
    app.press("Delete", within=dialog)
    app.press("Discard", within=app.dialog("Discard the Changes?"))
    app.says("No Games Yet")
    app.dialog("My Games")
    app.keys("Escape")
    app.no_dialog()
    app.activate("recent-games")
    app.dialog("My Games")
    app.keys("ctrl+z")
    app.find("W1 – B1", "label", app.dialog())
