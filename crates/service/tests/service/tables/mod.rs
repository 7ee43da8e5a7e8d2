//! Tables of Clue: who may see and do what, and that nothing is lost.

mod seating;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use deduce_clue::{Board, BotKind, TOKENS, Variant};
use deduce_play::{LogError, LogReader, Match};
use serde_json::{Value, json};

use crate::page::Page;

const HOST: usize = 7;
const SPECTATOR: usize = 8;

/// That of a seat, of the host, or one that fits nothing.
fn key(holder: usize) -> String {
    holder.to_string().repeat(32)
}

/// A name in capitals is a person's, and an empty one is a suspect that nobody plays. Guests gather if the last is empty.
fn new_table(game: &str, names: &[&str]) -> Value {
    let chair = |(seat, &name): (usize, &&str)| match name.chars().next() {
        None => json!({"kind": "open"}),
        Some('A'..='Z') => json!({"kind": "person", "name": name, "key": key(seat), "is_lent": false}),
        _ => json!({"kind": "bot", "name": name}),
    };
    let chairs: Vec<_> = names.iter().enumerate().map(chair).collect();
    json!({"game": game, "host": key(HOST), "chairs": chairs, "waits": names.last() == Some(&"")})
}

/// A request by `holder`, with any more keys.
fn by(holder: usize, table: &Value, mut more: Value) -> Value {
    more["table"] = table.clone();
    more["keys"] = json!([key(holder)]);
    more
}

fn change(holder: usize, table: &Value, change: Value) -> Value {
    by(holder, table, json!({"change": change}))
}

fn answer(holder: usize, table: &Value, news: &Value, choice: Value) -> Value {
    by(holder, table, json!({"number": news["number"], "prompt": news["asked"]["prompt"], "choice": choice}))
}

/// Speed Clue allows no suggestion twice, so they go by the prompt's number.
fn some_choice(news: &Value) -> Value {
    let question = &news["asked"]["question"];
    let cards = &news["setup"]["notepad"]["categories"];
    let number = news["asked"]["prompt"].as_u64().unwrap() as usize / 4;
    let room = if question["room"].is_null() { &cards["room"][number / 36 % 9] } else { &question["room"] };
    match question["kind"].as_str().unwrap() {
        "declare" if question["may_roll"] == true => json!({"kind": "roll"}),
        "declare" => json!({"kind": "go_without_roll", "to": question["without_roll"][0]}),
        "move" => json!({"kind": "move", "to": question["destinations"].as_array().unwrap().last()}),
        "suggest" => {
            json!({"kind": "suggest", "cards": [cards["suspect"][number % 6], cards["weapon"][number / 6 % 6], room]})
        }
        "show" => json!({"kind": "show", "card": question["held"][0]}),
        _ => json!({"kind": "pass"}),
    }
}

fn deal(holder: usize, table: &Value, number: u64) -> Value {
    change(holder, table, json!({"kind": "deal", "number": number}))
}

impl Page {
    /// Gives the table's id.
    fn open(&self, mut table: Value) -> Result<Value, Value> {
        static OPENED: AtomicU64 = AtomicU64::new(1 << 32);
        table["table"] = format!("{:032x}", OPENED.fetch_add(1, Relaxed)).into();
        self.try_to("clue_new", table.clone()).map(|_| table["table"].take())
    }

    fn look(&self, holder: usize, table: &Value) -> Value {
        self.ask("clue_table", by(holder, table, json!({"from": 0})))
    }

    /// Gives the awaited seat and what it saw, or `None` once the game is over.
    fn play_one(&self, table: &Value) -> Option<(usize, Value)> {
        let seat = self.look(SPECTATOR, table)["awaited"].as_u64()? as usize;
        let news = self.look(seat, table);
        self.ask("clue_act", answer(seat, table, &news, some_choice(&news)));
        Some((seat, news))
    }
}

