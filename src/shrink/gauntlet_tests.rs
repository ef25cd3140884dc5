//! Derives the gauntlet with the pilot and the shrinker, and checks that the stored `gauntlet.txt` is the same.

use std::fmt::Write;

use super::*;
use crate::generate::{Generator, Strategy, gauntlet};
use crate::mistakes::{FaultySubject, Mistake};
use crate::subject::Subject;
use crate::trace::{Situation, Situations};

const MAX_CASES: usize = 60;

/// A test that some case of the gauntlet must meet.
type Requirement = Box<dyn FnMut(&Case) -> bool>;

/// The requirements, each with a name: to show each situation, and to trigger each mistake.
fn goals() -> Vec<(String, Requirement)> {
    let shows = Situation::ALL.iter().map(|&situation| {
        let goal = move |case: &Case| true_game(case).situations().contains(situation);
        (format!("{situation:?}"), Box::new(goal) as Requirement)
    });
    let trips = Mistake::all().iter().map(|mistake| {
        let mut subject = FaultySubject::new(mistake.fault);
        (
            mistake.name.to_owned(),
            Box::new(move |case: &Case| subject.judge(&true_game(case)).is_some()) as Requirement,
        )
    });
    shows.chain(trips).collect()
}

/// The pairs of situations seen together so far, for each ending. A fault that changes the
/// snake's length shows only in some endings, so a pair seen with one is still new with another.
struct Combinations(Vec<[Situations; Situation::ALL.len()]>);

impl Default for Combinations {
    fn default() -> Self {
        Self(vec![[Situations::default(); _]; Situation::ALL.len()])
    }
}

impl Combinations {
    fn count_new(&self, shown: Situations) -> usize {
        let seen_with = &self.0[ending(shown)];
        let new_with = |one: Situation| {
            shown
                .iter()
                .filter(|&other| !seen_with[one.index()].contains(other))
                .count()
        };
        shown.iter().map(new_with).sum()
    }

    fn insert(&mut self, shown: Situations) {
        for one in shown.iter() {
            for other in shown.iter() {
                self.0[ending(shown)][one.index()].add_if(other, true);
            }
        }
    }
}

/// The index of a game's ending, which is its first situation since the endings are listed first.
fn ending(shown: Situations) -> usize {
    shown.iter().next().map_or(0, Situation::index)
}

fn derive() -> Vec<Case> {
    let mut generator = Generator::default();
    let pool: Vec<_> = (0..10_000)
        .map(|index| generator.numbered(Strategy::Guided, 0, index).clone())
        .collect();

    // The smallest witness of each goal, unless a larger witness meets that goal too.
    let mut witnesses = Vec::new();
    for (_, mut goal) in goals() {
        let found = pool
            .iter()
            .filter(|case| goal(case))
            .min_by_key(|case| CaseSize::of(case))
            .unwrap();
        // A game into the last stretch is slow to shrink, and cannot get much smaller.
        let is_longest = CaseSize::of(found).seconds > 9_000;
        let witness = if is_longest {
            found.clone()
        } else {
            shrink_while(found, Deadline::NEVER, &(), &mut goal)
        };
        witnesses.push((witness, goal));
    }
    witnesses.sort_by_cached_key(|(case, _)| CaseSize::of(case));
    let mut cases: Vec<Case> = Vec::new();
    for (witness, mut goal) in witnesses {
        if !cases.iter().any(&mut goal) {
            cases.push(witness);
        }
    }

    // The places left go to the cases that combine the most situations in new ways.
    let shown = |case: &Case| true_game(case).situations();
    let mut seen = Combinations::default();
    cases.iter().for_each(|case| seen.insert(shown(case)));
    let pool: Vec<_> = pool.into_iter().map(|case| (shown(&case), case)).collect();
    while cases.len() < MAX_CASES {
        let (situations, case) = pool
            .iter()
            .max_by_key(|(situations, _)| seen.count_new(*situations))
            .unwrap();
        seen.insert(*situations);
        cases.push(case.clone());
    }
    cases.sort_by_cached_key(CaseSize::of);
    cases
}

#[test]
fn the_gauntlet_meets_every_goal() {
    assert!(gauntlet().len() <= MAX_CASES);
    assert!(gauntlet().is_sorted_by_key(CaseSize::of));
    for (name, goal) in goals() {
        assert!(gauntlet().iter().any(goal), "no case for {name}");
    }
}

#[test]
fn the_gauntlet_is_what_the_generator_and_shrinker_derive() {
    let derived = derive();
    if std::env::var_os("SNAKEDIFF_BLESS").is_some() {
        let mut text = String::from(
            "# One case a line. Written by: SNAKEDIFF_BLESS=yes cargo test gauntlet\n",
        );
        for case in &derived {
            writeln!(text, "{}", case.to_string().replace('\n', ";")).unwrap();
        }
        return std::fs::write(
            concat!(env!("CARGO_MANIFEST_DIR"), "/src/generate/gauntlet.txt"),
            text,
        )
        .unwrap();
    }
    assert!(
        derived == gauntlet(),
        "out of date: run SNAKEDIFF_BLESS=yes cargo test gauntlet"
    );
}
