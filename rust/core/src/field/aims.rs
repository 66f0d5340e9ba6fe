//! The point that each cell heads for, worked out when first needed.
//!
//! On even ground a cell has two cheapest steps, side by side, and any heading between them is as good.
//! So a cell takes over the aims of the two cells ahead, mixed by how nearly it heads for each. Where
//! an aim would call for a step that is not among the cheapest, there is a corner, which becomes the aim.

use super::gait::Gait;
use super::tiles::Tiles;
use crate::geometry::{Direction, Directions};
use crate::grid::{DiagonalMode, Flow, Spot};
use crate::view::{Pricing, View};

/// In spot coordinates, where a whole number is the centre of a cell.
pub(super) type Vector = [f32; 2];

#[derive(Clone, Copy, Default)]
pub(super) struct Aim {
    pub point: Vector,
    /// The source or the link at which the walk ends. It is the default until `point` is known.
    pub end: Spot,
    /// The first steps of the cheapest routes; none at an end.
    pub steps: Directions,
    pub gait: Gait,
}

impl Aim {
    fn is_known(&self) -> bool {
        self.end != Spot::default()
    }

    /// From the centre of `spot` to the point.
    pub fn seen_from(&self, spot: Spot) -> Vector {
        let [x, y] = centre(spot);
        [self.point[0] - x, self.point[1] - y]
    }
}

/// A field as the way down to its sources. A range is walked against its steps.
pub(super) struct Slope<'a> {
    pub view: View<'a>,
    pub flow: Flow,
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
        let mut at = spot;
        loop {
            let index = self.tiles.index(at);
            if !self.aims[index].is_known() {
                if self.aims[index].steps.is_empty() {
                    self.aims[index].steps = self.cheapest_steps(at);
                }
                let steps = self.aims[index].steps;
                if let Some(step) = steps.iter().find(|&step| !self.ahead(at, step).is_known()) {
                    waiting.push(at);
                    at = at.step(step);
                    continue;
                }
                (self.aims[index].point, self.aims[index].end) = self.take_over(at, steps);
            }
            let Some(next) = waiting.pop() else { return self.aims[index] };
            at = next;
        }
    }

    #[inline]
    fn ahead(&self, spot: Spot, step: Direction) -> &Aim {
        &self.aims[self.tiles.index(spot.step(step))]
    }

    fn cheapest_steps(&self, spot: Spot) -> Directions {
        let Some(arrival) = self.tiles.arrival(spot).step else { return Directions::NONE };
        let (cost, pricing) = (self.tiles.cost(spot), Pricing::rounded(self.view.grid));
        let against = if self.flow == Flow::Forward { Flow::Backward } else { Flow::Forward };
        let is_cheapest = |&step: &Direction| {
            let next = spot.step(step);
            let drop = cost - self.tiles.cost(next);
            drop > 0.0 && {
                let entered = if self.flow == Flow::Forward { spot } else { next };
                let price = pricing.of(self.view.cost(entered)).toward(step);
                drop >= price * (1.0 - Pricing::TOLERANCE)
            }
        };
        let steps = self.view.moves(spot, against).iter().filter(is_cheapest);
        steps.fold(Directions::only(arrival.opposite()), |all, step| all | Directions::only(step))
    }

    /// The point and the end for `spot`, from those of the cells that its cheapest `steps` lead to.
    fn take_over(&self, spot: Spot, steps: Directions) -> (Vector, Spot) {
        let mode = self.view.grid.diagonal_mode();
        // Of equally good ends the nearest wins, so that the choice does not change on the way there.
        let rank = |step: Direction| {
            let aim = self.ahead(spot, step);
            let heading = aim.seen_from(spot);
            let sector = Sector::of(heading, mode);
            let is_corner = !sector.is_within(steps);
            (is_corner, squared_distance(spot, aim.end), -agreement(heading, step), step, sector)
        };
        let best = steps.iter().map(rank).reduce(|best, other| {
            if (other.0, other.1, other.2) < (best.0, best.1, best.2) { other } else { best }
        });
        let Some((is_corner, _, _, step, sector)) = best else { return (centre(spot), spot) };
        let lead = self.ahead(spot, step);
        if is_corner {
            return (centre(spot.step(step)), lead.end);
        }
        let [first, second] = sector.sides.map(|side| {
            let aim = self.ahead(spot, side);
            if steps.contains(side) && aim.end == lead.end { aim } else { lead }
        });
        // Weighing by nearness mixes the headings, where a plain mean would follow the farther point.
        let weights = [
            (1.0 - sector.turn) * length(second.seen_from(spot)),
            sector.turn * length(first.seen_from(spot)),
        ];
        let share = weights[1] / (weights[0] + weights[1]).max(f32::MIN_POSITIVE);
        let mix =
            |axis: usize| first.point[axis] + (second.point[axis] - first.point[axis]) * share;
        ([mix(0), mix(1)], lead.end)
    }
}

#[inline]
fn centre(spot: Spot) -> Vector {
    [spot.x() as f32, spot.y() as f32]
}

#[inline]
fn length([x, y]: Vector) -> f32 {
    (x * x + y * y).sqrt()
}

/// The cosine of the angle between `heading` and `step`.
#[inline]
pub(super) fn agreement(heading: Vector, step: Direction) -> f32 {
    let step = [step.offset().0 as f32, step.offset().1 as f32];
    (heading[0] * step[0] + heading[1] * step[1])
        / (length(heading) * length(step)).max(f32::MIN_POSITIVE)
}

#[inline]
pub(super) fn squared_distance(from: Spot, to: Spot) -> i32 {
    let (dx, dy) = from.offset_to(to);
    dx * dx + dy * dy
}
