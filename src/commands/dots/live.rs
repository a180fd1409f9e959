//! A game of dots and boxes on the live board. The engine works on another thread.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::dots::engine::review::outlook_of;
use crate::dots::{Game, Line, PerPlayer, Player};
use crate::play::Planned;
use crate::play::Thinker;
use crate::play::dots::{Action, DotsPlay, Event};
use crate::ui::command::{Command, Request};
use crate::ui::live::dots::{BUTTONS, CHAINS, GridView, HELP, Pad, Scene, WELCOME, status};
use crate::ui::live::{self, Desk, Input, Layout};
use crate::ui::report::dots;
use crate::ui::terminal;
use crate::workers::Job;

/// Between the lines of one turn of the computer's, so that the eye can follow.
const PAUSE: Duration = Duration::from_millis(200);
/// An answer that comes this soon comes before any key is looked at, as it does in a pipe.
const AT_ONCE: Duration = Duration::from_millis(60);
const TICK: Duration = Duration::from_millis(25);

struct Sitting<'a, 'store> {
    play: &'a mut DotsPlay<'store>,
    thinker: Arc<Mutex<Thinker>>,
    desk: Desk,
    pad: Pad,
    view: GridView,
    planned: Planned,
    /// Entered while the engine was at work. Nothing more is read until it has had its turn.
    entered: Option<Input>,
    advice: Option<Line>,
    move_began: Instant,
    has_left: bool,
}

/// Until the game is over or the player leaves it. `first` was entered before the board opened.
pub fn play(play: &mut DotsPlay, first: Option<Input>) -> Result<()> {
    let mut sitting = Sitting {
        thinker: Arc::new(Mutex::new(play.thinker()?)),
        desk: Desk::open()?,
        pad: Pad::new(play.game().grid()),
        view: GridView::default(),
        planned: Planned::default(),
        entered: first,
        advice: None,
        move_began: Instant::now(),
        has_left: false,
        play,
    };
    sitting.desk.say(WELCOME);
    while !sitting.play.game().is_over() && !sitting.has_left {
        if sitting.play.is_computers_move() {
            sitting.computers_move()?
        } else {
            sitting.persons_move()?
        }
    }
    sitting.desk.close();
    if let (Some(input), false) = (sitting.entered, sitting.has_left) {
        input.unread();
    }
    Ok(())
}

/// The grid as it stays in the scrollback.
pub fn picture_of(game: &Game) -> String {
    live::printed(&GridView::default().draw(&Scene::of(game), live::room_to_print()))
}

impl Sitting<'_, '_> {
    fn persons_move(&mut self) -> Result<()> {
        match self.planned.next(self.play.game()) {
            Ok(Some(line)) => return self.apply(Action::Draw(line), self.move_began.elapsed()),
            Ok(None) => {}
            Err(reason) => self.desk.refuse(reason),
        }
        let seconds = self.draw(&format!("{} to move", self.play.game().to_move()));
        let input = match self.entered.take() {
            None => self.desk.read(Some(live::until_the_next_tick(seconds)))?,
            entered => entered,
        };
        let Some(input) = input else { return Ok(()) };
        if input.is(CHAINS) {
            self.view.shades_chains ^= true;
            return Ok(());
        }
        match self.pad.handle(input, self.play.game()) {
            Ok(Some(Command::Move(lines))) => self.planned.add(lines),
            Ok(Some(Command::Request(Request::Hint))) => self.hint()?,
            Ok(Some(Command::Request(Request::Undo))) => {
                self.apply(Action::Undo, Duration::ZERO)?
            }
            Ok(Some(Command::Request(Request::Help))) => self.desk.toggle_help(),
            Ok(Some(Command::Request(Request::Quit))) => self.has_left = true,
            Ok(Some(Command::Request(Request::Board)) | None) => {}
            Err(reason) => self.desk.refuse(reason),
        }
        Ok(())
    }

    fn computers_move(&mut self) -> Result<()> {
        let goes_again = self.play.game().moves().last().is_some_and(|played| played.boxes > 0);
        let job = self.think(|thinker, game, stop| {
            let began = Instant::now();
            (thinker.reply(game, Some(stop)), began.elapsed())
        });
        let pause = if goes_again { PAUSE } else { Duration::ZERO };
        let doing = format!("{} is thinking", self.play.game().to_move());
        let Some((best, took)) = self.wait_for(&job, pause, &doing)? else { return Ok(()) };
        let best = best.context("the computer found no line to draw")?;
        let outlook = best.margin.map(|margin| outlook_of(self.play.game(), margin));
        self.apply(Action::Draw(best.line), took)?;
        if let Some(lead) = outlook.filter(|_| self.play.is_a_trial()) {
            self.desk.add(&format!("With best play: {}.", dots::outlook(lead)));
        }
        Ok(())
    }

