//! Seeded maps, edits and options, leaning toward the awkward.

use std::f64::consts::SQRT_2;
use std::ops::Range;

use beeline_core::geometry::{Cell, Direction, Rect};
use beeline_core::grid::DiagonalMode;
use beeline_core::search::{Options, Shape};
use fastrand::Rng;

use crate::model::{Edit, Model};

/// The seeds of a property test. `BEELINE_SEEDS=N` multiplies their number, for a longer hunt.
pub fn seeds(count: u64) -> Range<u64> {
    0..count
        * std::env::var("BEELINE_SEEDS").ok().and_then(|factor| factor.parse().ok()).unwrap_or(1)
}

/// The costs that maps are painted with.
const PALETTES: [&[f64]; 8] = [
    &[1.0],
    &[0.3],
    &[1.0, 3.0],
    &[1.0, 1.0, 0.25, 5.0],
    &[1.0, 2.0, 3.0, 4.0],
    &[0.1, 0.2, 0.3, 0.7],
    &[1.0, 1.000_01, 1.000_03, 0.999_98],
    &[0.001, 0.001, 1.0, 1e9],
];

/// Makes one test's random things.
pub struct Dice {
    /// The source of all of them.
    pub rng: Rng,
    palette: &'static [f64],
    has_edges: bool,
}

