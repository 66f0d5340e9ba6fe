//! Rays and fields of view, held to recorded cases and to plain versions of their rules.

use std::collections::{HashMap, HashSet};
use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use beeline_core::geometry::{Cell, Line, LineMode, Point, Rect};
use beeline_core::grid::{DiagonalMode, Grid, MAX_COORDINATE, MAX_SIDE, Sight};
use beeline_core::sight::{
    Aim, Cone, Radius, SightError, can_see, cast_ray, cast_ray_fan, is_line_clear, visibility_mask,
    visible_cells, visible_cone,
};
use fastrand::Rng;
use serde_json::Value;

type Cells = HashSet<Cell>;
/// A numerator and a positive denominator.
type Slope = (i32, i32);

const ANY: Radius = Radius::UNLIMITED;
const MODES: [LineMode; 4] =
    [LineMode::Diagonal, LineMode::Orthogonal, LineMode::Supercover, LineMode::XFirst];

fn open(region: Rect) -> Grid {
    Grid::new(region, DiagonalMode::Never).unwrap()
}

fn drawn(text: &str) -> Grid {
    Grid::from_text(text, DiagonalMode::Never, &HashMap::new()).unwrap()
}

fn radius(cells: i32) -> Radius {
    Radius::new(cells.into()).unwrap()
}

/// Fails if a cell comes twice.
fn set_of(cells: Vec<Cell>) -> Cells {
    let count = cells.len();
    let set: Cells = cells.into_iter().collect();
    assert_eq!(set.len(), count, "a cell comes twice");
    set
}

fn is_within(origin: Cell, cell: Cell, radius: i32) -> bool {
    f64::from(cell.x - origin.x).hypot(f64::from(cell.y - origin.y)).round() <= radius.into()
}

fn any_cell(rng: &mut Rng, area: Rect) -> Cell {
    Cell::new(rng.i32(area.columns()), rng.i32(area.rows()))
}

/// Maps from bare to crowded, some wider or taller than two words, with water and bushes on half.
fn seeded_maps(count: u64) -> impl Iterator<Item = (Grid, Rng)> {
    (0..count).map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let (width, height) = [(20, 20), (200, 12), (12, 200), (140, 140)][seed as usize % 4];
        let (x, y) = (rng.i32(-99..99), rng.i32(-99..99));
        let region = Rect::new(x, y, rng.i32(1..=width), rng.i32(1..=height));
        let mut grid = open(region);
        let has_sights = rng.bool();
        for _ in 0..region.area() >> rng.u32(1..10) {
            grid.set_solid(any_cell(&mut rng, region), true).unwrap();
            if has_sights {
                let sight = rng.choice([Sight::Clear, Sight::Opaque]).unwrap();
                grid.set_sight(any_cell(&mut rng, region), sight).unwrap();
            }
        }
        (grid, rng)
    })
}

/// Ford's rules a cell at a time, with fractions for slopes.
fn plain_view(grid: &Grid, origin: Cell) -> Cells {
    let mut seen = Cells::from([origin]);
    for (dx, dy) in [(0, -1), (1, 0), (0, 1), (-1, 0)] {
        let mut rows: Vec<(i32, Slope, Slope)> = vec![(1, (-1, 1), (1, 1))];
        while let Some((depth, mut low, high)) = rows.pop() {
            let first = (2 * depth * low.0 + low.1).div_euclid(2 * low.1);
            let last = -(high.1 - 2 * depth * high.0).div_euclid(2 * high.1);
            let mut was_opaque = None;
            for column in first..=last {
                let (x, y) = (depth * dx + column * dy, depth * dy + column * dx);
                let cell = Cell::new(origin.x + x, origin.y + y);
                let is_opaque = grid.is_opaque(cell);
                let is_lit = column * low.1 >= depth * low.0 && column * high.1 <= depth * high.0;
                if (is_opaque || is_lit) && grid.region().contains(cell) {
                    seen.insert(cell);
                }
                let side = (2 * column - 1, 2 * depth);
                match (was_opaque.replace(is_opaque), is_opaque) {
                    (Some(true), false) => low = side,
                    (Some(false), true) => rows.push((depth + 1, low, side)),
                    _ => {}
                }
            }
            if was_opaque == Some(false) {
                rows.push((depth + 1, low, high));
            }
        }
    }
    seen
}

