//! `--out`: saving a strategy as it is found, without losing the file that was there.

use std::io::BufReader;
use std::path::Path;

use anyhow::Result;
use deduce_answers::english::grouped;
use deduce_files::{self as files, Draft};
use deduce_mastermind::{Lengths, Node, Rules, SavedStrategy, StrategyWriter};

use crate::output::{self};

pub struct Out<'a> {
    path: &'a Path,
    rules: Rules,
    writer: StrategyWriter,
    /// `None` for stdout.
    draft: Option<Draft<'a>>,
}

impl<'a> Out<'a> {
    pub fn new(path: &'a Path, rules: Rules) -> Result<Self> {
        if path
            .extension()
            .is_some_and(|ending| ["dot", "gv"].iter().any(|dot| ending.eq_ignore_ascii_case(dot)))
        {
            note!(
                "--out writes JSON, whatever the name. For Graphviz, give that file to `mastermind show --format dot`."
            );
        }
        let draft = if crate::cli::paths::is_standard_stream(path) { None } else { Some(Draft::new(path)?) };
        Ok(Self { path, rules, writer: StrategyWriter::new(rules), draft })
    }

    pub fn add(&mut self, nodes: &[Node]) -> Result<()> {
        let text = self.writer.text_of(nodes);
        match &mut self.draft {
            Some(draft) => draft.write(&text)?,
            None => output::write(format_args!("{text}")),
        }
        Ok(())
    }

    /// `lengths` are those of the whole new strategy.
    pub fn finish(self, lengths: &Lengths) -> Result<()> {
        let end = self.writer.finish();
        let Some(mut draft) = self.draft else {
            output::write(format_args!("{end}"));
            return Ok(());
        };
        draft.write(&end)?;
        if let Some(reason) = reason_to_keep(self.path, self.rules, lengths) {
            let kept = draft.move_old_file_aside()?;
            note!("{} {reason}, so it was moved to {}.", files::name(self.path), files::name(&kept));
        }
        draft.commit()
    }
}

/// Only an empty file, or a strategy for the same rules that is better in no way, is worth nothing now.
fn reason_to_keep(path: &Path, rules: Rules, new: &Lengths) -> Option<String> {
    if path.metadata().ok()?.len() == 0 {
        return None;
    }
    let read = |file| serde_json::from_reader::<_, SavedStrategy>(BufReader::new(file)).ok();
    let Some(old) = files::open(path).ok().and_then(read) else { return Some("held no strategy".into()) };
    if old.rules() != rules {
        return Some(format!("held a strategy for {}", old.rules()));
    }
    let Ok(old) = old.verify() else { return Some("held an unfinished or damaged strategy".into()) };
    (old.total() < new.total() || old.max() < new.max())
        .then(|| format!("held a better strategy (total {}, worst case {})", grouped(old.total()), old.max()))
}
