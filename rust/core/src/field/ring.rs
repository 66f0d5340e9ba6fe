//! The queue of a field's search: waves of cells, after R. B. Dial, Communications of the ACM 12(11), 1969.
//!
//! The costs within a wave are less than a step apart, so its cells can be expanded in any order.

use std::collections::BTreeMap;
use std::mem::take;

/// In cheapest steps.
const WAVE_WIDTH: f64 = 0.999;
/// How many waves gather cells at a time.
const LAP: u64 = 128;
/// A sum with this keeps no fraction, and its bits count on from there.
const WHOLE: f64 = (1u64 << 52) as f64;

/// It holds cells by their indices in the tiles.
pub(super) struct Ring {
    waves: [Vec<u32>; LAP as usize],
    /// The cells that were too far ahead for the ring, with their waves, by their laps round it.
    later: BTreeMap<u64, Vec<(u32, u64)>>,
    /// Spent waves. Their memory is still in the cache.
    spare: Vec<Vec<u32>>,
    current: u64,
    first_cost: f64,
    waves_per_cost: f64,
}

impl Ring {
    /// For costs from `first_cost` up, on a map where no step is below `cheapest`.
    pub fn new(first_cost: f64, cheapest: f64) -> Self {
        Self {
            waves: [const { Vec::new() }; LAP as usize],
            later: BTreeMap::new(),
            spare: Vec::new(),
            current: WHOLE.to_bits(),
            first_cost,
            waves_per_cost: (cheapest * WAVE_WIDTH).recip(),
        }
    }

    /// `cost` is not below those of the wave last taken.
    #[inline(always)]
    pub fn push(&mut self, cell: u32, cost: f64) {
        let number = ((cost - self.first_cost) * self.waves_per_cost + WHOLE).to_bits();
        let wave = &mut self.waves[(number % LAP) as usize];
        if number - self.current < LAP && wave.len() < wave.capacity() {
            wave.push(cell);
        } else {
            self.push_slowly(cell, number);
        }
    }

    #[cold]
    fn push_slowly(&mut self, cell: u32, number: u64) {
        if number - self.current >= LAP {
            return self.later.entry(number / LAP).or_default().push((cell, number));
        }
        let wave = &mut self.waves[(number % LAP) as usize];
        if wave.capacity() == 0 {
            *wave = self.spare.pop().unwrap_or_else(|| Vec::with_capacity(64));
        }
        wave.push(cell);
    }

    /// Takes the `spent` wave back, and gives the cheapest one that is left.
    pub fn next_wave(&mut self, mut spent: Vec<u32>) -> Option<Vec<u32>> {
        spent.clear();
        self.spare.push(spent);
        loop {
            let next_lap = self.later.first_key_value().map_or(u64::MAX, |(lap, _)| lap * LAP);
            let mut numbers = self.current..next_lap.min(self.current + LAP);
            if let Some(number) =
                numbers.find(|number| !self.waves[(number % LAP) as usize].is_empty())
            {
                self.current = number;
                return Some(take(&mut self.waves[(number % LAP) as usize]));
            }
            let (_, cells) = self.later.pop_first()?;
            self.current = next_lap;
            for (cell, number) in cells {
                self.push_slowly(cell, number);
            }
        }
    }
}
