//! The languages, each one entry of [`LANGUAGES`].
//!
//! In a command, `{source}` is the source file, `{build}` the folder that holds it and `out/`,
//! `{entry}` the class to start and `{megabytes}` the memory limit.

use std::path::Path;
use std::time::Duration;

use super::Limits;
use super::prepare::{self, Draft};
use super::toolchain::Tool;

type Words = &'static [&'static str];

pub struct Language {
    pub name: &'static str,
    pub extensions: Words,
    /// The judge's allowance.
    pub limits: Limits,
    pub compiler: Tool,
    /// Leaves what it makes in `out/`.
    pub build: Words,
    /// Added to `build` unless the linker refuses them.
    pub quick_start: Words,
    /// Takes the place of `build` for the sanitized run.
    pub sanitize: Option<Words>,
    /// What runs the result, unless it runs by itself.
    pub runtime: Option<Tool>,
    pub run: Words,
    /// The file of the warm worker, and what takes the place of `run` to start it.
    pub worker: Option<(Worker, Words)>,
    /// Adapts the copy of the source to the language's own rules.
    pub adapt: fn(&mut Draft),
    pub empty_program: &'static str,
}

#[derive(Clone, Copy)]
pub struct Worker {
    pub file: &'static str,
    pub source: &'static str,
}

const fn allowance(seconds: u64, megabytes: u64) -> Limits {
    Limits { time: Duration::from_secs(seconds), memory: megabytes << 20 }
}

/// For a command, whose language is unknown: the most that any language gets.
pub const MOST_GENEROUS: Limits = allowance(5, 512);

const NATIVE: Words = &["{build}/out/main"];
const FORK_SERVER: Worker = Worker { file: "fork_server.c", source: include_str!("workers/fork_server.c") };
const PYTHON_TOOL: Tool = Tool::new(&["python3", "python"], "Python 3").or_variable("PYTHON");
const NODE_TOOL: Tool = Tool::new(&["node", "nodejs"], "Node.js");
const JDK: &str = "a JDK, such as the package default-jdk";

#[rustfmt::skip]
pub const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    limits: allowance(1, 128),
    compiler: Tool::new(&["g++", "c++", "clang++"], "g++ or clang++").or_variable("CXX"),
    build: &["-O2", "-std=gnu++17", "-DONLINE_JUDGE", "-DBOJ", "{source}", "-o", "out/main", "-lm"],
    quick_start: &["-static", "fork_server.c"],
    sanitize: Some(&[
        "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS",
        "-std=gnu++17", "-DONLINE_JUDGE", "-DBOJ", "{source}", "fork_server.c", "-o", "out/main", "-lm",
    ]),
    runtime: None,
    run: NATIVE,
    worker: Some((FORK_SERVER, NATIVE)),
    adapt: |_| (),
    empty_program: "#include <stdio.h>\nint main() {}",
};

#[rustfmt::skip]
pub static LANGUAGES: [Language; 6] = [
    CPP,
    Language {
        name: "C",
        extensions: &["c"],
        compiler: Tool::new(&["gcc", "cc", "clang"], "gcc or clang").or_variable("CC"),
        build: &["-O2", "-std=gnu11", "-DONLINE_JUDGE", "-DBOJ", "{source}", "-o", "out/main", "-lm"],
        sanitize: Some(&[
            "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all",
            "-std=gnu11", "-DONLINE_JUDGE", "-DBOJ", "{source}", "fork_server.c", "-o", "out/main", "-lm",
        ]),
        ..CPP
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        compiler: Tool::new(&["rustc"], "Rust, from rustup.rs"),
        build: &["-O", "--edition=2021", "-Awarnings", "-Cstrip=debuginfo", "{source}", "-o", "out/main"],
        quick_start: &["-Clink-arg=fork_server.c", "-Clink-arg=-lc"],
        sanitize: None,
        empty_program: "fn main() {}",
        ..CPP
    },
    Language {
        name: "Java",
        extensions: &["java"],
        limits: allowance(3, 272),
        compiler: Tool::new(&["javac"], JDK).or_variable("JAVA_HOME"),
        build: &[
            "-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-nowarn",
            "-cp", "out", "-d", "out", "{source}", "SnakediffWorker.java",
        ],
        quick_start: &[],
        sanitize: None,
        runtime: Some(Tool::new(&["java"], JDK).or_variable("JAVA_HOME").identified_by(&["-fullversion"])),
        // A small young generation keeps garbage from counting as memory in use.
        run: &[
            "-Xss512m", "-XX:+UseSerialGC", "-DONLINE_JUDGE=1", "-DBOJ=1", "-Dfile.encoding=UTF-8",
            "-XX:-UsePerfData", "-Xmx{megabytes}m", "-Xmn16m", "-cp", "{build}/out", "{entry}",
        ],
        worker: Some((
            Worker { file: "SnakediffWorker.java", source: include_str!("workers/SnakediffWorker.java") },
            &[
                "-Xss512m", "-XX:+UseSerialGC", "-DONLINE_JUDGE=1", "-DBOJ=1", "-Dfile.encoding=UTF-8",
                "-XX:-UsePerfData", "-Xmx{megabytes}m", "-Xmn16m", "-XX:TieredStopAtLevel=1",
                "-cp", "{build}/out", "snakediff.SnakediffWorker", "{build}/out", "{entry}",
            ],
        )),
        adapt: prepare::java,
        empty_program: "class Main { public static void main(String[] words) {} }",
    },
    Language {
        name: "Python",
        extensions: &["py"],
        limits: allowance(5, 288),
        compiler: PYTHON_TOOL,
        build: &["-W", "ignore", "-c", "import sys; sys.tracebacklimit = 0; compile(open('{source}', 'rb').read(), '{source}', 'exec')"],
        quick_start: &[],
        sanitize: None,
        runtime: Some(PYTHON_TOOL.located_by(&["-ISc", "import sys; print(sys.executable, sys.version, sep='\\n')"])),
        run: &["-W", "ignore", "{build}/{source}"],
        worker: Some((
            Worker { file: "snakediff_worker.py", source: include_str!("workers/snakediff_worker.py") },
            &["-W", "ignore", "{build}/snakediff_worker.py", "{build}/{source}"],
        )),
        adapt: prepare::python,
        empty_program: "",
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "cjs", "mjs"],
        limits: allowance(5, 512),
        compiler: NODE_TOOL,
        build: &["--check", "{source}"],
        quick_start: &[],
        sanitize: None,
        runtime: Some(NODE_TOOL),
        run: &["--stack-size=32768", "{build}/{source}"],
        worker: None,
        adapt: prepare::javascript,
        empty_program: "",
    },
];

impl Language {
    pub fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?.to_lowercase();
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension.as_str()))
    }
}
