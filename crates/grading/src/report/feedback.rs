//! A student's own page. It has nothing of any other student.

use deduce_answers::english::count;
use deduce_play::Cause;
use deduce_words::printable;
use html_escape::encode_text as escape;

use super::book::BookEntry;
use super::page::{document, drawing, scale_of};
use crate::dossier::Dossier;
use crate::evidence::Failure;
use crate::ranking::{Placing, Ranking};

const STDERR_LINES: usize = 12;

fn remedy(cause: Cause) -> &'static str {
    match cause {
        Cause::Illegal => {
            "Answer only with what the rules allow. In Clue, that is one of the ask's `choices`, unchanged."
        }
        Cause::Nonsense => {
            "Print nothing but answers to stdout, each a JSON string on a line of its own. Other prints go to stderr."
        }
        Cause::Timeout => "Flush each answer, and bound any search by a number of steps.",
        _ => "Mend the crash: run the program yourself, and read the last lines that it prints.",
    }
}

fn foul(Failure { number, foul, transcript, drawing, .. }: &Failure, times: u64) -> String {
    let stderr = transcript.as_ref().map(|transcript| transcript.stderr()).unwrap_or_default();
    let last_lines: Vec<String> =
        stderr[stderr.len().saturating_sub(STDERR_LINES)..].iter().map(|line| printable(line, 200)).collect();
    let stderr = if last_lines.is_empty() {
        String::new()
    } else {
        format!("<pre>{}</pre>", escape(&last_lines.join("\n")))
    };
    let (cause, times, explanation, drawing) =
        (foul.cause, count(times, "game"), escape(&foul.explanation), drawing.as_deref().unwrap_or_default());
    format!(
        "<h3>Forfeited as {cause}: {times}</h3><p>The first was game number {number}: {explanation}.</p>{drawing}{stderr}\n"
    )
}

fn comparison(ranking: &Ranking, own: &Placing) -> String {
    let references =
        ranking.scale.iter().flat_map(|scale| [(&scale.low, "mark 0"), (&scale.high, "mark 100")]);
    let lines: Vec<_> = [(own, String::from("you"))]
        .into_iter()
        .chain(references.map(|(placing, mark)| (placing, format!("{}, {mark}", placing.name))))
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

pub fn draw(ranking: &Ranking, entry: &BookEntry, Dossier { record, drills, .. }: &Dossier<'_>) -> String {
    let (own, evidence) = (&entry.placing, &record.evidence);
    let mark = own.mark.map(|mark| {
        let margin = evidence.has_moved.then(|| format!(" <small>give or take {:.0}</small>", mark.margin));
        format!(r#"<p class="mark">Mark: {:.0} of 100{}</p>"#, mark.value, margin.unwrap_or_default())
    });
    let start = format!(
        "<p>{}, {}.</p>{}",
        escape(&ranking.game),
        escape(&ranking.heading),
        mark.unwrap_or_default()
    );
    if let Some(first) =
        evidence.failures.first().filter(|first| !evidence.has_moved && first.foul.cause != Cause::Illegal)
    {
        let advice = if first.foul.fault.is_unstarted() {
            "Hand in the program itself, and try it first."
        } else {
            remedy(first.foul.cause)
        };
        let cause = escape(&first.foul.fault.to_string()).into_owned();
        return document(
            &own.name,
            &format!(
                "{start}<p>Your program never made a move. The cause: {cause}.</p><h2>What to try next</h2><p>{advice}</p>"
            ),
        );
    }
    let firsts = evidence.failures.iter().filter(|failure| failure.drawing.is_some());
    let fouls: String = firsts.map(|first| foul(first, record.forfeits[&first.foul.cause])).collect();
    let failed = drills.iter().filter_map(|drilled| {
        Some(format!("Mend the drill “{}”: {}.", drilled.title, drilled.foul.as_ref()?))
    });
    let advice = (entry
        .is_starter
        .then(|| "This is the starter as it was given. Your part is its function `choose`.".to_owned())
        .into_iter())
    .chain(record.forfeits.keys().map(|&cause| remedy(cause).into()))
    .chain(failed.take(1))
    .chain([own.advice.clone()]);
    let advice: String = advice.map(|sentence| format!("<li>{}</li>", escape(&sentence))).collect();
    let conduct = format!(
        "{}, and {} of {} passed.",
        count(record.forfeits.values().sum::<u64>(), "forfeit"),
        entry.drills_passed,
        count(entry.drills, "drill")
    );
    document(
        &own.name,
        &format!(
            "{start}{}<p>{conduct}</p><h2>What to try next</h2><ol>{advice}</ol>\n{fouls}",
            comparison(ranking, own)
        ),
    )
}
