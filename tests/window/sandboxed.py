"""Checks of the installed Flatpak. `tests/flatpak` runs them."""

import json
import os

import pytest
from desktop import APP_ID, SERVICES, Desktop, wait

PORTALS = [
    "org.freedesktop.Flatpak",
    "org.freedesktop.impl.portal.PermissionStore",
    "org.freedesktop.impl.portal.desktop.gtk",
    "org.freedesktop.portal.Desktop",
    "org.freedesktop.portal.Documents",
    "org.freedesktop.portal.Flatpak",
]


@pytest.fixture(scope="session")
def desktop():
    desktop = Desktop([*SERVICES, *PORTALS], {"FLATPAK_USER_DIR": os.environ["FLATPAK_USER_DIR"]})
    yield desktop
    desktop.close()


def test_playing_saving_and_opening_in_the_sandbox(app):
    # The portal names files by the private desktop's runtime folder, which the sandbox has elsewhere.
    link = 'mkdir -p "$0" && ln -sfn /run/flatpak/doc "$0/doc" && exec dama'
    app.command = [
        "flatpak",
        "run",
        "--die-with-parent",
        "--command=sh",
        APP_ID,
        "-c",
        link,
        app.desktop.folder,
    ]
    app.data = app.home / f".var/app/{APP_ID}/data/dama"
    app.env |= {"LANGUAGE": "sk"}
    del app.env["GSETTINGS_BACKEND"]
    folder = app.home / "games"
    folder.mkdir()
    path = folder / "hra.kpr"

    def saved_moves():
        return len(json.loads(path.read_text())["log"]) if path.exists() else None

    app.start()
    app.move("b2-c3")
    app.keys("f", "ctrl+s")
    app.choose_file(path, saving=True)
    wait(lambda: saved_moves() == 1, app.prose)
    app.no_dialog()
    first = path.stat().st_ino
    app.move("g7-f6")
    app.keys("ctrl+s")
    wait(lambda: saved_moves() == 2, app.prose)
    # Another inode shows that the file was replaced whole, not written over.
    assert path.stat().st_ino != first and list(folder.iterdir()) == [path]
    app.quit()

    app.start()
    app.shows("c3, biely pešiak", "f6, čierny pešiak")
    assert app.square("a1").extents()[1] < app.square("h8").extents()[1]
    app.move("d2-e3")
    app.keys("ctrl+s")
    wait(lambda: saved_moves() == 3, app.prose)
    app.activate("play-again")
    app.shows("c3, prázdne")
    app.keys("ctrl+o")
    app.choose_file(path)
    app.shows("e3, biely pešiak")
    app.no_dialog()
    app.move("f6-g5")
    app.keys("ctrl+s")
    wait(lambda: saved_moves() == 4, app.prose)
    app.quit()
