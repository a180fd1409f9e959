//! The program in a pseudo-terminal, with an emulator to look at its screen.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Command;
use std::time::Instant;

use rexpect::process::{PtyProcess, Signal, WaitStatus};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};
use vt100::{Cell, MouseProtocolMode, Parser};

use super::{PATIENCE, PROGRAM, Sandbox, catch_ending_signals};

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const ENTER: &str = "\r";
pub const ESCAPE: &str = "\x1b";
pub const F1: &str = "\x1bOP";
pub const F2: &str = "\x1bOQ";
pub const F3: &str = "\x1bOR";
pub const CTRL_C: &str = "\x03";
pub const CTRL_D: &str = "\x04";

/// How the terminal is set up.
#[derive(Clone, Copy)]
pub struct Window {
    pub rows: u16,
    pub cols: u16,
    /// Variables, and anything else for the shell that starts the program.
    pub setup: &'static str,
}

pub const USUAL: Window = Window { rows: 24, cols: 80, setup: ":" };

pub struct Terminal {
    process: PtyProcess,
    line: File,
    emulator: Parser,
    received: Vec<u8>,
}

impl Sandbox {
    pub fn terminal(&self, arguments: &str) -> Terminal {
        self.terminal_in(USUAL, arguments)
    }

    pub fn terminal_in(&self, window: Window, arguments: &str) -> Terminal {
        self.script_in(window, &format!("exec \"$EVENODD\" {arguments}"))
    }

    /// A shell script, in which `$EVENODD` is the program.
    pub fn script_in(&self, window: Window, script: &str) -> Terminal {
        catch_ending_signals();
        let Window { rows, cols, setup, .. } = window;
        let mut shell = self.program("bash");
        shell.args(["-c", &format!("stty sane rows {rows} cols {cols}; {setup}; {script}")]);
        shell.env("EVENODD", PROGRAM).env("TERM", "xterm-256color").env("LC_ALL", "C.UTF-8");
        for variable in ["TMUX", "STY", "TERM_PROGRAM", "LC_TERMINAL", "COLORFGBG"] {
            shell.env_remove(variable);
        }
        Terminal::start(shell, window)
    }
}

impl Terminal {
    fn start(command: Command, window: Window) -> Self {
        let mut process = PtyProcess::new(command).unwrap();
        process.set_kill_timeout(Some(1000));
        let emulator =
            Parser::new(window.rows.try_into().unwrap(), window.cols.try_into().unwrap(), 1000);
        Self { line: process.get_file_handle().unwrap(), process, emulator, received: Vec::new() }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.line.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// For more than the terminal holds, which has to be read meanwhile.
    pub fn paste(&mut self, text: String) -> &mut Self {
        let mut line = self.line.try_clone().unwrap();
        std::thread::spawn(move || line.write_all(text.as_bytes()));
        self
    }

    /// Waits for `text` to be on the screen, then presses `keys`.
    #[track_caller]
    pub fn at(&mut self, text: &str, keys: &str) -> &mut Self {
        self.sees(text).press(keys)
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.until(text, |terminal| terminal.text().contains(text))
    }

    /// Waits for these very bytes to come anew, as `expect` does.
    #[track_caller]
    pub fn receives(&mut self, text: &str) -> &mut Self {
        self.received.clear();
        self.until(text, |terminal| terminal.received().contains(text))
    }

    /// Looks only between the frames of a live screen, during which the cursor is hidden.
    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        let began = Instant::now();
        while (self.is_full_screen() && self.emulator.screen().hide_cursor()) || !holds(self) {
            assert!(
                began.elapsed() < PATIENCE && self.receive(),
                "no {what:?} in:\n{}",
                self.text()
            );
        }
        self
    }

