//! Reasons, in the game's own ideas. Each rests on the position, or says that it is the search's.

use crate::dots::chains::{self, ChainKind};
use crate::dots::engine::Level;
use crate::dots::engine::analysis::effect::{Effect, LongRun, must_open_something_long};
use crate::dots::engine::analysis::hint::Hint;
use crate::dots::engine::analysis::review::DotsReview;
use crate::dots::{Game, Line, Position, Side};
use crate::mistake::Mistake;
use crate::text::{counted, listed};

const ONLY_THE_SEARCH: &str = "Only the search shows why.";

/// `game` is as it stood when the hint was asked for.
pub fn hint(game: &Game, &Hint { line, effect, final_lead, controller }: &Hint) -> String {
    let position = game.position();
    let mut sentences = vec![format!("Draw {}: it {}.", game.name(line), does(effect))];
    match effect {
        Effect::Declines(_) => {
            sentences.push(after_declining(&position.after(line), "Your opponent"))
        }
        Effect::Safe | Effect::Sacrifices { .. } => sentences.extend(long_chain_rule(position)),
        Effect::Gives { .. } | Effect::TakesTheLast(_) => {
            sentences.extend(layout(position).map(|layout| format!("The grid has {layout}.")))
        }
        Effect::Takes | Effect::Leaves { .. } => {}
    }
    let is_open_who_controls =
        matches!(effect, Effect::Safe | Effect::Sacrifices { .. } | Effect::Gives { .. })
            && !effect.hands_over_control();
    match controller {
        _ if !is_open_who_controls || final_lead.is_none() => {}
        Some(Side::Mover) => sentences.push("In the search's best line your opponent opens the first long chain or loop, and you get control.".into()),
        Some(Side::Other) => sentences.push("In the search's best line you open the first long chain or loop, and your opponent gets control.".into()),
        None => sentences.push("No long chain comes of the best line; only the search tells it from the others.".into()),
    }
    sentences.push(match final_lead {
        None => "It is too early to be sure of the result.".to_owned(),
        Some(0) => "With best play the game is drawn.".to_owned(),
        Some(lead @ 1..) => format!("With best play you win by {}.", counted(lead, "box")),
        Some(lead) => format!("Against best play you lose by {}.", counted(-lead, "box")),
    });
    sentences.join(" ")
}

/// About the computer's last move, if a beginner might wonder at it.
pub fn notable(game: &Game, level: Level) -> Option<String> {
    let played = game.moves().last()?;
    let effect = Effect::of(game.rewound_to(game.moves().len() - 1).position(), played.line);
    match effect {
        Effect::Declines(_) if level.has_plans() => Some(format!(
            "That {}. {}",
            does(effect),
            after_declining(game.position(), &played.by.other().to_string())
        )),
        Effect::Sacrifices { .. } if level.has_plans() => Some(format!("That {}.", does(effect))),
        _ if effect.hands_over_control() => Some(format!("That {}.", does(effect))),
        _ => None,
    }
}

