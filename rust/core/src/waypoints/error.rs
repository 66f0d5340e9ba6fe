use crate::graph::Position;

/// Why waypoints refused a call. They are as they were before.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum WaypointError {
    #[error("the id is {0}, but it must be 0 or more")]
    NegativeId(i64),
    #[error("there is no point {0}; add it first")]
    UnknownId(i64),
    #[error("the position of point {id} is {position:?}, but it must be finite")]
    Position { id: i64, position: Position },
    #[error("both ends are point {0}, but an edge must join two points")]
    EdgeToItself(i64),
    #[error("the cost is {0:?}, but it must be from 0 to 1e9, or -1 for the distance")]
    Cost(f64),
    #[error("there are {ids} ids and {positions} positions, but each id needs one position")]
    PositionCount { ids: usize, positions: usize },
    #[error("there are {0} ids, but pairs need an even number")]
    OddPairs(usize),
}
