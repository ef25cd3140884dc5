//! Which blocks make up the Snake solution. They are only read, since the others may do anything.

use std::collections::BTreeSet;

use crate::syntax::{Grammar, Node, Role, Tree, is_binding, variables};
use crate::text::pattern;

/// A cell or a fenced block.
#[derive(Clone)]
pub struct Block {
    /// A cell's number, or the line of the file on which a block's code starts.
    pub number: usize,
    /// That of a source file in its language.
    pub extension: &'static str,
    pub code: String,
    /// The words between it and the block before.
    pub introduction: String,
}

/// What a block of a script gives to the others, and takes from them.
#[derive(Default)]
struct Outline {
    defines: BTreeSet<String>,
    needs: BTreeSet<String>,
    /// It does more than import and define.
    acts: bool,
}

impl Outline {
    fn of(block: &Block) -> Self {
        let Some(grammar) =
            Grammar::of_file(block.extension).filter(|grammar| !grammar.has_types())
        else {
            return Self::default();
        };
        let tree = Tree::parse(grammar, block.code.clone());
        let (own, is_imported) = (variables(&tree), |name: Node<'_>| {
            name.upwards().any(|node| node.kind().contains("import"))
        });
        let is_global = |name: &Node<'_>| {
            name.upwards()
                .skip(1 + usize::from(name.field() == "name"))
                .all(|node| !node.is(Role::Function) && !node.kind().ends_with("comprehension"))
        };
        let is_bound = |name: &Node<'_>| {
            let is_own = |other: Node<'_>| other.text() == name.text() && is_binding(other);
            own.iter().any(|variable| {
                variable.name == name.text() && variable.is_visible(name.span().start, *name)
            }) || name.upwards().any(|node| {
                (node.kind().ends_with("comprehension") || node.kind() == "generator_expression")
                    && node.all(Role::Name).any(is_own)
            }) || tree.all(Role::Name).any(|other| {
                other.text() == name.text()
                    && (is_imported(other) || other.field() == "name" && is_binding(other))
            })
        };
        let names = || tree.all(Role::Name);
        let text = |name: Node<'_>| name.text().to_owned();
        let only_defines = |statement: &Node<'_>| {
            statement.kind().contains("import")
                || matches!(statement.role(), Role::Function | Role::Class)
                || statement.text().contains("stdin.readline") && !statement.text().contains('(')
        };
        Self {
            defines: names()
                .filter(|name| is_imported(*name) || is_binding(*name) && is_global(name))
                .map(text)
                .collect(),
            needs: names()
                .filter(|name| !is_binding(*name) && name.field() != "name" && !is_bound(name))
                .map(text)
                .collect(),
            acts: !tree.root().parts().iter().all(only_defines),
        }
    }
}

/// The blocks of the likeliest solution, and the numbers of other blocks that look like a whole one.
pub fn solution(blocks: &[Block]) -> Option<(Vec<Block>, Vec<usize>)> {
    let outlines: Vec<Outline> = blocks.iter().map(Outline::of).collect();
    let mut found = Vec::new();
    for (at, block) in blocks.iter().enumerate() {
        if pattern!(r#"["'][DL]["']"#).is_match(&block.code) || blocks.len() == 1 {
            let parts = with_what_it_needs(at, blocks, &outlines);
            found.push((likeness(&parts), block.number, parts));
        }
    }
    let best = found
        .iter()
        .max_by_key(|(likeness, number, _)| (*likeness, *number))?;
    let rivals = found
        .iter()
        .filter(|other| other.0 == best.0 && best.2.iter().all(|part| part.number != other.1));
    Some((best.2.clone(), rivals.map(|other| other.1).collect()))
}

fn prints(code: &str) -> bool {
    pattern!(r"print|cout|stdout|console\.log|\.write").is_match(code)
}

/// Whether it is of this problem, whether it is a whole program, and whether its only letters are the two turns.
fn likeness(parts: &[Block]) -> (bool, bool, bool) {
    let code: String = parts.iter().map(|block| block.code.as_str()).collect();
    let words = parts
        .iter()
        .map(|block| block.introduction.as_str())
        .collect::<String>()
        + &code;
    let has_other_letters = pattern!(r#"["'][A-CE-KM-Z]["']"#).is_match(&code);
    let is_named = pattern!(r"(?i)\b3190\b|뱀|snake|apple|사과").is_match(&words);
    let reads = pattern!(r"input|stdin|scanf|cin\b|System\.in|read").is_match(&code);
    (is_named, reads && prints(&code), !has_other_letters)
}

/// The block `at`, and those that it runs with.
fn with_what_it_needs(at: usize, blocks: &[Block], outlines: &[Outline]) -> Vec<Block> {
    let is_alike = |other: &usize| blocks[*other].extension == blocks[at].extension;
    let mut chosen = BTreeSet::from([at]);
    // The later blocks that go on with its work, up to the one that prints the answer.
    let is_done = |chosen: &BTreeSet<usize>| {
        chosen.iter().any(|&at| prints(&blocks[at].code))
            && chosen.last().is_some_and(|&last| outlines[last].acts)
    };
    let mut later = chosen.clone();
    for next in (at + 1..blocks.len()).filter(is_alike).take(8) {
        if !is_done(&chosen) {
            later.insert(next);
            if chosen
                .iter()
                .any(|&earlier| !outlines[earlier].defines.is_disjoint(&outlines[next].needs))
            {
                chosen.extend(&later);
            }
        }
    }
    // The nearest earlier block that defines each name. If that one acts, so may those after it.
    let (mut waiting, mut imports) = (Vec::from_iter(chosen.clone()), BTreeSet::new());
    while let Some(user) = waiting.pop() {
        for name in &outlines[user].needs {
            let defines = |other: &usize| outlines[*other].defines.contains(name);
            let Some(source) = (0..user)
                .rev()
                .filter(is_alike)
                .find(defines)
                .filter(|_| !chosen.iter().any(defines) || outlines[user].acts)
            else {
                continue;
            };
            if blocks[source]
                .code
                .lines()
                .any(|line| is_import(line) && line.contains(name.as_str()))
            {
                imports.insert(source);
                continue;
            }
            let last = if outlines[source].acts {
                user
            } else {
                source + 1
            };
            waiting.extend(
                (source..last)
                    .filter(is_alike)
                    .filter(|&other| chosen.insert(other)),
            );
        }
    }
    let part = |&at: &usize| {
        // An import may stand in the cell of another problem, of which nothing else is taken.
        let kept = |line| {
            if chosen.contains(&at) || is_import(line) {
                line
            } else {
                ""
            }
        };
        Block {
            code: blocks[at]
                .code
                .split('\n')
                .map(kept)
                .collect::<Vec<_>>()
                .join("\n"),
            ..blocks[at].clone()
        }
    };
    chosen.union(&imports).map(part).collect()
}

fn is_import(line: &str) -> bool {
    line.starts_with("import ") || line.starts_with("from ")
}
