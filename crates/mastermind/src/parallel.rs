//! The one place where work is spread over threads.

/// `work` on each item, with the results in order.
pub(crate) fn map<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> R + Send + Sync) -> Vec<R> {
    #[cfg(feature = "threads")]
    {
        use rayon::prelude::*;
        items.into_par_iter().with_max_len(1).map(work).collect()
    }
    #[cfg(not(feature = "threads"))]
    items.into_iter().map(work).collect()
}

/// `work` on each number, started in rising order.
pub(crate) fn in_order(numbers: std::ops::Range<usize>, work: impl Fn(usize) + Send + Sync) {
    #[cfg(feature = "threads")]
    if numbers.len() > 1 {
        use rayon::prelude::*;
        return numbers.par_bridge().for_each(work);
    }
    numbers.for_each(work);
}
