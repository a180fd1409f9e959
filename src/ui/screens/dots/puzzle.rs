//! A position of dots and boxes that takes one line for an answer.

use anyhow::Result;

use super::picker::LinePicker;
use super::{HELP, UNNAMED, status};
use crate::dots::engine::analysis::puzzle::DotsPuzzle;
use crate::dots::{Game, Line};
use crate::history::Answer;
use crate::ui::input::{Button, Input};
use crate::ui::output::Output;
use crate::ui::report::dots;
use crate::ui::report::puzzle::Question;
use crate::ui::screens::{Reply, Screen, State, View};
use crate::ui::widgets::grid::{GridView, Scene};
use crate::ui::widgets::{Room, Row};

pub struct DotsPuzzleScreen<'a> {
    question: &'a Question<'a>,
    puzzle: &'a DotsPuzzle,
    picker: LinePicker,
    answer: Option<Line>,
}

impl<'a> DotsPuzzleScreen<'a> {
    pub fn new(question: &'a Question, puzzle: &'a DotsPuzzle) -> Self {
        Self { question, puzzle, picker: LinePicker::new(puzzle.game.grid()), answer: None }
    }

    pub fn answer(&self) -> Option<Answer> {
        self.answer.map(|line| Answer::Line(self.puzzle.game.name(line)))
    }

    /// After a wrong line, play goes on until the opponent has answered it.
    fn refuted(&self, line: Line) -> Game {
        let mut game = self.puzzle.game.clone();
        let mover = game.to_move();
        for next in
            self.puzzle.continuation(line).map_or(vec![line], |continuation| continuation.lines)
        {
            let played = game.play(next);
            if played.by != mover && played.boxes == 0 {
                break;
            }
        }
        game
    }
}

impl Screen for DotsPuzzleScreen<'_> {
    fn state(&self) -> State {
        if self.answer.is_some() { State::Done } else { State::IDLE }
    }

    fn handle(&mut self, input: Input) -> Result<Reply> {
        match self.picker.handle(input, &self.puzzle.game) {
            Ok(lines) => self.answer = lines.first().copied(),
            Err(reason) => return Ok(Reply::Refused(reason.to_string())),
        }
        Ok(Reply::Nothing)
    }

    fn buttons(&self) -> Vec<Button> {
        vec![Button::Help, Button::Chains, Button::Take, Button::Quit]
    }

    fn view(&self, _typed: &str) -> View {
        let game = &self.puzzle.game;
        View {
            status: [vec![Row::plain(&self.question.heading)], status(game, UNNAMED)].concat(),
            message: self.question.text.clone(),
            message_rows: 2,
            help: HELP,
            prompt: format!("{} to move", game.to_move()),
            ..View::default()
        }
    }

    fn body(&mut self, typed: &str, room: Room) -> Vec<Row> {
        self.picker.draw(Scene::of(&self.puzzle.game), typed, room)
    }

    /// With the answer, its refutation and a better line.
    fn last_position(&self, room: Room) -> Output {
        let right = self.puzzle.right();
        let (mut game, mut advice) = (self.puzzle.game.clone(), None);
        match self.answer {
            Some(line) if right.contains(&line) => drop(game.play(line)),
            Some(line) => (game, advice) = (self.refuted(line), right.first().copied()),
            None => {}
        }
        let rows = GridView::default().draw(&Scene { advice, ..Scene::of(&game) }, room);
        Output::showing(format!("\n{}\n{}", self.question.heading, Row::printed(&rows)))
    }

    fn opening(&mut self) -> Result<Output> {
        Ok(self.question.posed())
    }

    fn question(&self) -> Option<String> {
        Some(dots::prompt(&self.puzzle.game))
    }

    fn position(&self) -> Output {
        self.question.posed()
    }

    fn rules(&self) -> &'static str {
        dots::RULES
    }
}
