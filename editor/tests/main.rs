//! The editor's tests, in one binary so that they link once.

mod common;

mod check;
mod check_properties;
mod new;
