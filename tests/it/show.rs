//! Boards, traces and pages. `tests/browser` drives the page itself.

use crate::user::{NINE_LINES, User};

#[test]
fn the_games_stand_side_by_side_where_they_part() {
    let drawn = User::new()
        .pipe("show - --mistake never-grows", "3 2 1 2 3 3 1 2 D")
        .exits(0)
        .stdout;
    let expected = "\
never-grows gives the right answer on this case.
The true game ends in second 5: the snake hits the bottom wall.
With this mistake, second 1 goes wrong: the snake's length must be 2, not 1.

  the true game, second 1                mistake never-grows, second 1
        1 2 3                                  1 2 3
      # # # # #                              # # # # #
    1 # T H . #                            1 # . H . #
    2 # . . . #                            2 # . . . #
    3 # . . @ #                            3 # . . @ #
      # # # # #                              # # # # #
  eats an apple

  H head   > v < ^ body   T tail   @ apple   X fatal cell   # wall
";
    assert_eq!(drawn, expected);
}

#[test]
fn a_trace_has_a_line_for_each_second() {
    let expected = " time  head        heading  length  event
    1  (1, 2)      right         2  eats an apple, turns D to face down
    2  (2, 2)      down          2
    3  (3, 2)      down          2  hits the bottom wall
";
    assert_eq!(
        User::new()
            .pipe("show - --trace", "2 1 1 2 1 1 D")
            .exits(0)
            .stdout,
        expected
    );
}

#[test]
fn a_snake_that_wraps_round_is_told_its_true_turn() {
    let trace = User::new()
        .pipe("show - --trace --mistake missing-wall-right", "2 0 1 2 D")
        .exits(0);
    trace.says("2 (1, 1) right 1 turns D to face down");
}

#[test]
fn every_game_fits_in_80_columns_and_shows_its_head() {
    let user = User::new();
    user.write("all", user.run("gen --strategy gauntlet").stdout);
    let mistakes = user.run("mistakes").stdout;
    assert!(mistakes.lines().all(|line| line.chars().count() <= 80));
    let names = mistakes
        .lines()
        .map(|line| line.split(' ').next().unwrap())
        .cycle();
    for (case, name) in (1..=60).zip(names) {
        for flags in [
            String::new(),
            format!("--mistake {name}"),
            format!("--mistake {name} --at 0"),
        ] {
            let drawn = user
                .run(&format!("show all --case {case} {flags}"))
                .exits(0)
                .stdout;
            assert!(
                drawn.lines().all(|line| line.chars().count() <= 80),
                "{drawn}"
            );
            let rows = drawn.lines().filter(|line| !line.contains("H head"));
            let marks = rows.flat_map(str::split_whitespace);
            let boards = if flags.is_empty() { 1 } else { 2 };
            assert_eq!(marks.filter(|&mark| mark == "H").count(), boards, "{drawn}");
        }
    }
    user.pipe("show -", "100 0 1 99 D")
        .exits(0)
        .says("100 . . . . . H #");
    user.pipe("show - --at 5", NINE_LINES)
        .exits(2)
        .says("0 to 4");
}

#[test]
fn a_page_is_small_and_replaces_only_a_page() {
    let user = User::new();
    user.write("longest", [0xff, 0xff]);
    for _ in 0..2 {
        user.run("show longest --bytes --mistake missing-wall-right --html out/a.html")
            .exits(0)
            .says("second 10000");
    }
    assert!((10_000..100_000).contains(&user.read("out/a.html").len()));
    user.write("notes.html", "mine");
    user.run("check --mistake apple-stays --html notes.html")
        .exits(2)
        .says("left as it is");
    assert_eq!(user.read("notes.html"), "mine");
}
