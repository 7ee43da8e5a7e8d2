//! Reads a proof, and checks all of it but the bounds.

use crate::board::{Board, Code, Relabelling, Replies, Rules, part, undigits};
use crate::claims::{Claim, Claims};
use crate::floors::{Left, NEVER};
use crate::{Flaw, Theorem};

/// In the sets of all claims together. Each takes two bytes.
const MOST_SECRETS: u64 = 1 << 32;
/// Where the proof has no limit. It bounds the recursion.
const LONGEST_GAME: usize = 255;

pub(crate) struct Proof {
    pub(crate) theorem: Theorem,
    pub(crate) claims: Claims,
    /// The first is on all codes, and has the theorem's total as its bound.
    pub(crate) listed: Vec<Listed>,
}

pub(crate) struct Listed {
    pub(crate) line: usize,
    pub(crate) claim: Claim,
}

struct Lines<'a> {
    rest: std::str::Lines<'a>,
    /// That of the line that was read last.
    number: usize,
}

impl<'a> Lines<'a> {
    /// The words of the next line that has any.
    fn words(&mut self) -> Result<Vec<&'a str>, String> {
        let line = self.rest.by_ref().inspect(|_| self.number += 1).find(|line| !line.trim().is_empty());
        Ok(line.ok_or("the proof is cut off")?.split_whitespace().collect())
    }

    /// The value on a line that has to be `key` and a value.
    fn value(&mut self, key: &str) -> Result<&'a str, String> {
        match self.words()?[..] {
            [found, value] if found == key => Ok(value),
            _ => Err(format!("`{key}` and one value were expected")),
        }
    }

    fn flag(&mut self, key: &str) -> Result<bool, String> {
        Ok(self.value(key)?.parse().map_err(|_| "`true` or `false` was expected")?)
    }

    /// A value, where `none` may stand for no value.
    fn optional(&mut self, key: &str) -> Result<Option<&'a str>, String> {
        Ok(Some(self.value(key)?).filter(|&value| value != "none"))
    }
}

fn number(word: &str) -> Result<usize, String> {
    let fits = |&number: &usize| number as u64 <= NEVER && !word.starts_with('+');
    word.parse().ok().filter(fits).ok_or(format!("a whole number up to {NEVER} was expected"))
}

fn code(board: &Board, word: &str) -> Result<Code, String> {
    undigits(word)
        .and_then(|colors| board.code(&colors))
        .ok_or("that guess is not a code of this board".into())
}

/// Plays the strategy that follows on `secrets`, and gives its total.
fn play(
    lines: &mut Lines<'_>,
    board: &Board,
    secrets: &[Code],
    only_guess: Option<Code>,
    left: usize,
) -> Result<u64, String> {
    let guess = code(board, lines.value("guess")?)?;
    if left == 0 {
        return Err("the strategy takes too many guesses".into());
    } else if only_guess.is_some_and(|only| guess != only) {
        return Err("the strategy has another first guess".into());
    } else if board.rules.hard && !secrets.contains(&guess) {
        return Err("the game is hard, and that guess cannot be the secret".into());
    }
    let parts = board.split(secrets, guess);
    let totals = parts.iter().map(|(_, part)| play(lines, board, part, None, left - 1));
    Ok(secrets.len() as u64 + totals.sum::<Result<u64, _>>()?)
}

fn symmetries(board: &Board, secrets: &[Code], words: &[&str]) -> Result<Vec<Relabelling>, String> {
    let symmetry = |word: &&str| {
        let (pegs, colors) = word.split_once(':')?;
        let relabelling = Relabelling { pegs: undigits(pegs)?, colors: undigits(colors)? };
        board.is_symmetry(&relabelling, secrets).then_some(relabelling)
    };
    words.iter().map(symmetry).collect::<Option<_>>().ok_or("it lists a false symmetry".into())
}

/// A claim on one part of an `earlier` claim's set.
fn claim(board: &Board, earlier: &[Listed], words: &[&str]) -> Result<Claim, String> {
    let length = if board.rules.replies == Replies::Counts { 4 } else { 3 };
    let Some(([parent, guess, reply @ ..], [bound, mirrors @ ..])) = words.split_at_checked(length) else {
        return Err("a claim, a guess, a reply and a bound were expected".into());
    };
    let parent = &earlier.get(number(parent)?).ok_or("its parent is not an earlier claim")?.claim;
    let (guess, reply) = (code(board, guess)?, reply.join(" "));
    let reply = board.replies.iter().position(|own| *own == reply).ok_or("this board has no such reply")?;
    let mut replies = Vec::new();
    board.scorer(&parent.secrets)(guess, &mut replies);
    let secrets = part(&parent.secrets, &replies, reply);
    if parent.left == Left(0) {
        return Err("its parent claim has no guess left".into());
    } else if secrets.is_empty() || secrets.len() == parent.secrets.len() && parent.only_guess.is_none() {
        return Err("its set is empty, or the same as its parent claim's".into());
    }
    let (symmetries, bound) = (symmetries(board, &secrets, mirrors)?, number(bound)? as u64);
    Ok(Claim { secrets: secrets.into(), left: parent.left.after(), bound, symmetries, only_guess: None })
}

