//! Counts up for many guesses at once.

use super::lanes::Lanes;

/// A binary counter for each bit of a register.
pub(super) struct Counter<L, const DIGITS: usize> {
    pub(super) digits: [L; DIGITS],
    pub(super) reached: L,
}

impl<L: Lanes, const DIGITS: usize> Counter<L, DIGITS> {
    /// Starts so far below the top that it carries out on reaching `target`.
    #[inline(always)]
    pub(super) fn until(target: usize) -> Self {
        let start = (1u64 << DIGITS) - target as u64;
        let mut digits = [L::zero(); DIGITS];
        for (bit, digit) in digits.iter_mut().enumerate() {
            *digit = L::load(&[0u64.wrapping_sub(start >> bit & 1); 8], 0);
        }
        Self { digits, reached: if target == 0 { L::zero().not() } else { L::zero() } }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, bits: [L; 4]) {
        let (ones, twos_a) = self.digits[0].add(bits[0], bits[1]);
        let (ones, twos_b) = ones.add(bits[2], bits[3]);
        let (twos, mut carry) = self.digits[1].add(twos_a, twos_b);
        (self.digits[0], self.digits[1]) = (ones, twos);
        for digit in &mut self.digits[2..] {
            (*digit, carry) = (digit.xor(carry), digit.and(carry));
        }
        self.reached = self.reached.or(carry);
    }
}
