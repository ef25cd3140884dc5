//! Pairs a case file with the file that holds its answer, by their names: `1.in` with `1.out`, or `input/1.txt` with
//! `output/1.txt`. `commands::input` uses this to find expected answers, and `walk` to leave answer files out.

use std::path::{Path, PathBuf};

/// Words in the name of a case's file or folder, each with the words that may replace it in the answer's path.
const WORDS: [(&str, &[&str]); 4] = [
    ("input", &["output", "answer", "expected", "ans"]),
    ("in", &["out", "ans", "expected"]),
    ("inputs", &["outputs", "answers"]),
    ("입력", &["출력", "정답"]),
];
/// The extensions of answer files.
const EXTENSIONS: [&str; 2] = ["ans", "out"];

/// Returns the existing files whose names mark them as the answers to the case file `file`.
pub fn answers_beside(file: &Path) -> Vec<PathBuf> {
    let renamed = word_pairs().flat_map(|(case, answer)| with_word_replaced(file, case, answer));
    existing(
        file,
        EXTENSIONS
            .iter()
            .map(|extension| file.with_extension(extension))
            .chain(renamed),
    )
}

/// Returns the case file that belongs to the answer file `file`, or `None` if there is no such file.
pub fn case_beside(file: &Path) -> Option<PathBuf> {
    let renamed = word_pairs().flat_map(|(case, answer)| with_word_replaced(file, answer, case));
    let is_answer = file
        .extension()
        .is_some_and(|found| EXTENSIONS.iter().any(|answer| found == *answer));
    let retyped = ["in", "txt", ""]
        .iter()
        .filter(|_| is_answer)
        .map(|extension| file.with_extension(extension));
    existing(file, retyped.chain(renamed)).into_iter().next()
}

fn word_pairs() -> impl Iterator<Item = (&'static str, &'static str)> {
    WORDS
        .iter()
        .flat_map(|&(case, answers)| answers.iter().map(move |&answer| (case, answer)))
}

/// Returns the `candidates` that are existing files other than `file`, sorted and without duplicates.
fn existing(file: &Path, candidates: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut found: Vec<_> = candidates
        .filter(|other| other != file && other.is_file())
        .collect();
    found.sort();
    found.dedup();
    found
}

/// Returns three paths, with the whole word `old` replaced by `new` in the file's name, in its folder's name, and in
/// both. A capitalised `old` is replaced too.
fn with_word_replaced(file: &Path, old: &str, new: &str) -> Vec<PathBuf> {
    let capitalised = |word: &str| {
        word.chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .chain(word.chars().skip(1))
            .collect()
    };
    let replaced = |path: &Path| -> String {
        let name: Vec<char> = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .chars()
            .collect();
        let words = name
            .chunk_by(|one, next| one.is_alphabetic() && next.is_alphabetic())
            .map(String::from_iter);
        let spellings = [
            (old.into(), new.into()),
            (capitalised(old), capitalised(new)),
        ];
        words
            .map(|word: String| {
                spellings
                    .iter()
                    .find(|pair: &&(String, String)| pair.0 == word)
                    .map_or(word, |pair| pair.1.clone())
            })
            .collect()
    };
    let folder = file.parent().unwrap_or(Path::new(""));
    let other_folder = if folder.file_name().is_some() {
        folder.with_file_name(replaced(folder))
    } else {
        folder.into()
    };
    vec![
        folder.join(replaced(file)),
        other_folder.join(file.file_name().unwrap_or_default()),
        other_folder.join(replaced(file)),
    ]
}
