//! Reads a reply in the ways that people and books write one.

use std::fmt;
use std::str::FromStr;

use crate::rules::palette::without_brackets;
use crate::{MAX_PEGS, Mark, Reply, ReplyKind};

/// Text that is not a reply, or that could be either of two.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReplyError(Unread);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Unread {
    Unreadable(ReplyKind),
    TwoReadings([Reply; 2]),
    MarkCount { found: usize, pegs: usize },
}

impl ReplyError {
    /// Whether it is a reply, but could be either of two.
    pub fn has_two_readings(&self) -> bool {
        matches!(self.0, Unread::TwoReadings(_))
    }
}

impl fmt::Display for ReplyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Unread::Unreadable(ReplyKind::Counts) => f.write_str(
                "a reply is two numbers, correct and misplaced, that add up to at most the pegs: \
                 write 1,2 or 1A2B or BWW or 1 black 2 white",
            ),
            Unread::Unreadable(ReplyKind::Black) => f.write_str("with black pegs only, a reply is the number of correct pegs, such as 1"),
            Unread::Unreadable(ReplyKind::Positions) => {
                f.write_str("a reply has a mark for each peg, such as BW--: B for correct, W for misplaced and - for absent")
            }
            Unread::TwoReadings([one, other]) => {
                let [first, second] = [one, other].map(Reply::typed);
                write!(f, "that can mean {one} or {other}: write {first} or {second}")
            }
            Unread::MarkCount { found, pegs } => {
                write!(f, "a reply has a mark for each of the {pegs} pegs, with - for an absent one, and that has {found}")
            }
        }
    }
}

/// The labels of the two kinds of key peg, in one way of writing, with commas between them. `B` alone does not tell
/// which is meant. A star stands for any ending of a word.
struct Labels {
    correct: &'static str,
    misplaced: &'static str,
    /// Whether a label may be written once for each key peg, as in `BWW`.
    can_be_tallied: bool,
}

const fn counted(correct: &'static str, misplaced: &'static str) -> Labels {
    Labels { correct, misplaced, can_be_tallied: false }
}

const fn tallied(correct: &'static str, misplaced: &'static str) -> Labels {
    Labels { correct, misplaced, can_be_tallied: true }
}

const LABELS: [Labels; 12] = [
    counted(
        "correct, exact, black*, red*, bull*, hit*, eat*, strike*, well placed, correctly placed, in place, right place, \
         right spot, right position, correct position",
        "misplaced, white*, cow*, blow*, bite*, ball*, wrongly placed, badly placed, incorrectly placed, out of place, \
         wrong place*, wrong spot, wrong position",
    ),
    counted(
        "schwarz*, rot*, bulle*, richtig platziert*, richtig* platz, richtig* stelle, richtig* position",
        "weiß*, weiss*, kuh, kühe, falsch platziert*, falsch* platz, falsch* stelle, falsch* position",
    ),
    counted(
        "negr*, roj*, toro*, fija*, muert*, bien colocad*, en su sitio, en su lugar",
        "blanc*, vaca*, pica*, herid*, mal colocad*, fuera de sitio, fuera de lugar",
    ),
    counted("noir*, rouge*, taureau*, bien plac*, bonne place", "blanc*, vache*, mal plac*, mauvaise place"),
    counted(
        "nero, neri, ross*, toro, tori, posto giusto, posizione giusta, ben posizionat*",
        "bianc*, mucca, mucche, posto sbagliato, posizione sbagliata, mal posizionat*, fuori posto",
    ),
    counted(
        "zwart*, rood, rode, stier*, goed geplaatst, juiste plek, juiste plaats, goede plek, goede plaats",
        "wit*, koe, koeien, verkeerd geplaatst, fout geplaatst, verkeerde plek, verkeerde plaats",
    ),
    // A and B; hit, eat or strike, and blow, bite or ball.
    counted("a, h, e, s", "b"),
    counted("+", "-, –, −"),
    tallied("b, r, ●, ■", "w, ○"),
    tallied("b", "c"),
    // Books differ on which of these is which.
    tallied("x", "o"),
    tallied("o", "x"),
];

/// Words that say nothing beside others, as in "1 correct but in the wrong place and".
const FILLERS: &str = "and but a in the of is are peg pegs correct und am an y en de et à la une e al op een";
const NO_KEY_PEGS: &str = "none nothing nichts nada rien niente niets";
/// In a tally.
const EMPTY_HOLES: &str = ".-_·";

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// The words that tell one label from another, or else its sign.
fn words_of(label: &str) -> Vec<&str> {
    let words = label.split(|c: char| !c.is_alphabetic() && c != '*').filter(|word| !word.is_empty());
    let telling: Vec<&str> = words.clone().filter(|word| !is_among(FILLERS, word)).collect();
    let only = words.clone().next().unwrap_or(label.trim_matches([' ', ',', ';']));
    if telling.is_empty() { vec![only] } else { telling }
}

fn is_one_of(labels: &str, text: &str) -> bool {
    let typed = words_of(text);
    let fits = |(word, typed): (&&str, &&str)| {
        word.strip_suffix('*').map_or(word == typed, |start| typed.starts_with(start))
    };
    labels
        .split(", ")
        .map(words_of)
        .any(|label| label.len() == typed.len() && label.iter().zip(&typed).all(fits))
}

