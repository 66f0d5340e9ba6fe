//! Which moves out of a cell need no trying, given the step that arrived there.
//!
//! A move is dropped when the previous cell reaches its target by a detour that is cheaper, or as cheap
//! with a preferred last step. The preferred last step of some cheapest way to each cell is then never
//! dropped. On even ground this is the rule of jump point search (Harabor and Grastien, AAAI 2011).

use std::sync::OnceLock;

use crate::geometry::{Axis, Direction, Directions};
use crate::grid::{DiagonalMode, Spot};
use crate::view::Prices;

/// A way from the previous cell to a move's target that avoids the cell between them.
#[derive(Clone, Copy)]
struct Detour {
    /// A first step, if there are two, and the neighbour that it enters.
    first: Option<(Direction, Direction)>,
    last: Direction,
    wins_ties: bool,
}

/// The moves for one arrival and one pattern of open neighbours.
#[derive(Clone, Copy, Default)]
struct Choice {
    /// Those to try on even ground.
    on_even_ground: Directions,
    /// Those with no legal detour, which are always tried.
    unavoidable: Directions,
    /// Those that the costs decide.
    avoidable: Directions,
}

pub(crate) struct Pruning {
    /// By arrival and move.
    detours: [[Option<Detour>; 8]; 8],
    /// By arrival and open neighbours.
    choices: [[Choice; 256]; 8],
}

impl Pruning {
    pub fn of(mode: DiagonalMode) -> &'static Self {
        static BY_MODE: [OnceLock<Pruning>; 4] = [const { OnceLock::new() }; 4];
        BY_MODE[mode as usize].get_or_init(|| Self::new(mode))
    }

    fn new(mode: DiagonalMode) -> Self {
        let detours = Direction::ALL
            .map(|arrival| Direction::ALL.map(|next| Detour::find(mode, arrival, next)));
        let even = Prices { straight: 1.0, diagonal: 1.5 };
        let choices = Direction::ALL.map(|arrival| {
            let detour = |next: Direction| detours[arrival as usize][next as usize];
            let beaten = Directions::matching(|next| {
                detour(next).is_some_and(|d| d.beats(arrival, next, even, |_| even))
            });
            std::array::from_fn(|open| {
                let open = Directions(open as u8);
                let moves = mode.moves(open) & !Directions::only(arrival.opposite());
                let avoidable = Directions::matching(|next| {
                    moves.contains(next)
                        && detour(next).is_some_and(|d| d.is_legal(mode, arrival, open))
                });
                Choice {
                    on_even_ground: moves & !(avoidable & beaten),
                    unavoidable: moves & !avoidable,
                    avoidable,
                }
            })
        });
        Self { detours, choices }
    }

    #[inline]
    pub fn on_even_ground(&self, arrival: Direction, open: Directions) -> Directions {
        self.choices[arrival as usize][usize::from(open.0)].on_even_ground
    }

    /// The moves to try from a cell with the prices `here`, whose neighbours have those that `around` gives.
    #[inline]
    pub fn among_costs(
        &self,
        arrival: Direction,
        open: Directions,
        here: Prices,
        around: impl Fn(Direction) -> Prices,
    ) -> Directions {
        let choice = self.choices[arrival as usize][usize::from(open.0)];
        choice.avoidable.iter().fold(choice.unavoidable, |moves, next| {
            let detour = self.detours[arrival as usize][next as usize];
            let is_beaten = detour.is_some_and(|detour| detour.beats(arrival, next, here, &around));
            moves | Directions(u8::from(!is_beaten) << next as u8)
        })
    }
}

impl Detour {
    /// The shortest detour for the move `next` after `arrival`.
    fn find(mode: DiagonalMode, arrival: Direction, next: Direction) -> Option<Self> {
        let steps = mode.moves(!Directions::NONE);
        let step = |from: Spot, to| from.direction_to(to).filter(|&step| steps.contains(step));
        let (previous, target) = (CENTRE.step(arrival.opposite()), CENTRE.step(next));
        let two_steps = steps.iter().filter_map(|first| {
            let middle = previous.step(first);
            Some((Some((first, CENTRE.direction_to(middle)?)), step(middle, target)?))
        });
        let (first, last) = step(previous, target).map(|last| (None, last)).or_else(|| {
            two_steps.min_by_key(|&(first, last)| {
                (first.is_some_and(|f| f.0.is_diagonal()), last.is_diagonal())
            })
        })?;
        // Sweeps come first and straight jumps last.
        let wins_ties = is_sweep(mode, next) && !is_sweep(mode, last);
        Some(Self { first, last, wins_ties })
    }

    fn is_legal(self, mode: DiagonalMode, arrival: Direction, open: Directions) -> bool {
        let is_open =
            |spot| CENTRE.direction_to(spot).is_none_or(|direction| open.contains(direction));
        let can_step = |from: Spot, step: Direction| {
            let is_open = |step| is_open(from.step(step));
            is_open(step) && step.legs().is_none_or(|(a, b)| mode.allows(is_open(a), is_open(b)))
        };
        let previous = CENTRE.step(arrival.opposite());
        match self.first {
            Some((first, _)) => {
                can_step(previous, first) && can_step(previous.step(first), self.last)
            }
            None => can_step(previous, self.last),
        }
    }

    #[inline]
    fn beats(
        self,
        arrival: Direction,
        next: Direction,
        here: Prices,
        prices: impl Fn(Direction) -> Prices,
    ) -> bool {
        let own = here.toward(arrival) + prices(next).toward(next);
        let detour = self.first.map_or(0.0, |(step, middle)| prices(middle).toward(step))
            + prices(next).toward(self.last);
        if self.wins_ties { detour <= own } else { detour < own }
    }
}

/// Whether a move is diagonal, or with 4 directions vertical.
#[inline]
pub(super) fn is_sweep(mode: DiagonalMode, step: Direction) -> bool {
    step.is_diagonal() || mode == DiagonalMode::Never && step.axis() == Axis::Y
}

const CENTRE: Spot = Spot::new(2, 2);
