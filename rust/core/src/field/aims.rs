//! The point that each cell heads for, worked out when first needed.
//!
//! On even ground a cell has two cheapest steps, side by side, and any heading between them is as good.
//! So a cell takes over the aims of the two cells ahead, mixed by how nearly it heads for each. Where
//! an aim would call for a step that does not lead down, there is a corner, which becomes the aim.

use std::f32::consts::FRAC_1_SQRT_2;

use super::gait::Gait;
use super::marks::Arrival;
use super::tiles::Tiles;
use super::ways::Course;
use crate::geometry::{Direction, Directions, Point};
use crate::grid::{DiagonalMode, Flow, Spot};
use crate::view::Pricing;

/// The part of its price by which a step on even ground must lower the cost, for a point to follow it.
/// This admits those beside the cheapest, without which a crowd is drawn onto free rows and diagonals.
pub(super) const STEEP_ENOUGH: f64 = 0.4;

/// In spot coordinates, where a whole number is the centre of a cell.
pub(super) type Vector = [f32; 2];

#[derive(Clone, Copy, Default)]
pub(super) struct Aim {
    pub point: Vector,
    /// The source or the link at which the walk ends. It is the default until `point` is known.
    pub end: Spot,
    /// The first steps of the cheapest routes; none at an end.
    pub cheapest: Directions,
    /// Those, and the others that are steep enough to follow.
    pub steps: Directions,
    pub gait: Gait,
    /// Whether it waits for a repair.
    pub is_outdated: bool,
}

impl Aim {
    pub fn is_known(&self) -> bool {
        self.end != Spot::default()
    }

    /// From the centre of `spot` to the point.
    pub fn seen_from(&self, spot: Spot) -> Vector {
        let [x, y] = centre(spot);
        [self.point[0] - x, self.point[1] - y]
    }

    /// Which way to go, `at` that offset from the centre of `spot`.
    #[inline]
    pub fn heading(&self, spot: Spot, at: Point) -> Point {
        let [x, y] = self.seen_from(spot);
        self.gait.heading(at, Point::new(x.into(), y.into()))
    }
}

/// A field as the way down to its sources. A range is walked against its steps.
pub(super) struct Slope<'a> {
    pub course: Course<'a>,
    pub tiles: &'a Tiles,
    pub aims: &'a mut [Aim],
}

/// Two neighbouring directions, and how far a heading has turned from the first to the second, from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Sector {
    pub sides: [Direction; 2],
    pub turn: f32,
}

impl Sector {
    #[inline]
    pub fn of([x, y]: Vector, mode: DiagonalMode) -> Self {
        use Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
        let (is_west, is_north) = (usize::from(x < 0.0), usize::from(y < 0.0));
        let (across, along) = ([East, West][is_west], [South, North][is_north]);
        let (x, y) = (x.abs(), y.abs());
        if mode == DiagonalMode::Never {
            return Self { sides: [across, along], turn: y / (x + y) };
        }
        let diagonal = [[SouthEast, NorthEast], [SouthWest, NorthWest]][is_west][is_north];
        let (straight, turn) = if x >= y { (across, y / x) } else { (along, x / y) };
        Self { sides: [straight, diagonal], turn }
    }

    /// Whether a mix of `steps` gives the heading.
    #[inline]
    pub fn is_within(self, steps: Directions) -> bool {
        (self.turn == 1.0 || steps.contains(self.sides[0]))
            && (self.turn == 0.0 || steps.contains(self.sides[1]))
    }
}

