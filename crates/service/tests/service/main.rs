//! The pages' service, asked directly.

mod page;
mod tables;

use deduce_service::{Grant, Limits, Request, Workload};
use serde_json::{Value, json};

use crate::page::Page;

#[test]
fn mastermind_tells_the_secret_only_at_the_end() {
    let page = Page::new();
    let played = |guesses: &[&str]| json!({"code": "4x6-7", "guesses": guesses, "gave_up": false});
    let state = page.ask("mastermind_game", played(&["1122"]));
    assert_eq!((&state["remaining"], &state["secret"]), (&json!(256), &Value::Null));
    page.is_refused("mastermind_review", played(&["1122"]), "game_not_over");
    page.is_refused("mastermind_game", played(&["1122", "1122"]), "repeated_guess");
    assert_eq!(page.ask("mastermind_game", played(&["1354"]))["secret"], "1354");
    assert_eq!(page.ask("mastermind_review", played(&["1354"]))["guesses"][0]["before"], 1296);
}

#[test]
fn a_typed_deck_is_read_as_meant_or_told_its_cause() {
    let page = Page::new();
    let deck = page.ask("notepad_deck", "who: a, b,\r\nc\n\nwhere:\nx; y\nWho : d".into());
    assert_eq!(deck, json!({"who": ["a", "b", "c", "d"], "where": ["x", "y"]}));
    for (text, cause) in [
        ("\na, b", json!({"kind": "no_category_name", "line": 2})),
        ("who: a where: x", json!({"kind": "two_colons", "line": 1})),
        ("who:\nx: y", json!({"kind": "empty_category", "category": "who"})),
    ] {
        assert_eq!(page.try_to("notepad_deck", text.into()), Err(cause));
    }
}

fn small_notepad(events: Value) -> Value {
    let players = ["Anna", "Bo", "Cy"].map(|name| json!({"name": name}));
    json!({"version": 1, "categories": {"x": ["a", "b", "c", "d", "e"]}, "players": players, "events": events})
}

#[test]
fn faulty_entries_are_marked_and_the_rest_still_count() {
    let page = Page::new();
    let notepad = small_notepad(json!([
        {"type": "has", "player": "Ann", "card": "a"},
        {"type": "suggestion", "by": "Bo", "cards": ["a"], "refuted_by": "Bo"},
        {"type": "has", "player": "Cy", "card": "b"},
    ]));
    let outline = page.ask("notepad_outline", notepad.clone());
    assert_eq!(outline["sizes"][0], json!({"fewest": 1, "most": 2}));
    let entries = outline["entries"].as_array().unwrap();
    let faults: Value = entries.iter().map(|entry| entry["fault"]["key"].clone()).collect();
    assert_eq!(faults, json!(["flaw.not_at_table", "flaw.cannot_show", null]));
    let cy_holds_b = &entries[2]["statement"];
    let values = json!({
        "cards": {"kind": "cards", "value": ["b"]},
        "count": {"kind": "number", "value": 1},
        "name": {"kind": "holders", "value": ["Cy"]},
    });
    assert_eq!(cy_holds_b["by_name"], json!([{"key": "statement.holds.player", "values": values}]));
    let why =
        |holder, card| page.ask("notepad_why", json!({"notepad": notepad, "holder": holder, "card": card}));
    assert_eq!(why("Cy", "b")["reason"]["entries"], json!([{"entry": 3, "statement": cy_holds_b}]));
    assert!(why("Anna", "a")["holds"].is_null());
    let mut overdealt = notepad.clone();
    overdealt["players"][0]["cards"] = 9.into();
    page.is_refused("notepad_outline", overdealt, "hands_do_not_add_up");
}

#[test]
fn the_entry_that_first_proves_the_solution_is_found() {
    let page = Page::new();
    let lacks = |card: &str| json!({"type": "lacks", "player": "envelope", "card": card});
    let first = |cards: &[&str]| {
        page.ask("notepad_first_certain", small_notepad(cards.iter().copied().map(lacks).collect()))
    };
    assert_eq!([first(&["a", "b", "b", "c", "d", "a", "b"]), first(&["a", "b"])], [json!(5), Value::Null]);
}

#[test]
fn an_import_spells_out_the_edition() {
    let page = Page::new();
    let text = r#"{"version":1,"edition":"master",
        "players":[{"name":"Zoë"},{"name":"Bo"}]}"#;
    let imported = page.ask("notepad_import", text.into());
    assert_eq!((&imported["players"][0], &imported["all_show"]), (&json!({"name": "Zoë"}), &json!(true)));
}

#[test]
fn a_hint_takes_a_hundred_rows_and_plans_for_the_turns() {
    let page = Page::new();
    let position = |rows: usize, turns: usize| {
        let rows = vec![json!({"guess": "1122", "correct": 3, "misplaced": 0}); rows];
        json!({"pegs": 4, "colors": 6, "repeats": true, "rows": rows, "turns": turns})
    };
    assert_eq!(page.ask("mastermind_hint", position(100, 10))["remaining"], 20);
    page.is_refused("mastermind_hint", position(101, 10), "too_many_rows");
    assert_eq!(page.ask("mastermind_hint", position(1, 2))["can_win"], true);
}

