//! Checks, for each kind of edit, that `propose` lists the expected edit of a small source.

use super::*;
use crate::syntax::Grammar::{self, C, Java, JavaScript, Python};

/// Asserts that an edit of `kind` turns the first `old` in `source` into `new`.
#[track_caller]
fn proposes(kind: EditKind, grammar: Grammar, source: &str, old: &str, new: &str) {
    let tree = Tree::parse(grammar, source.into());
    let edits = propose(
        &tree,
        &Hints::default(),
        FixBudget::starting_now(Some(std::time::Duration::from_secs(3_600))),
    );
    let of_kind = edits.iter().filter(|edit| edit.kind == kind);
    let texts: Vec<String> = of_kind.map(|edit| tree.with(&edit.splices)).collect();
    assert!(
        source.contains(old) && texts.contains(&source.replacen(old, new, 1)),
        "{texts:#?}"
    );
}

const GAME: &str = "\
board = [[0] * 9 for _ in range(9)]
r, c = 1, 1
while True:
    if board[r][c] == 2:
        break
    board[r][c] = 2
    c += 1
";

#[test]
fn an_operator_is_replaced_in_one_place_or_for_both_axes() {
    let source = "print(r < n and c < n)\n";
    proposes(EditKind::Operator, Python, source, "r <", "r <=");
    proposes(
        EditKind::Operator,
        Python,
        source,
        "r < n and c <",
        "r <= n and c <=",
    );
}

#[test]
fn a_constant_goes_up_or_down() {
    proposes(EditKind::Constant, JavaScript, "let row = 0;", "0", "1");
    proposes(
        EditKind::Constant,
        JavaScript,
        "let t = 0; print(t + 1);",
        "t + 1",
        "t",
    );
}

#[test]
fn a_size_grows_to_what_the_limits_need() {
    proposes(
        EditKind::Size,
        C,
        "int board[100][100];",
        "[100][100]",
        "[101][101]",
    );
    proposes(EditKind::Size, C, "char turns[1000];", "1000", "10001");
}

#[test]
fn a_name_becomes_one_like_it() {
    proposes(
        EditKind::Name,
        Python,
        "x, nx = 1, 2\nprint(x)\n",
        "print(x)",
        "print(nx)",
    );
    proposes(
        EditKind::Name,
        Python,
        "body = []\nbody.pop()\n",
        "pop",
        "popleft",
    );
}

#[test]
fn a_row_and_a_column_are_swapped() {
    proposes(
        EditKind::Swap,
        Python,
        GAME,
        "board[r][c] = 2",
        "board[c][r] = 2",
    );
}

#[test]
fn a_look_into_a_container_gets_a_guard() {
    let source = "void f(queue<int> q, int t) { if (q.front() == t) t++; }";
    proposes(
        EditKind::Guard,
        C,
        source,
        "q.front()",
        "!q.empty() && q.front()",
    );
}

#[test]
fn the_start_cell_is_marked_before_the_game() {
    proposes(
        EditKind::SetUp,
        Python,
        GAME,
        "while",
        "board[1][1] = 2\nwhile",
    );
}

#[test]
fn a_statement_is_inserted_in_the_game() {
    proposes(
        EditKind::Insertion,
        Python,
        GAME,
        "c += 1\n",
        "c += 1\n    board[r][c] = 0\n",
    );
}

#[test]
fn a_statement_moves_past_its_neighbour() {
    proposes(
        EditKind::Move,
        Python,
        GAME,
        "board[r][c] = 2\n    c += 1",
        "c += 1\n    board[r][c] = 2",
    );
}

#[test]
fn a_statement_is_deleted() {
    proposes(
        EditKind::Deletion,
        Python,
        GAME,
        "    board[r][c] = 2\n",
        "",
    );
}

#[test]
fn a_trap_of_the_language_is_replaced_by_what_was_meant() {
    let source = "class A { void f(int d, String s) { if (s == \"L\") d = (d - 1) % 4; } }";
    proposes(
        EditKind::Trap,
        Java,
        source,
        "s == \"L\"",
        "s.equals(\"L\")",
    );
    proposes(EditKind::Trap, Java, source, "(d - 1)", "(d + 3)");
}
