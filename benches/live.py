"""How the live screens answer, in a pseudo-terminal."""

import os
import pty
import select
import shlex
import statistics
import termios
import time

import sample
from harness import PROGRAM, Sandbox, heading, row

END_OF_FRAME = b"\x1b[?25h"
IDLE_SECONDS = 20


class Terminal:
    def __init__(self, sandbox: Sandbox, arguments: str) -> None:
        self._child, self._line = pty.fork()
        if self._child == 0:
            termios.tcsetwinsize(0, (24, 80))
            os.chdir(sandbox.folder)
            command = ["evenodd", "--data-dir", "data", *shlex.split(arguments)]
            os.execve(PROGRAM, command, {"TERM": "xterm", "LANG": "C.UTF-8"})

    def press(self, keys: str, awaited: bytes = END_OF_FRAME) -> float:
        """The seconds until `awaited` has come back."""
        while select.select([self._line], [], [], 0.02)[0] and keys:
            os.read(self._line, 1 << 16)
        started, seen = time.perf_counter(), b""
        os.write(self._line, keys.encode())
        while awaited not in seen:
            seen += os.read(self._line, 1 << 16)
        return time.perf_counter() - started

    def median(self, keys: list[str], awaited: bytes = END_OF_FRAME) -> str:
        return f"{statistics.median(self.press(key, awaited) for key in keys) * 1000:.1f} ms"

    def close(self) -> float:
        """The processor's seconds, over the whole run."""
        os.write(self._line, b"\x03")
        usage = os.wait4(self._child, 0)[2]
        os.close(self._line)
        return usage.ru_utime + usage.ru_stime


def run() -> None:
    heading("Board", "An arrow key", f"Processor, idle for {IDLE_SECONDS} s")
    boards = {
        "Even/Odd, 10×10": "play --style solo --board 'new 10' --seed 1",
        "Dots, 12×16": "dots play --size 12x16 --opponent hard --first A",
    }
    for name, arguments in boards.items():
        sandbox = Sandbox()
        busy, idle = Terminal(sandbox, arguments), Terminal(sandbox, arguments)
        for terminal in (busy, idle):
            terminal.press("", b"quit")
        arrow = busy.median(["\x1b[C", "\x1b[D"] * 25)
        busy.close()
        time.sleep(IDLE_SECONDS)
        row(name, arrow, f"{idle.close() / IDLE_SECONDS:.2%}")

    heading("History list", "Opening it", "A page down", "A letter of a filter")
    for games in (100, 100_000):
        sandbox = sample.history(games)
        terminal = Terminal(sandbox, "")
        terminal.press("", b"Quit")
        opening = terminal.median(["history\r"], b"Enter opens")
        paging = terminal.median(["\x1b[6~"] * 21)
        row(f"{games:,} games", opening, paging, terminal.median(list("medium")))
        terminal.close()
