"""Times the first build and the first test run, and compares the speeds of the two programs.

Both this checkout and release 3 are built from nothing, with their crates already downloaded.
"""

import shutil
import statistics
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import sample
from harness import BENCHES, Sandbox, heading, row, source_of_release

# Single runs vary by a third, so a few of them cannot show a difference of a tenth.
RUNS = 21


def seconds_from_clean(source: Path, arguments: list[str]) -> float:
    """Times one cargo command in an empty target folder."""
    shutil.rmtree(source / "target", ignore_errors=True)
    subprocess.run(["cargo", "fetch", "--locked", "--quiet"], cwd=source, check=True)
    started = time.perf_counter()
    subprocess.run(["cargo", *arguments, "--locked"], cwd=source, check=True, capture_output=True)
    return time.perf_counter() - started


def copy_of_this_checkout() -> Path:
    """Copies the source, so that the benchmark does not wipe the real target folder."""
    copy = BENCHES.parent / "target/from-clean"
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(BENCHES.parent, copy, ignore=shutil.ignore_patterns("target", ".git"))
    return copy


def compare(title: str, measure: Callable[[Path], float], before: Path, now: Path) -> None:
    """Measures the two programs in turn, so that a busy moment slows both alike."""
    pairs = [(measure(before), measure(now)) for _ in range(RUNS)]
    old, new = map(statistics.median, zip(*pairs, strict=True))
    row(title, f"{old:.2f} s", f"{new:.2f} s", f"{new / old:.2f}")


def run() -> None:
    sources = [source_of_release(3), copy_of_this_checkout()]
    heading("What is timed", "Release 3", "Now", "Ratio")
    compare_builds(sources, ["build", "--release"])
    before, now = (source / "target/release/evenodd" for source in sources)
    compare_speeds(before, now)
    compare_history_commands(before, now)


def tests() -> None:
    heading("What is timed", "Release 3", "Now", "Ratio")
    compare_builds([source_of_release(3), copy_of_this_checkout()], ["test"])


def compare_builds(sources: list[Path], arguments: list[str]) -> None:
    old, new = (seconds_from_clean(source, arguments) for source in sources)
    row(f"`cargo {' '.join(arguments)}`", f"{old:.0f} s", f"{new:.0f} s", f"{new / old:.2f}")


def compare_speeds(before: Path, now: Path) -> None:
    history = sample.history(300)
    history.run("export games.jsonl")

    def solve(program: Path) -> float:
        # No opening book covers this grid.
        moves = "0-1 4-5 18-19 22-23"
        return Sandbox(program).run(f"dots solve --size 4x6 --moves '{moves}' --threads 1").seconds

    def simulate(program: Path) -> float:
        settings = "--size 6 --seed 1 --rounds 60000000 --threads 1"
        return Sandbox(program).run(f"dots simulate {settings}").seconds

    def with_games(program: Path) -> Sandbox:
        sandbox = Sandbox(program)
        sandbox.run(f"import {history.folder / 'games.jsonl'}")
        return sandbox

    def draw_first_time(program: Path) -> float:
        return with_games(program).run("chart --all --game even-odd").seconds

    def draw_again(program: Path) -> float:
        sandbox = with_games(program)
        sandbox.run("chart --all --game even-odd")
        return sandbox.run("chart --all --game even-odd --force").seconds

    compare("The solver", solve, before, now)
    compare("The simulation", simulate, before, now)
    compare("The charts, drawn again", draw_again, before, now)
    compare("The charts, the first time", draw_first_time, before, now)


def compare_history_commands(before: Path, now: Path) -> None:
    history = sample.history(10_000)
    history.run("export games.jsonl")
    import_games = f"import {history.folder / 'games.jsonl'}"
    compare("`import`", lambda program: Sandbox(program).run(import_games).seconds, before, now)

    sandboxes = {program: Sandbox(program) for program in (before, now)}
    for sandbox in sandboxes.values():
        sandbox.run(import_games)

    def seconds(command: str, program: Path) -> float:
        return sandboxes[program].run(command).seconds

    for title, command in {
        "`export`": "export",
        "`export` of a workbook": "export games.xlsx --format xlsx --force",
        "`history`, every game": "history --limit 10000",
        "`stats`": "stats",
    }.items():
        compare(title, partial(seconds, command), before, now)
