use super::*;

fn reach_of(extension: &str, source: &str) -> Option<Reach> {
    let draft = Draft::new("a".as_ref(), extension, source.into(), |_| ());
    reach(
        &draft,
        &Tree::parse(
            Grammar::of_file(extension).unwrap(),
            draft.source.text.clone(),
        ),
    )
}

/// Each line of `lines` is tried alone, in the place of the `$` in `frame`.
#[track_caller]
fn assert_means(extension: &str, frame: &str, lines: &str, means: Option<Means>) {
    for line in lines.trim().lines() {
        let source = frame.replace('$', &line.trim().replace('¶', "\n"));
        let found = reach_of(extension, &source);
        assert_eq!(
            found.as_ref().map(|reach| reach.means),
            means,
            "{source}\n{found:?}"
        );
    }
}

#[test]
fn python() {
    let harmless = r#"
        sys.stdin = open("/home/me/input.txt"); sys.setrecursionlimit(sys.maxint)
        open(path, "rb"); open(path, encoding="utf-8"); open(0); open(1, "w"); open("/dev/stdout", "w")
        io.BytesIO(os.read(0, os.fstat(0).st_size)); os.path.join(a, b); [1].remove(1)
        from sys import *¶from math import *¶stdin.readline()
        import numpy as np¶np.roll(np.zeros(3), 1)
        import re, datetime, statistics¶re.compile("a"); datetime.date.today()
        from turtle import left¶import subprocess
        open = []¶open.append(1)"#;
    let files = r#"
        open(path, "w")
        open(path, "r+")
        open(path, mode)
        open(path, mode="x")
        open(*arguments)
        open(path, **keywords)
        write = open
        def log(open=open): pass
        open = []¶def log(): open(path, "a")
        io.FileIO(path, "w")
        getattr(io, name)
        from io import *¶FileIO(path, "w")
        from os import unlink as gone¶gone(path)
        import os as o¶o.rename(a, b)
        from pathlib import Path¶Path(path).write_text("")
        import shutil¶shutil.rmtree(path)
        import numpy¶board.tofile(path)
        print(f"{open(path, 'w')}")"#;
    let other = r#"
        os.system(command)
        os.chmod(path, 0)
        from os import *
        getattr(os, name)
        __import__("os")
        sys.modules["os"]
        os.path.os.remove(path)
        import socket¶socket.socket()
        import urllib.request¶urllib.request.urlopen(address)
        if debug:¶    import my_logger
        exec(code)"#;
    for (lines, means) in [
        (harmless, None),
        (files, Some(Means::Files)),
        (other, Some(Means::Other)),
    ] {
        assert_means("py", "import io, os, sys\n$", lines, means);
    }
}

#[test]
fn javascript() {
    let harmless = r#"
        fs.readFileSync(process.platform === "linux" ? "/dev/stdin" : "in.txt", "utf8"); process.exit()
        fs.readFileSync(0, { encoding: "utf8" }); fs.writeSync(1, "a"); fs.writeFileSync("/dev/stdout", "a")
        const { stdout, stdin: input } = require("node:process"); stdout.write(input.read())
        const { readFileSync } = require("fs"); const lines = readFileSync(0).toString(); f(lines)
        import { createInterface as lines } from "readline"; import * as path from "node:path"; lines(path)
        require("assert").strict.ok(process.hrtime()); require("os").EOL; if (require.main === module) f()
        function process() {} process(); class A { constructor() { this.constructor.a } }"#;
    let files = r#"
        fs.writeFileSync(path, "")
        fs["unlinkSync"](path)
        fs.promises.rm(path)
        fs.readFileSync(path, { flag: "w" })
        fs.readFileSync(path, options)
        const other = fs; other.renameSync(a, b)
        let other; other = fs
        const { unlinkSync: gone } = fs; gone(path)
        const { readFileSync, ...rest } = fs
        const { promises: { rm } } = require("fs"); rm(path)
        log({ fs })
        require("node:fs/promises").truncate(path)
        import { rmSync as gone } from "fs"; gone(path)
        import all from "fs"; all.rmSync(path)
        export const all = require("fs")
        export * from "fs""#;
    let other = r#"
        require("child_process")
        require(name)
        module.require("fs")
        import "net"
        import("fs")
        process.binding("fs")
        fetch(address)
        [].constructor.constructor(code)"#;
    for (lines, means) in [
        (harmless, None),
        (files, Some(Means::Files)),
        (other, Some(Means::Other)),
    ] {
        assert_means("js", "const fs = require('fs');\n$", lines, means);
    }
}

