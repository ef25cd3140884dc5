//! Parses a solution with tree-sitter, and presents its syntax tree in the same terms for every language. `fix` uses it
//! to edit solutions, `program::prepare` to adapt them before a build, and `document` to analyse the code in notebooks
//! and Markdown files.
//!
//! - `node` has the tree and the ways to walk it.
//! - `role` gives each node a *role*: a category, such as loop or call, that all the grammars share.
//! - `splice` changes the text. A *splice* replaces one range of bytes with new text.
//! - `variables` finds a program's variables and their scopes.

mod node;
mod role;
mod splice;
mod variables;

pub use node::{Node, Tree};
pub use role::{Grammar, Role};
pub use splice::{Splice, spliced};
pub use variables::{Variable, is_binding, variables};
