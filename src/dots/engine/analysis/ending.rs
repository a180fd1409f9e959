//! Reviews and judges the *ending* of a game, which is the part with at most
//! [`DotsPuzzle::MOST_CHOICES`] choices left. Proofs there are so quick that they need no time
//! limit.

use super::best_play::margin_before;
use super::puzzle::DotsPuzzle;
use super::review::{self, DotsReview, Proof};
use super::verdict::{self, RatedLine};
use crate::dots::engine::{Limits, OutOfMemory, Solver};
use crate::dots::{Game, Played, Player, Position};
use crate::mistake::{Judgement, Mistake};

const TABLE_BYTES: usize = 1 << 22;

/// Reviews a game, using the `known` proofs and proving the rest of its ending. If there is no
/// memory for a solver, only the known proofs are used.
///
/// # Panics
///
/// Panics unless `known` has an entry for the start of the game and one for each move.
pub fn review(game: &Game, known: &[Option<Proof>]) -> DotsReview {
    DotsReview::of(game, &prove(game, known))
}

/// Returns the `known` proofs together with those of the rest of the ending.
///
/// # Panics
///
/// Panics unless `known` has an entry for the start of the game and one for each move.
pub fn prove(game: &Game, known: &[Option<Proof>]) -> Vec<Option<Proof>> {
    let mut proofs = known.to_vec();
    if let Ok(mut solver) = solver_for(game.rewound_to(0).position()) {
        let found = |index: usize, proof| proofs[index] = Some(proof);
        review::prove(game, known, &mut solver, DotsPuzzle::MOST_CHOICES, Limits::NONE, found);
    }
    proofs
}

/// Finds the mistakes that `player` made in the ending. The first `given` moves are skipped,
/// because they were set up and not played.
///
/// There is no time limit, so a game gets the same judgement on every machine.
///
/// # Errors
///
/// Fails if there is not enough memory for the solver.
pub fn judge(game: &Game, player: Player, given: usize) -> Result<Judgement, OutOfMemory> {
    let positions = game.positions();
    let mut solver = solver_for(&positions[0])?;
    let own_moves = game.moves().iter().skip(given).filter(|played| played.by == player);
    let mut judgement = Judgement { moves: own_moves.count(), ..Judgement::default() };

    // Working backwards is faster, because each proof helps with the position before it.
    for (index, played) in game.moves().iter().enumerate().skip(given).rev() {
        if positions[index].choices() > DotsPuzzle::MOST_CHOICES {
            break;
        }
        if played.by == player {
            judgement.mistakes.extend(find_mistake(&mut solver, game, &positions, index));
            judgement.judged += 1;
        }
    }
    judgement.mistakes.reverse();
    Ok(judgement)
}

fn solver_for(start: &Position) -> Result<Solver, OutOfMemory> {
    Ok(Solver::new(start, TABLE_BYTES, 1)?.with_table_mapped())
}

/// Returns the mistake that the move at `index` makes, or `None` if it is a best move.
fn find_mistake(
    solver: &mut Solver,
    game: &Game,
    positions: &[Position],
    index: usize,
) -> Option<Mistake> {
    let Played { by, line, boxes } = game.moves()[index];
    let position = &positions[index];
    let margin_after = solver.margin(&positions[index + 1], Limits::NONE)?;
    let played_margin = margin_before(boxes, margin_after);
    let (best, best_margin) = solver.prove(position, played_margin, Limits::NONE)?;
    if played_margin == best_margin {
        return None;
    }

    let plainest = solver.plainest(position, best, best_margin, Limits::NONE)?;
    let before = game.rewound_to(index);
    let lead = before.lead(by);
    let played = RatedLine { line, final_lead: lead + played_margin };
    let best = RatedLine { line: plainest, final_lead: lead + best_margin };
    Some(verdict::mistake(&before, played, best))
}
