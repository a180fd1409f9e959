"""What a sync costs, by the size of the history and of the folder."""

import shutil

import sample
from harness import Cost, Sandbox, heading, median, row

GAME = "play --style solo --board 1", "0 3 50\n"


def with_one_new_game(sandboxes: list[Sandbox]) -> list[Cost]:
    """Alternates, so that a busy moment slows all."""

    def cost(sandbox: Sandbox) -> Cost:
        sandbox.run(*GAME)
        return sandbox.run("sync")

    costs = [[cost(sandbox) for sandbox in sandboxes] for _ in range(21)]
    return [median(list(column)) for column in zip(*costs, strict=True)]


def afresh(sandbox: Sandbox, arguments: str) -> Cost:
    shutil.rmtree(sandbox.folder / "data")
    return sandbox.run(arguments)


def run() -> None:
    small, large, old = sample.history(100), sample.history(100_000), sample.history(100)
    sending = large.run("sync folder")
    small.run("sync folder")
    for _ in range(3000):
        old.run(*GAME)
        old.run("sync folder")

    heading("A sync with one new game", "Time", "Times the first")
    costs = with_one_new_game([small, large, old])
    for name, cost in zip(("100 games", "100,000 games", "3,000 files"), costs, strict=True):
        row(name, f"{cost.seconds * 1000:.1f} ms", f"{cost.seconds / costs[0].seconds:.2f}")

    heading("The first time", "Time", "Times the import", "Peak memory")
    importing = afresh(large, "import sample.jsonl")
    firsts = {
        "`import` of 100,000 games": importing,
        "`sync` that sends them": sending,
        "`sync` that takes them": afresh(large, "sync folder"),
        "`sync` that takes 3,000 files": afresh(old, "sync folder"),
    }
    for name, cost in firsts.items():
        ratio = f"{cost.seconds / importing.seconds:.2f}"
        row(name, f"{cost.seconds:.2f} s", ratio, f"{cost.megabytes:.0f} MB")
