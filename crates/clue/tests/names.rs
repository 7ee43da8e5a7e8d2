//! Cards and players, as people write their names.

use deduce_clue::Notepad;
use deduce_clue::notepad::Edition;
use serde_json::{Value, json};

fn notepad(mut file: Value, cards_dealt: usize, players: &[&str]) -> Notepad {
    let player = |(seat, name)| json!({"name": name, "cards": if seat == 0 { cards_dealt } else { 0 }});
    file["players"] = players.iter().enumerate().map(player).collect();
    file["version"] = 1.into();
    file.to_string().parse().unwrap()
}

fn edition(name: &str) -> Notepad {
    let deck = Edition::all().into_iter().find(|edition| edition.name == name).unwrap().categories;
    notepad(json!({"edition": name}), deck.iter().map(|(_, cards)| cards.len() - 1).sum(), &["Ann", "Bo"])
}

#[test]
fn cards_are_found_cut_short_and_as_they_are_printed() {
    for (name, typed, card) in [
        ("classic-us", "Mr Green", "Mr. Green"),
        ("classic-us", "Col. Mustard", "Colonel Mustard"),
        ("classic-us", "prof.plum", "Professor Plum"),
        ("classic-us", "leadpipe", "Lead Pipe"),
        ("classic-uk", "Rev Green", "Reverend Green"),
        ("orchid", "Dr Orchid", "Dr. Orchid"),
        ("orchid", "Miss Scarlett", "Miss Scarlet"),
        ("orchid", "dagger", "Knife"),
        ("master-detective", "Sergeant Gray", "Sergeant Grey"),
        ("master-detective", "Miss Peach", "Ms. Peach"),
        ("master-detective", "Miss Scarlet", "Ms. Scarlet"),
        ("2023", "Chef", "Chef White"),
    ] {
        let named = edition(name);
        let listed: Notepad = named.to_string().parse().unwrap();
        for notepad in [named, listed] {
            assert_eq!(notepad.cards()[notepad.card(typed).unwrap()], card);
        }
    }
    for typed in ["Mrs Green", "Dagger", "Green Mr", "..."] {
        assert!(edition("classic-us").card(typed).is_err(), "{typed}");
    }
}

#[test]
fn accents_and_apostrophes_matter_only_where_they_tell_names_apart() {
    let players = ["Frau Weiß", "O’Brien", "D'Arcy", "Zoe", "Zoë", "René A", "René B"];
    let notepad = notepad(json!({"categories": {"Ort": ["Küche", "Salon"]}}), 1, &players);
    let found = ["Frau Weiss", "O'Brien", "d’arcy", "zoe", "ZOË"].map(|name| notepad.holder(name).unwrap());
    assert_eq!((found, notepad.card("Kuche")), ([0, 1, 2, 3, 4], Ok(0)));
    assert!(notepad.holder("Rene").unwrap_err().to_string().contains("could be"));
}

#[test]
fn every_printing_finds_its_own_card() {
    let printings: serde_json::Value = serde_json::from_str(include_str!("../data/printings.json")).unwrap();
    for (name, cards) in printings.as_object().unwrap() {
        let notepad = edition(name);
        for (card, printed) in cards.as_object().unwrap() {
            for typed in printed.as_array().unwrap() {
                assert_eq!(&notepad.cards()[notepad.card(typed.as_str().unwrap()).unwrap()], card);
            }
        }
    }
}
