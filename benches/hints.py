"""Compares the hints of Even/Odd in AI style with a simple rule, by playing seeded games.

A row is wrong if its sum is odd, and a column is wrong if its sum is even. To flip a cell is to
change its parity, which turns its row and its column from wrong to right or the reverse.
"""

import math
import os
import random
import re
import statistics
import subprocess
import time
from functools import cache
from itertools import product

from harness import PROGRAM, Sandbox, heading, row

Board = list[list[int]]
# The number of games on each board. A key is the number of a built-in board, or a new one's size.
BOARDS = {"0": 10_000, "1": 10_000, "2x2": 2000, "2": 500, "8x8": 100, "3": 60}
HINT = re.compile(r"Hint: Write (\d+) in row (\d+), column (\d+)")


def follow_hints(sandbox: Sandbox, board: str, games: int) -> tuple[list[int], float]:
    """Follows every hint, and returns each game's points and the longest wait for a hint."""
    command = [str(PROGRAM), "--data-dir", "data", "play", "--style", "ai", "--board", board]
    # A chart cannot be saved under the null device, so no time is spent on drawing one.
    command += ["--seed", "1", "--out", os.devnull]
    pipe = subprocess.PIPE
    waits = []
    with subprocess.Popen(
        command, cwd=sandbox.folder, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True
    ) as game:
        assert game.stdin and game.stdout
        asked_at = 0.0
        games_left = games
        for line in game.stdout:
            answer = ""
            if re.match(r"Turn \d+ of", line):
                answer = "hint\n"
                asked_at = time.perf_counter()
            elif line.startswith("Hint:"):
                waits.append(time.perf_counter() - asked_at)
                move = HINT.match(line)
                answer = f"{move[2]} {move[3]} {move[1]}\n" if move else "99\n"
            elif line.endswith(" all time.\n"):
                games_left -= 1
                answer = "y\n" if games_left else "n\n"
            if answer:
                game.stdin.write(answer)
                game.stdin.flush()
    return [game["points"] for game in sandbox.json("history")], max(waits)


@cache
def win_chance(side: int, wrong_rows: int, wrong_cols: int, turns: int) -> float:
    """Returns the best chance of winning when the AI is about to answer and `turns` are left.

    The AI is taken to flip a random cell half of the time, and otherwise to change no parity.
    """

    def on_our_turn(rows: int, cols: int) -> float:
        if rows == cols == 0 or turns == 0:
            return float(rows == cols == 0)
        options = [(rows, cols), *((r, c) for _, r, c in flips(side, rows, cols))]
        return max(win_chance(side, r, c, turns - 1) for r, c in options)

    outcomes = flips(side, wrong_rows, wrong_cols)
    flipped = sum(cells * on_our_turn(rows, cols) for cells, rows, cols in outcomes)
    return (on_our_turn(wrong_rows, wrong_cols) + flipped / side**2) / 2


def flips(side: int, wrong_rows: int, wrong_cols: int) -> list[tuple[int, int, int]]:
    """Returns the outcomes of flipping one cell.

    Each is the number of cells that lead to it, and the numbers of wrong rows and columns after it.
    """

    def ways(wrong: int) -> list[tuple[int, int]]:
        # Each wrong line would be mended, and each right one would be spoilt.
        return [(wrong, wrong - 1), (side - wrong, wrong + 1)]

    return [
        (row_count * col_count, rows_after, cols_after)
        for row_count, rows_after in ways(wrong_rows)
        for col_count, cols_after in ways(wrong_cols)
        if row_count * col_count
    ]


def by_the_simple_rule(start: Board, rng: random.Random) -> int:
    """Plays one game by the simple rule, and returns its points.

    The rule takes the move with the best chance of winning, and among equals the one that gains the
    most. It stops as soon as the board is winning.
    """
    board = [list(cells) for cells in start]
    side = len(start)
    for turns in range(side**2 // 2 + 1):
        # These hold 1 for each wrong row or column, and 0 for each right one.
        rows = [sum(cells) % 2 for cells in board]
        cols = [1 - sum(cells) % 2 for cells in zip(*board, strict=True)]
        turns_left = side**2 // 2 - turns
        is_winning = not any(rows + cols)
        if is_winning or turns_left == 0:
            break
        moves = []
        for r, c, value in product(range(side), range(side), (49, 50)):
            flip = (board[r][c] + value) % 2
            wrong_rows = sum(rows) + flip * (1 - 2 * rows[r])
            wrong_cols = sum(cols) + flip * (1 - 2 * cols[c])
            chance = round(win_chance(side, wrong_rows, wrong_cols, turns_left - 1), 9)
            gain = worth(value) - worth(board[r][c])
            moves.append((chance, gain, r, c, value))
        _, _, r, c, value = max(moves)
        board[r][c] = value
        # The AI answers.
        board[rng.randrange(side)][rng.randrange(side)] = rng.randrange(51)
    points = sum(worth(value) for cells in board for value in cells) // turns if turns else 0
    return points if is_winning else -points


def worth(value: int) -> int:
    """Returns what a cell adds to the score. Only even values count."""
    return 0 if value % 2 else value


def mean_and_error(points: list[int]) -> str:
    error = statistics.stdev(points) / math.sqrt(len(points))
    return f"{statistics.mean(points):.1f} ± {error:.1f}"


def run() -> None:
    heading("Board", "Games", "Hints win", "Points", "Foreseen", "Simple rule", "Longest hint")
    for name, games in BOARDS.items():
        sandbox = Sandbox()
        board = name
        rng = random.Random(1)
        if "x" in name:
            sandbox.run(f"boards new --size {name} --seed 1")
            board = "new.csv"
            (sandbox.folder / board).write_text(sandbox.output())
        solved = sandbox.json(f"solve {board} --style ai")
        points, wait = follow_hints(sandbox, board, games)
        won = sandbox.json("stats")["even_odd"]["win_rate"]
        simple = [by_the_simple_rule(solved["cells"], rng) for _ in range(max(games, 500))]
        size = f"{solved['size']}×{solved['size']}"
        figures = mean_and_error(points), f"{solved['expected_points']:.1f}", mean_and_error(simple)
        title = f"new {size}" if "x" in name else f"{name} ({size})"
        row(title, f"{games:,}", f"{won:.1%}", *figures, f"{wait * 1000:.0f} ms")