#[test]
fn each_sees_only_their_own_cards_and_acts_only_for_their_own_chair() {
    let page = Page::new();
    let table = page.open(new_table("full", &["tracker", "Ann", "Bo", "Cy"])).unwrap();
    assert_eq!(page.ask("clue_log", by(HOST, &table, json!({}))), json!([]));
    page.is_refused("clue_table", by(2, &table, json!({"from": 0, "seat": 1})), "not_your_chair");
    while let Some(seat) = page.look(SPECTATOR, &table)["awaited"].as_u64() {
        let (seat, other) = (seat as usize, seat as usize % 3 + 1);
        let news = page.look(seat, &table);
        for stranger in [other, HOST] {
            assert!(page.look(stranger, &table)["asked"].is_null());
            page.is_refused(
                "clue_act",
                answer(stranger, &table, &news, some_choice(&news)),
                "not_your_chair",
            );
        }
        page.play_one(&table);
        page.is_refused("clue_act", answer(seat, &table, &news, some_choice(&news)), "old_prompt");
    }
    for viewer in [1, 2, 3, HOST, SPECTATOR] {
        let news = page.look(viewer, &table);
        assert_eq!(news["setup"]["notepad"].is_object(), viewer < HOST);
        let frames = news["frames"].as_array().unwrap();
        let refuted: Vec<_> =
            frames.iter().filter(|frame| frame["entry"]["refuted_by"].is_string()).collect();
        assert!(refuted.len() > 5);
        for frame in refuted {
            let entry = &frame["entry"];
            let may_see =
                TOKENS.get(viewer).is_some_and(|&own| entry["by"] == own || entry["refuted_by"] == own);
            assert_eq!(entry["shown"].is_string(), may_see);
            assert_eq!(frame["happening"]["shown"], entry["shown"]);
        }
    }

    let news = page.look(1, &table);
    let mut notepad = news["setup"]["notepad"].clone();
    let entries = news["frames"].as_array().unwrap().iter().map(|frame| frame["entry"].clone());
    notepad["events"] = entries.filter(Value::is_object).collect();
    let odds = &page.ask("notepad_analyse", notepad)["report"]["odds"]["envelope"];
    let mut solution =
        news["ending"]["solution"].as_array().unwrap().iter().map(|card| card.as_str().unwrap());
    assert!(solution.all(|card| odds[card].as_f64() > Some(0.0)));
}

#[test]
fn a_holder_of_one_card_is_asked_just_as_a_holder_of_two() {
    let page = Page::new();
    let table = page.open(new_table("speed", &["Ann", "Bo", "Cy", "sensible"])).unwrap();
    let mut asked_with = [0; 4];
    let mut before = page.look(SPECTATOR, &table);
    while let Some((seat, news)) = page.play_one(&table) {
        let after = page.look(SPECTATOR, &table);
        let frames = |news: &Value| news["frames"].as_array().unwrap().clone();
        let is_shown_by_person =
            |frame: &&Value| TOKENS[..3].iter().any(|&token| frame["entry"]["refuted_by"] == token);
        let shown = frames(&after)[frames(&before).len()..].iter().filter(is_shown_by_person).count();
        let held = news["asked"]["question"]["held"].as_array();
        assert_eq!(shown, usize::from(held.is_some()), "a person's card is shown by nobody else");
        assert_eq!(before["suggestion"].is_object(), held.is_some());
        assert_eq!(news["asked"]["prompt"].as_u64().unwrap() % 2 == 1, held.is_some());
        assert_eq!(after["revision"], before["revision"].as_u64().unwrap() + 1);
        assert_eq!(before["awaited"], seat);
        asked_with[held.map_or(0, Vec::len)] += 1;
        before = after;
    }
    assert!(asked_with[1] > 0 && asked_with[2] > 0, "{asked_with:?}");
}

#[test]
fn a_table_goes_on_from_what_was_stored_at_any_moment() {
    let mut page = Page::new();
    let table = page.open(new_table("full", &["Ann", "tracker", "Bo"])).unwrap();
    while page.play_one(&table).is_some() {
        let everybody = |page: &Page| [0, 2, 0].map(|seat| page.look(seat, &table))[1..].to_vec();
        let before = everybody(&page);
        page = page.restarted();
        assert_eq!(everybody(&page), before);
    }
    page.is_refused("clue_arrange", deal(0, &table, 1), "not_host");
    page.ask("clue_arrange", deal(HOST, &table, 1));
    page.is_refused("clue_arrange", deal(HOST, &table, 1), "game_under_way");
    let page = page.restarted();
    let mut news = page.look(0, &table);
    assert_eq!((&news["number"], &news["setup"]["players"]), (&json!(1), &json!(["Ann", "tracker", "Bo"])));
    news["number"] = 0.into();
    page.is_refused("clue_act", answer(0, &table, &news, some_choice(&news)), "old_prompt");
    let log = page.ask("clue_log", by(SPECTATOR, &table, json!({})));
    let [line] = &log.as_array().unwrap()[..] else { panic!("{log}") };
    assert_eq!(LogReader::default().replay(line.as_str().unwrap(), &mut |_| {}).unwrap().number(), 0);
}

