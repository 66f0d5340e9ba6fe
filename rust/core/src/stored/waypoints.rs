//! The body of waypoints: the points, then the edges of each.

use super::{Reader, StoredError, Tag, Writer};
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
    let (mut ids, mut positions, mut disabled) = (Vec::new(), Vec::new(), Vec::new());
    reader.take_each(|(id, position, is_disabled): (i64, Position, bool)| {
        if ids.last().is_some_and(|&last| last >= id) {
            return Err(StoredError::Malformed("its ids do not ascend"));
        }
        ids.push(id);
        positions.push(position);
        disabled.extend(is_disabled.then_some(id));
        Ok(())
    })?;

    let mut waypoints = Waypoints::default();
    waypoints.add_points(&ids, &positions)?;
    for id in disabled {
        waypoints.set_disabled(id, true)?;
    }
    for from in ids {
        reader.take_each(|(to, cost)| Ok(waypoints.connect(from, to, false, cost)?))?;
    }
    reader.close()?;
    Ok(waypoints)
}
