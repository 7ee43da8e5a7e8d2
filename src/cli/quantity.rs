//! Times and sizes, as flags take them.

use std::time::Duration;

pub fn seconds(text: &str, least: f64) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (least..=86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| format!("give a number of seconds from {least} to 86400"))
}

pub fn bytes(text: &str) -> Result<usize, &'static str> {
    let text = text.to_lowercase();
    let text = text.trim_end_matches(['i', 'b']);
    let (number, unit) =
        text.strip_suffix('g').map_or((text.trim_end_matches('m'), 1 << 20), |number| (number, 1 << 30));
    number
        .trim()
        .parse::<usize>()
        .ok()
        .and_then(|number| number.checked_mul(unit))
        .ok_or("give MiB, such as 512, or GiB, such as 4G")
}
