//! The notepad against known counts and brute force, and the games with cards.

use deduce_clue::notepad::{NotepadError, Source, Statement};
use deduce_clue::{Action, Board, BotKind, Deal, Event, Game, Notepad, Rng};
use proptest::prelude::*;
use serde_json::{Value, json};

#[test]
fn the_sample_notepads_have_their_known_counts() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/notepads")).unwrap();
    let files: Vec<_> =
        folder.map(|file| file.unwrap().path()).filter(|path| path.extension().unwrap() == "json").collect();
    assert_eq!(files.len(), 16);
    for path in files {
        let notepad: Notepad = std::fs::read_to_string(&path).unwrap().parse().unwrap();
        let known: Value = std::fs::read_to_string(path.with_extension("expected")).unwrap().parse().unwrap();
        let analysis = notepad.analyse().unwrap();
        assert_eq!(analysis.deals(), Some(known["deals"].to_string()));
        for (holder, name) in notepad.holders().iter().enumerate() {
            for (card, title) in notepad.cards().iter().enumerate() {
                let odds =
                    known["counts"][name][title].as_f64().unwrap_or(0.0) / known["deals"].as_f64().unwrap();
                assert!((analysis.odds(holder, card) - odds).abs() < 1e-12, "{path:?}");
            }
        }
    }
}

const CARDS: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];
const HOLDERS: [&str; 5] = ["P", "Q", "R", "leftovers", "envelope"];
type Holders = [usize; 8];

/// Every deal of a deck with categories abc, def and gh, to hands of 2, 1 and 1 and one leftover card.
fn small_deals() -> &'static [Holders] {
    static DEALS: std::sync::LazyLock<Vec<Holders>> = std::sync::LazyLock::new(|| {
        let all =
            (0..5usize.pow(8)).map(|number| std::array::from_fn(|card| number / 5usize.pow(card as u32) % 5));
        let sized = |deal: &Holders| {
            (0..5).all(|holder| deal.iter().filter(|&&h| h == holder).count() == [2, 1, 1, 1, 3][holder])
        };
        all.filter(|deal| sized(deal) && deal.chunks(3).all(|category| category.contains(&4))).collect()
    });
    &DEALS
}

/// What an entry of this kind records when the cards lie as in `deal`.
fn entry(kind: usize, number: usize, deal: &Holders) -> Value {
    let cards = [number % 3, 3 + number / 3 % 3, 6 + number / 9 % 2];
    let by = number / 18 % 3;
    let names = cards.map(|card| CARDS[card]);
    let holds = |player: &usize| cards.iter().any(|&card| deal[card] == *player);
    let rivals = [(by + 1) % 3, (by + 2) % 3];
    let mut entry = json!({"type": "suggestion", "by": HOLDERS[by], "cards": names});
    match kind {
        0 | 1 => entry["refuted_by"] = json!(rivals.into_iter().find(holds).map(|player| HOLDERS[player])),
        2 => {
            (entry["skipped"], entry["refuted_by"]) =
                (json!([HOLDERS[rivals[0]]]), json!(holds(&rivals[1]).then(|| HOLDERS[rivals[1]])))
        }
        3 => {
            entry["shown_by"] =
                rivals.into_iter().filter(holds).map(|player| (HOLDERS[player], Value::Null)).collect()
        }
        4 if cards.iter().any(|&card| deal[card] != 4) => entry["type"] = "wrong_accusation".into(),
        _ => {
            let kind = if deal[number % 8] == number % 5 { "has" } else { "lacks" };
            entry = json!({"type": kind, "player": HOLDERS[number % 5], "card": CARDS[number % 8]})
        }
    }
    entry
}

