//! Sets of codes, how a guess splits one, and which guesses are worth trying on it. The solvers and the exact search
//! share all of this.

pub(crate) mod candidates;
pub(crate) mod catalog;
pub(crate) mod climb;
pub(crate) mod conflict;
pub(crate) mod estimate;
pub(crate) mod families;
pub(crate) mod guesses;
pub(crate) mod scale;
pub(crate) mod split;
pub(crate) mod symmetry;
