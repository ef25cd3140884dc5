//! What each catalogued mistake does, and what to look for in the code.

use super::Wall;
use crate::case::Side;
use crate::mistakes::Fault::{self, *};

pub struct Advice(pub Fault);

sentences! {
    // A fault says what a program that has it does. `Likeness` has the sentences around that.
    impl Fault {
        StartCellFree => "never marks the start cell as snake", "시작 칸을 뱀으로 표시하지 않는 프로그램";
        AppleStays => "leaves an eaten apple on the board", "먹은 사과를 보드에 남겨 두는 프로그램";
        TailMovesFirst | TailUnchecked => "frees the tail's cell before it checks the head",
            "충돌을 확인하기 전에 꼬리부터 옮기는 프로그램";
        EatenCellFree => "clears the cell where it ate, so the head can cross it",
            "사과를 먹은 칸을 빈칸으로 만드는 프로그램";
        EatenCellKeepsApple => "keeps the apple's mark on the cell where it ate",
            "사과를 먹은 칸에 사과 표시를 남겨 두는 프로그램";
        TailByNeighbour(_) => "moves the tail to the first adjacent snake cell",
            "꼬리를 처음 찾은 이웃 몸통 칸으로 옮기는 프로그램";
        TailFollowsHeading => "moves the tail in the head's current direction",
            "꼬리를 지금 머리의 방향으로 옮기는 프로그램";
        StopsAfterLastTurn { .. } => "stops at the last turn, though the snake is alive",
            "뱀이 살아 있어도 마지막 방향 전환에서 멈추는 프로그램";
        TurnListOverrun { .. } => "crashes when the turns run out", "방향 전환을 다 쓰면 런타임 에러가 나는 프로그램";
        TurnTableShort => "crashes on X = 10000", "X = 10000일 때 런타임 에러가 나는 프로그램";
        Board100Overflow => "crashes when N = 100", "N = 100일 때 런타임 에러가 나는 프로그램";
        TooDeepRecursion { .. } => "recurses once a second, and crashes past second 1,000",
            "매초 재귀 호출을 하다가 1,000초를 넘으면 죽는 프로그램";
        TurnOneSecondEarly => "turns before the move of second X", "X초의 이동보다 먼저 방향을 바꾸는 프로그램";
        TurnOneSecondLate => "turns one move too late", "한 칸 늦게 방향을 바꾸는 프로그램";
        TurnTimesAsGaps => "reads X as the time since the previous turn",
            "X를 직전 방향 전환부터 지난 시간으로 읽는 프로그램";
        LeftRightSwapped => "swaps L and D", "L과 D를 반대로 처리하는 프로그램";
        OneBadTurn(heading, side), heading, side => "turns the wrong way on {side} when heading {heading}",
            "{heading} 방향일 때 {side} 회전을 반대로 하는 프로그램";
        AlwaysTurns(Side::Left) => "never recognises D, and turns left every time",
            "D를 알아보지 못해 늘 왼쪽으로 도는 프로그램";
        AlwaysTurns(Side::Right) => "never recognises L, and turns right every time",
            "L을 알아보지 못해 늘 오른쪽으로 도는 프로그램";
        NeverTurns => "never turns", "방향을 전혀 바꾸지 않는 프로그램";
        AppleAxesSwapped => "reads an apple as column, row", "사과의 행과 열을 바꿔 읽는 프로그램";
        AppleZeroBased => "puts each apple one row down and one column right",
            "사과를 한 칸 아래, 한 칸 오른쪽에 놓는 프로그램";
        NeverGrows => "never grows", "뱀이 전혀 길어지지 않는 프로그램";
        NeverBites => "never notices that it hits itself", "자기 몸에 부딪힌 것을 알아채지 못하는 프로그램";
        FatalSecondUncounted => "prints one less than the answer", "정답보다 1 작은 수를 출력하는 프로그램";
        OneSecondTooMany => "prints one more than the answer", "정답보다 1 큰 수를 출력하는 프로그램";
        MissingWall(heading), wall = Wall(*heading) => "does not check the {wall} wall, and wraps round",
            "{wall} 벽을 확인하지 않아 반대편으로 넘어가는 프로그램";
        WallMoved(..0) => "has no last row and no last column", "마지막 행과 마지막 열을 벽으로 여기는 프로그램";
        WallMoved(_) => "has one row and one column too many", "보드의 행과 열이 하나씩 더 많은 프로그램";
        GivesUp(bound) if bound.formula().is_some(), second = bound.formula().unwrap_or_default() =>
            "gives up at second {second} or the last turn, if later",
            "{second}초와 마지막 전환 중 늦은 때에 멈추는 프로그램";
        GivesUp(_) => "gives up at some limit or the last turn, if later",
            "정해 둔 한도와 마지막 전환 중 늦은 때에 멈추는 프로그램";
        LoopTooShort(_) => "stops at some limit, even if turns are left",
            "방향 전환이 남아 있어도 정해 둔 한도에서 멈추는 프로그램";
    }

    impl Advice {
        Advice(StartCellFree) => "Mark (1, 1) as part of the snake before the first move.",
            "첫 이동 전에 (1, 1)을 뱀의 몸으로 표시하세요.";
        Advice(AppleStays) => "Remove the apple when the head enters its cell, or the snake grows on every visit.",
            "머리가 사과 칸에 들어가면 사과를 지우세요. 그러지 않으면 그 칸을 지날 때마다 뱀이 길어집니다.";
        Advice(TailMovesFirst | TailUnchecked) =>
            "Check for a collision first and move the tail afterwards: running into the tail is fatal.",
            "충돌을 먼저 확인하고 그다음에 꼬리를 옮기세요. 꼬리에 부딪혀도 게임은 끝납니다.";
        Advice(EatenCellFree) => "A cell whose apple is eaten becomes snake, not empty.",
            "사과를 먹은 칸은 빈칸이 아니라 뱀의 몸이 됩니다.";
        Advice(EatenCellKeepsApple) => "A cell whose apple is eaten becomes snake. Look for == where = was meant.",
            "사과를 먹은 칸은 뱀의 몸이 됩니다. = 대신 ==를 쓴 곳이 없는지 살펴보세요.";
        Advice(TailByNeighbour(_)) =>
            "Once the body touches itself the grid cannot tell which cell is next. Keep the body in order, in a queue.",
            "몸통끼리 맞닿으면 보드만 보고는 다음 꼬리 칸을 알 수 없습니다. 몸을 큐에 순서대로 저장하세요.";
        Advice(TailFollowsHeading) =>
            "The tail retraces the head's path, so it turns later than the head. Keep the body in a queue.",
            "꼬리는 머리가 지나간 길을 따라가므로 머리보다 늦게 돕니다. 몸을 큐에 저장하세요.";
        Advice(StopsAfterLastTurn { .. }) => "Loop until the snake dies, not until the turns run out.",
            "방향 전환이 끝날 때까지가 아니라 뱀이 부딪힐 때까지 반복하세요.";
        Advice(TurnListOverrun { .. }) => "Check that a turn is left before you look at the next one.",
            "다음 방향 전환을 보기 전에 남은 것이 있는지 확인하세요.";
        Advice(TurnTableShort) => "A table indexed by X needs 10001 entries.",
            "X를 인덱스로 쓰는 배열은 크기가 10001 이상이어야 합니다.";
        Advice(Board100Overflow) => "With rows counted from 1 the board needs 101 of them, or 102 with the wall.",
            "행을 1부터 세면 배열에 101행이, 벽까지 넣으면 102행이 필요합니다.";
        Advice(TooDeepRecursion { .. }) => "A game can last 10,000 seconds. Use a loop, or allow a deeper stack.",
            "게임은 10,000초까지 이어질 수 있습니다. 반복문을 쓰거나 재귀 깊이 제한을 늘리세요.";
        Advice(TurnOneSecondEarly) => "The snake makes move number X first and turns afterwards.",
            "뱀은 X번째 이동을 마친 뒤에 방향을 바꿉니다.";
        Advice(TurnOneSecondLate) => "After move number X the snake turns at once. Move X + 1 goes the new way.",
            "뱀은 X번째 이동 직후에 방향을 바꿉니다. X + 1번째 이동은 새 방향으로 합니다.";
        Advice(TurnTimesAsGaps) => "X counts from the start of the game.", "X는 게임 시작부터 센 시각입니다.";
        Advice(LeftRightSwapped) =>
            "D is clockwise. Check the order of the direction table, and that rows count downwards.",
            "D는 시계 방향입니다. 방향 배열의 순서와, 행 번호가 아래로 갈수록 커진다는 점을 확인하세요.";
        Advice(OneBadTurn(..)) => "Check what the code does for this heading and this letter.",
            "그 방향에서 회전한 뒤의 방향이 맞는지 손으로 따라가 보세요.";
        Advice(AlwaysTurns(_)) =>
            "Check how the letter is read and compared. It may still have a line break or a space on it.",
            "문자를 읽고 비교하는 부분을 확인하세요. 줄바꿈이나 공백이 붙어 있을 수 있습니다.";
        Advice(NeverTurns) =>
            "Check how the time and the letter of a turn are read and compared, and that the new heading is stored.",
            "방향 전환의 시각과 문자를 읽고 비교하는 부분, 그리고 새 방향을 저장하는지 확인하세요.";
        Advice(AppleAxesSwapped) => "An apple's row comes first. Check which of x and y is the row in each place.",
            "사과의 위치는 행이 먼저 나옵니다. x와 y 중 어느 쪽이 행인지 쓰는 곳마다 확인하세요.";
        Advice(AppleZeroBased) =>
            "Apples are counted from 1. On a board counted from 0, subtract 1 from both numbers.",
            "사과의 위치는 1부터 셉니다. 보드를 0부터 센다면 두 수에서 모두 1을 빼세요.";
        Advice(NeverGrows) => "Check that it finds the apple, and looks before the head's mark overwrites the cell.",
            "사과를 제대로 찾는지, 그 칸에 머리를 표시하기 전에 사과부터 보는지 확인하세요.";
        Advice(NeverBites) =>
            "Check the test for a collision with the body. Two cells must be compared by their rows and columns.",
            "몸과의 충돌 검사를 확인하세요. 두 칸은 행과 열의 값으로 비교해야 합니다.";
        Advice(FatalSecondUncounted) => "The fatal second counts: advance the clock before you check for a collision.",
            "부딪히는 순간의 1초도 세어야 합니다. 시간을 먼저 1 늘린 다음 충돌을 확인하세요.";
        Advice(OneSecondTooMany) =>
            "The answer is the second of the fatal move. Check where the clock starts and where it goes up.",
            "답은 부딪히는 이동을 한 시각입니다. 시간의 초깃값과 시간을 늘리는 위치를 확인하세요.";
        Advice(MissingWall(_)) =>
            "Check all four bounds before you index the board. A negative index or a remainder wraps round silently.",
            "보드에 접근하기 전에 네 방향의 범위를 모두 확인하세요. 음수 인덱스나 나머지 연산은 오류 없이 반대편으로 넘어갑니다.";
        Advice(WallMoved(_)) =>
            "Rows and columns go from 1 to N, or from 0 to N - 1. Check < and <= in the test for the wall.",
            "행과 열은 1부터 N까지, 또는 0부터 N - 1까지입니다. 벽 검사의 <와 <=를 확인하세요.";
        Advice(GivesUp(_)) =>
            "Look for a made-up last turn or a limit on the loop. The snake can live N seconds after the last turn: loop until it dies.",
            "임의로 덧붙인 마지막 방향 전환이나 반복 횟수 제한이 있는지 찾아보세요. 뱀은 마지막 방향 전환 뒤에도 N초까지 더 움직일 수 있으니 부딪힐 때까지 반복하세요.";
        Advice(LoopTooShort(_)) =>
            "A game can last 10,000 seconds, and more than N² on a small board. Loop until the snake dies.",
            "게임은 10,000초까지 이어질 수 있고, 작은 보드에서는 N²초도 넘습니다. 뱀이 부딪힐 때까지 반복하세요.";
    }
}

sentences! {
    /// A line of a diagnosis.
    pub enum Likeness {
        Sole(name: &'static str, fault: Fault) => "Mistake: {name}. It behaves like a program that {fault}.",
            "의심되는 실수: {name}. {fault}처럼 동작합니다.";
        And(name: &'static str, fault: Fault) => "And: {name}. It also behaves like a program that {fault}.",
            "함께 의심되는 실수: {name}. {fault}처럼 동작하기도 합니다.";
        OneOf(name: &'static str, fault: Fault) => "Possibly: {name}. It behaves like a program that {fault}.",
            "가능한 실수: {name}. {fault}처럼 동작합니다.";
        Several => "More than one mistake gives just these answers.", "출력만 보아서는 아래 실수 중 어느 것인지 가릴 수 없습니다.";
    }

}
