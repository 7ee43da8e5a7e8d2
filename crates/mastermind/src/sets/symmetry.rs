//! Finds guesses that need no look, because a lower one splits the candidates in the same way.

use crate::kernel::{Bits, Block, has_any, ones, peg_plane};
use crate::rules::colors::colors_in;
use crate::{Board, Code, MAX_COLORS, MAX_PEGS, ReplyKind, Rules};

/// Any subset of the symmetries is sound, and past this many the checks cost more than they save.
const MOST_MAPPINGS: usize = 720;
const UNMAPPED: u8 = u8::MAX;

/// A reordering of pegs and renaming of colours that leaves every earlier guess as it is.
#[derive(Clone, Copy)]
struct Mapping {
    /// Where each peg is taken from.
    pegs: [u8; MAX_PEGS],
    colors: [u8; MAX_COLORS],
}

impl Mapping {
    fn image(&self, code: Code) -> Code {
        (0..code.pegs()).fold(code, |image, peg| {
            let color = code.color(self.pegs[peg].into());
            let renamed = self.colors[usize::from(color)];
            image.with(peg, if renamed == UNMAPPED { color } else { renamed })
        })
    }
}

/// The symmetries of one position. Sets of colours have a bit for each.
pub(crate) struct Symmetry {
    /// That of the guesses.
    board: Board,
    replies: ReplyKind,
    /// Colours that no candidate has.
    dead: u16,
    /// Other colours that no guess has had.
    unplayed: u16,
    mappings: Vec<Mapping>,
}

impl Symmetry {
    /// Only the interchangeable colours. `candidates` must be all the codes that fit some replies to
    /// `guesses`.
    pub(crate) fn of_colors(rules: Rules, guesses: &[Code], candidates: &[Code]) -> Self {
        let board = rules.guesses;
        let live = colors_in(candidates);
        let dead = ((1 << board.colors()) - 1) & !live;
        let unplayed = live & !colors_in(guesses);
        Self { board, replies: rules.replies, dead, unplayed, mappings: Vec::new() }
    }

    /// Adds the reorderings of pegs, as far as they pay.
    pub(crate) fn with_pegs(self, guesses: &[Code], candidates: &[Code]) -> Self {
        self.with_pegs_up_to(MOST_MAPPINGS, guesses, candidates)
    }

    pub(crate) fn with_pegs_up_to(mut self, most: usize, guesses: &[Code], candidates: &[Code]) -> Self {
        self.extend(most, guesses, Mapping { pegs: [0; MAX_PEGS], colors: [UNMAPPED; MAX_COLORS] }, 0);
        // The first is the identity.
        self.mappings.remove(0);
        // Counts do not say which pegs they mean, so what keeps the guesses keeps the candidates too. Marks do say.
        if self.replies == ReplyKind::Positions {
            // Codes that got the same marks still do after it, so one candidate shows where all of them go.
            self.mappings.retain(|mapping| candidates.binary_search(&mapping.image(candidates[0])).is_ok());
        }
        self
    }

    fn extend(&mut self, most: usize, guesses: &[Code], partial: Mapping, peg: usize) {
        if peg == self.board.pegs() {
            return self.mappings.push(partial);
        }
        for source in (0..self.board.pegs() as u8).filter(|source| !partial.pegs[..peg].contains(source)) {
            let mut mapping = partial;
            mapping.pegs[peg] = source;
            let fits = guesses.iter().all(|guess| {
                let (from, to) = (guess.color(source.into()), guess.color(peg));
                let is_dead = |color: u8| self.dead >> color & 1 == 1;
                if is_dead(from) || is_dead(to) {
                    return is_dead(from) && is_dead(to);
                } else if mapping.colors[usize::from(from)] == UNMAPPED && !mapping.colors.contains(&to) {
                    mapping.colors[usize::from(from)] = to;
                }
                mapping.colors[usize::from(from)] == to
            });
            if fits && self.mappings.len() < most {
                self.extend(most, guesses, mapping, peg + 1);
            }
        }
    }

