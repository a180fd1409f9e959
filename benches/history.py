"""How the commands keep up as the history grows."""

import shutil

import sample
from harness import Cost, Sandbox, heading, median, row


def in_turn(
    pair: list[Sandbox], runs: int, arguments: str, answers: str = "", afresh: bool = False
) -> list[Cost]:
    """Alternates, so that a busy moment slows both."""

    def cost(sandbox: Sandbox) -> Cost:
        if afresh:
            shutil.rmtree(sandbox.folder / "data", ignore_errors=True)
        return sandbox.run(arguments, answers)

    costs = [[cost(sandbox) for sandbox in pair] for _ in range(runs)]
    return [median(list(column)) for column in zip(*costs, strict=True)]


def run() -> None:
    small, medium, large = sample.history(100), Sandbox(), Sandbox()
    sample.write(medium, 10_000)
    sample.write(large, 100_000)
    imports = in_turn([medium, large], 5, "import sample.jsonl", afresh=True)

    def growth(name: str, costs: list[Cost]) -> None:
        before, after = costs
        times = (f"{cost.seconds * 1000:,.1f} ms" for cost in costs)
        row(name, *times, f"{after.seconds / before.seconds:.2f}", f"{after.megabytes:.0f} MB")

    heading("Command", "100 games", "100,000 games", "Ratio", "Peak memory")
    growth("`history`", in_turn([small, large], 51, "history"))
    first_win = [
        (sandbox, sandbox.json("history --board 1 --status won --limit 1")[0]["id"])
        for sandbox in (small, large)
    ]
    growth("`show`", [sandbox.median(51, f"show {game}") for sandbox, game in first_win])
    game = "play --style solo --board 1", "0 3 50\n1 1 50\n2 2 49\n99\nn\n"
    growth("`play`, one game", in_turn([small, large], 21, *game))

    heading("Command", "10,000 games", "100,000 games", "Ratio", "Peak memory")
    for command in ("stats", "chart", "export"):
        growth(f"`{command}`", in_turn([medium, large], 5, command))
    growth("`import`", imports)


def saves() -> None:
    """One game in which every turn is undone, so that its log grows without end."""
    sandbox = Sandbox()
    short, long = (
        sandbox.median(5, "play --style solo --board 1", "0 0 1\nundo\n" * turns)
        for turns in (400, 4000)
    )
    heading("400 turns", "4,000 turns", "Ratio")
    row(f"{short.seconds:.2f} s", f"{long.seconds:.2f} s", f"{long.seconds / short.seconds:.1f}")


def million() -> None:
    """What a very large import writes, and the memory that listing it all takes."""
    sandbox = Sandbox()
    size = (sandbox.folder / sample.write(sandbox, 1_000_000)).stat().st_size / 1e6
    heading(f"On a file of {size:,.0f} MB", "Time", "Written", "Times the file", "Peak memory")
    commands = {
        "`import`": "import sample.jsonl",
        "`import` again": "import sample.jsonl",
        "`history --limit 1000000`": "history --limit 1000000",
    }
    for name, command in commands.items():
        cost = sandbox.run(command)
        written = f"{cost.megabytes_written:,.0f} MB", f"{cost.megabytes_written / size:.1f}"
        row(name, f"{cost.seconds:.0f} s", *written, f"{cost.megabytes:.0f} MB")
