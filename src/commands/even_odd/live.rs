//! An Even/Odd game on the live board.

use std::time::Instant;

use anyhow::Result;

use crate::clock::today;
use crate::even_odd::Move;
use crate::even_odd::hint::Hint;
use crate::play::even_odd::{Action, EvenOddPlay, Event};
use crate::ui::command::{Command, Request};
use crate::ui::live::even_odd::{BUTTONS, BoardView, HELP, Pad, Scene, WELCOME, status};
use crate::ui::live::{self, Desk, Layout};
use crate::ui::output::show;
use crate::ui::report::even_odd;

struct Sitting<'a, 'store> {
    play: &'a mut EvenOddPlay<'store>,
    desk: Desk,
    pad: Pad,
    view: BoardView,
    advice: Option<Move>,
    cost_of_help: String,
    turn_began: Instant,
}

/// Until the game is over or the player leaves it. The position stays in the scrollback.
pub fn play(play: &mut EvenOddPlay) -> Result<()> {
    let mut sitting = Sitting {
        cost_of_help: even_odd::cost_of_help(&play.stakes(today())?),
        desk: Desk::open()?,
        pad: Pad::new(play.game().board().size()),
        view: BoardView::default(),
        advice: None,
        turn_began: Instant::now(),
        play,
    };
    sitting.desk.say(WELCOME);
    sitting.run()?;
    sitting.desk.close();

    let game = play.game();
    let rows = BoardView::default()
        .draw(&Scene::of(game.board(), game.turns().last().copied()), live::room_to_print());
    Ok(show(format!(
        "\n{}\n{}",
        live::printed(&rows),
        even_odd::last_turn(game).unwrap_or_default()
    ))?)
}

impl Sitting<'_, '_> {
    fn run(&mut self) -> Result<()> {
        while !self.play.game().is_over() {
            let seconds =
                self.play.outcome().seconds.get() + self.turn_began.elapsed().as_secs_f64();
            self.draw(seconds);
            let Some(input) = self.desk.read(Some(live::until_the_next_tick(seconds)))? else {
                continue;
            };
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

    fn apply(&mut self, action: Action) -> Result<()> {
        let event = self.play.apply(action, self.turn_began.elapsed())?;
        let told = even_odd::event(&event).or_else(|| even_odd::last_turn(self.play.game()));
        self.desk.say(told.unwrap_or_default());
        match event {
            Event::Wrote | Event::TookBack(_) => {
                (self.advice, self.turn_began) = (None, Instant::now())
            }
            Event::Hinted(Hint::Play { step, .. }) => {
                self.advice = Some(step);
                self.pad.point_at(step);
            }
            Event::Hinted(_) | Event::Ended | Event::NothingToUndo => {}
        }
        Ok(())
    }

    fn draw(&mut self, seconds: f64) {
        let game = self.play.game();
        let preview = self.pad.preview(self.desk.text());
        let footnote = match preview {
            Some(step) => even_odd::preview(game, step),
            None if self.play.outcome().assisted => live::ALREADY_ASSISTED.to_owned(),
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