impl Labels {
    /// The counts may come in either order, and one may be left out.
    fn read(&self, labelled: &[(u8, &str)]) -> Option<Reply> {
        let (mut correct, mut misplaced) = (None, None);
        for &(count, label) in labelled {
            let kind = match label {
                _ if is_one_of(self.correct, label) => &mut correct,
                _ if is_one_of(self.misplaced, label) => &mut misplaced,
                _ => return None,
            };
            if kind.replace(count).is_some() {
                return None;
            }
        }
        Some(Reply::new(correct.unwrap_or(0), misplaced.unwrap_or(0)))
    }

    fn read_tally(&self, text: &str) -> Option<Reply> {
        let signs = text.chars().filter(|&c| !c.is_whitespace() && c != ',');
        let count = |labels: &str| signs.clone().filter(|&sign| labels.contains(sign)).count();
        let (correct, misplaced, length) =
            (count(self.correct), count(self.misplaced), signs.clone().count());
        (self.can_be_tallied
            && correct + misplaced + count(EMPTY_HOLES) == length
            && (1..=MAX_PEGS).contains(&length))
        .then(|| Reply::new(correct as u8, misplaced as u8))
    }
}

/// Every reply that `text` can be. A reply is two counts, each with a label before or after it.
fn readings(text: &str) -> Vec<Reply> {
    let counts: Vec<u8> = text.chars().filter_map(|c| c.to_digit(10)).map(|count| count as u8).collect();
    let gaps: Vec<&str> = text.split(|c: char| c.is_ascii_digit()).collect();
    let labelled_by = |labels: &[&str]| {
        let labelled: Vec<(u8, &str)> = counts.iter().copied().zip(labels.iter().copied()).collect();
        LABELS.iter().filter_map(|labels| labels.read(&labelled)).collect()
    };
    let is_a_separator = |gap: &str| gap.chars().all(|c| c.is_whitespace() || ",-–/:;".contains(c));
    match (&counts[..], &gaps[..]) {
        ([], _) if is_among(NO_KEY_PEGS, text) => vec![Reply::new(0, 0)],
        ([], _) => LABELS.iter().filter_map(|labels| labels.read_tally(text)).collect(),
        (&[correct, misplaced], ["", gap, ""]) if is_a_separator(gap) => vec![Reply::new(correct, misplaced)],
        (_, ["", after @ ..]) => labelled_by(after),
        (_, [before @ .., ""]) => labelled_by(before),
        _ => Vec::new(),
    }
}

/// Reads two counts, as `1,2`, `12` or `(1, 2)`; counts with labels, as `1A2B`, `+1 -2`, `black 1 white 2` or `1 bien placé`;
/// or a sign for each key peg, as `BWW` or `bcc`. Letter case does not matter. [`ReplyKind::read`] reads the other kinds.
impl FromStr for Reply {
    type Err = ReplyError;

    fn from_str(text: &str) -> Result<Self, ReplyError> {
        let mut readings = readings(without_brackets(&text.to_lowercase()).trim_end_matches(',')).into_iter();
        let reply =
            readings.next().filter(|reply| usize::from(reply.correct() + reply.misplaced()) <= MAX_PEGS);
        let reply = reply.ok_or(ReplyError(Unread::Unreadable(ReplyKind::Counts)))?;
        readings
            .find(|&other| other != reply)
            .map_or(Ok(reply), |other| Err(ReplyError(Unread::TwoReadings([reply, other]))))
    }
}

/// The signs for a correct peg, a misplaced one and an absent one: our own, then Wordle's, in which B is absent.
const MARK_SIGNS: [[&str; 3]; 2] = [["b●■2", "w○1", "-–._·0"], ["g🟩", "y🟨", "-–._·bx⬛⬜"]];

fn marks(text: &str) -> Option<Vec<Mark>> {
    // Phones turn two hyphens into a dash, and follow some squares with an invisible sign.
    let text = text.to_lowercase().replace('—', "--").replace([' ', ',', '\u{fe0f}'], "");
    let mark = |signs: [&str; 3], sign: char| {
        let mut kinds = signs.into_iter().zip([Mark::Correct, Mark::Misplaced, Mark::Absent]);
        kinds.find(|(signs, _)| signs.contains(sign)).map(|(_, mark)| mark)
    };
    MARK_SIGNS.into_iter().find_map(|signs| text.chars().map(|sign| mark(signs, sign)).collect())
}

impl ReplyKind {
    /// Reads a reply of this kind. Marks have to be as many as the `pegs`, if those are known.
    pub fn read(self, text: &str, pegs: Option<usize>) -> Result<Reply, ReplyError> {
        let unreadable = ReplyError(Unread::Unreadable(self));
        match self {
            Self::Counts => text.parse(),
            Self::Black => {
                let counted =
                    || text.parse::<Reply>().ok().filter(|reply| reply.misplaced() == 0).map(Reply::correct);
                let correct = text.trim().parse().ok().or_else(counted);
                correct
                    .filter(|&correct| usize::from(correct) <= MAX_PEGS)
                    .map(Reply::black)
                    .ok_or(unreadable)
            }
            Self::Positions => {
                let marks = marks(text.trim()).ok_or(unreadable.clone())?;
                match pegs {
                    Some(pegs) if pegs != marks.len() => {
                        Err(ReplyError(Unread::MarkCount { found: marks.len(), pegs }))
                    }
                    _ => Reply::marked(&marks).ok_or(unreadable),
                }
            }
        }
    }
}
