"""How the live screens answer, in a pseudo-terminal."""

import os
import pty
import re
import select
import shlex
import statistics
import termios
import time

import sample
from harness import PROGRAM, Sandbox, heading, row

END_OF_FRAME = re.compile(rb"\x1b\[\?25h")
# The cursor, shown behind the first letter of the history's filter.
ONE_LETTER = re.compile(rb"\x1b\[\?25h\x1b\[\d+;31H")
IDLE_SECONDS = 20

Awaited = bytes | re.Pattern[bytes]


def in_ms(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms"


class Terminal:
    def __init__(self, sandbox: Sandbox, arguments: str) -> None:
        self._child, self._line = pty.fork()
        if self._child == 0:
            termios.tcsetwinsize(0, (24, 80))
            os.chdir(sandbox.folder)
            command = ["evenodd", "--data-dir", "data", *shlex.split(arguments)]
            os.execve(PROGRAM, command, {"TERM": "xterm", "LANG": "C.UTF-8"})

    def press(self, keys: str, awaited: Awaited = END_OF_FRAME, is_busy: bool = False) -> float:
        """The seconds until `awaited` has come back. A busy screen is not left to settle first."""
        while select.select([self._line], [], [], 0 if is_busy else 0.05)[0] and keys:
            os.read(self._line, 1 << 16)
        started, seen = time.perf_counter(), b""
        os.write(self._line, keys.encode())
        while not re.search(awaited, seen):
            seen += os.read(self._line, 1 << 16)
        return time.perf_counter() - started

    def median(self, keys: list[str], awaited: Awaited = END_OF_FRAME) -> str:
        return in_ms(statistics.median(self.press(key, awaited) for key in keys))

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

    heading("History list", "Opening it", "A page down", "A letter, at once", "Later letters")
    for games in (100, 100_000):
        sandbox = sample.history(games)
        terminal = Terminal(sandbox, "")
        terminal.press("", b"Quit")
        opening = terminal.median(["history\r"], b"Enter opens")
        # The games' words are read in the background from now on, which redraws the list.
        first_letter = terminal.press("m", ONE_LETTER, is_busy=True)
        terminal.press("\x7f")
        paging = terminal.median(["\x1b[6~"] * 21)
        slowest = max(terminal.press(letter) for letter in "medium")
        row(f"{games:,} games", opening, paging, *map(in_ms, [first_letter, slowest]))
        terminal.close()
