"""Checks of the installed Flatpak. `tests/flatpak` runs them."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from desktop import SERVICES, Desktop
from driver import APP_ID
from waiting import wait

BUILT = Path(os.environ["DAMA_FLATPAK_DIR"])
SIGNING = ["--gpg-sign=dama-test", f"--gpg-homedir={os.environ['GNUPGHOME']}"]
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


def flatpak(*args):
    return subprocess.run(["flatpak", *args], stdout=subprocess.PIPE, text=True, check=True).stdout


def install(source):
    flatpak("install", "--user", "--noninteractive", "--reinstall", "--no-deps", source)


@pytest.fixture
def app(app):
    """Dáma in the sandbox, which is not yet installed."""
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
    app.env |= {"LANG": "sk_SK.UTF-8"}
    del app.env["GSETTINGS_BACKEND"]
    yield app
    app.kill()
    flatpak("uninstall", "--user", "--noninteractive", APP_ID)
    flatpak("remote-delete", "--user", "--force", "dama")


def test_updates_keep_the_game_and_the_settings(app):
    def is_as_it_was_left():
        app.start()
        app.shows("c3, biely pešiak")
        is_flipped = app.square("a1").extents()[1] < app.square("h8").extents()[1]
        app.quit()
        return is_flipped

    install(os.environ["EARLIER_BUNDLE"] or BUILT / "dama.flatpakref")
    app.start()
    app.move("b2-c3")
    app.keys("f")
    app.quit()
    if os.environ["EARLIER_BUNDLE"]:
        # A bundle of that time knows no repository, so it is changed for a copy that does.
        flatpak("uninstall", "--user", "--noninteractive", APP_ID)
        install(BUILT / "dama.flatpakref")
    assert is_as_it_was_left()

    def publish_again(*signing):
        ref = flatpak("info", "--user", "--show-ref", APP_ID).strip()
        flatpak(
            "build-commit-from",
            "--force",
            "--timestamp=NOW",
            f"--src-ref={ref}",
            *signing,
            BUILT / "repo",
            ref,
        )
        flatpak("build-update-repo", *SIGNING, BUILT / "repo")
        before = flatpak("info", "--user", "--show-commit", APP_ID)
        subprocess.run(["flatpak", "update", "--user", "--noninteractive", "--no-deps", APP_ID], check=False)
        return flatpak("info", "--user", "--show-commit", APP_ID) != before

    assert not publish_again(), "an unsigned update was taken"
    assert publish_again(*SIGNING)
    assert is_as_it_was_left()


def test_lessons_puzzles_and_the_computer_are_in_the_sandbox(app):
    install(BUILT / "dama.flatpakref")
    cli = ["run", "--command=dama-cli", APP_ID]
    assert len(flatpak(*cli, "puzzles", "--json").splitlines()) >= 300
    assert json.loads(flatpak(*cli, "best", "--json", "--nodes", "1000"))["actions"]


def test_playing_saving_and_opening_in_the_sandbox(app):
    install(BUILT / "dama.flatpakref")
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
