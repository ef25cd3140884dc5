//! The messages about how a solution's runs went, and about the result of the search for a fix. They are built mainly
//! in `process`, `program`, `examine` and `output`.

use std::path::PathBuf;

use crate::words::{Count, Message};

sentences! {
    /// How a process ended.
    pub enum Ended {
        Exited(status: i32) => "exit status {status}", "종료 코드 {status}";
        Interrupted => "interrupted", "중단됨";
        OverLimit => "it took too much time or memory", "시간이나 메모리를 너무 많이 썼습니다";
    }

    /// How a process crashed on Unix.
    #[cfg_attr(windows, allow(dead_code))]
    pub enum UnixCrash {
        Killed(signal: String) => "killed by {signal}", "강제 종료됨, {signal}";
    }

    /// How a process crashed on Windows, or why it could not be started.
    #[cfg_attr(unix, allow(dead_code))]
    pub enum WindowsCrash {
        BadAccess(code: String) => "crashed with a read or write of memory that is not its own (code {code})",
            "허용되지 않은 메모리를 읽거나 써서 비정상 종료되었습니다(코드 {code})";
        BadInstruction(code: String) => "crashed with an illegal instruction (code {code})",
            "잘못된 명령어를 실행해서 비정상 종료되었습니다(코드 {code})";
        DivisionByZero(code: String) => "crashed with a division by zero (code {code})",
            "0으로 나누어서 비정상 종료되었습니다(코드 {code})";
        StackOverflow(code: String) => "crashed with a stack overflow (code {code})",
            "스택 오버플로로 비정상 종료되었습니다(코드 {code})";
        MissingDll(code: String) => "crashed with a missing DLL (code {code})",
            "필요한 DLL이 없어 비정상 종료되었습니다(코드 {code})";
        DamagedHeap(code: String) => "crashed with a damaged heap (code {code})",
            "힙이 손상되어 비정상 종료되었습니다(코드 {code})";
        Abort(code: String) => "crashed with an abort or an overrun buffer (code {code})",
            "abort 호출이나 버퍼 오버런으로 비정상 종료되었습니다(코드 {code})";
        Other(code: String) => "crashed with an exception (code {code})", "예외가 일어나 비정상 종료되었습니다(코드 {code})";
        NotResumed => "the process could not be resumed", "프로세스를 다시 진행시키지 못했습니다";
    }

    /// What went wrong in a run.
    pub enum Symptom {
        TooMuchMemory(megabytes: u64) => "it uses more than {megabytes} MB of memory", "메모리를 {megabytes} MB 넘게 씁니다";
        StillRunning(limit: String) => "it is still running after {limit} of CPU time",
            "CPU 시간 제한({limit})이 지나도 끝나지 않습니다";
        Waiting(limit: String) => "it sleeps or waits far beyond the limit of {limit}",
            "시간 제한({limit})을 훨씬 넘겨 잠들어 있거나 무언가를 기다립니다";
        SlowPrints(bytes: Count) =>
            "In that time it wrote {bytes} bytes to standard error. Such prints take time too: remove them.",
            "그동안 표준 에러로 {bytes}바이트를 출력했습니다. 이런 출력도 시간이 드니 지우세요.";
        MuchOutput(bytes: Count) => "In that time it printed {bytes} bytes.", "그동안 {bytes}바이트를 출력했습니다.";
        Floods => "it prints far more than the answer", "답보다 훨씬 많은 내용을 출력합니다";
        RightAmongPrints => "the answer is right, but the judge accepts nothing else beside it",
            "답은 맞지만, 답 말고 다른 것을 출력하면 오답 처리됩니다";
        WrongAmongPrints(printed: String) => "it prints other things too: {printed}", "다른 내용도 함께 출력합니다: {printed}";
        EmptyLineFirst => "the answer is right, but an empty line comes before it. Solvers report that the judge refuses that",
            "답은 맞지만 그 앞에 빈 줄을 출력합니다. 답 앞에 빈 줄이 있으면 오답 처리된다고 알려져 있습니다";
        SpaceFirst => "the answer is right, but a space comes before it. Solvers report that the judge refuses that",
            "답은 맞지만 그 앞에 공백을 출력합니다. 답 앞에 공백이 있으면 오답 처리된다고 알려져 있습니다";
        WrongOnEasyGame(actual: String, expected: u32) => "it prints {actual}, not {expected}", "출력 {actual}, 정답 {expected}";
        Prints(output: String) => "it prints {output}", "출력: {output}";
        Silent => "it prints nothing", "아무것도 출력하지 않습니다";
        Flaky(first: String, second: String) =>
            "the same input gives different results: {first} in one run and {second} in another",
            "같은 입력인데 실행할 때마다 결과가 다릅니다: 한 번은 {first}, 한 번은 {second}";
        AtLine(file: String, line: usize, code: String) => "at {file}:{line}: {code}", "위치: {file}:{line}: {code}";
        InCell(file: String, place: Message, code: String) => "at {file}, line {place}: {code}",
            "위치: {file}, {place}: {code}";
    }

    /// The undefined behaviour that a sanitizer, valgrind or the standard library's checks found.
    pub enum Undefined {
        Reported(report: String) => "{report}", "{report}";
        MethodRequires(method: String, condition: String) => "{method} requires {condition}",
            "{method} 호출에 필요한 조건을 어겼습니다: {condition}";
        LibraryRequires(condition: String) => "the standard library requires {condition}",
            "표준 라이브러리가 요구하는 조건을 어겼습니다: {condition}";
        LibraryRefuses(report: String) => "the standard library requires otherwise: {report}",
            "표준 라이브러리를 잘못 사용했습니다: {report}";
        Uninitialised => "it uses a variable or an array element that was never given a value",
            "초기화하지 않은 변수나 배열 원소를 사용합니다";
        ForeignMemory => "it reads or writes memory that is not its own", "허용되지 않은 메모리를 읽거나 씁니다";
        /// Some libraries' checks end the program without printing anything.
        SilentStop => "with the library's checks turned on, it is stopped without a report",
            "라이브러리의 검사를 켜고 실행하면 아무 메시지 없이 강제 종료됩니다";
    }

    /// A note on how a solution was tested, and on what that did or did not show.
    pub enum RunNote {
        NoProof => "A pass is no proof: only the cases tried are known to work.",
            "통과했다고 정답이 보장되지는 않습니다. 실행해 본 케이스에서만 맞았다는 뜻입니다.";
        LostWorker =>
            "It could not be run again and again in one process, so it was started afresh for its cases, which is slower.",
            "이 코드는 케이스마다 프로세스를 새로 띄워야 해서 검사가 조금 느립니다.";
        OwnTests(passed: usize, total: Count) => "It passes {passed} of your {total} test{total:#}.",
            "직접 만든 테스트 {total}개 중 {passed}개를 통과했습니다.";
        FailsTests(names: Message) => "It fails {names}.", "실패한 테스트: {names}.";
        FailsMoreTests(names: Message, more: usize) => "It fails {names} and {more} more.",
            "실패한 테스트: {names} 외 {more}개.";
        RightAsJudged(cases: Count) => "Built as the judge builds it, it gave no wrong answer in {cases} case{cases:#}.",
            "백준과 같은 방식으로 빌드했을 때는 케이스 {cases}개에서 틀린 답이 없었습니다.";
        SanitizersReport(report: Message) => "On this case the sanitizers report: {report}",
            "이 케이스에서 새니타이저가 찾은 문제: {report}";
        ValgrindReports(report: Message) => "On this case valgrind reports: {report}",
            "이 케이스에서 Valgrind가 찾은 문제: {report}";
        OtherBuildMayDiffer => "That is undefined behaviour, so another build, your own included, may give another result.",
            "정의되지 않은 동작(UB)이므로, 직접 빌드하거나 다른 컴파일러로 빌드하면 결과가 다를 수 있습니다.";
        FixedCasesCutShort(tried: u64, all: usize) =>
            "--time ran out after {tried} of the {all} fixed cases, so common mistakes may have been missed. Leave it out to run them all.",
            "--time으로 정한 시간이 다 되어 고정 케이스 {all}개 중 {tried}개만 실행했습니다. 흔한 실수도 놓쳤을 수 있으니, 모두 실행하려면 이 옵션을 빼세요.";
        SanitizersClean(cases: Count) => "The sanitizers found no undefined behaviour in {cases} case{cases:#}.",
            "케이스 {cases}개에서 새니타이저는 정의되지 않은 동작(UB)을 찾지 못했습니다.";
        ValgrindClean(cases: Count) => "Valgrind found no read of uninitialised memory in {cases} case{cases:#}.",
            "케이스 {cases}개에서 Valgrind는 초기화하지 않은 메모리 읽기를 찾지 못했습니다.";
        CutOff(runs: Count) => "{runs} more run{runs:#} did not come to an end, and so had no check.",
            "그 밖에 {runs}번의 실행은 끝나지 않아 검사하지 못했습니다.";
        NoSanitizers(cause: Message) =>
            "The sanitizers could not be used, so no undefined behaviour was looked for: {cause}",
            "새니타이저를 쓸 수 없어 정의되지 않은 동작은 검사하지 않았습니다: {cause}";
        NoValgrind(cause: Message) =>
            "Valgrind could not be used, so no read of uninitialised memory was looked for: {cause}",
            "Valgrind를 쓸 수 없어 초기화하지 않은 메모리 읽기는 검사하지 않았습니다: {cause}";
        NotInstalled => "it is not installed.", "설치되어 있지 않습니다.";
        NoRunEnded => "no such run came to its end.", "끝까지 실행된 경우가 없습니다.";
    }

    /// The time and the memory that a passing program needed.
    pub enum UsageNote {
        Time(seconds: String, limit: String) => "Slowest case: {seconds} s of CPU time (limit {limit} s)",
            "가장 느린 케이스: CPU 시간 {seconds}초 (제한 {limit}초)";
        Memory(megabytes: u64, limit: u64) => "Peak memory:  {megabytes} MB (limit {limit} MB)", "최대 메모리: {megabytes} MB (제한 {limit} MB)";
        MemoryAtMost(megabytes: u64, limit: u64) => "Peak memory:  at most {megabytes} MB (limit {limit} MB)",
            "최대 메모리: {megabytes} MB 이하 (제한 {limit} MB)";
    }

    /// What to run after a `repro` that passed.
    pub enum Next {
        Search(command: String) => "To look for another failing case, run: {command}", "다른 반례가 있는지 찾아보려면: {command}";
        GiveSolution(command: String) =>
            "No solution was run: only snakediff's own engines played this.\nTo run yours: {command} --solution SOURCE",
            "풀이는 실행하지 않았고, snakediff의 내장 엔진만 검사했습니다.\n내 풀이를 실행하려면: {command} --solution 소스";
    }

    /// The result of the search for a fix: the fix or the hint, or why there is none.
    pub enum FixNote {
        Passed(cases: Count) => "A fix: with this change your program passed all {cases} cases that were tried.",
            "수정안: 이렇게 고치면 실행해 본 케이스 {cases}개를 모두 통과합니다.";
        PassedWithPrints(cases: Count) => "A fix: with this change no wrong answer was seen in {cases} cases.",
            "수정안: 이렇게 고치면 케이스 {cases}개에서 틀린 답이 나오지 않습니다.";
        Unchecked(games: Count) => "{games} more large game{games:#} could not be checked, because the prints take too long there.",
            "그 밖에 큰 게임 {games}개는 출력에 시간이 너무 오래 걸려서 답을 확인하지 못했습니다.";
        StillPrints => "Your program still prints more than the answer, which the judge does not accept.",
            "다만 답 말고 다른 출력이 남아 있어서, 그대로 내면 오답 처리됩니다.";
        Hint(places: Message, cases: Count) =>
            "A hint: look at line{places:#} {places}, and just above. With a small change there, no wrong answer was seen in {cases} cases.",
            "힌트: {places} 또는 그 바로 위를 살펴보세요. 그곳을 조금 고치니 케이스 {cases}개에서 틀린 답이 나오지 않았습니다.";
        Unfinished => "No fix was looked for: your program plays no game yet. It does the same on each of three different games. Finish it, and run again.",
            "아직 게임을 진행하지 않는 코드라서 수정안은 찾지 않았습니다. 서로 다른 게임 세 개를 넣어도 결과가 똑같습니다. 코드를 마저 작성한 뒤 다시 실행해 보세요.";
        NoEdit => "No fix was found: there was no edit to try.", "고쳐 볼 만한 곳이 없어서 수정안을 찾지 못했습니다.";
        NoTimeForAnEdit(minutes: u64) => "The time ran out before any edit was tried. To look for a fix, run again with `--fix-time {minutes}m`.",
            "코드를 고쳐 보기도 전에 시간이 다 되었습니다. 수정안을 찾으려면 `--fix-time {minutes}m` 옵션을 붙여 다시 실행하세요.";
        InterruptedAtOnce => "The search for a fix was interrupted.", "수정안 찾기를 중단했습니다.";
        NotFound(tried: Count) => "No fix was found among the {tried} edit{tried:#} tried.",
            "코드를 {tried}가지로 고쳐 보았지만 통과하는 것이 없었습니다.";
        OutOfWork(tried: Count, seconds: u64) =>
            "No fix was found among the {tried} edit{tried:#} tried in {seconds} s of CPU time. More are left: to go on, run again with `--fix-time 5m`.",
            "CPU 시간 {seconds}초 동안 {tried}가지로 고쳐 보았지만 수정안을 찾지 못했습니다. 더 찾아보려면 `--fix-time 5m` 옵션을 붙여 다시 실행하세요.";
        OutOfTime(tried: Count, minutes: u64) =>
            "No fix was found among the {tried} edit{tried:#} tried before the time ran out. To go on, run again with `--fix-time {minutes}m`.",
            "{tried}가지로 고쳐 보았지만 수정안을 찾기 전에 시간이 다 되었습니다. 더 찾아보려면 `--fix-time {minutes}m` 옵션을 붙여 다시 실행하세요.";
        Interrupted(tried: Count) => "The search for a fix was interrupted after {tried} edit{tried:#}.",
            "{tried}가지로 고쳐 본 뒤 수정안 찾기를 중단했습니다.";
        TooLarge(tokens: Count, depth: usize) =>
            "No fix was looked for: a source is edited only up to 1 MiB, {tokens} tokens and {depth} levels of nesting.",
            "수정안은 찾지 않았습니다. 1 MiB, 토큰 {tokens}개, 중첩 {depth}단계를 넘는 소스는 고쳐 보지 않습니다.";
        ControlFailed =>
            "No fix was looked for: when your program is run unchanged in the way that edits are tried, it does not do what it did in the test.",
            "수정안은 찾지 않았습니다. 고친 코드를 시험하는 방식으로 원래 코드를 실행해 보니 테스트할 때와 결과가 달랐습니다.";
        NeedsOutside(result: Message) =>
            "No fix was looked for: an edited copy may not change files outside its scratch folder or use the network, and under that rule your program gives another result: {result}",
            "수정안은 찾지 않았습니다. 고친 사본은 임시 폴더 밖의 파일을 바꾸거나 네트워크를 쓸 수 없는데, 그렇게 막으면 프로그램의 결과가 달라집니다: {result}";
        CannotConfine =>
            "No fix was looked for, because this system could not keep an edited copy of your program from changing your files.",
            "이 시스템에서는 고친 사본이 내 파일을 바꾸지 못하게 막을 수 없어서 수정안을 찾지 않았습니다.";
        LookAnyway(command: String) => "To look anyway: {command}", "그래도 찾아보려면: {command}";
        Failed(error: Message) => "No fix could be looked for: {error}", "수정안을 찾아볼 수 없었습니다: {error}";
        InCell(cell: usize) => "In cell {cell}:", "{cell}번 셀:";
        Copy(path: PathBuf) => "Fixed copy: {path}", "고친 사본: {path}";
        NotSaved(folder: PathBuf, error: Message) => "The edited copy could not be saved in {folder}: {error}",
            "고친 사본을 {folder}에 저장하지 못했습니다: {error}";
    }

    /// The headings, cells and notes of the table that sums up several solutions.
    pub enum TableText {
        Solution => "Solution", "풀이";
        Verdict => "Verdict", "결과";
        Tests => "Tests", "테스트";
        Reason => "Reason", "이유";
        ForAll(note: Message) => "For every solution: {note}", "모든 풀이에 해당: {note}";
        FixAt(places: Message) => "fix at line{places:#} {places}", "고칠 곳: {places}";
        LookAt(places: Message) => "look at line{places:#} {places}", "살펴볼 곳: {places}";
        Either(one: Message, other: Message) => "{one} or {other}", "{one} 또는 {other}";
        Cases(cases: Count) => "{cases} case{cases:#}", "케이스 {cases}개";
        Stopped(cases: Count) => "stopped after {cases} case{cases:#}", "케이스 {cases}개 뒤에 중단";
        Prints(actual: String, expected: u32) => "prints {actual}, not {expected}", "출력 {actual}, 정답 {expected}";
    }

    /// A place in the user's file. In English it follows the word "line".
    pub enum LineNumber {
        Plain(line: usize) => "{line}", "{line}번 줄";
        OfCell(line: usize, cell: usize) => "{line} of cell {cell}", "{cell}번 셀의 {line}번 줄";
    }
}

