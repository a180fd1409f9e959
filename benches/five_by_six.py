"""Solves the empty grid of 5×6 dots, which takes every core and 16 GB for three hours or more."""

import json
import os

from harness import Sandbox, heading, row

MEMORY_MB = 16_000_000_000 >> 20


def run() -> None:
    sandbox = Sandbox()
    cost = sandbox.run(f"dots solve --size 5x6 --memory-mb {MEMORY_MB} --format json")
    answer = json.loads(sandbox.output())
    heading("Margin", "Best move", "Threads", "Nodes", "The proof", "With best play", "Memory")
    row(
        answer["margin"],
        answer["move"],
        os.cpu_count(),
        f"{answer['nodes']:,}",
        f"{answer['seconds'] / 60:.0f} min",
        f"{cost.seconds / 60:.0f} min",
        f"{cost.megabytes / 1000:.1f} GB",
    )
