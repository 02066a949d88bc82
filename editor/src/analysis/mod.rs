//! What can be known of a level: its problems, its difficulty, and new levels that pass both.

pub mod balance;
pub mod check;
pub mod generate;
pub mod starter;
