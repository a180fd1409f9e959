"""A made-up history of any length, copied from games that the program itself played."""

import json
import random
import uuid
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any

from harness import Sandbox

LAST_DAY = datetime(2026, 12, 1, 18, tzinfo=UTC)
GAMES_A_SESSION = 5


@cache
def played() -> list[dict[str, Any]]:
    """Even/Odd on boards of every size and with moves of every quality, then some dots."""
    sandbox, dice = Sandbox(), random.Random(1)
    for seed in range(160):
        board = str(seed % 4)
        if seed % 3 == 0:
            sandbox.run(f"boards new --size {dice.choice((4, 6, 8))} --seed {seed}")
            board = f"new-{seed}.csv"
            (sandbox.folder / board).write_text(sandbox.output())
        slack = dice.randrange(1, 25)
        turns = "".join(
            f"{move['row']} {move['col']} {move['value'] - 2 * dice.randrange(slack)}\n"
            for move in sandbox.json(f"solve {board}")["moves"]
        )
        style = "ai" if seed % 7 == 0 else "solo"
        sandbox.run(f"play --style {style} --board {board} --seed {seed}", f"{turns}99\nn\n")
    lines = [f"{dot} {dot + 1}\n" for dot in range(16) if dot % 4 < 3]
    lines += [f"{dot} {dot + 4}\n" for dot in range(12)]
    for seed in range(40):
        dice.shuffle(lines)
        level = ("random", "random", "easy", "medium", "hard")[seed % 5]
        sandbox.run(f"dots play --size 4 --opponent {level} --seed {seed}", "".join(lines))
    sandbox.run("export")
    return [json.loads(line) for line in sandbox.output().splitlines()]


def write(sandbox: Sandbox, games: int) -> str:
    """An export of a session a day, or of more where that would take over ten years."""
    dice = random.Random(games)
    gap = timedelta(days=min(1, 3650 * GAMES_A_SESSION / games))
    with (sandbox.folder / "sample.jsonl").open("w") as file:
        for number in range(games):
            session, place = divmod(number, GAMES_A_SESSION)
            start = LAST_DAY - gap * (games // GAMES_A_SESSION - session) + timedelta(minutes=place)
            game = dice.choice(played())
            timed = [
                move | {"seconds": round(dice.gammavariate(3, 2), 3)} for move in game["moves"]
            ]
            identity = {
                "uuid": str(uuid.UUID(int=dice.getrandbits(128))),
                "session": str(uuid.UUID(int=session)),
                "started_at": start.isoformat(timespec="seconds"),
            }
            print(json.dumps(game | identity | {"moves": timed}), file=file)
    return "sample.jsonl"


def history(games: int) -> Sandbox:
    sandbox = Sandbox()
    sandbox.run(f"import {write(sandbox, games)}")
    return sandbox