#[test]
fn views_and_fans_have_the_recorded_cells() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../data/sight.json")).unwrap();
    assert_eq!(cases.len(), 40);
    for case in cases {
        let rows = |key| serde_json::from_value::<Vec<String>>(Value::clone(&case[key])).unwrap();
        let grid = drawn(&rows("map").join("\n"));
        let starred = |key| {
            let marks = rows(key).concat().into_bytes();
            grid.region().cells().filter(|&c| marks[grid.region().index_of(c)] == b'*').collect()
        };
        let [x, y] = serde_json::from_value(case["origin"].clone()).unwrap();
        let (origin, penetration) = (Cell::new(x, y), case["penetration"].as_u64().unwrap());
        assert_eq!(set_of(visible_cells(&grid, origin, ANY)), starred("visible"), "{case}");
        let fan = cast_ray_fan(&grid, origin, ANY, penetration, Aim::Border).unwrap();
        assert_eq!(set_of(fan), starred("ray_fan"), "{case}");
    }
}

#[test]
fn the_rules_hold_on_every_map_up_to_4_by_4() {
    for size in Rect::new(1, 1, 4, 4).cells() {
        let region = Rect::new(-2, -1, size.x, size.y);
        let cells: Vec<Cell> = region.cells().collect();
        let bit = |cell| 1_u16 << region.index_of(cell);
        let discs: Vec<[u16; 4]> = (cells.iter())
            .map(|&origin| {
                let disc = |r| cells.iter().filter(move |&&cell| is_within(origin, cell, r));
                [0, 1, 2, 3].map(|r| disc(r).map(|&cell| bit(cell)).sum())
            })
            .collect();
        let mut grid = open(region);
        for pattern in 1..=1_u32 << cells.len() {
            // A Gray code passes through every pattern, one flip at a time.
            let flipped = cells[(pattern.trailing_zeros() as usize).min(cells.len() - 1)];
            grid.set_solid(flipped, !grid.is_solid(flipped)).unwrap();
            let view = |origin, radius| {
                let seen = visible_cells(&grid, origin, radius);
                let bits = seen.iter().fold(0, |bits, &cell| bits | bit(cell));
                assert_eq!(bits.count_ones() as usize, seen.len(), "a cell comes twice");
                bits
            };
            let views: Vec<u16> = cells.iter().map(|&origin| view(origin, ANY)).collect();
            for ((&from, &seen), discs) in cells.iter().zip(&views).zip(&discs) {
                for (r, disc) in (0..).zip(discs) {
                    assert_eq!(view(from, radius(r)), seen & disc, "{region} {pattern} {from}");
                }
                for (&to, &seen_back) in cells.iter().zip(&views) {
                    let is_visible = seen & bit(to) != 0;
                    assert_eq!(
                        can_see(&grid, from, to, ANY),
                        is_visible,
                        "{region} {pattern} {from}"
                    );
                    let is_mutual = is_visible == (seen_back & bit(from) != 0);
                    assert!(is_mutual || grid.is_opaque(from) || grid.is_opaque(to));
                }
            }
        }
    }
}

#[test]
fn the_rules_hold_on_seeded_maps() {
    for (grid, mut rng) in seeded_maps(300) {
        let origin = any_cell(&mut rng, grid.region());
        let seen = set_of(visible_cells(&grid, origin, ANY));
        assert_eq!(seen, plain_view(&grid, origin));
        let r = rng.i32(0..80) >> rng.u32(0..4);
        let near = set_of(visible_cells(&grid, origin, radius(r)));
        for cell in grid.region().cells() {
            let is_visible = seen.contains(&cell);
            assert_eq!(can_see(&grid, origin, cell, ANY), is_visible, "{origin} to {cell}");
            assert_eq!(near.contains(&cell), is_visible && is_within(origin, cell, r));
            assert_eq!(can_see(&grid, origin, cell, radius(r)), near.contains(&cell));
            if !grid.is_opaque(origin) && !grid.is_opaque(cell) {
                assert_eq!(
                    can_see(&grid, cell, origin, ANY),
                    is_visible,
                    "{cell} back to {origin}"
                );
            }
        }
        assert!(near.is_subset(&seen));
    }
}

