//! Forges theorems on tiny boards, and compares each verdict with a brute force that shares no code with the checker.

use std::collections::{BTreeMap, HashMap};

const NEVER: u64 = 1_000_000_000;

/// Codes are their digits. A set is in rising order.
type Set = Vec<String>;
/// The guesses left, if there is a limit.
type Left = Option<u8>;

struct Chance(u64);

impl Chance {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % count
    }

    fn permutation(&mut self, length: usize) -> String {
        let mut digits: Vec<char> = "1234".chars().take(length).collect();
        (0..length).map(|_| digits.swap_remove(self.below(digits.len()))).collect()
    }
}

struct Game {
    pegs: usize,
    colors: usize,
    replies: &'static str,
    hard: bool,
    heading: String,
    secrets: Set,
    guesses: Set,
    costs: HashMap<(Set, Left), u64>,
}

fn after(left: Left) -> Left {
    left.map(|left| left.saturating_sub(1))
}

impl Game {
    fn new(pegs: usize, colors: usize, replies: &'static str, [repeats, hard, free]: [bool; 3]) -> Self {
        let longer = |starts: Set, _| {
            starts.iter().flat_map(|start| (1..=colors).map(move |color| format!("{start}{color}"))).collect()
        };
        let all: Set = (0..pegs).fold(vec![String::new()], longer);
        let is_secret = |code: &String| repeats || code.chars().all(|color| code.matches(color).count() == 1);
        let secrets: Set = all.iter().filter(|code| is_secret(code)).cloned().collect();
        let heading = format!(
            "deduce-proof 2\npegs {pegs}\ncolors {colors}\nrepeats {repeats}\nreplies {replies}\nhard {hard}\nfree-guesses {free}\n"
        );
        let guesses = if free { all } else { secrets.clone() };
        Self { pegs, colors, replies, hard, heading, secrets, guesses, costs: HashMap::new() }
    }

    /// By crossing off pegs, as a person does. Marks are digits here, so that they sort as a proof has them.
    fn reply(&self, secret: &str, guess: &str) -> String {
        let pairs = || secret.chars().zip(guess.chars());
        let mut spare: Vec<char> =
            pairs().filter(|(held, guessed)| held != guessed).map(|(held, _)| held).collect();
        let mark = |(held, guessed)| match spare.iter().position(|&color| color == guessed) {
            _ if held == guessed => '2',
            Some(place) => {
                spare.remove(place);
                '1'
            }
            None => '0',
        };
        let marks: String = pairs().map(mark).collect();
        match self.replies {
            "counts" => format!("{} {}", marks.matches('2').count(), marks.matches('1').count()),
            "black" => marks.matches('2').count().to_string(),
            _ => marks,
        }
    }

    /// Each with its reply as a proof writes it.
    fn parts(&self, set: &Set, guess: &str) -> Vec<(String, Set)> {
        let mut parts = BTreeMap::<String, Set>::new();
        for secret in set.iter().filter(|&secret| secret != guess) {
            parts.entry(self.reply(secret, guess)).or_default().push(secret.clone());
        }
        let written = |reply: String| match self.replies {
            "positions" => reply.replace('0', "-").replace('1', "W").replace('2', "B"),
            _ => reply,
        };
        parts.into_iter().map(|(reply, part)| (written(reply), part)).collect()
    }

    fn legal(&self, set: &Set) -> Set {
        if self.hard { set.clone() } else { self.guesses.clone() }
    }

    /// By the definition alone, which rests on no lemma: even a guess that tells nothing is tried. One guess for each
    /// secret is always enough, so a limit of twice that is as good as none.
    fn cost(&mut self, set: &Set, left: Left) -> u64 {
        let left = left.unwrap_or(u8::MAX).min(2 * set.len() as u8);
        if let Some(&cost) = self.costs.get(&(set.clone(), Some(left))) {
            return cost;
        }
        let cost = self.legal(set).iter().map(|guess| self.cost_after(set, guess, Some(left))).min().unwrap();
        self.costs.insert((set.clone(), Some(left)), cost);
        cost
    }

    fn cost_after(&mut self, set: &Set, guess: &str, left: Left) -> u64 {
        if left == Some(0) {
            return NEVER;
        }
        let parts: u64 = self.parts(set, guess).iter().map(|(_, part)| self.cost(part, after(left))).sum();
        NEVER.min(set.len() as u64 + parts)
    }

    /// Writes a strategy that keeps to the limit, and gives its total. It plays any guess in `slips` of 8 positions.
    fn strategy(&mut self, (set, left): (&Set, Left), first: Option<&str>, forger: &mut Forger) -> u64 {
        let guesses = first.map_or_else(|| self.legal(set), |first| vec![first.into()]);
        let mut costs: Vec<_> =
            guesses.into_iter().map(|guess| (self.cost_after(set, &guess, left), guess)).collect();
        costs.retain(|&(cost, _)| cost < NEVER);
        costs.sort();
        let has_slipped = forger.chance.below(8) < forger.slips;
        let (_, guess) = &costs[if has_slipped { forger.chance.below(costs.len()) } else { 0 }];
        forger.strategy += &format!("guess {guess}\n");
        let below = self.parts(set, guess).into_iter();
        set.len() as u64
            + below.map(|(_, part)| self.strategy((&part, after(left)), None, forger)).sum::<u64>()
    }

