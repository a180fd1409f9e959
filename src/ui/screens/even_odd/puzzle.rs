//! An Even/Odd position that takes one move for an answer.

use anyhow::Result;

use super::HELP;
use super::picker::CellPicker;
use crate::even_odd::Turn;
use crate::even_odd::puzzle::EvenOddPuzzle;
use crate::history::Answer;
use crate::play::even_odd::Action;
use crate::ui::input::{Button, Input};
use crate::ui::output::Output;
use crate::ui::report::even_odd;
use crate::ui::report::puzzle::Question;
use crate::ui::screens::{Reply, Screen, State, View};
use crate::ui::widgets::board::{BoardView, Scene};
use crate::ui::widgets::{Room, Row};

pub struct EvenOddPuzzleScreen<'a> {
    question: &'a Question<'a>,
    puzzle: &'a EvenOddPuzzle,
    picker: CellPicker,
    answer: Option<Answer>,
}

impl<'a> EvenOddPuzzleScreen<'a> {
    pub fn new(question: &'a Question, puzzle: &'a EvenOddPuzzle) -> Self {
        Self { question, puzzle, picker: CellPicker::new(puzzle.board.size()), answer: None }
    }

    pub fn answer(&self) -> Option<Answer> {
        self.answer
    }
}

impl Screen for EvenOddPuzzleScreen<'_> {
    fn state(&self) -> State {
        if self.answer.is_some() { State::Done } else { State::IDLE }
    }

    fn handle(&mut self, input: Input) -> Result<Reply> {
        match self.picker.handle(input) {
            Ok(Some(Action::Write(step))) => self.answer = Some(Answer::Write(step)),
            Ok(Some(_)) => self.answer = Some(Answer::Stop),
            Ok(None) => {}
            Err(reason) => return Ok(Reply::Refused(reason)),
        }
        Ok(Reply::Nothing)
    }

    fn cancel(&mut self) -> bool {
        self.picker.cancel()
    }

    fn buttons(&self) -> Vec<Button> {
        vec![Button::Help, Button::End, Button::Quit]
    }

    fn view(&self, typed: &str) -> View {
        let EvenOddPuzzle { board, turns, .. } = self.puzzle;
        let preview = self.picker.preview(typed);
        let even_sum = preview.map_or(board.even_sum(), |step| board.after(step).even_sum());
        View {
            status: vec![
                Row::plain(&self.question.heading),
                Row::plain(format!("Turn {} of {}", turns + 1, board.max_turns())),
                Row::plain(format!("Even values {even_sum}")),
            ],
            message: self.question.text.clone(),
            message_rows: 2,
            footnote: preview
                .map(|step| even_odd::preview(board, *turns, step))
                .unwrap_or_default(),
            help: HELP,
            prompt: self.picker.prompt(),
        }
    }

    fn body(&mut self, typed: &str, room: Room) -> Vec<Row> {
        self.picker.draw(Scene::of(&self.puzzle.board, None), typed, room)
    }

    /// With the answer, and a better one.
    fn last_position(&self, room: Room) -> Output {
        let step = self.answer.and_then(Answer::step);
        let board =
            step.map_or_else(|| self.puzzle.board.clone(), |step| self.puzzle.board.after(step));
        let mut scene = Scene::of(&board, step.map(|player| Turn { player, ai: None }));
        if self.answer.is_some() && !self.puzzle.is_right(step) {
            scene.advice = self.puzzle.answer();
        }
        let rows = BoardView::default().draw(&scene, room);
        Output::showing(format!("\n{}\n{}", self.question.heading, Row::printed(&rows)))
    }

    fn opening(&mut self) -> Result<Output> {
        Ok(self.question.posed())
    }

    fn question(&self) -> Option<String> {
        Some(self.picker.question())
    }

    fn position(&self) -> Output {
        self.question.posed()
    }

    fn rules(&self) -> &'static str {
        even_odd::RULES
    }
}
