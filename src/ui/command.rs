//! What a player can ask for during a game, however it is typed.

/// `M` is the game's own kind of move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command<M> {
    Move(M),
    Request(Request),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Help,
    Board,
    Hint,
    Undo,
    Quit,
}

impl Request {
    pub fn find(text: &str) -> Option<Self> {
        match text.to_lowercase().as_str() {
            "help" | "?" | "rules" => Some(Self::Help),
            "board" | "grid" => Some(Self::Board),
            "hint" => Some(Self::Hint),
            "undo" => Some(Self::Undo),
            "quit" | "q" | "exit" => Some(Self::Quit),
            _ => None,
        }
    }
}
