//! A band of rows: a palette of its kinds of ground, and for each cell as few bits as pick one.

use rustc_hash::FxHashMap;

use super::StoredError;
use super::frame::{Reader, Writer, number_among};
use crate::geometry::Rect;
use crate::grid::{Grid, Ground, Sight};

const SIGHTS: [Sight; 3] = [Sight::Auto, Sight::Clear, Sight::Opaque];

pub fn write(writer: &mut Writer, grid: &Grid, band: Rect) {
    let mut palette = Vec::new();
    let mut places = FxHashMap::default();
    let mut picks = Vec::with_capacity(band.area() as usize);
    grid.grounds(band).for_each(|ground| {
        let (cost, sight) = (ground.cost(), number_among(&SIGHTS, &ground.sight));
        let key = (
            cost.to_bits(),
            u32::from_le_bytes([ground.is_solid.into(), ground.terrain, sight, 0]),
        );
        picks.push(*places.entry(key).or_insert_with(|| {
            palette.push((cost, ground.is_solid, ground.terrain, sight));
            palette.len() as u32 - 1
        }));
    });
    writer.put(&palette);
    let bits = bits_to_pick(palette.len());
    if let Some(per_word) = 32_usize.checked_div(bits) {
        for group in picks.chunks(per_word) {
            let shifted = group.iter().enumerate().map(|(place, pick)| pick << (place * bits));
            writer.put(&shifted.sum::<u32>());
        }
    }
}

/// Reads into a band of `grid` that is still plain.
pub fn read(reader: &mut Reader, grid: &mut Grid, band: Rect) -> Result<(), StoredError> {
    let cells = band.area() as usize;
    let kinds = reader.take::<u32>()? as usize;
    if !(1..=cells).contains(&kinds) {
        return Err(StoredError::Malformed("a palette is empty, or larger than its band"));
    }
    let palette = (0..kinds).map(|_| read_ground(reader)).collect::<Result<Vec<_>, _>>()?;
    if palette == [Ground::PLAIN] {
        return Ok(());
    }

    let bits = bits_to_pick(kinds);
    let mut words = vec![[0; 4]; (cells * bits).div_ceil(32)];
    reader.take_bytes(words.as_flattened_mut())?;
    let pick = |cell: usize| {
        let word = words.get(cell * bits / 32).map_or(0, |&bytes| u32::from_le_bytes(bytes));
        (u64::from(word) >> (cell * bits % 32) & ((1 << bits) - 1)) as usize
    };
    let picks: Vec<usize> = (0..cells).map(pick).collect();
    if picks.iter().any(|&pick| pick >= kinds) {
        return Err(StoredError::Malformed("a cell's ground is not in its palette"));
    }
    Ok(grid.set_grounds(band, |cell| palette[picks[cell]])?)
}

fn read_ground(reader: &mut Reader) -> Result<Ground, StoredError> {
    let mut ground = Ground::costing(reader.take()?)?;
    ground.is_solid |= reader.take::<bool>()?;
    ground.terrain = reader.take()?;
    ground.sight = reader.take_one_of(&SIGHTS)?;
    Ok(ground)
}

/// 0, or a power of two, so that no pick spans two words.
fn bits_to_pick(kinds: usize) -> usize {
    match kinds.next_power_of_two().ilog2() {
        0 => 0,
        bits => bits.next_power_of_two() as usize,
    }
}
