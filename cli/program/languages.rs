//! The table of languages, with the judge's limits and flags. To add a language, add its entry to [`LANGUAGES`].

use std::path::Path;
use std::time::Duration;

use super::language::{CommandParts, Fallback, Helper, Language};
use super::limits::Limits;
use super::prepare;
use super::toolchain::Tool;
use crate::text::pattern;
use crate::words::{Install, SourceNote};

/// The languages that a file's extension can select.
pub static LANGUAGES: &[&Language] = &[&CPP, &C, &RUST, &JAVA, &KOTLIN, &PYTHON, &JAVASCRIPT];

/// The language that the extension of `path` selects, if any.
pub fn language_of(path: &Path) -> Option<&'static Language> {
    let extension = path.extension()?.to_str()?.to_lowercase();
    LANGUAGES
        .iter()
        .copied()
        .find(|language| language.extensions.contains(&extension.as_str()))
}

const fn allowance(seconds: u64, megabytes: u64) -> Limits {
    Limits {
        time: Duration::from_secs(seconds),
        memory: megabytes << 20,
    }
}

/// Limits that are enough for any language. They apply to a command, whose language is unknown.
pub const MOST_GENEROUS: Limits = allowance(5, 512);

/// Whether the tools' version text shows that they target Microsoft's linker and library. A search for `msvc` alone
/// would not do: MinGW's text may name `msvcrt`, which is only a runtime.
fn is_for_msvc(tools: &str) -> bool {
    tools.contains("windows-msvc")
}

macro_rules! helper_file {
    ($name:literal) => {
        ($name, include_str!(concat!("helpers/", $name)))
    };
}

/// A helper that needs no build of its own.
const fn script(files: &'static [(&str, &str)], run: CommandParts) -> Helper {
    Helper {
        files,
        build: None,
        run,
    }
}

/// The command that runs a native executable.
const NATIVE: CommandParts = &["{build}/out/main{exe}"];
/// The warm worker of native programs, on Linux only. It is linked into the program itself.
const FORK_SERVER: Option<Helper> = if cfg!(target_os = "linux") {
    Some(script(&[helper_file!("fork_server.c")], NATIVE))
} else {
    None
};
/// The arguments that C and C++ share.
const GCC_FLAGS: &str = "-O2 -fsigned-char -DONLINE_JUDGE -DBOJ -I. {source} -o out/main{exe}";

/// C++17 with no fallbacks. The other native languages are variations of it.
const CPP17: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    limits: allowance(1, 128),
    compiler: Tool::new(
        &["g++", "c++", "clang++"],
        Install::Either("g++", "clang++"),
    )
    .or_variable("CXX"),
    build: &["-std=gnu++17", GCC_FLAGS],
    // The judge's GCC at most warns of narrowing in braces, of `0 <= x < n` and of `register`.
    // Microsoft's library has no separate `m`.
    compatibility_flags: |tools| match (tools.contains("clang"), is_for_msvc(tools)) {
        (true, true) => "-Wno-c++11-narrowing -Wno-parentheses -Wno-register",
        (true, false) => "-Wno-c++11-narrowing -Wno-parentheses -Wno-register -lm",
        (false, _) => "-lm",
    },
    linking: |tools| match () {
        _ if is_for_msvc(tools) => "-Wl,/STACK:0x7000000",
        _ if cfg!(target_os = "linux") => "-static",
        _ if cfg!(windows) => "-static -Wl,--stack,0x7000000",
        _ if cfg!(target_vendor = "apple") => "-Wl,-stack_size,0x7000000",
        _ => "",
    },
    is_c_like: true,
    runtime: None,
    run: NATIVE,
    worker: FORK_SERVER,
    trial: None,
    adapt: prepare::c_like,
    fallbacks: &[],
    empty_program: "#include <stdio.h>\nint main() {}",
};

static CPP20: Language = Language {
    build: &["-std=gnu++2a", GCC_FLAGS],
    ..CPP17
};

static CPP: Language = Language {
    fallbacks: &[Fallback {
        language: &CPP20,
        applies: |_, _| true,
        note: Some(&SourceNote::NeedsCpp20),
    }],
    ..CPP17
};

static C: Language = Language {
    name: "C",
    extensions: &["c"],
    compiler: Tool::new(&["gcc", "cc", "clang"], Install::Either("gcc", "clang")).or_variable("CC"),
    build: &[
        "-std=gnu11",
        // Newer compilers refuse what the judge's only warns about.
        "-Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion",
        "-Wno-incompatible-pointer-types -Wno-return-mismatch -Wno-return-type",
        "-Wno-declaration-missing-parameter-type",
        GCC_FLAGS,
    ],
    fallbacks: &[Fallback {
        language: &CPP,
        applies: prepare::looks_like_cpp,
        note: Some(&SourceNote::IsCpp),
    }],
    ..CPP17
};

static RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    limits: allowance(1, 144),
    compiler: Tool::new(&["rustc"], Install::Rust).identified_by(&["-vV"]),
    build: &["-O --edition=2021 -Awarnings -Cstrip=debuginfo {source} -o out/main{exe}"],
    linking: |tools| match () {
        _ if is_for_msvc(tools) => "-Clink-arg=/STACK:0x7000000",
        _ if cfg!(target_os = "linux") => "-Clink-arg=fork_server.c -Clink-arg=-lc",
        _ if cfg!(windows) => "-Clink-arg=-Wl,--stack,0x7000000",
        _ if cfg!(target_vendor = "apple") => "-Clink-arg=-Wl,-stack_size,0x7000000",
        _ => "",
    },
    compatibility_flags: |_| "",
    is_c_like: false,
    adapt: |_| (),
    empty_program: "fn main() {}",
    ..CPP17
};

const JAVAC: Tool = Tool::new(&["javac"], Install::Jdk).or_variable("JAVA_HOME");
const JAVAC_FLAGS: &str = "-J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -nowarn -g \
    -J-Dfile.encoding=UTF-8 -J-Dstdout.encoding=UTF-8 -J-Dstderr.encoding=UTF-8";
/// The JVM's flags for Java and Kotlin solutions. A small young generation (`-Xmn`) keeps garbage from counting as
/// memory in use. From JDK 19 the standard streams have encodings of their own, so those are set too.
const JVM_FLAGS: &str = "-Xss512m -XX:+UseSerialGC -DONLINE_JUDGE=1 -DBOJ=1 -Dfile.encoding=UTF-8 \
                         -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8 -XX:-UsePerfData -Xmx{megabytes}m -Xmn16m";
/// More flags for the JVM of a worker. Its class path includes the jar that holds Kotlin's library.
const JVM_HELPER_FLAGS: &str = "-XX:TieredStopAtLevel=1 -cp {build}/helper{:}{build}/out/main.jar";

/// What the entries for Java and Kotlin share.
const JAVA_BASE: Language = Language {
    name: "Java",
    extensions: &["java"],
    limits: allowance(3, 272),
    compiler: JAVAC,
    build: &[JAVAC_FLAGS, "-cp out -d out {source}"],
    compatibility_flags: |_| "",
    linking: |_| "",
    is_c_like: false,
    runtime: Some(
        Tool::new(&["java"], Install::Jdk)
            .or_variable("JAVA_HOME")
            .identified_by(&["-fullversion"]),
    ),
    run: &[JVM_FLAGS, "-cp {build}/out {entry}"],
    worker: Some(Helper {
        files: &[helper_file!("Worker.java"), helper_file!("Game.java")],
        build: Some((JAVAC, &[JAVAC_FLAGS, "-d helper Worker.java Game.java"])),
        run: &[
            JVM_FLAGS,
            JVM_HELPER_FLAGS,
            "snakediff.Worker {build}/out {entry}",
        ],
    }),
    trial: Some(Helper {
        files: &[
            helper_file!("Trial.java"),
            helper_file!("Worker.java"),
            helper_file!("Game.java"),
        ],
        build: Some((
            JAVAC,
            &[JAVAC_FLAGS, "-d helper Trial.java Worker.java Game.java"],
        )),
        run: &[
            "-Xss16m -Xms256m -Xmx320m -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=1 -DBOJ=1",
            JVM_HELPER_FLAGS,
            "snakediff.Trial {entry}",
        ],
    }),
    adapt: prepare::java,
    fallbacks: &[],
    empty_program: "class Main { public static void main(String[] words) {} }",
};

/// Java at the installed compiler's own version.
static ANY_JAVA: Language = JAVA_BASE;

/// Java, compiled as Java 15, the judge's newest, if the installed version is newer.
static JAVA: Language = Language {
    compatibility_flags: |tools| {
        if pattern!(r#"version "(1[6-9]|[2-9]\d)"#).is_match(tools) {
            "--release 15"
        } else {
            ""
        }
    },
    fallbacks: &[
        // `javac` refuses `--release 15` when it is older than the `java` whose version was read.
        Fallback {
            language: &ANY_JAVA,
            applies: |_, complaint| {
                pattern!("flag: --release|release version 15").is_match(complaint)
            },
            note: None,
        },
        Fallback {
            language: &ANY_JAVA,
            applies: |_, _| true,
            note: Some(&SourceNote::NewerJava),
        },
    ],
    ..JAVA_BASE
};

