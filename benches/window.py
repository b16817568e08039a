"""Measures a release build of the window beside GNOME Chess, under Xvfb.

`docs/performance.md` has the method and the results.
Usage: /usr/bin/python3 benches/window.py, with gnome-chess, xprop and what `tests/run` installs.
`DAMA_OTHER_BIN` names the folder of another build, whose cost is measured beside this one's.
"""

import itertools
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
os.environ.setdefault("DAMA_BIN", str(ROOT / "target/release"))
sys.path.append(str(ROOT / "tests/window"))

from desktop import Desktop  # noqa: E402
from driver import BIN, App  # noqa: E402
from mailbox_server import MailboxServer  # noqa: E402
from sound_server import SoundServer  # noqa: E402
from test_far_away import begin  # noqa: E402
from waiting import wait  # noqa: E402

from cli import CLI, played, run, sample_games  # noqa: E402

RUNS = 7
# One start differs from the next by more than two builds do.
STARTS = 40
IDLE_SECONDS = 2


def status(pid: int, field: str) -> int:
    """A figure from /proc, added up over the process's threads unless it is one of memory."""
    files = (
        [Path(f"/proc/{pid}/status")]
        if field.startswith("Vm")
        else Path(f"/proc/{pid}/task").glob("*/status")
    )
    return sum(
        int(found) for file in files for found in re.findall(rf"^{field}:\s+(\d+)", file.read_text(), re.M)
    )


