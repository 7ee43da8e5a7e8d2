//! What a program written against a release relies on. Add to these files; never change what they check.

mod answers;
mod clue;
mod mastermind;
mod play;
mod second;
mod stored;
mod table;

/// Compiles only if each type has all of the traits.
macro_rules! implement {
    ([$($bound:tt)+]: $($kind:ty),+ $(,)?) => {{
        fn check<T: $($bound)+>() {}
        $(check::<$kind>();)+
    }};
}
use implement;

/// The traits that the compiler gives unasked, and that a private field can take away.
trait Auto: Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe {}
impl<T: Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe> Auto for T {}
