//! What a move hands to the opponent, and what that does to the margin.
//!
//! The *giver* opens a chain or loop of `n` boxes. Once they are gone, whoever has to move in the
//! rest of the game gets a margin of `v` from it. The *taker* has up to two ways to answer:
//!
//! - Take all `n`, and move in the rest: `n + v`.
//! - Take `n − d`, hand back `d`, and leave the rest to the giver: `n − 2d − v`.
//!
//! The taker picks the larger, and the giver gets its negative. Declining is better if `v < −d`.
//!
//! For example, two chains of four are left and the giver opens one. Whoever must open the other
//! loses it whole, so `v = −4`. Taking gives `4 − 4 = 0` and declining two `4 − 4 + 4 = 4`.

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

    /// As the boxes that each player is sure of, so that zero means that nothing is known.
    pub fn packed(self, boxes: i32) -> u16 {
        u16::from_le_bytes([boxes + self.low, boxes - self.high].map(|twice| (twice >> 1) as u8))
    }

    pub fn unpacked(packed: u16, boxes: i32) -> Self {
        let [mover, other] = packed.to_le_bytes().map(i32::from);
        Self { low: 2 * mover - boxes, high: boxes - 2 * other }
    }

    /// Whether it is settled if the margin is at least `target`.
    pub fn decide(self, target: i32) -> bool {
        self.low >= target || self.high < target
    }
}

/// The least margin from `target` on that a game of so many boxes can have: a margin is odd or
/// even as the boxes are.
pub fn attainable(target: i32, boxes: i32) -> i32 {
    target + ((target + boxes) & 1)
}

/// Boxes that are there for the taking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

    /// The most that the giver of a loony offer can get, whatever the rest is.
    pub fn most_for_the_giver(self) -> i32 {
        self.declinable - self.boxes
    }

    /// Whether to hand boxes back, given the margin of whoever moves in the rest.
    pub fn is_best_declined(self, rest: i32) -> bool {
        self.is_loony() && rest < -self.declinable
    }

    /// The taker's margin, given the margin of whoever moves in the rest.
    pub fn taker_gets(self, rest: i32) -> i32 {
        let by_taking = self.boxes + rest;
        let by_declining = self.boxes - 2 * self.declinable - rest;
        if self.is_loony() { by_taking.max(by_declining) } else { by_taking }
    }

    /// The giver's margin, given what is known of the rest.
    pub fn giver_gets(self, rest: Bounds) -> Bounds {
        if !self.is_loony() {
            return Bounds { low: -self.taker_gets(rest.high), high: -self.taker_gets(rest.low) };
        }
        // Against `v`, the taker's margin is a V with its tip at `−d`. It is highest at one end of
        // the bounds, and lowest as near the tip as they allow. `v` moves in steps of two, so an
        // odd one cannot come nearer than `1 − d`.
        let tip = (rest.low & 1) - self.declinable;
        let least = self.taker_gets(tip.max(rest.low).min(rest.high));
        let most = self.taker_gets(rest.low).max(self.taker_gets(rest.high));
        Bounds { low: -most, high: -least }
    }

    /// What to test the rest against next, to learn whether the giver reaches `target`.
    ///
    /// The giver reaches `t` only if neither answer gets the taker more than `−t`. With the two
    /// chains of four and `t = −4`, `v` has to be at least −4 and below 2.
    pub fn question(self, target: i32, rest: Bounds) -> i32 {
        if self.is_loony() && !rest.decide(self.declining_fails_from(target)) {
            self.declining_fails_from(target)
        } else {
            self.taking_works_from(target)
        }
    }

    /// Declining lets the giver reach `t` if `n − 2d − v ≤ −t`, which is `v ≥ t + n − 2d`.
    pub fn declining_fails_from(self, target: i32) -> i32 {
        target + self.boxes - 2 * self.declinable
    }

    /// Taking lets the giver reach `t` if `n + v ≤ −t`. In steps of two, that is unless
    /// `v ≥ 2 − t − n`.
    pub fn taking_works_from(self, target: i32) -> i32 {
        2 - target - self.boxes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_two_chains_of_four_the_first_is_declined() {
        let (offer, rest) = (Offer::chain(4), Bounds { low: -4, high: -4 });
        assert!(offer.is_best_declined(-4));
        assert_eq!(offer.giver_gets(rest), Bounds { low: -4, high: -4 });
        assert_eq!([offer.question(-4, Bounds::of(6)), offer.question(-4, Bounds::of(4))], [-4, 2]);
    }
}
