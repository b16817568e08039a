"""A private X desktop."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from accessible import Node
from bus import call, connect
from waiting import wait

BUS = """<busconfig>
  <type>session</type> <listen>unix:path={folder}/bus</listen> <servicedir>{folder}</servicedir>
  <policy context="default">
    <allow own="*"/> <allow send_destination="*" eavesdrop="true"/> <allow eavesdrop="true"/>
  </policy>
</busconfig>"""
SERVICES = ("org.a11y.Bus", "ca.desrt.dconf")
SCREEN = "1940x1120x24"


class Desktop:
    """Xvfb, a window manager and a session bus, none of them the user's own."""

    def __init__(self, services=SERVICES, env=None):
        self.folder = Path(tempfile.mkdtemp(prefix="dama-desktop-"))
        self.processes = []
        self.env = {
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "HOME": str(self.folder),
            "XDG_RUNTIME_DIR": str(self.folder),
        }
        self.env |= env or {}
        self.start_display()
        # Only the named services can start, so the tests do not depend on what else is installed.
        for name in services:
            shutil.copy(f"/usr/share/dbus-1/services/{name}.service", self.folder)
        (self.folder / "bus.conf").write_text(BUS.format(folder=self.folder))
        bus = self.start(
            "dbus-daemon", "--nofork", "--print-address", f"--config-file={self.folder}/bus.conf"
        )
        self.env["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
        self.start_window_manager()
        self.bus = connect(self.env["DBUS_SESSION_BUS_ADDRESS"])
        self.a11y = connect(call(self.bus, "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress"))
        self.registry = Node(self.a11y, "org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")
        self.registry.children()

    def start_display(self):
        server = self.start("Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", SCREEN)
        self.env["DISPLAY"] = ":" + server.stdout.readline().strip()

    def start_window_manager(self):
        self.start("openbox", "--sm-disable")
        wait(lambda: self.run("xdotool", "get_desktop", check=False), "the window manager")

    def start(self, *command):
        process = subprocess.Popen(
            command,
            env=self.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            start_new_session=True,
        )
        self.processes.append(process)
        return process

    def run(self, *command, check=True):
        command = [str(word) for word in command]
        return subprocess.run(
            command, env=self.env, capture_output=True, text=True, check=check, timeout=60
        ).stdout

    def close(self):
        for process in reversed(self.processes):
            if process.poll() is None:
                os.killpg(process.pid, 15)
            process.wait()
        shutil.rmtree(self.folder, ignore_errors=True)