#[test]
fn two_services_that_share_their_storage_play_one_game() {
    let first = Page::new();
    let table = first.open(new_table("full", &["tracker", "Ann", "sensible"])).unwrap();
    let (second, id) = (first.restarted(), table.as_str().unwrap());
    for (from, to) in [(&first, &second), (&second, &first)].repeat(4) {
        from.play_one(&table).unwrap();
        let stored = from.world().stored[id].clone();
        to.service.restore_table(id, &stored).unwrap();
        assert_eq!(to.look(1, &table), from.look(1, &table));
    }
}

#[test]
fn a_stored_table_of_version_1_opens_and_a_later_one_does_not() {
    let page = Page::new();
    let text = include_str!("../../../../../tests/fixtures/table-v1.jsonl");
    page.service.restore_table("old", text).unwrap();
    let table = json!("old");
    assert_eq!(page.look(HOST, &table)["party"]["finished"], json!([0]));
    let (_, news) = page.play_one(&table).unwrap();
    assert_eq!(news["asked"]["question"]["held"].as_array().unwrap().len(), 1);
    let later = text.replacen("\"version\":1", "\"version\":2", 1);
    assert_eq!(page.service.restore_table("new", &later), Err(LogError::Version(2)));
    assert_eq!(page.service.restore_table("cut", &text[..900]), Err(LogError::CutOff));
}

#[test]
fn the_tables_of_the_second_release_open_and_go_on() {
    let page = Page::new();
    for id in ["gathering", "race", "watched"] {
        let file = format!("../../tests/fixtures/second-release/table-{id}.jsonl");
        page.service.restore_table(id, &std::fs::read_to_string(file).unwrap()).unwrap();
    }
    let gathering = json!("gathering");
    page.ask("clue_arrange", deal(HOST, &gathering, 0));
    assert_eq!(page.look(0, &gathering)["setup"]["players"], json!(["Ann", "medium", "leech"]));
    let race = page.look(2, &json!("race"));
    assert_eq!((&race["party"]["sitters"][1]["is_lent"], &race["awaited"]), (&json!(true), &json!(2)));
    assert!(page.look(SPECTATOR, &json!("watched"))["ending"]["winner"].is_number());
}

#[test]
fn a_refused_action_or_one_that_cannot_be_stored_changes_nothing() {
    let page = Page::new();
    let table = page.open(new_table("full", &["tracker", "Ann", "sensible"])).unwrap();
    let before = page.look(1, &table);
    let decide = |choice| answer(1, &table, &before, choice);
    page.is_refused("clue_act", decide(json!({"kind": "pass"})), "out_of_turn");
    page.is_refused(
        "clue_act",
        decide(json!({"kind": "move", "to": {"kind": "room", "room": 9}})),
        "not_on_map",
    );
    page.world().is_disk_full = true;
    page.is_refused("clue_act", decide(json!({"kind": "roll"})), "not_stored");
    assert_eq!(page.look(1, &table), before);
    assert_eq!(
        page.open(new_table("full", &["Ann", "nobody", "random"])),
        Err(json!({"kind": "no_such_bot"}))
    );
    assert_eq!(
        page.open(new_table("race", &["random"; 7])).unwrap_err()["phrase"]["key"],
        "refusal.chair_count"
    );
}

#[test]
fn only_finished_games_make_room() {
    let page = Page::new();
    let open = || page.open(new_table("speed", &["Ann", "tracker", "tracker"]));
    let tables: Vec<Value> = (0..256).map(|_| open().unwrap()).collect();
    let bots = vec![json!({"kind": "bot", "name": "sensible"}); 3];
    let watched: Vec<Value> = (0..65)
        .map(|_| page.open(json!({"game": "speed", "chairs": bots, "waits": false})).unwrap())
        .collect();
    assert!(page.look(0, &watched[0]).is_null() && page.look(0, &watched[1]).is_object());
    assert_eq!(open(), Err(json!({"kind": "too_many_tables", "most": 256})));
    while page.play_one(&tables[9]).is_some() {}
    open().unwrap();
    assert!(page.look(0, &tables[9]).is_null() && page.look(0, &tables[0]).is_object());
    page.is_refused("clue_close", by(0, &tables[0], json!({})), "not_host");
    page.ask("clue_close", by(HOST, &tables[0], json!({})));
    assert_eq!(page.world().stored.len(), 255 + 64);
}

