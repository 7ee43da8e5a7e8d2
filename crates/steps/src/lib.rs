//! Reasons as a person does, for any game that has a [`Ladder`] of techniques.
//!
//! A *move* is one technique, used on one row or entry. The easiest move that tells anything is always made. Only when
//! none does is a *case* tried: something is supposed, plain moves lead to a clash, and so its opposite holds.
//! Afterwards, every move and case that the goal does not need is dropped.
//!
//! Puzzles are chosen by the arguments that this gives, and a seed has to give the same puzzle in every release. So
//! which argument it finds is fixed for good.

/// A person gives up on a case after so many moves.
const LONGEST_CASE: usize = 24;
/// After so many cases, an argument is too long to read.
const MOST_CASES: usize = 12;

/// The techniques of one game, on one position.
pub trait Ladder {
    /// What is known so far, as pencil marks would hold it.
    type Marks: Clone;
    /// One use of a technique.
    type Move: Copy;
    /// Something that can be supposed.
    type Case: Copy;
    /// Why some marks cannot all be true.
    type Clash;

    /// Every move, the easiest first.
    fn moves(&self) -> &[Self::Move];
    /// The first of them, which are easy enough to be made inside a case.
    fn plain_moves(&self) -> &[Self::Move];
    /// Says whether the move told anything new.
    fn make(&self, marks: &mut Self::Marks, next: Self::Move) -> bool;
    /// The plainest clash, if there is one.
    fn clash(&self, marks: &Self::Marks) -> Option<Self::Clash>;
    /// All that is still in doubt.
    fn cases(&self, marks: &Self::Marks) -> Vec<Self::Case>;
    /// Marks the case as true, or as false.
    fn settle(&self, marks: &mut Self::Marks, case: Self::Case, holds: bool);
}

/// What a step does.
pub enum Act<L: Ladder> {
    /// It makes a move.
    Move(L::Move),
    /// It begins a case.
    Suppose(L::Case),
    /// It ends the case, whose opposite now holds.
    Refute(L::Case, L::Clash),
}

/// One sentence of an argument.
pub struct Step<L: Ladder> {
    /// What it does.
    pub act: Act<L>,
    /// Whether it holds only under a supposition.
    pub is_in_case: bool,
    /// The marks before it.
    pub before: L::Marks,
    /// The marks after it.
    pub after: L::Marks,
}

enum Link<L: Ladder> {
    Move(L::Move),
    /// With the moves that refute it.
    Case(L::Case, Vec<L::Move>),
}

/// A chain of moves and cases.
pub struct Argument<'a, L: Ladder> {
    ladder: &'a L,
    start: L::Marks,
    links: Vec<Link<L>>,
    /// The marks at its end.
    pub end: L::Marks,
}

/// Drops each of `items`, from the last back, if the rest still `suffice`.
fn trim<T>(items: &mut Vec<T>, may_go: impl Fn(&T) -> bool, suffice: impl Fn(&[T]) -> bool) {
    for index in (0..items.len()).rev() {
        if may_go(&items[index]) {
            let item = items.remove(index);
            if !suffice(items) {
                items.insert(index, item);
            }
        }
    }
}

fn easiest<L: Ladder>(ladder: &L, moves: &[L::Move], marks: &mut L::Marks) -> Option<L::Move> {
    moves.iter().copied().find(|&next| ladder.make(marks, next))
}

fn settled<L: Ladder>(ladder: &L, marks: &L::Marks, case: L::Case, holds: bool) -> L::Marks {
    let mut marks = marks.clone();
    ladder.settle(&mut marks, case, holds);
    marks
}

fn refutes<L: Ladder>(ladder: &L, marks: &L::Marks, case: L::Case, moves: &[L::Move]) -> bool {
    let mut marks = settled(ladder, marks, case, true);
    ladder.clash(&marks).is_some()
        || moves.iter().any(|&next| ladder.make(&mut marks, next) && ladder.clash(&marks).is_some())
}

/// The plain moves that lead from `case` to a clash, if there are such.
fn refutation<L: Ladder>(ladder: &L, marks: &L::Marks, case: L::Case) -> Option<Vec<L::Move>> {
    let (mut supposed, mut moves) = (settled(ladder, marks, case, true), Vec::new());
    while ladder.clash(&supposed).is_none() {
        moves.push(
            easiest(ladder, ladder.plain_moves(), &mut supposed).filter(|_| moves.len() < LONGEST_CASE)?,
        );
    }
    trim(&mut moves, |_| true, |moves| refutes(ladder, marks, case, moves));
    Some(moves)
}

