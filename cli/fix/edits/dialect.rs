//! How each language spells an edit.
//!
//! In a template `$c` is a container, `$v` a number variable, `$e` an element and `$i` an index.

use crate::syntax::Grammar;

pub struct Dialect {
    pub and: &'static str,
    pub or: &'static str,
    pub not: &'static str,
    /// What ends a statement.
    pub end: &'static str,
    /// False and true.
    pub booleans: [&'static str; 2],
    /// Methods that are taken for one another.
    pub methods: &'static [&'static str],
    /// Tests that make a look into a container safe.
    pub guards: &'static [&'static str],
    pub membership: &'static [&'static str],
    /// Statements that a program may lack altogether, and so has no copy of.
    pub statements: &'static [&'static str],
    /// What a value that was read, or is shared, may need round it.
    pub conversions: &'static [&'static str],
    /// A pattern for the whole of an expression or statement, and what was meant.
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

/// The remainder of a negative number is negative.
const TURN_LEFT: (&str, &str) = (r"\((.+?) ?- ?1\) ?% ?4", "($1 + 3) % 4");
const TURN_EITHER_WAY: (&str, &str) = (r"\((.+)\) ?% ?4", "($1 + 4) % 4");
const WRAP_ROUND: (&str, &str) = (r"([\w.]+) ?([-+]) ?([13])", "($1 $2 $3 + 4) % 4");
/// A declaration that hides another.
const REDECLARED: (&str, &str) = (r"[\w<>\[\], ]+? (\w+ ?= ?[^=].*;)", "$1");
/// Shifting an array towards its end must start there.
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
