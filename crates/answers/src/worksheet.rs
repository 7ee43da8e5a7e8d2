//! Puzzles on paper: HTML for [`STYLE`], with the answers on a sheet of their own. It needs no colour.

use deduce_clue::Notepad;
use deduce_clue::notepad::{self as clue, Source};
use deduce_mastermind::{self as mastermind, Code, Palette, ReplyKind};
use deduce_words::{Catalogue, Phrase, Value};
use html_escape::encode_text as escape;

use crate::statement::{self, Voice};
use crate::steps::{self, StepJson};

/// The style sheet, which the pages use too.
pub const STYLE: &str = include_str!("worksheet.css");
/// A wider code needs the width of the paper.
const MOST_PEGS_IN_A_COLUMN: usize = 5;

struct Exercise {
    level: u8,
    question: String,
    answer: String,
    steps: Vec<StepJson>,
}

fn tag(name: &str, content: impl IntoIterator<Item = String>) -> String {
    let closing = name.split(' ').next().unwrap_or(name);
    format!("<{name}>{}</{closing}>", content.into_iter().collect::<String>())
}

fn text(name: &str, words: &str) -> String {
    tag(name, [escape(words).into()])
}

/// `intro` is the title, and then the rules.
fn sheets(
    class: &str,
    intro: &[Phrase],
    exercises: &[Exercise],
    words: &Catalogue,
    palette: &Palette,
) -> String {
    let say = |name: &str, phrase: &Phrase| text(name, &words.say_with(phrase, palette.names()));
    let heading = |number: usize, exercise: &Exercise| {
        say("h2", &Phrase::new("print.puzzle").number("number", number).number("level", exercise.level))
    };
    let question = |(number, exercise): (usize, &Exercise)| {
        tag("article", [heading(number, exercise), exercise.question.clone()])
    };
    let step = |step: &StepJson| say(if step.is_in_case { r#"li class="case""# } else { "li" }, &step.phrase);
    let answer = |(number, exercise): (usize, &Exercise)| {
        tag(
            "article",
            [
                heading(number, exercise),
                text("strong", &exercise.answer),
                tag("ol", exercise.steps.iter().map(step)),
            ],
        )
    };
    let rules =
        crate::english::join(intro[1..].iter().map(|phrase| words.say_with(phrase, palette.names())), " ");
    let questions = [
        say(r#"p class="name""#, &Phrase::new("print.name")),
        say("h1", &intro[0]),
        text("p", &rules),
        tag(&format!(r#"div class="{class}""#), (1..).zip(exercises).map(question)),
    ];
    let answers = [
        say("h1", &Phrase::new("print.answers")),
        tag(r#"div class="answers""#, (1..).zip(exercises).map(answer)),
    ];
    tag("section", questions) + &tag("section", answers)
}

/// The puzzles share their rules.
pub fn of_mastermind(puzzles: &[mastermind::Puzzle], words: &Catalogue, palette: &Palette) -> String {
    let Some(rules) = puzzles.first().map(|puzzle| puzzle.rules) else { return String::new() };
    let (board, replies) = (rules.board(), rules.variant().replies);
    let names = |code: Code| {
        code.colors().map(|color| words.color(&palette.names()[usize::from(color)])).collect::<Vec<_>>()
    };
    let row = |(number, row): (usize, &mastermind::Row)| {
        let keys = match replies {
            ReplyKind::Positions => row.reply.typed().replace('B', "●").replace('W', "○").replace('-', "×"),
            _ => "●".repeat(row.reply.correct().into()) + &"○".repeat(row.reply.misplaced().into()),
        };
        let pegs = names(row.guess).into_iter().map(|name| text("td", &name));
        tag(
            "tr",
            [text("th", &number.to_string())]
                .into_iter()
                .chain(pegs)
                .chain([text("th", if keys.is_empty() { "–" } else { &keys })]),
        )
    };
    let blanks = tag(r#"tr class="blanks""#, [text("th", "?"), "<td></td>".repeat(board.pegs())]);
    let exercise = |puzzle: &mastermind::Puzzle| Exercise {
        level: puzzle.level,
        question: tag("table", (1..).zip(&puzzle.rows).map(row).chain([blanks.clone()])),
        answer: names(puzzle.secret).join(" · "),
        steps: steps::of_mastermind(&puzzle.steps, board.colors()),
    };
    let intro = [
        Some(Phrase::new("page.mastermind")),
        Some(
            Phrase::new("print.mastermind")
                .with("colors", Value::Colors((0..board.colors() as u8).collect())),
        ),
        Some(Phrase::new(if board.repeats() { "rules.repeats" } else { "rules.no_repeats" })),
        Some(Phrase::new("print.correct")),
        (replies != ReplyKind::Black).then(|| Phrase::new("print.misplaced")),
        Some(Phrase::new(if replies == ReplyKind::Positions { "rules.marked" } else { "rules.unordered" })),
    ];
    let class = if board.pegs() > MOST_PEGS_IN_A_COLUMN { "codes wide" } else { "codes" };
    let intro: Vec<Phrase> = intro.into_iter().flatten().collect();
    sheets(class, &intro, &puzzles.iter().map(exercise).collect::<Vec<_>>(), words, palette)
}

/// The hand, and then each turn of a puzzle.
pub fn clues(notepad: &Notepad, words: &Catalogue) -> Vec<String> {
    let sources = [Source::Hand].into_iter().chain((0..).map(Source::Event));
    let said =
        |phrases: Vec<Phrase>| crate::english::join(phrases.iter().map(|phrase| words.say(phrase)), " ");
    sources.map_while(|source| statement::phrases(notepad, source, Voice::ToOwner)).map(said).collect()
}

/// Each with a grid for pencil marks.
pub fn of_clue(puzzles: &[clue::Puzzle], words: &Catalogue) -> String {
    let exercise = |clue::Puzzle { level, notepad, solution, steps }: &clue::Puzzle| {
        let card = |card: usize| words.card(&notepad.cards()[card]);
        let rivals = &notepad.holders()[1..notepad.holders().len() - 1];
        let heads = [String::new(), words.say(&Phrase::new("you"))].into_iter().chain(rivals.iter().cloned());
        let heads =
            tag("tr", heads.chain([words.say(&Phrase::new("sheet.envelope"))]).map(|head| text("th", &head)));
        let row =
            |place: usize| tag("tr", [text("th", &card(place)), "<td></td>".repeat(notepad.holders().len())]);
        let groups = notepad.categories().iter().map(|(_, cards)| tag("tbody", cards.clone().map(row)));
        let clues = clues(notepad, words);
        let size = words.say(&Phrase::new("puzzles.hand_size").number("count", *notepad.hand_size(0).end()));
        let story = [
            text("p", &format!("{} {size}", clues[0])),
            tag("ol", clues[1..].iter().map(|turn| text("li", turn))),
        ];
        Exercise {
            level: *level,
            question: tag("div", [tag("div", story), tag("table", [heads].into_iter().chain(groups))]),
            answer: crate::english::join(solution.iter().copied().map(card), " · "),
            steps: steps::of_clue(notepad, steps),
        }
    };
    let intro = ["page.clue", "how.goal", "print.clue"].map(Phrase::new);
    sheets("cases", &intro, &puzzles.iter().map(exercise).collect::<Vec<_>>(), words, &Palette::default())
}

/// A whole page around what [`of_mastermind`] or [`of_clue`] gives.
pub fn page(words: &Catalogue, worksheet: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"{}\">\n<meta charset=\"utf-8\">\n<title>Deduce</title>\n<style>\n{STYLE}</style>\n\
         <main class=\"worksheet\">{worksheet}</main>\n</html>\n",
        words.language()
    )
}
