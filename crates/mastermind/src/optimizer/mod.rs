//! A whole run of the search: a first strategy at once, better ones as they are found, and a way to stop.

mod allot;
mod audit;
mod checkpoint;
mod guide;
pub(crate) mod proof;
mod shallow;
mod shard;
mod shards;
mod worst_case;

use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub use self::checkpoint::{Checkpoint, CheckpointError};
use self::guide::Guide;
use self::proof::ProofError;
pub use self::shard::Shard;
use self::shard::ShardBounds;
pub use self::shards::MergeError;
use crate::exact::{IMPOSSIBLE, Position, Search, Shortlist, UNLIMITED};
use crate::sets::split::split;
use crate::{
    Code, Contradiction, Lengths, MOST_PROVEN_CODES, Node, Reply, ReplyKind, Rules, SolveError, Solver,
    Strategy,
};

/// A search without proof still solves sets of up to this size exactly.
const ENDGAME: usize = 24;
/// On boards with more codes, a proof takes long enough to begin with a short search.
const QUICK_PROOF: usize = 5040;
const QUICK_BLACK_PROOF: usize = 256;
const WARM_UP: Shortlist = Shortlist { width: 2, endgame: ENDGAME };
/// Of the openings that look best, so many are estimated before one is proven.
const LIKELY_OPENINGS: usize = 4;
/// For each secret, beside the memo: the lists of candidates and two strategies.
const BYTES_PER_CODE: usize = 48;
/// For all else, which on the smaller boards includes the catalogs of guesses and a short search's memo.
const BASE_BYTES: usize = 48 << 20;

/// What an [`Optimizer`] is to do. The default is a proof with no limit on guesses, in 1 GiB.
#[derive(Clone, Debug)]
pub struct Plan {
    /// `None` proves the best strategy. `Some(n)` tries the `n` most promising guesses in each position.
    pub effort: Option<usize>,
    /// Every secret must be found within this many guesses.
    pub max_guesses: Option<u8>,
    /// The first guess, if it is not free. A proof is then of the best strategy that starts so.
    pub first: Option<Code>,
    /// The shard of a proof that [`Optimizer::run_shard`] does.
    pub shard: Option<Shard>,
    /// The most bytes to use.
    pub memory: usize,
    /// Setting this ends the run early, with the best strategy so far.
    pub stop: Arc<AtomicBool>,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            effort: None,
            max_guesses: None,
            first: None,
            shard: None,
            memory: 1 << 30,
            stop: Arc::default(),
        }
    }
}

/// How a run ended.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The best strategy found, if any.
    pub nodes: Option<Vec<Node>>,
    /// Whether it is proven that there is no better one, or none at all.
    pub proven: bool,
}

/// Looks for the strategy with the fewest total guesses.
///
/// ```
/// use deduce_mastermind::{Board, Optimizer, Plan, Rules};
///
/// let optimizer = Optimizer::new(Rules::classic(Board::new(4, 4, true)?), Plan::default())?;
/// assert!(optimizer.run().proven);
/// assert_eq!(optimizer.best_total(), Some(905));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Optimizer {
    plan: Plan,
    search: Search,
    codes: Vec<Code>,
    openings: OnceLock<Vec<Code>>,
    best: Mutex<Option<u32>>,
    /// The least so far, or 0.
    worst_case: AtomicU8,
    /// What this shard of a proof has found, once it is finished.
    findings: OnceLock<ShardBounds>,
    is_merged: AtomicBool,
    /// Whether the memo holds bounds that this run did not find.
    has_borrowed_bounds: AtomicBool,
    /// A search that remembers a checkpoint which is not trusted. It only proposes strategies.
    adviser: OnceLock<Search>,
}

/// What is known, without a search, of the strategies that start with one opening.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Known {
    /// The secrets in sets that have only a bound.
    unsolved: usize,
    /// No total is under this.
    least: u64,
}

/// The most that the memo may grow to. The machine must have that much, so a small board asks for little.
fn useful_memo_bytes(rules: Rules, plan: &Plan) -> usize {
    let (board, size) = (rules.secrets, rules.secrets.secrets() as usize);
    let bytes = match plan.effort {
        Some(effort) => effort.saturating_mul(size).saturating_mul(512),
        // Fitted to the sets that proofs meet. Without repeats, a board of one size has far more.
        None => match rules.replies {
            ReplyKind::Counts => {
                (size / 72).saturating_pow(4).saturating_mul(if board.repeats() { 1 } else { 8 })
            }
            ReplyKind::Black => (size / 5).saturating_pow(4),
            ReplyKind::Positions => size.saturating_pow(2),
        },
    };
    bytes / plan.shard.map_or(1, |shard| shard.of as usize)
}

