//! What happens in a game, and the rules that one can break.

use super::Message;
use crate::breach::Breach::{self, *};
use crate::case::{Cell, Side};
use crate::diagnose::Condition;
use crate::diagnose::Quantity::*;
use crate::diagnose::Term::{self, *};
use crate::relations::{BrokenRelation, Relation::*};
use crate::trace::Situation::{self, *};
use crate::trace::{Group, Heading};

/// The wall that lies this way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wall(pub Heading);

sentences! {
    /// The captions of boards.
    pub enum Caption {
        TrueGame => "the true game", "규칙대로 진행";
        RefereesGame => "the referee's game", "심판의 게임";
        MistakesGame(names: String) => "mistake {names}", "{names} 실수를 하면";
        InSecond(title: Message, second: u32) => "{title}, second {second}", "{title} ({second}초)";
        Key => "H head   > v < ^ body   T tail   @ apple   X fatal cell   # wall",
            "H 머리   > v < ^ 몸통   T 꼬리   @ 사과   X 부딪힌 칸   # 벽";
        Eats => "eats an apple", "사과를 먹음";
        Turns(side: Side, heading: Heading) => "turns {side} to face {heading}", "{side} 회전 후 {heading} 방향";
        Answers(answer: u32) => "answers {answer}", "출력 {answer}";
        GivesUp => "gives up", "도중에 멈춤";
        Crashes => "crashes", "런타임 에러";
        Endless => "goes on for ever", "끝나지 않음";
    }

/// Why the faulty engine crashes.
    #[derive(Copy)]
    pub enum PlantedCrash {
        PastTheTurns => "it reads past the end of the turn list", "방향 전환 목록의 끝을 넘어서 읽습니다";
        NoPlaceForTime => "its turn table has no place for X = 10000", "방향 전환 배열에 X = 10000의 자리가 없습니다";
        NoRoomForBoard => "its board has no room for N = 100", "보드 배열이 N = 100을 담기에 작습니다";
        TooDeep => "it recurses too deep", "재귀가 너무 깊습니다";
    }

    pub enum Death {
        Wall(wall: Wall) => "hits the {wall} wall", "{wall} 벽에 부딪힘";
        Tail(cell: Cell) => "hits its tail at {cell}", "{cell}에서 꼬리에 부딪힘";
        StaleMark(cell: Cell) => "stops at {cell}, an empty cell that it still has marked as snake", "비었는데도 뱀으로 표시된 채 남은 {cell} 칸에서 멈춤";
        Body(cell: Cell) => "hits its body at {cell}", "{cell}에서 몸통에 부딪힘";
    }
}

