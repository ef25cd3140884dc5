//! Each gets its verdict, and `User` checks that no process or scratch file is left.

use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::toolchains::available;
use crate::user::{PYTHON, Ran, User, edited};

const IMPATIENTLY: &str = "--time-limit 300ms --shrink-time 500ms --no-sanitize";

#[test]
fn an_endless_loop() {
    let user = User::new();
    user.expect(
        "a.c",
        "int main() { for (;;); }",
        IMPATIENTLY,
        "timeout",
        &["300ms of CPU time"],
    );
    let sometimes = edited(
        PYTHON,
        "    second = 0",
        "    second = 0\n    while size == 3: pass",
    );
    let report = user.expect("a.py", sometimes, IMPATIENTLY, "timeout", &[]);
    assert!(report.is_none_or(|report| report["input"].as_str().unwrap().starts_with("3\n0\n1\n")));
}

#[test]
#[ignore = "slow"]
fn a_sleep_is_a_timeout_only_if_it_goes_on() {
    let user = User::new();
    user.expect(
        "a.py",
        format!("import time\ntime.sleep(0.5)\n{PYTHON}"),
        "--time-limit 400ms --cases 1",
        "ok",
        &[],
    );
    user.run("test --time-limit 50ms -j 1 --shrink-time 0s -- sleep 600")
        .exits(1)
        .says("timeout")
        .says("sleeps or waits");
}

#[test]
#[ignore = "slow"]
fn a_slow_wrong_program_is_still_shrunk() {
    let slow = edited(
        PYTHON,
        "    second = 0",
        "    second = int(size > 9)\n    __import__('time').sleep(0.07 * second)",
    );
    let report = User::new().expect("a.py", slow, "", "wrong-answer", &[]);
    assert!(
        report.is_none_or(|report| report["input"].as_str().unwrap().starts_with("10\n0\n1\n"))
    );
}

#[test]
fn memory_counts_only_when_it_is_used() {
    let user = User::new();
    user.expect(
        "a.py",
        "hog = []\nwhile True: hog.append('x' * 99999 + str(len(hog)))",
        "--memory-limit 64M",
        "memory-limit",
        &["64 MB"],
    );
    let java =
        "class Main { public static void main(String[] a) { long[] hog = new long[1 << 26]; } }";
    user.expect("Main.java", java, "", "memory-limit", &[]);
    user.expect(
        "a.c",
        format!(
            "char unused[1 << 30];\n{}",
            crate::solutions::fixed("ring_of_100.c", "% 100", "% 99")
        ),
        "--cases 9 --no-sanitize",
        "ok",
        &[],
    );
}

#[test]
#[ignore = "slow"]
fn endless_output() {
    let ran = User::new()
        .run(&format!("test {IMPATIENTLY} -- yes"))
        .exits(1)
        .says("timeout");
    assert!(ran.stdout.len() < 3_000);
}

#[test]
fn input_that_is_never_read() {
    User::new()
        .run("test -- echo 2")
        .exits(1)
        .says("wrong-answer");
}

#[test]
fn children_left_behind() {
    let leaves = "import subprocess\nfor away in (False, True): subprocess.Popen(['sleep', '600'], start_new_session=away)\n";
    User::new().expect("a.py", format!("{leaves}{PYTHON}"), "--cases 6", "ok", &[]);
}

/// Sends each signal once the solution has made the file `ready`.
fn signal(user: &User, flags: &str, source: &str, signals: &[Signal]) -> std::process::Output {
    user.write(
        "a.py",
        format!("def ready(): open({:?}, 'w')\n{source}", user.path("ready")),
    );
    let mut child = user
        .command(&format!("test a.py --json {flags}"))
        .spawn()
        .unwrap();
    for &signal in signals {
        while !user.path("ready").exists() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(10));
        }
        kill_process(Pid::from_child(&child), signal).unwrap();
    }
    child.wait_with_output().unwrap()
}

fn interrupt(user: &User, flags: &str, source: &str) -> Ran {
    let ran = signal(user, flags, source, &[Signal::INT]).into();
    user.assert_tidy();
    ran
}

fn hangs_if(condition: &str) -> String {
    edited(
        PYTHON,
        "    second = 0",
        &format!("    second = 0\n    while {condition}: ready()"),
    )
}

#[test]
fn an_interrupted_run_is_no_pass() {
    if available("a.py") {
        for condition in ["size == 100", "size != 23", "True"] {
            let ran = interrupt(&User::new(), "--time-limit 10m", &hangs_if(condition));
            assert_eq!(ran.exits(130).json()["verdict"], "interrupted");
        }
    }
}

#[test]
fn a_hang_up_is_ignored_under_nohup() {
    if available("a.py") {
        let source = edited(PYTHON, "    second = 0", "    second = 0; ready()");
        let ran = Ran::from(signal(
            &User::under("nohup"),
            "--cases 300",
            &source,
            &[Signal::HUP],
        ));
        assert_eq!(ran.exits(0).json()["cases"], 300);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_worker_does_not_outlive_a_harness_that_is_killed() {
    if available("a.py") {
        let user = User::new();
        signal(
            &user,
            "--time-limit 10m",
            &hangs_if("size == 3"),
            &[Signal::KILL],
        );
        let is_gone = |_| {
            std::thread::sleep(Duration::from_millis(50));
            user.process_left().is_none()
        };
        assert!((0..200).any(is_gone));
    }
}

#[test]
fn ctrl_c_while_shrinking_keeps_the_smallest_case_so_far() {
    if available("a.py") {
        // A small case after the first failure can only come from the shrinker.
        let user = User::new();
        let marker = user.path("failed");
        let fault = format!(
            "    second = 0\n    if len(apples) > 20: open({marker:?}, 'w'); return 0\n    if __import__('os').path.exists({marker:?}): ready()"
        );
        let ran = interrupt(
            &user,
            "-j 1 --shrink-time 10m",
            &edited(PYTHON, "    second = 0", &fault),
        )
        .exits(1)
        .says("smallest case so far");
        assert_eq!(ran.json()["input"], user.read("snakediff-out/a-1.in"));
    }
}
