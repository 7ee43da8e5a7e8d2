//! Every move on the empty board, each with one path that makes it.
//!
//! Other tokens only take moves away, and seldom stand on the stored path. So most questions of
//! legality are a few comparisons, and a search is needed only when that path is blocked.

use super::{ROOMS, Roll, RoomSet, Spot};

/// Pads a path that is shorter than the highest roll.
pub(super) const NO_STEP: u16 = u16::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Route {
    pub(super) path: [u16; 12],
    pub(super) to: u16,
}

impl Route {
    pub(crate) fn to(&self) -> Spot {
        usize::from(self.to)
    }
}

/// The routes from one spot for each roll number, by destination: rooms come first.
pub(super) struct Routes([Vec<Route>; 13]);

struct Walker<'a> {
    /// The spots one step from each spot.
    steps: &'a [Vec<Spot>],
    on_path: Vec<bool>,
    path: [u16; 12],
    /// The first path found, by length and destination.
    found: Vec<[Option<[u16; 12]>; 13]>,
}

impl Walker<'_> {
    fn walk(&mut self, spot: Spot, length: usize) {
        self.on_path[spot] = true;
        for &next in &self.steps[spot] {
            if !self.on_path[next] {
                self.path[length] = next as u16;
                self.found[next][length + 1].get_or_insert(self.path);
                if next >= ROOMS && length + 1 < self.path.len() {
                    self.walk(next, length + 1);
                }
                self.path[length] = NO_STEP;
            }
        }
        self.on_path[spot] = false;
    }
}

impl Routes {
    pub(super) fn find(steps: &[Vec<Spot>], passages: &[RoomSet; ROOMS], from: Spot) -> Self {
        let on_path = vec![false; steps.len()];
        let found = vec![[None; 13]; steps.len()];
        let mut walker = Walker { steps, on_path, path: [NO_STEP; 12], found };
        walker.walk(from, 0);
        let mut by_roll: [Vec<Route>; 13] = Default::default();
        for (roll, routes) in by_roll.iter_mut().enumerate().skip(2) {
            for (to, paths) in walker.found.iter().enumerate() {
                let path =
                    if to < ROOMS { paths[..=roll].iter().find_map(|path| *path) } else { paths[roll] };
                routes.extend(path.map(|path| Route { path, to: to as u16 }));
            }
        }
        if from < ROOMS {
            // Staying comes last, so that it can be cut off for a token that was not summoned.
            let ends = passages[from].iter().chain([from]);
            by_roll[0] = ends.map(|to| Route { path: [NO_STEP; 12], to: to as u16 }).collect();
        }
        Self(by_roll)
    }

    pub(super) fn with(&self, roll: Roll) -> &[Route] {
        &self.0[usize::from(roll.0)]
    }
}
