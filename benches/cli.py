"""Measures a release build of dama-cli. `docs/performance.md` has the method and the results.

Usage: benches/cli.py [perft] [kpr] [pdn] [limits] [nodes] [tables] [endings] [review]
`perft` needs `dame` on the PATH, from `pip install dame-rs==0.2.0`.
`nodes` and `review` also time the build in the folder DAMA_OTHER_BIN.
"""

import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

CLI = str(Path(os.environ.get("DAMA_BIN", Path(__file__).parents[1] / "target/release")) / "dama-cli")
OTHER_CLI = str(Path(os.environ.get("DAMA_OTHER_BIN", Path(CLI).parent)) / "dama-cli")
SQUARES = [f"{file}{rank}" for rank in range(1, 9) for file in "abcdefgh"[(rank + 1) % 2 :: 2]]


def run(*command: str | Path, text: str | None = None) -> str:
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def measure(*command: str | Path, may_refuse: bool = False) -> tuple[float, float]:
    """Seconds and peak megabytes. GNU time reports the memory, which Python's own would inflate."""
    began = time.perf_counter()
    timed = ["/usr/bin/time", "--format=%M", *map(str, command)]
    ran = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    if not (may_refuse and ran.returncode == 1):
        ran.check_returncode()
    return time.perf_counter() - began, int(ran.stderr.split()[-1]) / 1024


def median(*command: str | Path, runs: int = 5) -> tuple[float, float]:
    seconds, megabytes = zip(*(measure(*command) for _ in range(runs)), strict=True)
    return statistics.median(seconds), statistics.median(megabytes)


def played(rules: str, turns: int, seed: int) -> list[str]:
    """The actions of a game between two middling partners, or fewer if it ends."""
    actions: list[str] = []
    for _ in range(turns):
        options = ["--json", "--rules", rules, "--level", "3", "--nodes", "3000", "--seed", str(seed)]
        try:
            actions += json.loads(run(CLI, "best", *options, *actions))["actions"]
        except subprocess.CalledProcessError:
            break
    return actions


def perft(_: Path) -> None:
    pairs = [
        (measure(CLI, "perft", "9", "--rules", "international")[0], measure("dame", "perft", "9")[0])
        for _ in range(7)
    ]
    ours, theirs = (statistics.median(times) for times in zip(*pairs, strict=True))
    print(f"perft 9: {ours:.3f} s, dame-rs {theirs:.3f} s: {theirs / ours:.1f} times as fast")