    fn hint(&mut self) -> Result<()> {
        let job = self.think(|thinker, game, stop| thinker.advice(game, Some(stop)));
        let Some(advice) = self.wait_for(&job, Duration::ZERO, "Looking for a hint")? else {
            return Ok(());
        };
        let Some(best) = advice? else { return Ok(()) };
        self.apply(Action::TakeHint(best), Duration::ZERO)?;
        self.advice = Some(best.line);
        self.pad.point_at(best.line);
        Ok(())
    }

    fn think<T: Send + 'static>(&self, work: fn(&mut Thinker, &Game, &AtomicBool) -> T) -> Job<T> {
        let (thinker, game) = (Arc::clone(&self.thinker), self.play.game().clone());
        Job::start(move |stop| {
            work(&mut thinker.lock().unwrap_or_else(PoisonError::into_inner), &game, stop)
        })
    }

    /// Keeps the board alive until the job is done and `pause` has passed. Somebody who has typed
    /// ahead is not kept waiting for the pause. `None` if the player leaves.
    fn wait_for<T: Send + 'static>(
        &mut self,
        job: &Job<T>,
        pause: Duration,
        doing: &str,
    ) -> Result<Option<T>> {
        self.draw(doing);
        let (began, mut result) = (Instant::now(), job.wait(AT_ONCE));
        loop {
            let is_hurried =
                self.entered.is_some() || !self.planned.is_empty() || terminal::has_input();
            if result.is_some() && (is_hurried || began.elapsed() >= pause) {
                return Ok(result);
            }
            match &self.entered {
                Some(input) if input.is_quit() && self.planned.is_empty() => {
                    self.has_left = true;
                    return Ok(None);
                }
                Some(_) => result = job.wait(TICK),
                None => {
                    let input = self.desk.read(Some(TICK))?;
                    self.meanwhile(input);
                    result = result.or_else(|| job.wait(Duration::ZERO));
                }
            }
            let dots = ".".repeat(began.elapsed().as_millis() as usize / 300 % 4);
            self.draw(&format!("{doing}{dots:3}"));
        }
    }

    fn meanwhile(&mut self, input: Option<Input>) {
        match input {
            Some(Input::Arrow(direction)) => self.pad.step(direction),
            Some(Input::Button("help")) => self.desk.toggle_help(),
            // These aim at a position that is about to change.
            Some(Input::Enter | Input::Spot { .. } | Input::Button("take")) => {}
            other => self.entered = other,
        }
    }

    fn apply(&mut self, action: Action, took: Duration) -> Result<()> {
        let event = self.play.apply(action, took)?;
        let game = self.play.game();
        let has_person_moved =
            game.moves().iter().any(|played| Some(played.by) != self.play.computer());
        self.desk.say(match event {
            Event::Drew if has_person_moved => dots::last_turn(game),
            Event::Drew => format!("{} {WELCOME}", dots::last_turn(game)),
            _ => dots::event(&event, game),
        });
        if let (Event::Drew, Some(remark)) = (&event, dots::remark(self.play)) {
            self.desk.add(&remark);
        }
        if matches!(event, Event::Drew | Event::TookBack(_)) {
            (self.advice, self.move_began) = (None, Instant::now());
        }
        if let (Action::Draw(line), true) = (action, self.view.is_scrolling) {
            self.pad.follow(line);
        }
        Ok(())
    }

    /// Gives the seconds on A's clock.
    fn draw(&mut self, prompt: &str) -> f64 {
        let (game, opponent, outcome) =
            (self.play.game(), self.play.log().opponent, self.play.outcome());
        let running =
            if game.to_move() == Player::A { self.move_began.elapsed() } else { Duration::ZERO };
        let seconds = outcome.seconds.get() + running.as_secs_f64();
        let level = format!("{opponent:#}");
        let names = Player::BOTH.map(|player| match self.play.computer() {
            None => "has",
            Some(computer) if computer == player => &level,
            Some(_) => "you",
        });
        let is_timed = self.play.computer().is_some() && !self.play.is_a_trial();
        let status = status(game, PerPlayer(names), is_timed.then_some(seconds));
        let footnote = match outcome.assisted {
            _ if self.play.is_a_trial() => live::A_TRIAL,
            true => live::ALREADY_ASSISTED,
            false => dots::COST_OF_HELP,
        };
        let scene = Scene {
            cursor: self.pad.cursor(self.desk.text()),
            advice: self.advice,
            ..Scene::of(game)
        };
        let layout = Layout { status, buttons: &BUTTONS, footnote, help: HELP, prompt };
        self.desk.draw(layout, |room| self.view.draw(&scene, room));
        seconds
    }
}
