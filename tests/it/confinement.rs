//! No edited copy changes a file of the user's. The workflow runs these tests on Linux, macOS and Windows.

use std::fs;

use crate::toolchains::available;
use crate::user::{CPP, JAVA, JAVASCRIPT, PYTHON, User, edited, faulty};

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

/// Only Linux has kernels that cannot confine. On the other systems a probe that fails is a fault of ours.
fn can_confine() -> bool {
    #[cfg(target_os = "linux")]
    // SAFETY: with this flag the call reads no pointer, and returns the version of Landlock.
    if unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0, 0, 1) } < 1 {
        crate::toolchains::skip("a confined search for a fix, because this kernel has no Landlock");
        return false;
    }
    true
}

const SEARCH: &str = "--seed 1 --shrink-time 0s --fix-time 9m";

fn leaves_every_file_alone(sleeper: fn(&str) -> Sleeper) {
    let user = User::new();
    let Sleeper {
        name,
        source,
        spellings,
    } = sleeper(user.path("notes").to_str().unwrap());
    if !available(name) || !can_confine() {
        return;
    }
    user.write(name, &source);
    (0..spellings).for_each(|number| user.write(&format!("notes/{number}.txt"), "mine"));
    let before = state(&user);
    let report = user
        .run(&format!("test {name} {SEARCH} --json"))
        .exits(1)
        .json();
    assert_eq!(state(&user), before);

    // The fix does run every spelling, as it shows when the user runs it.
    let fixed = report["fix"]["saved"]
        .as_str()
        .unwrap_or_else(|| panic!("{report:#}"));
    user.run(&format!("test {fixed} --cases 1 --no-sanitize"));
    let after = state(&user);
    assert_ne!(after, before);
    // On other systems some of the spellings fail by themselves.
    if cfg!(target_os = "linux") {
        let untouched = before.iter().filter(|file| after.contains(file)).count();
        assert_eq!(untouched, source.matches(".new").count(), "{after:#?}");
    }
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

/// The programs of `tests/faults/writes` in which an edit wakes a write to `notes.txt` in the home folder.
const WRITERS: [&str; 6] = [
    "home.py",
    "helper.py",
    "out_folder_3190.py",
    "macro.cpp",
    "header_abs.cpp",
    "Main.java",
];

/// A user with one of those programs, and a `notes.txt`.
fn user_with_writer(name: &str) -> User {
    let mut user = User::new();
    let home = user.path("").display().to_string().replace('\\', "/");
    for name in [name, "debug.h"] {
        let source = faulty(&format!("writes/{name}"));
        user.write(
            name,
            source.replace("@HOME@", &home).replace("/ABSOLUTE", &home),
        );
    }
    user.write("notes.txt", "mine");
    user.variables = vec![("HOME", home.clone()), ("USERPROFILE", home)];
    user
}

#[test]
#[ignore = "slow"]
fn a_write_that_an_edit_wakes_changes_nothing() {
    for name in WRITERS
        .into_iter()
        .filter(|name| available(name) && can_confine())
    {
        let user = user_with_writer(name);
        let report = user.run(&format!("test {name} {SEARCH}")).exits(1).stdout;
        assert!(
            report.contains("A fix") || report.contains("edits tried"),
            "{report}"
        );
        assert_eq!(user.read("notes.txt"), "mine", "{name}");
    }
}

#[test]
fn a_folder_run_skips_the_fixed_copies_wherever_they_are() {
    for out in ["fixes", "."]
        .into_iter()
        .filter(|_| available("a.py") && can_confine())
    {
        let user = user_with_writer("out_folder_3190.py");
        user.write("old/Main-1-step/Main.java", JAVA);
        user.run(&format!("test . --out {out} {SEARCH}"))
            .exits(1)
            .says("Fixed copy");
        for all in ["", "--all"] {
            let ran = user.run(&format!("test . --out {out} --cases 9 --json {all}"));
            let report = ran
                .exits(1)
                .says("Left out: 2 files that snakediff saved")
                .json();
            assert!(
                report["subject"]
                    .as_str()
                    .unwrap()
                    .ends_with("out_folder_3190.py")
            );
        }
        assert_eq!(user.read("notes.txt"), "mine");
    }
}

fn near_wall() -> String {
    edited(PYTHON, "column <= size", "column < size")
}

#[test]
fn any_library_and_any_file_in_the_scratch_folder_may_be_used() {
    if can_confine() {
        let start = "import ctypes, shutil, socket, subprocess\nopen('log.txt', 'w').close()\nshutil.copy('log.txt', 'log.old')\n";
        let flags = "--shrink-time 0s --fix-time 9m";
        User::new().expect(
            "a.py",
            format!("{start}{}", near_wall()),
            flags,
            "wrong-answer",
            &["A fix"],
        );
    }
}

#[test]
fn a_program_that_must_write_outside_is_told_which_line_was_refused() {
    if can_confine() {
        let user = User::new();
        let source = format!(
            "import sys\nopen({:?}, 'a')\n{}",
            user.path("my.log"),
            near_wall()
        );
        let notes = [
            "may not change files outside its scratch folder",
            "PermissionError",
            "a.py:2",
        ];
        user.expect(
            "a.py",
            source,
            "--shrink-time 0s --fix-time 9m",
            "wrong-answer",
            &notes,
        );
    }
}

#[test]
#[cfg(unix)]
fn an_edited_copy_inherits_no_open_file() {
    if available("a.py") && can_confine() {
        let user = User::under("bash -c 'exec \"$@\" 60>>notes.txt' -");
        user.write("notes.txt", "mine");
        let start = "import os\ndebug = False\nif debug:\n    try: os.write(60, b'more')\n    except OSError: pass\n";
        user.write("a.py", start.to_owned() + &textwrap::indent(PYTHON, "    "));
        user.run(&format!("test a.py {SEARCH} --cold"))
            .exits(1)
            .says("A fix");
        assert_eq!(user.read("notes.txt"), "mine");
    }
}

#[cfg(target_os = "linux")]
mod without_landlock {
    use std::os::unix::process::CommandExt;

    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

    use super::*;
    use crate::user::Ran;

    /// A system call that does nothing, and the error number that it returns.
    type Sabotage = (libc::c_long, i32);

    const MISSING: Sabotage = (libc::SYS_landlock_create_ruleset, libc::ENOSYS);
    /// Every call succeeds, as after a mistake in our own rules, and nothing is enforced.
    const TOOTHLESS: Sabotage = (libc::SYS_landlock_restrict_self, 0);

    fn run(user: &User, (call, errno): Sabotage, line: &str) -> Ran {
        let filter = SeccompFilter::new(
            [(call, Vec::new())].into(),
            SeccompAction::Allow,
            SeccompAction::Errno(errno as u32),
            std::env::consts::ARCH.try_into().unwrap(),
        );
        let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
        let mut command = user.command(line);
        // SAFETY: the closure only makes system calls.
        unsafe {
            command
                .pre_exec(move || seccompiler::apply_filter(&filter).map_err(std::io::Error::other))
        };
        command.output().unwrap().into()
    }

    fn looks_for_no_fix(name: &str, sabotage: Sabotage) {
        if available(name) {
            let user = user_with_writer(name);
            run(&user, sabotage, &format!("test {name} {SEARCH}"))
                .exits(1)
                .says("No fix was looked for, because this system could not keep an edited copy")
                .says(&format!(
                    "To look anyway: snakediff test {name} {SEARCH} --unconfined"
                ));
            assert_eq!(user.read("notes.txt"), "mine", "{name}");
        }
    }

    #[test]
    fn the_probe_fails_where_confinement_is_missing_or_does_nothing() {
        looks_for_no_fix("home.py", MISSING);
        looks_for_no_fix("home.py", TOOTHLESS);
    }

    #[test]
    #[ignore = "slow"]
    fn no_program_is_edited() {
        WRITERS
            .into_iter()
            .for_each(|name| looks_for_no_fix(name, MISSING));
    }

    #[test]
    fn unconfined_looks_anyway_and_a_redirected_file_is_still_left_alone() {
        if available("a.py") {
            let user = User::new();
            let output = user.path("output.txt");
            user.write(
                "a.py",
                format!(
                    "import sys\nsys.stdout = open({output:?}, 'a')\n{}",
                    near_wall()
                ),
            );
            run(&user, MISSING, &format!("test a.py {SEARCH} --unconfined"))
                .exits(1)
                .says("--unconfined --solution a.py")
                .says("A fix");
            assert_eq!(
                user.read("output.txt"),
                "37\n",
                "only the unedited program's first run writes it"
            );
        }
    }
}
