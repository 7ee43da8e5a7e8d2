//! A student's own page. It has nothing of any other student.
//!
//! A regrade plays the same games, so it has nothing that tells of them either: no seed, secret or hand, and nothing
//! that the program printed in them. Its examples are from the drills, which anybody can run.

use deduce_answers::english::count;
use deduce_play::Cause;
use html_escape::encode_text as escape;

use super::book::BookEntry;
use super::page::{document, drawing, scale_of};
use crate::dossier::Dossier;
use crate::ranking::{Placing, Ranking};

const OWN_CHECK: &str = "Check your upload with <code>test-bot detect --submission</code>. That runs your program exactly as it was run here.";

/// Each holds for every foul of that cause.
fn remedy(cause: Cause, is_tcp: bool, is_clue: bool) -> &'static str {
    match cause {
        Cause::Illegal if !is_clue => {
            "Only guess codes that the rules allow, and find the secret within the `turns` that each `ask` message gives."
        }
        Cause::Illegal if is_tcp => "Only send moves that are legal in the current position.",
        Cause::Illegal => "Answer each `ask` message with one of its `choices`, exactly as it is written.",
        Cause::Nonsense if is_tcp => {
            "Only send the server the messages of the protocol, in exactly the right format."
        }
        Cause::Nonsense => {
            "Only print answers to stdout: one JSON string on each line. Print anything else to stderr."
        }
        Cause::Timeout => {
            "An answer didn't arrive in time. Make sure that you end each answer with a newline and flush it, and that your search doesn't run too long."
        }
        _ => {
            "Your program stopped or disconnected before the game was over. Play many games in the arena yourself: it shows the last lines that your program printed."
        }
    }
}

fn comparison(ranking: &Ranking, own: &Placing) -> String {
    let references =
        ranking.scale.iter().flat_map(|scale| [(&scale.low, "no marks"), (&scale.high, "full marks")]);
    let label = |placing: &Placing, marks| {
        let name = if crate::class::program(&placing.name).is_some() {
            "the teacher's program"
        } else {
            &placing.name
        };
        format!("{name}: {marks} for winning")
    };
    let lines: Vec<_> = [(own, String::from("you"))]
        .into_iter()
        .chain(references.map(|(placing, marks)| (placing, label(placing, marks))))
        .collect();
    let scale = scale_of(lines.iter().map(|(placing, _)| *placing));
    let line = |(placing, label): &(&Placing, String)| {
        format!(
            r#"<tr><th class="name">{}</th><td>{}</td><td>{}</td></tr>"#,
            escape(label),
            ranking.result_of(placing),
            drawing(placing.interval, scale)
        )
    };
    format!(
        r#"<div class="scroll"><table><caption>{}</caption>{}</table></div>"#,
        ranking.measure,
        lines.iter().map(line).collect::<String>()
    )
}

fn mark(ranking: &Ranking, entry: &BookEntry, has_moved: bool) -> Option<String> {
    let (mark, share) = (entry.placing.mark?, ranking.scale.as_ref()?.legal_share);
    let margin = has_moved.then(|| format!(" <small>give or take {:.0}</small>", mark.margin));
    let parts = (share > 0).then(|| {
        let legal = f64::from(share) * entry.drills_passed as f64 / entry.drills.max(1) as f64;
        format!(
            "<p>Legal play: {legal:.1} of {share}. Winning: {:.1} of {}.</p>",
            (mark.value - legal).abs(),
            100 - share
        )
    });
    Some(format!(
        r#"<p class="mark">Mark: {:.0} of 100{}</p>{}"#,
        mark.value.round(),
        margin.unwrap_or_default(),
        parts.unwrap_or_default()
    ))
}

fn results(ranking: &Ranking, entry: &BookEntry, Dossier { record, drills, .. }: &Dossier<'_>) -> String {
    let (own, forfeits) = (&entry.placing, record.forfeits.values().sum::<u64>());
    let command = entry.submission.as_ref().and_then(|submission| submission.command.as_ref());
    let is_tcp = command.is_some_and(|command| command.contains("{port}"));
    let starter = "This is the starter bot, unchanged. Your job is to improve its function `choose`.";
    // A result says little of how a program plays if it often forfeits.
    let advice = (entry.is_starter.then_some(starter).into_iter())
        .chain(record.forfeits.keys().map(|&cause| remedy(cause, is_tcp, ranking.is_a_rate)))
        .chain((10 * forfeits < record.games).then_some(own.advice.as_str()));
    let advice: String = advice.map(|sentence| format!("<li>{}</li>", escape(sentence))).collect();
    let failed: String = (drills.iter().take(if entry.drills_passed == 0 { 1 } else { usize::MAX }))
        .filter_map(|drilled| {
            Some(format!(
                "<h3>Failed the drill “{}”</h3><p>Your program: {}.</p>",
                escape(&drilled.title),
                escape(drilled.foul.as_ref()?)
            ))
        })
        .collect();
    let fouls: String = (record.evidence.failures.iter())
        .filter_map(|first| {
            let (cause, drawing) = (first.foul.cause, first.drawing.as_ref()?);
            Some(format!(
                "<h3>Forfeited as {cause}: {}</h3>{drawing}\n",
                count(record.forfeits[&cause], "game")
            ))
        })
        .collect();
    format!(
        "{}{}<p>{}, and {} of {} passed.</p><h2>What to try next</h2><ol>{advice}</ol>\n{failed}{fouls}",
        mark(ranking, entry, record.evidence.has_moved).unwrap_or_default(),
        comparison(ranking, own),
        count(forfeits, "forfeit"),
        entry.drills_passed,
        count(entry.drills, "drill")
    )
}

pub fn draw(ranking: &Ranking, entry: &BookEntry, dossier: &Dossier<'_>) -> String {
    let body = match &entry.placing.not_run {
        Some(why) => format!(
            "<p class=\"mark\">No mark yet</p><p>We couldn't run your program: {}.</p><p>This may not be your fault, so please ask your teacher. {OWN_CHECK}</p>",
            escape(why)
        ),
        None => results(ranking, entry, dossier),
    };
    let (game, extent, provenance) =
        (escape(&ranking.game), escape(&ranking.extent), entry.provenance().join("\n"));
    document(
        &entry.placing.name,
        &format!("<p>{game}, {extent}.</p>{body}<pre>{}</pre>", escape(&provenance)),
    )
}