    /// Whether [`Self::sift`] may keep a guess that has just these `colors`.
    pub(crate) fn admits(&self, colors: u16) -> bool {
        let takes_lowest = |class: u16| {
            let (taken, others) = (class & colors, class & !colors);
            others == 0 || taken < 1 << others.trailing_zeros()
        };
        takes_lowest(self.unplayed) && takes_lowest(self.dead)
    }

    /// Of a block of guesses, those that use the dead and the unplayed colours lowest first.
    #[inline]
    pub(crate) fn sift(&self, guesses: &Block, kept: Bits) -> Bits {
        let has_two = |class: u16| class & class.wrapping_sub(1) != 0;
        if has_two(self.dead) || has_two(self.unplayed) { self.sift_classes(guesses, kept) } else { kept }
    }

    fn sift_classes(&self, guesses: &Block, mut kept: Bits) -> Bits {
        for (class, merges) in [(self.dead, self.board.repeats()), (self.unplayed, false)] {
            let mut rest = class;
            while rest & rest.wrapping_sub(1) != 0 && has_any(&kept) {
                let lower = rest.trailing_zeros() as usize;
                rest &= rest - 1;
                let higher = rest.trailing_zeros() as usize;
                let mut allowed = [0; 4];
                for peg in 0..self.board.pegs() {
                    for word in 0..4 {
                        kept[word] &= allowed[word] | !guesses.0[peg_plane(peg, higher)][word];
                        // With repeats, one dead colour can stand for them all.
                        allowed[word] |= if merges { 0 } else { guesses.0[peg_plane(peg, lower)][word] };
                    }
                }
            }
        }
        kept
    }

    /// Whether no reordering of pegs turns `guess` into a lower equivalent.
    #[inline]
    pub(crate) fn is_lowest(&self, guess: Code) -> bool {
        self.mappings.is_empty() || self.is_lowest_of_images(guess)
    }

    fn is_lowest_of_images(&self, guess: Code) -> bool {
        self.mappings.iter().all(|mapping| {
            let mut colors = mapping.colors;
            let mut dead = self.dead;
            let mut unplayed = self.unplayed;
            for peg in 0..self.board.pegs() {
                let color = usize::from(guess.color(mapping.pegs[peg].into()));
                if colors[color] == UNMAPPED {
                    let is_dead = self.dead >> color & 1 == 1;
                    let class = if is_dead { &mut dead } else { &mut unplayed };
                    colors[color] = class.trailing_zeros() as u8;
                    if !(is_dead && self.board.repeats()) {
                        *class &= class.wrapping_sub(1);
                    }
                }
                if colors[color] != guess.color(peg) {
                    return colors[color] > guess.color(peg);
                }
            }
            true
        })
    }
}

/// The different guesses, lowest first, where each peg's colours can be renamed on their own. At a peg, one colour stands
/// for all that no candidate has there, and one for all others that no guess has had there.
pub(crate) fn different_by_peg(rules: Rules, candidates: &[Code], guesses: &[Code]) -> Vec<Code> {
    let choices = |peg: usize| {
        let at_peg = |codes: &[Code]| codes.iter().fold(0u16, |colors, code| colors | 1 << code.color(peg));
        let (live, played) = (at_peg(candidates), at_peg(guesses));
        let lowest = |colors: u16| colors & colors.wrapping_neg();
        live & played | lowest(live & !played) | lowest(!live & ((1 << rules.guesses.colors()) - 1))
    };
    let choices: Vec<u16> = (0..rules.pegs()).map(choices).collect();
    if rules.hard {
        let is_chosen =
            |code: &Code| code.colors().zip(&choices).all(|(color, choices)| choices >> color & 1 == 1);
        return candidates.iter().copied().filter(is_chosen).collect();
    }
    choices.iter().enumerate().fold(vec![candidates[0]], |starts, (peg, &colors)| {
        let with_each = |start: Code| ones([colors.into()]).map(move |color| start.with(peg, color as u8));
        starts.into_iter().flat_map(with_each).collect()
    })
}
