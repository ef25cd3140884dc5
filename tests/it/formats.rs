//! What users store keeps its meaning. These values belong to pilot version 1 and never change.

use arbitrary::{Arbitrary, Unstructured};
use sha1_smol::Sha1;
use snakediff::Case;

use crate::user::User;

fn digest(text: &str) -> String {
    Sha1::from(text).digest().to_string()
}

#[test]
fn seeds_keep_their_cases() {
    let generated = |strategy| {
        digest(
            &User::new()
                .run(&format!("gen --seed 1 --count 2048 --strategy {strategy}"))
                .exits(0)
                .stdout,
        )
    };
    assert_eq!(
        ["guided", "guided-v1", "uniform"].map(generated),
        [
            "4aee42cc1bf4d3ba0c76a2df022a3eae5b5c08d8",
            "4aee42cc1bf4d3ba0c76a2df022a3eae5b5c08d8",
            "c861c3a215ba0e7dc8a8737f30d3ba79897a7bfe"
        ]
    );
}

#[test]
fn fuzzer_bytes_keep_their_cases() {
    let decoded = |bytes: &[u8]| {
        Case::arbitrary(&mut Unstructured::new(bytes))
            .unwrap()
            .to_string()
    };
    assert_eq!(decoded(&[]), "2\n0\n1\n2 D\n");
    assert_eq!(
        decoded(b"# snakediff case\n5\n0\n1\n4 D\n"),
        "5\n0\n1\n4 D\n"
    );
    let inputs = (0..2_048_u16).map(|theme| {
        let rest = (0..theme % 16)
            .flat_map(|block| Sha1::from(format!("{theme} {block}")).digest().bytes());
        theme
            .to_le_bytes()
            .into_iter()
            .chain(rest)
            .collect::<Vec<u8>>()
    });
    assert_eq!(
        digest(&inputs.map(|bytes| decoded(&bytes)).collect::<String>()),
        "6c5a87280521e3c17e51cbb26a2f9dbb8bef41e5"
    );
}
