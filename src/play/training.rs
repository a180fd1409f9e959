//! Which puzzles a player gets next: those that are due, their own mistakes, and then new ones.

use anyhow::{Context, Result};
use chrono::NaiveDate;

use crate::dots::engine::analysis::puzzle::DotsPuzzle;
use crate::dots::engine::analysis::review;
use crate::dots::engine::{OutOfMemory, Solver};
use crate::dots::{Game, Player};
use crate::even_odd::Style;
use crate::even_odd::puzzle::EvenOddPuzzle;
use crate::even_odd::review::EvenOddReview;
use crate::history::training::{HIGHEST_LEVEL, Training};
use crate::history::{
    Answer, Details, Entry, EvenOddDetails, Filter, Kind, Log, Name, Origin, Puzzle, Summary,
};
use crate::random::{Purpose, Seed};
use crate::store::{Order, Store};

/// Of each kind. Older mistakes say little about the player of today.
const GAMES_REVIEWED: u64 = 40;
/// A beginner misses the same idea move after move, and one game would fill many runs.
const MISTAKES_OF_A_DOTS_GAME: usize = 2;
/// However many are due, so that a run is never only old misses.
const NEW_IN_FIVE: usize = 2;
const TABLE_BYTES: usize = 1 << 22;

/// A puzzle, solved and ready to be asked.
pub enum Task {
    Dots(DotsPuzzle),
    EvenOdd(EvenOddPuzzle),
}

pub struct RunOptions {
    /// `None` is both.
    pub kind: Option<Kind>,
    pub count: usize,
    pub seed: Option<Seed>,
}

/// A mistake of the player's, and what share of the game's worth it cost.
struct OwnMistake {
    share: f64,
    puzzle: Puzzle,
    origin: Origin,
}

impl Task {
    pub fn of(puzzle: &Puzzle) -> Result<Self> {
        Ok(match puzzle {
            Puzzle::Dots { size, first, moves } => Self::Dots(
                DotsPuzzle::of(Game::replay(*size, *first, moves.iter().copied())?)
                    .context(OutOfMemory)?,
            ),
            Puzzle::EvenOdd { cells, turns } => {
                Self::EvenOdd(EvenOddPuzzle::solo(cells.clone(), *turns))
            }
        })
    }

    pub fn puzzle(&self) -> Puzzle {
        match self {
            Self::Dots(puzzle) => Puzzle::of_dots(&puzzle.game),
            Self::EvenOdd(puzzle) => Puzzle::of_even_odd(puzzle),
        }
    }

    pub fn is_solved_by(&self, answer: Answer) -> bool {
        match (self, answer) {
            (Self::Dots(puzzle), Answer::Line(pair)) => {
                pair.line(puzzle.game.grid()).is_ok_and(|line| puzzle.right().contains(&line))
            }
            (Self::EvenOdd(puzzle), Answer::Write(_) | Answer::Stop) => {
                puzzle.is_right(answer.step())
            }
            _ => false,
        }
    }

    fn has_few_answers(&self) -> bool {
        match self {
            Self::Dots(puzzle) => puzzle.has_few_answers(),
            Self::EvenOdd(puzzle) => puzzle.has_few_answers(),
        }
    }
}

pub fn training_of(store: &Store, player: &Name) -> Result<Training> {
    Ok(Training(store.attempts(&Filter { player: Some(player.clone()), ..Filter::default() })?))
}

