//! Whatever starts the tool, and however the machine is set up, a solution gets its own verdict.

#![cfg(target_os = "linux")]

use std::process::Command;

use crate::toolchains::{available, skip};
use crate::user::{CPP, INTERPRETER, JAVA, PYTHON, User};

/// As under `docker exec`: the parent, the process group and the session have no number here.
const CONTAINER: &str = "unshare --map-root-user --pid --fork --mount-proc";

/// Many containers forbid namespaces, so their lack does not fail CI.
fn has_namespaces() -> bool {
    let mut trial = Command::new("sh");
    let allowed = trial
        .args(["-c", &format!("{CONTAINER} true")])
        .output()
        .unwrap()
        .status
        .success();
    if !allowed {
        skip("a test in a process namespace, because unshare is missing or refused");
    }
    allowed
}

#[test]
fn a_session_that_began_outside_the_container() {
    if has_namespaces() && available("a.py") {
        let leaves =
            "import subprocess\nsubprocess.Popen(['sleep', '600'], start_new_session=True)\n";
        User::under(CONTAINER).expect("a.py", format!("{leaves}{PYTHON}"), "--cases 3", "ok", &[]);
    }
}

#[test]
fn a_proc_folder_that_describes_other_processes() {
    if has_namespaces() && available("a.py") {
        // The threads of a large process take the numbers that the inner namespace will use.
        let large = "import subprocess, sys, threading as t; held = b'x' * (99 << 20); \
            [t.Thread(target=t.Event().wait, daemon=True).start() for _ in range(99)]; \
            sys.exit(subprocess.call(sys.argv[1:]))";
        let user = User::under(&format!(
            "{CONTAINER} {:?} -c {large:?} unshare --pid --fork",
            *INTERPRETER
        ));
        let slow = format!("import time\ntime.sleep(0.05)\n{PYTHON}");
        user.expect("a.py", slow, "--cases 2 -j 1 --memory-limit 64M", "ok", &[]);
    }
}

#[test]
fn a_parent_that_ignores_its_children() {
    let user = User::under("bash -c 'trap \"\" CHLD; exec \"$@\"' -");
    user.run("test --shrink-time 0s -- sh -c 'exit 3'")
        .exits(1)
        .says("runtime-error")
        .says("exit status 3");
}

#[test]
fn a_compiler_that_builds_nothing() {
    let user = User::under("env 'CXX=g++ -include absent.h'");
    user.expect(
        "a.cpp",
        CPP,
        "",
        "not-run",
        &["an empty C++ program does not build", "absent.h"],
    );
}

#[test]
#[ignore = "slow"]
fn a_runtime_that_runs_nothing() {
    if available("Main.java") {
        let jdk = User::new();
        jdk.script("bin/javac", "exec javac \"$@\"");
        jdk.script("bin/java", "exec java -XX:MaxMetaspaceSize=1 \"$@\"");
        let user = User::under(&format!("env JAVA_HOME={}", jdk.path("").display()));
        user.expect(
            "Main.java",
            JAVA,
            "",
            "not-run",
            &["an empty Java program does not run"],
        );
    }
}
