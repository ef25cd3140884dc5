//! Adapts C and C++ sources, and recognises C++ in a `.c` file. The table in `languages` calls for both.

use super::{PreparedSource, literals};
use crate::syntax::{Node, Role};
use crate::text::pattern;

/// Empties the command of `system("pause")` and `system("cls")`. The judge has no such commands and prints nothing for
/// them, so they must not run here.
pub fn c_like(prepared: &mut PreparedSource) {
    let Some(tree) = prepared.source.tree() else {
        return;
    };
    let is_for_a_console = |text: &Node<'_>| {
        let calls_system = text
            .parent()
            .parent()
            .child("function")
            .is_some_and(|name| name.text().ends_with("system"));
        calls_system && pattern!(r#"(?i)^"(pause|cls)\b"#).is_match(text.text())
    };
    let changes: Vec<_> = tree
        .all(Role::Text)
        .filter(is_for_a_console)
        .map(|text| text.replaced("\"\""))
        .collect();
    prepared.source.apply(&changes);
}

/// Whether a source that does not compile as C seems to be C++, going by its code or the compiler's complaint.
pub fn looks_like_cpp(prepared: &PreparedSource, complaint: &str) -> bool {
    let cpp_only = pattern!(r"#\s*include\s*<(\w+|bits/stdc\+\+\.h)>|\b(namespace|template)\b|::");
    cpp_only.is_match(&literals::code_only(&prepared.source))
        || pattern!(
            r"unknown type name|\b(true|false|new)\W+undeclared|undeclared identifier '(true|false|new)'"
        )
        .is_match(complaint)
}

/// The text of a substitute for `bits/stdc++.h`. Only GCC's library has that header, so Apple's compiler and others
/// that use libc++ need this.
pub fn all_standard_headers() -> String {
    let headers = "algorithm array bitset cassert cctype cfloat chrono climits cmath complex cstdint cstdio cstdlib \
        cstring ctime deque forward_list fstream functional iomanip iostream iterator limits list map memory numeric \
        optional queue random set sstream stack string string_view tuple unordered_map unordered_set utility vector";
    headers
        .split_whitespace()
        .map(|header| format!("#include <{header}>\n"))
        .collect()
}
