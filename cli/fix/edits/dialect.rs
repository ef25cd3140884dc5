//! Tables of what the proposers need to know about each language: its keywords, its container methods and its traps.
//! The proposers reach them through `Vocabulary::dialect`.
//!
//! In a template, `$c` stands for a container, `$v` for an integer variable, `$e` for an element or other expression,
//! and `$i` for an index or key. In the replacement of a trap, `$1`, `$2` and so on are the pattern's groups.

use crate::syntax::Grammar;

/// The spellings and templates of one language.
pub struct Dialect {
    pub and: &'static str,
    pub or: &'static str,
    pub not: &'static str,
    /// The text that ends a statement.
    pub end: &'static str,
    /// The literals for false and true, in that order.
    pub booleans: [&'static str; 2],
    /// Families of members that are easily confused. Each string is one family, separated by spaces.
    pub methods: &'static [&'static str],
    /// Templates for the guards that make a lookup in a container safe.
    pub guards: &'static [&'static str],
    /// Templates for testing whether a container holds an element.
    pub membership: &'static [&'static str],
    /// Templates for statements that a program may lack altogether, so that it has none to copy.
    pub statements: &'static [&'static str],
    /// Templates that convert a value that was read as text, or copy a value that is shared.
    pub conversions: &'static [&'static str],
    /// The traps. Each is a regular expression that must match a whole expression or statement, and its replacement.
    pub traps: &'static [(&'static str, &'static str)],
}

pub fn of(grammar: Grammar) -> &'static Dialect {
    match grammar {
        Grammar::Python => &PYTHON,
        Grammar::JavaScript => &JAVASCRIPT,
        Grammar::Java => &JAVA,
        Grammar::C => &C,
    }
}

/// `(d - 1) % 4` becomes `(d + 3) % 4`, because the remainder of a negative number is negative.
const TURN_LEFT: (&str, &str) = (r"\((.+?) ?- ?1\) ?% ?4", "($1 + 3) % 4");
/// `(d + turn) % 4` becomes `(d + turn + 4) % 4`, for the same reason.
const TURN_EITHER_WAY: (&str, &str) = (r"\((.+)\) ?% ?4", "($1 + 4) % 4");
/// `d + 1` becomes `(d + 1 + 4) % 4`.
const WRAP_ROUND: (&str, &str) = (r"([\w.]+) ?([-+]) ?([13])", "($1 $2 $3 + 4) % 4");
/// `int x = 1;` becomes `x = 1;`, for a declaration that shadows another variable.
const REDECLARED: (&str, &str) = (r"[\w<>\[\], ]+? (\w+ ?= ?[^=].*;)", "$1");
/// Reverses a counting loop, because shifting an array towards its end must start at the end.
const BACKWARDS: (&str, &str) = (
    r"(?s)for ?\((int |let |)(\w+) ?= ?(\w+); ?\w+ ?< ?([^;=]+);[^)]*\)(.*)",
    "for ($1$2 = $4 - 1; $2 >= $3; $2--)$5",
);

const PYTHON: Dialect = Dialect {
    and: "and",
    or: "or",
    not: "not ",
    end: "",
    booleans: ["False", "True"],
    methods: &["pop popleft", "append appendleft extend", "keys values"],
    guards: &["$c", "$i < len($c)", "$i in $c"],
    membership: &["$e in $c", "$e not in $c"],
    statements: &[
        "$v += 1",
        "$c.popleft()",
        "$c.pop()",
        "$c.pop(0)",
        "$c.append($e)",
        "$c.appendleft($e)",
        "$c.add($e)",
        "$c.remove($e)",
    ],
    conversions: &["int($e)", "str($e)", "$e.strip()", "list($e)", "tuple($e)"],
    traps: &[
        (r"\[([^\[\]]*(?:\[[^\[\]]*\][^\[\]]*)*,.*)\]", "($1)"),
        (r"\((.*,.*)\)", "[$1]"),
        (
            r"\[(\[.*\] ?\* ?.+?)\] ?\* ?\(?([^()]+)\)?",
            "[$1 for _ in range($2)]",
        ),
        (r"(sys\.)?maxint", "${1}maxsize"),
        ("xrange", "range"),
        ("raw_input", "input"),
        (r"(.+)\.pop\(\)", "$1.pop(0)"),
        (r"(.+)\.pop\(0\)", "$1.pop()"),
        (r"(.+)\.split\(.+\)", "$1.split()"),
        (r"(.+)\.split\(\)", "map(int, $1.split())"),
        (r"(.+)\.split\(\)", "list(map(int, $1.split()))"),
        (r"deque\(([\[(][^\[\]()]*[\])])\)", "deque([$1])"),
        (r"([\w.]+) ?([-+]) ?([13])", "($1 $2 $3) % 4"),
        (r"([\w.]+) ?([-+])= ?([13])", "$1 = ($1 $2 $3) % 4"),
    ],
};

