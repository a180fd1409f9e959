//! The chart of one entry of the history.

use super::axis::{Axis, round_step};
use super::canvas::{BLUE, GREEN, Heading, MUTED, ORANGE, PALE_BLUE};
use super::figure::{Figure, Look, Marker, Panel, Scale, Series, numbered};
use super::picture::Chart;
use crate::dots::Player;
use crate::dots::simulation::Tally;
use crate::even_odd::Move;
use crate::history::{DotsLog, EvenOddLog, Fault, GameId, Log, MatchLog, Summary};
use crate::text::{counted, grouped, with_interval};

/// The words that a picture of a game goes by.
pub struct Caption {
    pub what: String,
    pub verdict: String,
}

pub fn file_stem(id: GameId) -> String {
    format!("game-{id}")
}

/// `outlook` is A's final lead under perfect play after each number of moves of a dots game, as
/// far as it is known. It may be empty.
pub fn of_game(
    game: &Summary,
    caption: Caption,
    log: &Log,
    outlook: &[Option<i32>],
) -> Result<Chart, Fault> {
    let heading = |result: String| Heading {
        title: format!("Game {}: {}", game.id, caption.what),
        subtitle: format!(
            "{result}  ·  {}  ·  {}",
            game.player.short(30),
            game.started_at.format("%Y-%m-%d %H:%M")
        ),
    };
    let figure = match log {
        Log::EvenOdd(log) => turns(heading(caption.verdict), log),
        Log::Dots(log) => scores(heading(caption.verdict), log, outlook),
        Log::Simulation(log) => {
            let tally = log.tally()?;
            let result = format!("The first mover won {}", with_interval(tally.first_mover_wins()));
            distribution(
                heading(format!("{}  ·  {result}", counted(tally.rounds(), "round"))),
                &tally,
            )
        }
        Log::Match(log) => {
            let result =
                format!("{:#} won {}", log.levels[Player::A], with_interval(log.wins(Player::A)));
            running_wins(heading(format!("{}  ·  {result}", counted(log.games.len(), "game"))), log)
        }
    };
    Ok(Chart::figure(file_stem(game.id), figure))
}

fn turns(heading: Heading, log: &EvenOddLog) -> Figure {
    let own = numbered(log.turns().map(|turn| turn.player.value.into()));
    let ai = numbered(log.turns().filter_map(|turn| Some(turn.ai?.value.into())));
    let seconds = numbered(log.turns().map(|turn| turn.seconds.get()));
    let values = Scale {
        axis: Axis::whole("Value written", 0.0, Move::MAX_VALUE.into()),
        series: vec![
            Series::new("Player's value", BLUE, Look::Line(Marker::Disc), own),
            Series::new("AI's value", ORANGE, Look::Line(Marker::Square), ai),
        ],
    };
    let seconds = Series::new("Seconds (right axis)", MUTED, Look::Dashed(Marker::Ring), seconds);
    Figure {
        heading,
        x: Axis::steps("Turn", 1, log.turns().count()),
        panels: vec![Panel::of(values).with_seconds("Seconds", seconds)],
        when_empty: "No turns were played",
    }
}

fn scores(heading: Heading, log: &DotsLog, outlook: &[Option<i32>]) -> Figure {
    let of = |player| numbered(log.running_score(player).map(f64::from));
    let series = vec![
        Series::new("A", BLUE, Look::Line(Marker::Disc), of(Player::A)),
        Series::new(
            format!("B ({:#})", log.opponent),
            ORANGE,
            Look::Dashed(Marker::Square),
            of(Player::B),
        ),
    ];
    let mut panels = vec![Panel::of(Scale::counting("Boxes", series))];
    if !outlook.is_empty() {
        let known = (1..)
            .zip(&outlook[1..])
            .filter_map(|(number, &lead)| Some((f64::from(number), lead?.into())));
        let series =
            Series::new("A's final lead with best play, where proved", GREEN, Look::BARS, known);
        panels.push(Panel::of(Scale::counting("A's final lead", vec![series])));
    }
    Figure {
        heading,
        x: Axis::steps("Move", 1, log.standing().count()),
        panels,
        when_empty: "No moves were played",
    }
}

fn distribution(heading: Heading, tally: &Tally) -> Figure {
    let rounds = tally.first_mover().0;
    let width = round_step(rounds.len() as f64 / 150.0).max(1.0) as usize;
    let counts = rounds.chunks(width).map(|bin| bin.iter().sum::<u64>() as f64);
    let x = match width {
        1 => Axis::steps("Boxes won by the first mover", 0, rounds.len() - 1),
        _ => Axis::named(
            &format!("Boxes won by the first mover, in groups of {width}"),
            (0..rounds.len()).step_by(width).map(grouped).collect(),
        ),
    };
    let places = (u32::from(width > 1)..).map(f64::from);
    let series = Series::new("Rounds with that score", PALE_BLUE, Look::BARS, places.zip(counts));
    Figure {
        heading,
        x,
        panels: vec![Panel::of(Scale::counting("Rounds", vec![series]))],
        when_empty: "",
    }
}

fn running_wins(heading: Heading, log: &MatchLog) -> Figure {
    let every = log.games.len().div_ceil(500).max(1);
    let series = |player: Player, ink, look| {
        let wins = log.games.iter().scan(0.0, move |wins, game| {
            *wins += f64::from(game.winner() == Some(player));
            Some(*wins)
        });
        let shown = numbered(wins).skip((log.games.len().max(1) - 1) % every).step_by(every);
        Series::new(format!("{player} ({:#})", log.levels[player]), ink, look, shown)
    };
    let series = vec![
        series(Player::A, BLUE, Look::Line(Marker::Disc)),
        series(Player::B, ORANGE, Look::Dashed(Marker::Square)),
    ];
    Figure {
        heading,
        x: Axis::steps("Game", 1, log.games.len()),
        panels: vec![Panel::of(Scale::counting("Wins so far", series))],
        when_empty: "",
    }
}
