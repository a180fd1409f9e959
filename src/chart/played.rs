//! The chart of a game that a person played.

use super::axis::Axis;
use super::canvas::{BLUE, GREEN, Heading, MUTED, ORANGE, PALE_BLUE, PALE_ORANGE, RED};
use super::figure::{Figure, Fill, Marker, Panel, Scale, Series, SeriesStyle, numbered};
use super::side_panel::SidePanel;
use crate::dots::engine::analysis::review::{DotsReview, Proof};
use crate::dots::{self, Player};
use crate::even_odd::ai::chance;
use crate::even_odd::review::EvenOddReview;
use crate::even_odd::{self, Move, Style};
use crate::history::{DotsLog, EvenOddLog};

const HOLLOW: SeriesStyle = SeriesStyle::Bars { slot: 0, of: 1, fill: Fill::Hollow };

pub fn even_odd(heading: Heading, log: &EvenOddLog, game: even_odd::Game) -> Figure {
    let own = numbered(log.turns().map(|turn| turn.player.value.into()));
    let ai = numbered(log.turns().filter_map(|turn| Some(turn.ai?.value.into())));
    let seconds = numbered(log.turns().map(|turn| turn.seconds.get()));
    let values = Scale {
        axis: Axis::whole("Value written", 0.0, Move::MAX_VALUE.into()),
        series: vec![
            Series::new("Player's value", BLUE, SeriesStyle::Line(Marker::Disc), own),
            Series::new("AI's value", ORANGE, SeriesStyle::Line(Marker::Square), ai),
        ],
    };
    let seconds =
        Series::new("Seconds (right axis)", MUTED, SeriesStyle::Dashed(Marker::Ring), seconds);
    let mut panels = vec![Panel::of(values).with_seconds("Seconds", seconds)];
    if log.par.is_some() && !game.turns().is_empty() {
        panels.push(Panel::of(if log.style == Style::Ai { risks(&game) } else { costs(&game) }));
    }
    let last = panels
        .iter()
        .flat_map(Panel::series)
        .filter_map(|series| series.points.last())
        .fold(1.0, |last, &(x, _)| x.max(last));
    Figure {
        heading,
        x: Axis::steps("Turn", 1, last as usize),
        panels,
        when_empty: "No turns were played",
        side_panel: Some(SidePanel::Board(game)),
    }
}

fn costs(game: &even_odd::Game) -> Scale {
    let review = EvenOddReview::of(game);
    let reach = numbered(review.turns.iter().map(|turn| turn.after_ai.unwrap_or(0) as f64));
    let costs =
        review.mistakes().into_iter().map(|mistake| (mistake.number as f64, mistake.cost as f64));
    let (turns, stop): (Vec<_>, Vec<_>) =
        costs.partition(|&(number, _)| number as usize <= review.turns.len());
    let series = vec![
        Series::new("What the turn cost", RED, SeriesStyle::BARS, turns),
        Series::new("Cost of stopping", RED, HOLLOW, stop),
        Series::new("Best score in reach", GREEN, SeriesStyle::Line(Marker::Ring), reach),
    ];
    Scale::counting("Points", series)
}

fn risks(game: &even_odd::Game) -> Scale {
    let (mut risked, mut left) = (Vec::new(), Vec::new());
    for (turn, spent) in game.turns().iter().zip(0..) {
        let (before, after) = (game.rewound_to(spent), game.rewound_to(spent + 1));
        let made =
            chance::before_the_answer(&before.board().after(turn.player), after.turns_left()).value;
        risked.push(100.0 * (chance::best(before.board(), before.turns_left()).value - made));
        left.push(100.0 * chance::best(after.board(), after.turns_left()).value);
    }
    let series = vec![
        Series::new(
            "Chance that the turn risked",
            RED,
            SeriesStyle::BARS,
            numbered(risked).filter(|&(_, risk)| risk >= 0.5),
        ),
        Series::new(
            "Best chance after the AI",
            GREEN,
            SeriesStyle::Line(Marker::Ring),
            numbered(left),
        ),
    ];
    Scale { axis: Axis::whole("% chance to win", 0.0, 100.0), series }
}

/// `proofs` are what reviews have stored, by position.
pub fn dots(heading: Heading, log: &DotsLog, game: dots::Game, proofs: &[Option<Proof>]) -> Figure {
    let scores = log.running_score(Player::A).zip(log.running_score(Player::B));
    let leads = numbered(scores.map(|(a, b)| f64::from(a) - f64::from(b))).collect();
    let names = ["A ahead".to_owned(), format!("B ({:#}) ahead", log.opponent)];
    let mut panels = vec![Panel::of(Scale::counting(
        "A's lead in boxes",
        by_side(leads, names, [PALE_BLUE, PALE_ORANGE]),
    ))];

    let review = DotsReview::of(&game, proofs);
    if proofs.iter().any(Option::is_some) {
        let known: Vec<_> = (1..)
            .zip(&review.outlook[1..])
            .filter_map(|(number, &lead)| Some((f64::from(number), f64::from(lead?))))
            .collect();
        let level = known.iter().copied().filter(|&(_, lead)| lead == 0.0).collect::<Vec<_>>();
        let mut series =
            by_side(known, ["A winning".to_owned(), "B winning".to_owned()], [BLUE, ORANGE]);
        series.push(Series::new("Drawn", MUTED, SeriesStyle::BARS, level));
        let losing = review.losing_move.and_then(|number| Some((number, review.outlook[number]?)));
        series.extend(losing.map(|(number, lead)| {
            Series::new(
                format!("Move {number} lost the game"),
                RED,
                SeriesStyle::Marks(Marker::Cross),
                [(number as f64, lead.into())],
            )
        }));
        panels.push(Panel::of(Scale::counting("With best play", series)));
    }

    let times = |player: Player| {
        let moves = numbered(
            log.standing().map(|logged| logged.seconds.map_or(0.0, |seconds| seconds.get())),
        )
        .zip(log.standing());
        moves
            .filter(move |(_, logged)| logged.by == player && logged.seconds.is_some())
            .map(|(point, _)| point)
    };
    let series = vec![
        Series::new("A's time", BLUE, SeriesStyle::Marks(Marker::Disc), times(Player::A)),
        Series::new("B's time", ORANGE, SeriesStyle::Marks(Marker::Ring), times(Player::B)),
    ];
    panels.push(Panel::of(Scale::counting("Seconds", series)));

    let losing = review.losing_move.map(|number| game.moves()[number - 1].line);
    Figure {
        heading,
        x: Axis::steps("Move", 1, game.moves().len()),
        panels,
        when_empty: "No moves were played",
        side_panel: Some(SidePanel::Grid { game, losing }),
    }
}

/// Bars above zero for A, and below it for B.
fn by_side(
    leads: Vec<(f64, f64)>,
    [a, b]: [String; 2],
    colours: [plotters::style::RGBColor; 2],
) -> Vec<Series> {
    let side = |sign: f64| leads.iter().copied().filter(move |&(_, lead)| lead * sign > 0.0);
    vec![
        Series::new(a, colours[0], SeriesStyle::BARS, side(1.0)),
        Series::new(b, colours[1], SeriesStyle::BARS, side(-1.0)),
    ]
}
