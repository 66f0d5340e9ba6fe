use super::{MAX_CELLS, MAX_COORDINATE, MAX_SIDE};
use crate::geometry::{Cell, MAX_RETURNED_CELLS, Rect};

/// Why a grid refused a call. The grid is as it was before.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum GridError {
    #[error("the region is {0}, but each side must be 1 to {MAX_SIDE} cells")]
    Side(Rect),
    #[error("the region {0} has {count} cells, but a grid holds at most {MAX_CELLS}", count = .0.area())]
    TooManyCells(Rect),
    #[error("the region is {0}, but its coordinates must lie within {MAX_COORDINATE} of zero")]
    TooFar(Rect),
    #[error("{0} has a negative size; use Rect2i.abs()")]
    NegativeSize(Rect),
    #[error("{0} has {count} cells, but at most {MAX_RETURNED_CELLS}, or the whole grid, can be returned", count = .0.area())]
    RectTooLarge(Rect),
    #[error("cell {cell} is outside the region {region}")]
    CellOutside { cell: Cell, region: Rect },
    #[error("{rect} must lie inside the region {region}")]
    RectOutside { rect: Rect, region: Rect },
    #[error("{rect} needs {needed} values, one for each cell, but got {count}", needed = .rect.area())]
    ValueCount { rect: Rect, count: usize },
    #[error("the cost is {0:?}, but {COST_RULE}")]
    Cost(f64),
    #[error("the cost at index {index} is {cost:?}, but {COST_RULE}")]
    CostAt { index: usize, cost: f64 },
    #[error("the legend gives {symbol:?} the cost {cost:?}, but {COST_RULE}")]
    LegendCost { symbol: char, cost: f64 },
    #[error("diagonal_cost is {0:?}, but it must be from 1 to 2")]
    DiagonalCost(f64),
    #[error("{from} and {to} must be orthogonal neighbours")]
    NotAStep { from: Cell, to: Cell },
    #[error("the cost is {0:?}, but a link's cost must be from 0.001 to 1e9")]
    LinkCost(f64),
    #[error("both ends are {0}, but a link must join two cells")]
    LinkToItself(Cell),
    #[error("the text is empty, but a map needs at least one row")]
    EmptyText,
    #[error("row {row}, column {column} (counting from 1): the row has {length} cells, but the first has {width}; all rows must be equally long", column = std::cmp::min(length, width) + 1)]
    RaggedRow { row: usize, length: usize, width: usize },
    #[error(
        "row {row}, column {column} (counting from 1): unknown character {symbol:?}; use '.', '#' or '1' to '9', or add it to the legend"
    )]
    UnknownSymbol { row: usize, column: usize, symbol: char },
}

const COST_RULE: &str = "a cost must be from 0.001 to 1e9, or 0 or INF for a wall";