#[test]
fn a_large_notepad_queues_apart_from_a_small_one_and_from_a_guess() {
    let workload = |call, body| {
        serde_json::from_value::<Request>(json!({"call": call, "body": body})).unwrap().workload()
    };
    let notepad =
        |cards| json!({"version": 1, "categories": {"x": vec!["a"; cards]}, "players": [], "events": []});
    assert_eq!(workload("notepad_analyse", notepad(64)), Workload::Heavy);
    assert_eq!(workload("notepad_analyse", notepad(30)), Workload::Moderate);
    assert_eq!(
        workload("mastermind_game", json!({"code": "", "guesses": [], "gave_up": false})),
        Workload::Slight
    );
}

#[test]
fn every_spelling_of_a_game_code_is_one_game() {
    let page = Page::new();
    let code = |text| {
        page.ask("mastermind_game", json!({"code": text, "guesses": [], "gave_up": false}))["code"].clone()
    };
    for text in [
        "4x6n-K7QF2M",
        " 04X6N-00k7qf2m. ",
        "“4×6n–K7QF2M”",
        "http://a-b.example/x/#/mastermind/4x6n-K7QF2M/",
    ] {
        assert_eq!(code(text), "4x6n-K7QF2M");
    }
    assert_eq!([code("8x10-0"), code("1x1-D20261225")], ["8x10-0", "1x1-D20261225"]);
}

#[test]
fn a_contradiction_is_offered_the_slip_that_caused_it() {
    let page = Page::new();
    let sound = page.ask("notepad_import", include_str!("../../../../examples/notepad.json").into());
    assert_eq!(page.ask("notepad_fixes", sound.clone()), json!([]));
    let mut slipped = sound.clone();
    slipped["events"][0]["shown"] = "Hall".into();
    let fixes = page.ask("notepad_fixes", slipped);
    let fixes = fixes.as_array().unwrap();
    assert!(fixes.iter().any(|fix| fix["notepad"] == sound), "{fixes:?}");
    for fix in fixes {
        assert_eq!(page.ask("notepad_analyse", fix["notepad"].clone())["doubted"], json!([]));
    }
}

#[test]
fn an_export_with_entries_that_do_not_count_opens_everywhere() {
    let page = Page::new();
    let text = include_str!("../../../../tests/fixtures/notepad-v1-uncounted.json");
    let notepad: deduce_clue::Notepad = text.parse().unwrap();
    assert_eq!(notepad.to_string().parse::<Value>().unwrap(), text.parse::<Value>().unwrap());
    assert_eq!(notepad.analyse().unwrap().holds(0, 0), None);
    let unmarked = text.replace("[1, 2]", "[2]");
    for file in [text, &unmarked] {
        let imported = page.ask("notepad_import", file.into());
        let entries = page.ask("notepad_outline", imported)["entries"].clone();
        let faults: Value =
            entries.as_array().unwrap().iter().map(|entry| entry["fault"]["key"].clone()).collect();
        assert_eq!(faults, json!(["flaw.not_at_table", "flaw.uncounted", null]));
    }
}

#[test]
fn a_link_grants_only_what_its_page_needs() {
    let at = |table| json!({"table": table, "keys": [], "from": 0});
    let puzzle = |seed| json!({"game": "clue", "level": 2, "seed": seed});
    let (table, duel, case) =
        (Some("#/clue/own"), Some("#/duel/name=Ann&name=Bo"), Some("#/puzzles/clue-2-7"));
    for (call, body, needed_by) in [
        ("clue_log", at("own"), table),
        ("clue_table", at("own.3"), table),
        ("invite", "#/clue/own".into(), table),
        ("mastermind_game", json!({"code": "4x6-7", "guesses": [], "gave_up": false}), duel),
        ("invite", "#/duel/name=Ann".into(), duel),
        ("puzzle", puzzle(7), case),
        ("puzzle", puzzle(8), None),
        ("clue_table", at("other"), None),
        ("clue_close", at("own"), None),
        ("clue_export", at("own"), None),
        ("clue_replay", "".into(), None),
        ("invite", "#/".into(), None),
        ("clue_new", json!({"table": "own", "game": "speed", "chairs": [], "waits": true}), None),
    ] {
        let request: Request = serde_json::from_value(json!({"call": call, "body": body})).unwrap();
        for page in [table, duel, case] {
            assert_eq!(
                Grant::of_page(page.unwrap()).unwrap().allows(&request),
                page == needed_by,
                "{call}, {page:?}"
            );
        }
    }
}

#[test]
fn work_that_was_stopped_is_refused_and_never_answered_in_part() {
    let (page, limits) = (Page::new(), Limits::default());
    limits.stop();
    let notepad = small_notepad(json!([]));
    for call in ["notepad_analyse", "notepad_first_certain", "notepad_fixes"] {
        let request = serde_json::from_value(json!({"call": call, "body": notepad})).unwrap();
        assert_eq!(json!(page.service.answer(request, &limits))["body"]["kind"], "too_much_work");
    }
}
