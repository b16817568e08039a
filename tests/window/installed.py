"""Checks of an installed copy, whose `bin` folder is in DAMA_BIN. `tests/install` runs them."""

import subprocess

from desktop import APP_ID, BIN, wait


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


def test_everything_is_in_its_place_and_is_used_from_there(app):
    share = BIN.parent / "share"
    files = [
        f"icons/hicolor/scalable/apps/{APP_ID}.svg",
        f"icons/hicolor/symbolic/apps/{APP_ID}-symbolic.svg",
        "man/man6/dama.6",
        "man/man6/dama-cli.6",
        "bash-completion/completions/dama-cli",
        "fish/vendor_completions.d/dama-cli.fish",
        "zsh/site-functions/_dama-cli",
    ]
    assert [name for name in files if not (share / name).stat().st_size] == []
    assert "Comment[sk]=" in (share / f"applications/{APP_ID}.desktop").read_text()
    assert '<summary xml:lang="sk">' in (share / f"metainfo/{APP_ID}.metainfo.xml").read_text()
    app.start()
    assert not list(app.home.glob(".cache/dama/data-*"))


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