/// Each turn is a kind of entry, a number that picks its cards, and whether it is a lie.
fn check_small_deck(truth: usize, turns: &[(usize, usize, bool)]) {
    let deals = small_deals();
    let events: Vec<Value> = turns
        .iter()
        .map(|&(kind, number, lie)| entry(kind, number, &deals[if lie { number } else { truth }]))
        .collect();
    let fits: Vec<Vec<bool>> = deals
        .iter()
        .map(|deal| {
            turns
                .iter()
                .zip(&events)
                .map(|(&(kind, number, _), event)| {
                    entry(
                        if kind == 4 && event["type"] != "wrong_accusation" { 5 } else { kind },
                        number,
                        deal,
                    ) == *event
                })
                .collect()
        })
        .collect();
    let fitting = |sources: &[Source]| -> Vec<&Holders> {
        let kept = |fits: &[bool]| {
            sources.iter().all(|source| matches!(source, Source::Event(index) if fits[*index]))
        };
        deals.iter().zip(&fits).filter(|(_, fits)| kept(fits)).map(|(deal, _)| deal).collect()
    };
    let forces = |sources: &[Source], claim: &dyn Fn(&Holders) -> bool| {
        let without = |skip| sources.iter().copied().filter(|&source| source != skip).collect::<Vec<_>>();
        fitting(sources).into_iter().all(claim)
            && sources.iter().all(|&skip| !fitting(&without(skip)).into_iter().all(claim))
    };
    let file = json!({
        "version": 1,
        "categories": {"x": CARDS[..3], "y": CARDS[3..6], "z": CARDS[6..]},
        "leftovers": {"face_down": 1},
        "players": [{"name": "P", "cards": 2}, {"name": "Q", "cards": 1}, {"name": "R", "cards": 1}],
        "events": events,
    });
    let notepad: Notepad = file.to_string().parse().unwrap();
    // What is written and read again must answer as the original would.
    let notepad: Notepad = notepad.to_string().parse().unwrap();
    let left = fitting(&(0..turns.len()).map(Source::Event).collect::<Vec<_>>());
    let analysis = match notepad.analyse() {
        Err(NotepadError::Contradiction(reason)) => {
            assert!(forces(&reason.entries, &|_| false));
            return;
        }
        analysis => analysis.unwrap(),
    };
    assert_eq!(analysis.deals(), Some(left.len().to_string()));
    let share = |test: &dyn Fn(&Holders) -> bool| {
        left.iter().filter(|deal| test(deal)).count() as f64 / left.len() as f64
    };
    for (holder, card) in (0..40).map(|cell| (cell / 8, cell % 8)) {
        let odds = share(&|deal| deal[card] == holder);
        assert!((analysis.odds(holder, card) - odds).abs() < 1e-12);
        assert_eq!(analysis.holds(holder, card), (odds == 0.0 || odds == 1.0).then_some(odds == 1.0));
        if let Some(reason) = analysis.reason(holder, card) {
            assert!(forces(&reason.entries, &|deal| (deal[card] == holder) == (odds == 1.0)));
        }
        assert!(turns.iter().any(|turn| turn.2) || deals[truth][card] != holder || odds > 0.0);
    }
    let best = (0..18)
        .map(|n| share(&|deal| [n % 3, 3 + n / 3 % 3, 6 + n / 9].iter().all(|&card| deal[card] == 4)))
        .fold(0.0, f64::max);
    assert!((analysis.advice().accusation_odds - best).abs() < 1e-9);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::with_cases(100)
    })]

    #[test]
    fn small_decks_agree_with_brute_force(
        truth in 0..1080usize,
        turns in prop::collection::vec((0..6usize, 0..1080usize, prop::bool::weighted(0.1)), 0..9),
    ) {
        check_small_deck(truth, &turns);
    }
}

#[test]
fn a_mistake_in_a_notepad_is_named_with_its_place() {
    let good = r#"{"version":1,"edition":"orchid","players":[{"name":"Zoé","cards":9},{"name":"Bo","cards":9}],
        "events":[{"type":"suggestion","by":"ZOE\u0301","cards":["plum","rope","hall"],"refuted_by":"b"}]}"#;
    assert!(good.parse::<Notepad>().is_ok());
    let said = |text: &str| text.parse::<Notepad>().unwrap().statement(Source::Event(0));
    assert!(
        matches!(said(good), Some(Statement::Suggestion { by, showings, .. }) if by == "Zoé" && showings[0].player == "Bo")
    );
    assert_eq!(said(&good.replace("refuted_by", "Refuted_By")), said(good));
    for (from, to, message) in [
        (":1,", ":1,\"VERSION\":1,", "\"VERSION\" is given twice"),
        ("refuted_by", "refuted", "entry 1: unknown key \"refuted\""),
        ("rope", "r", "entry 1, \"cards\", card 2: \"r\" could be Revolver or Rope"),
        (":1,", ":1,\"events\":[],", "\"events\" is given twice"),
        (r#""refuted_by":"b""#, r#""shown_by":{"b":"rope","bo":"hall"}"#, "Bo is named twice"),
        ("hall", "knife", "two of the cards"),
        ("\"b\"", "\"Cy\"", "there is no player \"Cy\""),
        ("9}]", "8}]", "add up to 17"),
        (":1,", ":2,\"later\":0,", "version 2"),
        ("Bo", "\\u001b", "can't have control characters"),
    ] {
        let error = good.replace(from, to).parse::<Notepad>().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn games_with_cards_keep_secrets_and_replay() {
    let kinds = [
        BotKind::Champion,
        BotKind::Tracker,
        BotKind::Leech,
        BotKind::Random,
        BotKind::Sensible,
        BotKind::Sensible,
    ];
    for seed in 0..48 {
        let mut rng = Rng::new(seed, 0);
        let deal = Deal::shuffled(3 + seed as usize % 4, &mut rng).unwrap();
        let mut game =
            if seed % 8 < 4 { Game::speed(deal.clone()) } else { Game::full(Board::classic(), deal.clone()) };
        let mut copy = game.clone();
        let mut bots = kinds.map(|kind| kind.bot(Rng::new(seed, 1)));
        for step in 0.. {
            let Some((seat, prompt)) = game.awaited() else { break };
            if step == seed && seed % 3 == 0 {
                game.forfeit(seat);
                continue;
            }
            let action = bots[seat].act(&game.view(seat), prompt);
            assert!(seat != 1 || !matches!(action, Action::Accuse(theory) if theory != deal.solution()));
            game.apply(action, || rng.roll()).unwrap();
            game.board().check(&game.state()).unwrap();
        }
        for event in game.view(0).events() {
            if let Event::Suggested { by, refuted_by: Some(refuter), shown, .. } = event {
                assert_eq!(shown.is_some(), by == 0 || refuter == 0);
                assert!(shown.is_none_or(|card| deal.hands()[refuter].contains(&card)));
            }
        }
        game.events().iter().for_each(|&event| drop(copy.replay(event).unwrap()));
        assert!(game.winner().is_some() && (copy.winner(), copy.state()) == (game.winner(), game.state()));
    }
}
