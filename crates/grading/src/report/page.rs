//! A report's page. It has no script, and loads nothing.

use html_escape::encode_quoted_attribute as escape;

use super::book::{Book, BookEntry};
use crate::REPORT_MARK;
use crate::ranking::{Placing, Ranking};

pub const UNFINISHED: &str = "<p>The run has not finished.</p>";
const DRAWING_WIDTH: f64 = 200.0;

pub fn document(title: &str, body: &str) -> String {
    let (title, style) = (escape(title), include_str!("page.css"));
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
{REPORT_MARK}
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
<h1>{title}</h1>
{body}
</html>
"#
    )
}

pub fn unfinished() -> String {
    document("No report yet", UNFINISHED)
}

/// The measure as a dot on its interval. `scale` is what the two edges stand for.
pub fn drawing(interval: [f64; 3], scale: (f64, f64)) -> String {
    let span = (scale.1 - scale.0).max(f64::EPSILON);
    let [low, measure, high] = interval.map(|value| DRAWING_WIDTH * (value - scale.0) / span);
    format!(
        r#"<svg width="{DRAWING_WIDTH}" height="14" aria-hidden="true"><path d="M{low:.1} 2v10m0 -5H{high:.1}m0 -5v10" fill="none"/><circle cx="{measure:.1}" cy="7" r="3.5"/></svg>"#
    )
}

/// The ends of all their intervals.
pub fn scale_of<'a>(placings: impl Iterator<Item = &'a Placing> + Clone) -> (f64, f64) {
    let ends = placings.flat_map(|placing| placing.interval);
    (ends.clone().fold(f64::INFINITY, f64::min), ends.fold(0.0, f64::max))
}

/// A mark is the last cell of a row. The page has it beside the name, where a narrow window shows it.
fn mark_apart(cells: impl Iterator<Item = String>, book: &Book) -> [String; 2] {
    let mut cells: Vec<String> = cells.collect();
    let mark = cells.pop_if(|_| !book.conditions.marks.is_empty() && book.is_whole);
    [mark.unwrap_or_default(), cells.concat()]
}

fn table_row(book: &Book, entry: &BookEntry, scale: (f64, f64)) -> String {
    let BookEntry { number, placing, drills, drills_passed, .. } = entry;
    let drills = if *drills == 0 { "-".into() } else { format!("{drills_passed} of {drills}") };
    let [mark, cells] =
        mark_apart(placing.cells.iter().map(|cell| format!("<td>{}</td>", escape(cell))), book);
    let (rank, name, drawing, flags) =
        (placing.rank, escape(&placing.name), drawing(placing.interval, scale), book.flags(entry));
    let (anchor, flags) = (number.saturating_sub(1), escape(&flags));
    format!(
        r##"<tr><td>{rank}</td><th scope="row" class="name"><a href="#entrant-{anchor}">{name}</a><small>{flags}</small></th>{mark}<td>{drawing}</td>{cells}<td>{drills}</td></tr>
"##
    )
}

fn section(entry: &BookEntry, is_whole: bool) -> String {
    let details = [entry.provenance(), entry.details.clone()].concat().join("\n");
    let details = if details.is_empty() { details } else { format!("<pre>{}</pre>", escape(&details)) };
    let (name, verdict) =
        (escape(&entry.placing.name), escape(entry.verdict.as_deref().unwrap_or("No forfeits.")));
    let feedback = entry
        .feedback_file()
        .filter(|_| is_whole)
        .map_or(String::new(), |file| format!(r#" · <a href="{file}">The page to send</a>"#));
    let (anchor, file) = (entry.number.saturating_sub(1), entry.evidence_file());
    format!(
        r#"<h3 id="entrant-{anchor}">{name}</h3><p>{verdict} <a href="{file}">All the evidence</a>{feedback}</p>{details}
"#
    )
}

/// What the teacher has to see to before the marks go out.
fn to_do(book: &Book, mismatches: &[String]) -> String {
    let item = |entry: &BookEntry| {
        let (name, why) = (escape(&entry.placing.name), escape(entry.placing.not_run.as_ref()?));
        Some(format!(r##"<li><a href="#entrant-{}">{name}</a>: {why}.</li>"##, entry.number - 1))
    };
    let unrun: String = book.entries.iter().filter_map(item).collect();
    let unrun = (!unrun.is_empty()).then(|| {
        format!("<h2>Not run, and so not marked</h2><ul>{unrun}</ul><p>{}</p>", escape(super::NOT_RUN_ADVICE))
    });
    let mismatches = mismatches.iter().map(|sentence| format!("<p>{}</p>", escape(sentence)));
    let all: String = unrun.into_iter().chain(mismatches).collect();
    if all.is_empty() { all } else { format!(r#"<section class="to-do">{all}</section>"#) }
}

pub fn draw<'a>(
    ranking: &Ranking,
    book: &Book,
    mismatches: &[String],
    uploads: impl Iterator<Item = &'a str>,
) -> String {
    let sections: String = book.entries.iter().map(|entry| section(entry, book.is_whole)).collect();
    let mut entries: Vec<&BookEntry> =
        book.entries.iter().filter(|entry| entry.placing.not_run.is_none()).collect();
    entries.sort_by(|BookEntry { placing: a, .. }, BookEntry { placing: b, .. }| {
        a.rank.cmp(&b.rank).then(a.order.total_cmp(&b.order))
    });
    let scale = scale_of(entries.iter().map(|entry| &entry.placing));
    let rows: String = entries.iter().map(|entry| table_row(book, entry, scale)).collect();
    let [mark, headings] =
        mark_apart(ranking.columns.iter().map(|heading| format!("<th>{heading}</th>")), book);
    let stopped = (!book.is_whole).then_some("This run was stopped early, so these results are not final.");
    let remarks: String = stopped
        .into_iter()
        .chain(ranking.remarks.iter().map(String::as_str))
        .map(|remark| format!("<p>{}</p>", escape(remark)))
        .collect();
    let sheets: String = uploads.map(|file| format!(r#" · <a href="{file}">{file}</a>"#)).collect();
    let to_do = to_do(book, mismatches);
    let measure = ranking.measure;
    let body = format!(
        r#"{to_do}{remarks}
<div class="scroll" tabindex="0"><table>
<tr><th>rank</th><th class="name">player, and any flags</th>{mark}<th class="name">{measure}</th>{headings}<th>drills</th></tr>
{rows}</table></div>
<p><a href="results.csv">The same as CSV</a>{sheets}</p>
<p>A flag changes no mark, and proves nothing: short programs can be alike by chance.</p>
<h2>The entrants</h2>
{sections}"#
    );
    document(&format!("{}, {}", ranking.game, ranking.heading()), &body)
}
