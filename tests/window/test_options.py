"""Each option takes effect and survives a restart."""

import math
import re
import shutil

import pytest
from driver import BIN, OTHER_GTK, ROOT, SQUARE, more_options, slovak_locale
from PIL import ImageStat
from waiting import wait, wait_for, wait_until_steady

# The colour of each theme's dark squares.
THEMES = {"brown": (160, 109, 69), "green": (105, 133, 95), "blue": (100, 128, 156), "grey": (131, 124, 117)}
REDUCED_MOTION = pytest.param(
    "gtk-interface-reduced-motion=reduce",
    marks=pytest.mark.skipif(OTHER_GTK is None, reason="GTK has this setting from 4.22 on"),
)
DEFAULT_LOOK = {"theme": "brown", "textures": True, "square-names": True}


def preferences(app, page=None):
    app.keys("ctrl+comma")
    dialog = app.dialog()
    if page:
        app.open_page(dialog, page)
    return dialog


def close(app):
    app.keys("Escape")
    app.no_dialog()


def stored(app, key):
    wait(lambda: app.keyfile.exists() and f"{key}=" in app.keyfile.read_text(), key)


def crash_and_restart(app, key, **start):
    stored(app, key)
    app.kill()
    app.start(**start)


def board_picture(app):
    x, y = app.point(app.square("a1"))
    return app.picture().crop((x - 75, y - 260, x + 200, y + 70)).tobytes()


def look(app):
    """The settings that the board's pixels show."""
    picture, half = app.picture(), app.square("a1").extents()[2] // 2
    x, y = app.point(app.square("d4"))
    empty_square = ImageStat.Stat(picture.crop((x - half + 5, y - half + 5, x + half - 5, y + half - 5)))
    x, y = app.point(app.square("a1"))
    # The letter is light, and the frame around it dark.
    below_a1 = picture.crop((x - 10, y + half + 5, x + 10, y + half + 20)).convert("L")
    return {
        "theme": next(
            (name for name, color in THEMES.items() if math.dist(color, empty_square.mean) < 20), None
        ),
        "textures": max(empty_square.stddev) > 0,
        "square-names": below_a1.getextrema()[1] > 150,
    }


@pytest.mark.parametrize(
    ("key", "value", "control", "role"),
    [
        ("theme", "green", "Green", "button"),
        ("textures", False, "Show textures", "label"),
        ("square-names", False, "Show coordinates", "label"),
    ],
)
def test_the_look_changes_at_once(app, key, value, control, role):
    app.start()
    wait_for(lambda: look(app), DEFAULT_LOOK)
    app.press(control, role, preferences(app))
    stored(app, key)
    close(app)
    wait_for(lambda: look(app), DEFAULT_LOOK | {key: value})
    after = wait_until_steady(lambda: board_picture(app), "the board to be drawn")
    crash_and_restart(app, key)
    wait(lambda: board_picture(app) == after, "the same picture")


def test_the_classic_pace_is_not_ended_by_finishing_or_choosing(app):
    app.start()
    app.pick(preferences(app), "Animation speed", "Classic")
    close(app)
    crash_and_restart(app, "animation-pace")
    app.move("b2-c3")
    app.click("g7")
    [(milliseconds, _)] = wait(app.animations)
    # Sixteen frames of 50 ms cannot take less, however fast the machine.
    assert milliseconds >= 790


@pytest.mark.parametrize("by", ["option", "gtk-enable-animations=false", REDUCED_MOTION])
def test_animation_can_be_turned_off(app, by):
    app.start()
    app.move("b2-c3")
    wait(app.animations)
    if by == "option":
        app.press("Animate the moves", "label", preferences(app))
        crash_and_restart(app, "animation")
    else:
        app.quit()
        (app.home / ".config/gtk-4.0").mkdir(parents=True, exist_ok=True)
        (app.home / ".config/gtk-4.0/settings.ini").write_text(f"[Settings]\n{by}\n")
        app.start()
    skipped = app.log.read_text().count("animation: off")
    app.move("g7-f6")
    wait(lambda: app.log.read_text().count("animation: off") > skipped, "the move to be shown at once")
    assert len(app.animations()) == 1


