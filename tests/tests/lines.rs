//! Lines, rings, discs and layouts.

use beeline_core::geometry::{Cell, Line, LineMode, Rect};
use serde_json::Value;

const MODES: [(&str, LineMode); 4] = [
    ("LINE_DIAGONAL", LineMode::Diagonal),
    ("LINE_ORTHOGONAL", LineMode::Orthogonal),
    ("LINE_SUPERCOVER", LineMode::Supercover),
    ("LINE_X_FIRST", LineMode::XFirst),
];

fn cell_from(pair: &Value) -> Cell {
    let coordinate = |index: usize| pair[index].as_i64().unwrap() as i32;
    Cell::new(coordinate(0), coordinate(1))
}

fn line(from: Cell, to: Cell, mode: LineMode) -> Vec<Cell> {
    Line::new(from, to, mode).collect()
}

#[test]
fn lines_have_the_recorded_cells() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../data/lines.json")).unwrap();
    assert_eq!(cases.len(), 68);
    for case in cases {
        let (from, to) = (cell_from(&case["from"]), cell_from(&case["to"]));
        for (name, mode) in MODES {
            let expected: Vec<Cell> =
                case[name].as_array().unwrap().iter().map(cell_from).collect();
            assert_eq!(line(from, to, mode), expected, "{name} from {from} to {to}");
        }
    }
}

#[test]
fn diagonal_and_orthogonal_lines_are_the_same_from_either_end() {
    let from = Cell::new(3, -2);
    for to in Rect::new(-20, -20, 41, 41).cells() {
        for mode in [LineMode::Diagonal, LineMode::Orthogonal] {
            let mut back = line(to, from, mode);
            back.reverse();
            assert_eq!(line(from, to, mode), back, "{mode:?} to {to}");
        }
    }
}

#[test]
fn a_supercover_line_is_every_cell_that_the_segment_touches() {
    for to in Rect::new(0, 0, 25, 25).cells() {
        let touches = |cell: &Cell| 2 * (cell.x * to.y - cell.y * to.x).abs() <= to.x + to.y;
        let expected: Vec<Cell> =
            Rect::new(0, 0, to.x + 1, to.y + 1).cells().filter(touches).collect();
        assert_eq!(line(Cell::default(), to, LineMode::Supercover), expected, "to {to}");
    }
}

#[test]
fn lines_end_at_the_edges_of_the_integer_range() {
    for (x, y) in [(i32::MIN, i32::MIN), (i32::MAX, i32::MIN), (i32::MAX, i32::MAX)] {
        let to = Cell::new(x, y);
        for offset in Rect::new(0, 0, 6, 6).cells() {
            let from = Cell::new(x - x.signum() * offset.x, y - y.signum() * offset.y);
            for (_, mode) in MODES {
                assert_eq!(Line::new(from, to, mode).last(), Some(to), "{mode:?} from {from}");
            }
        }
    }
}

#[test]
fn a_line_across_the_integer_range_is_counted_without_being_walked() {
    let (from, to) = (Cell::new(i32::MIN, i32::MIN), Cell::new(i32::MAX, i32::MAX));
    let side = u64::from(u32::MAX);
    let counts = MODES.map(|(_, mode)| Line::new(from, to, mode).cell_count());
    assert_eq!(counts, [side + 1, 2 * side + 1, 3 * side + 1, 2 * side + 1]);
}