fn rules(lines: &mut Lines<'_>) -> Result<Rules, String> {
    let version = lines
        .value("deduce-proof")
        .map_err(|_| "this is not a proof, or its lines end in neither LF nor CRLF")?;
    if !matches!(version, "1" | "2") {
        return Err("this checker reads only versions 1 and 2".into());
    }
    let (pegs, colors, repeats) =
        (number(lines.value("pegs")?)?, number(lines.value("colors")?)?, lines.flag("repeats")?);
    if version == "1" {
        let (replies, hard, free_guesses) = (Replies::Counts, false, false);
        return Ok(Rules { pegs, colors, repeats, replies, hard, free_guesses });
    }
    let replies = match lines.value("replies")? {
        "counts" => Replies::Counts,
        "black" => Replies::Black,
        "positions" => Replies::Positions,
        _ => return Err("`counts`, `black` or `positions` was expected".into()),
    };
    let (hard, free_guesses) = (lines.flag("hard")?, lines.flag("free-guesses")?);
    if free_guesses && (repeats || hard) {
        return Err("there is no such game: free guesses go with neither `repeats` nor `hard`".into());
    }
    Ok(Rules { pegs, colors, repeats, replies, hard, free_guesses })
}

fn read(lines: &mut Lines<'_>) -> Result<Proof, String> {
    let rules = rules(lines)?;
    let board = Board::new(rules).ok_or("a board has up to 8 pegs, 10 colours and 65,535 codes")?;
    let only_guess = lines.optional("first")?.map(|word| code(&board, word)).transpose()?;
    let max_guesses = lines.optional("max-guesses")?.map(number).transpose()?;
    let left = Left::at_start(max_guesses).ok_or(format!("the limit is over {}", Left::MOST))?;
    let total = lines.optional("total")?.map(number).transpose()?.map(|total| total as u64);
    if total.is_none() && max_guesses.is_none() {
        return Err("with no limit on guesses there is always a strategy".into());
    }

    let secrets = board.secrets();
    if let Some(total) = total {
        let played = play(lines, &board, &secrets, only_guess, max_guesses.unwrap_or(LONGEST_GAME))?;
        if played != total {
            return Err(format!("the strategy that ends here totals {played}, not {total}"));
        }
    }

    let words = lines.words()?;
    let ["all", mirrors @ ..] = &words[..] else { return Err("`all` was expected".into()) };
    let symmetries = symmetries(&board, &secrets, mirrors).map_err(|cause| format!("claim 0: {cause}"))?;
    let all = Claim { secrets: secrets.into(), left, bound: total.unwrap_or(NEVER), symmetries, only_guess };
    let mut listed = vec![Listed { line: lines.number, claim: all }];
    let first = only_guess.map(|guess| board.digits(guess));
    let (mut claims, mut held) = (Claims::new(board), 0);
    loop {
        let words = lines.words()?;
        if let ["end", count] = words[..] {
            if number(count)? != listed.len() || lines.words().is_ok() {
                return Err(format!("the proof has to end here, with `end {}`", listed.len()));
            }
            let theorem = Theorem { rules, first, max_guesses, total, claims: listed.len() };
            return Ok(Proof { theorem, claims, listed });
        }
        let claim = claim(&claims.board, &listed, &words)
            .map_err(|cause| format!("claim {}: {cause}", listed.len()))?;
        held += claim.secrets.len() as u64;
        if held > MOST_SECRETS {
            return Err(format!("the sets of the claims have over {MOST_SECRETS} secrets"));
        }
        claims.add(&claim);
        listed.push(Listed { line: lines.number, claim });
    }
}

pub(crate) fn proof(text: &str) -> Result<Proof, Flaw> {
    let mut lines = Lines { rest: text.trim_start_matches('\u{feff}').lines(), number: 0 };
    read(&mut lines).map_err(|cause| Flaw { line: lines.number.max(1), cause })
}
