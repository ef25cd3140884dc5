//! A search, and the report on what it found.

use super::{Count, Message, Wall};
use crate::case::Cell;
use crate::report::{Effort, Effort::*, Source::*};
use crate::subject::Verdict;
use crate::watchdog::Death;

sentences! {
    // The name is the same everywhere. Korean adds the judge's own word for it.
    impl Verdict {
        Verdict::Ok => "ok", "ok (통과)";
        Verdict::WrongAnswer => "wrong-answer", "wrong-answer (틀렸습니다)";
        Verdict::RuntimeError => "runtime-error", "runtime-error (런타임 에러)";
        Verdict::Timeout => "timeout", "timeout (시간 초과)";
        Verdict::MemoryLimit => "memory-limit", "memory-limit (메모리 초과)";
        Verdict::ExtraOutput => "extra-output", "extra-output (불필요한 출력)";
        Verdict::UndefinedBehaviour => "undefined-behaviour", "undefined-behaviour (정의되지 않은 동작)";
        Verdict::Flaky => "flaky", "flaky (실행마다 다른 결과)";
        Verdict::RuleBroken => "rule-broken", "rule-broken (규칙 위반)";
        Verdict::CompileError => "compile-error", "compile-error (컴파일 에러)";
        Verdict::NotRun => "not-run", "not-run (실행하지 못함)";
        Verdict::Interrupted => "interrupted", "interrupted (중단됨)";
    }

    impl Death {
        Death::Exit => "it called `exit`", "`exit` 함수로 프로세스를 끝냈습니다";
        Death::Abort => "it aborted the process", "프로세스를 강제로 끝냈습니다";
        Death::BadAccess => "it overflowed its stack, or used memory that is not its own",
            "스택이 넘쳤거나 허용되지 않은 메모리를 썼습니다";
        Death::BadInstruction => "it ran an instruction that the processor refuses", "실행할 수 없는 명령어를 실행했습니다";
    }

    impl Effort {
        Failed(case, Unnamed), case => "Failed on case {case}.", "{case}번째 케이스에서 반례를 찾았습니다.";
        Failed(case, Seed(seed)), case, seed => "Failed on case {case}, seed {seed}.",
            "{case}번째 케이스에서 반례를 찾았습니다(시드 {seed}).";
        Failed(case, File(file)), case, file => "Failed on case {case} of {file}.",
            "{file}의 {case}번째 케이스를 통과하지 못했습니다.";
        Shrunk(case, Unnamed, from, to), case, from, to => "Failed on case {case}; shrunk from {from} lines to {to}.",
            "{case}번째 케이스에서 반례를 찾았습니다. 보기 쉽게 {from}줄에서 {to}줄로 줄였습니다.";
        Shrunk(case, Seed(seed), from, to), case, seed, from, to =>
            "Failed on case {case}, seed {seed}; shrunk from {from} lines to {to}.",
            "{case}번째 케이스에서 반례를 찾았습니다(시드 {seed}). 보기 쉽게 {from}줄에서 {to}줄로 줄였습니다.";
        Shrunk(case, File(file), from, to), case, file, from, to =>
            "Failed on case {case} of {file}; shrunk from {from} lines to {to}.",
            "{file}의 {case}번째 케이스를 통과하지 못했습니다. 보기 쉽게 {from}줄에서 {to}줄로 줄였습니다.";
        Passed(cases, Unnamed, seconds), cases, seconds => "No failure in {cases} case{cases:#} ({seconds} s).",
            "케이스 {cases}개에서 반례를 찾지 못했습니다({seconds}초).";
        Passed(cases, Seed(seed), seconds), cases, seed, seconds =>
            "No failure in {cases} case{cases:#} ({seconds} s, seed {seed}).",
            "케이스 {cases}개에서 반례를 찾지 못했습니다({seconds}초, 시드 {seed}).";
        Passed(cases, File(file), seconds), cases, file, seconds =>
            "No failure in {cases} case{cases:#} of {file} ({seconds} s).",
            "{file}의 케이스 {cases}개에서 반례를 찾지 못했습니다({seconds}초).";
        Stopped(cases, Unnamed), cases => "Stopped after {cases} case{cases:#}. This is not a pass.",
            "케이스 {cases}개를 실행하고 중단했습니다. 끝까지 확인한 것은 아닙니다.";
        Stopped(cases, Seed(seed)), cases, seed => "Stopped after {cases} case{cases:#}, seed {seed}. This is not a pass.",
            "케이스 {cases}개를 실행하고 중단했습니다(시드 {seed}). 끝까지 확인한 것은 아닙니다.";
        Stopped(cases, File(file)), cases, file => "Stopped after {cases} case{cases:#} of {file}. This is not a pass.",
            "{file}의 케이스 {cases}개를 실행하고 중단했습니다. 끝까지 확인한 것은 아닙니다.";
    }
}

