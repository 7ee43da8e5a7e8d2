//! Writes the proof that `deduce-checker` checks, once a search has ended. `docs/proofs.md` has its format.
//!
//! The checker says which guesses its own floors leave open, and the search says which parts of each can be claimed to
//! cost more. Parts are smaller than their set. So sets are taken from the largest down, and by a set's turn its bound is final.

mod raise;
mod symmetries;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Arc;

use deduce_checker::{self as checker, Claim, Claims, Left, NEVER};
use rustc_hash::FxHashMap;

use self::raise::Raise;
use crate::exact::{Fit, Position, Search};
use crate::rules::code::digit_of;
use crate::tree::branches;
use crate::{Code, Lengths, Node, ReplyKind, Rules, Variant, parallel};

type Secrets = Arc<[checker::Code]>;

/// Claims that are worked on at once. Later ones can rest on what these have added.
const BATCH: usize = 256;

/// Why there is no proof to write.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProofError {
    /// The checker has lower limits than the search.
    #[error("a proof is for at most 65,535 codes and a limit of {} guesses", Left::MOST)]
    TooLarge,
    /// The search was stopped, or was not a proof.
    #[error("the search has not ended with a proof")]
    Unfinished,
    /// A fault in the search, or a false checkpoint.
    #[error("the search cannot show a bound that it has claimed, so nothing is proven")]
    Unfounded,
}

/// A claim, and how its set comes from an earlier one's.
struct PendingClaim {
    claim: Claim,
    /// The earlier claim's number, a guess and the number of its reply. The first claim has none.
    origin: Option<(usize, checker::Code, usize)>,
    /// As the search counts them.
    left: u8,
}

struct Writer<'a> {
    search: &'a Search,
    fit: Fit<'a>,
    /// All guesses, at the places that are the checker's codes.
    codes: &'a [Code],
    claims: Claims,
    entries: Vec<PendingClaim>,
    /// By size, the claims that are still to be backed, each by its set and the guesses left.
    waiting: BTreeMap<usize, FxHashMap<(Secrets, u8), usize>>,
}

impl Writer<'_> {
    /// The guesses that led to a claim's set.
    fn earlier(&self, number: usize) -> Vec<Code> {
        let origins =
            std::iter::successors(self.entries[number].origin, |origin| self.entries[origin.0].origin);
        origins.map(|(_, guess, _)| self.codes[usize::from(guess)]).collect()
    }

    /// The symmetries that a claim is to list, and the claims that it needs.
    fn backing(&self, number: usize) -> Option<(Vec<checker::Relabelling>, Vec<Raise>)> {
        let entry = &self.entries[number];
        let symmetries = symmetries::of(&self.claims.board, &entry.claim.secrets);
        let claim = Claim { symmetries, ..entry.claim.clone() };
        let earlier = self.earlier(number);
        let left = Position::new(&[], &[], entry.left).left_after();
        let raises = parallel::map(self.claims.gaps(&claim), |gap| {
            let earlier = [&earlier[..], &[self.codes[usize::from(gap.guess)]]].concat();
            raise::to_close(self.search, &self.fit, self.codes, gap, claim.bound, &earlier, left)
        });
        let raises: Vec<Vec<Raise>> = raises.into_iter().collect::<Option<_>>()?;
        Some((claim.symmetries, raises.into_iter().flatten().collect()))
    }

    fn add(&mut self, parent: usize, Raise { guess, part, left }: Raise) {
        let secrets: Secrets = part.secrets.into();
        let waiting = self.waiting.entry(secrets.len()).or_default();
        let number = *waiting.entry((secrets.clone(), left)).or_insert_with(|| {
            let after = self.entries[parent].claim.left.after();
            let claim = Claim { secrets, left: after, bound: 0, symmetries: Vec::new(), only_guess: None };
            self.entries.push(PendingClaim { claim, origin: Some((parent, guess, part.reply)), left });
            self.entries.len() - 1
        });
        let claim = &mut self.entries[number].claim;
        claim.bound = claim.bound.max(part.bound);
        self.claims.add(claim);
    }

    fn back_all(&mut self, progress: &dyn Fn(usize, usize)) -> Result<(), ProofError> {
        let (mut numbers, mut done) = (vec![0], 0);
        loop {
            for batch in numbers.chunks(BATCH) {
                let backings = parallel::map(batch.to_vec(), |number| self.backing(number));
                if self.search.is_stopped() {
                    return Err(self
                        .search
                        .contradiction()
                        .map_or(ProofError::Unfinished, |_| ProofError::Unfounded));
                }
                for (&number, backing) in batch.iter().zip(backings) {
                    let (symmetries, raises) = backing.ok_or(ProofError::Unfounded)?;
                    self.entries[number].claim.symmetries = symmetries;
                    raises.into_iter().for_each(|raise| self.add(number, raise));
                }
                done += batch.len();
                progress(done, self.entries.len());
            }
            let Some((_, largest)) = self.waiting.pop_last() else { return Ok(()) };
            numbers = largest.into_values().collect();
            numbers.sort_unstable();
        }
    }

    fn write_claims(&self, text: &mut String) -> std::fmt::Result {
        let digits =
            |numbers: &[usize]| numbers.iter().map(|number| digit_of(*number as u8)).collect::<String>();
        for PendingClaim { claim, origin, .. } in &self.entries {
            match origin {
                Some((parent, guess, reply)) => {
                    let guess = self.codes[usize::from(*guess)];
                    write!(text, "{parent} {guess} {} {}", self.claims.board.replies[*reply], claim.bound)?;
                }
                None => write!(text, "all")?,
            }
            for symmetry in &claim.symmetries {
                write!(text, " {}:{}", digits(&symmetry.pegs), digits(&symmetry.colors))?;
            }
            writeln!(text)?;
        }
        writeln!(text, "end {}", self.entries.len())
    }
}

