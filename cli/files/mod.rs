//! The user's files: which of a folder's are meant, and what they hold.

mod answers;
mod fuzzer;
mod fuzzer_log;
mod recognise;
mod solutions;
mod walk;

pub use answers::{answers_beside, case_beside};
pub use fuzzer::{folder_in_store, is_fuzzer_file, target_of_folder};
pub use fuzzer_log::{logged_inputs, logged_target};
pub use recognise::is_document_with_solution;
pub use solutions::Selection;
pub use walk::case_files;
