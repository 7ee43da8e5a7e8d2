//! A sheet that a person is keeping: faulty entries, a changed rule, and contradictions.

use deduce_clue::notepad::{FlawCause, Sheet, Source};

fn sheet(all_show: bool, events: &str) -> Sheet {
    Sheet::from_json(&format!(
        r#"{{"version":1,"edition":"classic-us","all_show":{all_show},"events":[{events}],
            "players":[{{"name":"Ann"}},{{"name":"Bo"}},{{"name":"Cy"}}]}}"#
    ))
    .unwrap()
}

#[test]
fn an_entry_of_the_other_rule_says_only_what_this_rule_allows() {
    let events = r#"{"type":"suggestion","by":"Ann","cards":["Rope","Hall"],"shown_by":{"Bo":null}},
        {"type":"suggestion","by":"Ann","cards":["Knife","Study"],"shown_by":{"Bo":null,"Cy":null}}"#;
    for (all_show, cy_has_rope, fault) in
        [(true, Some(false), None), (false, None, Some(FlawCause::SeveralShowed))]
    {
        let sheet = sheet(all_show, events);
        let reading = sheet.read_leniently().unwrap();
        assert_eq!(reading.faults[1].as_ref().map(|flaw| &flaw.cause), fault.as_ref());
        for notepad in [reading.notepad, sheet.as_counted().unwrap().to_string().parse().unwrap()] {
            assert_eq!(notepad.analyse().unwrap().holds(2, notepad.card("Rope").unwrap()), cy_has_rope);
            assert_eq!(notepad.statement(Source::Event(1)).is_some(), all_show);
        }
    }
}

#[test]
fn each_contradiction_is_left_out_and_the_rest_still_counts() {
    let has = |player, card| format!(r#"{{"type":"has","player":"{player}","card":"{card}"}}"#);
    let events =
        [has("Ann", "Rope"), has("Bo", "Rope"), has("Cy", "Hall"), has("Ann", "Knife"), has("Cy", "Knife")];
    let notepad = sheet(false, &events.join(",")).notepad().unwrap();
    let salvaged = notepad.salvage();
    let clashes: Vec<_> = salvaged.clashes.iter().map(|clash| clash.entries.as_slice()).collect();
    assert_eq!(clashes, [[0, 1].map(Source::Event), [3, 4].map(Source::Event)]);
    let analysis = salvaged.analysis.unwrap();
    assert_eq!(
        ["Hall", "Knife"].map(|card| analysis.holds(2, notepad.card(card).unwrap())),
        [Some(true), None]
    );
}