sentences! {
    impl Heading {
        Heading::Up => "up", "위쪽";
        Heading::Right => "right", "오른쪽";
        Heading::Down => "down", "아래쪽";
        Heading::Left => "left", "왼쪽";
    }

    impl Wall {
        Wall(Heading::Up) => "top", "위쪽";
        Wall(Heading::Right) => "right", "오른쪽";
        Wall(Heading::Down) => "bottom", "아래쪽";
        Wall(Heading::Left) => "left", "왼쪽";
    }

    impl Breach {
        WallIgnored(cell), cell => "the head runs into the wall at {cell}, so the game must end there",
            "머리가 {cell}에서 벽에 부딪히므로 게임이 끝나야 합니다";
        WrongMove { expected, reported }, expected, reported => "the head must move to {expected}, not {reported}",
            "머리는 {reported} 칸이 아니라 {expected} 칸으로 가야 합니다";
        SnakeIgnored(cell), cell => "the head runs into the snake at {cell}, so the game must end there",
            "머리가 {cell}에서 자기 몸에 부딪히므로 게임이 끝나야 합니다";
        EndedEarly(cell), cell => "the head reaches {cell} safely, so the game must go on",
            "머리가 {cell} 칸에 들어가도 부딪히지 않으니 게임이 계속되어야 합니다";
        WrongLength { expected, reported }, expected, reported => "the snake's length must be {expected}, not {reported}",
            "뱀의 길이는 {reported}칸이 아니라 {expected}칸이어야 합니다";
        WrongTail { expected, reported }, expected, reported => "the tail must be on {expected}, not {reported}",
            "꼬리는 {reported} 칸이 아니라 {expected} 칸에 있어야 합니다";
        WrongAnswer { expected, reported }, expected, reported => "the answer is the fatal second, {expected}, not {reported}",
            "답은 {reported}초가 아니라 부딪힌 시각인 {expected}초입니다";
    }

    impl BrokenRelation {
        BrokenRelation(Bound, _, bound), bound =>
            "no game may last more than (L + 1)(N − 1) + 1 seconds, which is {bound} here",
            "게임은 (L + 1)(N - 1) + 1초, 여기서는 {bound}초를 넘을 수 없습니다";
        BrokenRelation(AppleOrder, before, after), before, after =>
            "the order of the apples must change nothing, but {before} becomes {after} when the apples are listed in reverse",
            "사과의 순서는 답과 상관없어야 하는데, 거꾸로 적으면 {before}초가 {after}초로 바뀝니다";
        BrokenRelation(StrayApples, before, after), before, after =>
            "apples off the snake's path must change nothing, but {before} becomes {after} when such apples are removed, or one is added",
            "뱀이 지나지 않는 칸의 사과는 답과 상관없어야 하는데, 그런 사과를 빼거나 더하면 {before}초가 {after}초로 바뀝니다";
        BrokenRelation(LateTurns, before, after), before, after =>
            "turns after death must change nothing, but {before} becomes {after} when one other turn takes the place of those from the fatal second on",
            "게임이 끝난 뒤의 방향 전환은 답과 상관없어야 하는데, 그것을 바꾸면 {before}초가 {after}초로 바뀝니다";
        BrokenRelation(FewerApples, before, after), before, after =>
            "removing an apple must never shorten the game, but {before} becomes {after} when one apple is removed",
            "사과를 빼면 게임이 짧아질 수 없는데, 하나를 빼면 {before}초가 {after}초로 줄어듭니다";
        BrokenRelation(LargerBoard, before, after), before, after =>
            "enlarging the board must never shorten the game, but {before} becomes {after} when N is one more",
            "보드를 키우면 게임이 짧아질 수 없는데, N을 1 늘리면 {before}초가 {after}초로 줄어듭니다";
    }

    impl Condition {
        Condition { first, second: None, failed, with, without }, first, failed, with, without =>
            "It failed in {failed} of {with} games with {first}, and in none of {without} without.",
            "이럴 때 틀립니다: {first}. 이런 게임은 {with}개 중 {failed}개를 틀렸고, 나머지 게임 {without}개는 모두 맞혔습니다.";
        Condition { first, second: Some(second), failed, with, without }, first, second, failed, with, without =>
            "It failed in {failed} of {with} games with {first} and {second}, and in none of {without} others.",
            "이럴 때 틀립니다: {first}, 그리고 {second}. 이런 게임은 {with}개 중 {failed}개를 틀렸고, 나머지 게임 {without}개는 모두 맞혔습니다.";
    }

    impl Term {
        Bite => "a snake that hits itself", "자기 몸에 부딪힘";
        Takes(side), side => "a turn {side} before the end", "끝나기 전에 {side} 회전을 함";
        Shows(ending) if ending.group() == Group::Ending, ending => "death on {ending}", "{ending}에 부딪힘";
        Shows(situation), situation => "{situation}", "{situation}";
        TurnAt(time), time => "a turn at X = {time}", "{time}초에 방향 전환이 있음";
        AtLeast(Size, value), value => "N ≥ {value}", "N이 {value} 이상";
        AtMost(Size, value), value => "N ≤ {value}", "N이 {value} 이하";
        Exactly(Size, value), value => "N = {value}", "N = {value}";
        AtLeast(Apples, value), value => "K ≥ {value}", "K가 {value} 이상";
        AtMost(Apples, value), value => "K ≤ {value}", "K가 {value} 이하";
        Exactly(Apples, value), value => "K = {value}", "K = {value}";
        AtLeast(Turns, value), value => "L ≥ {value}", "L이 {value} 이상";
        AtMost(Turns, value), value => "L ≤ {value}", "L이 {value} 이하";
        Exactly(Turns, value), value => "L = {value}", "L = {value}";
        AtLeast(Length, value), value => "a final length of {value} or more", "마지막 길이가 {value} 이상";
        AtMost(Length, value), value => "a final length of {value} or less", "마지막 길이가 {value} 이하";
        Exactly(Length, value), value => "a final length of {value}", "마지막 길이가 {value}";
        AtLeast(Seconds, value), value => "an answer of {value} or more", "정답이 {value} 이상";
        AtMost(Seconds, value), value => "an answer of {value} or less", "정답이 {value} 이하";
        Exactly(Seconds, value), value => "an answer of {value}", "정답이 {value}";
    }

    // These stand in a table, whose cells are 28 columns wide. Korean consoles draw ≤ and ² at widths of their own.
    impl Situation {
        TopWall => "the top wall", "위쪽 벽";
        RightWall => "the right wall", "오른쪽 벽";
        BottomWall => "the bottom wall", "아래쪽 벽";
        LeftWall => "the left wall", "왼쪽 벽";
        Body => "the body", "몸통";
        Tail => "the tail", "꼬리";
        StartCell => "the tail, on the start cell", "시작 칸에 있는 꼬리";
        FullBoard => "a full board", "뱀이 보드를 가득 채움";
        TouchesItself => "a body that touches itself", "몸통끼리 맞닿음";
        GrazesTail => "a cell the tail just left", "꼬리가 막 떠난 칸에 들어감";
        ReturnsToEatenCell => "a return to an eaten cell", "사과를 먹은 칸에 돌아옴";
        ReturnsToStart => "a return to the start cell", "시작 칸에 돌아옴";
        DiesOnEatenCell => "death on an eaten cell", "사과를 먹은 칸에서 끝남";
        DiesBeforeTurning => "death before any turn", "한 번도 돌지 않고 끝남";
        DiesRightAfterTurn => "death right after a turn", "방향 전환 직후에 끝남";
        DiesRightAfterApple => "death right after an apple", "사과를 먹은 직후에 끝남";
        ConsecutiveTurns => "turns in consecutive seconds", "1초 간격의 방향 전환";
        TurnOnApple => "a turn on an apple", "사과 칸에서 방향 전환";
        TurnInFatalSecond => "a turn in the fatal second", "끝나는 시각의 방향 전환";
        TurnsAfterDeath => "turns after death", "끝난 뒤에 남은 방향 전환";
        FullCircleLeft => "a full circle to the left", "왼쪽으로 한 바퀴 돎";
        FullCircleRight => "a full circle to the right", "오른쪽으로 한 바퀴 돎";
        AppleAfterLastTurn => "an apple after the last turn", "마지막 전환 뒤의 사과";
        AppleOnLastRow => "an apple on row N", "N행의 사과";
        AppleOnLastColumn => "an apple on column N", "N열의 사과";
        AppleInFarCorner => "an apple on (N, N)", "(N, N)의 사과";
        AppleInLowerCorner => "an apple on (N, 1)", "(N, 1)의 사과";
        UneatenApples => "uneaten apples", "먹지 않은 사과가 남음";
        LongLifeOnTinyBoard => "100+ seconds with N ≤ 3", "N이 3 이하인데 100초 이상";
        OutlivesArea => "more than N² + 1 seconds", "N * N + 1초를 넘김";
        LongRunAfterLastTurn => "50+ seconds after last turn", "마지막 전환 뒤 50초 이상";
        LargeBoard => "N over 64", "N이 64보다 큼";
        LongSnake => "a snake of 30+ cells", "30칸 이상인 뱀";
        VeryLongSnake => "a snake of 64+ cells", "64칸 이상인 뱀";
        LongGame => "more than 1,000 seconds", "1,000초를 넘김";
        LateApple => "an apple after second 1,000", "1,000초 뒤에 먹는 사과";
        LastStretch => "more than 9,000 seconds", "9,000초를 넘김";
        SmallestBoard => "N = 2", "N = 2";
        LargestBoard => "N = 100", "N = 100";
        NoApples => "K = 0", "K = 0";
        MostApples => "K = 100", "K = 100";
        OneTurn => "L = 1", "L = 1";
        MostTurns => "L = 100", "L = 100";
        AllTurnsTaken => "100 turns taken", "방향 전환 100번을 모두 함";
        LatestTurn => "X = 10000", "X = 10000";
        LongestSnake => "a snake of 101 cells", "101칸인 뱀";
        LongestGame => "a game of 10,000 seconds", "10,000초짜리 게임";
    }
}
