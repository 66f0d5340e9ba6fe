//! Lines, rings and discs.

use std::f64::consts::TAU;

use beeline_core::geometry::{Cell, Line, LineMode, Rect, RingError, disc_cells, ring_cells};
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
fn filling_gives_the_cells_of_iterating() {
    let near = Rect::new(-40, -40, 81, 81).cells().map(|to| (Cell::new(3, -2), to));
    let far = (20..31).flat_map(|power| {
        let long = (1 << power) - 2;
        [0, 1, long / 3, long].map(|short| (Cell::default(), Cell::new(short, -long)))
    });
    let at_edges = [(i32::MAX, -1), (i32::MIN, 1)].map(|(edge, inward)| {
        (Cell::new(edge + 43 * inward, edge + 20 * inward), Cell::new(edge, edge))
    });
    for (from, to) in near.chain(far).chain(at_edges) {
        for (_, mode) in MODES {
            let mut slots = [None; 70];
            let mut line = Line::new(from, to, mode);
            line.clone().fill(&mut slots, Some);
            assert_eq!(slots, slots.map(|_| line.next()), "{mode:?} from {from} to {to}");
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

#[test]
fn rings_and_discs_hold_the_cells_whose_distance_rounds_to_the_radius() {
    let center = Cell::new(-7, 11);
    let offset = |cell: &Cell| (f64::from(cell.x - center.x), f64::from(cell.y - center.y));
    let distance = |cell: &Cell| offset(cell).0.hypot(offset(cell).1).round() as i64;
    let angle = |cell: &Cell| offset(cell).1.atan2(offset(cell).0).rem_euclid(TAU);
    for radius in 0..80 {
        let square = Rect::new(-100, -100, 200, 200).cells();
        let disc: Vec<Cell> = square.filter(|cell| distance(cell) <= radius).collect();
        let mut ring = disc.clone();
        ring.retain(|cell| distance(cell) == radius);
        ring.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
        assert_eq!(disc_cells(center, radius), Ok(disc));
        assert_eq!(ring_cells(center, radius), Ok(ring));
    }
}

#[test]
fn rings_and_discs_past_a_limit_are_refused() {
    let (origin, edge) = (Cell::default(), Cell::new(i32::MAX - 2, i32::MIN + 2));
    for (cells, too_large) in [(ring_cells as fn(_, _) -> _, 2_700_000), (disc_cells, 2_311)] {
        assert_eq!(cells(origin, -1), Err(RingError::NegativeRadius(-1)));
        assert_eq!(cells(origin, too_large), Err(RingError::TooManyCells(too_large)));
        assert_eq!(cells(origin, i64::MAX), Err(RingError::TooManyCells(i64::MAX)));
        assert_eq!(cells(edge, 3), Err(RingError::OutOfRange(edge, 3)));
        assert!(cells(edge, 2).unwrap().contains(&Cell::new(i32::MAX, edge.y)));
    }
}