#[test]
fn a_cone_is_the_part_of_the_view_within_its_angle() {
    for (grid, mut rng) in seeded_maps(400) {
        let origin = any_cell(&mut rng, grid.region());
        // Round values put cells exactly on the cone's edges.
        let heading =
            if rng.bool() { f64::from(rng.u8(0..8)) * FRAC_PI_4 } else { rng.f64() * TAU };
        let any = rng.f64() * TAU;
        let angle = rng.choice([0.0, FRAC_PI_2, PI, 3.0 * FRAC_PI_2, TAU, 9.0, any, any]).unwrap();
        let length = rng.choice([1e-30, 1.0, 1e30]).unwrap();
        let direction = Point::new(heading.cos() * length, heading.sin() * length);
        let mut expected = set_of(visible_cells(&grid, origin, radius(30)));
        expected.retain(|&cell| {
            let bearing = f64::from(cell.y - origin.y).atan2(f64::from(cell.x - origin.x));
            let turn = ((bearing - heading + PI).rem_euclid(TAU) - PI).abs();
            cell == origin || turn <= angle / 2.0 + 1e-6
        });
        let cone = visible_cone(&grid, origin, radius(30), &Cone::new(direction, angle).unwrap());
        assert_eq!(set_of(cone), expected, "heading {heading}, angle {angle}");
    }
}

#[test]
fn a_mask_is_the_union_of_views() {
    for (grid, mut rng) in seeded_maps(100) {
        let origins: Vec<_> =
            (0..rng.u8(0..5)).map(|_| any_cell(&mut rng, grid.region())).collect();
        let radius = radius(rng.i32(-1..20));
        let seen: Cells = origins.iter().flat_map(|&at| visible_cells(&grid, at, radius)).collect();
        let bytes = grid.region().cells().map(|cell| 255 * u8::from(seen.contains(&cell)));
        assert_eq!(visibility_mask(&grid, &origins, radius), bytes.collect::<Vec<_>>());
    }
}

#[test]
fn a_ray_stops_before_one_opaque_cell_too_many() {
    let reach = |text, penetration| {
        let (from, to) = (Cell::new(0, 0), Cell::new(9, 0));
        cast_ray(&drawn(text), from, to, penetration, LineMode::Diagonal).count()
    };
    assert_eq!([0, 1, 2, 3, u64::MAX].map(|walls| reach("..#.##.", walls)), [2, 4, 5, 7, 7]);
    assert_eq!([0, 1].map(|walls| reach("#.#", walls)), [0, 2]);
}

#[test]
fn rays_follow_their_lines() {
    for (grid, mut rng) in seeded_maps(200) {
        let [from, to] = [(); 2].map(|()| any_cell(&mut rng, grid.region()));
        for mode in MODES {
            let line: Vec<Cell> = Line::new(from, to, mode).collect();
            let walls: Vec<usize> = (0..line.len()).filter(|&i| grid.is_opaque(line[i])).collect();
            let penetration = rng.usize(0..3);
            let end = walls.get(penetration).copied().unwrap_or(line.len());
            let ray: Vec<Cell> = cast_ray(&grid, from, to, penetration as u64, mode).collect();
            assert_eq!(ray, line[..end]);
            let only_ends = walls.iter().all(|&index| index == 0 || index == line.len() - 1);
            assert_eq!(is_line_clear(&grid, from, to, mode), only_ends);
        }
    }
}

#[test]
fn a_fan_is_the_union_of_its_rays() {
    for (grid, mut rng) in seeded_maps(120) {
        let origin = any_cell(&mut rng, grid.region());
        let (r, penetration) = (rng.i32(0..25), rng.u64(0..3));
        let square = Rect::new(origin.x - r, origin.y - r, 2 * r + 1, 2 * r + 1);
        let window = square.intersection(grid.region()).unwrap();
        let inner = Rect::new(window.x + 1, window.y + 1, window.width - 2, window.height - 2);
        for aim in [Aim::Border, Aim::EveryCell] {
            let expected: Cells = (window.cells())
                .filter(|&target| aim == Aim::EveryCell || !inner.contains(target))
                .flat_map(|target| cast_ray(&grid, origin, target, penetration, LineMode::Diagonal))
                .filter(|&cell| is_within(origin, cell, r))
                .collect();
            let fan = cast_ray_fan(&grid, origin, radius(r), penetration, aim).unwrap();
            assert_eq!(set_of(fan), expected);
        }
    }
}

