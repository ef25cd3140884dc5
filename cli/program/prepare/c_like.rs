//! What C and C++ sources need.

use super::{PreparedSource, literals};
use crate::syntax::{Node, Role};
use crate::text::pattern;

/// On the judge `system("pause")` finds no such command and prints nothing, so none is run here.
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

pub fn looks_like_cpp(prepared: &PreparedSource, complaint: &str) -> bool {
    let cpp_only = pattern!(r"#\s*include\s*<(\w+|bits/stdc\+\+\.h)>|\b(namespace|template)\b|::");
    cpp_only.is_match(&literals::code_only(&prepared.source))
        || pattern!(
            r"unknown type name|\b(true|false|new)\W+undeclared|undeclared identifier '(true|false|new)'"
        )
        .is_match(complaint)
}

/// The header that only GCC's library has, for Apple's compiler and others that use libc++.
pub fn all_standard_headers() -> String {
    let headers = "algorithm array bitset cassert cctype cfloat chrono climits cmath complex cstdint cstdio cstdlib \
        cstring ctime deque forward_list fstream functional iomanip iostream iterator limits list map memory numeric \
        optional queue random set sstream stack string string_view tuple unordered_map unordered_set utility vector";
    headers
        .split_whitespace()
        .map(|header| format!("#include <{header}>\n"))
        .collect()
}