def test_the_helps(app):
    app.start(game=["--fen", "W:Wc3,g3:Bd4,h8", "g3-h4"])
    dialog = preferences(app, "Game")
    for row in [
        "Mark the pieces that can be huffed",
        "Show where the chosen piece can go",
        "Finish a move by itself when it cannot go on",
    ]:
        app.press(row, "label", dialog)
    stored(app, "auto-finish")
    close(app)
    for restart in (True, False):
        app.keys("h")
        app.says("It is one that missed a capture")
        assert app.square("c3").name == "c3, white man"
        app.click("h4")
        app.says("Only a piece that missed a capture")
        app.keys("Escape")
        app.click("d4")
        app.shows("b2, empty, possible step")
        app.click("b2")
        app.says("White to move")
        if restart:
            crash_and_restart(app, "auto-finish", game=["--fen", "W:Wc3,g3:Bd4,h8", "g3-h4"])


def test_blocked_applies_now_and_the_other_rule_options_next_game(app):
    app.start(game=["--fen", "B:Wa1,c1:Bb4", "b4-a3"])
    dialog = preferences(app, "Game")
    app.pick(dialog, "A side that cannot move", "Loses")
    close(app)
    app.find("Huff")
    app.move("a1-b2")
    app.says("White wins")
    dialog = more_options(app)
    app.pick(dialog, "A missed capture", "Is not allowed")
    app.pick(dialog, "Men on each side", "12")
    app.says("Compulsory capture · 12 men")
    app.keys("alt+s")
    app.no_dialog()
    crash_and_restart(app, "men")
    app.shows("b6, black man")
    wait(lambda: app.stored()["options"] == {"blocked": "loss", "captures": "compulsory", "men": 12})
    assert "Huff" not in app.texts()


def test_a_copied_binary_keeps_its_language_with_nothing_installed(app):
    app.command = [shutil.copy(BIN / "dama", app.home)]
    del app.env["GSETTINGS_BACKEND"]
    # No dconf, and no Slovak locale.
    app.env |= {"GIO_MODULE_DIR": str(app.home), "LANG": "C.UTF-8"}
    app.start()
    app.pick(preferences(app), "Language", "Slovenčina")
    crash_and_restart(app, "language")
    app.shows("b2, biely pešiak")


def test_english_before_slovak_in_the_list_of_languages_gives_english(app):
    app.env |= slovak_locale(app.home) | {"LANGUAGE": "en:sk"}
    app.start().shows("b2, white man")


@pytest.mark.skipif(OTHER_GTK is not None, reason="conda-forge's GTK has no translations of its own")
def test_no_english_is_left_in_a_slovak_locale(app):
    app.env |= slovak_locale(app.home)
    junk = app.home / "x.kpr"
    junk.write_text("{")
    app.start(junk, game=["--fen", "W:Wc3,g3:Bd4,h8", "g3-h4"])
    seen = set(app.texts(app.dialog()))
    close(app)
    for action in ["huff", "review", "set-up", "take-back"]:
        app.activate(action)
        seen |= set(app.texts())
    for action in ["new-game", "recent-games", "preferences", "rules", "shortcuts", "resign"]:
        app.activate(action)
        seen |= set(app.texts(app.dialog()))
        close(app)
    assert {
        "x.kpr\nSúbor je neúplný.",
        "Dokončiť ťah",
        "Zobraziť textúry",
        "c3, biely pešiak, možno zobrať za trest",
    } <= seen

    def words(kind):
        texts = re.findall(rf'^{kind}\S* "(.+)"$', (ROOT / "po/sk.po").read_text(), re.MULTILINE)
        return set(re.findall(r"\w{3,}", re.sub(r"_|\{\w+\}", "", " ".join(texts)).lower()))

    english = words("msgid") - words("msgstr")
    # GTK names a widget that has no name after its type, and a few other names are its own too.
    ours = {
        SQUARE.sub("", text).removesuffix(": End").removesuffix(": Home").removesuffix("+Delete")
        for text in seen
        if not re.fullmatch(r"(Gtk|Adw|Dama)\w+|Close|Minimize|Maximize|Home|End|Delete|\(None\)", text)
    }
    assert [text for text in ours if english & set(re.findall(r"\w+", text.lower()))] == []


@pytest.mark.skipif(OTHER_GTK is not None, reason="the place of the list is that of GTK 4.8")
def test_the_pointer_chooses_by_the_words_in_an_open_list(app):
    app.start()
    dialog = preferences(app)
    window = app.x("getactivewindow").strip()
    x, y = app.point(app.find("Quick", "label", dialog), dialog, window)
    app.press("Animation speed", "label", dialog)
    app.point(app.find("Classic", "label", dialog), dialog, window)
    # GTK reports places in a popup wrongly. The second choice is this far below the row's own words.
    app.x("mousemove", "--window", window, x + 10, y + 78, "sleep", 0.2, "click", 1)
    app.says("Animation speed: Classic")
    assert app.complaints() == []
