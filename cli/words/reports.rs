//! The text that frames a report: its verdict, the line that sums up the search, its labels, and the notes on the
//! search. `examine` builds the summary and the notes, and `output` prints them.

use self::CaseSource::*;
use self::SearchSummary::*;
use super::{Count, Message};
use crate::verdict::Verdict;

/// The line under a report's heading. The count is the number of the case that failed, or else of all the cases.
pub enum SearchSummary {
    Failed(Count, CaseSource),
    /// Like `Failed`, with the number of lines that the case had before and after shrinking.
    Shrunk(Count, CaseSource, usize, usize),
    /// No case failed. The text is the number of seconds that the search took.
    Passed(Count, CaseSource, String),
    /// The search was cut short, by Ctrl-C or by a subject that stalled.
    Stopped(Count, CaseSource),
}

/// Where the cases of a search came from.
pub enum CaseSource {
    Seed(u64),
    File(Message),
    Unnamed,
}

sentences! {
    // A verdict's name is the same in every language. Korean adds the judge's own word for it.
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

    impl SearchSummary {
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
    /// A note on what a search did not check, or on a program's extra output.
    pub enum SearchNote {
        NoCase => "no case was tried", "실행한 케이스가 없습니다";
        AlsoExtraOutput => "It also prints more than the answer, which the judge does not accept.",
            "답 말고 다른 것도 출력합니다. 이대로 제출하면 오답 처리됩니다.";
        OnlyExtraOutput(cases: u64) => "Apart from the extra output, no wrong answer was seen in {cases} cases.",
            "불필요한 출력을 빼면 케이스 {cases}개에서 틀린 답은 없었습니다.";
        Unchecked(games: Count) =>
            "{games} large game{games:#} could not be checked, because the prints take too long there. Remove them, and run again.",
            "큰 게임 {games}개는 출력에 시간이 너무 오래 걸려서 답을 확인하지 못했습니다. 디버그 출력을 지우고 다시 실행해 보세요.";
    }

    /// The words that introduce a part of a report.
    pub enum Label {
        Input => "Input", "반례";
        Expected => "Expected", "정답";
        Actual => "Actual", "출력";
        Note(note: Message) => "Note: {note}", "참고: {note}";
        WhatHappened(detail: Message) => "What happened: {detail}", "증상: {detail}";
    }
}
