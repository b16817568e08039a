"""Clicks and types at random through every mode. MONKEY_SEED and MONKEY_SECONDS steer it.

/usr/bin/python3 -m pytest -s tests/window/monkey.py
"""

import os
import random
import time
from collections import Counter

from bus import call
from driver import APP_ID, APP_PATH, SQUARE
from gi.repository import GLib
from test_far_away import begin, show_notifications
from waiting import GaveUp

KEYS = """space space Return Escape Tab Left Right Up Down Page_Up Page_Down Home End Delete
    q w a s h d t m y g e b o u p f i n ctrl+d ctrl+b ctrl+z ctrl+shift+z
    shift+Page_Down shift+Page_Up alt+Down alt+Delete ctrl+Return"""
WORDS = ["c3-d4", "32-28", "xc3", "2-0", "<b>&", "{[%cal Ga1]}", "-1", "Zofia"]
# A monkey in a file chooser could write anywhere, and in these it could print or start a browser.
KEPT_OUT = ("open", "save", "export", "add-to-collection", "about", "solve-endings", "print")
FORBIDDEN = ("Open", "Save", "Export", "Print", "PDF", "Add to", "About", "Quit", "Five-Piece", "Main Menu")
BOOK = """[GameType "20"] [White "A"] 1. 32-28 19-23 2. 28x19 14x23 (2... 13x24) 3. 37-32 *
[GameType "20"] [FEN "W:W28,33,38,43,48:B17,19,1"] 1. 28-22 17x39 2. 43x34 19-23 2-0
"""
MISTAKES = ["b2-c3", "g7-f6", "c3-d4", "f6-e5", "a1-b2", "e5xc3", "d2-e3", "c3xa1", "resign"]
RULES = ["slovak", "slovak", "slovak", "english", "international", "giveaway", "antidraughts", "breakthrough"]
SCENES = ["partner", "review", "lesson", "clock", "puzzle", "set-up", "collection", "study"]
# The game apart is one more scene.
SECONDS_FOR_SCENE = int(os.environ.get("MONKEY_SECONDS", 600)) / (len(SCENES) + 1)
SEED = int(os.environ.get("MONKEY_SEED", 1))
ANSWERS = {"ctrl+r": "The review marks", "alt+p": "solved"}


class Monkey:
    def __init__(self, app, seed):
        self.app, self.random, self.done = app, random.Random(seed), Counter()

    def begin(self, scene):
        """Each scene begins in another mode, on whatever the last one has stored."""
        app = self.app
        app.kill()
        app.configure(
            window_width=self.random.choice([360, 560, 900]),
            window_height=640,
            opponent="computer-black" if scene == "partner" else "person",
            clock=scene == "clock",
            rules=self.random.choice(RULES),
            sound=False,
        )
        app.start(game=MISTAKES if scene == "review" else None)
        openings = {
            "partner": ["ctrl+n", "Return"],
            "clock": ["ctrl+n", "Return"],
            "review": ["ctrl+r", "m"],
            "lesson": ["F2", "Return"],
            "puzzle": ["F2", "alt+p", "alt+n"],
            "set-up": ["ctrl+e"],
            "study": ["ctrl+t"],
            "collection": ["Return"],
        }
        if scene == "collection":
            (app.home / "book.pdn").write_text(BOOK)
            app.desktop.run(*app.command, app.home / "book.pdn")
            app.dialog()
        for key in openings[scene]:
            app.keys(key)
            if key in ("ctrl+n", "F2"):
                app.dialog()
            elif key in ("Return", "alt+n"):
                app.no_dialog()
            elif key in ANSWERS:
                app.says(ANSWERS[key])

    def is_in_dialog(self):
        return self.app.x("getactivewindow", check=False).strip() != self.app.window

    def play(self):
        """Chooses a piece and a square near it, so that games get on."""
        squares = self.app.square_nodes()
        pieces = [name for name, node in squares.items() if "empty" not in node.name]
        for name in self.random.sample(pieces, min(len(pieces), 3)):
            # The last move may have brought a board of another size, and then this raises an error.
            squares[name].extents()
            self.app.click(name)
            self.app.keys(self.random.choice("qwas"), "space")

    def press(self):
        top = self.app.root.children()[-1]
        controls = [
            node
            for node in top.walk()
            if node.role.endswith(("button", "box", "item", "tab"))
            and node.name
            and not SQUARE.match(node.name)
            and not any(word in node.name for word in (*FORBIDDEN, "Close", "Minimize"))
            and node.extents()[2] > 0
        ]
        window = self.app.x("getactivewindow").strip()
        point = self.app.point(self.random.choice(controls), top, window)
        if all(0 < at < edge for at, edge in zip(point, self.app.size(window), strict=True)):
            self.app.x("mousemove", "--window", window, *point, "click", 1)

    def act(self):
        names = call(self.app.desktop.bus, APP_ID, f"{APP_PATH}/window/1", "org.gtk.Actions", "List")
        names = [name for name in sorted(names) if not name.startswith(KEPT_OUT) and self.app.enabled(name)]
        name = self.random.choice(names)
        path = f"{APP_PATH}/window/1"
        call(self.app.desktop.bus, APP_ID, path, "org.gtk.Actions", "Activate", "(sava{sv})", name, [], {})
        self.done[name] += 1

    def key(self):
        self.app.keys(*self.random.choices(KEYS.split(), k=3))

    def type(self):
        self.app.type(self.random.choice(WORDS))

    def click(self):
        self.app.click(self.random.choice(sorted(self.app.square_nodes())), button=self.random.choice([1, 3]))

    def drag(self):
        self.app.drag(*self.random.sample(sorted(self.app.square_nodes()), 2))

    def resize(self):
        self.app.x(
            "windowsize", self.app.window, self.random.randint(360, 1200), self.random.randint(640, 900)
        )

    def leave(self):
        self.app.keys("Escape")

    def step(self):
        if not self.is_in_dialog():
            habits = {
                "play": 6,
                "act": 6,
                "key": 6,
                "press": 3,
                "click": 3,
                "type": 1,
                "drag": 1,
                "resize": 1,
            }
        elif self.app.root.children()[-1].role == "file chooser":
            habits = {"leave": 1}
        else:
            habits = {"press": 3, "type": 1, "leave": 2}
        habit = self.random.choices(list(habits), list(habits.values()))[0]
        getattr(self, habit)()
        self.done[habit] += 1

    def step_and_check(self, scene):
        app = self.app
        try:
            self.step()
        except (GLib.Error, GaveUp, IndexError, ValueError):
            # What it reached for has gone meanwhile.
            self.done["in vain"] += 1
        assert app.process.poll() is None and app.complaints() == [], scene
        # A program that hangs would not answer this.
        app.enabled("undo")
        assert app.cli("check", app.data / "autosave.kpr")["ok"], scene

    def report(self):
        print(dict(self.done))
        assert self.done["in vain"] < self.done.total() / 10


def let_loose(scene, *monkeys):
    end = time.monotonic() + SECONDS_FOR_SCENE
    while time.monotonic() < end:
        for monkey in monkeys:
            monkey.step_and_check(scene)


def test_a_monkey_breaks_nothing(app):
    monkey = Monkey(app, SEED)
    for scene in SCENES:
        monkey.begin(scene)
        let_loose(scene, monkey)
    monkey.report()


def test_two_monkeys_apart_break_nothing(app, guest):
    for player in (app, guest):
        show_notifications(player)
    begin(app, guest, sound=False)
    monkeys = [Monkey(app, SEED), Monkey(guest, -SEED - 1)]
    let_loose("apart", *monkeys)
    for monkey in monkeys:
        monkey.report()
