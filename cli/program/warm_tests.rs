//! Tests the warm workers against fresh processes, on programs that try to carry state from one run to the next.
//!
//! The runner falls back to fresh processes when a worker misbehaves, which would hide a leak from higher-level tests.

use super::*;
use crate::process::Worker;
use crate::toolchains;

fn prepared(name: &str, source: &str, options: RunOptions) -> Program {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, source).unwrap();
    Program::prepare(&Solution::File(path), options).unwrap()
}

fn runs_warm(name: &str, source: &str) -> bool {
    worker_runs(&prepared(name, source, RunOptions::default()), source)
}

/// Whether the worker ran the program on every input. Asserts that each run that it made matches a fresh process.
fn worker_runs(program: &Program, source: &str) -> bool {
    let allowance = program.allowance(program.limits.time);
    let mut worker = Worker::start(&program.build.as_ref().unwrap().warm().unwrap()).unwrap();
    [
        "7\nunread\nlines\n",
        "12345\nlonger than the one before\n",
        "3\n",
    ]
    .iter()
    .all(|input| {
        let Ok(warm) = worker.run(input, allowance) else {
            return false;
        };
        let cold = program.run_once(input).unwrap();
        assert_eq!(
            (warm.end, warm.stdout.text()),
            (cold.end, cold.stdout.text()),
            "{source}\n{}",
            warm.stderr.text()
        );
        true
    })
}

#[test]
fn python() {
    if !toolchains::available("a.py") {
        return;
    }
    let programs = [
        "try: n += 1\nexcept NameError: n = 0\nprint(n, input(), __name__)",
        "import builtins\nbuiltins.n = getattr(builtins, 'n', 0) + 1\nprint(n)",
        "import sys\nprint(hasattr(sys, 'n'))\nsys.n = 1",
        "import math as m\nprint(m.pi)\nalias = m\nalias.pi = 3",
        "from queue import Queue\nprint(hasattr(Queue(), 'n'))\ntype(Queue()).n = 1",
        "import collections\nprint(hasattr(collections.Counter, 'n'))\ncollections.Counter.n = 1",
        "import sys\nprint(hasattr(sys.stderr, 'n'))\nstream = sys.stderr\nstream.n = 1",
        "import copy\nprint(0 in copy._copy_dispatch)\ncopy._copy_dispatch[0] = 1",
        "print(hasattr(license, 'n'))\nlicense.n = 1",
        "import sys\nprint(len(sys.stdin.read()), len(sys.stdin.read()))",
        "import sys\nprint(sys.getrecursionlimit())\nsys.setrecursionlimit(5000)\nprint(sys.getrecursionlimit())",
        "def f(n):\n    try: return f(n + 1)\n    except RecursionError: return n\nprint(f(0))",
        "import os\ndef f(n):\n    try: return f(n + 1)\n    except RecursionError: return n\nprint(f(0))",
        "print(input())\nexit()\nprint('no')",
        "import sys\nprint(sys.stdin.buffer.readline(), end='')\nsys.exit(int(3))",
        "raise SystemExit('text')",
        "print(1)\nprint([][0])",
        "print(open(0).read())",
        "import sys\nsys.stdin = open('/dev/stdin')\nprint(input())",
        "out = open(1, 'w')\nout.write(input())",
        "import sys, io\nprint(input())\nsys.stdout = io.StringIO()\nprint('lost')",
        "import sys\nprint(input())\nsys.stdout.close()",
        "import atexit\natexit.register(print, input())",
        "import os\nprint('lost')\nos._exit(0)",
        "import threading, time\nthreading.Thread(target=lambda: (time.sleep(0.01), print(input()))).start()",
        "import threading, time\nprint(threading.active_count())\nthreading.Thread(target=time.sleep, args=[9], daemon=True).start()",
        "from dataclasses import dataclass\n@dataclass\nclass A:\n    n: 'int' = 0\na = A()\na.n += 1\nprint(a)",
    ];
    assert_eq!(refused("a.py", &programs, RunOptions::default()), [""; 0]);
    let leaves_a_child = ["import subprocess\nsubprocess.Popen(['sleep', '9'])"];
    assert_eq!(
        refused("a.py", &leaves_a_child, RunOptions::default()),
        leaves_a_child
    );
    if toolchains::installed("pypy3") {
        // PyPy has no exact recursion limit, and need not flush a file that is left open.
        let programs: Vec<_> = programs
            .into_iter()
            .filter(|text| !text.contains("Recursion") && !text.contains("open(1"))
            .collect();
        assert_eq!(
            refused(
                "a.py",
                &programs,
                RunOptions {
                    pypy: true,
                    ..RunOptions::default()
                }
            ),
            [""; 0]
        );
    }
}

/// Returns the scripts that the worker refuses to run. Scripts need no build, so one folder serves them all.
fn refused<'a>(name: &str, scripts: &[&'a str], options: RunOptions) -> Vec<&'a str> {
    let host = prepared(name, "", options);
    let is_refused = |source: &&str| {
        std::fs::write(
            host.build
                .as_ref()
                .unwrap()
                .folder()
                .join(&host.prepared().unwrap().source.name),
            source,
        )
        .unwrap();
        !worker_runs(&host, source)
    };
    scripts.iter().copied().filter(is_refused).collect()
}