/// Each guess, and then the trees below it: by their marks, or by their correct pegs and then their misplaced ones.
fn write_strategy(tree: &[Node], text: &mut String) {
    *text += &format!("guess {}\n", tree[0].guess());
    let mut below: Vec<&[Node]> = branches(tree).collect();
    below.sort_by_key(|branch| {
        (branch[0].reply.marks().next().is_none().then(|| branch[0].reply.counts()), branch[0].reply)
    });
    below.into_iter().for_each(|branch| write_strategy(branch, text));
}

/// Refuses a job that the checker would.
pub fn check_provable(rules: Rules, max_guesses: Option<u8>) -> Result<(), ProofError> {
    let fits = rules.guesses.secrets() <= checker::Code::MAX.into()
        && Left::at_start(max_guesses.map(usize::from)).is_some();
    fits.then_some(()).ok_or(ProofError::TooLarge)
}

/// The proof that `nodes` are the best strategy from `start` that begins with `first`, or that there is none.
/// `progress` is told how many claims are backed, and how many there are so far.
pub(crate) fn write(
    search: &Search,
    start: Position<'_>,
    first: Option<Code>,
    nodes: Option<&[Node]>,
    progress: &dyn Fn(usize, usize),
) -> Result<String, ProofError> {
    let (pegs, colors, repeats) =
        (search.rules.pegs(), search.rules.secrets.colors(), search.rules.secrets.repeats());
    let limit = (start.left != crate::exact::UNLIMITED).then_some(usize::from(start.left));
    let variant @ Variant { replies, hard, free_guesses } = search.rules.variant();
    let kind = match replies {
        ReplyKind::Counts => checker::Replies::Counts,
        ReplyKind::Black => checker::Replies::Black,
        ReplyKind::Positions => checker::Replies::Positions,
    };
    let rules = checker::Rules { pegs, colors, repeats, replies: kind, hard, free_guesses };
    let (board, left) = checker::Board::new(rules).zip(Left::at_start(limit)).ok_or(ProofError::TooLarge)?;
    let total = nodes.map(|nodes| Lengths::of(nodes).total());
    let only_guess = first.and_then(|first| board.code(&first.colors().map(usize::from).collect::<Vec<_>>()));
    let all = Claim {
        secrets: board.secrets().into(),
        left,
        bound: total.unwrap_or(NEVER),
        symmetries: Vec::new(),
        only_guess,
    };
    let entries = vec![PendingClaim { claim: all, origin: None, left: start.left }];
    let codes: Vec<Code> = search.rules.guesses.list();
    let mut writer = Writer {
        search,
        fit: Fit::new(search),
        codes: &codes,
        claims: Claims::new(board),
        entries,
        waiting: BTreeMap::new(),
    };
    writer.back_all(progress)?;

    let or_none = |value: Option<String>| value.unwrap_or("none".into());
    let mut text =
        format!("deduce-proof {}\npegs {pegs}\ncolors {colors}\nrepeats {repeats}\n", variant.file_version());
    if !variant.is_classic() {
        text += &format!("replies {}\nhard {hard}\nfree-guesses {free_guesses}\n", replies.as_str());
    }
    text += &format!(
        "first {}\nmax-guesses {}\ntotal {}\n",
        or_none(first.map(|first| first.to_string())),
        or_none(limit.map(|limit| limit.to_string())),
        or_none(total.map(|total| total.to_string())),
    );
    nodes.inspect(|nodes| write_strategy(nodes, &mut text));
    writer.write_claims(&mut text).expect("a string takes any text");
    Ok(text)
}
