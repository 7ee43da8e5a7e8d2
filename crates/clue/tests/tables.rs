//! Tables as they are: hand sizes that nobody has counted, house rules, and decks too large to count.

use deduce_clue::{Notepad, Rng};
use serde_json::{Value, json};

fn read(file: &Value) -> Notepad {
    file.to_string().parse().unwrap()
}

#[test]
fn unknown_hand_sizes_count_the_deals_of_every_way_to_deal() {
    for (players, text) in [
        (4, include_str!("data/notepads/4-players-08-turns.json")),
        (5, include_str!("data/notepads/5-players-03-turns.json")),
        (5, include_str!("data/notepads/5-players-16-turns.json")),
    ] {
        let mut file: Value = text.parse().unwrap();
        let mut all_deals = 0;
        let mut with_holder = vec![[0.0; 21]; players + 1];
        for extra in (0..1u32 << players).filter(|extra| extra.count_ones() as usize == 18 % players) {
            (0..players).for_each(|seat| {
                file["players"][seat]["cards"] = (18 / players as u32 + (extra >> seat & 1)).into()
            });
            let Ok(notepad) = file.to_string().parse::<Notepad>() else { continue };
            let Ok(analysis) = notepad.analyse() else { continue };
            let deals: u64 = analysis.deals().unwrap().parse().unwrap();
            all_deals += deals;
            for (holder, row) in with_holder.iter_mut().enumerate() {
                (0..21).for_each(|card| row[card] += deals as f64 * analysis.odds(holder, card));
            }
        }
        (0..players).for_each(|seat| file["players"][seat]["cards"] = Value::Null);
        let notepad: Notepad = read(&file).to_string().parse().unwrap();
        let analysis = notepad.analyse().unwrap();
        assert_eq!(analysis.deals(), Some(all_deals.to_string()));
        for (holder, row) in with_holder.iter().enumerate() {
            assert!(
                (0..21).all(|card| (row[card] / all_deals as f64 - analysis.odds(holder, card)).abs() < 1e-9)
            );
        }
    }
}

#[test]
fn the_place_and_who_shows_are_as_given_or_else_inferred() {
    let base =
        json!({"version": 1, "edition": "master", "players": [{"name": "Ann"}, {"name": "Bo"}], "me": "Ann"});
    let with = |key: &str, value: Value| {
        let mut file = base.clone();
        file[key] = value;
        read(&file).to_string().parse::<Notepad>().unwrap()
    };
    let by_weapon = with("place", "weapon".into());
    let suggestions = by_weapon.analyse().unwrap().advice().suggestions;
    assert!(
        suggestions.len() == 8
            && suggestions.iter().all(|best| by_weapon.categories()[1].1.contains(&best.room))
    );
    let first_only = json!([{"type": "suggestion", "by": "Ann", "cards": ["Rope"], "refuted_by": "Bo"}]);
    let notepads = [
        read(&base),
        with("all_show", false.into()),
        with("events", first_only),
        with("edition", "orchid".into()),
    ];
    assert_eq!(notepads.map(|notepad| notepad.all_show()), [true, false, false, false]);
}

#[test]
fn a_large_table_is_estimated_closely() {
    let names: Vec<String> = (0..64).map(|card| format!("c{card:02}")).collect();
    let categories: Value =
        names.chunks(16).zip(["w", "x", "y", "z"]).map(|(cards, name)| (name, cards)).collect();
    let mut order = names.clone();
    order.retain(|name| !names[..16].contains(name));
    Rng::new(1, 0).shuffle(&mut order);
    let clue = |(seat, cards): (usize, &[String])| json!({"type": "has_one_of", "player": format!("p{seat}"), "cards": cards});
    let events: Value = order.chunks(3).take(10).enumerate().map(clue).collect();
    let players: Value = (0..10).map(|seat| json!({"name": format!("p{seat}")})).collect();
    let notepad =
        read(&json!({"version": 1, "categories": categories, "players": players, "events": events}));
    let analysis = notepad.analyse().unwrap();
    let margin = analysis.margin().unwrap();
    assert!(margin < 0.03, "{margin}");
    // No clue names a card of the first category, so each is as likely to be in the envelope.
    assert!((0..16).all(|card| (analysis.odds(10, card) - 1.0 / 16.0).abs() < margin));
}
