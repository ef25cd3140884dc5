//! Finds the files that the user means, and works out what they hold. The commands call this on their path arguments.
//!
//! `walk` lists the files below a folder, and `solutions` picks out the Snake solutions with the help of `recognise`.
//! `answers` pairs case files with answer files. `fuzzer` and `fuzzer_log` recognise libFuzzer's files and read its
//! logs.

mod answers;
mod fuzzer;
mod fuzzer_log;
mod recognise;
mod solutions;
mod walk;

pub use answers::{answers_beside, case_beside};
pub use fuzzer::{fuzz_target_folder, is_fuzzer_file, target_of_folder};
pub use fuzzer_log::{logged_inputs, logged_target};
pub use recognise::is_document_with_solution;
pub use solutions::SolutionSelection;
pub use walk::case_files;
