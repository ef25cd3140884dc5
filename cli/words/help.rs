//! The `--help` text of each command and flag. The clap definitions in `commands` use these values, which convert into
//! clap's `StyledStr` in the chosen language.

use clap::builder::StyledStr;

use crate::words::Localise;

sentences! {
    /// The description of the tool and of each command. Only `--help`, not `-h`, shows the `…More` variants.
    pub enum About {
        Tool => "Finds the smallest input that breaks a solution to Baekjoon 3190 (Snake), the reason, and a small fix",
            "백준 3190번(뱀) 풀이의 가장 작은 반례와 틀린 이유, 간단한 수정안을 찾아 줍니다";
        ToolExamples => "Examples:
  snakediff test my.py    Find an input that breaks your solution
  snakediff check         Cross-check the three built-in engines

Exit status: 0 nothing wrong found, 1 a failure found, 2 bad usage or input, or a
solution that could not be built or run, 130 interrupted before any failure.", "예:
  snakediff test my.py    내 풀이의 반례를 찾습니다
  snakediff check         내장 엔진 세 개를 서로 대조합니다

종료 코드: 0 문제를 찾지 못함, 1 실패를 찾음, 2 사용법이나 입력이 잘못되었거나
풀이를 빌드 또는 실행하지 못함, 130 실패를 찾기 전에 중단됨.";
        Examples(commands: &'static str) => "Examples:{commands}", "예:{commands}";
        Test => "Find the smallest input that breaks a solution, the reason, and a small fix",
            "풀이의 가장 작은 반례와 틀린 이유, 간단한 수정안을 찾습니다";
        TestMore =>
            "Builds a source file as the judge would, runs 60 fixed cases, and searches for 6 s of CPU time, or for up to 20 s if the program is slow. This is not a sandbox: run only code that you trust.",
            "소스 파일을 백준과 같은 방식으로 빌드해서 고정 케이스 60개를 실행하고, CPU 시간으로 6초 동안, 프로그램이 느리면 최대 20초 동안 반례를 찾습니다. 샌드박스가 아니므로 믿을 수 있는 코드만 실행하세요.";
        Show => "Draw a case's game", "케이스의 게임을 그림으로 보여 줍니다";
        ShowMore => "With a mistake, or a solution that behaves like one, the mistake's game stands beside the true one, in the second when it goes wrong.",
            "실수를 지정하거나 풀이가 어떤 실수처럼 동작하면, 그 실수의 게임이 달라지는 순간을 규칙대로 진행한 게임과 나란히 보여 줍니다.";
        Solve => "Print the answer of each case in a file", "파일에 든 케이스마다 정답을 출력합니다";
        SolveMore =>
            "Cases may be pasted as they were posted: with titles, comment marks, and answers after them. A pasted answer that is wrong gets a warning.",
            "게시판에 올라온 반례를 제목, 주석 기호, 답까지 그대로 붙여 넣어도 됩니다. 적혀 있는 답이 틀렸으면 경고합니다.";
        Repro => "Run saved cases or fuzzer files again", "저장한 케이스나 퍼저 파일을 다시 실행합니다";
        ReproMore => "Name your solution with --solution. Without it the built-in engines play the cases, or the target whose folder holds a fuzzer's file.",
            "내 풀이는 --solution으로 지정합니다. 지정하지 않으면 내장 엔진을, 퍼저 파일이라면 그 폴더의 타깃을 검사합니다.";
        Shrink => "Make a failing case or fuzzer file as small as it can be", "반례나 퍼저 파일을 가능한 한 작게 줄입니다";
        ShrinkMore =>
            "Smaller means fewer apples and turns, then a smaller board, then fewer seconds. Of a file with several cases, the first that fails is shrunk.",
            "사과와 방향 전환의 수, 보드의 크기, 게임 시간 순으로 줄입니다. 파일에 케이스가 여럿이면 처음 실패하는 것을 줄입니다.";
        Check => "Cross-check the three engines under the referee and the relations",
            "엔진 세 개를 심판과 메타모픽 관계로 교차 검증합니다";
        CheckMore =>
            "Tries 100,000 guided cases and then the covering set, in which every event happens at every value. It ends with a table of what they exercised. With --cases it tries just that many of one strategy.",
            "guided 케이스 100,000개를 실행한 다음, 모든 사건이 모든 값에서 일어나는 covering 세트를 실행합니다. 끝나면 어떤 상황이 나왔는지 표로 보여 줍니다. --cases를 주면 한 가지 생성 방식으로 그 수만큼만 실행합니다.";
        Gen => "Generate cases", "테스트 케이스를 만듭니다";
        Validate => "Check that each file is one case in the judge's format, to the byte",
            "각 파일이 채점 데이터의 형식에 정확히 맞는 케이스 하나인지 확인합니다";
        Audit => "Tell how strong a set of tests is", "테스트 세트가 얼마나 촘촘한지 알려 줍니다";
        AuditMore =>
            "Lists the catalogued mistakes that pass all the tests, and the endings and limits that no test has. Exits 1 if a mistake passes.",
            "모든 테스트를 통과해 버리는 실수와, 어느 테스트에도 없는 충돌 유형과 경계값을 보여 줍니다. 통과하는 실수가 있으면 종료 코드는 1입니다.";
        Mistakes => "List the catalogue of mistakes", "흔한 실수의 목록을 보여 줍니다";
        Completions => "Print a shell's completion script", "셸 자동 완성 스크립트를 출력합니다";
    }

    /// The help for each argument, flag and flag value, and the headings that group them.
    pub enum Help {
        Verbose => "Log each command that is built or run, with its time, on standard error",
            "빌드하거나 실행하는 명령과 걸린 시간을 표준 오류에 기록합니다";
        Lang => "The language of messages [default: the system's]", "메시지의 언어 [기본값: 시스템 언어]";
        RunningHeading => "Running a solution", "풀이 실행";
        FuzzerHeading => "For a fuzzer's files", "퍼저 파일";
        ReportingHeading => "Reporting a failure", "결과 보고";
        Solutions => "Source files, or folders to look for Snake solutions in", "소스 파일, 또는 뱀 풀이를 찾아볼 폴더";
        AnyCommand => "Any command that reads standard input and prints the answer", "표준 입력을 읽고 답을 출력하는 명령";
        Tests => "Run your own cases first: a file, or a folder of them", "직접 만든 케이스(파일 또는 폴더)를 먼저 실행합니다";
        OnlyTests => "Run your own cases and nothing else: no search, no shrinking, no checklist and no fix",
            "직접 만든 케이스만 실행합니다. 반례 찾기, 줄이기, 규칙 확인, 수정안 찾기는 하지 않습니다";
        All => "Run every source file in a folder, whatever it is for", "뱀 풀이가 아니어도 폴더의 소스 파일을 모두 실행합니다";
        Cases => "Stop after this many cases", "케이스를 이만큼 실행하고 멈춥니다";
        Time => "Stop after this long, such as 10s or 2m", "이 시간이 지나면 멈춥니다(예: 10s, 2m)";
        Seed => "Decides the generated cases [default: random, and printed]",
            "케이스를 만들 때 쓰는 시드 [기본값: 무작위로 정해서 알려 줌]";
        Jobs => "Cases to run at once [default: one for each core]", "동시에 실행할 케이스의 수 [기본값: 코어 수]";
        FixTime => "Look this long for a small fix of each solution that fails; 0s turns that off [default: 60 s of CPU time]",
            "틀린 풀이마다 수정안을 찾는 시간. 0s이면 찾지 않습니다 [기본값: CPU 시간 60초]";
        Hint => "Show the line to look at, and keep the edit and the mistake's name secret",
            "살펴볼 줄만 알려 주고, 고치는 방법과 실수의 이름은 숨깁니다";
        Unconfined => "Look for a fix even if this system cannot keep edited copies of the solution from changing your files",
            "고친 사본이 내 파일을 바꾸지 못하게 막을 수 없는 시스템에서도 수정안을 찾습니다";
        TimeLimit => "CPU time for one case [default: the judge's for the language]",
            "케이스 하나의 CPU 시간 제한 [기본값: 백준의 언어별 제한]";
        MemoryLimit => "Memory for one case, such as 128M [default: the judge's for the language]",
            "케이스 하나의 메모리 제한(예: 128M) [기본값: 백준의 언어별 제한]";
        NoSanitize => "Do not run C and C++ under the sanitizers and valgrind", "C와 C++를 새니타이저와 Valgrind로 검사하지 않습니다";
        Cold => "Start a fresh process for every case", "케이스마다 프로세스를 새로 시작합니다";
        Pypy => "Run Python files with PyPy", "Python 파일을 PyPy로 실행합니다";
        ShrinkTime => "Stop shrinking after this long [default: 10 s of CPU time]", "반례를 줄이는 데 쓰는 최대 시간 [기본값: CPU 시간 10초]";
        Out => "Where to save a failing case and a fixed copy; nothing there is overwritten",
            "반례와 고친 사본을 저장할 폴더. 기존 파일은 덮어쓰지 않습니다";
        OutForCopy => "Where to save a fixed copy; nothing there is overwritten",
            "고친 사본을 저장할 폴더. 기존 파일은 덮어쓰지 않습니다";
        Json => "Print one JSON object a line, one for each subject", "검사 대상마다 JSON 객체를 한 줄씩 출력합니다";
        Html => "Write a self-contained web page that replays the game", "게임을 재생해 볼 수 있는 웹 페이지를 파일 하나로 저장합니다";
        Mistake => "Use a mistake from the catalogue, which `snakediff mistakes` lists",
            "`snakediff mistakes` 목록에 있는 실수를 대상으로 합니다";
        Solution => "Use a solution's source file", "풀이의 소스 파일을 대상으로 합니다";
        Command => "Use a command that reads standard input and prints the answer",
            "표준 입력을 읽고 답을 출력하는 명령을 대상으로 합니다";
        Bytes => "Read the file as a fuzzer's bytes, whatever its name", "파일 이름과 상관없이 퍼저 바이트로 읽습니다";
        Target => "The fuzz target whose check to run [default: the file's folder, or differential]",
            "검사에 쓸 퍼즈 타깃 [기본값: 파일이 있는 폴더의 이름, 아니면 differential]";
        ShownFile => "A text case, or a libFuzzer artifact or corpus file; - is standard input",
            "텍스트 케이스, 또는 libFuzzer의 아티팩트나 코퍼스 파일. -는 표준 입력입니다";
        ShrunkFile => "A text case, or a libFuzzer artifact or corpus file", "텍스트 케이스, 또는 libFuzzer의 아티팩트나 코퍼스 파일";
        SavedFiles => "Text cases, libFuzzer artifacts or corpus files, or folders of them",
            "텍스트 케이스, libFuzzer의 아티팩트나 코퍼스 파일, 또는 그런 파일이 든 폴더";
        At => "Draw the end of this second [default: the first wrong one, or the fatal one]",
            "이 시각이 지난 뒤의 보드를 그립니다 [기본값: 규칙과 처음 달라지는 시각, 아니면 끝나는 시각]";
        Trace => "Print a line for each second: time, head, heading, length, event",
            "1초마다 한 줄씩 시각, 머리, 방향, 길이, 일어난 일을 출력합니다";
        Case => "Which of the file's cases to draw [default: 1]", "파일의 몇 번째 케이스를 그릴지 정합니다 [기본값: 1]";
        Prints => "Show all that the program prints, on standard output and standard error",
            "프로그램이 표준 출력과 표준 에러에 쓰는 내용을 모두 보여 줍니다";
        SolvedFile => "One or more cases [default: standard input]", "케이스가 하나 이상 든 파일 [기본값: 표준 입력]";
        Engine => "Run this engine alone [default: all of them, under the referee]",
            "이 엔진만 실행합니다 [기본값: 모든 엔진을 심판과 대조]";
        Strategy => "How cases are made", "케이스를 만드는 방식";
        Guided => "A pilot steers a living snake, lays apples on its way and chooses how it dies",
            "살아 있는 뱀을 조종하면서 가는 길에 사과를 놓고, 어떻게 끝날지도 고릅니다";
        Uniform => "Every field uniform within its limits", "모든 값을 제한 안에서 균등하게 뽑습니다";
        Gauntlet => "A fixed set that holds every situation and trips every catalogued mistake",
            "모든 상황이 나오고 목록의 모든 실수를 잡아내는 고정 세트";
        Covering => "A fixed set in which every event happens at every value", "모든 사건이 모든 값에서 일어나는 고정 세트";
        CheckedMistake => "Check a mistake from the catalogue in place of the engines", "엔진 대신 목록에 있는 실수를 검사합니다";
        Exhaustive => "Play every game within the bounds [default bounds: about a minute's worth]",
            "범위 안의 게임을 빠짐없이 실행합니다 [기본 범위: 약 1분 분량]";
        Board => "With --exhaustive: the size of the board", "--exhaustive와 함께: 보드의 크기";
        Depth => "With --exhaustive: the games that end within this many seconds", "--exhaustive와 함께: 이 시간(초) 안에 끝나는 게임";
        GenSeed => "Decides the cases [default: random]", "케이스를 만들 때 쓰는 시드 [기본값: 무작위]";
        Count => "How many [default: 1, or the whole of a fixed set]", "만들 개수 [기본값: 1, 고정 세트는 전부]";
        GenOut => "Write .in and .ans pairs here; nothing is overwritten",
            ".in과 .ans 파일을 저장할 폴더. 기존 파일은 덮어쓰지 않습니다";
        ValidatedFiles => "Files, or folders of them [default: standard input]", "파일 또는 폴더 [기본값: 표준 입력]";
        AuditedFiles => "Case files, or folders of them", "케이스 파일 또는 폴더";
        AuditOut => "Write .in and .ans pairs that close the gaps; nothing is overwritten",
            "빈틈을 메우는 .in과 .ans 파일을 저장할 폴더. 기존 파일은 덮어쓰지 않습니다";
        AuditJson => "Print one JSON object", "JSON 객체 하나를 출력합니다";
        MistakesJson => "Print one JSON object a line, with name, summary and advice",
            "`name`, `summary`, `advice`가 든 JSON 객체를 한 줄씩 출력합니다";
    }
}

impl About {
    /// Joins this summary and `more` into the long description that `--help` shows.
    pub fn and(self, more: Self) -> String {
        format!("{}\n\n{}", self.localised(), more.localised())
    }
}

impl From<About> for StyledStr {
    fn from(about: About) -> Self {
        about.localised().into()
    }
}

impl From<Help> for StyledStr {
    fn from(help: Help) -> Self {
        help.localised().into()
    }
}
