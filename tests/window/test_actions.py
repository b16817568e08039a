"""The names of the actions, which are promised, and the files that use them."""

import re

from bus import call
from driver import APP_ID, APP_PATH, ROOT


def test_every_promised_action_exists_and_every_button_and_menu_item_has_its_action(app):
    app.start()
    offered = set(call(app.desktop.bus, APP_ID, f"{APP_PATH}/window/1", "org.gtk.Actions", "List"))
    assert set((ROOT / "tests/data/actions.txt").read_text().split()) <= offered
    files = "".join(path.read_text() for path in (ROOT / "data/ui").glob("*.ui"))
    used = set(re.findall(r">win\.([\w-]+)<", files))
    assert "finish-move" in used and used <= offered
