//! The inside of `check`, opened up for the benchmarks.

use std::hint::black_box;
use std::time::Instant;

use snakediff::Case;
use snakediff::internal::{ENGINES, Generator, Strategy, metamorphic_for_one_engine, true_game};

/// Nanoseconds for each second of play, by part, over `count` guided cases.
pub fn parts(count: u64) -> Vec<(&'static str, f64)> {
    let mut generator = Generator::default();
    let cases: Vec<Case> = (0..count)
        .map(|index| generator.numbered(Strategy::Guided, 1, index).clone())
        .collect();
    let seconds: f64 = cases
        .iter()
        .map(|case| f64::from(true_game(case).answer()))
        .sum();
    let time = |work: &mut dyn FnMut(u64, &Case)| {
        let once = |_| {
            let started = Instant::now();
            (0..)
                .zip(&cases)
                .for_each(|(index, case)| work(index, case));
            started.elapsed().as_nanos() as f64 / seconds
        };
        (0..5).map(once).fold(f64::INFINITY, f64::min)
    };

    let mut parts = vec![(
        "generator",
        time(&mut |index, _| _ = black_box(generator.numbered(Strategy::Guided, 1, index))),
    )];
    for engine in ENGINES {
        parts.push((
            engine.name,
            time(&mut |_, case| _ = black_box(engine.answer(case))),
        ));
    }
    // The relations and the situations need the referee's game, so its time is subtracted from theirs.
    let refereeing = time(&mut |_, case| _ = black_box(true_game(case)));
    parts.push(("referee", refereeing));
    parts.push((
        "relations",
        time(&mut |_, case| _ = black_box(metamorphic_for_one_engine(&true_game(case))))
            - refereeing,
    ));
    parts.push((
        "situations",
        time(&mut |_, case| _ = black_box(true_game(case).situations())) - refereeing,
    ));
    parts
}