#[test]
fn a_game_refereed_elsewhere_looks_the_same_live_and_from_its_log() {
    let page = Page::new();
    let mut race = Match::new(Variant::Race, &Board::classic(), vec!["bot".into(); 6], 1, 4).unwrap();
    let mut seats: Vec<_> = (0..6).map(|seat| race.built_in(BotKind::Sensible, seat)).collect();
    race.play(&mut seats, &mut |race| page.service.show(race));
    let live = page.ask("clue_lobby", Value::Null)["games"][0]["id"].clone();
    assert_eq!(live, "game-5");
    let mut news = page.look(SPECTATOR, &live);
    news["revision"] = 0.into();
    assert_eq!(news, page.look(SPECTATOR, &page.ask("clue_replay", race.log_line().into())));
    let frames = news["frames"].as_array().unwrap();
    assert_eq!(frames.len(), race.game().events().len() + 1);
    for frame in &frames[1..] {
        let seat = frame["happening"]["seat"].as_u64().unwrap() as usize;
        assert_eq!(frame["happening"]["path"].as_array().unwrap().last(), Some(&frame["places"][seat]));
    }
}

#[test]
fn a_cut_earlier_game_is_counted_and_never_handed_out() {
    let (page, text) = (Page::new(), include_str!("../../../../../tests/fixtures/table-v1.jsonl"));
    assert_eq!(page.service.restore_table("cut", &text[..text.len() - 50]), Ok(1));
    assert_eq!(page.ask("clue_log", by(HOST, &json!("cut"), json!({}))), json!([]));
}

#[test]
fn only_the_host_backs_a_table_up_or_puts_it_back() {
    let (page, elsewhere) = (Page::new(), Page::new());
    let table = page.open(new_table("speed", &["Ann", "Bo", "sensible"])).unwrap();
    assert!(page.ask("clue_export", by(1, &table, json!({}))).is_null());
    let text = page.ask("clue_export", by(HOST, &table, json!({})));
    let before = page.look(0, &table)["asked"].clone();
    page.play_one(&table);
    for page in [&page, &elsewhere] {
        page.ask("clue_import", json!({"table": table, "text": text, "may_go_back": true}));
        assert_eq!(page.restarted().look(0, &table)["asked"], before);
    }
    let forged = text.as_str().unwrap().replace(&key(HOST), &key(SPECTATOR));
    page.is_refused("clue_import", json!({"table": table, "text": forged}), "not_host");
    page.is_refused("clue_import", json!({"table": "../up", "text": text}), "damaged_table");
    page.is_refused("clue_check", json!({"table": table, "text": "{}"}), "damaged_table");
}

#[test]
fn a_page_that_is_behind_gets_its_ending_and_a_lent_chair_comes_back() {
    let page = Page::new();
    let table = page.open(new_table("speed", &["Ann", "Bo", "tracker"])).unwrap();
    page.ask("clue_arrange", change(HOST, &table, json!({"kind": "lend", "seat": 1})));
    while page.play_one(&table).is_some() {}
    let ended = page.look(1, &table);
    page.is_refused("clue_arrange", deal(0, &table, 1), "not_host");
    page.world().now += Duration::from_secs(13);
    page.ask("clue_arrange", deal(0, &table, 1));
    let behind = page.ask("clue_table", by(1, &table, json!({"from": 0, "number": 0})));
    for key in ["number", "setup", "frames", "ending"] {
        assert_eq!(behind[key], ended[key], "{key}");
    }
    assert_eq!(
        (&behind["has_next_game"], &behind["party"]["sitters"][1]["is_lent"]),
        (&json!(true), &json!(false))
    );
    assert_eq!(
        page.ask("clue_table", by(1, &table, json!({"from": 0, "number": 1})))["has_next_game"],
        false
    );
}

