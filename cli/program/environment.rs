//! Keeps the caller's variables from changing what a solution does.

use std::ffi::OsString;
use std::path::Path;

use crate::process::Launch;

/// For a compiler, which may need any variable of a version manager but none that sets options.
pub fn for_tool(words: Vec<OsString>, folder: &Path) -> Launch {
    let inherits = |name: &str| {
        let sets_options = [
            "PYTHON",
            "PYPY",
            "NODE_",
            "JDK_",
            "_JAVA",
            "JAVA_TOOL",
            "JAVA_OPTS",
            "CLASSPATH",
        ];
        !sets_options.iter().any(|start| name.starts_with(start))
            && !["LANGUAGE", "FORCE_COLOR"].contains(&name)
    };
    let environment = vec![("LC_ALL", "C.UTF-8".into()), ("PYTHONUTF8", "1".into())];
    Launch {
        inherits,
        environment,
        ..Launch::new(words, folder)
    }
}

/// For a solution, which gets only what it takes to start a program at all.
pub fn for_solution(words: Vec<OsString>, folder: &Path) -> Launch {
    let inherits = |name: &str| {
        [
            "PATH",
            "HOME",
            "JAVA_HOME",
            "LD_LIBRARY_PATH",
            "SYSTEMROOT",
            "PATHEXT",
            "COMSPEC",
            "USERPROFILE",
        ]
        .contains(&name)
    };
    let mut launch = Launch {
        inherits,
        ..for_tool(words, folder)
    };
    launch
        .environment
        .push(("PYTHONDONTWRITEBYTECODE", "1".into()));
    launch.in_scratch(folder)
}