impl Dice {
    /// Dice for maps of walls and costs.
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let palette = PALETTES[rng.usize(..PALETTES.len())];
        Self { rng, palette, has_edges: false }
    }

    /// Dice for maps that mostly have terrains, blocked steps and links too.
    pub fn with_edges(seed: u64) -> Self {
        Self { has_edges: !seed.is_multiple_of(4), ..Self::new(seed) }
    }

    /// Whether two ways cost either the same or clearly not, so that ties can be counted.
    pub fn has_clear_ties(&self) -> bool {
        self.palette.iter().all(|&cost| (cost * 20.0).fract() == 0.0 && cost < 1e9)
    }

    /// One of `values`.
    pub fn pick<T: Copy>(&mut self, values: &[T]) -> T {
        values[self.rng.usize(..values.len())]
    }

    /// True once in `times`.
    pub fn one_in(&mut self, times: u32) -> bool {
        self.rng.u32(..times) == 0
    }

    /// A cell of `rect`.
    pub fn cell(&mut self, rect: Rect) -> Cell {
        Cell::new(self.rng.i32(rect.columns()), self.rng.i32(rect.rows()))
    }

    /// A cell of the map; now and then one beside it, or very far away.
    pub fn end(&mut self, model: &Model) -> Cell {
        let Rect { x, y, width, height } = model.region;
        match self.rng.u32(..40) {
            0 => {
                Cell::new(self.pick(&[i32::MIN, x, i32::MAX]), self.pick(&[i32::MIN, y, i32::MAX]))
            }
            1 | 2 => self.cell(Rect::new(x - 3, y - 3, width + 6, height + 6)),
            _ => self.cell(model.region),
        }
    }

    /// A small map, or one that is wider or taller than a word or two.
    pub fn model(&mut self) -> Model {
        let (long, short) = (self.rng.i32(60..140), self.rng.i32(1..14));
        let (side, other) = (self.rng.i32(1..30), self.rng.i32(1..30));
        let (width, height) =
            self.pick(&[(long, short), (short, long), (side, other), (side + 8, other + 8)]);
        self.model_of(width, height)
    }

    /// A map of that size.
    pub fn model_of(&mut self, width: i32, height: i32) -> Model {
        let region = Rect::new(self.rng.i32(-70..5), self.rng.i32(-70..5), width, height);
        let mut model = Model::new(region, self.pick(&DiagonalMode::ALL));
        model.apply(&Edit::SetDiagonalCost(self.diagonal_cost()));
        model.apply(&Edit::FillCost(region, self.palette[0]));
        let (walls, specks) =
            (self.pick(&[0.0, 0.01, 0.05, 0.15, 0.35]), self.pick(&[0.0, 0.0, 0.03, 1.0]));
        let costs = region.cells().map(|_| match self.rng.f64() {
            chance if chance < walls => 0.0,
            chance if chance < walls + specks => self.pick(self.palette),
            _ => self.palette[0],
        });
        model.apply(&Edit::SetCosts(region, costs.collect()));
        let count = self.pick(&[0, 3, 10, 40]);
        self.edit(&mut model, count);
        if self.has_edges && self.one_in(12) {
            (0..90).for_each(|_| self.link(&mut model));
        }
        model
    }

    /// Makes `count` edits of any kind.
    pub fn edit(&mut self, model: &mut Model, count: usize) {
        for _ in 0..count {
            let rect = self.rect(model.region);
            match self.rng.u32(..if self.has_edges { 32 } else { 18 }) {
                0..=5 => model.apply(&Edit::FillSolid(rect, true)),
                6..=8 => model.apply(&Edit::FillSolid(rect, false)),
                9..=15 => model.apply(&Edit::FillCost(rect, self.pick(self.palette))),
                16 => model.apply(&Edit::SetDiagonalMode(self.pick(&DiagonalMode::ALL))),
                17 => model.apply(&Edit::SetRegion(self.resized(model.region))),
                18..=22 => model.apply(&Edit::FillTerrain(rect, self.pick(&[0, 1, 2, 255]))),
                23..=28 => self.fence(model, rect),
                _ => self.link(model),
            }
        }
    }

    fn diagonal_cost(&mut self) -> f64 {
        self.pick(&[SQRT_2, SQRT_2, SQRT_2, 1.0, 2.0, 1.5, 1.1])
    }

    fn rect(&mut self, region: Rect) -> Rect {
        let corner = self.cell(region);
        let (long, short) = (self.rng.i32(1..20), self.rng.i32(1..6));
        let (width, height) =
            self.pick(&[(1, 1), (long, 1), (1, long), (short, short), (long, short)]);
        Rect::new(corner.x - width / 2, corner.y - height / 2, width, height)
    }

    fn resized(&mut self, Rect { x, y, width, height }: Rect) -> Rect {
        let mut change = || self.rng.i32(-3..=3);
        Rect::new(x + change(), y + change(), (width + change()).max(1), (height + change()).max(1))
    }

    /// A fence or a ledge along `rect`, or the removal of one.
    fn fence(&mut self, model: &mut Model, rect: Rect) {
        let (dx, dy) = self.pick(&Direction::ALL[..4]).offset();
        let (is_blocked, is_fence) = (!self.one_in(5), self.rng.bool());
        for from in rect.cells().take(20) {
            let to = Cell::new(from.x + dx, from.y + dy);
            if model.region.contains(from) && model.region.contains(to) {
                model.apply(&Edit::SetStepBlocked(from, to, is_blocked));
                model.apply(&Edit::SetStepBlocked(to, from, is_blocked && is_fence));
            }
        }
    }

    fn link(&mut self, model: &mut Model) {
        let from = self.cell(model.region);
        let area =
            if self.rng.bool() { model.region } else { Rect::new(from.x - 1, from.y - 1, 3, 3) };
        let to = self.cell(area);
        let first_link = model.grid.links().next();
        if let Some((from, to, _)) = first_link.filter(|_| self.one_in(6)) {
            model.apply(&Edit::RemoveLink(from, to));
        } else if from != to && model.region.contains(to) {
            let cost = self.pick(self.palette) * self.pick(&[0.5, 1.0, 2.0, 9.0]);
            model.apply(&Edit::AddLink(from, to, cost.clamp(0.001, 1e9)));
        }
    }

    /// Any mix of the options.
    pub fn options(&mut self, model: &Model) -> Options {
        let mut options = Options {
            allow_partial: self.rng.bool(),
            shape: self.pick(&[Shape::Straight, Shape::Straight, Shape::FewestTurns]),
            agent_size: self.pick(&[1, 1, 1, 1, 1, 2, 2, 3, 7]),
            solid_cost: self.pick(&[0.0, 0.0, 0.0, 0.0, 0.0, 0.5, 6.0]),
            ignore_blocked_start: self.one_in(3),
            ignore_blocked_goal: self.one_in(3),
            ..Options::default()
        };
        if self.one_in(5) {
            options.max_cost = (self.rng.f64() * 40.0).floor() * self.palette[0];
        }
        if self.one_in(3) {
            let multipliers = [0.0, 0.5, 1.0, 2.0, 4.0];
            options.terrain_costs =
                vec![(1, self.pick(&multipliers)), (2, self.pick(&multipliers))];
            options.terrain_costs.push((0, self.pick(&multipliers[1..])));
        }
        if self.one_in(3) {
            options.blocked_cells = (0..self.pick(&[1, 5, 40])).map(|_| self.end(model)).collect();
        }
        options
    }
}
