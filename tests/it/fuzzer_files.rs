//! The fuzz targets' bodies, and their files on the command line.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};
use snakediff::internal::{self, FaultySubject, Mistake, Subject, from_fuzzer_input, true_game};

use crate::user::{NINE_LINES, User, faulty};

const HASH: &str = "da39a3ee5e6b4b0d3255bfef95601890afd80709";

fn random_bytes(seed: u64) -> Vec<u8> {
    let mut bytes = vec![0; seed as usize % 64];
    Xoshiro256PlusPlus::seed_from_u64(seed).fill_bytes(&mut bytes);
    bytes
}

fn trips_the_canary(bytes: &[u8]) -> bool {
    FaultySubject::new(Mistake::named("start-cell-free").unwrap().fault)
        .judge(&true_game(&from_fuzzer_input(bytes)))
        .is_some()
}

#[test]
fn the_real_targets_pass() {
    for bytes in (0..200).map(random_bytes) {
        let case = from_fuzzer_input(&bytes);
        for property in [
            internal::differential,
            internal::metamorphic,
            internal::shrinks_soundly,
        ] {
            assert_eq!(property(&true_game(&case)), Ok(()));
        }
    }
    let (mut rng, alphabet) = (
        Xoshiro256PlusPlus::seed_from_u64(0),
        b"0123 \n\r#/-:>DLx\xea\xff",
    );
    for _ in 0..20_000 {
        let mut text = format!("{NINE_LINES}ans 4\n{NINE_LINES}").into_bytes();
        let at = rng.random_range(0..text.len() - 3);
        text.splice(
            at..at + rng.random_range(0..3),
            [alphabet[rng.random_range(0..alphabet.len())]],
        );
        internal::reads_soundly(&text).unwrap();
    }
}

#[test]
fn the_canary_crashes_exactly_when_repro_fails() {
    let user = User::new();
    let artifact = format!("fuzz/artifacts/planted/crash-{HASH}");
    let mut crashes = 0;
    for bytes in (0..120).map(random_bytes) {
        user.write(&artifact, &bytes);
        let crashed = trips_the_canary(&bytes);
        user.run(&format!("repro {artifact}"))
            .exits(crashed.into())
            .says("fuzzer's bytes, for the target planted");
        if crashed {
            crashes += 1;
            assert_eq!(
                user.run(&format!("shrink {artifact} --json"))
                    .exits(1)
                    .json()["input"],
                NINE_LINES
            );
            user.run(&format!("repro {artifact} --target metamorphic"))
                .exits(0);
            user.write(&format!("crash-{HASH}"), &bytes);
            user.run(&format!("repro crash-{HASH}"))
                .exits(0)
                .says("fails the target planted")
                .says("--target planted");
            user.run(&format!("show {artifact}"))
                .exits(0)
                .says("start-cell-free, second");
        }
    }
    assert!(crashes > 0);
}

#[test]
fn a_corpus_that_passes_gets_one_summary() {
    let user = User::new();
    (0..30).for_each(|seed| user.write(&format!("corpus/differential/{seed}"), random_bytes(seed)));
    let ran = user
        .run("repro corpus/differential")
        .exits(0)
        .says("No failure in 30 cases of 30 files");
    assert_eq!(ran.stdout.lines().count(), 4);
}

#[test]
fn only_a_name_a_folder_or_a_flag_makes_bytes() {
    let user = User::new();
    let mistyped = NINE_LINES.replace('D', "R");
    for name in [
        HASH,
        &format!("timeout-{HASH}"),
        "corpus/shrink/seed",
        "corpus/parse/seed",
    ] {
        user.write(name, &mistyped);
        user.run(&format!("repro {name}"))
            .exits(0)
            .says("fuzzer's bytes");
    }
    for name in [
        "case",
        "crash-1",
        "crash-test.txt",
        "corpus/differential/mine.txt",
        "planted/case",
        "corpus/mine/case",
    ] {
        user.write(name, &mistyped);
        user.run(&format!("repro {name}")).exits(2).says("line 7");
        user.run(&format!("repro {name} --bytes --target differential"))
            .exits(0)
            .says("for the target differential");
    }
    user.write("blob", [1, 2, 3]);
    user.run("repro blob").exits(2).says("add --bytes");
}

#[test]
fn an_artifact_that_holds_its_case_as_text_is_read_as_that_case() {
    let user = User::new();
    let artifact = format!("fuzz/artifacts/planted/crash-{HASH}");
    user.write(&artifact, format!("# snakediff case\n{NINE_LINES}"));
    assert_eq!(
        user.run(&format!("repro {artifact} --json"))
            .exits(1)
            .json()["input"],
        NINE_LINES
    );
}

#[test]
fn an_artifact_of_another_target_gets_its_case_and_no_verdict() {
    let user = User::new();
    let artifact = format!("fuzz/artifacts/snake/crash-{HASH}");
    user.write(&artifact, random_bytes(40));
    for command in ["repro", "shrink"] {
        let ran = user
            .run(&format!("{command} {artifact}"))
            .exits(2)
            .says("not-run: snake")
            .says("your code was not run");
        assert!(
            ran.stdout
                .contains(&from_fuzzer_input(&random_bytes(40)).to_string())
        );
    }
    user.run(&format!(
        "repro {artifact} --mistake fatal-second-uncounted"
    ))
    .exits(1)
    .says("for the target snake");
}

#[test]
fn a_case_that_another_targets_report_saved_gets_no_verdict() {
    let user = User::new();
    for label in ["smallest", "shrunk", "hang", "death", "in-a-row"] {
        let saved = format!("fuzz/artifacts/snake/{label}-0123456789abcdef");
        user.write(&saved, format!("# snakediff case\n{NINE_LINES}"));
        user.run(&format!("repro {saved}"))
            .exits(2)
            .says("not-run: snake")
            .says("your code was not run");
    }
}

#[test]
fn a_ci_log_stands_for_its_case() {
    let user = User::new();
    for (name, answers) in [
        ("base64.txt", "4\n"),
        ("actions-log.txt", "4\n"),
        ("dbg-log.txt", "4\n"),
    ] {
        user.write(name, faulty(&format!("logs/{name}")));
        assert_eq!(user.run(&format!("solve {name}")).exits(0).stdout, answers);
        user.run(&format!("show {name}"))
            .exits(0)
            .says("ends in second 4");
    }
    for flags in ["", "--bytes"] {
        let report = user
            .run(&format!(
                "repro base64.txt --mistake fatal-second-uncounted --json {flags}"
            ))
            .exits(1)
            .json();
        assert_eq!(
            report["input"],
            from_fuzzer_input(&[3, 2, 1, 13]).to_string()
        );
    }
    let stamp = "fuzz\tRun\t2026-07-15T01:02:03.1234567Z";
    user.write("ci.txt", format!("{stamp} Test unit written to fuzz/artifacts/planted/crash-{HASH}\r\n{stamp} Base64: IyBzbmFrZWRpZmYgY2FzZQoyCjMKMSAyCjIgMgoyIDEKNAoxIEQKMiBECjMgRAo5IEwK\r\n"));
    assert_eq!(
        user.run("shrink ci.txt --json").exits(1).json()["input"],
        NINE_LINES
    );
    user.write("cut.txt", "crash\nBase64: AwIBD");
    user.run("repro cut.txt")
        .exits(2)
        .says("line 2: the Base64 is cut short");
}
