//! The engines' own files.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use deduce_clue::Notepad;
use deduce_json::{Kind, fault_in_words};
use deduce_mastermind::{Checkpoint, CheckpointError, SavedStrategy};

const LARGEST_PROOF_KIB: u64 = 8 << 20;
const LARGEST_NOTEPAD_KIB: u64 = 1024;
const LARGEST_CHECKPOINT_KIB: u64 = 64 << 10;

/// For a file that could not be read as `expected`: what it seems to be, if that is something else.
pub(crate) fn mistaken(path: &Path, expected: Kind) -> Option<anyhow::Error> {
    // What came through a pipe cannot be read again.
    let file = BufReader::new(path.is_file().then(|| crate::open(path).ok())??);
    let seems = Kind::of(file).filter(|&seems| seems != expected)?;
    let form = match expected {
        Kind::Strategy => {
            r#", such as {"version":1,"pegs":4,"colors":6,"repeats":true,"tree":{"guess":"1122","replies":{…}}}"#
        }
        Kind::Notepad => r#", such as {"version":1,"edition":"classic-us","players":[…],"events":[…]}"#,
        _ => "",
    };
    Some(anyhow!("it seems to be {seems}, and {expected} was expected{form}"))
}

/// Whether it is a strategy or a checkpoint under other rules than the classic ones, which alone have version 2.
pub(crate) fn is_of_other_rules(path: &Path) -> bool {
    let of_checkpoint = || load_checkpoint(path).ok()?.job().map(|(rules, _)| rules);
    let rules = load_strategy(path).map(|strategy| strategy.rules()).ok().or_else(of_checkpoint);
    rules.is_some_and(|rules| !rules.variant().is_classic())
}

/// It is not checked.
pub fn read_proof(path: &Path) -> Result<String> {
    // Reading up to the limit would take minutes, and that much memory.
    if path.metadata().is_ok_and(|about| about.len() > LARGEST_PROOF_KIB << 10) {
        bail!("{} is too large: the limit for a proof is {} GiB", path.display(), LARGEST_PROOF_KIB >> 20);
    }
    crate::read_text(path, LARGEST_PROOF_KIB)
}

/// A file that was there is moved aside, unless it is a proof of the same theorem. Gives its new name.
pub fn save_proof(draft: crate::Draft<'_>, proof: &str) -> Result<Option<PathBuf>> {
    // The theorem is all that comes before the strategy and the claims.
    let is_theorem = |line: &&str| !line.starts_with("guess") && !line.starts_with("all");
    let theorem: String = proof.split_inclusive('\n').take_while(is_theorem).collect();
    draft.save_keeping(proof, |old| old.starts_with(theorem.as_bytes()))
}

/// It is not verified.
pub fn load_strategy(path: &Path) -> Result<SavedStrategy> {
    serde_json::from_reader(BufReader::new(crate::open(path)?))
        .map_err(|error| mistaken(path, Kind::Strategy).unwrap_or_else(|| anyhow!(fault_in_words(&error))))
        .with_context(|| format!("{} cannot be read as a strategy", path.display()))
}

/// It is not analysed.
pub fn load_notepad(path: &Path) -> Result<Notepad> {
    let other = || mistaken(path, Kind::Notepad);
    let text = crate::read_text(path, LARGEST_NOTEPAD_KIB);
    let notepad = match text {
        Err(error) if other().is_none() => return Err(error),
        text => text.and_then(|text| Ok(text.parse()?)),
    };
    notepad
        .map_err(|error| other().unwrap_or(error))
        .with_context(|| format!("{} cannot be read as a notepad", path.display()))
}

/// Its checksums are checked when it is resumed or merged.
pub fn load_checkpoint(path: &Path) -> Result<Checkpoint> {
    let read = serde_json::from_str::<Checkpoint>(&crate::read_text(path, LARGEST_CHECKPOINT_KIB)?);
    // Any object with a version reads as a checkpoint, so that one of a later release is told apart.
    let has_a_job = read.as_ref().is_ok_and(|checkpoint| checkpoint.job().is_some());
    let other = (!has_a_job).then(|| mistaken(path, Kind::Checkpoint)).flatten();
    other
        .map_or_else(|| read.map_err(|error| anyhow!(fault_in_words(&error))), Err)
        .context(CheckpointError::Damaged)
}
