use super::{Prices, Pricing, View};
use crate::grid::{DiagonalMode, MAX_COST, Spot};

/// With more links than this, their entrances are taken as one box, to keep an estimate quick.
const MAX_SEPARATE_LINKS: usize = 64;

/// A consistent lower bound on the cost to a goal: the cost on a map with no walls, every cell
/// as cheap as the cheapest, and the same links.
#[derive(Clone)]
pub(crate) struct Estimate {
    goal: Spot,
    prices: Prices,
    shortcuts: Vec<Shortcut>,
}

/// A box of link entrances, and a lower bound on the cost onward through them.
#[derive(Clone, Copy)]
struct Shortcut {
    first: Spot,
    last: Spot,
    onward: f64,
}

impl Estimate {
    pub fn new(view: View, goal: Spot, pricing: Pricing) -> Self {
        let mut prices = pricing.of(view.rules.cheapest.min(MAX_COST));
        if view.grid.diagonal_mode() == DiagonalMode::Never {
            prices.diagonal = 2.0 * prices.straight;
        }
        let mut estimate = Self { goal, prices, shortcuts: Vec::new() };
        let links =
            || view.grid.edges.links().map(|(from, to, cost)| (from, to, pricing.round(cost)));
        match view.grid.edges.link_count() {
            0 => {}
            1..=MAX_SEPARATE_LINKS => estimate.add_each(links().collect()),
            _ => estimate.add_box(links()),
        }
        estimate
    }

    #[inline]
    pub fn from(&self, spot: Spot) -> f64 {
        let direct = self.across(spot, self.goal);
        if self.shortcuts.is_empty() { direct } else { self.by_shortcut(spot).min(direct) }
    }

    #[inline(never)]
    fn by_shortcut(&self, spot: Spot) -> f64 {
        self.shortcuts
            .iter()
            .map(|shortcut| self.through(spot, shortcut))
            .fold(f64::INFINITY, f64::min)
    }

    #[inline]
    fn across(&self, from: Spot, to: Spot) -> f64 {
        // In floats, which need no branch.
        let (dx, dy) = from.offset_to(to);
        let (width, height) = (f64::from(dx).abs(), f64::from(dy).abs());
        let (short, long) = (
            if width < height { width } else { height },
            if width > height { width } else { height },
        );
        long * self.prices.straight + short * (self.prices.diagonal - self.prices.straight)
    }

    fn through(&self, spot: Spot, Shortcut { first, last, onward }: &Shortcut) -> f64 {
        let nearest =
            Spot::new(spot.x().clamp(first.x(), last.x()), spot.y().clamp(first.y(), last.y()));
        self.across(spot, nearest) + onward
    }

    /// Dijkstra's algorithm over the links, from the goal back, keeping those that beat walking.
    fn add_each(&mut self, links: Vec<(Spot, Spot, f64)>) {
        let onward = |(entrance, exit, cost)| (entrance, exit, cost, cost + self.from(exit));
        let mut waiting: Vec<_> = links.into_iter().map(onward).collect();
        while let Some(next) =
            (0..waiting.len()).min_by(|&a, &b| waiting[a].3.total_cmp(&waiting[b].3))
        {
            let (entrance, _, _, onward) = waiting.swap_remove(next);
            if onward < self.from(entrance) {
                let shortcut = Shortcut { first: entrance, last: entrance, onward };
                for (_, exit, cost, onward) in &mut waiting {
                    *onward = onward.min(*cost + self.through(*exit, &shortcut));
                }
                self.shortcuts.push(shortcut);
            }
        }
    }

    /// A route through links pays at least the way to the box, and its last link with the walk from there.
    fn add_box(&mut self, links: impl Iterator<Item = (Spot, Spot, f64)>) {
        let each = links.map(|(entrance, exit, cost)| Shortcut {
            first: entrance,
            last: entrance,
            onward: cost + self.from(exit),
        });
        let all = each.reduce(|a, b| Shortcut {
            first: Spot::new(a.first.x().min(b.first.x()), a.first.y().min(b.first.y())),
            last: Spot::new(a.last.x().max(b.last.x()), a.last.y().max(b.last.y())),
            onward: a.onward.min(b.onward),
        });
        self.shortcuts.extend(all);
    }
}
