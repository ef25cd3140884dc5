//! Decides whether a file is a Snake solution by reading it, never by running it.
//!
//! The evidence is the names of the file and its folders, and signs in the source such as the turn letters `'D'` and
//! `'L'`. `solutions` uses this to choose which files of a folder to test.

use std::path::Path;

use snakediff::internal::decode;

use crate::document::{self, DocumentVersion, Naming, naming};
use crate::program::{code_of, read_source, text_of};
use crate::text::pattern;

/// Whether the file is a solution to this problem, finished or not.
pub fn is_snake_solution(file: &Path) -> bool {
    // An unreadable file is judged by its name. If it is chosen, the error is reported when it is tested.
    let bytes = read_source(file).unwrap_or_default();
    let file = std::path::absolute(file).unwrap_or(file.into());
    if !document::is_document(&file) {
        return looks_like_solution(&file, &bytes);
    }
    let is_solution = |version: &DocumentVersion| {
        let code = version.scripts[0].text.as_bytes();
        // A heading that names this problem counts, whatever the file is called.
        version.is_named && !quoted_capitals(code).is_empty()
            || looks_like_solution(&file.with_extension(version.extension), code)
    };
    match document::versions(&file, &text_of(&bytes)) {
        Ok(versions) => versions.iter().any(is_solution),
        Err(_) => looks_like_solution(&file, &bytes),
    }
}

/// Whether the file is a notebook or a Markdown post that holds a Snake solution.
pub fn is_document_with_solution(file: &Path) -> bool {
    document::is_document(file) && is_snake_solution(file)
}

/// Weighs the names in the path `file` against the signs of the game in the source `bytes`. The less the names say, the
/// more the source must show.
fn looks_like_solution(file: &Path, bytes: &[u8]) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let mut folders = file
        .iter()
        .rev()
        .skip(1)
        .take(3)
        .map(|name| naming(&name.to_string_lossy()));
    let (own, above) = (
        naming(&stem),
        folders.find(|&naming| naming != Naming::Nothing),
    );
    let letters = quoted_capitals(bytes);
    let has_turns = letters.contains(&b'D') || letters.contains(&b'L');
    if !has_turns
        && ![Some(own), above]
            .iter()
            .any(|naming| matches!(naming, Some(Naming::ThisProblem | Naming::Hint)))
    {
        return false;
    }

    let text = decode(bytes).to_lowercase();
    let has_apples = text.contains("apple") || text.contains("사과");
    let has_snake = ["snake", "뱀", "tail", "꼬리"]
        .iter()
        .any(|word| text.contains(word));
    let code = code_of(file, text.clone());
    let has_headings =
        pattern!(r"[%&] ?[34]\b|\bd[xyrcij]\b|dir|-1 ?, ?0|0 ?, ?-1").is_match(&code);
    // A breadth-first search of a map on which "L" means land has headings too, so it must not count.
    let steers = pattern!(r"-1|% ?4\b").is_match(&code) && !code.contains("bfs");
    let has_only_turns = has_turns && letters.iter().all(|letter| b"DL".contains(letter));
    // A script that organises solutions or generates tests may name the problem too.
    let is_utility = pattern!(
        r"\b(subprocess|shutil|glob|listdir|os\.walk|requests|urllib|child_process|randint|randrange)\b"
    )
    .is_match(&code);
    let plays = has_turns && has_headings && has_apples && has_snake;
    match (own, above) {
        _ if is_utility && !plays => false,
        (Naming::ThisProblem, _) => true,
        (Naming::OtherProblem, _) | (Naming::Nothing, Some(Naming::OtherProblem)) => plays,
        (Naming::Hint, _) | (_, Some(Naming::ThisProblem | Naming::Hint))
            if has_only_turns || has_turns && has_headings =>
        {
            true
        }
        (_, Some(Naming::ThisProblem)) => has_apples || has_snake && has_headings,
        _ => {
            plays
                || has_only_turns
                    && (has_apples || has_headings && (has_snake || letters.len() == 2 || steers))
        }
    }
}

/// Returns the distinct capital letters that stand alone between quotes. The closing quote may be escaped, as it is in
/// a notebook's JSON.
fn quoted_capitals(bytes: &[u8]) -> Vec<u8> {
    let is_quoted =
        |three: &&[u8]| b"'\"".contains(&three[0]) && (three[2] == three[0] || three[2] == b'\\');
    let mut letters: Vec<u8> = bytes
        .windows(3)
        .filter(is_quoted)
        .map(|three| three[1])
        .filter(u8::is_ascii_uppercase)
        .collect();
    letters.sort_unstable();
    letters.dedup();
    letters
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_source_decides_where_the_name_does_not() {
        let is_solution =
            |path: &str, source: &str| looks_like_solution(Path::new(path), source.as_bytes());
        for (name, source) in [
            ("Main.java", include_str!("../../reference/Main.java")),
            ("a.py", include_str!("../../reference/deque_grid.py")),
            ("a.cpp", include_str!("../../reference/tail_replay.cpp")),
        ] {
            assert!(is_solution(name, source), "{name}");
        }
        assert!(is_solution("3190.py", "def ("));
        assert!(!is_solution(
            "3190/update_readme.py",
            "import glob\nprint('뱀 사과', glob.glob('*'))"
        ));
        assert!(!is_solution(
            "3190/gen.py",
            "import random\nprint(random.randint(1, 9), random.choice(['L', 'D']))"
        ));
        assert!(!is_solution(
            "maze.py",
            "dx = {'U': -1, 'D': 1, 'L': 0, 'R': 0}"
        ));
        assert!(!is_solution(
            "editor.py",
            "if c == 'L': pass\nif c == 'D': pass"
        ));
        assert!(!is_solution(
            "island.py",
            "dx = [-1, 0, 1, 0]\nif cell == 'L': bfs()"
        ));
        assert!(!is_solution("13190.py", "print(1)"));
    }
}
