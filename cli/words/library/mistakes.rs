//! Korean for the catalogue of mistakes: what each fault does, and what to look for in the code. It is printed by the
//! `mistakes` command, and in a report that names a mistake.

use std::fmt;

use snakediff::Side;
use snakediff::internal::Fault::{self, *};

/// The advice for a program that behaves as if it had this fault.
pub struct Advice(pub Fault);

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.advice())
    }
}

korean! {
    // Each text is a noun phrase, "a program that …", which is inserted into the sentences of `Explanation`.
    impl Fault {
        StartCellFree => "시작 칸을 뱀으로 표시하지 않는 프로그램";
        AppleStays => "먹은 사과를 보드에 남겨 두는 프로그램";
        TailMovesFirst | TailUnchecked => "충돌을 확인하기 전에 꼬리부터 옮기는 프로그램";
        EatenCellFree => "사과를 먹은 칸을 빈칸으로 만드는 프로그램";
        EatenCellKeepsApple => "사과를 먹은 칸에 사과 표시를 남겨 두는 프로그램";
        TailByNeighbour(_) => "꼬리를 처음 찾은 이웃 몸통 칸으로 옮기는 프로그램";
        TailFollowsHeading => "꼬리를 지금 머리의 방향으로 옮기는 프로그램";
        StopsAfterLastTurn { .. } => "뱀이 살아 있어도 마지막 방향 전환에서 멈추는 프로그램";
        TurnListOverrun { .. } => "방향 전환을 다 쓰면 런타임 에러가 나는 프로그램";
        TurnTableShort => "X = 10000일 때 런타임 에러가 나는 프로그램";
        Board100Overflow => "N = 100일 때 런타임 에러가 나는 프로그램";
        TooDeepRecursion { .. } => "매초 재귀 호출을 하다가 1,000초를 넘으면 죽는 프로그램";
        TurnOneSecondEarly => "X초의 이동보다 먼저 방향을 바꾸는 프로그램";
        TurnOneSecondLate => "한 칸 늦게 방향을 바꾸는 프로그램";
        TurnTimesAsGaps => "X를 직전 방향 전환부터 지난 시간으로 읽는 프로그램";
        LeftRightSwapped => "L과 D를 반대로 처리하는 프로그램";
        OneBadTurn(heading, side), heading, side => "{heading} 방향일 때 {side} 회전을 반대로 하는 프로그램";
        AlwaysTurns(Side::Left) => "D를 알아보지 못해 늘 왼쪽으로 도는 프로그램";
        AlwaysTurns(Side::Right) => "L을 알아보지 못해 늘 오른쪽으로 도는 프로그램";
        NeverTurns => "방향을 전혀 바꾸지 않는 프로그램";
        AppleAxesSwapped => "사과의 행과 열을 바꿔 읽는 프로그램";
        AppleZeroBased => "사과를 한 칸 아래, 한 칸 오른쪽에 놓는 프로그램";
        NeverGrows => "뱀이 전혀 길어지지 않는 프로그램";
        NeverBites => "자기 몸에 부딪힌 것을 알아채지 못하는 프로그램";
        FatalSecondUncounted => "정답보다 1 작은 수를 출력하는 프로그램";
        OneSecondTooMany => "정답보다 1 큰 수를 출력하는 프로그램";
        MissingWall(heading), heading => "{heading} 벽을 확인하지 않아 반대편으로 넘어가는 프로그램";
        WallMoved(..0) => "마지막 행과 마지막 열을 벽으로 여기는 프로그램";
        WallMoved(_) => "보드의 행과 열이 하나씩 더 많은 프로그램";
        GivesUp(bound) if bound.formula().is_some(), second = bound.formula().unwrap_or_default() => "{second}초와 마지막 전환 중 늦은 때에 멈추는 프로그램";
        GivesUp(_) => "정해 둔 한도와 마지막 전환 중 늦은 때에 멈추는 프로그램";
        LoopTooShort(_) => "방향 전환이 남아 있어도 정해 둔 한도에서 멈추는 프로그램";
    }

    impl Advice {
        Advice(StartCellFree) => "첫 이동 전에 (1, 1)을 뱀의 몸으로 표시하세요.";
        Advice(AppleStays) =>
            "머리가 사과 칸에 들어가면 사과를 지우세요. 그러지 않으면 그 칸을 지날 때마다 뱀이 길어집니다.";
        Advice(TailMovesFirst | TailUnchecked) =>
            "충돌을 먼저 확인하고 그다음에 꼬리를 옮기세요. 꼬리에 부딪혀도 게임은 끝납니다.";
        Advice(EatenCellFree) => "사과를 먹은 칸은 빈칸이 아니라 뱀의 몸이 됩니다.";
        Advice(EatenCellKeepsApple) => "사과를 먹은 칸은 뱀의 몸이 됩니다. = 대신 ==를 쓴 곳이 없는지 살펴보세요.";
        Advice(TailByNeighbour(_)) =>
            "몸통끼리 맞닿으면 보드만 보고는 다음 꼬리 칸을 알 수 없습니다. 몸을 큐에 순서대로 저장하세요.";
        Advice(TailFollowsHeading) => "꼬리는 머리가 지나간 길을 따라가므로 머리보다 늦게 돕니다. 몸을 큐에 저장하세요.";
        Advice(StopsAfterLastTurn { .. }) => "방향 전환이 끝날 때까지가 아니라 뱀이 부딪힐 때까지 반복하세요.";
        Advice(TurnListOverrun { .. }) => "다음 방향 전환을 보기 전에 남은 것이 있는지 확인하세요.";
        Advice(TurnTableShort) => "X를 인덱스로 쓰는 배열은 크기가 10001 이상이어야 합니다.";
        Advice(Board100Overflow) => "행을 1부터 세면 배열에 101행이, 벽까지 넣으면 102행이 필요합니다.";
        Advice(TooDeepRecursion { .. }) =>
            "게임은 10,000초까지 이어질 수 있습니다. 반복문을 쓰거나 재귀 깊이 제한을 늘리세요.";
        Advice(TurnOneSecondEarly) => "뱀은 X번째 이동을 마친 뒤에 방향을 바꿉니다.";
        Advice(TurnOneSecondLate) => "뱀은 X번째 이동 직후에 방향을 바꿉니다. X + 1번째 이동은 새 방향으로 합니다.";
        Advice(TurnTimesAsGaps) => "X는 게임 시작부터 센 시각입니다.";
        Advice(LeftRightSwapped) =>
            "D는 시계 방향입니다. 방향 배열의 순서와, 행 번호가 아래로 갈수록 커진다는 점을 확인하세요.";
        Advice(OneBadTurn(..)) => "그 방향에서 회전한 뒤의 방향이 맞는지 손으로 따라가 보세요.";
        Advice(AlwaysTurns(_)) => "문자를 읽고 비교하는 부분을 확인하세요. 줄바꿈이나 공백이 붙어 있을 수 있습니다.";
        Advice(NeverTurns) => "방향 전환의 시각과 문자를 읽고 비교하는 부분, 그리고 새 방향을 저장하는지 확인하세요.";
        Advice(AppleAxesSwapped) =>
            "사과의 위치는 행이 먼저 나옵니다. x와 y 중 어느 쪽이 행인지 쓰는 곳마다 확인하세요.";
        Advice(AppleZeroBased) => "사과의 위치는 1부터 셉니다. 보드를 0부터 센다면 두 수에서 모두 1을 빼세요.";
        Advice(NeverGrows) => "사과를 제대로 찾는지, 그 칸에 머리를 표시하기 전에 사과부터 보는지 확인하세요.";
        Advice(NeverBites) => "몸과의 충돌 검사를 확인하세요. 두 칸은 행과 열의 값으로 비교해야 합니다.";
        Advice(FatalSecondUncounted) =>
            "부딪히는 순간의 1초도 세어야 합니다. 시간을 먼저 1 늘린 다음 충돌을 확인하세요.";
        Advice(OneSecondTooMany) => "답은 부딪히는 이동을 한 시각입니다. 시간의 초깃값과 시간을 늘리는 위치를 확인하세요.";
        Advice(MissingWall(_)) =>
            "보드에 접근하기 전에 네 방향의 범위를 모두 확인하세요. 음수 인덱스나 나머지 연산은 오류 없이 반대편으로 넘어갑니다.";
        Advice(WallMoved(_)) =>
            "행과 열은 1부터 N까지, 또는 0부터 N - 1까지입니다. 벽 검사의 <와 <=를 확인하세요.";
        Advice(GivesUp(_)) =>
            "임의로 덧붙인 마지막 방향 전환이나 반복 횟수 제한이 있는지 찾아보세요. 뱀은 마지막 방향 전환 뒤에도 N초까지 더 움직일 수 있으니 부딪힐 때까지 반복하세요.";
        Advice(LoopTooShort(_)) =>
            "게임은 10,000초까지 이어질 수 있고, 작은 보드에서는 N²초도 넘습니다. 뱀이 부딪힐 때까지 반복하세요.";
    }
}