impl<'a, L: Ladder> Argument<'a, L> {
    /// Goes on from `start` until the goal `is_reached`, or it is stuck.
    pub fn toward(
        ladder: &'a L,
        start: L::Marks,
        is_reached: &dyn Fn(&L::Marks) -> bool,
        tries_cases: bool,
    ) -> Self {
        let mut argument = Self { ladder, end: start.clone(), start, links: Vec::new() };
        let mut cases_left = if tries_cases { MOST_CASES } else { 0 };
        while !is_reached(&argument.end) {
            if let Some(next) = easiest(ladder, ladder.moves(), &mut argument.end) {
                argument.links.push(Link::Move(next));
                continue;
            }
            let Some((case, moves)) = (cases_left > 0).then(|| argument.best_case(is_reached)).flatten()
            else {
                break;
            };
            ladder.settle(&mut argument.end, case, false);
            argument.links.push(Link::Case(case, moves));
            cases_left -= 1;
        }
        argument
    }

    /// The shortest of those after which plain moves reach the goal, or else the shortest of all.
    fn best_case(&self, is_reached: &dyn Fn(&L::Marks) -> bool) -> Option<(L::Case, Vec<L::Move>)> {
        let (ladder, marks) = (self.ladder, &self.end);
        let refuted =
            ladder.cases(marks).into_iter().filter_map(|case| Some((case, refutation(ladder, marks, case)?)));
        refuted.min_by_key(|(case, moves)| {
            let mut after = settled(ladder, marks, *case, false);
            while !is_reached(&after) && easiest(ladder, ladder.plain_moves(), &mut after).is_some() {}
            (!is_reached(&after), moves.len())
        })
    }

    /// The marks after `links`, if each of their cases is still refuted.
    fn replay(ladder: &L, mut marks: L::Marks, links: &[Link<L>]) -> Option<L::Marks> {
        for link in links {
            match link {
                Link::Move(next) => _ = ladder.make(&mut marks, *next),
                Link::Case(case, moves) if refutes(ladder, &marks, *case, moves) => {
                    ladder.settle(&mut marks, *case, false)
                }
                Link::Case(..) => return None,
            }
        }
        Some(marks)
    }

    /// Without all that is not needed for what it `must_reach`, which it has reached. Cases are the first to go.
    #[must_use]
    pub fn trimmed(mut self, must_reach: &dyn Fn(&L::Marks) -> bool) -> Self {
        let replay =
            |links: &[Link<L>]| Self::replay(self.ladder, self.start.clone(), links).filter(must_reach);
        trim(&mut self.links, |link| matches!(link, Link::Case(..)), |links| replay(links).is_some());
        trim(&mut self.links, |_| true, |links| replay(links).is_some());
        self.end = replay(&self.links).unwrap_or(self.end);
        self
    }

    /// The argument, sentence by sentence.
    pub fn steps(&self) -> Vec<Step<L>> {
        let (ladder, mut marks, mut steps) = (self.ladder, self.start.clone(), Vec::new());
        let narrate = |marks: &mut L::Marks, next: L::Move, is_in_case: bool| {
            let before = marks.clone();
            ladder.make(marks, next).then(|| Step {
                act: Act::Move(next),
                is_in_case,
                before,
                after: marks.clone(),
            })
        };
        for link in &self.links {
            let (case, moves) = match link {
                Link::Move(next) => {
                    steps.extend(narrate(&mut marks, *next, false));
                    continue;
                }
                Link::Case(case, moves) => (*case, moves),
            };
            let (before, mut supposed) = (marks.clone(), settled(ladder, &marks, case, true));
            steps.push(Step {
                act: Act::Suppose(case),
                is_in_case: true,
                before: before.clone(),
                after: supposed.clone(),
            });
            for &next in moves {
                if ladder.clash(&supposed).is_none() {
                    steps.extend(narrate(&mut supposed, next, true));
                }
            }
            let clash = ladder.clash(&supposed).expect("only refuted cases are kept");
            ladder.settle(&mut marks, case, false);
            steps.push(Step {
                act: Act::Refute(case, clash),
                is_in_case: false,
                before,
                after: marks.clone(),
            });
        }
        steps
    }
}
