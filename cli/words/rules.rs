//! The text of the checklist that shows which rules of the game a failing program gets right. `output::checklist` and
//! `output::reason` print it.

use std::path::PathBuf;

use crate::rules::Rule;
use crate::verdict::Verdict;

sentences! {
    impl Rule {
        Rule::RightWall => "going straight into the right wall", "직진해서 오른쪽 벽에 부딪히기";
        Rule::FirstTurns => "turning down and back, in the listed seconds", "정해진 시각에 아래로 돌았다가 되돌기";
        Rule::LongGame => "playing for longer than the board is wide", "보드의 너비보다 오래 진행하기";
        Rule::AfterLastTurn => "going on after the last turn", "마지막 방향 전환 뒤에도 계속 진행하기";
        Rule::AllTurns => "all eight turns", "여덟 가지 방향 전환";
        Rule::OtherWalls => "the other three walls", "나머지 세 벽에 부딪히기";
        Rule::LeftCells => "crossing cells that the tail has left", "꼬리가 빠져나간 칸 지나가기";
        Rule::TailFollows => "circling right behind the tail", "꼬리 바로 뒤를 따라 돌기";
        Rule::AppleGone => "crossing the cell of an eaten apple", "사과를 먹은 칸 다시 지나가기";
        Rule::HitsBody => "growing, and running into the body", "길어진 뒤 몸통에 부딪히기";
        Rule::ApplePlaces => "finding apples by their row and column", "행과 열에 맞게 사과 찾기";
        Rule::HitsEatenCell => "running into the body where an apple was", "사과가 있던 칸에서 몸통에 부딪히기";
        Rule::HitsTail => "running into the tail", "꼬리에 부딪히기";
        Rule::HitsStartCell => "running into the tail on the start cell", "시작 칸에서 꼬리에 부딪히기";
    }
}

sentences! {
    /// The text around the rules' names: the heading, each rule's result and the key.
    pub enum Checklist {
        Heading => "Small games, one rule each:", "규칙을 하나씩 확인하는 작은 게임:";
        AllPass => "It answers all the small games that test one rule each.", "규칙을 하나씩 확인하는 작은 게임은 모두 맞힙니다.";
        Pass => "pass", "통과";
        Fail => "FAIL", "실패";
        NotPlayed => "-", "-";
        Key => "A rule with - was not tried, since its games need a rule that failed.",
            "- 표시가 있는 규칙은 실패한 규칙이 필요해서 확인하지 않았습니다.";
        Got(expected: u32, actual: String) => "expected {expected}, got {actual}", "정답 {expected}, 출력 {actual}";
        GotNothing(expected: u32) => "expected {expected}, got nothing", "정답 {expected}, 출력 없음";
        EndedIn(expected: u32, verdict: Verdict) => "expected {expected}, got {verdict}", "정답 {expected}, 결과 {verdict}";
        Game(path: PathBuf) => "{path}", "{path}";
        FirstFailed(rule: Rule) => "first failed rule: {rule}", "처음 실패한 규칙: {rule}";
    }
}
