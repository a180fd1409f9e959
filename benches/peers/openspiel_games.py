"""Prints OpenSpiel's random games a second on a square grid of so many dots."""

import sys
import time

import pyspiel


def rate(dots: int, rollouts: int) -> float:
    game = pyspiel.load_game("dots_and_boxes", {"num_rows": dots - 1, "num_cols": dots - 1})
    # A step of two simulations plays twice `rollouts` whole games, all in C++.
    evaluator = pyspiel.RandomRolloutEvaluator(rollouts, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 1.0, 2, 1000, False, 1, False)
    state = game.new_initial_state()
    started = time.perf_counter()
    bot.step(state)
    return 2 * rollouts / (time.perf_counter() - started)


if __name__ == "__main__":
    size = int(sys.argv[1])
    print(rate(size, rollouts=int(rate(size, 200) / 2) + 1))
