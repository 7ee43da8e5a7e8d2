//! A deal that may be the true one, with what each player would then know, played a little further.

use super::habits::Style;
use super::mind::{ENVELOPE, Exchange, Hands, Mind};
use crate::cards::{CARDS, ROOM_CARDS, categories};
use crate::knowledge::Holders;
use crate::map::{Board, ROOMS, Roll, Spot};
use crate::rng::Rng;
use crate::sets::CardSet;
use crate::turn::{Event, Variant};
use crate::view::View;

/// A suggestion of the game so far.
pub(super) struct Asked {
    exchange: Exchange,
    /// The card, if we saw it.
    shown: Option<CardSet>,
    /// On the board, the rooms that the asker could have gone to.
    in_reach: Option<CardSet>,
}

/// The cards of the rooms that `roll` reaches from `from`, if no token is in the way.
fn rooms_in_reach(board: &Board, from: Spot, roll: Roll) -> CardSet {
    let ends = board.routes(from, roll, false).iter().map(|route| route.to());
    ends.take_while(|&end| end < ROOMS).map(|room| ROOM_CARDS[room].index()).collect()
}

pub(super) fn history(view: &View<'_>) -> Vec<Asked> {
    let board = view.board();
    let [_, _, rooms] = categories();
    let mut spots = board.start().0.map(|place| board.spot_of(place));
    let mut in_reach = None;
    let mut history = Vec::new();
    for event in view.events() {
        match event {
            Event::Moved { seat, roll, to } => {
                // Whoever goes without a roll has passed up whatever a roll might have reached.
                in_reach =
                    Some(if roll == Roll::NONE { rooms } else { rooms_in_reach(board, spots[seat], roll) });
                spots[seat] = board.spot_of(to);
            }
            Event::Suggested { by, theory, refuted_by, shown } => {
                spots[board.token_of(theory.suspect())] = spots[by];
                history.push(Asked {
                    exchange: Exchange { asker: by, cards: theory.set(), refuter: refuted_by },
                    shown: shown.map(|card| CardSet::one(card.index())),
                    in_reach: in_reach.map(|in_reach| in_reach | (theory.set() & rooms)),
                });
            }
            _ => {}
        }
    }
    history
}

/// One of `cards`, at random.
fn any_of(cards: CardSet, rng: &mut Rng) -> CardSet {
    if cards.only().is_some() { cards } else { rng.pick(cards.iter()).map_or(cards, CardSet::one) }
}

#[derive(Clone)]
pub(super) struct World {
    players: usize,
    hands: Hands,
    minds: [Mind; 6],
}

impl World {
    /// Also gives the chance that the rivals of `us` would have asked as they did.
    pub(super) fn new(
        deal: &Holders,
        players: usize,
        us: usize,
        history: &[Asked],
        rng: &mut Rng,
    ) -> (Self, f64) {
        let mut hands = [CardSet::EMPTY; 7];
        for (card, &holder) in deal[..CARDS].iter().enumerate() {
            let holder = if usize::from(holder) < players { holder.into() } else { ENVELOPE };
            hands[holder] = hands[holder] | CardSet::one(card);
        }
        let minds = std::array::from_fn(|seat| Mind::new(players, seat, hands[seat]));
        let mut world = Self { players, hands, minds };
        let mut styles = [Style::UNKNOWN; 6];
        for &Asked { exchange, shown, in_reach } in history {
            let asker = exchange.asker;
            if asker != us {
                world.minds[asker].deduce();
                let mut chosen = exchange.cards;
                if let Some(in_reach) = in_reach {
                    styles[asker].observe_room(chosen & in_reach, in_reach, &world.minds[asker]);
                    chosen -= in_reach;
                }
                styles[asker].observe(chosen, hands[asker], &world.minds[asker]);
            }
            world.take_in(exchange, shown, rng);
        }
        (world, styles.iter().map(Style::likelihood).product())
    }

    /// Where we did not see the card, its holder shows one that the asker has placed already, if it can.
    fn take_in(&mut self, exchange: Exchange, shown: Option<CardSet>, rng: &mut Rng) {
        if let Some(holder) = exchange.refuter {
            let asker = &mut self.minds[exchange.asker];
            let held = self.hands[holder] & exchange.cards;
            let placed = held - asker.unplaced();
            asker.see(
                holder,
                shown.unwrap_or_else(|| any_of(if placed.is_empty() { held } else { placed }, rng)),
            );
        }
        self.minds[..self.players].iter_mut().for_each(|mind| mind.hear(exchange));
    }

    pub(super) fn suggest(&mut self, asker: usize, cards: CardSet, rng: &mut Rng) {
        self.take_in(Exchange::in_deal(&self.hands, self.players, asker, cards), None, rng);
    }

    /// How many solutions `seat` has not ruled out.
    pub(super) fn solutions(&mut self, seat: usize) -> usize {
        self.minds[seat].deduce();
        self.minds[seat].solutions()
    }

    /// What `asker` would have left if we showed it `card`.
    pub(super) fn solutions_after_seeing(&self, exchange: Exchange, us: usize, card: CardSet) -> usize {
        let mut mind = self.minds[exchange.asker];
        mind.hear(exchange);
        mind.see(us, card);
        mind.deduce();
        mind.solutions()
    }

    /// Plays each rival's next turn. Says whether one of them then knows the solution.
    pub(super) fn is_lost_within_a_round(&mut self, view: &View<'_>, rng: &mut Rng) -> bool {
        let in_turn = (view.seat() + 1..self.players).chain(0..view.seat());
        in_turn.filter(|&rival| !view.is_out(rival)).any(|rival| {
            self.minds[rival].deduce();
            if let Some(cards) = self.likely_question(view, rival, rng) {
                self.suggest(rival, cards, rng);
            }
            self.solutions(rival) == 1
        })
    }

    /// The open cards with the fewest possible holders, in a room that the dice allow, if they allow any.
    fn likely_question(&self, view: &View<'_>, rival: usize, rng: &mut Rng) -> Option<CardSet> {
        let mind = &self.minds[rival];
        let by_holders = mind.by_possible_holders();
        let [suspects, weapons, mut rooms] = categories();
        if view.variant() == Variant::Full {
            let in_reach = |roll| rooms_in_reach(view.board(), view.spot_of(rival), roll);
            rooms = in_reach(Roll::NONE) | in_reach(rng.roll());
        }
        let mut pick = |allowed: CardSet| {
            let mut open = by_holders.iter().map(|&cards| cards & allowed & mind.open());
            any_of(open.find(|cards| !cards.is_empty()).unwrap_or(allowed), rng)
        };
        (!rooms.is_empty()).then(|| pick(suspects) | pick(weapons) | pick(rooms))
    }
}
