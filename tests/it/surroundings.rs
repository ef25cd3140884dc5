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

#[test]
fn many_jobs_under_a_low_limit_on_open_files() {
    let user = User::under("bash -c 'ulimit -n 256; exec \"$@\"' -");
    user.expect("a.py", PYTHON, "--jobs 24 --cases 300", "ok", &[]);
}

#[test]
fn a_worker_starts_whichever_descriptors_are_taken() {
    for (name, source, highest) in [
        ("a.py", PYTHON, 186),
        ("a.py", PYTHON, 190),
        ("a.cpp", CPP, 186),
    ] {
        let opens = format!("for n in $(seq 3 {highest}); do eval \"exec $n</dev/null\"; done");
        let user = User::under(&format!("bash -c '{opens}; exec \"$@\"' -"));
        let report = user.expect(name, source, "--jobs 1 --cases 30 --no-sanitize", "ok", &[]);
        assert!(report.is_none_or(|report| !report.to_string().contains("afresh")));
    }
}

#[test]
fn a_compiler_that_is_interrupted_leaves_no_temporary_file() {
    let user = User::under("env CXX=./slow");
    let builds = "touch \"$TMPDIR/ccABCDEF.s\"; kill -INT $PPID; sleep 600";
    user.script(
        "slow",
        &format!("[ \"$1\" = --version ] || {{ {builds}; }}"),
    );
    user.write("a.cpp", CPP);
    user.run("test a.cpp").exits(130);
}

/// On Windows, Ctrl-Break does this to every process of the console.
#[test]
fn an_interrupt_that_reaches_the_program_first_is_not_its_fault() {
    if available("a.py") {
        let user = User::new();
        let marker = user.path("interrupted");
        let dies = format!(
            "    second = 0\n    import os\n    if size == 100 and not os.path.exists({marker:?}):\n        \
             open({marker:?}, 'w'); os.kill(os.getpid(), 15)"
        );
        user.write("a.py", crate::user::edited(PYTHON, "    second = 0", &dies));
        let mut harness = user.command("test a.py --cold --jobs 1").spawn().unwrap();
        while !marker.exists() && harness.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(30));
        }
        rustix::process::kill_process(
            rustix::process::Pid::from_child(&harness),
            rustix::process::Signal::TERM,
        )
        .unwrap();
        crate::user::Ran::from(harness.wait_with_output().unwrap())
            .exits(130)
            .says("interrupted");
    }
}