#[test]
fn javascript() {
    if !toolchains::available("a.js") {
        return;
    }
    let lines = "const rl = require('readline').createInterface({ input: process.stdin, output: process.stdout });";
    let programs = [
        "n = typeof n === 'undefined' ? 0 : n + 1; var m = (m || 0) + 1; console.log(n, m, [1, [2]], '%d', {a: 'b'})",
        "console.log([].last, Math.n); Array.prototype.last = 1; Math.n = 2",
        "const fs = require('fs'); console.log(Object.hasOwn(fs, 'n'), fs.readFileSync(0, 'utf8'), require.main === module); fs.n = 1",
        "const { readFileSync } = require('node:fs'); process.stdout.write(readFileSync('/dev/stdin'))",
        "console.log(Int32Array.of(1).last, [].map.n, Error.stackTraceLimit, RegExp.$1); Int32Array.prototype.last = [].map.n = Error.stackTraceLimit = /(1)/.test(1)",
        "console.log(Math.max(1, 2), Object.isFrozen(JSON), process.env.N); Math.max = Math.min; Object.freeze(JSON); process.env.N = 1",
        "const { createInterface } = require('readline'); console.log(createInterface.n); createInterface.n = 1 // setTimeout",
        "console.log(require('fs').readFileSync(process.stdin.fd) + '', eval('1'), new Map([[1, new Set([2])]]))",
        "const process = 3; let console; require('console').log(process)",
        "try { console.log(1); process.exit(3); } finally { console.log(2); }",
        "console.table([1]); process.exitCode = 4",
        "console.log(1); null.x",
        "let all = ''; process.stdin.on('data', (part) => (all += part)).on('end', () => console.log(all))",
        &format!(
            "{lines} rl.on('line', (line) => console.log(line)).on('close', () => {{ console.log('end'); process.exit(); }})"
        ),
        &format!("{lines} rl.on('line', (line) => {{ console.log(line); throw new Error('x'); }})"),
        &format!(
            "{lines} (async () => {{ for await (const line of rl) console.log(line); console.log('end'); }})()"
        ),
        "function down(n) { return n && down(n - 1) + 1; } console.log(down(100000))",
    ];
    assert_eq!(refused("a.js", &programs, RunOptions::default()), [""; 0]);
    let unfit = [
        "setTimeout(() => console.log(1), 5)",
        "require('child_process')",
        "Buffer.n = 1",
        "'n' in require('fs')",
        "require('readline').Interface.prototype.n = 1",
        "process.exit('done')",
        "process.exitCode = 1.5",
        "const read = () => require('fs').readFileSync(0); read(); read()",
    ];
    let reflects = prepared(
        "a.js",
        "Object.getPrototypeOf(process.stdin).n = 1",
        RunOptions::default(),
    );
    assert!(reflects.shortcuts.worker().is_none());
    assert_eq!(refused("a.js", &unfit, RunOptions::default()), unfit);
}

#[test]
#[ignore = "slow"]
fn java() {
    if !toolchains::available("Main.java") {
        return;
    }
    let warm = |body: &str| {
        let class = "import java.io.*; import java.util.*; class Main { static int n; static class B { static long n = 5; }";
        runs_warm(
            "Main.java",
            &format!(
                "{class} public static void main(String[] a) throws Exception {{ {body} }} }}"
            ),
        )
    };
    assert!(warm(
        "Scanner in = new Scanner(System.in); int x = in.nextInt();
         System.out.println(n++ + \" \" + B.n++ + \" \" + x + new Scanner(new File(\"/dev/stdin\")).next());
         in.close(); PrintWriter out = new PrintWriter(System.out); out.print(x);
         if (x == 7) { out.close(); return; }
         try { if (x == 3) throw new IOException(); System.exit(4); } finally { out.flush(); }"
    ));
    assert!(warm(
        "new Thread(null, () -> { for (int i = 0; i < 1 << 22; i++) n++; System.out.print(n); }, \"\", 1 << 20).start();"
    ));
    assert!(!warm(
        "String s = new String(new char[] {'q', 'z'}); System.out.println(s.intern() == s);"
    ));
    assert!(!warm(
        "System.out.println(Locale.getDefault()); Locale.setDefault(Locale.KOREA);"
    ));
    assert!(!warm(
        "System.out.println(System.setProperty(\"n\", \"1\"));"
    ));
}

#[test]
#[cfg(target_os = "linux")]
fn native() {
    let program = "#include <cstdio>\n#include <cstdlib>\nint n, read, first = std::getchar();
        int main() { std::atexit([] { std::printf(\"end\"); }); std::printf(\"%d %d\", n++, first); std::fflush(stdout);
                     if (first == '3') std::abort(); return first == '1'; }";
    assert!(!toolchains::available("a.cpp") || runs_warm("a.cpp", program));
    let program = "fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); print!(\"{}\", &s[..3]); }";
    assert!(runs_warm("a.rs", program));
}
