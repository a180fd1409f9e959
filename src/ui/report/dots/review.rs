//! A game move by move, and which moves lost boxes.

use crate::dots::engine::review::DotsReview;
use crate::dots::{Game, PerPlayer, Player};
use crate::history::LoggedMove;
use crate::text::counted;
use crate::ui::report::table::{Table, or_dash};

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
