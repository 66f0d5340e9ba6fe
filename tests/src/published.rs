//! The Moving AI benchmark files, and the edit traces of the Grid-based Path Planning Competition.

use std::error::Error;
use std::path::{Path, PathBuf};

use beeline_core::geometry::{Cell, Rect};
use beeline_core::grid::DiagonalMode;
use movingai::Map2D;
use movingai::parser::{parse_map_file, parse_scen_file};

use crate::model::{Edit, Model};

/// Any failure to read or match a file.
pub type Outcome<T> = Result<T, Box<dyn Error>>;

/// One line of a scenario file or a trace.
pub enum Event {
    /// A change to the map.
    Edit(Edit),
    /// A start, a goal and the published length of the cheapest route.
    Query(Cell, Cell, f64),
}

/// A map, and what happens on it.
pub struct Script {
    /// The map before the first event.
    pub model: Model,
    /// In order.
    pub events: Vec<Event>,
}

/// The files in `folder` whose names end in `.scen`, in order.
///
/// # Errors
/// If the folder cannot be read or has none.
pub fn scenario_files(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let entries = folder.read_dir().map_err(|error| format!("{}: {error}", folder.display()))?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Outcome<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "scen"));
    files.sort();
    if files.is_empty() {
        return Err(format!("{} has no .scen files", folder.display()).into());
    }
    Ok(files)
}

/// Reads `NAME.map.scen` and the `NAME.map` beside it.
///
/// # Errors
/// If either cannot be read.
pub fn read_scenarios(file: &Path) -> Outcome<Script> {
    let map = parse_map_file(&file.with_extension(""))?;
    let mut model = open_ground(map.width() as i32, map.height() as i32);
    let costs =
        model.region.cells().map(|cell| cost_of(*map.get((cell.x as usize, cell.y as usize))));
    model.apply(&Edit::SetCosts(model.region, costs.collect()));
    let cell = |(x, y)| Cell::new(x as i32, y as i32);
    let queries = parse_scen_file(file)?.into_iter();
    let events = queries.map(|query| {
        Event::Query(cell(query.start_pos), cell(query.goal_pos), query.optimal_length)
    });
    Ok(Script { model, events: events.collect() })
}

/// Reads a trace, `NAME.scen`, and the `NAME.patch` beside it.
///
/// # Errors
/// If either cannot be read.
pub fn read_trace(file: &Path) -> Outcome<Script> {
    let patch_text = std::fs::read_to_string(file.with_extension("patch"))?;
    let patches: Vec<Vec<&str>> = patch_text.split("\nmap").skip(1).map(patch_rows).collect();
    let (mut width, mut height, mut events) = (0, 0, Vec::new());
    for line in std::fs::read_to_string(file)?.lines() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["width", value] => width = value.parse()?,
            ["height", value] => height = value.parse()?,
            ["P", _, patch, x, y] => {
                let rows = patches.get(patch.parse::<usize>()?).ok_or("no such patch")?;
                let rect =
                    Rect::new(x.parse()?, y.parse()?, rows[0].len() as i32, rows.len() as i32);
                events.push(Event::Edit(Edit::SetCosts(
                    rect,
                    rows.concat().chars().map(cost_of).collect(),
                )));
            }
            ["Q", _, x, y, goal_x, goal_y, length] => {
                let (start, goal) = (
                    Cell::new(x.parse()?, y.parse()?),
                    Cell::new(goal_x.parse()?, goal_y.parse()?),
                );
                events.push(Event::Query(start, goal, length.parse()?));
            }
            _ => {}
        }
    }
    Ok(Script { model: open_ground(width, height), events })
}

fn patch_rows(text: &str) -> Vec<&str> {
    text.split_whitespace().take_while(|&word| word != "patch").collect()
}

fn open_ground(width: i32, height: i32) -> Model {
    Model::new(Rect::new(0, 0, width, height), DiagonalMode::OnlyIfNoObstacles)
}

fn cost_of(symbol: char) -> f64 {
    f64::from(symbol == '.')
}
