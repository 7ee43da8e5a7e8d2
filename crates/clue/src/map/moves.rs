//! The legal moves of one token for one roll, with the other tokens where they stand.

use super::routes::{NO_STEP, Route};
use super::{Board, Place, ROOMS, Roll, Spot, State, StateError};
use crate::{Illegal, Rng};

/// Stands for a token that blocks nothing: the mover's own, or one in a room.
const NOWHERE: u16 = NO_STEP - 1;

/// The moves open to one token for one roll.
#[derive(Clone, Copy, Debug)]
pub struct Moves<'a> {
    board: &'a Board,
    from: Spot,
    summoned: bool,
    roll: Roll,
    blockers: [u16; 6],
    routes: &'a [Route],
}

pub(crate) struct Destination {
    pub(crate) spot: Spot,
    pub(crate) cost: f32,
}

impl Board {
    /// The moves of token `seat`, or why `state` cannot occur on this map.
    ///
    /// # Panics
    /// If `seat` is 6 or more.
    pub fn moves(&self, state: &State, seat: usize, roll: Roll) -> Result<Moves<'_>, StateError> {
        self.check(state)?;
        Ok(Moves::new(self, state, seat, roll))
    }
}

impl<'a> Moves<'a> {
    pub(crate) fn new(board: &'a Board, state: &State, seat: usize, roll: Roll) -> Self {
        let from = board.spot_of(state[seat]);
        let summoned = matches!(state[seat], Place::Summoned(_));
        let mut blockers = state.0.map(|place| match place {
            Place::Cell(_) => board.spot_of(place) as u16,
            _ => NOWHERE,
        });
        blockers[seat] = NOWHERE;
        Self { board, from, summoned, roll, blockers, routes: board.routes(from, roll, summoned) }
    }

    /// Every legal destination: cells in reading order, then rooms. A token with no move has
    /// exactly one, its own place.
    pub fn destinations(&self) -> Vec<Place> {
        let open = self.routes.iter().filter(|route| self.is_open(route));
        let mut places: Vec<Place> = open.map(|route| self.board.place(route.to())).collect();
        if places.is_empty() {
            places.push(self.board.place(self.from));
        }
        places.sort();
        places
    }

    /// Checks one destination, and names the rule that it breaks.
    pub fn check(&self, to: Place) -> Result<(), Illegal> {
        let spot = self.board.spot(to).ok_or(Illegal::NotOnMap)?;
        let route = self.route_to(spot);
        let verdict = match to {
            Place::Summoned(_) => Illegal::EndsSummoned,
            _ if route.is_some_and(|route| self.is_open(route)) => return Ok(()),
            _ if spot == self.from && self.is_stuck() => return Ok(()),
            _ if spot == self.from && spot < ROOMS && self.roll != Roll::NONE => Illegal::SameRoom,
            _ if spot == self.from => Illegal::MustMove,
            _ if self.roll == Roll::NONE => Illegal::NoPassage,
            _ if self.blockers.contains(&(spot as u16)) => Illegal::Occupied,
            _ if self.board.start().0.contains(&to) => Illegal::StartCell,
            _ if route.is_some() => Illegal::Blocked,
            Place::Room(_) => Illegal::RoomTooFar,
            Place::Cell(_) => Illegal::WrongDistance,
        };
        Err(verdict)
    }

    /// The places that a legal move to `to` passes through, `to` last; otherwise only `to`.
    pub fn path(&self, to: Place) -> Vec<Place> {
        let mut path = [NO_STEP; 12];
        let route = self.board.spot(to).and_then(|spot| self.route_to(spot));
        if !route.is_some_and(|route| self.search(route.to(), &mut path)) {
            return vec![to];
        }
        path.iter().take_while(|&&spot| spot != NO_STEP).map(|&spot| self.board.place(spot.into())).collect()
    }

    pub(crate) fn with_roll(self, roll: Roll) -> Self {
        Self { roll, routes: self.board.routes(self.from, roll, self.summoned), ..self }
    }

    pub(crate) fn is_stuck(&self) -> bool {
        !self.routes.iter().any(|route| self.is_open(route))
    }