impl Optimizer {
    /// Refuses a proof on a board where it is hopeless, and too little memory.
    pub fn new(rules: Rules, plan: Plan) -> Result<Self, SolveError> {
        let (board, guesses) = (rules.secrets, rules.guesses.secrets());
        let size = board.secrets() as usize;
        let needed = size.saturating_mul(BYTES_PER_CODE).saturating_add(BASE_BYTES);
        if plan.effort.is_none() && guesses > MOST_PROVEN_CODES {
            return Err(SolveError::TooLarge { codes: guesses, limit: MOST_PROVEN_CODES });
        } else if plan.memory <= needed {
            return Err(SolveError::Memory { mebibytes: (needed >> 20) + 1 });
        }
        plan.first
            .map(|first| rules.guesses.check(first))
            .transpose()
            .map_err(|cause| SolveError::BadGuess { row: 0, cause })?;
        let useful = useful_memo_bytes(rules, &plan);
        let shortlist = plan.effort.map(|effort| Shortlist { width: effort.max(1), endgame: ENDGAME });
        let memo_bytes = useful.max(1 << 20).min(plan.memory - needed);
        // An allocation that fails later would end the program without a word.
        if std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(memo_bytes + needed).is_err() {
            return Err(SolveError::OutOfMemory { mebibytes: (memo_bytes + needed) >> 20 });
        }
        let search = Search::new(rules, size, shortlist, memo_bytes).until(&plan.stop);
        Ok(Self {
            plan,
            search,
            codes: board.list(),
            openings: OnceLock::new(),
            best: Mutex::default(),
            worst_case: AtomicU8::new(0),
            findings: OnceLock::new(),
            is_merged: AtomicBool::new(false),
            has_borrowed_bounds: AtomicBool::new(false),
            adviser: OnceLock::new(),
        })
    }

