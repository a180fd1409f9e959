//! What is said about games and matches of dots and boxes.

use super::sketch::Plot;
use super::table::{Table, or_dash};
use crate::dots::engine::review::DotsReview;
use crate::dots::{Game, PerPlayer, Played, Player};
use crate::history::stats::Record;
use crate::history::{DotsLog, LoggedMove, MatchLog, Opponent};
use crate::text::{counted, grouped};

pub const GOAL: &str = "Dots and boxes: take turns to join two neighbouring dots. \
    Closing a box wins it, and you move again. Most boxes wins.";

pub const SIZE_PROMPT: &str = "Size in dots (like 4 or 3x5)";

pub const HOW_TO_MOVE: &str =
    "Type two neighbouring dots, like 0 1.\nYou can also type help, hint, undo or quit.";

pub fn score(game: &Game) -> String {
    let PerPlayer([a, b]) = game.score();
    format!("Score: A {a}, B {b}.")
}

/// On a grid that fills the screen, nothing above it can be read, so the last move is repeated.
pub fn prompt(game: &Game) -> String {
    let last = game.moves().last().filter(|_| game.grid().rows() > 10);
    let last = last.map(|played| format!("{} drew {}. ", played.by, game.name(played.line)));
    format!("{}{} {} to move", last.unwrap_or_default(), score(game), game.to_move())
}

/// "B drew 4-5, closed two boxes and goes again."
pub fn last_move(game: &Game) -> Option<String> {
    let &Played { by, line, boxes } = game.moves().last()?;
    let closed = ["no box", "one box", "two boxes"][usize::from(boxes)];
    let drew = format!("{by} drew {}", game.name(line));
    Some(match boxes {
        _ if game.is_over() => format!("{drew} and closed {closed}, which ends the game."),
        0 => format!("{drew} and closed {closed}; {} moves next.", by.other()),
        _ => format!("{drew}, closed {closed} and goes again."),
    })
}

pub fn result(game: &Game) -> String {
    let PerPlayer([a, b]) = game.score();
    match game.leader() {
        _ if !game.is_over() => {
            format!("Unfinished. {} {} is to move.", score(game), game.to_move())
        }
        Some(winner) => {
            format!("{winner} wins, {} to {}.", counted(a.max(b), "box"), grouped(a.min(b)))
        }
        None => format!("A draw, {} each.", counted(a, "box")),
    }
}

/// The result as told to the person who was A.
pub fn verdict(game: &Game, opponent: Opponent) -> String {
    let personal = match game.leader().filter(|_| opponent != Opponent::Human) {
        Some(Player::A) => console::style("You won! ").green().bold(),
        Some(Player::B) => console::style("You lost. ").red().bold(),
        None => console::style(""),
    };
    format!("{personal}{}", result(game))
}

pub fn sketch(log: &DotsLog) -> String {
    let [a, b] = Player::BOTH.map(|player| log.running_score(player).collect::<Vec<_>>());
    let top = a.iter().chain(&b).copied().max().unwrap_or(0);
    Plot {
        series: [('A', &a), ('B', &b)],
        top,
        step: "move",
        key: "Boxes of A and of B; * is both",
    }
    .draw(&[])
}

pub fn session_totals(record: &Record) -> String {
    let Record { games, won, lost, drawn, .. } = record;
    format!(
        "This session: {} of dots and boxes, {won} won, {lost} lost, {drawn} drawn.",
        counted(games, "game")
    )
}

/// `moves` are those that stand in `game`.
pub fn moves(game: &Game, moves: &[LoggedMove], review: Option<&DotsReview>) -> String {
    let headings =
        [">Move", "By", "Line", ">Boxes", "Score", ">Seconds", "With best play", "Mistake"];
    let mut table = Table::new(&headings[..if review.is_some() { 8 } else { 6 }]);
    let mut score = PerPlayer([0; 2]);
    for (index, logged) in moves.iter().enumerate() {
        score[logged.by] += u32::from(logged.boxes);
        let mut row = vec![
            (index + 1).to_string(),
            logged.by.to_string(),
            logged.pair.to_string(),
            or_dash((logged.boxes > 0).then_some(logged.boxes)),
            format!("{}:{}", score[Player::A], score[Player::B]),
            or_dash(logged.seconds),
        ];
        if let Some(review) = review {
            row.push(match review.outlook[index + 1] {
                None => "not known".to_owned(),
                Some(0) => "draw".to_owned(),
                Some(lead) => {
                    format!("{} by {}", if lead > 0 { Player::A } else { Player::B }, lead.abs())
                }
            });
            row.extend(review.mistakes[index].map(|mistake| {
                format!(
                    "-{}; better {}",
                    counted(mistake.boxes_lost, "box"),
                    game.name(mistake.better)
                )
            }));
        }
        table.add(row);
    }
    table.render()
}

pub fn review_scope(review: &DotsReview) -> String {
    match review.exact_from() {
        1 => "Every move was judged exactly.".to_owned(),
        first => format!(
            "Moves before {first} could not be solved in time, and are not judged. --time-ms allows more."
        ),
    }
}

pub fn match_result(log: &MatchLog) -> String {
    let line = |player: Player| {
        let wins = log.wins(player);
        format!(
            "{player} ({}) won {}: {}.",
            log.levels[player],
            grouped(wins.part),
            wins.describe()
        )
    };
    let (games, draws) = (counted(log.games.len(), "game"), counted(log.draws(), "draw"));
    format!(
        "{games} on {}, with {draws}.\n{}\n{}",
        log.size.describe(),
        line(Player::A),
        line(Player::B)
    )
}