    /// A claim on every set that can be reached, as its line up to the bound, and its true cost.
    fn claims(&mut self, first: Option<&str>, limit: Left) -> Vec<(String, u64)> {
        let (mut sets, mut claims) = (vec![(self.secrets.clone(), limit)], Vec::new());
        let mut parent = 0;
        while let Some((set, left)) = sets.get(parent).cloned() {
            let fixed = first.filter(|_| parent == 0);
            for guess in fixed.map_or_else(|| self.legal(&set), |first| vec![first.into()]) {
                for (reply, part) in self.parts(&set, &guess) {
                    let is_claimable = after(left) != Some(0) && (part.len() < set.len() || fixed.is_some());
                    if is_claimable && !sets[1..].contains(&(part.clone(), after(left))) {
                        claims.push((format!("{parent} {guess} {reply}"), self.cost(&part, after(left))));
                        sets.push((part, after(left)));
                    }
                }
            }
            parent += 1;
        }
        claims
    }
}

struct Forger {
    chance: Chance,
    slips: usize,
    strategy: String,
}

/// What is done to the claims, which are all true at first.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Trick {
    None,
    LeaveAllOut,
    RaiseSome,
    RaiseAll,
    CallAllImpossible,
    ListSymmetries,
}

const TRICKS: [Trick; 6] = [
    Trick::None,
    Trick::LeaveAllOut,
    Trick::RaiseSome,
    Trick::RaiseAll,
    Trick::CallAllImpossible,
    Trick::ListSymmetries,
];

fn written_claims(game: &Game, claims: &[(String, u64)], trick: Trick, chance: &mut Chance) -> String {
    let symmetry = |chance: &mut Chance, one_in: usize| match trick {
        Trick::ListSymmetries if chance.below(one_in) == 0 => {
            format!(" {}:{}", chance.permutation(game.pegs), chance.permutation(game.colors))
        }
        _ => String::new(),
    };
    let mut text = format!("all{}{}\n", symmetry(chance, 1), symmetry(chance, 1));
    let claims = if trick == Trick::LeaveAllOut { &[] } else { claims };
    for (start, cost) in claims {
        let bound = match trick {
            Trick::RaiseSome => cost + u64::from(chance.below(claims.len()) < 2),
            Trick::RaiseAll => cost + 1,
            Trick::CallAllImpossible => NEVER,
            _ => *cost,
        };
        text += &format!("{start} {}{}\n", bound.min(NEVER), symmetry(chance, claims.len()));
    }
    text + &format!("end {}\n", claims.len() + 1)
}

fn or_none(value: Option<impl ToString>) -> String {
    value.map_or("none".into(), |value| value.to_string())
}

/// Gives how many false theorems were tried.
fn forge(game: &mut Game, first: Option<&str>, limit: Left, forger: &mut Forger) -> usize {
    let all = game.secrets.clone();
    let least = match first {
        Some(first) => game.cost_after(&all, first, limit),
        None => game.cost(&all, limit),
    };
    let (claims, mut false_theorems) = (game.claims(first, limit), 0);
    // No strategy at all, the best one, and two that are mostly worse.
    for slips in
        [None, Some(0), Some(1), Some(4)].into_iter().filter(|slips| slips.is_none() || least < NEVER)
    {
        (forger.slips, forger.strategy) = (slips.unwrap_or(0), String::new());
        let total = slips.map(|_| game.strategy((&all, limit), first, forger));
        let is_true = total.unwrap_or(NEVER) == least;
        let terms =
            format!("first {}\nmax-guesses {}\ntotal {}\n", or_none(first), or_none(limit), or_none(total));
        for trick in TRICKS {
            let claims = written_claims(game, &claims, trick, &mut forger.chance);
            let proof = format!("{}{terms}{}{claims}", game.heading, forger.strategy);
            let verdict = deduce_checker::check(&proof, 1, |_, _| {});
            // True claims on every set are enough for a true theorem, and nothing is enough for a false one.
            if trick == Trick::None || !is_true {
                assert_eq!(verdict.is_ok(), is_true, "the least is {least}; {trick:?}: {verdict:?}\n{proof}");
            }
            false_theorems += usize::from(!is_true);
        }
    }
    false_theorems
}

#[test]
fn a_theorem_passes_only_if_it_is_true_under_every_rule_first_guess_and_limit() {
    let mut forger = Forger { chance: Chance(1), slips: 0, strategy: String::new() };
    let mut false_theorems = 0;
    let with_repeats = [(1, 1), (1, 3), (2, 2), (2, 3), (3, 2)];
    let without_repeats = [(2, 2), (2, 3), (2, 4), (3, 3)];
    for replies in ["counts", "black", "positions"] {
        for (hard, free) in [(false, false), (true, false), (false, true)] {
            let repeating = with_repeats.into_iter().filter(|_| !free).map(|size| (size, true));
            for ((pegs, colors), repeats) in repeating.chain(without_repeats.map(|size| (size, false))) {
                let mut game = Game::new(pegs, colors, replies, [repeats, hard, free]);
                for first in game.guesses.clone().iter().map(|guess| Some(guess.as_str())).chain([None]) {
                    for limit in [None, Some(1), Some(2), Some(3), Some(4), Some(5)] {
                        false_theorems += forge(&mut game, first, limit, &mut forger);
                    }
                }
            }
        }
    }
    assert!(false_theorems > 20_000, "{false_theorems}");
}

#[test]
fn rules_that_no_game_has_are_refused() {
    for (repeats, hard) in [(true, false), (false, true)] {
        let heading = Game::new(2, 2, "counts", [repeats, hard, true]).heading;
        let proof = format!("{heading}first 11\nmax-guesses 9\ntotal none\nall\nend 1\n");
        assert!(deduce_checker::check(&proof, 1, |_, _| {}).unwrap_err().cause.contains("no such game"));
    }
}
