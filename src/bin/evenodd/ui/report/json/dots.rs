//! The JSON that `dots solve`, `dots analyse` and `show` print about one game of dots and boxes. A
//! margin is the number of open boxes that the player to move will win, less the number that the
//! opponent will win.

use evenodd::dots::engine::Level;
use evenodd::dots::engine::analysis::{DotsReview, Slip, win_chance};
use evenodd::dots::engine::{BestMove, Bounds};
use evenodd::dots::{DotPair, Game, Grid, Line, PerPlayer, Player};
use evenodd::mistake::Insight;
use evenodd::mistake::MistakeKind;
use serde::Serialize;

use crate::coach::Viewpoint;
use crate::coach::reasons;
use crate::history::columns::games::ListedGame;
use crate::history::{Forfeit, LoggedMove};

/// The output of `dots solve`.
#[derive(Serialize)]
pub struct SolvedPosition {
    size: Grid,
    to_move: Option<Player>,
    score: PerPlayer<u32>,
    #[serde(rename = "move")]
    best: Option<DotPair>,
    margin: Option<i32>,
    exact: bool,
    /// The margin is proved to lie between these two values.
    bounds: [i32; 2],
    /// Whether the margin was looked up in the opening book.
    book: bool,
    nodes: u64,
    seconds: f64,
    /// Best play from here to the end of the game, if it was found.
    line: Option<Vec<DotPair>>,
    /// The margin of every legal move. The key is present only with `--all`.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<MoveMargin>>,
}

#[derive(Serialize)]
struct MoveMargin {
    #[serde(rename = "move")]
    pair: DotPair,
    margin: Option<i32>,
}

/// The output of `dots analyse`.
#[derive(Serialize)]
pub struct AnalysedGame {
    pub size: Grid,
    #[serde(flatten)]
    pub course: MoveList,
    /// A's final lead if both sides play perfectly from the last position.
    pub outlook: Option<i32>,
}

/// The output of `show` for a game that a person played.
#[derive(Serialize)]
pub struct ShownDots<'a> {
    #[serde(flatten)]
    pub game: ListedGame<'a>,
    #[serde(flatten)]
    pub course: MoveList,
    /// The letter that the key `player` has in the moves and the score.
    pub side: Player,
    pub hints: u32,
    /// The number of opening moves that were supplied and not played.
    pub given: usize,
    pub undone: Vec<LoggedMove>,
}

/// The output of `show --round`, which is one game of a simulation or a match.
#[derive(Serialize)]
pub struct ShownRound<'a> {
    #[serde(flatten)]
    pub game: ListedGame<'a>,
    #[serde(flatten)]
    pub course: MoveList,
    pub round: u64,
    pub forfeit: Option<&'a Forfeit>,
}

/// The moves of one game, with who started and the score that they lead to.
#[derive(Serialize)]
pub struct MoveList {
    first: Player,
    score: PerPlayer<u32>,
    moves: Vec<ListedMove>,
    /// The key is present only in a review. It is `null` if no move is proved to have lost the
    /// game.
    #[serde(skip_serializing_if = "Option::is_none")]
    losing_move: Option<Option<usize>>,
    /// The key is present only in a review. It is `null` if there is no mistake to learn from.
    #[serde(skip_serializing_if = "Option::is_none")]
    key_move: Option<Option<usize>>,
    /// The key is present only in a review. It is `null` unless the game was lost before the first
    /// proved position.
    #[serde(skip_serializing_if = "Option::is_none")]
    slipped: Option<Option<Stretch>>,
}

/// The numbers of the first and the last of some moves.
#[derive(Serialize)]
struct Stretch {
    from: usize,
    to: usize,
}

#[derive(Serialize)]
struct ListedMove {
    #[serde(flatten)]
    logged: LoggedMove,
    /// These keys are present only in a review.
    #[serde(flatten)]
    judgement: Option<MoveJudgement>,
}

/// What a review found out about one move.
#[derive(Serialize)]
struct MoveJudgement {
    /// A's final lead if both sides play perfectly after this move.
    outlook: Option<i32>,
    /// An estimate of A's chance of winning. It is given only where `outlook` is not proved.
    win_chance: Option<f32>,
    boxes_lost: Option<i64>,
    better: Option<DotPair>,
    kind: Option<MistakeKind>,
    /// The weakest level whose rules avoid the mistake.
    avoided_by: Option<Level>,
    reason: Option<String>,
}

impl SolvedPosition {
    /// `best` is `None` if the game is over.
    pub fn of(
        game: &Game,
        best: Option<BestMove>,
        bounds: Bounds,
        book: bool,
        nodes: u64,
        seconds: f64,
    ) -> Self {
        let margin = best.map_or(Some(0), |best| best.margin);
        Self {
            size: game.grid(),
            to_move: best.map(|_| game.to_move()),
            score: game.score(),
            best: best.map(|best| game.name(best.line)),
            margin,
            exact: margin.is_some(),
            bounds: [bounds.low, bounds.high],
            book,
            nodes,
            seconds,
            line: None,
            moves: None,
        }
    }

    /// Adds the best play to the end and the margin of every move, where they are known.
    pub fn with_details(
        mut self,
        game: &Game,
        best_play: Option<&[Line]>,
        margins: Option<&[(Line, Option<i32>)]>,
    ) -> Self {
        if let Some(lines) = best_play {
            self.line = Some(lines.iter().map(|&line| game.name(line)).collect());
        }
        if let Some(margins) = margins {
            let moves =
                margins.iter().map(|&(line, margin)| MoveMargin { pair: game.name(line), margin });
            self.moves = Some(moves.collect());
        }
        self
    }
}

impl MoveList {
    /// `moves` must be the moves of `game`, without any that were undone.
    pub fn of(
        game: &Game,
        moves: &[LoggedMove],
        review: Option<&DotsReview>,
        viewpoint: Viewpoint,
    ) -> Self {
        let mut listed = Vec::new();
        for (&logged, number) in moves.iter().zip(1..) {
            let judgement = review.map(|review| MoveJudgement::of(game, review, number, viewpoint));
            listed.push(ListedMove { logged, judgement });
        }
        Self {
            first: game.first(),
            score: game.score(),
            moves: listed,
            losing_move: review.map(|review| review.losing_move),
            slipped: review.map(|review| {
                viewpoint.slip(game, review).map(|Slip { from, to }| Stretch { from, to })
            }),
            key_move: review.map(|review| Some(viewpoint.key_mistake(game, review)?.number)),
        }
    }
}

impl MoveJudgement {
    /// Judges the move with this number, counted from 1.
    fn of(game: &Game, review: &DotsReview, number: usize, viewpoint: Viewpoint) -> Self {
        let mistake = review.mistake(number);
        let explanation = mistake.map(|mistake| review.explain(game, mistake));
        let reader = viewpoint.reader(game.moves()[number - 1].by);
        let outlook_before = review.outlook[number - 1];
        let outlook = review.outlook[number];
        let is_judged =
            number > viewpoint.opening() && outlook_before.is_some() && outlook.is_some();
        let cost = mistake.map_or(0, |mistake| mistake.cost);
        Self {
            outlook,
            win_chance: if outlook.is_none() { win_chance(&game.rewound_to(number)) } else { None },
            boxes_lost: is_judged.then_some(cost),
            better: mistake.map(|mistake| game.name(review.better(mistake))),
            kind: mistake.and_then(|mistake| mistake.kind),
            avoided_by: mistake.and_then(|mistake| mistake.insight).map(Insight::weakest_level),
            reason: explanation.map(|explanation| reasons::dots::mistake(&explanation, reader)),
        }
    }
}
