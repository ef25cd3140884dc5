//! Korean for what happens in a game, and for the rules that a game can break. It appears in reports, in the captions
//! of drawn boards and in the table of situations.

use snakediff::internal::Quantity::*;
use snakediff::internal::Relation::*;
use snakediff::internal::Situation::{self, *};
use snakediff::internal::Term::{self, *};
use snakediff::internal::Violation::{self, *};
use snakediff::internal::{BrokenRelation, Caption, Collision, Condition, Heading, SituationGroup};

korean! {
    impl Caption {
        Self::TrueGame => "규칙대로 진행";
        Self::RefereesGame => "심판의 게임";
        Self::MistakesGame(names), names => "{names} 실수를 하면";
        Self::InSecond(title, second), title, second => "{title} ({second}초)";
        Self::Key => "H 머리   > v < ^ 몸통   T 꼬리   @ 사과   X 부딪힌 칸   # 벽";
        Self::Eats => "사과를 먹음";
        Self::Turns(side, heading), side, heading => "{side} 회전 후 {heading} 방향";
        Self::Answers(answer), answer => "출력 {answer}";
        Self::GivesUp => "도중에 멈춤";
        Self::Crashes => "런타임 에러";
        Self::Endless => "끝나지 않음";
        Self::Collides(collision), collision => "{collision}";
    }

    impl Collision {
        Self::Wall(heading), heading => "{heading} 벽에 부딪힘";
        Self::Tail(cell), cell => "{cell}에서 꼬리에 부딪힘";
        Self::StaleMark(cell), cell => "비었는데도 뱀으로 표시된 채 남은 {cell} 칸에서 멈춤";
        Self::Body(cell), cell => "{cell}에서 몸통에 부딪힘";
    }

    impl Heading {
        Heading::Up => "위쪽";
        Heading::Right => "오른쪽";
        Heading::Down => "아래쪽";
        Heading::Left => "왼쪽";
    }

    impl Violation {
        WallIgnored(cell), cell => "머리가 {cell}에서 벽에 부딪히므로 게임이 끝나야 합니다";
        WrongMove { expected, reported }, expected, reported => "머리는 {reported} 칸이 아니라 {expected} 칸으로 가야 합니다";
        SnakeIgnored(cell), cell => "머리가 {cell}에서 자기 몸에 부딪히므로 게임이 끝나야 합니다";
        EndedEarly(cell), cell => "머리가 {cell} 칸에 들어가도 부딪히지 않으니 게임이 계속되어야 합니다";
        WrongLength { expected, reported }, expected, reported => "뱀의 길이는 {reported}칸이 아니라 {expected}칸이어야 합니다";
        WrongTail { expected, reported }, expected, reported => "꼬리는 {reported} 칸이 아니라 {expected} 칸에 있어야 합니다";
        WrongAnswer { expected, reported }, expected, reported => "답은 {reported}초가 아니라 부딪힌 시각인 {expected}초입니다";
    }

    impl BrokenRelation {
        Self { relation: Bound, after, .. }, after => "게임은 (L + 1)(N - 1) + 1초, 여기서는 {after}초를 넘을 수 없습니다";
        Self { relation: AppleOrder, before, after }, before, after =>
            "사과의 순서는 답과 상관없어야 하는데, 거꾸로 적으면 {before}초가 {after}초로 바뀝니다";
        Self { relation: StrayApples, before, after }, before, after =>
            "뱀이 지나지 않는 칸의 사과는 답과 상관없어야 하는데, 그런 사과를 빼거나 더하면 {before}초가 {after}초로 바뀝니다";
        Self { relation: LateTurns, before, after }, before, after =>
            "게임이 끝난 뒤의 방향 전환은 답과 상관없어야 하는데, 그것을 바꾸면 {before}초가 {after}초로 바뀝니다";
        Self { relation: FewerApples, before, after }, before, after =>
            "사과를 빼면 게임이 짧아질 수 없는데, 하나를 빼면 {before}초가 {after}초로 줄어듭니다";
        Self { relation: LargerBoard, before, after }, before, after =>
            "보드를 키우면 게임이 짧아질 수 없는데, N을 1 늘리면 {before}초가 {after}초로 줄어듭니다";
    }

    impl Condition {
        Condition { first, second: None, failed, with, without }, first, failed, with, without =>
            "이럴 때 틀립니다: {first}. 이런 게임은 {with}개 중 {failed}개를 틀렸고, 나머지 게임 {without}개는 모두 맞혔습니다.";
        Condition { first, second: Some(second), failed, with, without }, first, second, failed, with, without =>
            "이럴 때 틀립니다: {first}, 그리고 {second}. 이런 게임은 {with}개 중 {failed}개를 틀렸고, 나머지 게임 {without}개는 모두 맞혔습니다.";
    }

    impl Term {
        Bite => "자기 몸에 부딪힘";
        Takes(side), side => "끝나기 전에 {side} 회전을 함";
        Shows(ending) if ending.group() == SituationGroup::Ending, ending => "{ending}에 부딪힘";
        Shows(situation), situation => "{situation}";
        TurnAt(time), time => "{time}초에 방향 전환이 있음";
        AtLeast(Size, value), value => "N이 {value} 이상";
        AtMost(Size, value), value => "N이 {value} 이하";
        Exactly(Size, value), value => "N = {value}";
        AtLeast(Apples, value), value => "K가 {value} 이상";
        AtMost(Apples, value), value => "K가 {value} 이하";
        Exactly(Apples, value), value => "K = {value}";
        AtLeast(Turns, value), value => "L이 {value} 이상";
        AtMost(Turns, value), value => "L이 {value} 이하";
        Exactly(Turns, value), value => "L = {value}";
        AtLeast(Length, value), value => "마지막 길이가 {value} 이상";
        AtMost(Length, value), value => "마지막 길이가 {value} 이하";
        Exactly(Length, value), value => "마지막 길이가 {value}";
        AtLeast(Seconds, value), value => "정답이 {value} 이상";
        AtMost(Seconds, value), value => "정답이 {value} 이하";
        Exactly(Seconds, value), value => "정답이 {value}";
    }

    // These phrases go in a table whose cells are 28 columns wide. They avoid ≤ and ², which Korean consoles draw at
    // widths of their own.
    impl Situation {
        TopWall => "위쪽 벽";
        RightWall => "오른쪽 벽";
        BottomWall => "아래쪽 벽";
        LeftWall => "왼쪽 벽";
        Body => "몸통";
        Tail => "꼬리";
        StartCell => "시작 칸에 있는 꼬리";
        FullBoard => "뱀이 보드를 가득 채움";
        TouchesItself => "몸통끼리 맞닿음";
        GrazesTail => "꼬리가 막 떠난 칸에 들어감";
        ReturnsToEatenCell => "사과를 먹은 칸에 돌아옴";
        ReturnsToStart => "시작 칸에 돌아옴";
        DiesOnEatenCell => "사과를 먹은 칸에서 끝남";
        DiesBeforeTurning => "한 번도 돌지 않고 끝남";
        DiesRightAfterTurn => "방향 전환 직후에 끝남";
        DiesRightAfterApple => "사과를 먹은 직후에 끝남";
        ConsecutiveTurns => "1초 간격의 방향 전환";
        TurnOnApple => "사과 칸에서 방향 전환";
        TurnInFatalSecond => "끝나는 시각의 방향 전환";
        TurnsAfterDeath => "끝난 뒤에 남은 방향 전환";
        FullCircleLeft => "왼쪽으로 한 바퀴 돎";
        FullCircleRight => "오른쪽으로 한 바퀴 돎";
        AppleAfterLastTurn => "마지막 전환 뒤의 사과";
        AppleOnLastRow => "N행의 사과";
        AppleOnLastColumn => "N열의 사과";
        AppleInFarCorner => "(N, N)의 사과";
        AppleInLowerCorner => "(N, 1)의 사과";
        UneatenApples => "먹지 않은 사과가 남음";
        LongLifeOnTinyBoard => "N이 3 이하인데 100초 이상";
        OutlivesArea => "N * N + 1초를 넘김";
        LongRunAfterLastTurn => "마지막 전환 뒤 50초 이상";
        LargeBoard => "N이 64보다 큼";
        LongSnake => "30칸 이상인 뱀";
        VeryLongSnake => "64칸 이상인 뱀";
        LongGame => "1,000초를 넘김";
        LateApple => "1,000초 뒤에 먹는 사과";
        LastStretch => "9,000초를 넘김";
        SmallestBoard => "N = 2";
        LargestBoard => "N = 100";
        NoApples => "K = 0";
        MostApples => "K = 100";
        OneTurn => "L = 1";
        MostTurns => "L = 100";
        AllTurnsTaken => "방향 전환 100번을 모두 함";
        LatestTurn => "X = 10000";
        LongestSnake => "101칸인 뱀";
        LongestGame => "10,000초짜리 게임";
    }
}
