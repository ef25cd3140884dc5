//! Korean for the library's findings, and for the sentences that explain them in a report.

use snakediff::internal::Collision::{Body, StaleMark, Tail, Wall};
use snakediff::internal::{
    Cause, CheckNote, Death, Explanation, Flakiness, Mistake, ShownResult, SimulatedCrash,
    StallCause, UnknownMistake,
};

korean! {
    impl Explanation {
        Self::WhatHappened(detail), detail => "증상: {detail}";
        Self::FirstWrong(second, detail), second, detail => "{second}초부터 규칙과 달라집니다. {detail}.";
        Self::RefereeInDoubt => "모든 엔진의 결과가 서로 같고 심판과만 다릅니다. 심판이 틀렸을 수 있습니다.";
        Self::Flaky(flakiness), flakiness => "{flakiness}";
        Self::TrueGameEnds(second, Wall(wall)), second, wall =>
            "규칙대로라면 {second}초에 뱀이 {wall} 벽에 부딪혀 게임이 끝납니다.";
        Self::TrueGameEnds(second, Tail(cell)), second, cell =>
            "규칙대로라면 {second}초에 뱀이 {cell}에서 자기 꼬리에 부딪혀 게임이 끝납니다.";
        Self::TrueGameEnds(second, Body(cell) | StaleMark(cell)), second, cell =>
            "규칙대로라면 {second}초에 뱀이 {cell}에서 자기 몸통에 부딪혀 게임이 끝납니다.";
        Self::RefereesGameEnds(second, death), second, death => "심판의 게임은 {second}초에 끝납니다: {death}.";
        Self::StopsOnApple(second, cell), second, cell =>
            "그런데 출력은 {second}입니다. {second}초에 머리가 들어가는 {cell} 칸은 사과가 있는 칸이라 아직 끝날 때가 아닙니다.";
        Self::StopsOnEmptyCell(second, cell), second, cell =>
            "그런데 출력은 {second}입니다. {second}초에 머리가 들어가는 {cell} 칸은 빈칸이라 아직 끝날 때가 아닙니다.";
        Self::StopsOnLeftCell(second, cell, left), second, cell, left =>
            "그런데 출력은 {second}입니다. {second}초에 머리가 들어가는 {cell} 칸은 꼬리가 {left}초에 이미 빠져나간 칸이라 부딪히지 않습니다.";
        Self::SeveralMistakesFit => "출력만 보아서는 아래 실수 중 어느 것인지 가릴 수 없습니다.";
        Self::SoleMistake(Mistake { name, fault, .. }), name, fault => "의심되는 실수: {name}. {fault}처럼 동작합니다.";
        Self::PossibleMistake(Mistake { name, fault, .. }), name, fault => "가능한 실수: {name}. {fault}처럼 동작합니다.";
        Self::SecondMistake(Mistake { name, fault, .. }), name, fault =>
            "함께 의심되는 실수: {name}. {fault}처럼 동작하기도 합니다.";
        Self::MistakeGoesWrong(second, rule), second, rule => "이 실수를 하면 {second}초부터 규칙과 달라집니다. {rule}.";
        Self::MistakesGoWrong(second, rule), second, rule => "이 실수들을 함께 하면 {second}초부터 규칙과 달라집니다. {rule}.";
        Self::Condition(condition), condition => "{condition}";
    }

    impl Cause {
        Self::Violation(rule), rule => "{rule}";
        Self::DisputedViolation(rule), rule => "심판에 따르면 {rule}";
        Self::BrokenRelation(relation), relation => "{relation}";
        Self::Panic(panic), place = &panic.place, message = &panic.message => "{place}에서 패닉이 일어났습니다: {message}";
        Self::Stall(cause), cause => "{cause}";
        Self::SimulatedCrash(crash), crash => "{crash}";
        Self::InEngines(names, cause), names, cause => "{names}: {cause}";
        Self::ShrinkerFault(fault), fault => "{fault}";
    }

    impl StallCause {
        Self::Spinning(time), limit = format!("{time:?}") => "CPU 시간 {limit} 동안 호출이 끝나지 않습니다";
        Self::Blocked(time), limit = format!("{time:?}") =>
            "{limit} 동안 호출이 끝나지 않았고, 그동안 CPU를 거의 쓰지 않았습니다";
        Self::Died(death), death => "{death}";
    }

    impl Death {
        Death::Exit => "`exit` 함수로 프로세스를 끝냈습니다";
        Death::Abort => "프로세스를 강제로 끝냈습니다";
        Death::BadAccess => "스택이 넘쳤거나 허용되지 않은 메모리를 썼습니다";
        Death::BadInstruction => "실행할 수 없는 명령어를 실행했습니다";
    }

    impl SimulatedCrash {
        Self::PastTheTurns => "방향 전환 목록의 끝을 넘어서 읽습니다";
        Self::NoPlaceForTime => "방향 전환 배열에 X = 10000의 자리가 없습니다";
        Self::NoRoomForBoard => "보드 배열이 N = 100을 담기에 작습니다";
        Self::TooDeep => "재귀가 너무 깊습니다";
    }

    impl Flakiness {
        Self::PassesAlone =>
            "이 케이스만 다시 실행하면 통과합니다. 같은 프로세스에서 앞서 실행한 게임이나 우연에 따라 생기는 실패입니다.";
        Self::ChangesWhenReplayed =>
            "같은 케이스를 다시 실행하면 결과가 달라집니다. 같은 프로세스에서 앞서 실행한 게임이나 우연에 따라 생기는 실패입니다.";
    }

    impl ShownResult {
        Self::Answer(answer), answer => "{answer}";
        Self::Nothing => "(없음)";
        Self::StillPlaying(second), second => "{second}초에도 게임이 끝나지 않음";
        Self::HitsWall(second), second => "{second}초에 벽에 부딪힘";
        Self::HitsSnake(second), second => "{second}초에 자기 몸에 부딪힘";
        Self::HeadOn(cell, second), cell, second => "{second}초의 머리 위치 {cell}";
        Self::TailOn(cell, second), cell, second => "{second}초의 꼬리 위치 {cell}";
        Self::Length(length, second), length, second => "{second}초의 길이 {length}";
    }

    impl CheckNote {
        Self::NoTimeToDiagnose => "시간이 모자라서 자주 나오는 실수인지는 확인하지 못했습니다.";
        Self::ShrinkingCancelled => "중단되었습니다. 지금까지 찾은 가장 작은 반례입니다.";
        Self::NoTimeToShrink => "반례를 줄일 시간이 모자랐습니다. 더 작은 반례가 있을 수 있습니다.";
        Self::SmallerMayExist => "이보다 작은 반례는 찾지 못했지만, 있을 수도 있습니다.";
        Self::RepeatTheCheck => "다시 재현하려면 새 프로세스에서 다른 테스트 없이 같은 시드로 똑같이 호출하세요.";
    }

    impl UnknownMistake {
        Self(name), name, variable = Mistake::PLANTED_VARIABLE => "{variable}의 값이 `snakediff mistakes` 목록에 없습니다: \"{name}\"";
    }
}
