//! What a move hands to the opponent, and what that does to the margin.

/// What is known of a margin: the boxes that the player to move will get, less the other's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: i32,
    pub high: i32,
}

impl Bounds {
    /// All that is known without looking.
    pub fn of(boxes: i32) -> Self {
        Self { low: -boxes, high: boxes }
    }

    pub fn and(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// Whether it is settled if the margin is at least `target`.
    pub fn decide(self, target: i32) -> bool {
        self.low >= target || self.high < target
    }
}

/// Boxes that are there for the taking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    pub boxes: i32,
    /// How many the taker may hand back so as not to move next: 2 of a chain, 4 of a loop, or 0
    /// if there is no such choice.
    pub declinable: i32,
}

impl Offer {
    pub const NOTHING: Self = Self { boxes: 0, declinable: 0 };

    /// A chain of two is opened in the middle, which leaves no way to decline.
    pub fn chain(boxes: i32) -> Self {
        Self { boxes, declinable: if boxes > 2 { 2 } else { 0 } }
    }

    pub fn ring(boxes: i32) -> Self {
        Self { boxes, declinable: 4 }
    }

    /// Whether the taker gets to choose who moves next.
    pub fn is_loony(self) -> bool {
        self.declinable > 0
    }

    /// Whether to hand boxes back, given the margin of whoever moves in the rest.
    pub fn is_best_declined(self, rest: i32) -> bool {
        self.is_loony() && rest < -self.declinable
    }

    /// The taker's margin, given the margin of whoever moves in the rest.
    pub fn taker_gets(self, rest: i32) -> i32 {
        match self.is_loony() {
            true => self.boxes - self.declinable + (rest + self.declinable).abs(),
            false => self.boxes + rest,
        }
    }

    /// The giver's margin, given what is known of the rest.
    pub fn giver_gets(self, rest: Bounds) -> Bounds {
        if !self.is_loony() {
            return Bounds { low: -self.boxes - rest.high, high: -self.boxes - rest.low };
        }
        // The giver does best when the taker's two options are equal, as nearly as parity allows.
        let balanced = ((rest.low & 1) - self.declinable).max(rest.low).min(rest.high);
        Bounds {
            low: -self.taker_gets(rest.low).max(self.taker_gets(rest.high)),
            high: -self.taker_gets(balanced),
        }
    }

    /// What to test the rest against next, to learn whether the giver reaches `target`.
    pub fn question(self, target: i32, rest: Bounds) -> i32 {
        let too_good_to_take = 2 - target - self.boxes;
        let too_good_to_decline = target + self.boxes - 2 * self.declinable;
        match self.is_loony() && !rest.decide(too_good_to_decline) {
            true => too_good_to_decline,
            false => too_good_to_take,
        }
    }
}
