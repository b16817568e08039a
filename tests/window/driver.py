"""Dáma running on a private desktop, driven by real clicks and keys."""

import json
import os
import re
import subprocess
import time
from pathlib import Path

from accessible import FOCUSED, SELECTED, SENSITIVE
from bus import call
from gi.repository import GLib
from PIL import Image
from waiting import wait, wait_for, wait_until_steady

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("DAMA_BIN") or Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "debug")
APP_ID = "io.github.damagame.Dama"
APP_PATH = "/io/github/damagame/Dama"
SQUARE = re.compile(r"([a-h][1-8]|\d\d?), ")
TEXT_ROLES = ("text box", "text", "entry")
ACCEPT_LABELS = ("Open", "Save", "Add", "Otvoriť", "Uložiť")
# Every Dáma that a test starts is given a server on loopback, so that none can reach the public one.
NO_SERVER = "ws://127.0.0.1:1/v1"
# Another GTK, such as the newest one, to run the same tests against.
OTHER_GTK = os.environ.get("DAMA_GTK_PREFIX")


class App:
    """One user's Dáma: a home folder that outlives each run of the program."""

    def __init__(self, desktop, home):
        self.desktop, self.home = desktop, home
        self.process = None
        self.command = [BIN / "dama"]
        self.server = NO_SERVER
        self.log = home / "stderr.log"
        self.data = home / ".local/share/dama"
        self.keyfile = home / ".config/glib-2.0/settings/keyfile"
        self.env = desktop.env | {
            "HOME": str(home),
            "GSETTINGS_BACKEND": "keyfile",
            "G_MESSAGES_DEBUG": "dama",
        }
        if OTHER_GTK:
            self.env |= {
                "LD_LIBRARY_PATH": f"{OTHER_GTK}/lib",
                "XDG_DATA_DIRS": f"{OTHER_GTK}/share:/usr/share",
            }

    def cli(self, *args):
        command = [BIN / "dama-cli", *map(str, args), "--json"]
        return json.loads(
            subprocess.run(command, env=self.env, capture_output=True, text=True, check=True).stdout
        )

    def configure(self, **settings):
        self.keyfile.parent.mkdir(parents=True, exist_ok=True)
        lines = [f"{key.replace('_', '-')}={json.dumps(value)}" for key, value in settings.items()]
        self.keyfile.write_text("\n".join([f"[{APP_PATH[1:]}]", *lines, ""]))

    def spawn(self, *args):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "--server", self.server, *args],
                env=self.env,
                stdout=log,
                stderr=log,
                cwd=self.home,
            )

    def start(self, *args, game=None, **settings):
        """`game` is a list of `dama-cli play` arguments for the game to begin with."""
        if settings:
            self.configure(**settings)
        if game is not None:
            self.data.mkdir(parents=True, exist_ok=True)
            self.cli("play", "--save", self.data / "autosave.kpr", *game)
        known = {node.address[1] for node in self.desktop.registry.children()}
        self.spawn(*args)

        def newcomer():
            assert self.process.poll() is None, self.log.read_text()
            fresh = (node for node in self.desktop.registry.children() if node.address[1] not in known)
            return next((node for node in fresh if node.name in ("dama", "Dáma", APP_ID)), None)

        self.root = wait(newcomer, "Dáma to start")
        self.main = wait(self.root.children, "the window")[0]
        self.buttons = {}
        self.wait_until_shown()
        wait(lambda: self.square_nodes().popitem()[1].extents()[2] > 0, "the board")
        return self

    def wait_until_shown(self):
        self.window = wait(
            lambda: self.x("search", "--onlyvisible", "--name", "Dáma$", check=False).split(), "the X window"
        )[-1]
        wait(lambda: self.x("getactivewindow", check=False).strip(), "the keyboard")

    def quit(self):
        self.activate("quit", APP_PATH)
        assert self.process.wait(20) == 0

    def kill(self):
        if self.process and self.process.poll() is None:
            self.process.kill()
            self.process.wait()

    def processor_ticks(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().split()
        return int(fields[13]) + int(fields[14])

    def complaints(self):
        text = self.log.read_text() if self.log.exists() else ""
        return [line for line in text.splitlines() if re.search("WARNING|CRITICAL|panicked|Error", line)]

    def x(self, *args, check=True):
        return self.desktop.run("xdotool", *args, check=check)

    def keys(self, *keys):
        self.x("key", "--delay", 25, *keys)

    def type(self, text):
        self.x("type", "--delay", 25, "--", text)

    def activate(self, action, path=None):
        path = path or f"{APP_PATH}/window/1"
        if path != APP_PATH:
            wait(lambda: self.enabled(action), f"{action} to be enabled")
        call(self.desktop.bus, APP_ID, path, "org.gtk.Actions", "Activate", "(sava{sv})", action, [], {})

    def enabled(self, action):
        return call(
            self.desktop.bus, APP_ID, f"{APP_PATH}/window/1", "org.gtk.Actions", "Describe", "(s)", action
        )[0]

    def texts(self, within=None):
        return wait(lambda: [name for node in (within or self.root).walk() if (name := node.name)])

    def says(self, words, timeout=20):
        wait(
            lambda: any(words in text for text in self.texts()),
            lambda: f"{words!r} in {self.prose()}",
            timeout,
        )

    def prose(self):
        return [text for text in self.texts() if not SQUARE.match(text)]

    def find(self, name, role="button", within=None):
        def search():
            return next(
                (
                    node
                    for node in (within or self.root).walk()
                    if node.name == name and node.role.endswith(role)
                ),
                None,
            )

        return wait(search, lambda: f"the {role} {name!r} in {self.prose()}")

    def loses_keyboard(self):
        wait(lambda: self.x("getactivewindow", check=False).strip() not in ("", self.window), "a dialog")

    def dialog(self, title=None):
        """The topmost other window, once it has the keyboard and has been laid out."""
        self.loses_keyboard()

        def ready():
            top = self.root.children()[-1]
            is_wanted = top.address != self.main.address and title in (None, top.name)
            return is_wanted and top.extents()[2] > 0 and top.focused() and top

        return wait(ready, lambda: f"the dialog {title or ''} in {self.prose()}")

    def no_dialog(self):
        wait(lambda: self.x("getactivewindow", check=False).strip() == self.window, "the dialog to close")

    def square_nodes(self):
        return {
            match[1]: node
            for node in self.main.walk()
            if (match := SQUARE.match(node.name)) and "button" in node.role
        }

    def square(self, name):
        try:
            self.buttons[name].extents()
        except (KeyError, GLib.Error):
            self.buttons = wait(
                lambda: (nodes := self.square_nodes()) and name in nodes and nodes, f"square {name}"
            )
        return self.buttons[name]

    def shows(self, *names):
        """Waits until each square's name begins like this: `c3, white man`."""
        for name in names:
            node = self.square(name.split(",")[0])
            wait(
                lambda n=name, node=node: node.name.startswith(n),
                lambda n=name, node=node: f"{n!r}, not {node.name!r}",
            )

    def size(self, window=None):
        return tuple(
            map(int, re.search(r"(\d+)x(\d+)", self.x("getwindowgeometry", window or self.window)).groups())
        )

    def point(self, node, top=None, window=None):
        """The middle of a node in its X window, whose frame only some versions of GTK count."""
        left, upper, width, _ = (top or self.main).extents()
        frame = (self.size(window)[0] - width) // 2
        x, y, w, h = wait_until_steady(
            lambda: (box := node.extents())[2] > 0 and box, "the widget to be laid out"
        )
        return x - left + frame + w // 2, y - upper + frame + h // 2

    def click(self, *squares, button=1):
        for name in squares:
            self.x("mousemove", "--window", self.window, *self.point(self.square(name)), "click", button)

    def drag(self, start, end, button=1):
        (x0, y0), (x1, y1) = self.point(self.square(start)), self.point(self.square(end))
        move = ["mousemove", "--window", self.window]
        self.x(*move, x0, y0, "mousedown", button, *move, (x0 + x1) // 2, (y0 + y1) // 2)
        self.x(*move, x1, y1, "mouseup", button)

    def press(self, name, role="button", within=None):
        """Clicks a control of the main window, or of the dialog `within`."""
        node = self.find(name, role, within or self.main)
        wait(lambda: node.has(SENSITIVE), f"{name} to be available")
        # GTK 4.22 reports the place of a deeply nested widget wrongly, so there it is pressed directly.
        if self.main.extents()[0] < 0 and role in ("button", "tab"):
            node.act()
            # Real time must pass: GTK clicks a button 250 ms after it is activated, and gives no sign.
            return time.sleep(0.3)
        window = self.x("getactivewindow").strip() if within else self.window
        self.x("mousemove", "--window", window, *self.point(node, within, window), "click", 1)

    def open_page(self, dialog, title):
        """In a dialog that has just appeared, about one instant click in a hundred only focuses the tab."""

        def is_open():
            self.press(title, "tab", dialog)
            return self.find(title, "tab", dialog).has(SELECTED)

        wait(is_open, f"the page {title}")

    def pick(self, dialog, title, choice):
        """Opens the list of a combo row, and chooses from it by keyboard."""
        row = wait(
            lambda: next((node for node in dialog.walk() if node.name.startswith(f"{title}: ")), None), title
        )
        self.press(title, "label", dialog)

        def open_list():
            lists = (node for node in row.walk() if node.role in ("list", "list box"))
            return next((node for node in lists if node.focused()), None)

        items = wait(open_list, f"the list of {title}")
        self.find(choice, "label", items)
        self.keys("Home", *["Down"] * [self.texts(item)[-1] for item in items.children()].index(choice))
        wait(lambda: (item := items.focused()) and choice in self.texts(item), f"{choice} to have the focus")
        self.keys("Return")
        wait_for(lambda: row.name, f"{title}: {choice}")
        wait(lambda: row.has(FOCUSED), "the list to close")

    def tab_to(self, top, name):
        """Presses Tab until the focus is on a control whose name begins like this."""

        def is_there():
            before = wait(top.focused, "the focus")
            if before.name.startswith(name):
                return True
            self.keys("Tab")
            wait(lambda: (now := top.focused()) and now.address != before.address, "the focus to move")

        wait(is_there, f"the focus to reach {name}")

    def move(self, *moves):
        for move in moves:
            squares = re.split("[-x:]", move)
            self.click(*squares)
            self.keys("space")
            wait(
                lambda move=move: move in self.stored_log()[-2:],
                lambda move=move: f"{move} to be played: {self.prose()}",
            )

    def stored(self):
        return json.loads((self.data / "autosave.kpr").read_text())

    def stored_log(self):
        return [next(iter(entry.values())) for entry in self.stored()["log"]]

    def choose_file(self, path, saving=False):
        def find_in_chooser(matches):
            # In a sandbox the chooser belongs to another program.
            title = self.x("getactivewindow", "getwindowname", check=False).strip()
            tops = (top for program in self.desktop.registry.children() for top in program.children())
            return next(
                (node for top in tops if top.name == title for node in top.walk() if matches(node)), None
            )

        def is_field(node):
            return node.has(FOCUSED) and node.role in TEXT_ROLES

        def accepts(node):
            return node.name.endswith(ACCEPT_LABELS) and "button" in node.role and node.has(SENSITIVE)

        self.loses_keyboard()
        if not saving:
            self.keys("ctrl+l")
        field = wait(lambda: find_in_chooser(is_field), "the chooser's field")
        folder, name = re.fullmatch("(.*/)?(.+)", str(path)).groups("")

        def enter_path():
            # The chooser's completion can garble what is typed. After a folder that does not exist,
            # GTK logs a critical for each letter, so only the name is typed.
            field.set_text(folder)
            self.keys("End")
            self.type(name)
            self.keys("shift+End", "Delete")
            wait_until_steady(field.text, "the typing to end")
            # GTK checks a name 150 ms after it has changed, which would cancel a Return under way.
            time.sleep(0.2)
            return field.text() == str(path)

        wait(enter_path, lambda: f"{path}, not {field.text()}")
        wait(lambda: find_in_chooser(accepts), "the chooser to take the name")
        self.keys("Return")

    def resize(self, width, height):
        frame = self.size()[0] - self.main.extents()[2]
        self.x("windowsize", self.window, width + frame, height + frame)
        wait_for(lambda: self.main.extents()[2:], (width, height))
        self.wait_for_layout()

    def wait_for_layout(self):
        wait_until_steady(lambda: [node.extents() for node in self.main.walk()], "the window to be laid out")

    def picture(self, window=None):
        path = self.home / "picture.png"
        self.desktop.run("import", "-silent", "-window", window or self.window, f"PNG24:{path}")
        return Image.open(path).convert("RGB")

    def square_picture(self, name):
        node = self.square(name)
        (x, y), half = self.point(node), node.extents()[2] // 2
        return self.picture().crop((x - half, y - half, x + half, y + half))

    def animations(self):
        """The milliseconds and the frame rate of each animation that has run to its end."""
        logged = re.findall(r"animation: (\d+) ms, ([\d.]+) frames", self.log.read_text())
        return [(int(milliseconds), float(rate)) for milliseconds, rate in logged]


def new_game(app):
    """Starts the game that the settings describe."""
    app.activate("new-game")
    app.dialog()
    app.keys("Return")
    app.no_dialog()


def more_options(app):
    """Opens New Game and its expander, and returns the dialog."""
    app.activate("new-game")
    dialog = app.dialog()
    app.press("More Options", "label", dialog)
    wait_until_steady(lambda: app.find("Rules", "label", dialog).extents(), "the expander to open")
    return dialog


def comment_editor(app):
    """Opens it, and returns its field once that has the keyboard."""
    app.keys("n")
    return wait(lambda: (field := app.main.focused()) and field.name == "Comment" and field, "the editor")


def slovak_locale(folder):
    """Makes one there, and returns the variables that choose it."""
    subprocess.run(["localedef", "-i", "sk_SK", "-f", "UTF-8", folder / "sk_SK.UTF-8"], check=True)
    return {"LOCPATH": str(folder), "LANG": "sk_SK.UTF-8"}