const JAVASCRIPT: Dialect = Dialect {
    methods: &["pop shift", "push unshift"],
    guards: &["$c.length > 0", "$i < $c.length", "$c.has($i)"],
    membership: &["$c.has($e)", "$c.includes($e)"],
    statements: &[
        "$v++",
        "$c.shift()",
        "$c.pop()",
        "$c.push($e)",
        "$c.unshift($e)",
        "$c.add($e)",
        "$c.delete($e)",
    ],
    conversions: &[
        "Number($e)",
        "String($e)",
        "$e.trim()",
        "[...$e]",
        "{ ...$e }",
    ],
    traps: &[
        TURN_LEFT,
        TURN_EITHER_WAY,
        WRAP_ROUND,
        REDECLARED,
        BACKWARDS,
        (
            r"(?:new )?Array\((.+?)\)\.fill\(((?:new )?Array\(.+|\[.*\])\)",
            "Array.from({ length: $1 }, () => $2)",
        ),
        (r"(.+\.split\(.+\))", "$1.map(Number)"),
        (
            r"(.+)\.includes\((\[.+\]|\w+)\)",
            "$1.some((cell) => String(cell) === String($2))",
        ),
    ],
    ..C
};

const JAVA: Dialect = Dialect {
    methods: &[
        "peek poll peekLast pollLast",
        "peekFirst peekLast pollFirst pollLast",
        "getFirst getLast removeFirst removeLast",
        "remove removeLast",
        "add addFirst",
        "addFirst addLast",
        "offer offerFirst",
        "offerFirst offerLast",
        "next nextLine",
    ],
    guards: &[
        "!$c.isEmpty()",
        "$i < $c.size()",
        "$i < $c.length",
        "$c.containsKey($i)",
    ],
    membership: &["$c.contains($e)"],
    statements: &[
        "$v++",
        "$c.poll()",
        "$c.pollLast()",
        "$c.remove(0)",
        "$c.add($e)",
        "$c.addFirst($e)",
        "$c.remove($e)",
    ],
    conversions: &["$e.clone()", "$e.trim()"],
    traps: &[
        TURN_LEFT,
        TURN_EITHER_WAY,
        WRAP_ROUND,
        REDECLARED,
        BACKWARDS,
        (
            r#"([\w.\[\]()]+) ?== ?(".*"|[A-Za-z][\w.\[\]()]*)"#,
            "$1.equals($2)",
        ),
        (r#"(".*") ?== ?([\w.\[\]()]+)"#, "$1.equals($2)"),
        (r#"([\w.\[\]()]+) ?!= ?(".*")"#, "!$1.equals($2)"),
        (r"(.+)\.equals\('(.)'\)", "$1.equals(\"$2\")"),
        (r"(.+)\.charAt\(0\) ?- ?(?:'0'|48)", "Integer.parseInt($1)"),
    ],
    ..C
};

const C: Dialect = Dialect {
    and: "&&",
    or: "||",
    not: "!",
    end: ";",
    booleans: ["false", "true"],
    methods: &[
        "front back",
        "push_back push_front",
        "pop_back pop_front",
        "first second",
        "emplace_back emplace_front",
        "begin end",
    ],
    guards: &["!$c.empty()", "$i < $c.size()", "$c.count($i)"],
    membership: &["$c.count($e)"],
    statements: &[
        "$v++",
        "$c.pop()",
        "$c.pop_front()",
        "$c.pop_back()",
        "$c.push($e)",
        "$c.push_back($e)",
        "$c.push_front($e)",
        "$c.erase($e)",
    ],
    conversions: &[],
    traps: &[
        TURN_LEFT,
        TURN_EITHER_WAY,
        WRAP_ROUND,
        REDECLARED,
        BACKWARDS,
        (r#""(|.*[^ ])%c(.*)""#, "\"$1 %c$2\""),
        (r"((?:int|bool|char) \w+(?:\[[^\]]+\])+);", "$1 = {0};"),
        (r"(?s)(?:int|bool) (\w+ ?\([^)]*\)\s*\{.*\})", "void $1"),
        (r"char (\w+.*;)", "int $1"),
    ],
};
