//! The body of waypoints: the points, then the edges of each.

use super::StoredError;
use super::frame::{Reader, Tag, Writer};
use crate::graph::Position;
use crate::waypoints::Waypoints;

const TAG: Tag = *b"BLWP";

/// The stored form of waypoints. Equal graphs give equal bytes.
pub fn write_waypoints(waypoints: &Waypoints) -> Vec<u8> {
    let mut writer = Writer::default();
    let ids = waypoints.ids();
    let point = |&id| Some((id, waypoints.position(id).ok()?, waypoints.is_disabled(id).ok()?));
    writer.put_each(ids.iter().filter_map(point));
    for id in ids {
        writer.put_each(waypoints.edges(id).into_iter().flatten());
    }
    writer.seal(TAG)
}

/// The waypoints that [`write_waypoints`] stored.
///
/// # Errors
/// If `data` is cut short, damaged or from a newer version.
pub fn read_waypoints(data: &[u8]) -> Result<Waypoints, StoredError> {
    let mut reader = Reader::open(data, TAG)?;
    let (mut points, mut last) = (Vec::new(), None);
    reader.take_each(|point: (i64, Position, bool)| {
        points.push(point);
        ascend(&mut last, point.0)
    })?;
    let mut waypoints = Waypoints::from_points(&points)?;
    for (from, ..) in points {
        // In any other order, each edge would shift all those before it.
        let mut last = None;
        reader.take_each(|(to, cost)| {
            ascend(&mut last, to)?;
            Ok(waypoints.connect(from, to, false, cost)?)
        })?;
    }
    reader.close()?;
    Ok(waypoints)
}

fn ascend(last: &mut Option<i64>, id: i64) -> Result<(), StoredError> {
    let is_above = last.replace(id) < Some(id);
    is_above.then_some(()).ok_or(StoredError::Malformed("its ids do not ascend"))
}
