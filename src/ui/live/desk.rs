//! What surrounds a board: its status, a message, buttons, help, and the input line.

use std::io;
use std::time::Duration;

use super::{Editor, Frame, Happening, Row, Screen};
use crate::text::{joined, printable};
use crate::ui::command::Request;
use crate::ui::prompt::theme;
use crate::ui::terminal::{self, Background, Direction, Key, Mouse, Size};
use crate::ui::widgets::look::Look;
use crate::ui::widgets::row::Target;

/// Kept for a message even while there is none, so that nothing jumps.
const MESSAGE_ROWS: usize = 2;
const LEAST_BOARD_ROWS: usize = 8;

pub const ALREADY_ASSISTED: &str =
    "This game is assisted already, so hints and undo cost nothing more.";

pub const A_TRIAL: &str =
    "You are trying a line, which is not recorded. Esc goes back to the game.";

/// A word that can be typed, and also has a key and a place to click.
#[derive(Clone, Copy)]
pub struct Button {
    pub word: &'static str,
    pub key: Key,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Input {
    /// Typed and entered.
    Line(String),
    /// A button, by its key or by a click.
    Button(&'static str),
    /// On an empty line.
    Enter,
    Arrow(Direction),
    Spot {
        row: usize,
        col: usize,
    },
    /// The position after so many moves, by Home, End or a click on a graph.
    Step(usize),

    /// With nothing typed and help closed.
    Escape,
    /// Ctrl-D, or the terminal is gone.
    End,
}

pub struct Layout<'a> {
    pub status: Vec<Row>,
    pub buttons: &'a [Button],
    /// In small print under the buttons.
    pub footnote: &'a str,
    pub help: &'a str,
    pub prompt: &'a str,
}

pub struct Desk {
    screen: Screen,
    editor: Editor,
    message: String,
    message_rows: usize,
    /// Shown instead of the message, until the next thing is entered.
    refusal: Option<String>,
    is_help_open: bool,
    buttons: Vec<Button>,
    pub background: Option<Background>,
}

impl Button {
    pub const HELP: Self = Self { word: "help", key: Key::Function(1) };
    pub const HINT: Self = Self { word: "hint", key: Key::Function(2) };
    pub const UNDO: Self = Self { word: "undo", key: Key::Function(3) };
    pub const QUIT: Self = Self { word: "quit", key: Key::Escape };

    fn row(self) -> Row {
        let key = match self.key {
            Key::Function(number) => format!("F{number}"),
            Key::Escape => "Esc".to_owned(),
            Key::Arrow(Direction::Left) => "←".to_owned(),
            Key::Arrow(Direction::Right) => "→".to_owned(),
            Key::Arrow(Direction::Up) => "↑".to_owned(),
            Key::Arrow(Direction::Down) => "↓".to_owned(),
            Key::PageUp => "PgUp".to_owned(),
            Key::PageDown => "PgDn".to_owned(),
            other => format!("{other:?}"),
        };
        let (mut row, target) = (Row::default(), Target::Word(self.word));
        // These two speak for themselves.
        let is_a_step = matches!(self.key, Key::Arrow(Direction::Left | Direction::Right));
        row.push_target(
            if is_a_step { "[".to_owned() } else { format!("[{key} ") },
            Look::MUTED,
            target,
        );
        row.push_target(if is_a_step { &key } else { self.word }, Look::PLAIN.bold(), target);
        row.push_target("]", Look::MUTED, target);
        row
    }
}

impl Input {
    /// Typed, pressed or clicked.
    pub fn is(&self, button: Button) -> bool {
        match self {
            Self::Line(text) => text.eq_ignore_ascii_case(button.word),
            other => *other == Self::Button(button.word),
        }
    }

    pub fn is_quit(&self) -> bool {
        match self {
            Self::Line(text) => Request::find(text) == Some(Request::Quit),
            Self::Button(word) => *word == Button::QUIT.word,
            other => matches!(other, Self::Escape | Self::End),
        }
    }

    /// Leaves what was typed for the next question.
    pub fn unread(self) {
        match self {
            Self::Line(text) => terminal::unread(text.chars().map(Key::Char).chain([Key::Enter])),
            Self::End => terminal::unread([Key::Ctrl('d')]),
            _ => {}
        }
    }
}

impl Desk {
    pub fn open() -> io::Result<Self> {
        let background = terminal::survey().background;
        Ok(Self {
            screen: Screen::open(Mouse::Wanted)?,
            editor: Editor::default(),
            message: String::new(),
            message_rows: MESSAGE_ROWS,
            refusal: None,
            is_help_open: false,
            buttons: Vec::new(),
            background,
        })
    }

    /// What has been typed so far.
    pub fn text(&self) -> &str {
        self.editor.text()
    }

    /// For messages that change with every key, and would shake the board.
    pub fn keep_rows_for_the_message(&mut self, rows: usize) {
        self.message_rows = rows;
    }

    pub fn say(&mut self, message: impl Into<String>) {
        self.message = message.into();
    }

    pub fn add(&mut self, sentence: &str) {
        self.message = format!("{} {sentence}", self.message);
    }

