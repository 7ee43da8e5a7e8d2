//! `mastermind show`: a saved strategy as a tree.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use deduce_answers::english::{count, grouped};
use deduce_mastermind::{Branch, Code, Palette, Reply, ReplyKind, Rules};

use crate::terminal::progress::doing;

/// Printing is in pieces of about this many bytes.
const PIECE: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// An indented line for each guess
    Text,
    /// For Graphviz, as in `… | dot -Tsvg > tree.svg`
    Dot,
}

#[derive(Args)]
pub struct Show {
    /// A strategy saved by `strategy --out`
    file: PathBuf,
    /// How to draw it
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
    /// Show only so many guesses deep [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1000))]
    depth: Option<u64>,
    /// Digits count from 0
    #[arg(long)]
    from_zero: bool,
}

/// The secrets that are left at a guess, and the guesses that they take from it on.
#[derive(Clone, Copy)]
struct Load {
    secrets: usize,
    total: u64,
    worst: u64,
}

fn load(rules: Rules, branch: Branch<'_>, secrets: &[Code]) -> Load {
    let guesses = |&secret: &Code| {
        std::iter::successors(Some(branch), |at| {
            at.after(rules.reply(secret, at.guess())).filter(|_| at.guess() != secret)
        })
        .count() as u64
    };
    let (total, worst) = secrets
        .iter()
        .map(guesses)
        .fold((0, 0), |(total, worst), guesses| (total + guesses, guesses.max(worst)));
    Load { secrets: secrets.len(), total, worst }
}

struct Drawing<'a> {
    show: &'a Show,
    rules: Rules,
    palette: Palette,
    text: String,
    nodes: u64,
}

/// How a guess is reached.
#[derive(Clone, Copy)]
struct Way {
    parent: u64,
    reply: Reply,
}

impl Drawing<'_> {
    fn add(&mut self, branch: Branch<'_>, secrets: &[Code], way: Option<Way>, depth: u64) {
        let node = self.nodes;
        self.nodes += 1;
        let guess = branch.guess();
        self.text +=
            &self.line(node, guess, load(self.rules, branch, secrets), secrets.contains(&guess), way, depth);
        if self.text.len() > PIECE {
            crate::output::write(format_args!("{}", std::mem::take(&mut self.text)));
        }
        if self.show.depth == Some(depth) {
            return;
        }
        let mut replies: Vec<_> = branch.replies().collect();
        replies.sort_by_key(|&(reply, _)| (reply.counts(), reply));
        for (reply, below) in replies {
            let part: Vec<Code> =
                secrets.iter().copied().filter(|&secret| self.rules.reply(secret, guess) == reply).collect();
            self.add(below, &part, Some(Way { parent: node, reply }), depth + 1);
        }
    }

    fn line(
        &self,
        node: u64,
        guess: Code,
        load: Load,
        can_win: bool,
        way: Option<Way>,
        depth: u64,
    ) -> String {
        let guess = self.palette.digits(guess);
        let reply = |Way { reply, .. }| reply.typed();
        let secrets = count(load.secrets, "secret");
        let is_last = can_win && load.secrets == 1;
        if self.show.format == Format::Dot {
            let label = if is_last { guess } else { format!("{guess}\\n{secrets}") };
            let style = if can_win { "" } else { ", style=dashed" };
            let edge = way.map_or(String::new(), |way| {
                format!("  n{} -> n{node} [label=\"{}\"];\n", way.parent, reply(way))
            });
            return format!("  n{node} [label=\"{label}\"{style}];\n{edge}");
        }
        let indent = "  ".repeat(depth as usize - 1);
        let lead = way.map_or(String::new(), |way| format!("{}: ", reply(way)));
        let aside = if can_win { "" } else { ", cannot win" };
        let about = format!("  ({secrets}, total {}, worst {}{aside})", grouped(load.total), load.worst);
        format!("{indent}{lead}{guess}{}\n", if is_last { "" } else { &about })
    }
}

impl Show {
    pub fn run(self) -> Result<()> {
        let strategy = doing("Reading the strategy", || deduce_files::load_strategy(&self.file))?;
        strategy.verify()?;
        let rules = strategy.rules();
        let form = if rules.variant().replies == ReplyKind::Counts { " (correct,misplaced)" } else { "" };
        let palette =
            if self.from_zero { Palette::default().counting_from_zero() } else { Palette::default() };
        let (start, end) = match self.format {
            Format::Text => (format!("{rules}. A line is a reply{form} and the next guess.\n"), ""),
            Format::Dot => (
                format!("digraph strategy {{\n  label=\"{rules}\";\n  rankdir=LR;\n  node [shape=box];\n"),
                "}\n",
            ),
        };
        let mut drawing = Drawing { show: &self, rules, palette, text: start, nodes: 0 };
        drawing.add(strategy.root(), &rules.board().codes().collect::<Vec<_>>(), None, 1);
        crate::output::write(format_args!("{}{end}", drawing.text));
        Ok(())
    }
}
