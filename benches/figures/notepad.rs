//! The time to count, and to advise, in every position of simulated games.

use std::time::Instant;

use deduce_clue::notepad::Edition;
use deduce_clue::{Notepad, Rng};
use serde_json::{Value, json};

/// Each category's name, and its cards.
type Deck = Vec<(String, Vec<String>)>;

/// Each position of a game of random suggestions, as the first player writes it down.
pub fn positions(deck: &Deck, all_show: bool, players: usize, turns: usize, seed: u64) -> Vec<Notepad> {
    let mut rng = Rng::new(seed, 0);
    let mut categories: Vec<Vec<Value>> =
        deck.iter().map(|(_, cards)| cards.iter().cloned().map(Value::from).collect()).collect();
    categories.iter_mut().for_each(|cards| rng.shuffle(cards));
    let mut dealt: Vec<Value> = categories.iter().flat_map(|cards| cards[1..].to_vec()).collect();
    rng.shuffle(&mut dealt);
    let hand = |seat: usize| dealt.iter().skip(seat).step_by(players).collect::<Vec<_>>();
    let seats: Vec<Value> =
        (0..players).map(|seat| json!({"name": seat.to_string(), "cards": hand(seat).len()})).collect();
    let deck: Value = deck.iter().cloned().collect();
    let mut file =
        json!({"version": 1, "categories": deck, "players": seats, "me": "0", "hand": hand(0), "events": []});
    let mut notepads = vec![file.to_string().parse().unwrap()];
    for by in (0..players).cycle().take(turns) {
        categories.iter_mut().for_each(|cards| rng.shuffle(cards));
        let cards: Vec<&Value> = categories.iter().map(|cards| &cards[0]).collect();
        let showing = |seat: usize| {
            cards
                .iter()
                .find(|card| hand(seat).contains(card))
                .map(|card| (seat.to_string(), json!((by == 0 || seat == 0).then_some(card))))
        };
        let mut holders = (1..players).filter_map(|step| showing((by + step) % players));
        let mut event = json!({"type": "suggestion", "by": by.to_string(), "cards": cards});
        if all_show {
            event["shown_by"] = holders.collect();
        } else {
            let (refuter, card) = holders.next().unzip();
            (event["refuted_by"], event["shown"]) = (json!(refuter), json!(card));
        }
        file["events"].as_array_mut().unwrap().push(event);
        notepads.push(file.to_string().parse().unwrap());
    }
    notepads
}

fn measure(label: &str, notepads: impl Iterator<Item = Notepad>) {
    let mut counting = Vec::new();
    let mut advising = Vec::new();
    let mut margins = Vec::new();
    for notepad in notepads {
        let started = Instant::now();
        let analysis = notepad.analyse().unwrap();
        counting.push(started.elapsed());
        assert!(analysis.advice().accusation_odds > 0.0);
        advising.push(started.elapsed());
        margins.extend(analysis.margin());
    }
    let widest = 100.0 * margins.iter().copied().fold(0.0, f64::max);
    super::spread(
        &format!("{label}, odds ({} estimated, within {widest:.1} points)", margins.len()),
        counting,
    );
    super::spread(&format!("{label}, with advice"), advising);
}

pub fn run() {
    for (name, all_show, games) in [("classic-us", false, 80), ("master-detective", true, 12)] {
        let deck = Edition::all().into_iter().find(|edition| edition.name == name).unwrap().categories;
        measure(
            name,
            (0..games).flat_map(|seed| positions(&deck, all_show, 3 + seed as usize % 4, 24, seed)),
        );
    }

    let category = |(name, size): (char, usize)| {
        (name.to_string(), (10..10 + size).map(|number| format!("{name}{number}")).collect())
    };
    let largest: Deck = ('a'..).zip([11, 11, 11, 11, 10, 10]).map(category).collect();
    for (label, all_show, turns) in [("64 cards", false, 200), ("64 cards, all show", true, 30)] {
        let game = |seed| positions(&largest, all_show, 10, turns, seed).into_iter().step_by(turns / 10);
        measure(label, (0..2).flat_map(game));
    }
    println!("notepad: {}", super::crowd::status(std::process::id(), "VmHWM"));
}
