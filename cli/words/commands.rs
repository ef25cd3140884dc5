//! The messages about reading and writing files, bad flag values, and the results of the commands other than `test`.
//! Most are built in `commands`, and the rest in `output`, `examine` and `program`.

use std::path::PathBuf;

use crate::verdict::Verdict;
use crate::words::{Count, Message};

sentences! {
    /// The prefix of a line on standard error.
    pub enum Remark {
        Error => "error", "오류";
        Warning => "warning", "경고";
        Note => "note", "참고";
        Seed => "seed", "시드";
        Page => "page", "페이지";
    }

    /// Names, prompts, warnings and errors that come up while case files are read.
    pub enum ReadNote {
        StandardInput => "standard input", "표준 입력";
        Files(count: Count) => "{count} file{count:#}", "파일 {count}개";
        CaseOf(number: u64, file: Message) => "case {number} of {file}", "{file}의 {number}번째 케이스";
        InCase(number: u64, detail: Message) => "case {number}: {detail}", "{number}번째 케이스: {detail}";
        Paste => "paste a case, then press Ctrl-D", "케이스를 붙여 넣고 Ctrl-D를 누르세요";
        PasteOnWindows => "paste a case, then press Ctrl-Z and Enter", "케이스를 붙여 넣고 Ctrl-Z와 Enter를 차례로 누르세요";
        Cannot(name: Message, error: Message) => "cannot read {name}: {error}", "읽을 수 없습니다: {name}: {error}";
        IsFolder => "it is a folder, with no case file in it or where one file is wanted",
            "케이스 파일이 없는 폴더이거나, 파일 하나를 적어야 할 자리에 적은 폴더입니다";
        IsSource(path: String) =>
            "{path} looks like a solution, and not a case.\nTo test it: snakediff test {path}\nTo run it on a case: snakediff repro CASE --solution {path}",
            "{path} 파일은 케이스가 아니라 풀이로 보입니다.\n테스트하려면: snakediff test {path}\n케이스 하나로 실행하려면: snakediff repro 케이스 --solution {path}";
        MayHoldSolutions(path: String) => "To test the solutions in it: snakediff test {path}", "이 폴더의 풀이를 테스트하려면: snakediff test {path}";
        TooLarge(name: Message) => "{name} is larger than the limit of 16 MiB", "{name}의 크기가 한도인 16 MiB를 넘습니다";
        IsAnswer(name: Message, case: PathBuf) => "{name} holds the answer for {case}, and no case",
            "{name}에는 케이스가 아니라 {case}의 답이 들어 있습니다";
        MaybeWrongClaim(name: Message, line: u32, claimed: u64, answer: u32) =>
            "{name}: line {line}: if {claimed} is meant as the answer, it is wrong: the right answer is {answer}",
            "{name}: {line}번 줄: 이 수({claimed})가 답을 적은 것이라면 틀렸습니다. 정답은 {answer}입니다";
        WrongClaim(name: Message, line: u32, claimed: u64, answer: u32) =>
            "{name}: line {line}: the pasted answer is {claimed}, but the right answer is {answer}",
            "{name}: {line}번 줄: 적혀 있는 답은 {claimed}인데 정답은 {answer}입니다";
        WrongStored(name: Message, claimed: u64, answer: u32) =>
            "{name}: the stored answer is {claimed}, but the right answer is {answer}",
            "{name}: 저장된 답은 {claimed}인데 정답은 {answer}입니다";
        Unchecked(name: Message, cases: Message, count: Count) =>
            "{name} was not checked: as the answers for {cases} it must hold just {count} number{count:#}",
            "{name} 파일은 확인하지 않았습니다. {cases}의 답이라면 수가 정확히 {count}개 있어야 합니다";
        BadBase64(name: Message, line: usize) => "{name}: line {line}: the Base64 is cut short or damaged",
            "{name}: {line}번 줄: Base64가 잘렸거나 깨져 있습니다";
        Reformatted(name: Message, ways: Message) =>
            "Your program got the case in the judge's format, and not as {name} has it: {ways}. So your own run on that file may give another result.",
            "케이스는 채점 데이터와 같은 형식으로 바꿔서 넣었습니다. {name} 파일은 형식이 다릅니다({ways}). 그래서 이 파일을 직접 넣어 실행하면 결과가 다를 수 있습니다.";
        MayBeBytes => "If it is a fuzzer's file, add --bytes.", "퍼저가 만든 파일이라면 --bytes를 붙이세요.";
        AsBytes(target: String) => "The input was read as a fuzzer's bytes, for the target {target}.",
            "입력을 {target} 타깃용 퍼저 바이트로 읽었습니다.";
        FailsTarget(name: Message, target: &'static str) =>
            "{name} fails the target {target}. To see how, add --target {target}",
            "{name} 파일은 {target} 타깃에서 실패합니다. 자세히 보려면 붙일 옵션: --target {target}";
    }

    /// How a case file differs from the judge's.
    pub enum Layout {
        Crlf => "its lines end in CRLF or CR", "줄바꿈이 CRLF 또는 CR";
        NoLastNewline => "its last line has no newline", "마지막 줄에 줄바꿈이 없음";
        TrailingSpaces => "it has spaces at the ends of lines", "줄 끝에 공백이 있음";
        Other => "it has another layout or encoding, or more text", "줄 배치나 인코딩이 다르거나 다른 글이 섞여 있음";
    }

    /// What was saved and how to run it again, or why something could not be written.
    pub enum WriteNote {
        Cannot(path: PathBuf, error: Message) => "cannot write {path}: {error}", "{path}에 쓸 수 없습니다: {error}";
        CannotInFolder(folder: PathBuf, error: Message) => "cannot write to {folder}: {error}",
            "{folder} 폴더에 쓸 수 없습니다: {error}";
        CannotPrint(error: Message) => "cannot write the output: {error}", "결과를 출력할 수 없습니다: {error}";
        PageNeedsName => "--html needs the name of a file", "--html에는 파일 이름을 적어야 합니다";
        NotOurPage(path: PathBuf) => "{path} exists and is not a snakediff page, so it is left as it is",
            "{path} 파일이 이미 있고 snakediff가 만든 페이지가 아니어서 그대로 두었습니다";
        InTheWay(path: PathBuf) => "{path} is in the way, and is left as it is",
            "{path} 파일이 이미 있어서 그대로 두었습니다";
        CaseNotSaved(folder: PathBuf, error: Message) => "The case could not be saved in {folder}: {error}",
            "반례를 {folder}에 저장하지 못했습니다: {error}";
        Saved(path: PathBuf) => "Saved:  {path}", "반례 파일: {path}";
        Replay(command: String) => "Replay: {command}", "다시 실행: {command}";
        Repeat(command: String) => "Repeat: {command}", "처음부터 다시 실행: {command}";
        Wrote(cases: Count, folder: PathBuf) => "Wrote {cases} case{cases:#} to {folder}",
            "케이스 {cases}개를 {folder}에 저장했습니다";
    }

    /// Why the value of a flag is refused.
    pub enum BadValue {
        Time => "a time is written like 500ms, 10s or 2m", "시간은 500ms, 10s, 2m처럼 적습니다";
        ZeroTime => "the time must be more than zero", "시간은 0보다 커야 합니다";
        Memory => "memory is written like 128M or 1G, from 1M to 1024G",
            "메모리는 128M, 1G처럼 적고, 1M부터 1024G까지 쓸 수 있습니다";
        NotWithin(least: u64, most: u64) => "it must be a whole number from {least} to {most}",
            "{least} 이상 {most} 이하의 정수여야 합니다";
        TooLate(last: u32, second: u32) => "--at is 0 to {last} here, since the game ends then, not {second}",
            "게임이 {last}초에 끝나므로 --at은 0부터 {last}까지여야 하는데 {second}입니다";
    }

    /// What `show`, `repro` and `validate` report about the cases that they are given.
    pub enum ShowNote {
        PropertyResult(name: Message, cases: Count) => "{name} holds {cases} case{cases:#}", "{name}에는 케이스가 {cases}개 있습니다";
        FirstOf(name: Message, cases: Count) => "{name} holds {cases} cases; this is the first, and --case picks another",
            "{name}의 케이스 {cases}개 중 첫 번째입니다. 다른 케이스는 --case로 고르세요";
        OnlyTruth => "no single known mistake fits the program, so only the true game is shown",
            "자주 나오는 실수 중 하나로 좁혀지지 않아서 규칙대로 진행한 게임만 보여 줍니다";
        IsRight(subject: String) => "{subject} gives the right answer on this case.", "{subject}: 이 케이스는 맞힙니다.";
        Fails(subject: String, verdict: Verdict) => "{subject} fails on this case ({verdict}).",
            "{subject}: 이 케이스를 통과하지 못합니다. 결과: {verdict}";
        Answers(subject: String, answer: String, verdict: Verdict) => "{subject} answers {answer} on this case ({verdict}).",
            "{subject}: 이 케이스의 출력은 {answer}입니다. 결과: {verdict}";
        AlsoFails(file: Message, verdict: Verdict) => "It also fails on {file}: {verdict}.", "{file}에서도 실패합니다: {verdict}.";
        Stdout(case: Message) => "--- Standard output, {case}", "--- 표준 출력, {case}";
        Stderr(case: Message) => "--- Standard error, {case}", "--- 표준 에러, {case}";
        Valid => "valid", "올바른 형식입니다";
        SomeValid(valid: usize, all: Count) => "{valid} of {all} file{all:#} valid", "파일 {all}개 중 {valid}개가 올바른 형식입니다";
    }

    /// What a set of cases covers.
    pub enum CoverageNote {
        Exercised(cases: Count, seconds: Count) => "Exercised in {cases} case{cases:#}, {seconds} second{seconds:#} of play:",
            "케이스 {cases}개, 게임 시간 {seconds}초 동안 나온 상황:";
        Bounds(seconds: u32, size: u8) => "within {seconds} seconds on {size} × {size}", "N = {size}에서 {seconds}초 이내";
        AllGames(bounds: Message) => "These are all the games that end {bounds}.",
            "다음 범위에서 끝나는 게임을 모두 실행했습니다: {bounds}.";
        SomeGames(bounds: Message) => "The run was cut short, so this is only part of the games that end {bounds}.",
            "도중에 멈추었기 때문에 다음 범위에서 끝나는 게임의 일부만 실행했습니다: {bounds}.";
        InARow(games: Count) => "Then {games} games in a row showed no state that outlives a game.",
            "이어서 게임 {games}개를 연달아 실행했고, 앞 게임의 상태가 남는 문제는 없었습니다.";
        Catches(cases: Count, caught: usize, all: usize) =>
            "With {cases} case{cases:#}, the set catches {caught} of {all} known mistakes.",
            "케이스 {cases}개로 알려진 실수 {all}가지 중 {caught}가지를 잡아냅니다.";
        Survivors => "These mistakes pass every test:", "모든 테스트를 통과해 버리는 실수:";
        NoEnding => "No game ends on:", "어느 게임에서도 부딪히지 않는 곳:";
        NoLimit => "No case has:", "어느 케이스에도 없는 경계값:";
        Written => "Written to close the gaps, each with its .ans:", "빈틈을 메우려고 .ans와 함께 저장한 케이스:";
        AddOut => "Add --out DIR to write a few cases that close these gaps.",
            "--out DIR을 붙이면 이 빈틈을 메우는 케이스 몇 개를 저장합니다.";
    }
}

sentences! {
    /// The headings of the trace, and of the table of situations.
    pub enum Column {
        Time => "time", "시각";
        Head => "head", "머리";
        Heading => "heading", "방향";
        Length => "length", "길이";
        Event => "event", "일어난 일";
        Endings => "Endings", "부딪힌 곳";
        Situations => "Situations", "상황";
        Limits => "Limits", "경계값";
    }
}
