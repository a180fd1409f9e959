//! A hint, in words.

use crate::dots::engine::hint::{Hint, Reason};
use crate::text::counted;

pub fn hint(&Hint { pair, reason, final_lead }: &Hint) -> String {
    let reason = match reason {
        Reason::ClosesABox => "it closes a box, and you move again".to_owned(),
        Reason::Declines { boxes } => {
            format!("hand over {}, so that your opponent has to move next", counted(boxes, "box"))
        }
        Reason::Safe => "it gives no box a third side".to_owned(),
        Reason::Sacrifices { boxes } => {
            format!("give away {} now, to get more back later", counted(boxes, "box"))
        }
        Reason::MustGive { boxes } => {
            format!("every line gives something away; this one offers {}", counted(boxes, "box"))
        }
    };
    let outlook = match final_lead {
        None => "It is too early to be sure of the result.".to_owned(),
        Some(0) => "With best play the game is drawn.".to_owned(),
        Some(lead @ 1..) => format!("With best play you win by {}.", counted(lead, "box")),
        Some(lead) => format!("Against best play you lose by {}.", counted(-lead, "box")),
    };
    format!("Draw {pair}: {reason}. {outlook}")
}
