//! `champion` and `tracker` in the same seat of the same games, against each style of the league.
//!
//! `cargo bench -p deduce-clue --features bench --bench league -- [GAMES [SEED [WORD…]]]`. Words choose what is run:
//! `speed` or `full`, `three` or `six`, `tuning` or `kept-out`. `styles` plays the league against itself instead.

use std::time::{Duration, Instant};

use deduce_clue::{Board, Bot, BotKind, Deal, Game, Habits, LEAGUE, Rng};
use rayon::prelude::*;

#[derive(Clone, Copy)]
enum Player {
    BuiltIn(BotKind),
    Member(Habits),
}

impl Player {
    fn name(self) -> &'static str {
        match self {
            Self::BuiltIn(kind) => kind.name(),
            Self::Member(habits) => habits.name,
        }
    }

    fn bot(self, rng: Rng) -> Box<dyn Bot> {
        match self {
            Self::BuiltIn(kind) => kind.bot(rng),
            Self::Member(habits) => habits.bot(rng),
        }
    }
}

#[derive(Clone, Copy)]
struct Table {
    has_board: bool,
    seats: usize,
    seed: u64,
}

struct Played {
    has_won: bool,
    move_times: Vec<Duration>,
}

impl Table {
    /// The rivals are drawn from `styles`. Everything but `tested` is settled by `number`.
    fn play(self, number: u64, tested: Player, styles: &[Player]) -> Played {
        let stream = |purpose: usize| Rng::new(self.seed, number << 8 | purpose as u64);
        let deal = Deal::shuffled(self.seats, &mut stream(0)).unwrap();
        let mut game = if self.has_board { Game::full(Board::classic(), deal) } else { Game::speed(deal) };
        let mut drawn = styles.repeat(self.seats);
        stream(1).shuffle(&mut drawn);
        let own_seat = number as usize % self.seats;
        drawn[own_seat] = tested;
        let mut bots: Vec<_> = (0..self.seats).map(|seat| drawn[seat].bot(stream(8 + seat))).collect();
        let mut dice: Vec<_> = (0..self.seats).map(|seat| stream(16 + seat)).collect();
        let mut move_times = Vec::new();
        while let Some((seat, prompt)) = game.awaited() {
            let started = Instant::now();
            let action = bots[seat].act(&game.view(seat), prompt);
            move_times.extend((seat == own_seat).then(|| started.elapsed()));
            game.apply(action, || dice[seat].roll()).unwrap();
        }
        Played { has_won: game.winner() == Some(own_seat), move_times }
    }

    fn run(self, games: u64, tested: Player, styles: &[Player]) -> Vec<Played> {
        (0..games).into_par_iter().map(|number| self.play(number, tested, styles)).collect()
    }

    fn times_par(self, played: &[Played]) -> f64 {
        (self.seats * played.iter().filter(|game| game.has_won).count()) as f64 / played.len() as f64
    }

    /// Prints a row for each style and for a mixed table, and gives `champion`'s times.
    fn measure(self, games: u64, styles: &[Player]) -> Vec<Duration> {
        let alone = styles.iter().map(|style| (style.name(), std::slice::from_ref(style)));
        let mut all = Vec::new();
        for (row, (name, rivals)) in (0..).zip(alone.chain([("mixed", styles)])) {
            let table = Self { seed: self.seed + row, ..self };
            let [champion, tracker] = [BotKind::Champion, BotKind::Tracker]
                .map(|kind| table.run(games, Player::BuiltIn(kind), rivals));
            let won_alone = |one: &[Played], other: &[Played]| {
                one.iter().zip(other).filter(|(a, b)| a.has_won && !b.has_won).count()
            };
            println!(
                "  {name:9} champion {:.2}, tracker {:.2}; won alone {} to {}",
                self.times_par(&champion),
                self.times_par(&tracker),
                won_alone(&champion, &tracker),
                won_alone(&tracker, &champion)
            );
            all.extend(champion);
        }
        let times_par = self.times_par(&all);
        let margin = 1.96 * (times_par * (self.seats as f64 - times_par) / all.len() as f64).sqrt();
        println!("  all       champion {times_par:.3} ± {margin:.3}");
        all.into_iter().flat_map(|game| game.move_times).collect()
    }
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let number = |position: usize, usual| words.get(position).map_or(usual, |word| word.parse().unwrap());
    let (games, seed) = (number(0, 600), number(1, 9000));
    let has = |word: &str| words.iter().any(|given| given == word);
    let chosen = |pair: [&'static str; 2]| {
        pair.into_iter().filter(move |word| has(word) || !pair.into_iter().any(has))
    };
    let members = |is_kept_out| {
        LEAGUE.into_iter().filter(move |habits| habits.is_kept_out == is_kept_out).map(Player::Member)
    };
    let tuning: Vec<Player> = [Player::BuiltIn(BotKind::Tracker)].into_iter().chain(members(false)).collect();
    let kept_out: Vec<Player> = members(true).collect();

    let mut times = Vec::new();
    for (game, seats) in
        chosen(["speed", "full"]).flat_map(|game| chosen(["three", "six"]).map(move |seats| (game, seats)))
    {
        let table = Table { has_board: game == "full", seats: if seats == "six" { 6 } else { 3 }, seed };
        if has("styles") {
            let league = [tuning.as_slice(), &kept_out].concat();
            let row = |&style: &Player| {
                format!("{} {:.2}", style.name(), table.times_par(&table.run(games, style, &league)))
            };
            println!("{game}, {seats} seats: {}", league.iter().map(row).collect::<Vec<_>>().join(", "));
            continue;
        }
        for group in chosen(["tuning", "kept-out"]) {
            println!("{game}, {seats} seats, {group} styles: wins as a multiple of par");
            times.extend(table.measure(games, if group == "tuning" { &tuning } else { &kept_out }));
        }
    }
    times.sort();
    if let Some(worst) = times.last() {
        println!(
            "champion's moves: median {:.1?}, 95th percentile {:.1?}, worst {worst:.1?}",
            times[times.len() / 2],
            times[times.len() * 19 / 20]
        );
    }
}
