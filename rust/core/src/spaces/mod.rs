//! What the search loop walks.

mod aim;
mod arrival;
mod flood;
mod jumps;
mod links;
mod memo;
mod pool;
mod pruning;
mod rays;
mod scan;
mod spot_records;
mod steps;

pub(crate) use aim::Aim;
pub(crate) use arrival::{Arrival, Via};
pub(crate) use flood::{Cells, Flood};
pub(crate) use jumps::{JumpCursor, Jumps, learn_jumps};
pub(crate) use memo::Memo;
pub(crate) use pool::Lent;
pub(crate) use pruning::Pruning;
pub(crate) use rays::{RayCursor, Rays};
pub(crate) use spot_records::{Scratch, SpotIndex, SpotRecords};
pub(crate) use steps::{StepCursor, Steps};