sentences! {
    pub enum SearchNote {
        NoCase => "no case was tried", "실행한 케이스가 없습니다";
        AlsoExtraOutput => "It also prints more than the answer, which the judge does not accept.",
            "답 말고 다른 것도 출력합니다. 이대로 제출하면 오답 처리됩니다.";
        OnlyExtraOutput(cases: u64) => "Apart from the extra output, no wrong answer was seen in {cases} cases.",
            "불필요한 출력을 빼면 케이스 {cases}개에서 틀린 답은 없었습니다.";
        Unchecked(games: Count) =>
            "{games} large game{games:#} could not be checked, because the prints take too long there. Remove them, and run again.",
            "큰 게임 {games}개는 출력에 시간이 너무 오래 걸려서 답을 확인하지 못했습니다. 디버그 출력을 지우고 다시 실행해 보세요.";
        NoTimeToDiagnose => "There was no time to compare it with the known mistakes.",
            "시간이 모자라서 자주 나오는 실수인지는 확인하지 못했습니다.";
        ShrinkingInterrupted => "Interrupted: this is the smallest case so far.",
            "중단되었습니다. 지금까지 찾은 가장 작은 반례입니다.";
        NoTimeToShrink => "Shrinking ran out of time, so a smaller case may exist.",
            "반례를 줄일 시간이 모자랐습니다. 더 작은 반례가 있을 수 있습니다.";
        SmallerMayExist => "Shrinking found no smaller case, but one may exist.",
            "이보다 작은 반례는 찾지 못했지만, 있을 수도 있습니다.";
        RepeatTheCheck => "To repeat the run, make the same calls with the same seed in a new process, with no other test beside them.",
            "다시 재현하려면 새 프로세스에서 다른 테스트 없이 같은 시드로 똑같이 호출하세요.";
        NoSuchMistake(variable: &'static str, name: String) =>
            "{variable} is \"{name}\", which `snakediff mistakes` does not list",
            "{variable}의 값이 `snakediff mistakes` 목록에 없습니다: \"{name}\"";
    }

    pub enum Label {
        Input => "Input", "반례";
        Expected => "Expected", "정답";
        Actual => "Actual", "출력";
        Nothing => "(nothing)", "(없음)";
        StillPlaying(second: u32) => "still playing in second {second}", "{second}초에도 게임이 끝나지 않음";
        HitsWall(second: u32) => "hits a wall in second {second}", "{second}초에 벽에 부딪힘";
        HitsSnake(second: u32) => "hits the snake in second {second}", "{second}초에 자기 몸에 부딪힘";
        HeadOn(cell: Cell, second: u32) => "head on {cell} in second {second}", "{second}초의 머리 위치 {cell}";
        TailOn(cell: Cell, second: u32) => "tail on {cell} in second {second}", "{second}초의 꼬리 위치 {cell}";
        Length(length: u16, second: u32) => "length {length} in second {second}", "{second}초의 길이 {length}";
        Note(note: Message) => "Note: {note}", "참고: {note}";
    }

    pub enum Explanation {
        WhatHappened(detail: Message) => "What happened: {detail}", "증상: {detail}";
        FirstWrong(second: u32, detail: Message) => "First wrong in second {second}: {detail}.",
            "{second}초부터 규칙과 달라집니다. {detail}.";
        Panicked(place: String, message: String) => "panicked at {place}: {message}",
            "{place}에서 패닉이 일어났습니다: {message}";
        NeverReturns(limit: String) => "a call has not returned after {limit} of CPU time",
            "CPU 시간 {limit} 동안 호출이 끝나지 않습니다";
        Blocked(limit: String) => "a call has not returned after {limit}, in which it used almost no CPU time",
            "{limit} 동안 호출이 끝나지 않았고, 그동안 CPU를 거의 쓰지 않았습니다";
        Died(death: Death) => "{death}", "{death}";
        ByTheReferee(rule: Message) => "by the referee, {rule}", "심판에 따르면 {rule}";
        RefereeInDoubt => "All the engines agree with each other, and not with the referee. The referee may be the one at fault.",
            "모든 엔진의 결과가 서로 같고 심판과만 다릅니다. 심판이 틀렸을 수 있습니다.";
        RefereeEnds(second: u32, death: super::Death) => "The referee's game ends in second {second}: the snake {death}.",
            "심판의 게임은 {second}초에 끝납니다: {death}.";
        PassesAlone => "Played again, this case passes alone. The failure depends on earlier games in the same process, or on chance.",
            "이 케이스만 다시 실행하면 통과합니다. 같은 프로세스에서 앞서 실행한 게임이나 우연에 따라 생기는 실패입니다.";
        ChangesWhenReplayed => "Played again, the same cases give other results. The failure depends on earlier games in the same process, or on chance.",
            "같은 케이스를 다시 실행하면 결과가 달라집니다. 같은 프로세스에서 앞서 실행한 게임이나 우연에 따라 생기는 실패입니다.";
        EndsAtWall(second: u32, wall: Wall) => "The true game ends in second {second}: the snake hits the {wall} wall.",
            "규칙대로라면 {second}초에 뱀이 {wall} 벽에 부딪혀 게임이 끝납니다.";
        EndsAtTail(second: u32, cell: Cell) => "The true game ends in second {second}: the snake hits its tail at {cell}.",
            "규칙대로라면 {second}초에 뱀이 {cell}에서 자기 꼬리에 부딪혀 게임이 끝납니다.";
        EndsAtBody(second: u32, cell: Cell) => "The true game ends in second {second}: the snake hits its body at {cell}.",
            "규칙대로라면 {second}초에 뱀이 {cell}에서 자기 몸통에 부딪혀 게임이 끝납니다.";
        StopsOnApple(second: u32, cell: Cell) =>
            "The answer {second} is too early. In second {second} the head moves to {cell}, which has an apple.",
            "그런데 출력은 {second}입니다. {second}초에 머리가 들어가는 {cell} 칸은 사과가 있는 칸이라 아직 끝날 때가 아닙니다.";
        StopsOnLeftCell(second: u32, cell: Cell, left: usize) =>
            "The answer {second} is too early. In second {second} the head moves to {cell}, which the tail left in second {left}.",
            "그런데 출력은 {second}입니다. {second}초에 머리가 들어가는 {cell} 칸은 꼬리가 {left}초에 이미 빠져나간 칸이라 부딪히지 않습니다.";
        StopsOnEmptyCell(second: u32, cell: Cell) =>
            "The answer {second} is too early. In second {second} the head moves to {cell}, which is empty.",
            "그런데 출력은 {second}입니다. {second}초에 머리가 들어가는 {cell} 칸은 빈칸이라 아직 끝날 때가 아닙니다.";
        WithMistake(second: u32, rule: Message) => "With this mistake, second {second} goes wrong: {rule}.",
            "이 실수를 하면 {second}초부터 규칙과 달라집니다. {rule}.";
        WithMistakes(second: u32, rule: Message) => "With these mistakes, second {second} goes wrong: {rule}.",
            "이 실수들을 함께 하면 {second}초부터 규칙과 달라집니다. {rule}.";
    }
}
