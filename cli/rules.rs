//! Small games that need one rule each.
//!
//! Two faults often hide each other in a long game. These games tell them apart, for the solver's checklist and for
//! the search for a fix.

use snakediff::{Case, Cell, Side, Turn};

/// Each route is played on each of these boards, so that no program gets it right by luck.
const BOARDS: [u8; 3] = [9, 10, 12];
/// A turn in this second comes after every game has ended, so that no program runs out of turns.
const LATE: u16 = 60;

/// A rule of the game. Each comes after the rule that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    RightWall,
    FirstTurns,
    LongGame,
    AfterLastTurn,
    AllTurns,
    OtherWalls,
    LeftCells,
    TailFollows,
    AppleGone,
    HitsBody,
    ApplePlaces,
    HitsEatenCell,
    HitsTail,
    HitsStartCell,
}

/// A rule, and the games that test it.
pub struct RuleGames {
    pub rule: Rule,
    /// Its name in JSON and in the names of files, which never changes.
    pub name: &'static str,
    /// The rule that its games cannot do without. They also need whatever that one needs.
    pub needs: Option<Rule>,
    /// The head's moves, `R`, `D`, `L` and `U`, after which it goes straight on.
    ///
    /// A `*` lays an apple where the head is. A `+` repeats the last move, with its apple, 0, 1 or 2 times, by the board.
    /// A `=` goes on to the right or down, to the last cell but one. A route that ends in `.` has no late turn.
    pub routes: &'static [&'static str],
}

/// The right wall is the only one that can be reached without a turn. So the games of the turns all end there, and
/// a fault at another wall is not blamed on a turn.
pub const RULES: [RuleGames; 14] = {
    use Rule::*;
    const fn rule(
        rule: Rule,
        name: &'static str,
        needs: Option<Rule>,
        routes: &'static [&'static str],
    ) -> RuleGames {
        RuleGames {
            rule,
            name,
            needs,
            routes,
        }
    }
    [
        rule(RightWall, "right-wall", None, &["R"]),
        // A turn that comes a second late or early shows only beside the wall.
        rule(
            FirstTurns,
            "first-turns",
            Some(RightWall),
            &["R+DR", "R=RDR", "R=RRD"],
        ),
        rule(LongGame, "long-game", Some(FirstTurns), &["R+D=R"]),
        rule(
            AfterLastTurn,
            "after-last-turn",
            Some(LongGame),
            &["R+D=R."],
        ),
        rule(
            AllTurns,
            "all-turns",
            Some(LongGame),
            &["RD=R+UUUR", "RRRRD+LDR", "RRRRRDDD+LULDDR"],
        ),
        rule(
            OtherWalls,
            "other-walls",
            Some(AllTurns),
            &["R+U", "R+D", "RR+DL"],
        ),
        rule(
            LeftCells,
            "left-cells",
            Some(AllTurns),
            &["RR+DLURDLUR", "RD+DRULDRULDR", "R+DL+UR"],
        ),
        // The snake just fits a ring, clockwise and the other way.
        rule(
            TailFollows,
            "tail-follows",
            Some(LeftCells),
            &["R*R*RR+DLUR", "RD*D*DD+RULDRULDR"],
        ),
        rule(
            AppleGone,
            "apple-gone",
            Some(TailFollows),
            &["R+R*R*DLURDLUR"],
        ),
        // These apples lie on the diagonal, where a row and a column that are swapped do no harm.
        rule(
            HitsBody,
            "hits-body",
            Some(TailFollows),
            &["RD*RD*RD*RD*RD*R+RDLU"],
        ),
        rule(
            ApplePlaces,
            "apple-places",
            Some(HitsBody),
            &["R*R*R*R*RR+DLU", "RD+D*D*D*D*DDRUL"],
        ),
        rule(
            HitsEatenCell,
            "hits-eaten-cell",
            Some(ApplePlaces),
            &["R+R*R*R*R*DLU"],
        ),
        rule(HitsTail, "hits-tail", Some(ApplePlaces), &["R*R*R*RR+DLU"]),
        rule(
            HitsStartCell,
            "hits-start-cell",
            Some(HitsTail),
            &["R*+D*L*+U"],
        ),
    ]
};

/// The games of one route, on each board.
pub fn games(route: &str) -> Vec<Case> {
    (0..BOARDS.len()).map(|board| game(route, board)).collect()
}

fn game(route: &str, board: usize) -> Case {
    let (mut head, mut apples, mut turns) = (Cell::new(1, 1), Vec::new(), Vec::new());
    // The heading is a place in the clockwise order.
    let (mut second, mut heading, mut previous) = (0, 0, ' ');
    for sign in route.chars() {
        let (way, moves) = match (sign, "RDLU".find(sign)) {
            (_, Some(way)) => (way, 1),
            ('+', _) => (heading, board as u8),
            ('=', _) if heading == 0 => (heading, BOARDS[board] - 1 - head.column()),
            ('=', _) => (heading, BOARDS[board] - 1 - head.row()),
            _ => (heading, 0),
        };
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
        for _ in 0..moves {
            head = Cell::new(
                head.row().wrapping_add_signed(down),
                head.column().wrapping_add_signed(right),
            );
            second += 1;
            apples.extend(((previous, sign) == ('*', '+')).then_some(head));
        }
        previous = sign;
        if sign == '*' {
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
    use snakediff::Ending;
    use snakediff::internal::true_game;

    use super::*;

    #[test]
    fn each_game_ends_as_its_rule_says() {
        for RuleGames {
            rule, name, routes, ..
        } in RULES
        {
            for case in routes.iter().flat_map(|route| games(route)) {
                let last = true_game(&case).trace.last();
                let (bites, at_right_wall) = (
                    last.ending == Some(Ending::Snake),
                    last.head.column() > case.size(),
                );
                let is_as_said = match rule {
                    Rule::OtherWalls => !bites && !at_right_wall,
                    Rule::HitsBody | Rule::ApplePlaces => bites && last.head != last.tail,
                    Rule::HitsEatenCell => bites && case.apples().contains(&last.head),
                    Rule::HitsTail => bites && last.head == last.tail,
                    Rule::HitsStartCell => bites && [last.head, last.tail] == [Cell::new(1, 1); 2],
                    _ => at_right_wall,
                };
                assert!(is_as_said, "{name}: {case}");
            }
        }
    }
}