/// What it cost, what it did, and what the better move would have.
pub fn mistake(game: &Game, review: &DotsReview, mistake: &Mistake<Line>) -> String {
    let (number, played) = (mistake.number, game.moves()[mistake.number - 1]);
    let cost = match review.losing_move {
        Some(losing) if losing == number => {
            format!("lost the game, at a cost of {}", counted(mistake.cost, "box"))
        }
        _ => format!("cost {}", counted(mistake.cost, "box")),
    };
    let controllers = [review.controller[number - 1], review.controller[number]];
    let control = if controllers == [Some(played.by), Some(played.by.other())] {
        Control::Lost
    } else {
        Control::NotAtIssue
    };
    let why = compare(&game.rewound_to(number - 1), [played.line, mistake.better], control);
    format!("Move {number}, {}'s {}, {cost}. {why}", played.by, game.name(played.line))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Control {
    /// In the search's best lines, the better move gets it and the worse one does not.
    Lost,
    NotAtIssue,
}

/// Why one line is worse than another.
pub fn compare(game: &Game, [worse, better]: [Line; 2], control: Control) -> String {
    let [effect, other] = [worse, better].map(|line| Effect::of(game.position(), line));
    let (mover, better) = (game.to_move(), game.name(better));
    let deeds = match effect {
        Effect::Safe if other == effect => format!("It is safe, as the better {better} is."),
        _ if other == effect => format!("It {}, as the better {better} does.", does(effect)),
        _ => format!("It {}; the better {better} {}.", does(effect), does(other)),
    };
    match (effect, other) {
        (Effect::TakesTheLast(_) | Effect::Declines(_) | Effect::Leaves { .. }, _) => deeds,
        _ if control == Control::Lost => format!(
            "{deeds} With best play {mover} now opens the first long chain or loop, and so loses control; after {better}, {} would.",
            mover.other()
        ),
        (Effect::Safe, _) => format!("{deeds} {ONLY_THE_SEARCH}"),
        _ if effect == other => format!("{deeds} {ONLY_THE_SEARCH}"),
        _ => deeds,
    }
}

/// "2 long chains (3 and 5 boxes), a loop of 4 and 1 short chain". `None` if there is nothing.
pub fn layout(position: &Position) -> Option<String> {
    let all = chains::chains(position);
    let part = |(kind, name): (ChainKind, &str)| {
        let mut lengths: Vec<usize> =
            all.iter().filter(|chain| chain.kind == kind).map(|chain| chain.boxes.len()).collect();
        lengths.sort_unstable();
        match lengths[..] {
            [] => None,
            _ if kind == ChainKind::Short || lengths.len() > 5 => {
                Some(counted(lengths.len(), name))
            }
            _ => Some(format!("{} (of {})", counted(lengths.len(), name), listed(&lengths, "and"))),
        }
    };
    let parts: Vec<String> = [
        (ChainKind::Long, "long chain"),
        (ChainKind::Loop, "loop"),
        (ChainKind::Short, "short chain"),
    ]
    .into_iter()
    .filter_map(part)
    .collect();
    (!parts.is_empty()).then(|| listed(&parts, "and"))
}

/// Said only while there is room left for a long chain.
fn long_chain_rule(position: &Position) -> Option<String> {
    let wanted = if chains::mover_wants_an_odd_number(position) { "an odd" } else { "an even" };
    let long =
        chains::chains(position).iter().filter(|chain| chain.kind == ChainKind::Long).count();
    (position.open_boxes() >= 6).then(|| {
        format!("By the long chain rule you want {wanted} number of long chains; so far: {long}.")
    })
}

/// `after` has the declined boxes still in it.
fn after_declining(after: &Position, taker: &str) -> String {
    let next = if must_open_something_long(after) {
        "has to open the next long chain or loop"
    } else {
        "has to move again"
    };
    format!("{taker} closes two boxes with one line, a double-cross, and then {next}.")
}

pub fn does(effect: Effect) -> String {
    let name = |piece| if piece == LongRun::Loop { "loop" } else { "chain" };
    match effect {
        Effect::Takes => "takes a box, and moves again".to_owned(),
        Effect::TakesTheLast(piece) => format!(
            "takes the {}'s last {} boxes, and so gives up control",
            name(piece),
            piece.end()
        ),
        Effect::Declines(piece) => {
            format!("declines the {}'s last {} boxes, to keep control", name(piece), piece.end())
        }
        Effect::Leaves { boxes } => format!("leaves {} to be taken", counted(boxes, "box")),
        Effect::Safe => "gives no box a third side".to_owned(),
        Effect::Sacrifices { boxes, .. } => {
            format!("sacrifices {} while a safe line is left", counted(boxes, "box"))
        }
        Effect::Gives { boxes: 2, piece: Some(_), .. } => {
            "opens a chain of 2 at its end, where it can be declined".to_owned()
        }
        Effect::Gives { boxes, piece: Some(piece), least } if least >= 3 => {
            format!("opens a {} of {boxes}, as nothing short is left", name(piece))
        }
        Effect::Gives { boxes, piece: Some(piece), .. } => {
            format!("opens a {} of {boxes}", name(piece))
        }
        Effect::Gives { boxes, least, .. } if boxes == least => {
            format!("gives away {}, the smallest gift there is", counted(boxes, "box"))
        }
        Effect::Gives { boxes, .. } => format!("gives away {}", counted(boxes, "box")),
    }
}