#[test]
fn opacity_follows_every_kind_of_edit() {
    let bounds = Rect::new(-5, -5, 80, 12);
    for seed in 0..100 {
        let mut rng = Rng::with_seed(seed);
        let mut grid = open(bounds);
        for _ in 0..20 {
            let corner = any_cell(&mut rng, bounds);
            let rect = Rect::new(corner.x, corner.y, rng.i32(1..80), rng.i32(1..12));
            let sight = rng.choice([Sight::Auto, Sight::Clear, Sight::Opaque]).unwrap();
            match rng.u8(0..7) {
                0 => grid.set_region(rect),
                1 | 2 => grid.fill_sight(rect, sight).map(drop),
                3 => grid.fill_cost(rect, rng.u8(0..3).into()),
                _ => grid.fill_solid(rect, rng.bool()),
            }
            .unwrap();
            for cell in grid.region().cells() {
                let is_wall = grid.sight(cell) == Sight::Auto && grid.is_solid(cell);
                assert_eq!(grid.is_opaque(cell), is_wall || grid.sight(cell) == Sight::Opaque);
            }
        }
    }
}

#[test]
fn the_longest_corridors_are_seen_to_their_ends() {
    for (width, height) in [(MAX_SIDE, 1), (1, MAX_SIDE), (MAX_SIDE, 3)] {
        let region = Rect::new(MAX_COORDINATE - width + 1, -MAX_COORDINATE, width, height);
        let grid = open(region);
        let ends = [region.cells().next().unwrap(), region.cells().last().unwrap()];
        for (from, to) in [(ends[0], ends[1]), (ends[1], ends[0])] {
            assert_eq!(visible_cells(&grid, from, ANY).len() as u64, region.area());
            assert!(can_see(&grid, from, to, Radius::new(i64::MAX).unwrap()));
        }
    }
}

#[test]
fn shadows_are_exact_at_the_greatest_distance() {
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let mut grid = open(Rect::new(0, 0, MAX_SIDE, 9));
        for _ in 0..12 {
            grid.set_solid(any_cell(&mut rng, grid.region()), true).unwrap();
        }
        let origin = Cell::new(rng.choice([0, MAX_SIDE - 1]).unwrap(), rng.i32(0..9));
        assert!(set_of(visible_cells(&grid, origin, ANY)) == plain_view(&grid, origin), "{seed}");
    }
}

#[test]
fn nothing_is_seen_from_or_in_the_outside() {
    let (grid, inside) = (open(Rect::new(0, 0, 5, 5)), Cell::new(2, 2));
    let cone = Cone::new(Point::new(1.0, 0.0), TAU).unwrap();
    for outside in [Cell::new(-1, 2), Cell::new(i32::MAX, i32::MIN)] {
        assert_eq!(visible_cells(&grid, outside, ANY), []);
        assert_eq!(visible_cone(&grid, outside, ANY, &cone), []);
        assert_eq!(visibility_mask(&grid, &[outside], ANY), [0; 25]);
        assert_eq!(cast_ray_fan(&grid, outside, ANY, 9, Aim::Border), Ok(vec![]));
        assert_eq!(cast_ray(&grid, outside, inside, 9, LineMode::Diagonal).count(), 0);
        assert!(!is_line_clear(&grid, outside, inside, LineMode::Diagonal));
        assert!(!can_see(&grid, outside, inside, ANY) && !can_see(&grid, inside, outside, ANY));
    }
    for mode in MODES {
        let far = Cell::new(2_000_000_000, 2);
        assert_eq!(cast_ray(&grid, inside, far, u64::MAX, mode).count(), 3);
        assert!(!is_line_clear(&grid, inside, far, mode));
    }
    assert_eq!(visible_cells(&Grid::default(), Cell::new(0, 0), ANY), []);
}

#[test]
fn bad_arguments_are_refused() {
    assert_eq!(Radius::new(-2), Err(SightError::Radius(-2)));
    for (x, y) in [(0.0, 0.0), (f64::NAN, 1.0), (1.0, f64::NAN), (1.0, f64::INFINITY)] {
        assert!(matches!(Cone::new(Point::new(x, y), 1.0), Err(SightError::Direction(_))));
    }
    for angle in [-0.1, f64::NAN] {
        assert!(matches!(Cone::new(Point::new(1.0, 0.0), angle), Err(SightError::Angle(_))));
    }
    let fan = |height| {
        let mut grid = open(Rect::new(0, 0, 512, height));
        grid.fill_solid(grid.region(), true).unwrap();
        cast_ray_fan(&grid, Cell::new(0, 0), ANY, 0, Aim::EveryCell)
    };
    assert_eq!(fan(512), Ok(vec![]));
    assert_eq!(fan(513), Err(SightError::TooManyTargets(512 * 513)));
}