    /// Clicks this many columns to the right of where `text` begins, and rows below.
    #[track_caller]
    pub fn click_by(&mut self, text: &str, right: u16, down: u16) -> &mut Self {
        let (row, col) = self.sees(text).place_of(text);
        assert_ne!(self.emulator.screen().mouse_protocol_mode(), MouseProtocolMode::None);
        let place = format!("\x1b[<0;{};{}", col + right + 1, row + down + 1);
        self.press(&format!("{place}M{place}m"))
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Self {
        self.click_by(text, 0, 0)
    }

    pub fn resize(&mut self, rows: u16, cols: u16) -> &mut Self {
        self.resize_with_cells(rows, cols, [0, 0])
    }

    /// With a character's width and height in pixels.
    pub fn resize_with_cells(
        &mut self,
        rows: u16,
        cols: u16,
        [width, height]: [u16; 2],
    ) -> &mut Self {
        self.emulator.set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        tcsetwinsize(
            &self.line,
            Winsize {
                ws_row: rows,
                ws_col: cols,
                ws_xpixel: cols * width,
                ws_ypixel: rows * height,
            },
        )
        .unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        self.process.signal(signal).unwrap();
        self
    }

    pub fn text(&self) -> String {
        let screen = self.emulator.screen();
        screen.rows(0, screen.size().1.get()).map(|row| format!("{}\n", row.trim_end())).collect()
    }

    /// The character cell at which `text` begins.
    #[track_caller]
    pub fn cell_of(&self, text: &str) -> &Cell {
        let (row, col) = self.place_of(text);
        self.emulator.screen().cell(row, col).unwrap()
    }

    /// Every byte so far.
    pub fn received(&self) -> String {
        String::from_utf8_lossy(&self.received).into_owned()
    }

    /// The scrollback and the screen.
    pub fn everything(&mut self) -> String {
        let mut text = String::new();
        for back in (1..=self.emulator.screen().scrollback_len()).rev() {
            self.emulator.screen_mut().set_scrollback(back);
            text += self.text().split_inclusive('\n').next().unwrap();
        }
        self.emulator.screen_mut().set_scrollback(0);
        text + &self.text()
    }

    pub fn is_full_screen(&self) -> bool {
        self.emulator.screen().alternate_screen()
    }

    /// Whether the keypad or the arrows are in their application mode.
    pub fn has_application_keys(&self) -> bool {
        self.emulator.screen().application_keypad() || self.emulator.screen().application_cursor()
    }

    /// It gives lines with echo, shows its cursor, and leaves the mouse alone.
    pub fn is_whole(&self) -> bool {
        let (screen, modes) = (self.emulator.screen(), tcgetattr(&self.line).unwrap().local_modes);
        modes.contains(LocalModes::ICANON | LocalModes::ECHO)
            && !screen.hide_cursor()
            && !screen.alternate_screen()
            && screen.mouse_protocol_mode() == MouseProtocolMode::None
    }

    /// Waits for the end, after which the terminal has to be whole.
    #[track_caller]
    pub fn ends(&mut self) -> WaitStatus {
        let began = Instant::now();
        while self.receive() {
            assert!(began.elapsed() < PATIENCE, "still running:\n{}", self.text());
        }
        assert!(self.is_whole(), "{}", self.text());
        loop {
            match self.process.status() {
                Some(WaitStatus::StillAlive) => std::thread::yield_now(),
                status => return status.unwrap(),
            }
            assert!(began.elapsed() < PATIENCE, "it closed the terminal, but did not end");
        }
    }

    #[track_caller]
    pub fn exits(&mut self, code: i32) -> &mut Self {
        let status = self.ends();
        assert!(
            matches!(status, WaitStatus::Exited(_, found) if found == code),
            "{status:?}\n{}",
            self.text()
        );
        self
    }

    #[track_caller]
    fn place_of(&self, text: &str) -> (u16, u16) {
        let screen = self.text();
        let (before, _) =
            screen.split_once(text).unwrap_or_else(|| panic!("no {text:?} in:\n{screen}"));
        (
            before.matches('\n').count() as u16,
            before.rsplit('\n').next().unwrap().chars().count() as u16,
        )
    }

    /// `false` once the program is gone.
    fn receive(&mut self) -> bool {
        let moment = Timespec { tv_sec: 0, tv_nsec: 20_000_000 };
        if poll(&mut [PollFd::new(&self.line, PollFlags::IN)], Some(&moment)) != Ok(1) {
            return true;
        }
        let mut bytes = [0; 1 << 14];
        let count = self.line.read(&mut bytes).unwrap_or(0);
        self.received.extend(&bytes[..count]);
        self.emulator.process(&bytes[..count]);
        count > 0
    }
}