impl Slope<'_> {
    /// The aim of `spot`, which is within reach.
    pub fn aim(&mut self, spot: Spot) -> Aim {
        let mut waiting = Vec::new();
        let (mut at, mut index) = (spot, self.tiles.index(spot));
        while !self.aims[index].is_known() {
            let around = self.tiles.around(at, index);
            if self.aims[index].steps.is_empty() {
                (self.aims[index].cheapest, self.aims[index].steps) =
                    self.steps_down(at, index, &around);
            }
            let Aim { cheapest, steps, .. } = self.aims[index];
            let ahead = around.map(|index| &self.aims[index]);
            if let Some(step) =
                (steps & Directions::matching(|step| !ahead[step as usize].is_known())).pop()
            {
                waiting.push((at, index));
                (at, index) = (at.step(step), around[step as usize]);
            } else {
                (self.aims[index].point, self.aims[index].end) =
                    self.take_over(at, cheapest, steps, ahead);
                (at, index) = waiting.pop().unwrap_or((at, index));
            }
        }
        self.aims[index]
    }

    /// The cheapest steps from `spot`, and all that are steep enough to follow.
    fn steps_down(
        &self,
        spot: Spot,
        index: usize,
        around: &[usize; 8],
    ) -> (Directions, Directions) {
        let (view, marks, cost) =
            (self.course.view, self.tiles.marks[index], self.tiles.costs[index]);
        if marks.arrival == Arrival::Source {
            return Default::default();
        }
        let (moves, is_even) =
            (self.course.steps_back(self.tiles, spot, index), marks.ground.is_even());
        let (pricing, here) = (Pricing::rounded(view.grid), view.cost(spot));
        let drops = around.map(|index| cost - self.tiles.costs[index]);
        let prices = if is_even || self.course.flow == Flow::Forward {
            let prices = pricing.of(here);
            Direction::ALL.map(|step| prices.toward(step))
        } else {
            let price = |step| pricing.step(view.cost(spot.step(step)), step);
            Direction::ALL.map(|step| if moves.contains(step) { price(step) } else { 0.0 })
        };
        let dropping = |share: f64| {
            moves
                & Directions::matching(|step| drops[step as usize] >= prices[step as usize] * share)
        };
        let mut cheapest = dropping(1.0 - Pricing::TOLERANCE);
        if cheapest.is_empty() {
            // Either a link leads on, or rounding in a large sum hides the step.
            let Some((_, Arrival::Step(step))) = self.course.parent(self.tiles, spot) else {
                return Default::default();
            };
            cheapest = Directions::only(step.opposite());
        }
        (cheapest, if is_even { cheapest | dropping(STEEP_ENOUGH) } else { cheapest })
    }

    /// The point and the end for `spot`, from those of the cells that its steps lead to.
    fn take_over(
        &self,
        spot: Spot,
        cheapest: Directions,
        steps: Directions,
        ahead: [&Aim; 8],
    ) -> (Vector, Spot) {
        // Of equally good ends the nearest wins, so that the choice does not change on the way there.
        let ends = cheapest.iter().map(|step| ahead[step as usize].end);
        let Some(end) = ends.min_by_key(|&end| squared_distance(spot, end)) else {
            return (centre(spot), spot);
        };
        // The aim nearest to the end leads, or each small wall would draw the crowd to its corners.
        let lead_of = |steps: Directions| {
            let rank = |step: Direction| {
                let aim = ahead[step as usize];
                let [x, y] = aim.seen_from(end);
                let distance = if aim.end == end { (x * x + y * y).to_bits() } else { u32::MAX };
                u64::from(distance) << 3 | step as u64
            };
            let best = steps.iter().map(rank).min().filter(|&rank| rank >> 3 < u32::MAX.into());
            best.map(|rank| Direction::ALL[rank as usize % 8])
        };
        let mut untried = steps;
        while let Some(step) = lead_of(untried) {
            let lead = ahead[step as usize];
            let sector = Sector::of(lead.seen_from(spot), self.course.view.grid.diagonal_mode());
            if sector.is_within(steps) {
                let [first, second] = sector.sides.map(|side| {
                    let aim = ahead[side as usize];
                    if steps.contains(side) && aim.end == end { aim.point } else { lead.point }
                });
                return (
                    [0, 1].map(|axis| first[axis] + (second[axis] - first[axis]) * sector.turn),
                    end,
                );
            }
            untried = untried & !Directions::only(step);
        }
        (centre(lead_of(cheapest).map_or(spot, |step| spot.step(step))), end)
    }
}

#[inline]
pub(super) fn centre(spot: Spot) -> Vector {
    [spot.x() as f32, spot.y() as f32]
}

/// The one of `steps` that is nearest to `heading`.
#[inline]
pub(super) fn nearest_step(steps: Directions, [x, y]: Vector) -> Option<Direction> {
    let agreement = |step: &Direction| {
        let (dx, dy) = step.offset();
        (x * dx as f32 + y * dy as f32) * if step.is_diagonal() { FRAC_1_SQRT_2 } else { 1.0 }
    };
    steps.iter().max_by(|a, b| agreement(a).total_cmp(&agreement(b)))
}

#[inline]
pub(super) fn squared_distance(from: Spot, to: Spot) -> i32 {
    let (dx, dy) = from.offset_to(to);
    dx * dx + dy * dy
}
