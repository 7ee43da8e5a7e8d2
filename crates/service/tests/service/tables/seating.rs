//! Who sits where: gathering, newcomers, moving a chair, and bots that stand in.

use super::*;

fn join(guest: usize, table: &Value, seat: Option<usize>, name: &str) -> Value {
    change(guest, table, json!({"kind": "join", "seat": seat, "name": name, "key": key(guest)}))
}

fn names_at(page: &Page, table: &Value) -> Value {
    page.look(HOST, table)["party"]["sitters"]
        .as_array()
        .unwrap()
        .iter()
        .map(|sitter| sitter["name"].clone())
        .collect()
}

#[test]
fn guests_choose_names_and_suspects_until_the_host_deals() {
    let page = Page::new();
    let table = page.open(new_table("speed", &["Ann", "champion", ""])).unwrap();
    let arrange = |change| page.ask("clue_arrange", change);
    page.is_refused("clue_arrange", join(1, &table, Some(0), "Bo"), "token_taken");
    page.is_refused("clue_arrange", join(1, &table, Some(9), "Bo"), "token_taken");
    page.is_refused("clue_arrange", join(1, &table, None, "ANN"), "name_taken");
    page.is_refused("clue_arrange", join(1, &table, None, "\u{202e}oB"), "bad_name");
    for seat in [Some(1), Some(1), None] {
        arrange(join(1, &table, seat, "Bo"));
    }
    assert_eq!(names_at(&page, &table), json!(["Ann", "Bo", "champion", "", "", ""]));
    for (guest, name) in [(2, "Cy"), (3, "Di"), (4, "Ed"), (5, "Flo")] {
        arrange(join(guest, &table, None, name));
    }
    page.is_refused("clue_arrange", join(6, &table, None, "Gil"), "table_full");
    for refused in [json!({"kind": "free", "seat": 3}), json!({"kind": "bot", "seat": 3, "name": "random"})] {
        page.is_refused("clue_arrange", change(1, &table, refused), "not_host");
    }
    for (holder, seat) in [(1, 1), (HOST, 2), (HOST, 3), (HOST, 4)] {
        arrange(change(holder, &table, json!({"kind": "free", "seat": seat})));
    }
    page.world().now += Duration::from_secs(13);
    page.is_refused("clue_arrange", deal(4, &table, 0), "not_host");
    arrange(deal(HOST, &table, 0));
    assert_eq!(names_at(&page, &table), json!(["Ann", "medium", "Ed"]));
    page.is_refused("clue_arrange", join(3, &table, None, "Cy"), "game_begun");
}

#[test]
fn three_can_play_any_suspects_and_a_suggestion_summons_the_right_one() {
    let page = Page::new();
    let table = page.open(new_table("full", &["", "champion", "", "tracker", "", "Ann"])).unwrap();
    let news = page.look(5, &table);
    assert_eq!(
        (&news["setup"]["suspects"], &news["setup"]["notepad"]["me"]),
        (&json!([1, 3, 5, 0, 2, 4]), &json!("Plum"))
    );
    while let Some(news) = Some(page.restarted().look(5, &table)).filter(|news| news["asked"].is_object()) {
        page.ask("clue_act", answer(5, &table, &news, some_choice(&news)));
    }
    let line = page.ask("clue_log", by(HOST, &table, json!({})))[0].take();
    let stored: Value = include_str!("../../../../../tests/fixtures/log-v1-suspects.jsonl").into();
    for line in [line, stored] {
        let news = page.look(SPECTATOR, &page.ask("clue_replay", line));
        let frames = news["frames"].as_array().unwrap();
        assert_eq!(frames[0]["places"][2], json!({"kind": "corridor", "row": 0, "column": 19}));
        let summonses =
            frames.iter().filter(|frame| frame["happening"]["kind"] == "suggestion").inspect(|frame| {
                let named = frame["happening"]["cards"][0].as_str().unwrap();
                let token =
                    [1, 3, 5, 0, 2, 4].iter().position(|&suspect| named.ends_with(TOKENS[suspect])).unwrap();
                assert_eq!(
                    frame["places"][token],
                    frame["places"][frame["happening"]["seat"].as_u64().unwrap() as usize]
                );
            });
        assert!(summonses.count() > 5);
    }
}

#[test]
fn asking_twice_opens_one_table_and_nobody_else_can_take_its_id() {
    let (page, mut new) = (Page::new(), new_table("speed", &["Ann", ""]));
    new["table"] = "../x".into();
    page.is_refused("clue_new", new.clone(), "bad_key");
    new["table"] = key(1).into();
    page.ask("clue_new", new.clone());
    page.ask("clue_arrange", join(1, &new["table"], None, "Bo"));
    page.ask("clue_new", new.clone());
    assert_eq!(names_at(&page, &new["table"])[1], "Bo");
    new["host"] = key(SPECTATOR).into();
    page.is_refused("clue_new", new, "not_host");
}

