/// How a search stands, or how it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It has not ended.
    Pending,
    /// The route reaches the goal.
    Found,
    /// There is no route; the reason says why.
    NoRoute,
    /// The map changed first.
    Stale,
    /// It needed more than `max_items`.
    LimitExceeded,
    /// The route falls short of the goal; the reason says why.
    Partial,
    /// It was cancelled.
    Cancelled,
    /// It was misused.
    Failed,
}

/// Why a route does not reach its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It does, or the status says why not.
    None,
    /// The start is closed, or not on the map.
    StartBlocked,
    /// The goal is closed, or not on the map.
    GoalBlocked,
    /// No way leads to the goal.
    Unreachable,
    /// `max_cost` cut it short.
    TooCostly,
}