    fn start(&self) -> Position<'_> {
        Position::new(&self.codes, &[], self.plan.max_guesses.unwrap_or(UNLIMITED))
    }

    /// The total of the best strategy so far.
    pub fn best_total(&self) -> Option<u64> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner).map(u64::from)
    }

    /// What ended the proof, if it contradicted itself. Nothing is then proven, and its checkpoints are worthless.
    pub fn contradiction(&self) -> Option<Contradiction> {
        self.search.contradiction()
    }

    /// In a proof: a total that no strategy is under, by what is known so far.
    pub fn lower_bound(&self) -> Option<u64> {
        let openings = self.openings.get().filter(|_| self.plan.effort.is_none())?;
        openings
            .iter()
            .map(|&opening| self.known_after(&self.search, opening).least)
            .chain(self.best_total())
            .min()
    }

    fn known_after(&self, search: &Search, opening: Code) -> Known {
        let start = self.start();
        let mut known = Known { unsolved: 0, least: start.codes.len() as u64 };
        for (_, codes) in split(self.search.rules, start.codes, opening) {
            let bound = search.quick_bound(Position::new(&codes, &[opening], start.left_after()));
            known.least += u64::from(bound.total);
            known.unsolved += if bound.is_exact() { 0 } else { codes.len() };
        }
        known
    }

    /// The first guesses that are worth trying, the most promising first.
    fn openings(&self) -> &[Code] {
        self.openings.get_or_init(|| match self.plan.first {
            _ if self.codes.len() == 1 => Vec::new(),
            Some(first) => vec![first],
            None => self
                .search
                .contenders(self.start(), IMPOSSIBLE)
                .iter()
                .map(|contender| contender.guess)
                .collect(),
        })
    }

    /// A search without proof, that has a small memo of its own.
    fn short_search(&self, shortlist: Shortlist) -> Search {
        Search::new(self.search.rules, self.codes.len(), Some(shortlist), BASE_BYTES / 3)
            .until(&self.plan.stop)
    }

    /// Keeps `nodes` if they are a whole strategy within the limit, and no worse than `kept`. Gives their total if
    /// they are such a strategy.
    fn offer(&self, nodes: Vec<Node>, kept: &mut Option<Vec<Node>>) -> Option<u32> {
        let lengths = Lengths::of(&nodes);
        let fits = lengths.secrets() == self.codes.len() as u64 && lengths.max() <= self.start().left.into();
        if fits && self.best_total().is_none_or(|best| lengths.total() <= best) {
            *self.best.lock().unwrap_or_else(PoisonError::into_inner) = Some(lengths.total() as u32);
            *kept = Some(nodes);
        }
        fits.then(|| lengths.total() as u32)
    }

    fn offer_tree_of(&self, strategy: Strategy, stop: &AtomicBool, kept: &mut Option<Vec<Node>>) {
        let mut nodes = Vec::new();
        let mut collect = |batch: &[Node]| {
            nodes.extend(batch);
            true
        };
        if Solver::new(self.search.rules, strategy)
            .and_then(|solver| self.plan.first.into_iter().try_fold(solver, Solver::starting_with))
            .and_then(|solver| solver.walk(&[], stop, &mut collect))
            .is_ok()
        {
            self.offer(nodes, kept);
        }
    }

    fn starts_with_a_short_search(&self) -> bool {
        let is_long = self.codes.len()
            > if self.search.rules.replies == ReplyKind::Black { QUICK_BLACK_PROOF } else { QUICK_PROOF };
        self.plan.effort.is_none() && is_long && !self.is_merged.load(Relaxed)
    }

    /// Finds a good strategy quickly: something to keep if the run is stopped, and a total to cut by.
    fn warm_up(&self, guide: Option<&Guide>, kept: &mut Option<Vec<Node>>) {
        if self.search.rules.guesses.secrets() <= MOST_PROVEN_CODES {
            // This takes a few hundredths of a second, so even the earliest stop has a strategy to keep.
            self.offer_tree_of(Strategy::FirstConsistent, &AtomicBool::new(false), kept);
            self.offer_tree_of(Strategy::Entropy, &self.plan.stop, kept);
        } else {
            self.offer_tree_of(Strategy::Auto, &self.plan.stop, kept);
        }
        if let Some(Guide { estimator: search, .. }) = guide {
            let mut nodes = Vec::new();
            match self.plan.first {
                Some(first) => search.tree_after(self.start(), first, Reply::NONE, &mut nodes),
                None => search.tree(self.start(), Reply::NONE, &mut nodes),
            };
            self.offer(nodes, kept);
        }
        if let Some(adviser) = self.adviser.get() {
            let advised =
                self.openings().iter().map(|&opening| (self.known_after(adviser, opening), opening)).min();
            if let Some((Known { unsolved: 0, .. }, opening)) = advised {
                let mut nodes = Vec::new();
                adviser.tree_after(self.start(), opening, Reply::NONE, &mut nodes);
                self.offer(nodes, kept);
            }
        }
    }

    /// Makes `guess` the opening of `kept`, if it is better.
    fn try_opening(&self, guess: Code, guide: Option<&mut Guide>, kept: &mut Option<Vec<Node>>) {
        let limit = self.best_total().map_or(IMPOSSIBLE, |best| best as u32);
        if let Some(guide) = guide {
            guide.prepare(&self.search, self.start(), guess, limit);
        }
        let Some(total) = self.search.total_after(self.start(), guess, limit) else { return };
        let mut nodes = Vec::new();
        self.search.tree_after(self.start(), guess, Reply::NONE, &mut nodes);
        self.search.uphold(match self.offer(nodes, kept) {
            Some(reached) if reached == total => Ok(()),
            Some(reached) if reached < total => {
                Err(Contradiction::BoundAboveTotal { bound: total, total: reached })
            }
            _ => Err(Contradiction::NoTree { total }),
        });
    }

    /// Searches to the end, or until stopped. Other threads may ask for progress meanwhile.
    pub fn run(&self) -> Outcome {
        let mut kept = None;
        *self.best.lock().unwrap_or_else(PoisonError::into_inner) = None;
        let mut guide = self.starts_with_a_short_search().then(|| Guide::new(self.short_search(WARM_UP)));
        self.warm_up(guide.as_ref(), &mut kept);
        if self.plan.effort.is_none() && self.has_borrowed_bounds.load(Relaxed) {
            self.audit_openings();
        }
        if self.plan.effort.is_none() && self.plan.max_guesses.is_some() && kept.is_none() {
            // Whether any strategy keeps to the limit is a far easier question than its least total.
            match self.search.any_strategy(self.start(), self.plan.first) {
                Some(nodes) => self.offer(nodes, &mut kept),
                None => return Outcome { nodes: None, proven: !self.search.is_stopped() },
            };
        }
        let mut openings = self.openings().to_vec();
        if self.is_merged.load(Relaxed) {
            // The shards have solved the best opening. Of the others they have only bounds, which may be lower.
            openings.sort_by_cached_key(|&opening| self.known_after(&self.search, opening));
        } else if let Some(guide) = &guide {
            // The better the first exact total, the sooner the other openings are ruled out.
            let likely = openings.len().min(LIKELY_OPENINGS);
            openings[..likely].sort_by_cached_key(|&opening| guide.estimate(self.start(), opening));
        }
        for guess in openings.into_iter().take_while(|_| !self.search.is_stopped()) {
            self.try_opening(guess, guide.as_mut(), &mut kept);
        }
        let is_proven = || self.plan.effort.is_none() && !self.search.is_stopped();
        let kept = kept.map(|nodes| if is_proven() { self.shallowest(nodes) } else { nodes });
        if let Some(nodes) = kept.as_ref().filter(|_| self.plan.effort.is_none()) {
            self.audit(self.start(), nodes);
        }
        Outcome { nodes: kept, proven: is_proven() }
    }

    /// The text of a proof of its `outcome`, for `deduce_checker::check`. `progress` is told how many claims are
    /// backed, of those so far.
    pub fn proof(&self, outcome: &Outcome, progress: &dyn Fn(usize, usize)) -> Result<String, ProofError> {
        if !outcome.proven {
            return Err(ProofError::Unfinished);
        }
        proof::write(&self.search, self.start(), self.plan.first, outcome.nodes.as_deref(), progress)
    }
}