#[test]
fn a_standing_choice_never_asks_and_shows_again_what_was_seen_or_else_any_card() {
    let page = Page::new();
    // How often the first of the cards that it could show was shown, and how often another.
    let mut fresh = [0, 0];
    for _ in 0..12 {
        let table = page.open(new_table("speed", &["Ann", "Bo", "random"])).unwrap();
        let choose = |holder, seat| {
            change(holder, &table, json!({"kind": "show_by_itself", "seat": seat, "is_on": true}))
        };
        page.is_refused("clue_arrange", choose(0, 1), "not_your_chair");
        page.ask("clue_arrange", choose(1, 1));
        for (seat, news) in std::iter::from_fn(|| page.play_one(&table)).take(50) {
            assert!(seat == 0 || news["asked"]["question"]["kind"] != "show");
        }
        let news = page.restarted().look(1, &table);
        let (hand, mut seen) = (news["setup"]["notepad"]["hand"].as_array().unwrap(), Vec::new());
        let suggestions = news["frames"].as_array().unwrap().iter().map(|frame| &frame["happening"]);
        for asked in suggestions.filter(|asked| asked["seat"] == 0 && asked["refuted_by"] == 1) {
            let held: Vec<_> =
                asked["cards"].as_array().unwrap().iter().filter(|card| hand.contains(card)).collect();
            if held.iter().any(|card| seen.contains(card)) {
                assert!(seen.contains(&&asked["shown"]));
            } else if held.len() > 1 {
                fresh[usize::from(*held[0] != asked["shown"])] += 1;
            }
            seen.push(&asked["shown"]);
        }
    }
    assert!(fresh[0] > 0 && fresh[1] > 0, "{fresh:?}");
}

#[test]
fn a_move_offers_the_way_to_every_room_and_a_repeated_suggestion_is_known_beforehand() {
    let page = Page::new();
    let table = page.open(new_table("full", &["Ann", "random", "random"])).unwrap();
    page.play_one(&table);
    let (_, news) = page.play_one(&table).unwrap();
    let [destinations, headings] =
        ["destinations", "headings"].map(|key| news["asked"]["question"][key].as_array().unwrap());
    assert_eq!(headings.len() + destinations.iter().filter(|spot| spot["kind"] == "room").count(), 9);
    assert!(headings.iter().all(|heading| destinations.contains(&heading["to"])));

    let table = page.open(new_table("speed", &["Ann", "random", "random"])).unwrap();
    let mut suggesting = std::iter::from_fn(|| page.play_one(&table))
        .filter(|(_, news)| news["asked"]["question"]["kind"] == "suggest");
    let [first, second] = [(); 2].map(|()| suggesting.next().unwrap().1);
    assert_eq!(second["asked"]["question"]["barred"], json!([some_choice(&first)["cards"]]));
}

/// A table for Ann and two bots, whose first game is over.
fn finished_table(page: &Page) -> Value {
    let table = page.open(new_table("speed", &["Ann", "tracker", "tracker"])).unwrap();
    while page.play_one(&table).is_some() {}
    table
}

#[test]
fn a_finished_game_is_replayed_without_opening_a_table_and_one_under_way_is_not() {
    let page = Page::new();
    let table = finished_table(&page);
    let replay = |number: u64| page.look(SPECTATOR, &format!("{}.{number}", table.as_str().unwrap()).into());
    let first = replay(0);
    let stored = page.world().stored.len();
    assert_eq!(first["ending"]["solution"], page.look(0, &table)["ending"]["solution"]);
    page.ask("clue_arrange", deal(HOST, &table, 1));
    assert_eq!([replay(0), replay(1), replay(2)], [first, Value::Null, Value::Null]);
    assert_eq!(page.world().stored.len(), stored);
    assert_eq!(page.look(0, &table)["party"]["finished"], json!([0]));
}

#[test]
fn an_import_never_takes_a_table_back_and_refuses_any_loss() {
    let page = Page::new();
    let table = finished_table(&page);
    let export = || page.ask("clue_export", by(HOST, &table, json!({})));
    let finished = export();
    page.ask("clue_arrange", deal(HOST, &table, 1));
    let dealt = export();
    page.play_one(&table);
    let (latest, frames) = (export(), page.look(0, &table)["frames"].clone());
    let import = |text: &Value, may_go_back: bool| {
        page.ask("clue_import", json!({"table": table, "text": text, "may_go_back": may_go_back}));
        page.look(0, &table)["frames"] == frames
    };
    assert!(import(&finished, false) && import(&dealt, false));
    assert!(!import(&finished, true) && import(&latest, false));

    let text = latest.as_str().unwrap();
    assert_eq!(page.ask("clue_check", json!({"table": table, "text": text})), key(HOST));
    for damaged in [&text[..text.len() - 50], &text.replacen("\"winner\"", "\"winnet\"", 1)] {
        page.is_refused("clue_check", json!({"table": table, "text": damaged}), "damaged_table");
    }
}
