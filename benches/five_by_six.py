"""How far off the empty grid of 5×6 dots is, from how the time grows towards it."""

import math
import random
import statistics

from expert import lines_of, on_every_core, solve
from harness import PROGRAM, heading, row

ROWS, COLS = 5, 6
LINES = lines_of(ROWS, COLS)
LINKS = range(29, 39)
POSITIONS_EACH = 3


def position(
    most_links: int, seed: int, rows: int = ROWS, cols: int = COLS
) -> tuple[int, list[str]]:
    """Safe lines at random until so few links are left. Returns the links and the lines."""
    lines = lines_of(rows, cols)
    boxes = [
        {(dot, dot + 1), (dot, dot + cols), (dot + 1, dot + cols + 1), (dot + cols, dot + cols + 1)}
        for dot in range((rows - 1) * cols)
        if dot % cols < cols - 1
    ]
    drawn: set[tuple[int, int]] = set()
    for line in random.Random(seed).sample(lines, len(lines)):
        if all(len(box & drawn) < 2 for box in boxes if line in box):
            drawn.add(line)
        links = len(lines) - len(drawn) - sum(len(box & drawn) == 2 for box in boxes)
        if links <= most_links:
            break
    return links, [f"{one}-{other}" for one, other in sorted(drawn)]


def run() -> None:
    wanted = [links for links in LINKS for _ in range(POSITIONS_EACH)]
    positions = [position(links, seed) for seed, links in enumerate(wanted)]
    seconds = on_every_core(
        lambda moves: solve(PROGRAM, f"{ROWS}x{COLS}", moves)["seconds"],
        [moves for _, moves in positions],
    )
    links, logs = [links for links, _ in positions], [math.log(each) for each in seconds]
    slope, intercept = statistics.linear_regression(links, logs)
    mean = statistics.mean(links)
    scatter = statistics.stdev(log - slope * n for n, log in zip(links, logs, strict=True))
    leverage = (len(LINES) - mean) ** 2 / sum((n - mean) ** 2 for n in links)
    error = 2 * scatter * math.sqrt(1 + 1 / len(links) + leverage)
    hours = math.exp(intercept + slope * len(LINES)) / 3600

    heading("Positions", "Links", "Longest", "Growth a link", "At 49 links", "95% interval")
    row(
        len(links),
        f"{min(links)} to {max(links)}",
        f"{max(seconds):.0f} s",
        f"{math.exp(slope):.2f}",
        f"{hours:.1f} h",
        f"{hours / math.exp(error):.1f} to {hours * math.exp(error):.1f} h",
    )
