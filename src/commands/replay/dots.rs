//! A game of dots and boxes, to step through.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::stepping::Replayed;
use crate::commands::dots::{live, moves};
use crate::commands::{App, thinking};
use crate::dots::engine::guess;
use crate::dots::engine::review::{DotsReview, idea_missed, outlook_of};
use crate::dots::{Game, PerPlayer};
use crate::history::{DotsLog, Opponent};
use crate::play::Analysis;
use crate::play::dots::DotsPlay;
use crate::random::Seed;
use crate::text::joined;
use crate::ui::live::dots::{CHAINS, GridView, Scene, status};
use crate::ui::live::replay::Bar;
use crate::ui::live::{Button, Input, Row};
use crate::ui::output::say;
use crate::ui::report::dots::{self, grid, why};
use crate::ui::report::lessons::Lesson;
use crate::ui::terminal::Size;

pub struct DotsReplay<'a> {
    analysis: Analysis<'a>,
    opponent: Opponent,
    time_ms: Option<u32>,
    review: Option<DotsReview>,
    /// A's final lead at each position, from a few sampled games. Made once the board is live.
    guesses: Vec<i32>,
    view: GridView,
}

impl<'a> DotsReplay<'a> {
    pub fn of(analysis: Analysis<'a>, opponent: Opponent, time_ms: Option<u32>) -> Self {
        Self {
            analysis,
            opponent,
            time_ms,
            review: None,
            guesses: Vec::new(),
            view: GridView::default(),
        }
    }

    fn game_at(&self, at: usize) -> Game {
        self.analysis.game().rewound_to(at)
    }

    fn outlook(&self, at: usize) -> Option<String> {
        Some(match (self.review.as_ref()?.outlook[at], self.guesses.get(at)) {
            (Some(lead), _) => format!("With best play: {} (proved).", dots::outlook(lead)),
            (None, guess) => format!("Not proved; an estimate says {}.", dots::outlook(*guess?)),
        })
    }
}

impl Replayed for DotsReplay<'_> {
    const SIDES: [&'static str; 2] = ["A", "B"];
    const BUTTONS: &'static [Button] = &[CHAINS];

    fn last(&self) -> usize {
        self.analysis.game().moves().len()
    }

    fn reveal(&mut self) {
        self.review = Some(self.analysis.review());
    }

    fn poll(&mut self) -> Result<bool> {
        if self.review.is_none() {
            return Ok(false);
        }
        if self.guesses.is_empty() {
            thinking::begin(&mut self.analysis, self.time_ms)?;
            self.guesses = (0..=self.last())
                .map(|at| self.game_at(at))
                .map(|game| outlook_of(&game, guess(game.position())))
                .collect();
        }
        self.analysis.gather(Duration::ZERO)?;
        self.reveal();
        Ok(self.analysis.is_running())
    }

    fn mistakes(&self) -> Vec<usize> {
        self.review
            .iter()
            .flat_map(|review| &review.mistakes)
            .map(|mistake| mistake.number)
            .collect()
    }

    fn bars(&self) -> Vec<Bar> {
        let outlook = self.review.iter().flat_map(|review| &review.outlook);
        outlook
            .zip(&self.guesses)
            .map(|(proved, &guess)| Bar {
                value: proved.unwrap_or(guess).into(),
                is_proved: proved.is_some(),
            })
            .collect()
    }

    fn status(&self, at: usize) -> Vec<Row> {
        let mut status = status(&self.game_at(at), PerPlayer(["has", "has"]), None);
        status.push(Row::plain(format!("Move {at} of {}", self.last())));
        status
    }

    fn comment(&self, at: usize) -> String {
        let (game, then) = (self.analysis.game(), self.game_at(at));
        let mistake = self
            .review
            .as_ref()
            .and_then(|review| Some(why::mistake(game, review, review.mistake(at)?)));
        let lesson = self
            .review
            .as_ref()
            .and_then(|review| review.mistake(at))
            .map(|mistake| Lesson::from(idea_missed(game, mistake)));
        let told =
            mistake.or_else(|| dots::last_move(&then).map(|told| format!("Move {at}: {told}")));
        let told = told.unwrap_or_else(|| format!("The start, with {} to move.", then.to_move()));
        let outlook = if then.is_over() { Some(dots::result(&then)) } else { self.outlook(at) };
        joined([Some(told), outlook, lesson.map(Lesson::pointer)].into_iter().flatten(), " ")
    }

    fn printed(&self, at: usize) -> String {
        let game = self.game_at(at);
        format!("{}\n{}", grid::coloured(&game), dots::score(&game))
    }

    fn draw(&mut self, at: usize, room: Size) -> Vec<Row> {
        let advice = self
            .review
            .as_ref()
            .and_then(|review| review.mistake(at))
            .map(|mistake| mistake.better);
        self.view.draw(&Scene { advice, ..Scene::of(&self.analysis.game().rewound_to(at)) }, room)
    }

    fn press(&mut self, input: &Input) -> bool {
        self.view.shades_chains ^= input.is(CHAINS);
        input.is(CHAINS)
    }

    fn best(&self, at: usize) -> Option<(usize, String)> {
        let review = self.review.as_ref()?;
        let from = if review.mistake(at).is_some() { at - 1 } else { at };
        Some((from, self.analysis.game().name(review.best[from]?).to_string()))
    }

    fn try_a_line(&self, at: usize, first: Option<Input>) -> Result<String> {
        let mut trial = DotsPlay::trial(self.game_at(at), thinking::USUAL_TIME_MS);
        live::play(&mut trial, first)?;
        Ok(match trial.game().is_over() {
            true => {
                format!("That line ends so: {} This is the game again.", dots::result(trial.game()))
            }
            false => "This is the game again.".to_owned(),
        })
    }

    fn is_over_at(&self, at: usize) -> bool {
        self.game_at(at).is_over()
    }

    fn play_on(self, app: &App, at: usize) -> Result<()> {
        let (start, opponent) = (self.game_at(at), self.opponent);
        drop(self);
        ensure!(
            start.began_empty(),
            "a game from a diagram has no moves to record. Try a line instead, with Enter."
        );
        let log = DotsLog::new(&start, opponent, thinking::USUAL_TIME_MS);
        // From the very start no move shows that the game was seen before, so a hint does.
        let log = DotsLog { hints: (at == 0).into(), ..log };
        let play = DotsPlay::start(
            app.writable_store()?,
            &app.session,
            Seed::of_game_or_fresh(None, 0),
            log,
        )?;
        say(format!(
            "Game {}: played on after move {at}, as an assisted game. You are A; B is {opponent:#}.",
            play.id()?
        ))?;
        moves::play(app, play, None).map(drop)
    }
}
