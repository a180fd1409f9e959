"""Prints matplotlib's charts a second for the first games of a folder's sample.jsonl."""

import json
import sys
import time
from itertools import islice
from pathlib import Path
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure


def draw(game: dict[str, Any], path: Path) -> None:
    """What evenodd draws for an Even/Odd game, at the same 1200×700."""
    figure = Figure(figsize=(12, 7), dpi=100)
    FigureCanvasAgg(figure)
    moves = game["moves"]
    turns = range(1, len(moves) + 1)
    values = figure.subplots()
    values.plot(turns, [move["value"] for move in moves], "o-", label="Player's value")
    if game["style"] == "ai":
        values.plot(turns, [move["ai"]["value"] for move in moves], "s-", label="AI's value")
    values.set(xlabel="Turn", ylabel="Value written", ylim=(-1, 51))
    values.set_title(f"{game['status']}: {game['points']}  ·  {game['started_at']}")
    values.grid(axis="y")
    seconds = values.twinx()
    seconds.plot(turns, [move["seconds"] for move in moves], "o--", color="grey", label="Seconds")
    seconds.set_ylabel("Seconds")
    figure.suptitle(f"Even/Odd on {game['board']} ({game['style']})")
    figure.legend(loc="upper left")
    figure.savefig(path)


def rate(folder: Path) -> float:
    with (folder / "sample.jsonl").open() as lines:
        puzzles = (game for game in map(json.loads, lines) if game["game"] == "even-odd")
        warm_up, *games = islice(puzzles, 61)
    draw(warm_up, folder / "peer.png")
    started = time.perf_counter()
    for game in games:
        draw(game, folder / "peer.png")
    return len(games) / (time.perf_counter() - started)


if __name__ == "__main__":
    print(rate(Path(sys.argv[1])))