    pub fn refuse(&mut self, reason: impl ToString) {
        let reason = printable(&reason.to_string());
        self.warn(format!("Try again: {}.", reason.trim_end_matches('.')));
    }

    pub fn warn(&mut self, warning: String) {
        self.refusal = Some(warning);
    }

    pub fn toggle_help(&mut self) {
        self.is_help_open = !self.is_help_open;
    }

    /// `board` is told how much room is left for it.
    pub fn draw(&mut self, layout: Layout, board: impl FnOnce(Size) -> Vec<Row>) {
        let room = self.screen.room();
        let (input, caret) = self.editor.row(&theme::prompt(layout.prompt), room.cols);
        let status = Row::flowed(layout.status, " · ", room.cols);
        let buttons = Row::flowed(layout.buttons.iter().map(|button| button.row()), " ", room.cols);
        let mut message = match &self.refusal {
            Some(refusal) => Row::wrapped(refusal, Look::BAD, room.cols),
            None => Row::wrapped(&self.message, Look::PLAIN, room.cols),
        };
        let small_print = match self.is_help_open {
            true => Row::wrapped(layout.help, Look::PLAIN, room.cols),
            false => Row::wrapped(layout.footnote, Look::MUTED, room.cols),
        };

        // In a low window the footnote gives way first, and then the message. Help was asked for.
        let least_board_rows = if self.is_help_open { 0 } else { LEAST_BOARD_ROWS };
        let mut spare =
            room.rows.saturating_sub(status.len() + buttons.len() + 1 + least_board_rows);
        message.resize(
            message.len().max(self.message_rows).min(spare.max(MESSAGE_ROWS)),
            Row::default(),
        );
        spare = spare.saturating_sub(message.len());
        let below: Vec<Row> = message
            .into_iter()
            .chain(buttons)
            .chain(small_print.into_iter().take(spare))
            .chain([input])
            .collect();

        let rows = room.rows.saturating_sub(status.len() + below.len());
        let rows = [status, board(Size { rows, ..room }), below].concat();
        self.screen.draw(Frame { caret: (rows.len() - 1, caret), rows });
        self.buttons = layout.buttons.to_vec();
    }

    /// `None` if there is only reason to draw again.
    pub fn read(&mut self, patience: Option<Duration>) -> io::Result<Option<Input>> {
        let input = loop {
            let input = match self.screen.read(patience)? {
                Happening::Key(key) => self.press(key),
                Happening::Spot { row, col } => Some(Input::Spot { row, col }),
                Happening::Step(step) => Some(Input::Step(step)),
                Happening::Word(word) => Some(Input::Button(word)),
                Happening::End => Some(Input::End),
                Happening::Nothing => None,
            };
            // What is pasted or typed ahead need not be drawn letter by letter.
            if input.is_some() || !terminal::has_input() {
                break input;
            }
        };
        if input.is_some() {
            self.refusal = None;
        }
        if matches!(input, Some(Input::Line(_))) {
            self.screen.refresh();
        }
        Ok(input)
    }

    /// Takes everything off the screen. What was half typed goes on to the next question.
    pub fn close(mut self) {
        self.screen.erase();
        terminal::unread(self.editor.clear().chars().map(Key::Char));
    }

    fn press(&mut self, key: Key) -> Option<Input> {
        let is_empty = self.editor.is_empty();
        let button = self.buttons.iter().find(|button| button.key == key);
        match (key, button) {
            (Key::Enter, _) if is_empty => return Some(Input::Enter),
            (Key::Enter, _) => return Some(Input::Line(self.editor.submit())),
            (Key::Ctrl('d'), _) if is_empty => return Some(Input::End),
            (Key::Escape, _) if !is_empty => drop(self.editor.clear()),
            (Key::Escape, _) if self.is_help_open => self.toggle_help(),
            (Key::Escape, _) => return Some(Input::Escape),
            (Key::Arrow(direction @ (Direction::Up | Direction::Down)), _) => {
                return Some(Input::Arrow(direction));
            }
            (Key::Arrow(direction), _) if is_empty => return Some(Input::Arrow(direction)),
            (Key::Home, _) if is_empty => return Some(Input::Step(0)),
            (Key::End, _) if is_empty => return Some(Input::Step(usize::MAX)),
            (Key::Function(_), Some(button)) => return Some(Input::Button(button.word)),
            (_, Some(button)) if is_empty => return Some(Input::Button(button.word)),
            _ => self.editor.press(key),
        }
        None
    }
}

/// How long a clock that shows `seconds` stays as it is.
pub fn until_the_next_tick(seconds: f64) -> Duration {
    Duration::from_secs_f64(1.001 - seconds.fract())
}

/// Rows as text that stays in the scrollback.
pub fn printed(rows: &[Row]) -> String {
    joined(rows.iter().map(Row::painted), "\n")
}

/// For a board that is printed, and so can be as tall as it likes.
pub fn room_to_print() -> Size {
    Size { rows: usize::MAX, cols: terminal::size().cols.saturating_sub(1) }
}
