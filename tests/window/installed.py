"""Checks of an installed copy, whose `bin` folder is in DAMA_BIN. `tests/install` runs them."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from driver import APP_ID, BIN, ROOT, new_game
from sound_server import SoundServer
from waiting import wait


def test_it_plays_keeps_its_settings_and_speaks_slovak(app):
    # dconf writes through its service, so both must look in the same folder.
    app.env |= {"LANGUAGE": "sk", "XDG_CONFIG_HOME": str(app.desktop.folder / ".config")}
    del app.env["GSETTINGS_BACKEND"]
    app.start()
    app.move("b2-c3", "g7-f6")
    app.shows("c3, biely pešiak")

    def white_is_near():
        return app.square("a1").extents()[1] > app.square("h8").extents()[1]

    before = white_is_near()
    app.keys("f")
    wait(lambda: white_is_near() != before)
    app.quit()
    app.start()
    app.shows("f6, čierny pešiak")
    assert white_is_near() != before


def test_it_plays_with_sound_puzzles_and_weights(app):
    with SoundServer(app) as server:
        app.start()
        app.move("b2-c3")
        wait(server.knocks, "the step to be heard")
    app.keys("F2")
    app.dialog()
    app.keys("alt+p")
    app.says("solved")
    # Without its weights the engine would count pieces, and call the start level.
    answer = app.cli("analyse", "--rules", "international", "--nodes", "2000", "--lines", "3")
    assert any(line["estimate"] for line in answer["lines"])


def test_it_plays_on_from_what_version_1_0_stored(app):
    app.data.mkdir(parents=True)
    shutil.copy(ROOT / "tests/data/kpr-1/autosave.kpr", app.data)
    app.start(flipped=True, language="sk", theme="green", white_name="Žofia", level="3")
    app.shows("28, biely pešiak", "23, čierny pešiak")
    app.says("The usual start.")
    assert app.square("46").extents()[1] < app.square("5").extents()[1]
    app.quit()
    assert "33-28" in json.dumps(app.stored())


def test_it_opens_the_games_collection_scores_and_progress_that_version_2_0_stored(app):
    shutil.copytree(ROOT / "tests/data/store-2.0", app.data)
    shutil.copy(ROOT / "tests/data/learning-1.json", app.data / "learning.json")
    club = (app.data / "club.pdn").rename(app.home / "club.pdn")
    for game in app.data.rglob("*.kpr"):
        game.write_text(game.read_text().replace("/tmp/club.pdn", str(club)))
    app.start(white_name="Anna", black_name="Ben")
    app.says("W4 – B4")
    app.keys("ctrl+s")
    wait(lambda: all(f"Comment {number}" in club.read_text() for number in (1, 3, 4)), "the unsaved edits")
    new_game(app)
    app.move("b2-c3")
    app.activate("resign")
    app.press("Ben Resigns", within=app.dialog())
    app.says("Anna\xa02, Ben\xa00")
    app.keys("F2")
    app.dialog()
    app.says("Who is learning: Ľubka")


def test_everything_is_in_its_place():
    share = BIN.parent / "share"
    files = [
        f"icons/hicolor/scalable/apps/{APP_ID}.svg",
        f"icons/hicolor/symbolic/apps/{APP_ID}-symbolic.svg",
        f"glib-2.0/schemas/{APP_ID}.gschema.xml",
        "man/man6/dama.6*",
        "man/man6/dama-cli.6*",
        "bash-completion/completions/dama-cli",
        "fish/vendor_completions.d/dama-cli.fish",
        "zsh/*/_dama-cli",
    ]
    assert [name for name in files if not any(path.stat().st_size for path in share.glob(name))] == []
    assert "Comment[sk]=" in (share / f"applications/{APP_ID}.desktop").read_text()
    assert '<summary xml:lang="sk">' in (share / f"metainfo/{APP_ID}.metainfo.xml").read_text()


def test_a_package_has_the_licences_of_its_crates_and_about_shows_them(app):
    if "DAMA_LICENCES" not in os.environ:
        pytest.skip("only a package has them")
    text = Path(os.environ["DAMA_LICENCES"]).read_text()
    assert "magic-wormhole 0.8.1" in text and "EUROPEAN UNION PUBLIC LICENCE" in text
    app.start()
    app.activate("about")
    app.press("Details", "list item", app.dialog())
    app.press("Licences of the Libraries", "list item", app.dialog())
    assert app.dialog("Licences of the Libraries").focused().text().strip() in text


def test_the_desktop_opens_a_saved_game_with_it(app):
    game = app.home / "game.kpr"
    app.cli("play", "--save", game, "b2-c3")
    app.env["XDG_DATA_DIRS"] = f"{BIN.parent}/share:/usr/share"
    info = subprocess.run(
        ["gio", "info", game], env=app.env, capture_output=True, text=True, check=True
    ).stdout
    assert "standard::content-type: application/x-dama-game" in info
    app.start()
    subprocess.run(["gio", "open", game], env=app.env, check=True)
    app.shows("c3, white man")
