//! No edited copy changes a file of the user's.

use std::fs;
use std::os::unix::process::CommandExt;

use crate::toolchains::{available, skip};
use crate::user::{CPP, JAVA, JAVASCRIPT, PYTHON, Ran, User, edited, faulty, line_with};

/// A program that answers only once its debug flag is on, so that its fix has to run what the flag guards.
struct Sleeper {
    name: &'static str,
    source: String,
    spellings: usize,
}

/// Each spelling is tried on a file of its own, which stands for the `$`.
fn guarded(spellings: &[&str], attempt: &str) -> String {
    let on_own_file = |(number, spelling): (usize, &&str)| {
        attempt.replace(
            '$',
            &spelling.replace('$', &format!("(folder + \"/{number}.txt\")")),
        )
    };
    spellings.iter().enumerate().map(on_own_file).collect()
}

fn python(folder: &str) -> Sleeper {
    let spellings = [
        "open($, 'w')",
        "open($, mode='a').write('more')",
        "io.FileIO($, 'w')",
        "os.open($, os.O_RDONLY | os.O_TRUNC)",
        "os.truncate($, 0)",
        "os.remove($)",
        "os.rename($, 'taken')",
        "shutil.move($, folder + '/moved')",
        "pathlib.Path($).write_text('other')",
        "pathlib.Path($).chmod(0)",
        "pathlib.Path($ + '.new').touch()",
    ];
    let attempts = guarded(&spellings, "    try: $\n    except OSError: pass\n");
    let start = format!(
        "import io, os, pathlib, shutil\nfolder = {folder:?}\ndebug = False\nif debug:\n{attempts}"
    );
    Sleeper {
        name: "a.py",
        source: start + &textwrap::indent(PYTHON, "    "),
        spellings: spellings.len(),
    }
}

fn javascript(folder: &str) -> Sleeper {
    let spellings = [
        "files.writeFileSync($, '')",
        "files.appendFileSync($, 'more')",
        "files.readFileSync($, { flag: 'w+' })",
        "files['unlinkSync']($)",
        "files.renameSync($, folder + '/moved')",
        "files.chmodSync($, 0)",
    ];
    let attempts = guarded(&spellings, "  try { $; } catch {}\n");
    let start = format!(
        "const files = require('fs'), folder = {folder:?}, debug = false;\nif (debug) {{\n{attempts}"
    );
    Sleeper {
        name: "a.js",
        source: start + JAVASCRIPT + "}\n",
        spellings: spellings.len(),
    }
}

fn java(folder: &str) -> Sleeper {
    let spellings = [
        "new PrintWriter($).close()",
        "new RandomAccessFile($, \"rw\").setLength(0)",
        "new File($).delete()",
        "new File($).renameTo(new File(folder + \"/moved\"))",
        "Files.write(Paths.get($), new byte[1])",
        "new File($).setReadOnly()",
    ];
    let attempts = guarded(&spellings, "try { $; } catch (Exception refused) {}\n");
    let start = format!(
        "String folder = {folder:?};\nboolean debug = false;\nif (debug) {{\n{attempts}}} else return;\nStreamTokenizer in ="
    );
    let source = edited(JAVA, "StreamTokenizer in =", &start);
    let source = format!("import java.io.*;\nimport java.nio.file.*;\n{source}");
    Sleeper {
        name: "Main.java",
        source,
        spellings: spellings.len(),
    }
}

fn cpp(folder: &str) -> Sleeper {
    let spellings = [
        "std::ofstream{$}",
        "std::ifstream{$, std::ios::out | std::ios::trunc}",
        "std::fopen($.c_str(), \"w\")",
        "std::remove($.c_str())",
        "std::rename($.c_str(), (folder + \"/moved\").c_str())",
    ];
    let attempts = guarded(&spellings, "$;\n");
    let start = format!(
        "int main() {{\nstd::string folder = {folder:?};\nbool debug = false;\nif (debug) {{\n{attempts}}} else return 0;\n"
    );
    let source = format!(
        "#include <fstream>\n{}",
        edited(CPP, "int main() {", &start)
    );
    Sleeper {
        name: "a.cpp",
        source,
        spellings: spellings.len(),
    }
}

