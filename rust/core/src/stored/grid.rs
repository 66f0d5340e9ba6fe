//! A grid's body: its settings, its cells in bands, its blocked steps and its links.

use super::frame::{Reader, Tag, Writer, number_among};
use super::{StoredError, band};
use crate::geometry::{Cell, CellShape, Layout, Point, Rect};
use crate::grid::{DiagonalMode, Grid, bands};

const TAG: Tag = *b"BLGR";
const SHAPES: [CellShape; 3] =
    [CellShape::Square, CellShape::IsometricRight, CellShape::IsometricDown];

/// The stored form of a grid and its layout. Equal maps give equal bytes.
pub fn write_grid(grid: &Grid, layout: &Layout) -> Vec<u8> {
    let mut writer = Writer::default();
    let region = grid.region();
    let Layout { cell_size, shape, origin } = layout;
    writer.put(&[region.x, region.y, region.width, region.height]);
    writer.put(&(number_among(&DiagonalMode::ALL, &grid.diagonal_mode()), grid.diagonal_cost()));
    writer.put(&(number_among(&SHAPES, shape), [cell_size.x, cell_size.y, origin.x, origin.y]));
    for band in bands(region) {
        band::write(&mut writer, grid, band);
    }
    let ends = |from: Cell, to: Cell| [from.x, from.y, to.x, to.y];
    writer.put_each(grid.blocked_steps().map(|(from, to)| ends(from, to)));
    writer.put_each(grid.links().map(|(from, to, cost)| (ends(from, to), cost)));
    writer.seal(TAG)
}

/// The grid and the layout that [`write_grid`] stored.
///
/// # Errors
/// If `data` is cut short, damaged, from a newer version or past a limit.
pub fn read_grid(data: &[u8]) -> Result<(Grid, Layout), StoredError> {
    let mut reader = Reader::open(data, TAG)?;
    let [x, y, width, height] = reader.take()?;
    let region = Rect::new(x, y, width, height);
    let mut grid = Grid::default();
    grid.set_diagonal_mode(reader.take_one_of(&DiagonalMode::ALL)?);
    grid.set_diagonal_cost(reader.take()?)?;
    let layout = read_layout(&mut reader)?;
    if region.area() == 0 {
        grid.set_empty_region(region)?;
    } else {
        grid.set_region(region)?;
    }
    for band in bands(region) {
        band::read(&mut reader, &mut grid, band)?;
    }
    reader.take_each(|[x, y, to_x, to_y]: [i32; 4]| {
        Ok(grid.set_step_blocked(Cell::new(x, y), Cell::new(to_x, to_y), true)?)
    })?;
    reader.take_each(|([x, y, to_x, to_y], cost): ([i32; 4], f64)| {
        Ok(grid.add_link(Cell::new(x, y), Cell::new(to_x, to_y), cost)?)
    })?;
    reader.close()?;
    Ok((grid, layout))
}

fn read_layout(reader: &mut Reader) -> Result<Layout, StoredError> {
    let shape = reader.take_one_of(&SHAPES)?;
    let [width, height, x, y] = reader.take()?;
    let layout = Layout { cell_size: Point::new(width, height), shape, origin: Point::new(x, y) };
    layout.validate()?;
    Ok(layout)
}