def launch(app: App, program: str) -> tuple[subprocess.Popen[bytes], float]:
    """The process, and the milliseconds until its window was mapped."""
    spy = app.desktop.start("xprop", "-root", "-spy", "_NET_CLIENT_LIST")
    spy.stdout.readline()
    began = time.perf_counter()
    env = app.env | {"GSK_RENDERER": "cairo"}
    process = subprocess.Popen([program], env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while "0x" not in spy.stdout.readline():
        pass
    mapped = time.perf_counter() - began
    spy.terminate()
    return process, 1000 * mapped


def stop(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()
    time.sleep(0.3)


def start_time(app: App, program: str) -> float:
    process, milliseconds = launch(app, program)
    time.sleep(0.5)
    stop(process)
    return milliseconds


def idle(app: App, program: str) -> tuple[float, int]:
    """Megabytes and wake-ups."""
    process, _ = launch(app, program)
    time.sleep(4)
    before = status(process.pid, "voluntary_ctxt_switches")
    time.sleep(IDLE_SECONDS)
    woken = status(process.pid, "voluntary_ctxt_switches") - before
    megabytes = status(process.pid, "VmRSS") / 1024
    stop(process)
    return megabytes, max(woken, 0)


def cost(app: App) -> None:
    programs = {"Dáma": str(BIN / "dama"), "GNOME Chess": "/usr/games/gnome-chess"}
    if other := os.environ.get("DAMA_OTHER_BIN"):
        programs["The other build"] = f"{other}/dama"
    # These runs also warm the caches.
    idling = {name: [idle(app, program) for _ in range(3)] for name, program in programs.items()}
    starts: dict[str, list[float]] = {name: [] for name in programs}
    shuffler = random.Random(0)
    for _ in range(STARTS):
        for name in shuffler.sample(list(programs), len(programs)):
            starts[name].append(start_time(app, programs[name]))
    for name in programs:
        start = statistics.median(starts[name])
        memory, woken = (statistics.median(figures) for figures in zip(*idling[name], strict=True))
        print(f"{name}: mapped in {start:.0f} ms, {memory:.1f} MB idle, {woken} wake-ups in {IDLE_SECONDS} s")


def animation(app: App) -> None:
    app.start(men="12", window_width=1200, window_height=900)
    for move in ["a3-b4", "h6-g5", "b4-a5", "g5-h4", "b2-a3", "g7-h6", "a1-b2", "h8-g7"]:
        app.move(move)
        time.sleep(0.6)
    rates = [rate for _, rate in app.animations()]
    print(f"Quick animation: median {statistics.median(rates):.1f} frames/s, lowest {min(rates):.1f}")
    waits = []
    for step in range(60):
        began = time.perf_counter()
        app.x("windowsize", "--sync", app.window, 1100 - 5 * step, 860 - 5 * step)
        app.enabled("undo")
        waits.append(1000 * (time.perf_counter() - began))
    print(f"a resize and an answer: median {statistics.median(waits):.0f} ms, longest {max(waits):.0f} ms")
    app.kill()


def sound(app: App) -> None:
    """From just before the click that makes a step to its first loud sample at the server's output."""
    with SoundServer(app) as server:
        app.start(men="12")
        delays = []
        for move in ["a3-b4", "h6-g5", "b4-a5", "g5-h4", "b2-a3", "g7-h6", "a1-b2", "h8-g7"]:
            start, end = move.split("-")
            app.click(start)
            # Long enough for the stream to close again, which is the slower case.
            time.sleep(1.5)
            app.x("mousemove", "--window", app.window, *app.point(app.square(end)))
            heard, began = server.knocks(), time.perf_counter()
            app.x("mousedown", 1, "sleep", 0.1, "mouseup", 1)
            wait(lambda heard=heard: server.knocks() > heard)
            delays.append(1000 * (server.onsets[-1] - began))
            app.keys("space")
        print(
            f"a step is heard after: median {statistics.median(delays):.0f} ms, longest {max(delays):.0f} ms"
        )
        app.kill()


def job_times(app: App, job: str) -> list[float]:
    """Milliseconds from the start of each such job until its answer was shown."""
    return [float(found) for found in re.findall(rf"job {job}: ([\d.]+) ms", app.log.read_text())]


def collection(app: App) -> None:
    path = app.home / "large.pdn"
    path.write_text("\n".join(sample_games(app.home) * 5000))
    app.start()
    began, waits = time.perf_counter(), []
    threading.Thread(target=subprocess.run, args=([*app.command, path],), kwargs={"env": app.env}).start()
    app.loses_keyboard()
    print(f"100,000 games: the list is open after {time.perf_counter() - began:.2f} s")

    def has_ended(job: str) -> bool:
        asked = time.perf_counter()
        app.enabled("game-list")
        waits.append(1000 * (time.perf_counter() - asked))
        return bool(job_times(app, job))

    wait(lambda: has_ended("ReadingCollection"), timeout=60)
    print(f"and whole after {time.perf_counter() - began:.1f} s")
    app.keys("Return")
    wait(lambda: has_ended("Indexing"), timeout=60)
    print(f"indexed in {job_times(app, 'Indexing')[0] / 1000:.1f} s; longest stall {max(waits):.0f} ms")
    for _ in range(20):
        app.keys("Page_Down")
        time.sleep(0.5)
    times = job_times(app, "LookingUpPosition")
    print(f"the moves of a position: median {statistics.median(times):.0f} ms, longest {max(times):.0f} ms")
    print(f"most memory: {status(app.process.pid, 'VmHWM') / 1024:.0f} MB")

    firsts, waits[:] = [], []
    for key in ["e"] + ["Page_Down"] * 10:
        known = len(job_times(app, "Analysis"))
        app.keys(key)
        wait(lambda known=known: has_ended("Analysis") and len(job_times(app, "Analysis")) >= known + 3)
        # Times count from the start of a job, so a late line of the position before is never the least.
        firsts.append(min(job_times(app, "Analysis")[known:]))
    print(f"the first line of live analysis: {firsts[0]:.0f} ms, then at most {max(firsts[1:]):.0f} ms")
    print(f"longest stall meanwhile: {max(waits):.0f} ms")
    app.kill()


def my_games(app: App) -> None:
    """Ten thousand copies of a game of 60 turns, as the window has stored it."""
    app.start(game=played("slovak", 60, 1))
    entry = wait(lambda: next(app.data.glob("games/*.kpr"), None))
    app.quit()
    few = statistics.median(start_time(app, str(BIN / "dama")) for _ in range(STARTS))
    for number in range(9999):
        shutil.copy(entry, entry.with_name(f"copy{number}.kpr"))
    many = statistics.median(start_time(app, str(BIN / "dama")) for _ in range(STARTS))
    print(f"mapped in {few:.0f} ms with one game in My Games, and in {many:.0f} ms with 10,000")
    app.start()
    waits = []
    for _ in range(RUNS):
        began = time.perf_counter()
        app.keys("ctrl+h")
        app.loses_keyboard()
        # The answer comes once the first frame has been drawn.
        app.enabled("undo")
        waits.append(1000 * (time.perf_counter() - began))
        app.says("10000 games")
        app.keys("Escape")
        app.no_dialog()
    print(f"the list of 10,000 games: first {waits[0]:.0f} ms, median {statistics.median(waits):.0f} ms")
    print(f"of which reading: median {statistics.median(job_times(app, 'ListingMyGames')):.0f} ms")
    app.kill()


def pdf(app: App) -> None:
    """A hundred reviewed games, with their comments, variations and diagrams."""
    games, reviewed = app.home / "games.pdn", app.home / "reviewed.pdn"
    games.write_text("\n".join(sample_games(app.home)[:4]))
    run(CLI, "review", games, "--save", reviewed)
    games.write_text(reviewed.read_text() * 25)
    times = []
    for _ in range(3):
        began = time.perf_counter()
        subprocess.run([BIN / "dama", "--pdf", "out.pdf", games], cwd=app.home, env=app.env, check=True)
        times.append(time.perf_counter() - began)
    pages = re.findall(r"Pages: +(\d+)", app.desktop.run("pdfinfo", app.home / "out.pdf"))[0]
    print(f"100 games on {pages} pages: median {statistics.median(times):.1f} s")


def far_away(app: App) -> None:
    """From the key that ends a move until the other window names the square anew, and meeting again."""
    desktop, server = Desktop(), MailboxServer(app.home)
    (app.home / "guest").mkdir()
    guest = App(desktop, app.home / "guest")
    app.server = guest.server = server.url
    try:
        begin(app, guest)
        waits = []
        opening = "b2-a3 a7-b6 h2-g3 g7-f6 a1-b2 b8-a7 g1-h2 h8-g7 d2-e3 c7-d6 c1-d2 d8-c7"
        moves = opening.split()
        for move, (mover, other) in zip(moves, itertools.cycle([(app, guest), (guest, app)])):
            mover.click(*move.split("-"))
            square = other.square(move[-2:])
            time.sleep(1)
            began = time.perf_counter()
            mover.x("key", "--delay", 0, "space")
            while "empty" in square.name:
                time.sleep(0.002)
            waits.append(1000 * (time.perf_counter() - began))
        print(f"a move shows after: median {statistics.median(waits):.0f} ms, longest {max(waits):.0f} ms")
        for name, victims in [
            ("one end", [guest]),
            ("the server", [server]),
            ("all three", [server, app, guest]),
        ]:
            for victim in victims:
                victim.kill()
            for victim in victims:
                victim.start()
            began = time.perf_counter()
            app.says("Connected to Jano", 60)
            guest.says("Connected to Eva", 60)
            print(f"connected {time.perf_counter() - began:.1f} s after a kill of {name}")
    finally:
        for victim in (server, app, guest):
            victim.kill()
        desktop.close()


def main() -> None:
    desktop = Desktop()
    try:
        for benchmark in (cost, animation, sound, collection, my_games, pdf, far_away):
            if benchmark.__name__ in sys.argv or len(sys.argv) == 1:
                with tempfile.TemporaryDirectory() as home:
                    benchmark(App(desktop, Path(home)))
    finally:
        desktop.close()


if __name__ == "__main__":
    main()
