//! The map and the movement rules, against recorded cases and a plain search.

use std::collections::BTreeSet;

use deduce_clue::{
    Action, Board, BotKind, Cell, Follower, Game, Illegal, Place, Prompt, Rng, Roll, State, Tile,
};
use proptest::prelude::*;

fn destinations(state: &str, seat: usize, roll: u8) -> String {
    let board = Board::classic();
    let moves = board.moves(&state.parse().unwrap(), seat, Roll::new(roll).unwrap()).unwrap();
    moves.destinations().iter().map(Place::to_string).collect::<Vec<_>>().join(" ")
}

fn declarations(state: &str) -> Vec<Action> {
    let mut follower = Follower::race(Board::classic(), 0);
    follower.see_state(state.parse().unwrap()).unwrap();
    follower.view().choices(Prompt::Declare)
}

#[test]
fn all_recorded_cases_agree() {
    let cases: Vec<Vec<&str>> =
        include_str!("data/moves.tsv").lines().map(|line| line.split('\t').collect()).collect();
    assert_eq!(cases.len(), 600);
    for case in cases {
        assert_eq!(
            destinations(case[0], case[1].parse().unwrap(), case[2].parse().unwrap()),
            case[3],
            "{case:?}"
        );
    }
}

#[test]
fn a_summoned_token_may_stay_or_take_the_passage() {
    let rest = "(24 17) (15 0) (10 0) (0 6) (0 19))";
    assert_eq!(destinations(&format!("((U S) {rest}"), 0, 0), "(C V) (U V)");
    assert_eq!(destinations(&format!("((U V) {rest}"), 0, 0), "(C V)");
    assert_eq!(destinations(&format!("((H S) {rest}"), 0, 0), "(H V)");
    assert_eq!(destinations(&format!("((H S) {rest}"), 0, 9), destinations(&format!("((H V) {rest}"), 0, 9));
    assert_eq!(declarations(&format!("((H S) {rest}")), [Action::Roll, Action::NoRoll]);
    assert_eq!(declarations(&format!("((H V) {rest}")), [Action::Roll]);
}

#[test]
fn blocked_doors_decide_the_declaration() {
    assert_eq!(declarations("((U V) (18 18) (15 0) (10 0) (0 6) (0 19))"), [Action::NoRoll]);
    assert_eq!(declarations("((L S) (4 13) (8 16) (10 0) (0 6) (0 19))"), [Action::NoRoll]);
    assert_eq!(declarations("((L V) (4 13) (8 16) (10 0) (0 6) (0 19))"), [Action::Roll, Action::NoRoll]);
    assert_eq!(destinations("((L S) (4 13) (8 16) (10 0) (0 6) (0 19))", 0, 7), "(L V)");
}

#[test]
fn an_illegal_move_names_its_rule() {
    let board = Board::classic();
    let state = "((17 20) (17 19) (15 0) (10 0) (0 6) (0 19))".parse().unwrap();
    let moves = board.moves(&state, 0, Roll::new(3).unwrap()).unwrap();
    for (to, rule) in [
        ("(0 0)", Illegal::NotOnMap),
        ("(U S)", Illegal::EndsSummoned),
        ("(17 20)", Illegal::MustMove),
        ("(17 19)", Illegal::Occupied),
        ("(17 24)", Illegal::StartCell),
        ("(17 17)", Illegal::Blocked),
        ("(K V)", Illegal::RoomTooFar),
        ("(17 22)", Illegal::WrongDistance),
    ] {
        assert_eq!(moves.check(to.parse().unwrap()), Err(rule), "{to}");
    }
}

#[test]
fn a_broken_map_is_refused_with_its_place() {
    let good = Board::classic().to_string();
    let refusal = |text: String| text.parse::<Board>().unwrap_err().to_string();
    assert_eq!(refusal(good[..26 * 3].into()), "line 4, column 1: the map ends after 3 lines, and needs 25");
    assert!(refusal(good.replace('4', "#")).contains("no start cell 4"));
    assert!(refusal(good.replace('5', "4")).starts_with("line 1, column 20: a second start cell 4"));
    assert!(refusal(good.replace('c', "z")).starts_with("line 7, column 6: this door has no room"));
    assert!(refusal(good.replace('c', "-")).starts_with("line 1, column 2: only 8 rooms"));
    assert!(refusal(good.replacen('#', "Z", 1).replacen('-', "z", 1)).contains("a tenth room"));
    assert!(refusal(good.replace('l', "-").replacen('#', "l", 1)).contains("room L is out of reach"));
    assert!(refusal(good.replace("-0", "#0")).contains("out of reach of start cell 0"));
}

#[test]
fn letters_and_passages_come_from_the_file() {
    let board: Board = Board::classic().to_string().replace('K', "Z").replace('k', "z").parse().unwrap();
    let last = board.rooms().last().unwrap();
    assert_eq!(board.room_name(last), "Room Z");
    assert_eq!(board.passages(last).map(|room| room.letter()).collect::<String>(), "S");
}

