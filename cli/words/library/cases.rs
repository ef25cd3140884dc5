//! Korean for the library's reasons why a text is not a valid case. The commands that read case files print them.

use snakediff::CaseError::{self, *};
use snakediff::ReadError;
use snakediff::internal::{Expected, FormatFlaw, ReadErrorKind};

korean! {
    impl CaseError {
        Size(size), size => "보드의 크기 N은 2 이상 100 이하여야 하는데 {size}입니다";
        AppleCount(count), count => "사과의 개수 K는 0 이상 100 이하여야 하는데 {count}입니다";
        AppleOffBoard { row, column, size }, row, column, size =>
            "({row}, {column})의 사과가 보드 밖에 있습니다. 행과 열은 1부터 {size}까지입니다";
        AppleOnStart => "뱀이 출발하는 (1, 1)에는 사과를 놓을 수 없습니다";
        AppleRepeated(cell), cell => "{cell}의 사과가 두 번 나옵니다. 사과의 위치는 모두 달라야 합니다";
        TurnCount(count), count => "방향 전환 횟수 L은 1 이상 100 이하여야 하는데 {count}입니다";
        Time(time), time => "시각 X는 1 이상 10000 이하여야 하는데 {time}입니다";
        TimeOrder { previous, time }, previous, time => "시각은 점점 커져야 하는데 {previous}초 다음에 {time}초가 나옵니다";
        // The enum may grow, and a new variant is in English until it is added here.
        other, english = other.to_string() => "{english}";
    }

    impl ReadError {
        error, line = error.line(), kind = error.kind() => "{line}번 줄: {kind}";
    }

    impl ReadErrorKind {
        Self::BreaksLimit(error), error => "{error}";
        Self::Unexpected(expected, found), expected, found => "{expected} 자리에 다른 내용이 있습니다: {found}";
        Self::EndsBefore(expected), expected => "{expected} 앞에서 파일이 끝납니다";
        Self::EndsInApples(done, count), done, count => "사과 {count}개 중 {done}개만 나오고 파일이 끝납니다";
        Self::EndsInTurns(done, count), done, count => "방향 전환 {count}개 중 {done}개만 나오고 파일이 끝납니다";
        Self::AppleTooMany(count), count => "방향 전환 횟수가 올 자리에 사과가 하나 더 있습니다(K = {count})";
        Self::TurnTooMany(count), count => "케이스가 끝난 뒤에 방향 전환이 더 있습니다(L = {count})";
        Self::WrongLetter(letter), letter => "오른쪽 회전은 D, 왼쪽 회전은 L로 적어야 하는데 {letter}입니다";
        Self::NoCase => "케이스를 찾지 못했습니다. 케이스는 보드의 크기 N으로 시작합니다";
        Self::SecondCase => "케이스가 하나여야 하는데 더 있습니다";
        Self::StrayNumber(number, found), number, found =>
            "이 줄의 수({number})는 아래 케이스의 일부도 아니고 케이스의 개수({found}개)도 아닙니다";
        Self::TwoAnswers(first, line, second), first, line, second =>
            "위 케이스의 답이 두 개입니다: {first}({line}번 줄), {second}. 하나만 남겨 주세요";
        Self::AnswersOrCutShort =>
            "위 케이스들의 답인지 중간에 잘린 케이스인지 알 수 없습니다. 답이라면 그 위에 \"출력\"이라고 적어 주세요";
        Self::AfterLastTurn => "마지막 방향 전환 뒤에는 아무것도 올 수 없습니다";
        Self::NotExactFormat(flaw, expected, found), flaw, expected, found => "{flaw}. {expected} 자리의 내용: \"{found}\"";
    }

    impl Expected {
        Self::Size => "보드의 크기 N";
        Self::AppleCount => "사과의 개수 K";
        Self::TurnCount => "방향 전환 횟수 L";
        Self::AnyApple => "사과의 위치";
        Self::AnyTurn => "시각과 방향(L 또는 D)";
        Self::Apple(number, count), number, count => "사과 {count}개 중 {number}번째(행과 열)";
        Self::Turn(number, count), number, count => "방향 전환 {count}개 중 {number}번째(시각, 그리고 L 또는 D)";
        Self::WholeCase => "온전한 케이스 또는 케이스의 일부로 보이지 않는 글";
    }

    impl FormatFlaw {
        Self::EndsTooSoon => "파일이 너무 일찍 끝납니다";
        Self::ByteOrderMark => "파일 앞에 BOM이 있습니다";
        Self::CarriageReturn => "CR 문자가 있습니다(줄은 LF로만 끝나야 합니다)";
        Self::BlankLine => "빈 줄이 있습니다";
        Self::TrailingSpace => "줄 끝에 공백이 있습니다";
        Self::NoNewline => "파일 끝에 줄바꿈이 없습니다";
        Self::Other => "채점 데이터의 형식이 아닙니다";
    }
}