def kpr(folder: Path) -> None:
    path = folder / "long.kpr"
    run(CLI, "play", "--save", path, "--fen", "W:WKc1:BKb8", "c1-d2", "b8-a7", "d2-c1", "a7-b8")
    game = json.loads(path.read_text())
    for turns in (4, 10_000, 100_000):
        path.write_text(json.dumps(game | {"log": game["log"] * (turns // 4)}))
        seconds, megabytes = median(CLI, "check", path)
        print(f".kpr of {turns} turns: {1000 * seconds:.1f} ms, {megabytes:.1f} MB")


def sample_games(folder: Path) -> list[str]:
    """Twenty international games of up to 100 turns, with no GameType."""
    games = []
    for seed in range(20):
        actions = played("international", 100, seed)
        run(CLI, "play", "--rules", "international", "--save", folder / "one.pdn", *actions)
        lines = (folder / "one.pdn").read_text().splitlines(keepends=True)
        games.append("".join(line for line in lines if "GameType" not in line))
    return games


def pdn(folder: Path) -> None:
    games, path = sample_games(folder), folder / "many.pdn"
    for count in (10_000, 100_000):
        path.write_text("\n".join(games * (count // len(games))))
        pairs = [(measure(CLI, "check", path), measure(CLI, "find", path, "32-28")) for _ in range(3)]
        for name, runs in zip(("check", "find"), zip(*pairs, strict=True), strict=True):
            seconds, megabytes = map(statistics.median, zip(*runs, strict=True))
            print(f"{name} {count} games: {seconds:.2f} s, {count / seconds:.0f} games/s, {megabytes:.0f} MB")


def awkward_files() -> Iterator[tuple[str, str]]:
    kings, shuffle = '[GameType "21"][FEN "W:WK29:BK4"]\n', "29-25 4-8 25-29 8-4 "
    ambiguous = '/FEN "W:W30:B25,26,17,18,4"/ 30x14 ' * 12 + '/FEN "W:WK29:BK4"/ '
    header = '{"format": "dama-game", "version": 1, "rules": "slovak", "start": "W:WKc1:BKb8", "log": ['
    yield "ambiguous captures, then 100,000 turns", kings + ambiguous + shuffle * 25_000
    yield "a log of 31 MiB of {}", header + "{}," * (31 * 2**20 // 3) + "{}]}"
    yield "a log of 999,000 {}", header + "{}," * 999_000 + "{}]}"
    yield "one game of 120 MiB", kings + shuffle * (120 * 2**20 // len(shuffle))
    yield "300,000 turns", kings + shuffle * 75_000
    yield "300,000 turns, no GameType", kings[kings.index("[FEN") :] + shuffle * 75_000
    yield "200,000 PlyCount tags", '[PlyCount "1"]\n' * 200_000 + "1. 32-28 *"
    yield "290,000 variations", "1. 32-28 " + "(1. 33-28) " * 290_000
    yield "490,000 illegal variations", "1. 32-28 " + "(1. 33-22) " * 490_000
    yield "300,000 short moves", '[GameType "25"][FEN "W:WKc1:BKb8"] 1. ' + "cd2 ba7 dc1 ab8 " * 75_000
    for sign in ("; 1-2 a", "[", "+", "1", "* 2.", "W:W,", "1) "):
        yield f"30 MiB of {sign!r}", "1. 32-28 " + sign * (30 * 2**20 // len(sign))
        yield f"600,000 of {sign!r}", "1. 32-28 " + sign * 600_000
    yield "990,000 comments", "1. 32-28 " + "{a} " * 990_000


def limits(folder: Path) -> None:
    def report(name: str, *command: str | Path) -> None:
        seconds, megabytes = measure(*command, may_refuse=True)
        print(f"{name}: {seconds:.2f} s, {megabytes:.0f} MB")

    for name, text in awkward_files():
        (folder / "in").write_text(text)
        report(f"{name}, check", CLI, "check", folder / "in")
        for target in ("out.kpr", "out.pdn"):
            report(f"{name}, to {target}", CLI, "convert", folder / "in", folder / target)
            (folder / target).unlink(missing_ok=True)
    report("solve </dev/zero", "sh", "-c", 'exec "$0" solve </dev/zero', CLI)
    white, black = (
        ",".join(f"K{5 * row + n}" for row in rows for n in range(1, 6))
        for rows in ((0, 2, 5, 9), (1, 3, 6, 8))
    )
    position = ["--rules", "international", "--fen", f"W:W{white}:B{black}"]
    report("best with twenty kings a side", CLI, "best", "--time", "10", *position)


def tables(folder: Path) -> None:
    cases = [
        ("slovak", "four pieces", "W:WKa1,Kc1:BKb8,Kd8"),
        ("russian", "four pieces", "W:WKa1,Kc1:BKb8,Kd8"),
        ("english", "four pieces", "W:WK29,K30:BK1,K2"),
        ("international", "four pieces", "W:WK47,K48:BK1,K2"),
        ("slovak", "five kings", "W:WKa1,Kc1,Ke1,Kg1:BKb8"),
        ("slovak", "five pieces", "W:Wa1,c1,e1:Bb8,d8"),
        ("slovak", "five pieces, from disk", "W:Wa1,c1,e1:Bb8,d8"),
    ]
    for rules, name, fen in cases:
        seconds, megabytes = measure(CLI, "solve", "--rules", rules, fen)
        on_disk = sum(path.stat().st_size for path in folder.glob(f"dama/endgames/{rules}-*/*")) / 2**20
        print(f"{rules}, {name}: {seconds:.1f} s, {megabytes:.0f} MB, {on_disk:.1f} MB on disk so far")


def nodes(_: Path) -> None:
    """On positions all through a game."""
    for rules in ("slovak", "english", "russian", "international"):
        actions = played(rules, 80, 1)
        totals = [[0.0, 0.0], [0.0, 0.0]]
        for length in range(0, len(actions), max(len(actions) // 12, 1)):
            for program, total in zip((CLI, OTHER_CLI), totals, strict=True):
                began = time.perf_counter()
                answer = run(program, "best", "--json", "--rules", rules, "--time", "250", *actions[:length])
                total[0] += json.loads(answer)["nodes"]
                total[1] += time.perf_counter() - began
        ours, other = (count / seconds / 1e6 for count, seconds in totals)
        print(f"{rules}: {ours:.1f} million nodes a second, {ours / other:.2f} times the other build's")


def endings(_: Path) -> None:
    for strong, weak in [(1, 1), (2, 1), (3, 1), (2, 2), (4, 1), (3, 2)]:
        for captures in ("huffing", "compulsory"):
            placings = (
                (white, black)
                for white in itertools.combinations(SQUARES, strong)
                for black in itertools.combinations([s for s in SQUARES if s not in white], weak)
            )
            fens = "".join(f"W:WK{',K'.join(white)}:BK{',K'.join(black)}\n" for white, black in placings)
            answers = run(CLI, "solve", "--captures", captures, text=fens).splitlines()
            values = [answer.split()[1:] for answer in answers]
            shares = Counter(value[0] for value in values)
            longest = max((int(value[2]) for value in values if value[0] == "win"), default=0)
            text = ", ".join(
                f"{kind} {100 * shares[kind] / len(values):.1f}%" for kind in ("win", "draw", "loss")
            )
            print(f"{strong} kings to move against {weak}, {captures}: {text}, longest win {longest} turns")


def review(folder: Path) -> None:
    path = folder / "game.kpr"
    for rules in ("slovak", "english", "international"):
        pairs: list[list[float]] = []
        seeds = itertools.count()
        while len(pairs) < 5:
            run(CLI, "play", "--rules", rules, "--save", path, *played(rules, 60, next(seeds)))
            if json.loads(run(CLI, "check", "--json", path))["turns"] == 60:
                pairs.append([measure(program, "review", path)[0] for program in (CLI, OTHER_CLI)])
        ours, other = (statistics.mean(times) for times in zip(*pairs, strict=True))
        print(f"review of 60 turns, {rules}: {ours:.1f} s, {ours / other:.2f} times the other build's")


def main() -> None:
    benchmarks: list[Callable[[Path], None]] = [perft, kpr, pdn, limits, nodes, review, tables, endings]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        for benchmark in benchmarks:
            if benchmark.__name__ in sys.argv or len(sys.argv) == 1:
                benchmark(Path(folder))


if __name__ == "__main__":
    main()