/// The same until an attempt is made or a game is played, so that a list of them holds.
pub fn next_run(
    store: &Store,
    player: &Name,
    today: NaiveDate,
    options: &RunOptions,
) -> Result<Vec<(Task, Origin)>> {
    let training = training_of(store, player)?;
    let kinds = options.kind.map_or(vec![Kind::Dots, Kind::EvenOdd], |kind| vec![kind]);
    let mut run = Vec::new();
    for (puzzle, origin) in training
        .due(today)
        .into_iter()
        .filter(|(puzzle, _)| kinds.contains(&puzzle.kind()))
        .take(options.count - options.count * NEW_IN_FIVE / 5)
    {
        run.push((Task::of(&puzzle)?, origin));
    }
    let is_new = |puzzle: &Puzzle, run: &[(Task, Origin)]| {
        !training.has_met(puzzle) && run.iter().all(|(task, _)| task.puzzle() != *puzzle)
    };

    for OwnMistake { puzzle, origin, .. } in if run.len() < options.count {
        own_mistakes(store, player, &kinds, &training)?
    } else {
        Vec::new()
    } {
        let in_the_run = run.iter().filter(|(_, other)| other.from_game == origin.from_game);
        let asked =
            in_the_run.count() + origin.from_game.map_or(0, |game| training.puzzles_from(game));
        let has_room = puzzle.kind() != Kind::Dots || asked < MISTAKES_OF_A_DOTS_GAME;
        if run.len() < options.count && has_room && is_new(&puzzle, &run) {
            run.extend(
                Some((Task::of(&puzzle)?, origin)).filter(|(task, _)| task.has_few_answers()),
            );
        }
    }

    let seed = options.seed.unwrap_or(Seed::from_bits(training.0.len() as u64));
    let (mut made, mut tries) = (0, 0..);
    while let Some(index) = tries.next().filter(|_| run.len() < options.count) {
        let kind = kinds[made % kinds.len()];
        let level = (usize::from(training.level(kind)) + made / kinds.len())
            .min(HIGHEST_LEVEL.into()) as u8;
        let seed = seed.derive(Purpose::Puzzle, index);
        let task = match kind {
            Kind::EvenOdd => Task::EvenOdd(EvenOddPuzzle::generate(level, seed)),
            _ => Task::Dots(DotsPuzzle::generate(level, seed).context(OutOfMemory)?),
        };
        if is_new(&task.puzzle(), &run) {
            run.push((task, Origin { level: Some(level), ..Origin::default() }));
            made += 1;
        }
    }
    Ok(run)
}

/// Proved ones from finished games, the costliest first.
fn own_mistakes(
    store: &Store,
    player: &Name,
    kinds: &[Kind],
    training: &Training,
) -> Result<Vec<OwnMistake>> {
    let mut own_mistakes = Vec::new();
    for &kind in kinds {
        let filter = Filter { player: Some(player.clone()), game: Some(kind), ..Filter::default() };
        store.each(&filter, Order::Latest(GAMES_REVIEWED), |game| {
            let is_used_up =
                kind == Kind::Dots && training.puzzles_from(game.uuid) >= MISTAKES_OF_A_DOTS_GAME;
            if can_be_proved(&game) && !is_used_up {
                own_mistakes.extend(mistakes_in(&store.load(game.id)?.entry)?);
            }
            Ok(())
        })?;
    }
    own_mistakes.sort_by(|one, other| other.share.total_cmp(&one.share));
    Ok(own_mistakes)
}

/// In AI style a mistake is only an estimate.
fn can_be_proved(game: &Summary) -> bool {
    game.outcome.points.is_some()
        && !matches!(game.details, Details::EvenOdd(EvenOddDetails { style: Style::Ai, .. }))
}

fn mistakes_in(entry: &Entry) -> Result<Vec<OwnMistake>> {
    let origin = Origin { from_game: Some(entry.uuid), ..Origin::default() };
    let mut own_mistakes = Vec::new();
    match &entry.log {
        Log::Dots(log) => {
            let game = log.replay()?;
            let mut solver = Solver::new(game.rewound_to(0).position(), TABLE_BYTES, 1)?;
            for mistake in
                review::of_the_ending(&game, DotsPuzzle::MOST_CHOICES, &mut solver).mistakes
            {
                if mistake.number > log.given && game.moves()[mistake.number - 1].by == Player::A {
                    let puzzle = Puzzle::of_dots(&game.rewound_to(mistake.number - 1));
                    own_mistakes.push(OwnMistake {
                        share: mistake.cost as f64 / game.grid().box_count() as f64,
                        puzzle,
                        origin,
                    });
                }
            }
        }
        Log::EvenOdd(log) => {
            let game = log.replay(entry.seed)?;
            for mistake in EvenOddReview::of(&game)
                .mistakes()
                .into_iter()
                .filter(|mistake| mistake.number > log.given)
            {
                let puzzle = Puzzle::EvenOdd {
                    cells: game.rewound_to(mistake.number - 1).board().clone(),
                    turns: mistake.number - 1,
                };
                own_mistakes.push(OwnMistake {
                    share: mistake.cost as f64 / log.par.unwrap_or(1).max(1) as f64,
                    puzzle,
                    origin,
                });
            }
        }
        Log::Simulation(_) | Log::Match(_) => {}
    }
    Ok(own_mistakes)
}
