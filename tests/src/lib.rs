//! A plain oracle, and the maps on which the tests compare the core with it.
