"""Playing by keys alone, and what a screen reader is given."""

import re

import pytest
from accessible import FOCUSED
from waiting import wait


def focused(app, top=None):
    return wait(lambda: [node for node in (top or app.main).walk() if node.has(FOCUSED)])[-1]


def hears(app, words):
    def descriptions():
        carriers = (node for node in app.main.walk() if node.has(FOCUSED) or node.role == "entry")
        return [node.get("Description").strip() for node in carriers]

    wait(lambda: words in descriptions(), descriptions)


def test_moves_are_typed_and_questions_answered(app):
    app.start(game=["--fen", "W:Wc3,g3:Bd4,f6,b8"])
    app.keys("v")
    hears(app, "Possible moves: c3-b4, c3xe5, c3xe5xg7, g3-f4, g3-h4.")
    app.keys("i")
    app.keys(*"cg7", "Return")
    hears(app, "White went from c3 to g7 and took the pieces on d4 and f6. Black to move.")
    app.keys(*"ba7", "Return")
    hears(app, "Black moved from b8 to a7. White to move.")
    app.keys("Escape", "k")
    hears(app, "White men: g3 and g7.")
    app.keys("l")
    hears(app, "Black moved from b8 to a7.")


def test_the_move_field_has_the_editing_keys_until_it_is_empty(app):
    app.start(game=["b2-c3"])
    app.keys("i", *"gf6", "ctrl+a", "ctrl+c", "BackSpace", "ctrl+v", "Return")
    wait(lambda: app.stored_log() == ["b2-c3", "g7-f6"], app.stored_log)
    app.keys("z", "ctrl+z", *"de3", "Return")
    wait(lambda: app.stored_log() == ["b2-c3", "g7-f6", "d2-e3"], app.stored_log)
    app.keys("ctrl+z")
    wait(lambda: app.stored_log() == ["b2-c3", "g7-f6"], app.stored_log)


def test_four_keys_go_along_the_diagonals(app):
    app.start(game=["--fen", "W:Wc3:Bd4,b8"])
    app.shows("c3, white man")
    assert focused(app).name.startswith("d2")
    app.keys("q", "space", "w", "space")
    wait(lambda: app.stored_log() == ["c3xe5"])


@pytest.mark.parametrize(
    ("huff", "undo"), [("Caps_Lock h", "ctrl+z Caps_Lock"), ("Cyrillic_er", "ctrl+Cyrillic_ya")]
)
def test_shortcuts_work_with_caps_lock_and_in_cyrillic(app, huff, undo):
    app.start(game=["--fen", "W:Wc3,g3:Bd4,h8", "g3-h4"])
    if "Cyrillic" in huff:
        app.desktop.run("setxkbmap", "ru")
    try:
        app.keys(*huff.split())
        app.shows("c3, white man, can be huffed")
    finally:
        app.keys(*undo.split())
        app.desktop.run("setxkbmap", "us")
    app.shows("g3, white man")


def test_the_move_list_is_one_tab_stop_with_named_rows(app):
    app.start(game=["b2-c3", "g7-f6", "d2-e3", "a7-b6"])
    names = []
    for _ in range(3):
        before = focused(app).address
        app.keys("Tab")
        wait(lambda before=before: focused(app).address != before)
        names.append(focused(app).name)
    assert names == ["2. d2-e3 a7-b6", "First Position", "Previous Position"]
    app.keys("shift+Tab", "shift+Tab", "Up")
    app.shows("e3, empty", "f6, black man")
    app.keys("Left")
    app.shows("f6, empty")


def test_rows_and_fields_of_the_dialogs_have_names_and_a_flip_is_told(app):
    app.start()
    app.keys("f")
    hears(app, "Black is now at the bottom.")
    expected = {
        "new-game": [("Two People", "button"), ("White’s name", "text box")],
        "preferences": [("Animation speed: Quick", ""), ("Green", "button")],
        "shortcuts": [("Type a move: I", "")],
    }
    for action, controls in expected.items():
        app.activate(action)
        for name, role in controls:
            app.find(name, role, app.dialog())
        app.keys("Escape")
        app.no_dialog()


@pytest.mark.parametrize("keys", [["ctrl+n"], ["ctrl+comma"], ["F2"], ["F2", "alt+p"], ["ctrl+i"]])
def test_controls_in_dialogs_are_named_in_plain_words(app, keys):
    app.start()
    for key in keys:
        app.keys(key)
        dialog = app.dialog()
    roles = ("button", "tab", "combo box", "list", "check box")
    names = [node.name for node in dialog.walk() if node.role.endswith(roles)]
    assert len(names) > 2
    assert [name for name in names if not name or re.search("_|^Gtk|^Adw", name)] == []


def test_after_a_huff_the_player_is_told_to_move(app):
    app.start(game=["--fen", "W:Wc3,g3:Bd4,h8", "g3-h4"])
    app.keys("i", *"xc3", "Return")
    hears(app, "Black huffed the piece on c3, which missed c3xe5. Now make your move.")
