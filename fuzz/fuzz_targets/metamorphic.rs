//! One engine against itself. The order of the apples, apples off the path and turns after death
//! must change nothing, and one apple fewer or a larger board must never shorten the game.

#![no_main]

use libfuzzer_sys::fuzz_target;
use snakediff::internal::{ENGINES, Referee, Relations, engine_for, verdict};
use snakediff_fuzz::{Input, must_hold};

fuzz_target!(|input: Input<'_>| {
    let Input { case, bytes } = input;
    let engine = engine_for(&case, ENGINES);
    // The referee only tells where the snake goes. Its answer is not used.
    let mut referee = Referee::default();
    referee.play(&case);

    must_hold(bytes, "--target metamorphic", || {
        let original = (engine.answer)(&case);
        verdict(Relations::new(false).check(&case, &referee, (engine.name, original), engine.answer))
    });
});
