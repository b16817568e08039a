"""Waits for what a test expects, in place of sleeping."""

import time

from gi.repository import GLib

POLL_SECONDS = 0.03


class GaveUp(AssertionError):
    pass


def wait(probe, what="a condition", timeout=20):
    """Returns the first true value of `probe`. Widgets may vanish while it looks."""
    end = time.monotonic() + timeout
    while True:
        try:
            if value := probe():
                return value
        except GLib.Error:
            pass
        if time.monotonic() >= end:
            raise GaveUp(f"gave up waiting for {what() if callable(what) else what}")
        time.sleep(POLL_SECONDS)


def wait_for(probe, expected):
    wait(lambda: probe() == expected, lambda: f"{expected!r}, not {probe()!r}")


def wait_until_steady(probe, what):
    """Returns the first true value that `probe` gives twice in a row. GTK lays out a change only in
    the next frame, and may slide it in."""
    values = [None]

    def repeated():
        values.append(probe())
        return values[-1] == values[-2] and values[-1]

    return wait(repeated, what)
