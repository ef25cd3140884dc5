//! Why a text is not a case.

use super::Message;
use crate::case::CaseError::{self, *};

sentences! {
    impl CaseError {
        Size(size), size => "the board size N is 2 to 100, not {size}",
            "보드의 크기 N은 2 이상 100 이하여야 하는데 {size}입니다";
        AppleCount(count), count => "the number of apples K is 0 to 100, not {count}",
            "사과의 개수 K는 0 이상 100 이하여야 하는데 {count}입니다";
        AppleOffBoard { row, column, size }, row, column, size =>
            "the apple ({row}, {column}) is off the board: a row or column is 1 to {size}",
            "({row}, {column})의 사과가 보드 밖에 있습니다. 행과 열은 1부터 {size}까지입니다";
        AppleOnStart => "no apple may lie on (1, 1), where the snake starts",
            "뱀이 출발하는 (1, 1)에는 사과를 놓을 수 없습니다";
        AppleRepeated(cell), cell => "the apple {cell} is listed twice: apples must all be different",
            "{cell}의 사과가 두 번 나옵니다. 사과의 위치는 모두 달라야 합니다";
        TurnCount(count), count => "the number of turns L is 1 to 100, not {count}",
            "방향 전환 횟수 L은 1 이상 100 이하여야 하는데 {count}입니다";
        Time(time), time => "a time is 1 to 10000, not {time}",
            "시각 X는 1 이상 10000 이하여야 하는데 {time}입니다";
        TimeOrder { previous, time }, previous, time => "times must increase, but {time} follows {previous}",
            "시각은 점점 커져야 하는데 {previous}초 다음에 {time}초가 나옵니다";
    }
}

sentences! {
    /// What a reader looks for next.
    pub enum Wanted {
        Size => "the board size N", "보드의 크기 N";
        AppleCount => "the number of apples K", "사과의 개수 K";
        TurnCount => "the number of turns L", "방향 전환 횟수 L";
        AnyApple => "an apple", "사과의 위치";
        AnyTurn => "a time, then L or D", "시각과 방향(L 또는 D)";
        Apple(number: usize, count: usize) => "apple {number} of {count} (row and column)",
            "사과 {count}개 중 {number}번째(행과 열)";
        Turn(number: usize, count: usize) => "turn {number} of {count} (a time, then L or D)",
            "방향 전환 {count}개 중 {number}번째(시각, 그리고 L 또는 D)";
        WholeCase => "a whole case, or text that does not look like part of one",
            "온전한 케이스 또는 케이스의 일부로 보이지 않는 글";
    }

    pub enum Misread {
        OnLine(line: u32, cause: Message) => "line {line}: {cause}", "{line}번 줄: {cause}";
        Unexpected(wanted: Wanted, found: String) => "expected {wanted}, found {found}",
            "{wanted} 자리에 다른 내용이 있습니다: {found}";
        EndsBefore(wanted: Wanted) => "the file ends before {wanted}", "{wanted} 앞에서 파일이 끝납니다";
        EndsInApples(done: usize, count: usize) => "the file ends after {done} of {count} apples",
            "사과 {count}개 중 {done}개만 나오고 파일이 끝납니다";
        EndsInTurns(done: usize, count: usize) => "the file ends after {done} of {count} turns",
            "방향 전환 {count}개 중 {done}개만 나오고 파일이 끝납니다";
        AppleTooMany(count: usize) => "an apple line where the number of turns belongs (K says {count})",
            "방향 전환 횟수가 올 자리에 사과가 하나 더 있습니다(K = {count})";
        TurnTooMany(count: usize) => "a turn after the end of the case (L says {count})",
            "케이스가 끝난 뒤에 방향 전환이 더 있습니다(L = {count})";
        WrongLetter(letter: char) => "a right turn is written D and a left turn L, not {letter}",
            "오른쪽 회전은 D, 왼쪽 회전은 L로 적어야 하는데 {letter}입니다";
        NoCase => "no case found: a case starts with the board size N",
            "케이스를 찾지 못했습니다. 케이스는 보드의 크기 N으로 시작합니다";
        SecondCase => "a second case, where one was expected", "케이스가 하나여야 하는데 더 있습니다";
        StrayNumber(number: u64, found: u64) =>
            "{number} is neither part of the case below it nor the number of cases ({found})",
            "이 줄의 수({number})는 아래 케이스의 일부도 아니고 케이스의 개수({found}개)도 아닙니다";
        TwoAnswers(first: u64, line: u32, second: u64) =>
            "two readings: the answer of the case above is {first} (line {line}) or {second}; keep one",
            "위 케이스의 답이 두 개입니다: {first}({line}번 줄), {second}. 하나만 남겨 주세요";
        AnswersOrCutShort =>
            "two readings: the answers of the cases above, or a case cut short; write \"output\" above answers",
            "위 케이스들의 답인지 중간에 잘린 케이스인지 알 수 없습니다. 답이라면 그 위에 \"출력\"이라고 적어 주세요";
        AfterLastTurn => "nothing may follow the last turn", "마지막 방향 전환 뒤에는 아무것도 올 수 없습니다";
        Flawed(flaw: Flaw, wanted: Wanted, found: String) => "{flaw}: expected {wanted}, found \"{found}\"",
            "{flaw}. {wanted} 자리의 내용: \"{found}\"";
    }

    /// How a line differs from the judge's format.
    pub enum Flaw {
        EndsTooSoon => "the file ends too soon", "파일이 너무 일찍 끝납니다";
        ByteOrderMark => "a byte-order mark", "파일 앞에 BOM이 있습니다";
        CarriageReturn => "a carriage return (lines end in LF alone)", "CR 문자가 있습니다(줄은 LF로만 끝나야 합니다)";
        BlankLine => "a blank line", "빈 줄이 있습니다";
        TrailingSpace => "white space at the end of the line", "줄 끝에 공백이 있습니다";
        NoNewline => "no newline at the end of the file", "파일 끝에 줄바꿈이 없습니다";
        Other => "not the judge's format", "채점 데이터의 형식이 아닙니다";
    }
}
