//! Small games that need one rule each.
//!
//! Two faults often hide each other in a long game, so that mending one changes few answers. These tell them apart.

use snakediff::internal::{Fault, Planted, Subject, gauntlet};
use snakediff::{Case, Cell, Side, Turn};

use super::edits::Kind;

/// Each rule is played on each of these boards, so that no edit gets it right by luck.
const BOARDS: [u8; 3] = [9, 10, 12];
/// After every game has ended, so that no program runs out of turns.
const LATE: u16 = 60;

/// The head's moves, after which it goes straight on; and the kind of edit that such a game most often asks for.
///
/// A `*` lays an apple where the head is, and a `+` repeats the move once more on each larger board. A game that
/// ends in `.` has no late turn. The simplest come first, since each needs some of those before it.
const ROUTES: [(&str, Kind); 22] = [
    // Each wall, and each of the eight turns.
    ("R", Kind::Operator),
    ("R+U", Kind::Operator),
    ("R+D", Kind::Operator),
    ("RR+DL", Kind::Operator),
    ("RD+R", Kind::Constant),
    ("RDD+RU", Kind::Constant),
    ("RRRDD+LLU", Kind::Constant),
    ("RRRD+LD", Kind::Constant),
    ("RDDD+RRUR", Kind::Constant),
    ("RDDD+RRRUUL", Kind::Constant),
    // The turns run out.
    ("R+D.", Kind::Guard),
    // Cells that the tail has left: two laps each way, and the start cell.
    ("RR+DLURDLUR", Kind::Insertion),
    ("RD+DRULDRULDR", Kind::Constant),
    ("R+DL+UR", Kind::Name),
    // Apples, and a ring that the snake just fits.
    ("R*R*RR+DLUR", Kind::Name),
    ("R+R*R*DLURDLUR", Kind::Insertion),
    // Bites: of the body, with apples in a row, on the diagonal and in a column; of the tail, of a cell that had an apple, and of the start cell.
    ("R*R*R*R*RR+DLU", Kind::Insertion),
    ("RD*RD*RD*RD*RR+DLU", Kind::Insertion),
    ("RD+D*D*D*D*DDRUL", Kind::Swap),
    ("R*R*R*RR+DLU", Kind::Move),
    ("R+R*R*R*R*DLU", Kind::Insertion),
    ("R*+D*L*+U", Kind::SetUp),
];

pub struct Rule {
    pub games: Vec<Case>,
    pub usual_edit: Option<Kind>,
}

/// `faults` are those that the program behaves like. Each of a pair gets games that trip it and not the other.
pub fn rules(faults: &[Fault]) -> Vec<Rule> {
    let of_route = |&(route, kind): &(&str, Kind)| {
        let mut games: Vec<Case> = (0..BOARDS.len()).map(|board| game(route, board)).collect();
        // A program that sees bites everywhere gets a real one right by luck, but not the same game without apples.
        if route.contains('*') {
            games.push(game(&route.replace('*', ""), 0));
        }
        Rule {
            games,
            usual_edit: Some(kind),
        }
    };
    let mut rules: Vec<Rule> = ROUTES.iter().map(of_route).collect();
    if let [one, other] = *faults {
        let trips = |fault, case: &Case| Planted::new(fault).judge(case).is_some();
        for (fault, other) in [(one, other), (other, one)] {
            let games = gauntlet()
                .iter()
                .filter(|case| trips(fault, case) && !trips(other, case));
            rules.push(Rule {
                games: games.take(BOARDS.len()).cloned().collect(),
                usual_edit: None,
            });
        }
    }
    rules
}

fn game(route: &str, board: usize) -> Case {
    // Each move's place in the clockwise order, and whether it eats.
    let mut moves: Vec<(usize, bool)> = Vec::new();
    for sign in route.chars() {
        match (sign, moves.last_mut()) {
            ('*', Some(last)) => last.1 = true,
            ('+', Some(&mut last)) => moves.extend(std::iter::repeat_n(last, board)),
            _ => moves.extend("RDLU".find(sign).map(|way| (way, false))),
        }
    }
    let (mut head, mut apples, mut turns) = (Cell::new(1, 1), Vec::new(), Vec::new());
    let mut heading = 0;
    for (second, (way, eats)) in (0..).zip(moves) {
        if way != heading {
            let side = if way == (heading + 1) % 4 {
                Side::Right
            } else {
                Side::Left
            };
            turns.push(Turn::new(second, side));
            heading = way;
        }
        let (down, right) = [(0, 1), (1, 0), (0, -1), (-1, 0)][way];
        head = Cell::new(
            head.row().wrapping_add_signed(down),
            head.column().wrapping_add_signed(right),
        );
        if eats {
            apples.push(head);
        }
    }
    if !route.ends_with('.') {
        turns.push(Turn::new(LATE, Side::Right));
    }
    Case::new(BOARDS[board], apples, turns).expect("the routes keep to the limits")
}

#[cfg(test)]
mod tests {
    use snakediff::internal::mistake_named;

    use super::*;

    fn broken_by(name: &str) -> Vec<&'static str> {
        let mut subject = Planted::new(mistake_named(name).unwrap().fault);
        let breaks = |route: &&str| {
            (0..BOARDS.len()).any(|board| subject.judge(&game(route, board)).is_some())
        };
        ROUTES.iter().map(|route| route.0).filter(breaks).collect()
    }

    #[test]
    fn a_mistake_first_shows_in_the_games_of_its_own_rule() {
        for (name, route) in [
            ("missing-wall-left", "RR+DL"),
            ("one-bad-turn-up-l", "RDDD+RRRUUL"),
            ("stops-after-last-turn", "R+D."),
            ("apple-stays", "R+R*R*DLURDLUR"),
            ("never-grows", "R*R*R*R*RR+DLU"),
            ("tail-moves-first", "R*R*R*RR+DLU"),
            ("eaten-cell-free", "R+R*R*R*R*DLU"),
            ("start-cell-free", "R*+D*L*+U"),
        ] {
            assert_eq!(broken_by(name).first(), Some(&route), "{name}");
        }
    }
}