#[test]
fn newcomers_sit_down_between_games_and_earlier_games_keep_their_players() {
    let page = Page::new();
    let table = page.open(new_table("speed", &["tracker", "Ann", "tracker"])).unwrap();
    let gather = |holder| change(holder, &table, json!({"kind": "gather", "number": 1}));
    page.is_refused("clue_arrange", gather(HOST), "game_under_way");
    while page.play_one(&table).is_some() {}
    let ended = page.look(1, &table);
    page.is_refused("clue_arrange", gather(SPECTATOR), "not_host");
    page.ask("clue_arrange", gather(HOST));
    let page = page.restarted();
    page.ask("clue_arrange", join(1, &table, Some(5), "Ann"));
    page.ask("clue_arrange", join(3, &table, None, "Bo"));
    page.ask("clue_arrange", deal(HOST, &table, 1));
    assert_eq!(names_at(&page, &table), json!(["tracker", "Bo", "tracker", "Ann"]));
    let earlier = |holder| page.ask("clue_table", by(holder, &table, json!({"from": 0, "number": 0})));
    assert_eq!((&earlier(1)["setup"], &earlier(3)["setup"]["you"]), (&ended["setup"], &Value::Null));
    assert_eq!(page.look(3, &table)["number"], 1);
}

#[test]
fn a_chair_moves_to_another_browser_only_if_the_right_person_agrees() {
    let (page, mut new) = (Page::new(), new_table("speed", &["Ann", "Bo", "Cy"]));
    new["host"] = key(0).into();
    let table = page.open(new).unwrap();
    let claim = |holder, seat| {
        page.ask(
            "clue_arrange",
            change(holder, &table, json!({"kind": "claim", "seat": seat, "key": key(holder)})),
        );
        page.restarted().look(holder, &table)["party"]["claims"][0]["code"].clone()
    };
    let settle = |holder, code: &Value| {
        change(holder, &table, json!({"kind": "settle", "code": code, "agrees": true}))
    };
    let (hand, code) = (page.look(1, &table)["setup"]["notepad"].clone(), claim(5, 1));
    page.is_refused("clue_arrange", settle(0, &code), "no_such_claim");
    page.world().now += Duration::from_secs(13);
    for other in [2, 5, SPECTATOR] {
        page.is_refused("clue_arrange", settle(other, &code), "no_such_claim");
    }
    assert_eq!(
        (&page.look(2, &table)["party"]["claims"], &page.look(5, &table)["setup"]["you"]),
        (&json!([]), &Value::Null)
    );
    page.ask("clue_arrange", settle(0, &code));
    assert_eq!(
        [5, 1].map(|holder| page.look(holder, &table)["setup"]["notepad"].clone()),
        [hand, Value::Null]
    );

    // The host's own chair, and with it the table.
    let code = claim(6, 0);
    page.world().now += Duration::from_secs(13);
    page.is_refused("clue_arrange", settle(2, &code), "no_such_claim");
    page.ask("clue_arrange", settle(0, &code));
    assert_eq!([6, 0].map(|holder| page.look(holder, &table)["party"]["is_host"].clone()), [true, false]);
}

#[test]
fn anybody_hands_over_to_a_bot_and_the_others_can_for_one_who_does_not_answer() {
    let page = Page::new();
    let table = page.open(new_table("speed", &["Ann", "Bo", "Cy"])).unwrap();
    let lend = |holder, seat| change(holder, &table, json!({"kind": "lend", "seat": seat}));
    page.ask("clue_arrange", lend(2, 2));
    for _ in 0..6 {
        page.world().now += Duration::from_secs(10);
        page.look(0, &table);
        page.is_refused("clue_arrange", lend(1, 0), "not_host");
    }
    page.world().now += Duration::from_secs(1);
    page.is_refused("clue_arrange", lend(SPECTATOR, 0), "not_host");
    page.ask("clue_arrange", lend(1, 0));
}

#[test]
fn a_stored_table_between_games_keeps_its_count_and_its_claim() {
    let (page, table) = (Page::new(), json!("old"));
    assert_eq!(
        page.service
            .restore_table("old", include_str!("../../../../../tests/fixtures/table-v1-between-games.jsonl")),
        Ok(0)
    );
    page.look(HOST, &table);
    page.world().now += Duration::from_secs(13);
    let party = page.look(HOST, &table)["party"].take();
    assert_eq!(
        (&party["next_game"], &party["finished"], &party["claims"][0]["seat"]),
        (&json!(1), &json!([0]), &json!(5))
    );
}

#[test]
fn a_bot_plays_for_who_is_away_until_the_owner_is_back() {
    let page = Page::new();
    let table = page.open(new_table("race", &["Ann", "Bo", "random", "random", "random", "random"])).unwrap();
    let is_away = || page.look(1, &table)["party"]["sitters"][0]["is_away"].clone();
    let order = |holder, kind: &str, seat: usize| change(holder, &table, json!({"kind": kind, "seat": seat}));
    page.is_refused("clue_arrange", order(0, "lend", 1), "not_host");
    assert_eq!(is_away(), false);
    page.world().now += Duration::from_secs(13);
    assert_eq!(is_away(), true);
    page.is_refused("clue_arrange", order(SPECTATOR, "lend", 0), "not_host");
    page.ask("clue_arrange", order(1, "lend", 0));
    page.is_refused("clue_arrange", order(HOST, "lend", 1), "last_person");
    assert!((0..4).all(|_| page.play_one(&table).unwrap().0 == 1));
    page.is_refused("clue_arrange", order(HOST, "take_back", 0), "not_your_chair");
    page.ask("clue_arrange", order(0, "take_back", 0));
    assert!((0..4).any(|_| page.play_one(&table).unwrap().0 == 0));
}
