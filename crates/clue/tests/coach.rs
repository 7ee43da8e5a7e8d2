//! Steps, puzzles and reviews, against the exact count.

use deduce_clue::Notepad;
use deduce_clue::notepad::{Because, Entry, Finding, Inference, NotepadError, Puzzle, Setting, Sheet};

fn with(notepad: &Notepad, sheet: &Sheet, Finding { holder, has, cards }: &Finding) -> Sheet {
    let entry = |&card: &usize| {
        let (player, card) = (notepad.holders()[*holder].clone(), notepad.cards()[card].clone());
        if *has { Entry::Has { player, card } } else { Entry::Lacks { player, card } }
    };
    Sheet { events: sheet.events.iter().cloned().chain(cards.iter().map(entry)).collect(), ..sheet.clone() }
}

fn is_impossible(sheet: &Sheet) -> bool {
    matches!(sheet.notepad().unwrap().analyse(), Err(NotepadError::Contradiction(_)))
}

/// Each step follows from the hand, the findings before it, and the entries that it names.
fn check(notepad: &Notepad, steps: &[Inference]) {
    let whole = notepad.sheet();
    let mut known = Sheet { events: Vec::new(), ..whole.clone() };
    let mut supposed = known.clone();
    for Inference { because, finding, is_in_case, .. } in steps {
        let is_refutation = because.rung() == 4 && !is_in_case;
        let mut given = if *is_in_case || is_refutation { supposed.clone() } else { known.clone() };
        given.events.extend(because.entries().iter().map(|&entry| whole.events[entry].clone()));
        if *because == Because::Suppose {
            given = known.clone();
        } else if is_refutation {
            assert!(is_impossible(&given), "{because:?} in {notepad}");
        } else {
            for &card in &finding.cards {
                let opposite = Finding { holder: finding.holder, has: !finding.has, cards: vec![card] };
                assert!(
                    is_impossible(&with(notepad, &given, &opposite)),
                    "{because:?} {finding:?} in {notepad}"
                );
            }
        }
        if *is_in_case {
            supposed = with(notepad, if *because == Because::Suppose { &given } else { &supposed }, finding);
        } else {
            known = with(notepad, &known, finding);
        }
    }
}

fn solution(sheet: &Sheet) -> Option<Vec<usize>> {
    sheet.notepad().unwrap().analyse().unwrap().solution().into_iter().collect()
}

#[test]
fn a_puzzle_has_one_answer_no_entry_to_spare_and_sound_steps() {
    for (level, seed) in Puzzle::LEVELS.flat_map(|level| (0..5).map(move |seed| (level, seed))) {
        let puzzle = Puzzle::new(level, seed, 0).unwrap();
        let sheet = puzzle.notepad.sheet();
        assert_eq!(solution(&sheet).as_ref(), Some(&puzzle.solution));
        for spared in 0..sheet.events.len() {
            let mut fewer = sheet.clone();
            fewer.events.remove(spared);
            assert_eq!(solution(&fewer), None);
        }
        check(&puzzle.notepad, &puzzle.steps);
    }
}

#[test]
fn the_steps_to_a_cell_of_a_real_notepad_are_sound() {
    let mut explained = 0;
    for text in [
        include_str!("data/notepads/3-players-08-turns.json"),
        include_str!("data/notepads/6-players-16-turns.json"),
    ] {
        let notepad: Notepad = text.parse().unwrap();
        let analysis = notepad.analyse().unwrap();
        for (holder, card) in
            (0..notepad.holders().len()).flat_map(|holder| (0..21).map(move |card| (holder, card)))
        {
            let Some((has, reason)) = analysis.holds(holder, card).zip(analysis.reason(holder, card)) else {
                continue;
            };
            if let Some(steps) = notepad.steps(holder, card, has, &reason) {
                check(&notepad, &steps);
                explained += 1;
            }
        }
    }
    assert!(explained > 100, "{explained}");
}

#[test]
fn a_review_finds_the_entry_that_proves_the_solution_and_an_earlier_accusation_is_a_guess() {
    let Puzzle { notepad, solution, .. } = Puzzle::new(3, 1, 0).unwrap();
    let (mut sheet, setting) = (
        notepad.sheet(),
        Setting { has_no_board: true, winning_accusation: Some(solution), turns_ended: None },
    );
    let review = notepad.review(&setting).unwrap().unwrap();
    assert_eq!(review.proof.unwrap().after, sheet.events.len());
    assert!(!review.accused.unwrap().is_guess);
    sheet.events.pop();
    let review = sheet.notepad().unwrap().review(&setting).unwrap().unwrap();
    assert!(
        review.proof.is_none()
            && review.accused.is_some_and(|accused| accused.is_guess && accused.odds < 1.0)
    );
}
