"""Files that are not Unicode."""

from waiting import wait

GAME = '[White "François Lefèvre"] [Black "Smith"] [GameType "20"] 1. 32-28 2-0\n'


def choose_first_encoding(app):
    dialog = app.dialog("Which Encoding?")
    app.tab_to(dialog, "Western European (windows-1252)")
    # The list would select the item under the pointer.
    app.x("mousemove", 0, 0)
    app.keys("space")
    wait(lambda: (item := dialog.focused()) and "item" in item.role, "the list to open")
    app.keys("Home", "Return")
    chosen = "Central European (windows-1250)"
    wait(lambda: (node := dialog.focused()) and node.name == chosen and "button" in node.role, chosen)
    app.press("Open", within=dialog)


def test_the_encoding_of_a_game_is_named_and_another_is_chosen(app):
    path = app.home / "game.pdn"
    path.write_bytes(GAME.encode("cp1252"))
    app.start(path).says("This file is read as windows-1252.")
    app.says("François Lefèvre")
    app.press("Choose an Encoding…")
    choose_first_encoding(app)
    app.says("This file is read as windows-1250.")
    app.says("François Lefčvre")


def test_a_collection_is_listed_in_another_encoding_and_converted_for_a_foreign_name(app):
    path = app.home / "club.pdn"
    path.write_bytes((GAME * 2).encode("cp1252"))
    games = app.start(path).dialog()
    app.find("Read as windows-1252", "label", games)
    app.press("Choose an Encoding…", within=games)
    choose_first_encoding(app)
    app.says("Read as windows-1250")
    app.find("François Lefčvre – Smith", "label", app.dialog("Games in the File"))
    app.keys("Escape")
    app.no_dialog()
    app.quit()

    game = app.home / "game.pdn"
    game.write_text(GAME.replace("François Lefèvre", "Иванов"))
    app.start(game).says("Иванов")
    app.activate("add-to-collection")
    app.choose_file(path)
    question = app.dialog("Convert to UTF-8?")
    assert path.read_bytes() == (GAME * 2).encode("cp1252")
    app.press("Convert", within=question)
    app.says("Saved as game 3 in club.pdn.")
    assert path.read_text().startswith(GAME * 2) and "Иванов" in path.read_text()
