//! Finds out which rules a failing program gets right, by running it on each rule's small games from `rules`. The
//! commands add the resulting checklist to the report.

use std::path::PathBuf;

use snakediff::internal::{Failure, Finding, Game, Subject, true_game};

use super::Report;
use crate::interrupt;
use crate::program::{Runner, Start};
use crate::rules::{self, RULES, RuleGames};
use crate::verdict::Verdict;

/// One line of the checklist.
pub struct RuleResult {
    pub games: &'static RuleGames,
    pub mark: RuleMark,
}

/// How a program did on the games of one rule.
pub enum RuleMark {
    Passed,
    /// Holds the first of the rule's games that failed, and its path once it has been saved.
    Failed(Box<Finding>, Option<PathBuf>),
    /// The rule's games were not played, since they need a rule that failed.
    NotPlayed,
}

/// Returns the checklist of a program that has failed. The list is empty if the report holds no program, if the verdict
/// (flaky, or extra output) would make it meaningless, or if the runs could not be completed.
pub fn checklist(report: &Report) -> Vec<RuleResult> {
    let is_wrong = ![Verdict::Flaky, Verdict::ExtraOutput].contains(&report.examination.verdict);
    let Some(program) = report.program.as_ref().filter(|_| is_wrong) else {
        return Vec::new();
    };
    let [mut warm, mut cold] = [Start::Warm, Start::Cold].map(|start| Runner::new(program, start));
    let results = play_rules(|game| {
        // A failure counts only if a fresh process shows it too.
        warm.judge_with_short_timeout(game)
            .filter(Failure::is_serious)?;
        Some(cold.judge(game).filter(Failure::is_serious)?.split().0)
    });
    if interrupt::raised() || program.run_error().is_some() {
        Vec::new()
    } else {
        results
    }
}

/// Plays each rule's games in order, and skips a rule if one that it needs has not passed.
fn play_rules(mut judge: impl FnMut(&Game<'_>) -> Option<Failure>) -> Vec<RuleResult> {
    let mut results: Vec<RuleResult> = Vec::new();
    for games in &RULES {
        let needed = results
            .iter()
            .find(|earlier| Some(earlier.games.rule) == games.needs);
        let mark = match needed.map(|needed| &needed.mark) {
            Some(RuleMark::Failed(..) | RuleMark::NotPlayed) => RuleMark::NotPlayed,
            Some(RuleMark::Passed) | None => {
                let mut cases = games.routes.iter().flat_map(|route| rules::games(route));
                let finding = cases.find_map(|case| {
                    Some(Finding {
                        failure: judge(&true_game(&case))?,
                        case,
                    })
                });
                finding.map_or(RuleMark::Passed, |finding| {
                    RuleMark::Failed(Box::new(finding), None)
                })
            }
        };
        results.push(RuleResult { games, mark });
    }
    results
}

#[cfg(test)]
mod tests {
    use snakediff::internal::{Fault, FaultySubject, Mistake};

    use super::*;

    /// The rules that the named mistake may fail first. A mistake that only a long or large game shows has none.
    fn is_about(name: &str) -> &'static [&'static str] {
        match name {
            "missing-wall-right" | "wall-too-near" | "wall-too-far" => &["right-wall"],
            // The first rule is also the first that needs the seconds to be counted.
            "fatal-second-uncounted" | "one-second-too-many" => &["right-wall"],
            _ if name.starts_with("missing-wall") => &["other-walls"],
            "stops-after-last-turn" | "turn-list-overrun" => &["after-last-turn"],
            _ if name.starts_with("gives-up") => &["after-last-turn"],
            "loop-too-short" => &["long-game"],
            "turn-table-short" | "board-100-overflow" | "too-deep-recursion" => &[],
            _ if name.contains("turn") || name == "left-right-swapped" => {
                &["first-turns", "all-turns"]
            }
            "tail-by-neighbour" | "tail-follows-heading" => &["tail-follows"],
            "apple-stays" => &["apple-gone"],
            "never-grows" | "never-bites" => &["hits-body"],
            "apple-axes-swapped" | "apple-zero-based" => &["apple-places"],
            "eaten-cell-free" | "eaten-cell-keeps-apple" => &["hits-eaten-cell"],
            "tail-moves-first" => &["hits-tail"],
            "start-cell-free" => &["hits-start-cell"],
            _ => panic!("no rule is given for {name}"),
        }
    }

    fn failed_rules(faults: &[Fault]) -> Vec<&'static str> {
        let mut subject = FaultySubject::with(faults.into());
        let results = play_rules(|game| subject.judge(game));
        let failed = results
            .iter()
            .filter(|result| matches!(result.mark, RuleMark::Failed(..)));
        failed.map(|result| result.games.name).collect()
    }

    #[test]
    fn the_first_failed_rule_is_the_one_that_the_mistake_is_about() {
        let (mut unseen, mut misplaced) = (Vec::new(), Vec::new());
        for mistake in Mistake::all() {
            // A loop's bound has dozens of forms, and only the usual one is checked. A bound as low as N or 2N fails
            // whichever rule first has a longer game.
            let is_usual = |fault: Fault| {
                fault == mistake.fault
                    || !matches!(fault, Fault::GivesUp(_) | Fault::LoopTooShort(_))
            };
            for fault in mistake
                .forms
                .iter()
                .copied()
                .filter(|&fault| is_usual(fault))
            {
                match failed_rules(&[fault]).first() {
                    Some(rule) if !is_about(mistake.name).contains(rule) => {
                        misplaced.push((fault, *rule))
                    }
                    None if fault == mistake.fault => unseen.push(mistake.name),
                    _ => {}
                }
            }
        }
        assert_eq!(misplaced, []);
        let need_a_long_or_large_game = "turn-table-short board-100-overflow too-deep-recursion gives-up-early-100 \
            gives-up-early-nn gives-up-early-nn1 gives-up-early-other loop-too-short";
        assert_eq!(unseen.join(" "), need_a_long_or_large_game);
    }

    #[test]
    fn fixing_the_first_failed_rule_advances_the_list() {
        let faults = [
            Fault::LeftRightSwapped,
            Fault::NeverBites,
            Fault::TailMovesFirst,
            Fault::StartCellFree,
        ];
        let lists = [0, 1, 2, 3, 4].map(|fixed| failed_rules(&faults[fixed..]).join(" "));
        assert_eq!(
            lists,
            [
                "first-turns",
                "hits-body",
                "hits-tail",
                "hits-start-cell",
                ""
            ]
        );
    }
}
