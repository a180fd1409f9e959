"""Random games a second, beside OpenSpiel's."""

import statistics
from concurrent.futures import ThreadPoolExecutor

from harness import Sandbox, heading, peer, row

# About two seconds of work each.
ROUNDS = {4: 200_000_000, 6: 60_000_000, 11: 6_000_000}


def rate(dots: int, threads: int) -> float:
    settings = f"--size {dots} --seed 1 --rounds {ROUNDS[dots]} --threads {threads}"
    return ROUNDS[dots] / Sandbox().run(f"dots simulate {settings}").seconds


def rate_of_two_programs(dots: int) -> float:
    """They share nothing, so this is the most that the machine's second core can add."""
    with ThreadPoolExecutor(2) as pool:
        return sum(pool.map(rate, [dots, dots], [1, 1]))


def run() -> None:
    heading("Dots", "OpenSpiel", "One thread", "Times OpenSpiel", "Two threads", "Two programs")
    for dots in ROUNDS:
        turns = [
            (
                peer("openspiel_games.py", dots),
                rate(dots, 1),
                rate(dots, 2),
                rate_of_two_programs(dots),
            )
            for _ in range(7)
        ]
        theirs, one, two, apart = map(statistics.median, zip(*turns, strict=True))
        ratios = f"{one / theirs:,.0f}", f"×{two / one:.2f}", f"×{apart / one:.2f}"
        row(f"{dots}×{dots}", f"{theirs:,.0f}", f"{one:,.0f}", *ratios)

    heading("Rounds on 4×4", "Peak memory")
    for rounds in (10**5, 10**7, 10**9):
        cost = Sandbox().run(f"dots simulate --size 4 --seed 1 --rounds {rounds}")
        row(f"{rounds:,}", f"{cost.megabytes:.0f} MB")