#[test]
fn bots_play_legally_to_the_end() {
    for seed in 0..60 {
        let mut game = Game::race(Board::classic());
        let mut dice = Rng::new(seed, 0);
        let mut bots: Vec<_> = BotKind::ALL.iter().map(|kind| kind.bot(Rng::new(seed, 1))).collect();
        while let Some((seat, prompt)) = game.awaited() {
            let action = bots[seat % BotKind::ALL.len()].act(&game.view(seat), prompt);
            game.apply(action, || dice.roll()).unwrap();
            game.board().check(&game.state()).unwrap();
        }
        assert_eq!(game.rooms_visited(game.winner().unwrap()).count(), 9);
    }
}

/// The movement rules as written, with no table and no pruning.
fn walk(board: &Board, blocked: &mut Vec<Place>, at: Place, left: u8, ends: &mut BTreeSet<Place>) {
    let cells = (0..25).flat_map(|row| (0..25).map(move |column| Cell { row, column }));
    let tile = |cell: Cell| board.tiles().get(cell.row as usize)?.get(cell.column as usize);
    let mut next: Vec<Place> = Vec::new();
    match at {
        Place::Cell(here @ Cell { row, column }) => {
            let around = [
                (row.wrapping_sub(1), column),
                (row + 1, column),
                (row, column.wrapping_sub(1)),
                (row, column + 1),
            ];
            let around = around.into_iter().map(|(row, column)| Cell { row, column });
            next.extend(
                around
                    .filter(|&cell| matches!(tile(cell), Some(Tile::Corridor | Tile::Door(_))))
                    .map(Place::Cell),
            );
            if let Some(&Tile::Door(room)) = tile(here) {
                next.push(Place::Room(room));
            }
        }
        _ => next
            .extend(cells.filter(|&cell| tile(cell) == at.room().map(Tile::Door).as_ref()).map(Place::Cell)),
    }
    blocked.push(at);
    for place in next {
        if blocked.contains(&place) {
        } else if left == 1 || place.room().is_some() {
            ends.insert(place);
        } else {
            walk(board, blocked, place, left - 1, ends);
        }
    }
    blocked.pop();
}

fn places(board: &Board) -> Vec<Place> {
    let cells = (0..25).flat_map(|row| (0..25).map(move |column| Cell { row, column }));
    let floor = cells
        .zip(board.tiles().iter().flatten())
        .filter(|(_, tile)| matches!(tile, Tile::Corridor | Tile::Door(_)));
    floor.map(|(cell, _)| Place::Cell(cell)).chain(board.rooms().map(Place::Room)).collect()
}

fn check_crowded_moves(mover: usize, offsets: [u8; 5], roll: u8) {
    let board = Board::classic();
    let all = places(&board);
    let from = all[if mover < all.len() { mover } else { all.len() - 1 - mover % 9 }];
    let mut near = BTreeSet::from([from]);
    (1..=5).for_each(|steps| walk(&board, &mut Vec::new(), from, steps, &mut near));
    let near: Vec<Place> = near.into_iter().collect();
    let mut state = board.start();
    state.0[0] = from;
    for (seat, offset) in (1..).zip(offsets) {
        let place = near[offset as usize % near.len()];
        if !state.0.contains(&place) {
            state.0[seat] = place;
        }
    }
    let mut expected = BTreeSet::new();
    walk(
        &board,
        &mut state.0.into_iter().filter(|place| place.room().is_none()).collect(),
        from,
        roll,
        &mut expected,
    );
    if expected.is_empty() {
        expected.insert(from);
    }
    let moves = board.moves(&state, 0, Roll::new(roll).unwrap()).unwrap();
    assert_eq!(moves.destinations(), Vec::from_iter(expected.clone()));
    for place in all {
        assert_eq!(moves.check(place).is_ok(), expected.contains(&place));
    }
    for &to in expected.iter().filter(|&&to| to != from) {
        let path = moves.path(to);
        assert!(path.last() == Some(&to) && (path.len() == roll as usize || to.room().is_some()));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::with_cases(1500)
    })]

    #[test]
    fn crowded_moves_agree_with_a_plain_search(mover in 0..250usize, offsets: [u8; 5], roll in 2..=12u8) {
        check_crowded_moves(mover, offsets, roll);
    }

    #[test]
    fn states_survive_spacing_and_letter_case(picks in any::<[u8; 6]>(), gap in "[ \t]{1,3}") {
        let all = places(&Board::classic());
        let state = State(picks.map(|pick| all[pick as usize % all.len()]));
        let text = state.to_string().to_lowercase().replace(' ', &gap).replace('(', &format!("({gap}"));
        prop_assert_eq!(text.parse(), Ok(state));
    }

    #[test]
    fn any_text_is_a_place_or_a_refusal(text in "[()0-9UVSé ]{0,9}") {
        match text.parse::<Place>() {
            Ok(place) => prop_assert_eq!(place.to_string().parse(), Ok(place)),
            Err(error) => prop_assert!(error.to_string().starts_with("at character")),
        }
    }

    #[test]
    fn an_edited_map_is_playable_or_refused(
        edits in prop::collection::vec((0..650usize, "[-#a-dA-D0-6\n]"), 1..8),
    ) {
        let mut text = Board::classic().to_string();
        edits.iter().for_each(|(at, symbol)| text.replace_range(*at..=*at, symbol));
        match text.parse::<Board>().map(|board| board.to_string()) {
            Ok(written) => prop_assert_eq!(written.parse::<Board>().unwrap().to_string(), written),
            Err(error) => prop_assert!(error.to_string().starts_with("line ")),
        }
    }
}