static KOTLIN: Language = Language {
    name: "Kotlin",
    extensions: &["kt"],
    compiler: Tool::new(&["kotlinc", "kotlinc-jvm"], Install::Kotlin).or_variable("KOTLIN_HOME"),
    build: &["-nowarn -include-runtime {source} -d out/main.jar"],
    run: &[JVM_FLAGS, "-cp {build}/out/main.jar {entry}"],
    adapt: prepare::kotlin,
    empty_program: "fun main() {}",
    ..JAVA_BASE
};

/// Arguments that make Python print the path of its executable, and then its version.
const WHERE_IS_PYTHON: &[&str] = &[
    "-X",
    "utf8",
    "-ISc",
    "import sys; print(sys.executable, sys.version, sep='\\n')",
];
const PYTHON_TOOL: Tool = Tool::new(&["python3", "python", "py"], Install::Named("Python 3"))
    .or_variable("PYTHON")
    .located_by(WHERE_IS_PYTHON);
const PYPY_TOOL: Tool =
    Tool::new(&["pypy3", "pypy"], Install::Named("PyPy 3")).located_by(WHERE_IS_PYTHON);

/// What the entries for Python, PyPy and JavaScript share. The build only checks the syntax.
const PYTHON_BASE: Language = Language {
    name: "Python",
    extensions: &["py"],
    limits: allowance(5, 288),
    compiler: PYTHON_TOOL,
    build: &[
        r#"-W ignore -c "import sys; sys.tracebacklimit = 0; compile(open('{source}', 'rb').read(), '{source}', 'exec')""#,
    ],
    compatibility_flags: |_| "",
    linking: |_| "",
    is_c_like: false,
    runtime: Some(PYTHON_TOOL),
    run: &["-W ignore {build}/{source}"],
    worker: Some(script(
        &[helper_file!("snakediff_worker.py")],
        &["-W ignore {build}/snakediff_worker.py {build}/{source}"],
    )),
    trial: Some(script(
        &[
            helper_file!("snakediff_trial.py"),
            helper_file!("snakediff_worker.py"),
        ],
        &["-W ignore {build}/snakediff_trial.py {build}/{source}"],
    )),
    adapt: prepare::python,
    fallbacks: &[],
    empty_program: "",
};

static PYTHON: Language = PYTHON_BASE;

/// The arguments to use in place of the language's `run`, if the tools with this version text need others.
///
/// On Windows, Python before 3.11 has a stack of 2 MB, which is too small for a game's recursion. So the worker's
/// script runs the program once, on a thread with a larger stack.
pub fn special_start(tools: &str) -> Option<CommandParts> {
    let is_old_python = pattern!(r"(?m)^3\.(\d|10)\.").is_match(tools) && !tools.contains("PyPy");
    (cfg!(windows) && is_old_python)
        .then_some(&["-W ignore {build}/snakediff_worker.py {build}/{source} --once"])
}

/// Python run by PyPy, which `--pypy` selects. If the variable `PYTHON` names a PyPy, it gets these limits too.
pub static PYPY: Language = Language {
    name: "PyPy",
    limits: allowance(5, 384),
    compiler: PYPY_TOOL,
    runtime: Some(PYPY_TOOL),
    ..PYTHON_BASE
};

const NODE: Tool = Tool::new(&["node", "nodejs"], Install::Named("Node.js"))
    .located_by(&["-p", "process.execPath + '\\n' + process.version"]);
/// Node's limit on the stack. On Linux it is the judge's, since the real stack can be made that large. Elsewhere it
/// stays below the real stack of 8 MB, past which Node dies with no `RangeError`.
const NODE_FLAGS: &str = if cfg!(target_os = "linux") {
    "--stack-size=65536"
} else {
    "--stack-size=7000"
};

static JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "cjs", "mjs"],
    limits: allowance(5, 256),
    compiler: NODE,
    build: &["--check {source}"],
    runtime: Some(NODE),
    run: &[NODE_FLAGS, "{build}/{source}"],
    worker: Some(script(
        &[
            helper_file!("snakediff_worker.cjs"),
            helper_file!("snakediff_game.cjs"),
        ],
        &[NODE_FLAGS, "{build}/snakediff_worker.cjs {build}/{source}"],
    )),
    trial: Some(script(
        &[
            helper_file!("snakediff_trial.cjs"),
            helper_file!("snakediff_worker.cjs"),
            helper_file!("snakediff_game.cjs"),
        ],
        &[NODE_FLAGS, "{build}/snakediff_trial.cjs {build}/{source}"],
    )),
    adapt: prepare::javascript,
    ..PYTHON_BASE
};
