//! Stepping through a game of either kind on the live board.

use std::time::Duration;

use anyhow::Result;

use crate::commands::App;
use crate::play::mark_as_assisted;
use crate::store::Stored;
use crate::ui::live::replay::{
    BUTTONS, BUTTONS_BEFORE_ANALYSIS, Bar, GRAPH_ROWS, Graph, HELP, Wish,
};
use crate::ui::live::{Button, Desk, Input, Layout, Row};
use crate::ui::terminal::{Direction, Size};

const WHILE_PROVING: Duration = Duration::from_millis(150);
const MESSAGE_ROWS: usize = 4;
/// The graph is left out if it would leave the board fewer.
const LEAST_BOARD_ROWS: usize = 8;
const ASK_FIRST: &str = "This game is unfinished. F2 analyses it, which marks it as assisted.";

/// A game to step through. A position is named by how many moves have been made.
pub trait Replayed {
    /// What is above the graph's axis, and below it.
    const SIDES: [&str; 2];
    /// Besides those of every replay.
    const BUTTONS: &[Button];

    fn last(&self) -> usize;
    /// Until this is called, nothing shows what was better.
    fn reveal(&mut self);
    /// Goes on with the analysis in the background. `true` while it is running.
    fn poll(&mut self) -> Result<bool>;
    fn mistakes(&self) -> Vec<usize>;
    fn bars(&self) -> Vec<Bar>;
    fn status(&self, at: usize) -> Vec<Row>;
    fn comment(&self, at: usize) -> String;
    fn printed(&self, at: usize) -> String;
    fn draw(&mut self, at: usize, room: Size) -> Vec<Row>;
    /// Whether `input` was one of its own buttons.
    fn press(&mut self, input: &Input) -> bool;
    /// Where the best move, or the one that was better than the last, is played, and how it is typed.
    fn best(&self, at: usize) -> Option<(usize, String)>;
    /// Gives what there is to say once the line is left.
    fn try_a_line(&self, at: usize, first: Option<Input>) -> Result<String>;
    fn is_over_at(&self, at: usize) -> bool;
    fn play_on(self, app: &App, at: usize) -> Result<()>;
}

struct Stepping<'a, R> {
    game: R,
    at: usize,
    graph: Graph,
    /// Set while it has not been analysed.
    unfinished: Option<&'a Stored>,
    /// Shown instead of the comment, until the next key.
    news: Option<String>,
}

/// What takes the whole board for itself.
enum Leaving {
    ToTry(usize, Option<Input>),
    ToPlayOn,
    ForGood,
}

pub fn run(app: &App, mut game: impl Replayed, unfinished: Option<&Stored>) -> Result<()> {
    if unfinished.is_none() {
        game.reveal();
    }
    let mut stepping = Stepping { game, at: 0, graph: Graph::default(), unfinished, news: None };
    loop {
        let mut desk = Desk::open()?;
        desk.keep_rows_for_the_message(MESSAGE_ROWS);
        let leaving = stepping.step(app, &mut desk)?;
        desk.close();
        match leaving {
            Leaving::ToTry(from, first) => {
                stepping.news = Some(stepping.game.try_a_line(from, first)?)
            }
            Leaving::ToPlayOn => return stepping.game.play_on(app, stepping.at),
            Leaving::ForGood => return Ok(()),
        }
    }
}

impl<R: Replayed> Stepping<'_, R> {
    fn step(&mut self, app: &App, desk: &mut Desk) -> Result<Leaving> {
        loop {
            let is_proving = self.game.poll()?;
            desk.say(self.news.clone().unwrap_or_else(|| self.game.comment(self.at)));
            self.draw(desk, if is_proving { "Replay (analysing…)" } else { "Replay" });
            let Some(input) = desk.read(is_proving.then_some(WHILE_PROVING))? else { continue };
            self.news = None;
            if self.game.press(&input) {
                continue;
            }
            match (Wish::of(input), self.unfinished) {
                (Wish::GoTo(at), _) => self.at = at.min(self.game.last()),
                (Wish::Step(by), _) => {
                    self.at = self.at.saturating_add_signed(by).min(self.game.last())
                }
                (Wish::Help, _) => desk.toggle_help(),
                (Wish::Quit, _) => return Ok(Leaving::ForGood),
                (Wish::Analyse, Some(stored)) => {
                    mark_as_assisted(app.store()?, stored)?;
                    self.unfinished = None;
                    self.game.reveal();
                }
                (_, Some(_)) => desk.warn(ASK_FIRST.to_owned()),
                (Wish::Analyse, None) => {}
                (Wish::Mistake(direction), None) => self.go_to_a_mistake(direction),
                (Wish::TryTheBest, None) => match self.game.best(self.at) {
                    Some((from, typed)) => {
                        return Ok(Leaving::ToTry(from, Some(Input::Line(typed))));
                    }
                    None => desk.warn("No best move is known here.".to_owned()),
                },
                (_, None) if self.game.is_over_at(self.at) => {
                    desk.warn("The game is over here. Step back first.".to_owned())
                }
                (Wish::Try(first), None) => return Ok(Leaving::ToTry(self.at, first)),
                (Wish::PlayOn, None) => return Ok(Leaving::ToPlayOn),
            }
        }
    }

    fn go_to_a_mistake(&mut self, direction: Direction) {
        let mut mistakes = self.game.mistakes().into_iter();
        let found = match direction {
            Direction::Up => mistakes.rfind(|&at| at < self.at),
            _ => mistakes.find(|&at| at > self.at),
        };
        match found {
            Some(at) => self.at = at,
            None => self.news = Some("No mistake is known further that way.".to_owned()),
        }
    }

    fn draw(&mut self, desk: &mut Desk, prompt: &str) {
        let (buttons, footnote) = match self.unfinished {
            Some(_) => ([&BUTTONS_BEFORE_ANALYSIS[..], R::BUTTONS].concat(), ASK_FIRST),
            None => ([&BUTTONS[..], R::BUTTONS].concat(), ""),
        };
        let layout = Layout {
            status: self.game.status(self.at),
            buttons: &buttons,
            footnote,
            help: HELP,
            prompt,
        };
        desk.draw(layout, |room| {
            let bars = self.game.bars();
            if bars.is_empty() || room.rows < LEAST_BOARD_ROWS + GRAPH_ROWS {
                return self.game.draw(self.at, room);
            }
            let board = self.game.draw(self.at, Size { rows: room.rows - GRAPH_ROWS, ..room });
            [board, self.graph.draw(&bars, &self.game.mistakes(), self.at, R::SIDES, room.cols)]
                .concat()
        });
    }
}
