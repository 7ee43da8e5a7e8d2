//! The time to count, and to advise, in every position of simulated games.

use std::time::Instant;

use deduce_clue::{Edition, Notepad, Rng};
use serde_json::{Value, json};

/// Each position of a game of random suggestions, as the first player writes it down.
fn positions(edition: &str, players: usize, turns: usize, seed: u64) -> Vec<Notepad> {
    let deck = Edition::all().into_iter().find(|deck| deck.name == edition).unwrap();
    let mut rng = Rng::new(seed, 0);
    let mut categories: Vec<Vec<Value>> =
        deck.categories.into_iter().map(|(_, cards)| cards.into_iter().map(Value::from).collect()).collect();
    categories.iter_mut().for_each(|cards| rng.shuffle(cards));
    let mut dealt: Vec<Value> = categories.iter().flat_map(|cards| cards[1..].to_vec()).collect();
    rng.shuffle(&mut dealt);
    let hand = |seat: usize| dealt.iter().skip(seat).step_by(players).collect::<Vec<_>>();
    let seats: Vec<Value> =
        (0..players).map(|seat| json!({"name": seat.to_string(), "cards": hand(seat).len()})).collect();
    let mut file =
        json!({"version": 1, "edition": edition, "players": seats, "me": "0", "hand": hand(0), "events": []});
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
        if edition == "master-detective" {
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

pub fn run() {
    for (edition, games) in [("classic-us", 80), ("master-detective", 12)] {
        let mut counting = Vec::new();
        let mut advising = Vec::new();
        let mut estimates = 0;
        for notepad in (0..games).flat_map(|seed| positions(edition, 3 + seed as usize % 4, 24, seed)) {
            let started = Instant::now();
            let analysis = notepad.analyse().unwrap();
            counting.push(started.elapsed());
            assert!(analysis.advice().accusation_odds > 0.0);
            advising.push(started.elapsed());
            estimates += usize::from(analysis.margin().is_some());
        }
        super::spread(&format!("{edition}, odds ({estimates} estimated)"), counting);
        super::spread(&format!("{edition}, with advice"), advising);
    }
}
