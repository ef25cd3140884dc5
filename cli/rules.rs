//! Small games that each test one rule of Snake.
//!
//! Two faults often hide each other in a long game, and these games separate them. Each game is built from a route, a
//! short string that spells out the head's moves (see [`RuleGames::routes`]). `examine::checklist` plays them for the
//! report, and `fix::baseline` for the search for a fix.

use snakediff::{Case, Cell, Side, Turn};

/// The board sizes. Each route is played on all of them, so that no program gets it right by luck.
const BOARDS: [u8; 3] = [9, 10, 12];
/// The second of an extra last turn. It comes after every game has ended, so that no program runs out of turns.
const LATE: u16 = 60;

/// A rule of the game. Each is listed after the rule that it needs, and `words::rules` describes it in words.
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
    /// The rule's name in JSON and in file names. It must never change.
    pub name: &'static str,
    /// The rule that a program must get right to play these games. They also need whatever that rule needs.
    pub needs: Option<Rule>,
    /// The routes of the rule's games. A route lists the head's moves as `R`, `D`, `L` and `U` (right, down, left and
    /// up), after which the snake goes straight on. It may also hold these signs:
    ///
    /// - `*` puts an apple on the cell that the head has just reached.
    /// - `+` repeats the last move, with its apple if it has one, 0, 1 or 2 times, depending on the board.
    /// - `=` keeps going right or down, as far as the last cell but one.
    /// - `.` at the end leaves out the extra turn that otherwise comes after the game has ended.
    pub routes: &'static [&'static str],
}

/// Every rule with its games, in the order in which they are played.
///
/// The right wall is the only one that can be reached without a turn. The games that test turns therefore all end
/// there, so that a fault at another wall is not blamed on a turn.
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
        // The snake only just fits the ring that it circles, clockwise in one route and anticlockwise in the other.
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
        // These apples lie on the diagonal, so a program that swaps rows and columns still finds them.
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

/// Builds the games of `route`, one for each board size.
pub fn games(route: &str) -> Vec<Case> {
    (0..BOARDS.len()).map(|board| game(route, board)).collect()
}

/// Builds the game of `route` on the board of size `BOARDS[board]`.
fn game(route: &str, board: usize) -> Case {
    let (mut head, mut apples, mut turns) = (Cell::new(1, 1), Vec::new(), Vec::new());
    // The heading is an index into "RDLU", the clockwise order.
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
