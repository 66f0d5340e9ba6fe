use super::{Prices, Pricing, View};
use crate::grid::{DiagonalMode, MAX_COST, Spot};

/// A consistent lower bound on the cost to a goal: the cost on a map with no walls, every cell
/// as cheap as the cheapest, and the same links. To keep it quick, only the links with the lowest rates are
/// taken one by one, and cells are made so cheap that no other beats walking.
#[derive(Clone)]
pub(crate) struct Estimate {
    goal: Spot,
    prices: Prices,
    shortcuts: Vec<Shortcut>,
}

/// A link's entrance, and a lower bound on the cost onward through it.
#[derive(Clone, Copy)]
struct Shortcut {
    entrance: Spot,
    onward: f64,
}

impl Estimate {
    /// The most links that are taken one by one.
    pub const MAX_LINKS: usize = 64;

    pub fn new(view: View, goal: Spot, pricing: Pricing) -> Self {
        let edges = &view.grid.edges;
        let mut cheapest = view.rules.cheapest.min(MAX_COST);
        let mut links = Vec::new();
        if edges.link_count() > 0 {
            let mut by_rate = edges.links_by_rate().take_while(|link| link.0 < cheapest);
            let priced =
                |(_, from, to)| Some((from, to, pricing.round(edges.link_cost(from, to)?)));
            links.extend(by_rate.by_ref().take(Self::MAX_LINKS).filter_map(priced));
            cheapest = by_rate.next().map_or(cheapest, |link| link.0);
        }
        let mut prices = pricing.of(cheapest);
        if view.grid.diagonal_mode() == DiagonalMode::Never {
            prices.diagonal = 2.0 * prices.straight;
        }
        let mut estimate = Self { goal, prices, shortcuts: Vec::new() };
        estimate.add_shortcuts(links);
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

    #[inline]
    fn through(&self, spot: Spot, shortcut: &Shortcut) -> f64 {
        self.across(spot, shortcut.entrance) + shortcut.onward
    }

    /// Dijkstra's algorithm over the links, from the goal back, keeping those that beat walking.
    fn add_shortcuts(&mut self, links: Vec<(Spot, Spot, f64)>) {
        let onward = |(entrance, exit, cost)| (entrance, exit, cost, cost + self.from(exit));
        let mut waiting: Vec<_> = links.into_iter().map(onward).collect();
        while let Some(next) =
            (0..waiting.len()).min_by(|&a, &b| waiting[a].3.total_cmp(&waiting[b].3))
        {
            let (entrance, _, _, onward) = waiting.swap_remove(next);
            if onward < self.from(entrance) {
                let shortcut = Shortcut { entrance, onward };
                for (_, exit, cost, onward) in &mut waiting {
                    *onward = onward.min(*cost + self.through(*exit, &shortcut));
                }
                self.shortcuts.push(shortcut);
            }
        }
    }
}