sentences! {
    /// What a spinner shows.
    pub enum Activity {
        Building => "building", "빌드하는 중";
        BuildingSanitized => "building to look for undefined behaviour", "정의되지 않은 동작을 찾으려고 빌드하는 중";
        BuildingForValgrind => "building to look for reads of uninitialised memory",
            "초기화하지 않은 메모리 읽기를 찾으려고 빌드하는 중";
        Running(test: Message) => "running {test}", "{test} 실행 중";
        Searching(cases: Count) => "searching: {cases} case{cases:#}", "반례를 찾는 중: 케이스 {cases}개";
        Shrinking(items: usize, size: u8) => "shrinking: K + L = {items}, N = {size}",
            "반례를 줄이는 중: K + L = {items}, N = {size}";
        Enumerating(items: usize) => "trying every game with K + L = {items}", "K + L = {items}인 게임을 모두 시도하는 중";
        Confirming => "confirming the smallest case", "가장 작은 반례를 확인하는 중";
        Diagnosing => "comparing with the catalogue of mistakes", "흔한 실수들과 비교하는 중";
        Measuring => "measuring when it fails", "어떤 경우에 틀리는지 찾는 중";
        Fixing(tried: Count) => "looking for a fix: {tried} edits tried", "수정안을 찾는 중: {tried}가지 시도";
        TestingFix => "testing a fix", "수정안을 검증하는 중";
    }
}
