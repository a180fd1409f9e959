"""Measures how quickly the full-screen views respond to a key, in a pseudo-terminal."""

import os
import pty
import re
import select
import shlex
import signal
import statistics
import termios
import time

import sample
from harness import PROGRAM, Sandbox, heading, row

# The program shows the cursor again when it has finished drawing a frame.
END_OF_FRAME = re.compile(rb"\x1b\[\?25h")
# This ends a frame with the cursor just after the first character of the history list's filter.
ONE_CHARACTER_TYPED = re.compile(rb"\x1b\[\?25h\x1b\[\d+;31H")
IDLE_SECONDS = 20
RIGHT = "\x1b[C"
LEFT = "\x1b[D"
PAGE_DOWN = "\x1b[6~"
BACKSPACE = "\x7f"

Awaited = bytes | re.Pattern[bytes]


def in_ms(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms"


class Terminal:
    """The program, running in a pseudo-terminal of 80×24."""

    def __init__(self, sandbox: Sandbox, arguments: str) -> None:
        self._child, self._pty = pty.fork()
        if self._child == 0:
            termios.tcsetwinsize(0, (24, 80))
            # A job in the background inherits an ignored Ctrl-C, and could then not be closed.
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            os.chdir(sandbox.folder)
            command = ["evenodd", "--data-dir", "data", *shlex.split(arguments)]
            os.execve(PROGRAM, command, {"TERM": "xterm", "LANG": "C.UTF-8"})

    def press(self, keys: str, awaited: Awaited = END_OF_FRAME, is_busy: bool = False) -> float:
        """Sends `keys`, and returns the seconds until `awaited` appears in the output.

        It first discards earlier output and waits for the screen to go quiet. With `is_busy` it
        does not wait, since such a screen keeps redrawing.
        """
        while select.select([self._pty], [], [], 0 if is_busy else 0.05)[0] and keys:
            os.read(self._pty, 1 << 16)
        started = time.perf_counter()
        seen = b""
        os.write(self._pty, keys.encode())
        while not re.search(awaited, seen):
            seen += os.read(self._pty, 1 << 16)
        return time.perf_counter() - started

    def median(self, keys: list[str], awaited: Awaited = END_OF_FRAME) -> str:
        return in_ms(statistics.median(self.press(key, awaited) for key in keys))

    def close(self) -> float:
        """Ends the program with Ctrl-C, and returns the processor seconds that it has used."""
        os.write(self._pty, b"\x03")
        usage = os.wait4(self._child, 0)[2]
        os.close(self._pty)
        return usage.ru_utime + usage.ru_stime


def run() -> None:
    heading("Board", "An arrow key", f"Processor, idle for {IDLE_SECONDS} s")
    boards = {
        "Even/Odd, 10×10": "play --style solo --board 'new 10' --seed 1",
        "Dots, 12×16": "dots play --size 12x16 --opponent hard --first A",
    }
    for name, arguments in boards.items():
        sandbox = Sandbox()
        busy = Terminal(sandbox, arguments)
        idle = Terminal(sandbox, arguments)
        for terminal in (busy, idle):
            terminal.press("", b"quit")
        arrow = busy.median([RIGHT, LEFT] * 25)
        busy.close()
        time.sleep(IDLE_SECONDS)
        row(name, arrow, f"{idle.close() / IDLE_SECONDS:.2%}")

    heading("History list", "Opening it", "A page down", "A letter, at once", "Later letters")
    for games in (100, 100_000):
        sandbox = sample.history(games)
        terminal = Terminal(sandbox, "")
        terminal.press("", b"Quit")
        opening = terminal.median(["history\r"], b"Enter opens")
        # The list is loading the games in the background, and keeps redrawing as it does.
        first_letter = terminal.press("m", ONE_CHARACTER_TYPED, is_busy=True)
        terminal.press(BACKSPACE)
        paging = terminal.median([PAGE_DOWN] * 21)
        slowest = max(terminal.press(letter) for letter in "medium")
        row(f"{games:,} games", opening, paging, *map(in_ms, [first_letter, slowest]))
        terminal.close()
