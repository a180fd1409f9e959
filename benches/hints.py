"""Seeded AI-style games, played by following the hints and by a simple rule."""

import math
import os
import random
import re
import statistics
import subprocess
import time
from functools import cache

from harness import PROGRAM, Sandbox, heading, row

Board = list[list[int]]
BOARDS = {"0": 10_000, "1": 10_000, "2x2": 2000, "2": 500, "8x8": 100, "3": 60}
HINT = re.compile(r"Hint: Write (\d+) in row (\d+), column (\d+)")


def follow_hints(sandbox: Sandbox, board: str, games: int) -> tuple[list[int], float]:
    """The points of each game, and the longest wait for a hint."""
    command = [str(PROGRAM), "--data-dir", "data", "play", "--style", "ai", "--board", board]
    # A chart cannot be saved there, and so is not drawn.
    command += ["--seed", "1", "--out", os.devnull]
    pipe, waits = subprocess.PIPE, []
    with subprocess.Popen(
        command, cwd=sandbox.folder, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True
    ) as game:
        assert game.stdin and game.stdout
        asked, left = 0.0, games
        for line in game.stdout:
            answer = ""
            if re.match(r"Turn \d+ of", line):
                answer, asked = "hint\n", time.perf_counter()
            elif line.startswith("Hint:"):
                waits.append(time.perf_counter() - asked)
                move = HINT.match(line)
                answer = f"{move[2]} {move[3]} {move[1]}\n" if move else "99\n"
            elif line.startswith("Total points"):
                left -= 1
                answer = "y\n" if left else "n\n"
            if answer:
                game.stdin.write(answer)
                game.stdin.flush()
    return [game["points"] for game in sandbox.json("history")], max(waits)


@cache
def chance(side: int, rows: int, cols: int, turns: int) -> float:
    """Of winning, with so many rows and columns wrong and the AI to answer."""

    def best(rows: int, cols: int) -> float:
        if rows == cols == 0 or turns == 0:
            return float(rows == cols == 0)
        after = [(rows, cols), *((r, c) for _, r, c in flips(side, rows, cols))]
        return max(chance(side, r, c, turns - 1) for r, c in after)

    flipped = sum(cells * best(r, c) for cells, r, c in flips(side, rows, cols))
    return (best(rows, cols) + flipped / side**2) / 2


def flips(side: int, rows: int, cols: int) -> list[tuple[int, int, int]]:
    def ways(wrong: int) -> list[tuple[int, int]]:
        return [(wrong, wrong - 1), (side - wrong, wrong + 1)]

    return [(a * b, r, c) for a, r in ways(rows) for b, c in ways(cols) if a * b]


def by_the_simple_rule(start: Board, dice: random.Random) -> int:
    """The safest move, then the richest; stop when winning."""
    board, side = [list(cells) for cells in start], len(start)
    for turns in range(side**2 // 2 + 1):
        rows = [sum(cells) % 2 for cells in board]
        cols = [1 - sum(cells) % 2 for cells in zip(*board, strict=True)]
        left, is_winning = side**2 // 2 - turns, not any(rows + cols)
        if is_winning or left == 0:
            break
        moves = []
        for r, c, value in ((r, c, v) for r in range(side) for c in range(side) for v in (49, 50)):
            flip = (board[r][c] + value) % 2
            wrong = sum(rows) + flip * (1 - 2 * rows[r]), sum(cols) + flip * (1 - 2 * cols[c])
            gain = worth(value) - worth(board[r][c])
            moves.append((round(chance(side, *wrong, left - 1), 9), gain, r, c, value))
        _, _, r, c, board[r][c] = max(moves)
        board[dice.randrange(side)][dice.randrange(side)] = dice.randrange(51)
    points = sum(worth(value) for cells in board for value in cells) // turns if turns else 0
    return points if is_winning else -points


def worth(value: int) -> int:
    return 0 if value % 2 else value


def mean(points: list[int]) -> str:
    error = statistics.stdev(points) / math.sqrt(len(points))
    return f"{statistics.mean(points):.1f} ± {error:.1f}"


def run() -> None:
    heading("Board", "Games", "Hints win", "Points", "Foreseen", "Simple rule", "Longest hint")
    for name, games in BOARDS.items():
        sandbox, board, dice = Sandbox(), name, random.Random(1)
        if "x" in name:
            sandbox.run(f"boards new --size {name} --seed 1")
            board = "new.csv"
            (sandbox.folder / board).write_text(sandbox.output())
        solved = sandbox.json(f"solve {board} --style ai")
        points, wait = follow_hints(sandbox, board, games)
        won = sandbox.json("stats")["even_odd"]["win_rate"]
        simple = [by_the_simple_rule(solved["cells"], dice) for _ in range(max(games, 500))]
        size = f"{solved['size']}×{solved['size']}"
        figures = mean(points), f"{solved['expected_points']:.1f}", mean(simple)
        title = f"new {size}" if "x" in name else f"{name} ({size})"
        row(title, f"{games:,}", f"{won:.1%}", *figures, f"{wait * 1000:.0f} ms")
