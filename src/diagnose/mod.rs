//! Explains a failure: by the catalogued mistakes that fit it, or else by when it happens.

mod condition;
mod observer;
mod term;
mod theory;

pub use condition::{Condition, measure_condition};
pub use term::{Quantity, Term};
pub use theory::{Diagnosis, Theory, diagnose};
