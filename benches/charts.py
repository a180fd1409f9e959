"""`chart --all`: beside matplotlib for the same games, run again, and with each filter."""

import statistics

import sample
from harness import heading, peer, row

GAMES = 2000
FILTERS = (
    "--player me",
    "--game even-odd",
    "--status won",
    "--style solo",
    "--board 1",
    "--since 2000-01-01",
    "--until 2100-01-01",
)


def run() -> None:
    sandbox = sample.history(GAMES)
    draw = "chart --all --game even-odd"

    def turn() -> tuple[float, float, float]:
        first, second = sandbox.run(f"{draw} --force"), sandbox.run(draw)
        ours = len(list(sandbox.folder.glob("data/charts/*.png"))) / first.seconds
        return peer("matplotlib_charts.py", sandbox.folder), ours, first.seconds / second.seconds

    theirs, ours, again = map(statistics.median, zip(*(turn() for _ in range(3)), strict=True))
    heading("matplotlib", "`chart --all --force`", "Times matplotlib", "A second run is quicker by")
    row(f"{theirs:.1f}", f"{ours:.1f}", f"{ours / theirs:.1f}", f"{again:.0f}")


def filters() -> None:
    """With every picture up to date, what is left is the queries."""
    pair = [sample.history(games) for games in (1000, 10_000)]
    heading("`chart --all`, up to date", "1,000 games", "10,000 games", "Ratio")
    for chosen in FILTERS:
        draw = f"chart --all --format svg {chosen}"
        for sandbox in pair:
            sandbox.run(draw)
        few, many = (sandbox.median(3, draw).seconds for sandbox in pair)
        row(f"`{chosen}`", f"{few * 1000:.0f} ms", f"{many * 1000:.0f} ms", f"{many / few:.1f}")
