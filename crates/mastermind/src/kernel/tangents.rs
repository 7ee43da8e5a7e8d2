//! Weights for the sizes of parts, cut down to fit in registers.
#![cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "only AVX-512 has a kernel for them"))]

/// Two registers hold so many numbers.
pub(super) const LINES: usize = 32;
/// The lines reach to a part with one code in so many. A good guess seldom leaves a larger one.
const LARGEST_SHARE: usize = 5;
/// A slope is multiplied as a signed number of 16 bits.
const SLOPE_BITS: u32 = 15;

/// Straight lines that touch the curve of some weights from below. Each stands in for it on a stretch of sizes, and
/// the last on all larger ones. So no part is given more than its true weight.
pub(crate) struct Tangents {
    pub(super) slopes: [i32; LINES],
    /// Of each line at the size 0.
    pub(super) heights: [i32; LINES],
    /// A stretch has two to this power of sizes.
    pub(super) stretch_bits: u32,
    /// The weights have lost so many of their low bits.
    lost_bits: u32,
}

impl Tangents {
    /// For the parts of a set of so many `codes`. The `weights` must grow ever faster with the size.
    pub(super) fn new(weights: &[u64], codes: usize) -> Self {
        let stretch_bits = codes.div_ceil(LINES * LARGEST_SHARE).next_power_of_two().ilog2();
        let middle = |line: usize| ((2 * line + 1) << stretch_bits >> 1).min(codes - 1);
        let rise = |size: usize| weights[size + 1] - weights[size];
        let lost_bits = (u64::BITS - rise(middle(LINES - 1)).leading_zeros()).saturating_sub(SLOPE_BITS);
        let slopes = std::array::from_fn(|line| (rise(middle(line)) >> lost_bits) as i32);
        let height = |line: usize| {
            // A slope that is rounded down lifts the line before the point where it touches.
            let rounding = (1 << stretch_bits >> 1) * i32::from(lost_bits > 0);
            (weights[middle(line)] >> lost_bits) as i32 - slopes[line] * middle(line) as i32 - rounding
        };
        Self { heights: std::array::from_fn(height), slopes, stretch_bits, lost_bits }
    }

    /// A true weight, in the unit of the lines.
    pub(super) fn scaled(&self, weight: u64) -> i32 {
        (weight >> self.lost_bits).try_into().unwrap_or(i32::MAX)
    }
}
