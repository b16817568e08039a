"""What Dáma takes from its environment as it starts: the language, the settings and the renderer."""

import re
import subprocess
from pathlib import Path

import pytest
from waiting import wait


def output(app, *args):
    return subprocess.run(
        [*app.command, *args], env=app.env, capture_output=True, text=True, check=True
    ).stdout


@pytest.mark.parametrize(
    ("setting", "variable", "square"),
    [
        ("sk", "", "b2, biely pešiak"),
        ("system", "sk", "b2, biely pešiak"),
        ("sk", "en", "b2, biely pešiak"),
        ("en", "sk", "b2, white man"),
    ],
)
def test_the_setting_or_else_the_environment_chooses_the_language(app, setting, variable, square):
    app.env |= {"LANG": "C.UTF-8", "LANGUAGE": variable}
    app.start(language=setting).shows(square)


@pytest.mark.parametrize(("setting", "variable"), [("sk", ""), ("system", "sk")])
def test_help_keeps_its_accents(app, setting, variable):
    app.env |= {"LANG": "C.UTF-8", "LANGUAGE": variable}
    app.configure(language=setting)
    text = output(app, "--help")
    assert "[SÚBOR]" in text and "Vypíše verziu" in text


def test_the_restart_for_a_language_keeps_the_file_and_the_startup_token(app):
    app.cli("play", "--save", app.home / "Žofia.kpr", "b2-c3")
    app.env["DESKTOP_STARTUP_ID"] = "launcher-1"
    app.start("Žofia.kpr", language="sk").shows("c3, biely pešiak")
    variables = Path(f"/proc/{app.process.pid}/environ").read_bytes().split(b"\0")
    assert {b"LANGUAGE=sk", b"DESKTOP_STARTUP_ID=launcher-1"} <= set(variables)


@pytest.mark.parametrize("missing", ["dconf", "session bus"])
def test_the_key_file_is_read_and_written_where_dconf_cannot_be_used(app, missing):
    del app.env["GSETTINGS_BACKEND"]
    if missing == "dconf":
        app.env["GIO_MODULE_DIR"] = str(app.home)
    else:
        app.env |= {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "XDG_RUNTIME_DIR": str(app.home)}
    # With no bus, the window cannot be read through AT-SPI.
    app.env["GTK_A11Y"] = "none"
    app.configure(flipped=True)
    app.spawn()
    wait(lambda: app.x("getactivewindow", "getwindowname", check=False).strip() == "Dáma", "the window")
    window = app.x("getactivewindow").strip()
    wait(lambda: len(set(app.picture(window).getdata())) > 100, "the board to be drawn")
    app.keys("f")
    wait(lambda: "flipped=false" in app.keyfile.read_text(), app.keyfile.read_text)


def test_it_starts_where_the_home_cannot_be_written(app):
    app.env |= {"HOME": "/dev/null", "LANGUAGE": "sk"}
    assert "[SÚBOR]" in output(app, "--help")


def test_damaged_unpacked_files_are_replaced(app):
    app.env |= {"XDG_RUNTIME_DIR": str(app.home), "LANGUAGE": "sk"}
    output(app, "--version")
    for name in ["gschemas.compiled", "sk/LC_MESSAGES/dama.mo"]:
        (app.home / "dama" / name).write_text("junk")
    assert "[SÚBOR]" in output(app, "--help")


def test_a_runtime_directory_that_cannot_be_written_is_named(app):
    env = app.env | {"XDG_RUNTIME_DIR": "/dev/null"}
    result = subprocess.run(app.command, env=env, capture_output=True, text=True, check=False)
    assert result.returncode == 1 and "/dev/null/dama" in result.stderr


@pytest.mark.skipif(
    any(Path(device).exists() for device in ["/dev/dri", "/dev/nvidia0", "/dev/dxg"]),
    reason="this computer has a GPU",
)
def test_no_opengl_driver_is_loaded_where_there_is_no_gpu(app):
    app.start().move("b2-c3")
    assert not re.search("_dri.so|_mesa.so", Path(f"/proc/{app.process.pid}/maps").read_text())


def test_the_users_renderer_wins(app):
    # GTK answers this value with a list of the renderers.
    app.env["GSK_RENDERER"] = "help"
    app.start().quit()
    assert "Supported arguments for GSK_RENDERER" in app.log.read_text()
