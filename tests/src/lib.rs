//! A plain oracle, and the maps on which the tests compare the core with it.

pub mod framing;
pub mod model;
pub mod oracle;
pub mod published;
pub mod random;
pub mod scenery;
