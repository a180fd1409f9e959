//! An Even/Odd game on the live board.

use std::time::Instant;

use anyhow::Result;

use crate::clock::today;
use crate::even_odd::hint::hint;
use crate::even_odd::{Game, Move};
use crate::play::even_odd::{Action, EvenOddPlay, Event};
use crate::ui::command::{Command, Request};
use crate::ui::live::even_odd::{BUTTONS, BoardView, HELP, Pad, Scene, WELCOME, status};
use crate::ui::live::{self, Desk, Input, Layout};
use crate::ui::report::even_odd;

struct Sitting<'a, 'store> {
    play: &'a mut EvenOddPlay<'store>,
    desk: Desk,
    pad: Pad,
    view: BoardView,
    advice: Option<Move>,
    cost_of_help: String,
    turn_began: Instant,
    was_asked_to_end: bool,
}

/// Until the game is over or the player leaves it. `first` was entered before the board opened.
pub fn play(play: &mut EvenOddPlay, first: Option<Input>) -> Result<()> {
    let mut sitting = Sitting {
        cost_of_help: if play.is_a_trial() {
            live::A_TRIAL.to_owned()
        } else {
            even_odd::cost_of_help(&play.stakes(today())?)
        },
        desk: Desk::open()?,
        pad: Pad::new(play.game().board().size()),
        view: BoardView::default(),
        advice: None,
        turn_began: Instant::now(),
        was_asked_to_end: false,
        play,
    };
    sitting.desk.say(WELCOME);
    sitting.run(first)?;
    sitting.desk.close();
    Ok(())
}

/// The board as it stays in the scrollback.
pub fn picture_of(game: &Game) -> String {
    live::printed(
        &BoardView::default()
            .draw(&Scene::of(game.board(), game.turns().last().copied()), live::room_to_print()),
    )
}

impl Sitting<'_, '_> {
    fn run(&mut self, mut entered: Option<Input>) -> Result<()> {
        while !self.play.game().is_over() {
            let seconds =
                self.play.outcome().seconds.get() + self.turn_began.elapsed().as_secs_f64();
            self.draw(seconds);
            if entered.is_none() {
                entered = self.desk.read(Some(live::until_the_next_tick(seconds)))?;
            }
            let Some(input) = entered.take() else { continue };
            if self.is_a_slip(&input) {
                self.desk.warn("Not every sum is right, so that would lose. Press it again to end anyway; Esc keeps the game for later.".to_owned());
                continue;
            }
            match self.pad.handle(input) {
                Ok(Some(Command::Move(action))) => self.apply(action)?,
                Ok(Some(Command::Request(Request::Hint))) => self.apply(Action::Hint)?,
                Ok(Some(Command::Request(Request::Undo))) => self.apply(Action::Undo)?,
                Ok(Some(Command::Request(Request::Help))) => self.desk.toggle_help(),
                Ok(Some(Command::Request(Request::Quit))) => break,
                Ok(Some(Command::Request(Request::Board)) | None) => {}
                Err(reason) => self.desk.refuse(reason),
            }
        }
        Ok(())
    }

    /// The key for ending is next to the one for undo, so a loss takes two presses.
    fn is_a_slip(&mut self, input: &Input) -> bool {
        let would_lose = *input == Input::Button("end") && !self.play.game().board().is_winning();
        self.was_asked_to_end = would_lose && !self.was_asked_to_end;
        self.was_asked_to_end
    }

    fn apply(&mut self, action: Action) -> Result<()> {
        let event = self.play.apply(action, self.turn_began.elapsed())?;
        let game = self.play.game();
        let told =
            even_odd::event(&event).or_else(|| even_odd::last_turn(game)).unwrap_or_default();
        let told = match event {
            Event::Wrote if self.play.is_a_trial() && !game.is_over() => {
                format!("{told} Best now: {}", even_odd::hint::hint(&hint(game)))
            }
            _ => told,
        };
        let is_news = event == Event::Wrote && game.board().is_winning() && !self.play.is_a_trial();
        self.desk.say(if is_news {
            format!("{told} Every sum is right: F4 or 99 ends the game in a win.")
        } else {
            told
        });
        match event {
            Event::Wrote | Event::TookBack(_) => {
                (self.advice, self.turn_began) = (None, Instant::now())
            }
            Event::Hinted(hint) => {
                self.advice = hint.step();
                if let Some(step) = self.advice {
                    self.pad.point_at(step);
                }
            }
            Event::Ended | Event::NothingToUndo => {}
        }
        Ok(())
    }

    fn draw(&mut self, seconds: f64) {
        let game = self.play.game();
        let preview = self.pad.preview(self.desk.text());
        let footnote = match preview {
            Some(step) => even_odd::preview(game.board(), game.turns().len(), step),
            None if self.play.outcome().assisted && !self.play.is_a_trial() => {
                live::ALREADY_ASSISTED.to_owned()
            }
            None => self.cost_of_help.clone(),
        };
        let board = preview.map_or_else(|| game.board().clone(), |step| game.board().after(step));
        let scene = Scene {
            cursor: self.pad.cursor(self.desk.text()),
            advice: self.advice,
            background: self.desk.background,
            ..Scene::of(&board, game.turns().last().copied())
        };
        let status = status(game, self.play.log().par, seconds);
        let layout = Layout {
            status,
            buttons: &BUTTONS,
            footnote: &footnote,
            help: HELP,
            prompt: &self.pad.prompt(),
        };
        self.desk.draw(layout, |room| self.view.draw(&scene, room));
    }
}