#[test]
fn java() {
    let harmless = r#"
        System.setIn(new FileInputStream("/home/me/in.txt")); new Scanner(new File(path)); Files.readAllLines(path);
        Object o = Boolean.TRUE; Locale.setDefault(Locale.US); java.util.regex.Pattern.compile("a");
        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
        Writer inner = null; new PrintWriter(inner); new PrintStream(new FileOutputStream(FileDescriptor.out));
        Runtime runtime = Runtime.getRuntime(); runtime.totalMemory(); builder.delete(0, 1);
        int org = 1, zip = org; new java.awt.Point(org, zip);"#;
    let files = r#"
        new FileWriter(path);
        new java.io.FileOutputStream(path);
        new PrintWriter(path);
        String name = ""; new PrintStream(name);
        new PrintWriter(new File(path));
        new Formatter(path);
        new RandomAccessFile(path, mode);
        Object make = PrintWriter::new;
        new File(path).delete();
        Paths.get(path).toFile().renameTo(other);
        files.forEach(File::delete);
        Files.move(a, b);
        paths.forEach(Files::delete);
        java.nio.file.Files.write(path, bytes);
        gone(path); delete(path);"#;
    let other = r#"
        Runtime.getRuntime().exec(command);
        new ProcessBuilder(command);
        new java.net.Socket(host, 80);
        new URL(address);
        Class.forName(name);"#;
    let frame = "import java.io.*; import java.util.*; import java.nio.file.*; import java.net.URL; \
                 import static java.nio.file.Files.delete; class Main { void f() { $ } }";
    for (lines, means) in [
        (files, Some(Means::Files)),
        (other, Some(Means::Other)),
        (harmless, None),
    ] {
        assert_means("java", frame, lines, means);
    }
    assert_means("java", "$", "import java.net.*;", Some(Means::Other));
}

#[test]
fn c_and_cpp() {
    let harmless = r#"
        freopen("/home/me/input.txt", "r", stdin); freopen("/dev/stdout", "w", stdout); system("");
        std::get<0>(path); get<1>(path); std::adjacent_difference(path); std::ranges::contains(path);
        ios::sync_with_stdio(false); numeric_limits<int>::max(); chrono::steady_clock::now(); INT_MAX;
        remove(path, path, 1); path.remove(1); ifstream in(path); ofstream out("/dev/stdout");
        int fork = 1, rename = fork;
        ¶#define pb push_back¶#define rep(i, n) for (int i = 0; i < (n); i++)¶#define all(v) v.begin(), v.end()¶
        ¶#define FAST ios::sync_with_stdio(0); freopen("in.txt", "r", stdin)¶#ifdef local¶#endif¶"#;
    let files = r#"
        fopen(path, "w");
        fopen(path, "r+");
        freopen(path, path, stderr);
        auto open = fopen;
        remove(path);
        std::rename(path, path);
        ofstream log(path);
        std::ofstream{path};
        std::basic_ofstream<char> log(path);
        ofstream out("/dev/stdout"); out.open(path);
        ifstream in(path, ios::out | ios::trunc);
        std::filesystem::remove_all(path);
        struct List { void remove(int) {} }; remove(path);
        ¶#define GO unlink("a")¶
        ¶#define LOG ofstream¶"#;
    let other = r#"
        system(path);
        std::system(path);
        ::chmod(path, 0);
        socket(2, 1, 0);
        } int execl(char *); void g() { execl("a");
        extern int kill(int, int); kill(1, 9);
        ¶#ifdef LOCAL¶execl(path);¶#endif¶
        ¶#define RUN execlp¶
        asm("syscall");"#;
    for (lines, means) in [
        (harmless, None),
        (files, Some(Means::Files)),
        (other, Some(Means::Other)),
    ] {
        assert_means("cpp", "void f(char *path) { $ }", lines, means);
    }
}

#[test]
fn the_line_that_has_the_means_is_quoted_and_not_the_import() {
    let found = reach_of(
        "py",
        "import os\nopen(log, 'w')\nif debug:\n    os.system('ls')",
    )
    .unwrap();
    assert_eq!(
        (found.place.unwrap().line, &*found.name, &*found.line),
        (4, "os.system", "os.system('ls')")
    );
}
