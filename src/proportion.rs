//! So many out of so many, and how far such a count can be trusted.

#[derive(Clone, Copy, Debug)]
pub struct Proportion {
    pub part: u64,
    pub whole: u64,
}

impl Proportion {
    pub fn value(self) -> Option<f64> {
        (self.whole > 0).then(|| self.part as f64 / self.whole as f64)
    }

    /// Wilson's 95% confidence interval, which stays sensible near 0 and 1.
    pub fn interval(self) -> [f64; 2] {
        const Z: f64 = 1.959_964;
        let Some(share) = self.value() else { return [0.0, 1.0] };
        let trials = self.whole as f64;
        let pull = Z * Z / trials;
        let spread = Z * ((share * (1.0 - share) + pull / 4.0) / trials).sqrt();
        [-spread, spread].map(|side| ((share + pull / 2.0 + side) / (1.0 + pull)).clamp(0.0, 1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_of_81_in_263_is_the_textbook_one() {
        let [low, high] = Proportion { part: 81, whole: 263 }.interval();
        assert_eq!(format!("{low:.4} {high:.4}"), "0.2553 0.3662");
    }
}
