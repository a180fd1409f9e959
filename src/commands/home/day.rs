//! What there is to do today.

use anyhow::Result;

use crate::clock::today;
use crate::commands::App;
use crate::history::{Status, Streak};
use crate::play::training::training_of;
use crate::text::{counted, listed};

pub struct Day {
    board: Option<Status>,
    board_streak: Streak,
    is_puzzle_done: bool,
    puzzle_streak: Streak,
    due: usize,
}

impl Day {
    pub fn of(app: &App) -> Result<Self> {
        let (store, player, today) = (app.store()?, &app.session.player, today());
        let (dailies, training) = (store.dailies(player)?, training_of(store, player)?);
        Ok(Self {
            board: dailies.on(today).map(|attempt| attempt.status),
            board_streak: dailies.streak(today),
            is_puzzle_done: training.dailies().contains_key(&today),
            puzzle_streak: training.daily_streak(today),
            due: training.due(today).len(),
        })
    }

    pub fn agenda(&self) -> String {
        let open = [
            matches!(self.board, None | Some(Status::Unfinished))
                .then(|| "the daily board".to_owned()),
            (!self.is_puzzle_done).then(|| "the dots puzzle".to_owned()),
            (self.due > 0).then(|| format!("{} due in training", counted(self.due, "puzzle"))),
        ];
        match &open.into_iter().flatten().collect::<Vec<_>>()[..] {
            [] => "Today: both dailies are done, and no puzzle is due.".to_owned(),
            open => format!("Today: {}.", listed(open, "and")),
        }
    }

    pub fn board(&self) -> String {
        let state = match self.board {
            None => "not played yet",
            Some(Status::Unfinished) => "started",
            Some(_) => "done",
        };
        format!("Today's daily board: {state} (streak {})", self.board_streak.current)
    }

    pub fn puzzle(&self) -> String {
        let state = if self.is_puzzle_done { "done" } else { "not tried yet" };
        format!("Today's dots puzzle: {state} (streak {})", self.puzzle_streak.current)
    }
}
