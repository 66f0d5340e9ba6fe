//! Rectangles, directions and layouts. The oracle builds on them too, so it cannot vouch for them.

use beeline_core::geometry::{
    Cell, CellShape, Direction, Directions, Layout, LayoutError, Point, Rect,
};

#[test]
fn a_rectangle_numbers_its_cells_row_by_row() {
    let rect = Rect::new(-2, 7, 3, 2);
    let cells = [(-2, 7), (-1, 7), (0, 7), (-2, 8), (-1, 8), (0, 8)].map(|(x, y)| Cell::new(x, y));
    assert!(rect.cells().eq(cells));
    assert!(Rect::new(-9, 0, 20, 20).cells().filter(|&cell| rect.contains(cell)).eq(cells));
    assert_eq!((rect.area(), cells.map(|cell| rect.index_of(cell))), (6, [0, 1, 2, 3, 4, 5]));
    assert_eq!(Rect::new(0, 0, -3, -2).area(), 0);
}

#[test]
fn an_intersection_is_the_cells_of_both() {
    let fixed = Rect::new(-1, 1, 3, 2);
    for corner in Rect::new(-4, -2, 8, 8).cells() {
        for size in Rect::new(-1, -1, 7, 7).cells() {
            let other = Rect::new(corner.x, corner.y, size.x, size.y);
            let shared: Vec<_> = other.cells().filter(|&cell| fixed.contains(cell)).collect();
            let found = fixed.intersection(other).map(|rect| rect.cells().collect());
            assert_eq!(found, Some(shared).filter(|cells| !cells.is_empty()), "{other}");
        }
    }
}

#[test]
fn directions_follow_the_compass_with_north_up() {
    let offsets = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
    assert_eq!(Direction::ALL.map(Direction::offset), offsets);
    for Cell { x, y } in Rect::new(-3, -3, 7, 7).cells() {
        let direction = Direction::ALL.into_iter().find(|way| way.offset() == (x, y));
        assert_eq!(Direction::from_offset(x, y), direction);
        let Some(direction) = direction else { continue };
        let legs = direction.legs().map(|(across, down)| (across.offset(), down.offset()));
        assert_eq!(direction.opposite().offset(), (-x, -y));
        assert_eq!(direction.is_diagonal(), x * y != 0);
        assert_eq!(legs, direction.is_diagonal().then_some(((x, 0), (0, y))));
    }
}

#[test]
fn every_set_of_directions_lists_what_it_holds() {
    for bits in 0..=u8::MAX {
        let is_held = |direction| bits >> direction as u8 & 1 == 1;
        let set = Directions::matching(is_held);
        assert!(set.iter().eq(Direction::ALL.into_iter().filter(|&way| is_held(way))));
        assert_eq!(Direction::ALL.map(|way| set.contains(way)), Direction::ALL.map(is_held));
        assert_eq!((set & !set, (set | !set).len()), (Directions::NONE, 8));
    }
}

#[test]
fn world_positions_lead_back_to_their_cells() {
    for shape in [CellShape::Square, CellShape::IsometricRight, CellShape::IsometricDown] {
        let layout =
            Layout { shape, cell_size: Point::new(64.0, 32.0), origin: Point::new(-5.0, 9.0) };
        for cell in Rect::new(-9, -9, 18, 18).cells() {
            assert_eq!(layout.world_to_cell(layout.cell_to_world(cell)), cell);
            let inside = Point::new(f64::from(cell.x) + 0.125, f64::from(cell.y) + 0.75);
            assert_eq!(layout.to_cells(layout.to_world(inside)), inside);
        }
    }
}

#[test]
fn a_layout_that_cannot_be_reversed_is_refused() {
    let plain = Layout::default();
    assert_eq!(plain.validate(), Ok(()));
    for bad in [0.0, -1.0, f64::INFINITY, f64::NAN] {
        for point in [Point::new(bad, 1.0), Point::new(1.0, bad)] {
            let sized = Layout { cell_size: point, ..plain }.validate();
            assert!(matches!(sized, Err(LayoutError::CellSize(_))), "{point}");
            assert_eq!(Layout { origin: point, ..plain }.validate().is_ok(), bad.is_finite());
        }
    }
}
