"""A private PulseAudio, and an ear on what it plays."""

import array
import subprocess
import threading
import time

from waiting import wait

BLOCK = 160
QUIET_SECONDS = 0.15


class SoundServer:
    def __init__(self, app):
        socket = app.desktop.folder / f"sound-{time.monotonic_ns()}"
        sink = "module-null-sink sink_name=n norewinds=1"
        listener = f"module-native-protocol-unix socket={socket} auth-anonymous=1"
        self.server = app.desktop.start("pulseaudio", "-n", "--exit-idle-time=-1", "-L", sink, "-L", listener)
        wait(socket.exists, "the sound server")
        app.env["PULSE_SERVER"] = f"unix:{socket}"
        record = [
            "parec",
            "-d",
            "n.monitor",
            "--latency-msec=2",
            "--channels=1",
            "--rate=40000",
            "--format=s16le",
        ]
        self.ear = subprocess.Popen(record, env=app.env, stdout=subprocess.PIPE)
        self.ear.stdout.read(BLOCK)
        # When each sound that followed a silence was heard.
        self.onsets = []
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self):
        quiet = QUIET_SECONDS
        while len(block := self.ear.stdout.read(BLOCK)) == BLOCK:
            is_loud = max(array.array("h", block)) > 300
            if is_loud and quiet >= QUIET_SECONDS:
                self.onsets.append(time.perf_counter())
            quiet = 0 if is_loud else quiet + BLOCK / 80000

    def knocks(self):
        return len(self.onsets)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in (self.ear, self.server):
            process.terminate()
            process.wait()
