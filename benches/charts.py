"""Charts a second from `chart --all`, beside matplotlib's for the same games."""

import statistics

import sample
from harness import heading, peer, row

GAMES = 2000


def run() -> None:
    sandbox = sample.history(GAMES)
    pictures = sandbox.folder / "data/charts"

    def rate() -> float:
        cost = sandbox.run("chart --all --game even-odd")
        return len(list(pictures.glob("*.png"))) / cost.seconds

    turns = [(peer("matplotlib_charts.py", sandbox.folder), rate()) for _ in range(3)]
    theirs, ours = map(statistics.median, zip(*turns, strict=True))
    heading("matplotlib", "`chart --all`", "Times matplotlib")
    row(f"{theirs:.1f}", f"{ours:.1f}", f"{ours / theirs:.1f}")
