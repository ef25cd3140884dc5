//! Chooses the environment variables of compilers and solutions, so that the user's own settings cannot change what a
//! solution does. `build` and `toolchain` start every tool and built solution through it.

use std::ffi::OsString;
use std::path::Path;

use crate::process::Launch;

/// How to run a compiler or another tool. It inherits most variables, since a version manager may need any of them, but
/// not those that set options.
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

/// How to run a solution in the scratch folder `folder`. It inherits only the variables needed to start a program.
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
