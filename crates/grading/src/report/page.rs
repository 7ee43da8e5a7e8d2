//! A report's page. It has no script, and loads nothing.

use html_escape::encode_quoted_attribute as escape;

use crate::dossier::Dossier;
use crate::ranking::{Placing, Ranking};

pub const MARK: &str = r#"<meta name="generator" content="deduce report, version 1">"#;
const DRAWING_WIDTH: f64 = 200.0;

/// One entrant on the page.
pub struct Entry<'a> {
    pub position: usize,
    pub placing: &'a Placing,
    pub dossier: &'a Dossier<'a>,
    /// Where its evidence is, from the report's folder.
    pub file: String,
}

fn document(title: &str, body: &str) -> String {
    let (title, style) = (escape(title), include_str!("page.css"));
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
{MARK}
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
    document("No report yet", "<p>The run has not finished.</p>")
}

/// The measure as a dot on its interval. `scale` is what the two edges stand for.
fn drawing(interval: [f64; 3], scale: (f64, f64)) -> String {
    let span = (scale.1 - scale.0).max(f64::EPSILON);
    let [low, measure, high] = interval.map(|value| DRAWING_WIDTH * (value - scale.0) / span);
    format!(
        r#"<svg width="{DRAWING_WIDTH}" height="14" aria-hidden="true"><path d="M{low:.1} 2v10m0 -5H{high:.1}m0 -5v10" fill="none"/><circle cx="{measure:.1}" cy="7" r="3.5"/></svg>"#
    )
}

fn table_row(Entry { position, placing, dossier, .. }: &Entry<'_>, scale: (f64, f64)) -> String {
    let drills = &dossier.drills;
    let passed = drills.iter().filter(|drilled| drilled.foul.is_none()).count();
    let drills = if drills.is_empty() { "-".into() } else { format!("{passed} of {}", drills.len()) };
    let cells: String = placing.cells.iter().map(|cell| format!("<td>{}</td>", escape(cell))).collect();
    let (rank, name, drawing) = (placing.rank, escape(&placing.name), drawing(placing.interval, scale));
    format!(
        r##"<tr><td>{rank}</td><th scope="row" class="name"><a href="#entrant-{position}">{name}</a></th><td>{drawing}</td>{cells}<td>{drills}</td></tr>
"##
    )
}

fn section(Entry { position, placing, dossier, file }: &Entry<'_>) -> String {
    let verdict = dossier.verdict().unwrap_or_else(|| "No forfeits.".into());
    let failed = dossier.drills.iter().filter(|drilled| drilled.foul.is_some()).map(ToString::to_string);
    let details: Vec<String> =
        dossier.commands.first().into_iter().flatten().cloned().chain(failed).collect();
    let details = if details.is_empty() {
        String::new()
    } else {
        format!("<pre>{}</pre>", escape(&details.join("\n")))
    };
    let (name, verdict) = (escape(&placing.name), escape(&verdict));
    format!(
        r#"<h3 id="entrant-{position}">{name}</h3><p>{verdict} <a href="{file}">All the evidence</a></p>{details}
"#
    )
}

pub fn draw(ranking: &Ranking, mut entries: Vec<Entry<'_>>) -> String {
    let sections: String = entries.iter().map(section).collect();
    entries.sort_by(|Entry { placing: a, .. }, Entry { placing: b, .. }| {
        a.rank.cmp(&b.rank).then(a.order.total_cmp(&b.order))
    });
    let ends = ranking.placings.iter().flat_map(|placing| placing.interval);
    let scale = (ends.clone().fold(f64::INFINITY, f64::min), ends.fold(0.0, f64::max));
    let rows: String = entries.iter().map(|entry| table_row(entry, scale)).collect();
    let headings: String = ranking.columns.iter().map(|heading| format!("<th>{heading}</th>")).collect();
    let remarks: String = ranking.remarks.iter().map(|remark| format!("<p>{}</p>", escape(remark))).collect();
    let measure = ranking.measure;
    let body = format!(
        r#"{remarks}
<div class="scroll" tabindex="0"><table>
<tr><th>rank</th><th class="name">player</th><th class="name">{measure}</th>{headings}<th>drills</th></tr>
{rows}</table></div>
<p><a href="results.csv">The same as CSV</a></p>
<h2>The entrants</h2>
{sections}"#
    );
    document(&format!("{}, {}", ranking.game, ranking.heading), &body)
}
