//! What a release answered and stored. Add to these files; never change what they check.

mod answers;
mod stored;
