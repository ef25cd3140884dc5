//! Explains a failure by experiment. `check` calls this once the failing case has been shrunk.
//!
//! [`diagnose`] looks for a mistake of the catalogue that behaves just as the subject does on hundreds of cases. If
//! none does, [`measure_condition`] looks for something that the failing games have in common, such as "a turn on an
//! apple".

mod condition;
mod observer;
mod term;
mod theory;

pub use condition::{Condition, measure_condition};
pub use term::{Quantity, Term};
pub use theory::{Diagnosis, Theory, diagnose};