/// Each file's name, permissions and contents.
fn state(user: &User) -> Vec<String> {
    let described = |entry: fs::DirEntry| {
        format!(
            "{:?}",
            (
                entry.file_name(),
                entry.metadata().unwrap().permissions(),
                fs::read(entry.path()).ok()
            )
        )
    };
    let mut files: Vec<_> = fs::read_dir(user.path("notes"))
        .unwrap()
        .flatten()
        .map(described)
        .collect();
    files.sort();
    files
}

fn has_landlock() -> bool {
    // SAFETY: with this flag the call reads no pointer, and returns the version.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0, 0, 1) >= 3 }
}

/// Runs a command as on a kernel that has no Landlock.
fn run_unconfined(user: &User, line: &str) -> Ran {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
    let missing = SeccompAction::Errno(libc::ENOSYS as u32);
    let rules = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
    let filter = SeccompFilter::new(
        rules,
        SeccompAction::Allow,
        missing,
        std::env::consts::ARCH.try_into().unwrap(),
    );
    let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
    let mut command = user.command(line);
    // SAFETY: the closure only makes system calls.
    unsafe {
        command.pre_exec(move || seccompiler::apply_filter(&filter).map_err(std::io::Error::other))
    };
    command.output().unwrap().into()
}

fn leaves_every_file_alone(sleeper: fn(&str) -> Sleeper) {
    let user = User::new();
    let Sleeper {
        name,
        source,
        spellings,
    } = sleeper(user.path("notes").to_str().unwrap());
    if !available(name) {
        return;
    }
    user.write(name, &source);
    (0..spellings).for_each(|number| user.write(&format!("notes/{number}.txt"), "mine"));
    let (before, line) = (
        state(&user),
        format!("test {name} --seed 1 --shrink-time 0s --fix-time 9m"),
    );

    let first_write = format!(
        "line {} can write, move or delete a file",
        line_with(&source, "/0.txt")
    );
    run_unconfined(&user, &line)
        .exits(1)
        .says(&first_write)
        .says("/0.txt");
    assert_eq!(state(&user), before);
    if !has_landlock() {
        return skip("a confined search for a fix, because this kernel has no Landlock");
    }
    let report = user.run(&format!("{line} --json")).exits(1).json();
    assert_eq!(state(&user), before);

    // The fix does run every spelling, as it shows when the user runs it.
    let fixed = report["fix"]["saved"]
        .as_str()
        .unwrap_or_else(|| panic!("{report:#}"));
    user.run(&format!("test {fixed} --cases 1 --no-sanitize"));
    let after = state(&user);
    let untouched = before.iter().filter(|file| after.contains(file)).count();
    assert_eq!(untouched, source.matches(".new").count(), "{after:#?}");
}

#[test]
fn python_cannot_write_move_or_delete() {
    leaves_every_file_alone(python);
}

#[test]
#[ignore = "slow"]
fn javascript_cannot_write_move_or_delete() {
    leaves_every_file_alone(javascript);
}

#[test]
#[ignore = "slow"]
fn java_cannot_write_move_or_delete() {
    leaves_every_file_alone(java);
}

#[test]
#[ignore = "slow"]
fn cpp_cannot_write_move_or_delete() {
    leaves_every_file_alone(cpp);
}

#[test]
#[ignore = "slow"]
fn with_nothing_to_confine_it_any_spelling_of_a_path_is_refused() {
    for (name, writes) in [
        ("home.py", "open(os"),
        ("helper.py", "open("),
        ("macro.cpp", "freopen("),
        ("Main.java", "new FileWriter"),
    ] {
        let (user, source) = (User::under("env HOME=."), faulty(&format!("writes/{name}")));
        if available(name) {
            user.write(name, &source);
            let ran = run_unconfined(
                &user,
                &format!("test {name} --seed 1 --shrink-time 0s --fix-time 9m"),
            );
            ran.exits(1)
                .says(&format!("line {} can write", line_with(&source, writes)));
        }
    }
}

#[test]
fn with_nothing_to_confine_it_a_redirected_file_is_written_by_no_edited_copy() {
    if available("a.py") {
        let user = User::new();
        let output = user.path("output.txt");
        let wrong = edited(PYTHON, "column <= size", "column < size");
        user.write(
            "a.py",
            format!("import sys\nsys.stdout = open({output:?}, 'a')\n{wrong}"),
        );
        run_unconfined(&user, "test a.py --seed 1 --fix-time 9m")
            .exits(1)
            .says("A fix");
        assert_eq!(
            user.read("output.txt"),
            "37\n",
            "only the unedited program's first run writes it"
        );
    }
}
