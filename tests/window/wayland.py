"""A private Wayland desktop with a touch screen: headless mutter, touched through its remote desktop."""

import time

from bus import call
from desktop import Desktop
from driver import App
from gi.repository import GLib
from waiting import wait, wait_until_steady

REMOTE = "org.gnome.Mutter.RemoteDesktop"
CAST = "org.gnome.Mutter.ScreenCast"
WIDTH, HEIGHT = 800, 1200


class WaylandDesktop(Desktop):
    def __init__(self):
        super().__init__()
        wait(lambda: self.ask(REMOTE, None, "org.freedesktop.DBus.Peer", "Ping") is None, "mutter")
        self.session = self.ask(REMOTE, None, REMOTE, "CreateSession")
        properties = "org.freedesktop.DBus.Properties"
        name = self.ask(REMOTE, self.session, properties, "Get", "(ss)", f"{REMOTE}.Session", "SessionId")
        options = {"remote-desktop-session-id": GLib.Variant("s", name)}
        cast = self.ask(CAST, None, CAST, "CreateSession", "(a{sv})", options)
        # A touch is placed on a stream of the screen, although nobody watches that.
        self.stream = self.ask(CAST, cast, f"{CAST}.Session", "RecordMonitor", "(sa{sv})", "Meta-0", {})
        self.remote("Start")
        # The touch screen is plugged in by its first touch, which no program would get.
        wait(lambda: self.down(0, (1, 1)) is None, "the touch screen")
        self.up(0)

    def start_display(self):
        self.env["WAYLAND_DISPLAY"] = "wayland-0"

    def start_window_manager(self):
        self.start("pipewire")
        wait((self.folder / "pipewire-0").exists, "PipeWire")
        options = "--headless", "--wayland", "--no-x11", "--sm-disable"
        self.mutter = self.start("mutter", *options, "--virtual-monitor", f"{WIDTH}x{HEIGHT}")
        wait((self.folder / "wayland-0").exists, "the compositor", timeout=60)

    def close(self):
        # While it streams the screen, mutter 43 never finishes quitting.
        self.mutter.kill()
        super().close()

    def ask(self, name, path, *rest):
        return call(self.bus, name, path or "/" + name.replace(".", "/"), *rest)

    def remote(self, *rest):
        self.ask(REMOTE, self.session, f"{REMOTE}.Session", *rest)
        # A hand takes time, and mutter merges the events of one frame.
        time.sleep(0.03)

    def down(self, finger, point):
        self.remote("NotifyTouchDown", "(sudd)", self.stream, finger, *point)

    def slide(self, finger, point):
        self.remote("NotifyTouchMotion", "(sudd)", self.stream, finger, *point)

    def up(self, finger):
        self.remote("NotifyTouchUp", "(u)", finger)


class TouchApp(App):
    """Wayland hides where a window is, so this one is maximised."""

    def start(self, *args, **settings):
        return super().start(*args, window_maximized=True, **settings)

    def wait_until_shown(self):
        wait(lambda: self.main.extents()[2:] == (WIDTH, HEIGHT), "the window to fill the screen")

    def point(self, node, is_turned=False):
        """GTK gives a widget that is upside down the place of its own top left corner."""
        x, y, width, height = wait_until_steady(node.extents, "the widget to be laid out")
        way = -1 if is_turned else 1
        return x + way * width / 2, y + way * height / 2

    def at(self, square):
        return self.point(self.square(square))

    def tap(self, *points):
        for point in points:
            self.desktop.down(0, point)
            self.desktop.up(0)
