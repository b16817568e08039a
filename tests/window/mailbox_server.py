"""Debian's magic-wormhole mailbox server, on loopback."""

import socket
import subprocess

from waiting import wait


class MailboxServer:
    """Its database lies in the folder, and outlives a restart."""

    def __init__(self, folder):
        self.folder = folder
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"ws://127.0.0.1:{self.port}/v1"
        self.start()

    def start(self):
        command = ["twist3", "wormhole-mailbox", "--port", f"tcp:{self.port}:interface=127.0.0.1"]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait(self.is_listening, "the mailbox server")

    def is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def kill(self):
        self.process.kill()
        self.process.wait()
