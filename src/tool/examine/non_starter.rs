//! Says why a program fails before it plays at all, where an experiment can show that.

use crate::harness::subject::{Finding, Verdict};
use crate::tool::process::Run;
use crate::tool::program::{PROBE, Program, never_called};
use crate::tool::text::pattern;

/// The probe as other judges and books lay it out, and what a program that wants that expects.
const OTHER_FORMATS: [(&str, &str); 5] = [
    (
        "1\n23\n1\n1 3\n2\n14 D\n60 L\n",
        "the number of cases on the first line. The judge gives one case, and starts with N",
    ),
    ("23 1\n1 3\n2\n14 D\n60 L\n", "N and K on one line. The judge gives each on its own line"),
    ("23\n1\n2\n1 3\n14 D\n60 L\n", "L before the apples. The judge gives L after them"),
    (
        "23 1 2\n1 3\n14 D\n60 L\n",
        "N, K and L on the first line. The judge gives N, K, the apples, and then L",
    ),
    ("23 1 1 3 2 14 D 60 L\n", "the whole case on one line. The judge gives it on many lines"),
];

pub fn cause(program: &Program, finding: &Finding) -> Option<String> {
    let (probe, verdict) = (program.probe(), finding.failure.verdict);
    if program.answers(probe) || !matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
        return None;
    }
    let does_nothing = probe.succeeded() && probe.stdout.total() == 0;
    let uncalled = || {
        Some(never_called(
            &program.draft()?.uncalled_function().filter(|name| name != "main" || does_nothing)?,
        ))
    };
    let with_uncalled = |cause: String| uncalled().into_iter().chain([cause]).collect::<Vec<_>>().join(" ");
    let is_deaf =
        || deaf(program, finding).map(|cause| if probe.succeeded() { with_uncalled(cause) } else { cause });
    missing_main(program).map(with_uncalled).or_else(|| other_format(program)).or_else(is_deaf)
}

fn missing_main(program: &Program) -> Option<String> {
    let stderr = program.probe().stderr.text();
    let entry = &program.draft()?.entry;
    let is_missing = pattern!(
        r"Error: Main method (not found|is not static|must return)|Could not find or load main class"
    );
    let wanted = if entry.ends_with("Kt") {
        "fun main() outside any class"
    } else {
        "public static void main(String[] args)"
    };
    is_missing
        .is_match(&stderr)
        .then(|| format!("The program has nothing to start: it needs {wanted}. No game is played."))
}

fn other_format(program: &Program) -> Option<String> {
    let works = |input| program.run_once(input).is_ok_and(|run| program.answers(&run));
    // The probe is run again, since a program that fails at random may pass any of these by luck.
    let (_, expectation) = OTHER_FORMATS.iter().find(|(input, _)| works(input) && !works(PROBE.0))?;
    Some(format!(
        "The program expects {expectation}. With the input in its own form, it answers an easy game rightly."
    ))
}

/// For a program to which the input makes no difference.
fn deaf(program: &Program, finding: &Finding) -> Option<String> {
    let all = |run: &Run| (run.end, run.stdout.text(), run.stderr.text());
    let inputs = [finding.case.to_string(), "9\n1\n1 2\n1\n99 D\n".into(), String::new()];
    let same = |input: &String| program.run_once(input).is_ok_and(|run| all(&run) == all(program.probe()));
    let sentence = match program.probe() {
        probe if probe.succeeded() => {
            "It prints the same for several different games, and also with no input at all."
        }
        probe if program.gist(probe).2.is_some() => {
            "It fails in this same way for several different games, and also with no input at all."
        }
        _ => return None,
    };
    inputs.iter().all(same).then(|| sentence.into())
}