    /// The rooms in reach that are `wanted`.
    pub(crate) fn rooms(&self, wanted: impl Fn(Spot) -> bool) -> super::RoomSet {
        let rooms = self.routes.iter().take_while(|route| route.to() < ROOMS);
        let open = rooms.filter(|route| wanted(route.to()) && self.is_open(route));
        open.fold(super::RoomSet::default(), |set, route| set.with(route.to()))
    }

    /// A uniformly random legal destination.
    pub(crate) fn random(&self, rng: &mut Rng) -> Spot {
        // Drawing again until one is open keeps the choice uniform, and spares listing them all.
        for _ in 0..self.routes.len().min(4) {
            let route = &self.routes[rng.below(self.routes.len())];
            if self.is_open(route) {
                return route.to();
            }
        }
        let open: Vec<Spot> = self.routes.iter().filter(|route| self.is_open(route)).map(Route::to).collect();
        rng.pick(open.into_iter()).unwrap_or(self.from)
    }

    /// The legal destination of least cost.
    pub(crate) fn cheapest(&self, cost: impl Fn(Spot) -> f32) -> Destination {
        let cheapest_where = |is_allowed: &dyn Fn(&Route) -> bool| {
            let mut best = None;
            let mut least = f32::INFINITY;
            for route in self.routes {
                let cost = cost(route.to());
                if cost < least && is_allowed(route) {
                    best = Some(route);
                    least = cost;
                }
            }
            best
        };
        // The cheapest of all is seldom blocked, so most calls check just that one route.
        let unblocked = cheapest_where(&|_| true).filter(|route| self.is_open(route));
        let route = unblocked.or_else(|| cheapest_where(&|route| self.is_open(route)));
        let spot = route.map_or(self.from, Route::to);
        Destination { spot, cost: cost(spot) }
    }

    fn route_to(&self, spot: Spot) -> Option<&'a Route> {
        self.routes.iter().find(|route| route.to() == spot)
    }

    /// Whether the stored path is free, or else some other path is.
    fn is_open(&self, route: &Route) -> bool {
        // A fold has no branches, so the twelve steps are compared at once.
        let on_path = |&blocker: &u16| route.path.iter().fold(false, |hit, &step| hit | (step == blocker));
        !self.blockers.iter().any(on_path) || self.search(route.to(), &mut [NO_STEP; 12])
    }

    /// Looks for a path round the other tokens, and leaves it in `path`.
    fn search(&self, to: Spot, path: &mut [u16; 12]) -> bool {
        let taken = |&spot: &Spot| self.blockers.contains(&(spot as u16));
        if self.roll == Roll::NONE || taken(&to) || (to < ROOMS && self.board.steps(to).iter().all(taken)) {
            return false;
        }
        let mut search =
            PathSearch { moves: self, to, distances: self.board.distances(to), entered: [0; 640], path };
        for &spot in self.blockers.iter().filter(|&&spot| spot != NOWHERE) {
            search.entered[usize::from(spot)] = u8::MAX;
        }
        search.from(self.from, self.roll.0)
    }
}

/// A depth-first search for one destination, cut short by distances on the empty board.
struct PathSearch<'a> {
    moves: &'a Moves<'a>,
    to: Spot,
    distances: &'a [u16],
    /// For each spot, the most steps left with which it is known to lead nowhere.
    entered: [u8; 640],
    path: &'a mut [u16; 12],
}

impl PathSearch<'_> {
    fn from(&mut self, spot: Spot, left: u8) -> bool {
        let length = usize::from(self.moves.roll.0 - left);
        self.entered[spot] = u8::MAX;
        let steps = self.moves.board.steps(spot);
        // Nearer spots go first, so that paths look natural and are found early.
        let here = self.distances[spot];
        let nearer = steps.iter().filter(|&&next| self.distances[next] < here);
        for &next in nearer.chain(steps.iter().filter(|&&next| self.distances[next] >= here)) {
            self.path[length] = next as u16;
            if next == self.to {
                if left == 1 || next < ROOMS {
                    return true;
                }
            } else if next >= ROOMS
                && self.distances[next] < u16::from(left)
                && self.entered[next] < left - 1
                && self.from(next, left - 1)
            {
                return true;
            }
        }
        self.path[length] = NO_STEP;
        // Spare steps are dropped at a room, so coming back with fewer cannot help. A cell needs the
        // exact count.
        self.entered[spot] = if self.to < ROOMS { left } else { 0 };
        false
    }
}
