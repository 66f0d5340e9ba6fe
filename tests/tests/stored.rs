//! The stored forms: all comes back, and what is damaged is refused.

use std::sync::Arc;

use beeline_core::geometry::{Cell, CellShape, Layout, Point, Rect};
use beeline_core::grid::{DiagonalMode, Grid, Sight};
use beeline_core::routing::find_route;
use beeline_core::stored::{read_grid, read_waypoints, write_grid, write_waypoints};
use beeline_core::waypoints::Waypoints;
use beeline_tests::framing::{WAYPOINTS, body_of, sealed};
use beeline_tests::random::{Dice, seeds};
use fastrand::Rng;

fn stored(grid: &Grid) -> Vec<u8> {
    write_grid(grid, &Layout::default())
}

fn refusal(data: &[u8]) -> String {
    read_grid(data).err().expect("the data is refused").to_string()
}

fn assert_same(copy: &Grid, grid: &Grid) {
    assert_eq!(copy.region(), grid.region());
    assert_eq!(copy.diagonal_mode(), grid.diagonal_mode());
    assert_eq!(copy.diagonal_cost(), grid.diagonal_cost());
    assert!(copy.blocked_steps().eq(grid.blocked_steps()));
    assert!(copy.links().eq(grid.links()));
    for cell in grid.region().cells() {
        let facts = |grid: &Grid| {
            let sight = (grid.sight(cell), grid.is_opaque(cell));
            (grid.cost(cell), grid.remembered_cost(cell), grid.terrain(cell), sight)
        };
        assert_eq!(facts(copy), facts(grid), "at {cell}");
    }
}

/// `data` with its body rewritten by `edit`, under a checksum that matches.
fn rewritten(data: &[u8], edit: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut body = body_of(data);
    edit(&mut body);
    sealed(&data[..8], &body)
}

fn small_grid() -> Grid {
    let mut grid = Grid::new(Rect::new(-1, -1, 5, 4), DiagonalMode::Always).unwrap();
    grid.set_cost(Cell::new(0, 0), 2.5).unwrap();
    grid.set_solid(Cell::new(1, 0), true).unwrap();
    grid.set_step_blocked(Cell::new(2, 1), Cell::new(2, 2), true).unwrap();
    grid.add_link(Cell::new(-1, -1), Cell::new(3, 2), 0.5).unwrap();
    grid
}

fn random_waypoints(rng: &mut Rng, count: i64) -> Waypoints {
    let mut waypoints = Waypoints::default();
    let mut ids: Vec<i64> = (0..count).map(|index| index * 1_000_000_007).collect();
    rng.shuffle(&mut ids);
    for &id in &ids {
        waypoints.add_point(id, [rng.f32(), -rng.f32(), 1e6 * rng.f32()]).unwrap();
        waypoints.set_disabled(id, rng.u8(..5) == 0).unwrap();
    }
    for _ in 0..3 * count {
        let [from, to] = [(); 2].map(|()| ids[rng.usize(..ids.len())]);
        let cost = [None, Some(0.0), Some(rng.f64())][rng.usize(..3)];
        if from != to {
            waypoints.connect(from, to, rng.bool(), cost).unwrap();
        }
    }
    waypoints
}

#[test]
fn a_stored_grid_has_the_same_cells_and_routes() {
    for seed in seeds(300) {
        let mut dice = Dice::with_edges(seed);
        let model = dice.model();
        let mut grid = model.grid.clone();
        for _ in 0..seed % 5 {
            grid.set_sight(dice.cell(model.region), dice.pick(&[Sight::Clear, Sight::Opaque]))
                .unwrap();
        }
        let shapes = [CellShape::Square, CellShape::IsometricRight, CellShape::IsometricDown];
        let (cell_size, origin) = (Point::new(0.1, 32.0), Point::new(-7.5, dice.rng.f64()));
        let layout = Layout { cell_size, shape: dice.pick(&shapes), origin };

        let data = write_grid(&grid, &layout);
        let (copy, copied_layout) = read_grid(&data).unwrap();
        assert_same(&copy, &grid);
        assert_eq!(copied_layout, layout);
        assert_eq!(write_grid(&copy, &layout), data);
        for _ in 0..5 {
            let (from, to) = (dice.end(&model), dice.end(&model));
            let options = Arc::new(dice.options(&model));
            let [ours, theirs] = [&copy, &grid].map(|grid| find_route(grid, from, to, &options));
            assert!(ours.cells().eq(theirs.cells()), "seed {seed}");
        }
    }
}

#[test]
fn palettes_of_every_width_come_back() {
    let region = Rect::new(0, 0, 1100, 65);
    for kinds in [1, 2, 3, 4, 5, 16, 17, 256, 257, 65_536, 65_537] {
        let mut grid = Grid::new(region, DiagonalMode::Never).unwrap();
        let costs: Vec<_> = (0..region.area()).map(|cell| 2.0 + (cell % kinds) as f64).collect();
        grid.set_costs(region, &costs).unwrap();
        assert_same(&read_grid(&stored(&grid)).unwrap().0, &grid);
    }
}

