//! A solution's syntax tree, in terms that are the same for every language.

mod node;
mod role;
mod splice;
mod variables;

pub use node::{Node, Tree};
pub use role::{Grammar, Role};
pub use splice::{Splice, spliced};
pub use variables::{Variable, is_binding, variables};
