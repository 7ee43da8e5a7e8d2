//! Every guess that the rules allow, ready to be tried.

use std::borrow::Cow;
use std::sync::OnceLock;

use crate::kernel::{Kernel, Planes, Probe};
use crate::rules::colors::colors_in;
use crate::sets::families::Families;
use crate::sets::guesses::Guesses;
use crate::sets::symmetry::{Symmetry, different_by_peg};
use crate::{Code, MAX_COLORS, Rules};

/// Looking for reorderings of the pegs pays only on sets larger than this.
const REORDERED: usize = 24;

pub(crate) struct Catalog {
    pub(crate) rules: Rules,
    pub(crate) kernel: Kernel,
    pub(crate) codes: Vec<Code>,
    pub(crate) probes: Vec<Probe>,
    pub(crate) planes: Planes,
    families: OnceLock<Families>,
    /// By their number of colours, the catalogs of smaller boards.
    smaller: [OnceLock<Box<Self>>; MAX_COLORS],
}

/// A position on the smallest board that holds it. Colours that no candidate has all do the same in a guess, so one
/// can stand for them all. The colours that remain keep their order, and so do the codes.
pub(crate) struct Narrowed<'a> {
    pub(crate) catalog: &'a Catalog,
    pub(crate) codes: Cow<'a, [Code]>,
    pub(crate) earlier: Cow<'a, [Code]>,
    /// To the smaller board and back, if it is smaller.
    renamings: Option<(Renaming, Renaming)>,
}

/// For each nibble of a code, which is a colour plus one, the new nibble.
#[derive(Clone, Copy, Default)]
struct Renaming([u8; 16]);

impl Renaming {
    fn apply(&self, code: Code) -> Code {
        Code((0..8).map(|peg| u32::from(self.0[(code.0 >> (4 * peg) & 15) as usize]) << (4 * peg)).sum())
    }
}

impl Narrowed<'_> {
    /// The code of the whole board that `code` stands for.
    pub(crate) fn widen(&self, code: Code) -> Code {
        self.renamings.map_or(code, |(_, widening)| widening.apply(code))
    }

    /// The code of the smaller board that gets the same replies as `code`.
    pub(crate) fn narrow(&self, code: Code) -> Code {
        self.renamings.map_or(code, |(narrowing, _)| narrowing.apply(code))
    }
}

impl Catalog {
    pub(crate) fn new(rules: Rules) -> Self {
        let codes: Vec<Code> = rules.guesses.list();
        let probes: Vec<Probe> = codes.iter().copied().map(Probe::new).collect();
        let planes = Planes::of_probes(probes.iter().copied(), rules.pegs());
        Self {
            rules,
            kernel: rules.kernel(),
            codes,
            probes,
            planes,
            families: OnceLock::new(),
            smaller: Default::default(),
        }
    }

    pub(crate) fn families(&self) -> &Families {
        self.families.get_or_init(|| Families::new(self.rules, &self.codes))
    }

    pub(crate) fn narrowed<'a>(&'a self, codes: &'a [Code], earlier: &'a [Code]) -> Narrowed<'a> {
        self.narrowed_to(u64::MAX, codes, earlier)
    }

    /// The position stays on this board, if the smallest has over `most_codes`.
    pub(crate) fn narrowed_to<'a>(
        &'a self,
        most_codes: u64,
        codes: &'a [Code],
        earlier: &'a [Code],
    ) -> Narrowed<'a> {
        let live = colors_in(codes);
        let colors = live.count_ones() as usize + 1;
        let is_smaller = colors < self.rules.guesses.colors() && self.rules.guesses.repeats();
        let Some(smaller) = self
            .rules
            .with_colors(colors)
            .filter(|smaller| is_smaller && smaller.guesses.secrets() <= most_codes)
        else {
            return Narrowed { catalog: self, codes: codes.into(), earlier: earlier.into(), renamings: None };
        };
        let stand_in = live.trailing_ones() as u8;
        let mut narrowing = Renaming([stand_in + 1; 16]);
        let mut widening = Renaming::default();
        narrowing.0[0] = 0;
        let kept = (0..MAX_COLORS as u8).filter(|&color| live >> color & 1 == 1 || color == stand_in);
        for (narrow, color) in (1..).zip(kept) {
            narrowing.0[usize::from(color) + 1] = narrow;
            widening.0[usize::from(narrow)] = color + 1;
        }
        let narrow = |codes: &[Code]| codes.iter().map(|&code| narrowing.apply(code)).collect();
        Narrowed {
            catalog: self.smaller[colors].get_or_init(|| Box::new(Self::new(smaller))),
            codes: narrow(codes),
            earlier: narrow(earlier),
            renamings: Some((narrowing, widening)),
        }
    }

    /// The guesses that the rules allow on `codes`, lowest first, but for most that a lower one is equivalent to.
    pub(crate) fn different_guesses(&self, codes: &[Code], earlier: &[Code]) -> Vec<Code> {
        if self.rules.has_independent_pegs() {
            return different_by_peg(self.rules, codes, earlier);
        }
        let narrowed = self.narrowed(codes, earlier);
        let Narrowed { catalog, codes, earlier, .. } = &narrowed;
        let symmetry = Symmetry::of_colors(catalog.rules, earlier, codes);
        let symmetry = if codes.len() > REORDERED { symmetry.with_pegs(earlier, codes) } else { symmetry };
        catalog.lowest_under(&symmetry, codes).into_iter().map(|guess| narrowed.widen(guess)).collect()
    }

    /// The guesses that the rules allow on `codes`, and that `symmetry` turns into no lower one.
    pub(crate) fn lowest_under(&self, symmetry: &Symmetry, codes: &[Code]) -> Vec<Code> {
        let candidates = self.rules.hard.then(|| Planes::new(codes));
        let (planes, guesses) =
            candidates.as_ref().map_or((&self.planes, &self.codes[..]), |planes| (planes, codes));
        let kept = Guesses::all(planes, symmetry).flat_map(|block| block.among([!0; 4]));
        kept.map(|index| guesses[index]).filter(|&guess| symmetry.is_lowest(guess)).collect()
    }
}