#[test]
fn grids_with_no_cells_come_back() {
    for region in [Rect::default(), Rect::new(-3, 4, 7, 0), Rect::new(0, 0, 0, 200)] {
        let mut grid = small_grid();
        grid.set_empty_region(region).unwrap();
        assert_same(&read_grid(&stored(&grid)).unwrap().0, &grid);
    }
}

#[test]
fn a_megacell_of_random_walls_is_small() {
    let (region, mut rng) = (Rect::new(0, 0, 1024, 1024), Rng::with_seed(1));
    let mut grid = Grid::new(region, DiagonalMode::Never).unwrap();
    grid.set_costs(region, &region.cells().map(|_| f64::from(rng.bool())).collect::<Vec<_>>())
        .unwrap();
    assert!(stored(&grid).len() < 135_000);
}

#[test]
fn stored_waypoints_have_the_same_points_and_edges() {
    for seed in seeds(100) {
        let waypoints = random_waypoints(&mut Rng::with_seed(seed), 2 * seed as i64 % 200);
        let copy = read_waypoints(&write_waypoints(&waypoints)).unwrap();
        assert_eq!(copy.ids(), waypoints.ids());
        assert_eq!(copy.closest_point([0.5; 3]), waypoints.closest_point([0.5; 3]));
        for id in waypoints.ids() {
            assert_eq!(copy.position(id), waypoints.position(id));
            assert_eq!(copy.is_disabled(id), waypoints.is_disabled(id));
            assert!(copy.edges(id).unwrap().eq(waypoints.edges(id).unwrap()));
        }
    }
}

#[test]
fn every_cut_and_every_flipped_bit_is_refused() {
    let grid = stored(&small_grid());
    let waypoints = write_waypoints(&random_waypoints(&mut Rng::with_seed(1), 4));
    let is_refused = |data: &[u8]| read_grid(data).is_err() && read_waypoints(data).is_err();
    for data in [&grid, &waypoints] {
        assert!(!is_refused(data));
        for byte in 0..data.len() {
            assert!(is_refused(&data[..byte]));
            for bit in 0..8 {
                let mut damaged = data.clone();
                damaged[byte] ^= 1 << bit;
                assert!(is_refused(&damaged));
            }
        }
    }
    assert!(refusal(&waypoints).contains("BLGR"));
}

#[test]
fn a_newer_version_says_so() {
    let mut data = stored(&small_grid());
    data[4] = 2;
    assert!(refusal(&data).contains("format version 2"));
}

#[test]
fn huge_claims_are_refused() {
    let data = stored(&small_grid());
    let with_sides = |side: i32| {
        rewritten(&data, |body| body[8..16].copy_from_slice(&side.to_le_bytes().repeat(2)))
    };
    assert!(refusal(&with_sides(i32::MAX)).contains("each side must be"));
    assert!(refusal(&with_sides(16_384)).contains("at most 67108864"));
    assert!(refusal(&with_sides(-5)).contains("negative"));
    assert!(refusal(&with_sides(1000)).contains("damaged"));
    assert!(refusal(&rewritten(&data, |body| body.push(0))).contains("past its end"));

    let none = write_waypoints(&Waypoints::default());
    assert!(read_waypoints(&rewritten(&none, |body| body.fill(0xff))).is_err());
}

#[test]
fn a_body_that_is_wrong_under_a_right_checksum_gives_an_error_or_a_valid_map() {
    let grid = stored(&small_grid());
    let waypoints = write_waypoints(&random_waypoints(&mut Rng::with_seed(1), 4));
    for seed in seeds(1500) {
        let mut rng = Rng::with_seed(seed);
        let mut damage = |body: &mut Vec<u8>| {
            let place = rng.usize(..body.len());
            body[place] = [0, 1, 0x7f, 0x80, 0xff, rng.u8(..)][rng.usize(..6)];
        };
        if let Ok((grid, layout)) = read_grid(&rewritten(&grid, &mut damage)) {
            assert_same(&read_grid(&write_grid(&grid, &layout)).unwrap().0, &grid);
        }
        if let Ok(waypoints) = read_waypoints(&rewritten(&waypoints, &mut damage)) {
            assert!(read_waypoints(&write_waypoints(&waypoints)).is_ok());
        }
    }
}

#[test]
fn points_and_edges_out_of_order_are_refused() {
    let read = |ids: [i64; 3], targets: [i64; 2]| {
        let mut body = 3_u32.to_le_bytes().to_vec();
        body.extend(ids.iter().flat_map(|id| [&id.to_le_bytes()[..], &[0; 13]].concat()));
        body.extend(2_u32.to_le_bytes());
        body.extend(targets.iter().flat_map(|id| [&id.to_le_bytes()[..], &[0]].concat()));
        body.extend([0; 8]);
        read_waypoints(&sealed(WAYPOINTS, &body)).map_err(|error| error.to_string())
    };
    assert!(read([0, 1, 2], [1, 2]).unwrap().edges(0).unwrap().eq([(1, None), (2, None)]));
    for (ids, targets) in
        [([0, 2, 1], [1, 2]), ([0, 1, 1], [1, 2]), ([0, 1, 2], [2, 1]), ([0, 1, 2], [1, 1])]
    {
        assert!(read(ids, targets).is_err_and(|error| error.contains("do not ascend")));
    }
    assert!(read([-1, 1, 2], [1, 2]).is_err_and(|error| error.contains("the id is -1")));
}
