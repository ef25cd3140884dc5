//! The messages about finding, reading and building a solution. They are built mainly in `program`, and also in
//! `files`, `examine` and `commands`.

use std::path::PathBuf;

use crate::words::{Count, Message};

sentences! {
    /// A note on a source file: why the judge would reject it, or how it was adapted to run here.
    pub enum SourceNote {
        NeedsCpp20 => "It does not compile as C++17, so it was built as C++20: submit it as C++20.",
            "C++17로는 컴파일되지 않아 C++20으로 빌드했습니다. 언어를 C++20으로 골라 제출하세요.";
        IsCpp => "This .c file does not compile as C, so it was built as C++: submit it as C++.",
            "이 .c 파일은 C로 컴파일되지 않아 C++로 빌드했습니다. 언어를 C++로 골라 제출하세요.";
        NewerJava =>
            "It compiles here, but not as Java 15, which is the judge's newest: do without the newer features before you submit.",
            "여기서는 컴파일되지만 백준의 최신 버전인 Java 15로는 컴파일되지 않습니다. 그보다 새로운 기능은 빼고 제출하세요.";
        NewerMain =>
            "This form of main needs Java 25. The judge has Java 8, 11 and 15: write public static void main(String[] args) before you submit.",
            "이런 형태의 main은 Java 25가 필요합니다. 백준에는 Java 8, 11, 15만 있으니 `public static void main(String[] args)`로 바꿔 제출하세요.";
        MainElsewhere(class: String) =>
            "The judge starts the class Main, but main() is in {class}: rename it before you submit.",
            "백준은 Main 클래스를 실행하는데 main()이 {class} 클래스에 있습니다. 이름을 바꿔 제출하세요.";
        OtherPublic(class: String) => "The judge allows only Main to be public, but {class} is.",
            "백준에서는 Main만 public일 수 있는데 {class} 클래스가 public입니다.";
        Package(package: String) =>
            "The judge refuses a package line: remove \"package {package};\" before you submit.",
            "백준은 package 선언을 받지 않습니다. \"package {package};\" 줄을 지우고 제출하세요.";
        Import => "The judge does not take `import`: use `require` before you submit.",
            "백준에서는 `import`를 쓸 수 없습니다. `require`로 바꿔 제출하세요.";
        NewerNode(name: String) =>
            "`{name}` is newer than the judge's Node 16, where it would fail: do without it before you submit.",
            "`{name}` 기능은 백준의 Node 16에 없어서 오류가 납니다. 다른 방법으로 바꿔 제출하세요.";
        Requires(name: String) =>
            "The judge takes a single file, but this one requires {name}: paste that in before you submit.",
            "백준에는 파일 하나만 낼 수 있는데 이 코드는 {name} 파일을 불러옵니다. 그 내용을 붙여 넣어 제출하세요.";
        OddSpaces =>
            "The code holds no-break spaces, as if pasted from a web page, and does not compile with them: replace them with plain spaces before you submit.",
            "웹 페이지에서 복사할 때 딸려 오는 특수한 공백 문자 때문에 컴파일되지 않습니다. 보통 공백으로 바꿔 제출하세요.";
        SmallStack => "The linker did not take the flag for a large stack, so a deep recursion may crash here and not on the judge.",
            "링커가 스택을 키우는 옵션을 받지 않았습니다. 재귀가 깊으면 백준에서는 괜찮은 코드도 여기서는 죽을 수 있습니다.";
        MissingHeader(header: String) => "The judge does not have {header}: remove that #include before you submit.",
            "백준에는 {header} 파일이 없습니다. 그 #include 줄을 지우고 제출하세요.";
        LineReads(line: usize, file: String) =>
            "Line {line} reads {file}, but the judge gives standard input: change that before you submit.",
            "{line}번 줄에서 {file} 파일을 읽습니다. 백준은 표준 입력으로 데이터를 주니 고쳐서 제출하세요.";
        LineWrites(line: usize, file: String) =>
            "Line {line} writes {file}, but the judge reads standard output: change that before you submit.",
            "{line}번 줄에서 {file} 파일에 씁니다. 백준은 표준 출력을 채점하니 고쳐서 제출하세요.";
        ModuleReads(file: String) =>
            "A module reads {file}, but the judge gives standard input: change that before you submit.",
            "불러온 모듈에서 {file} 파일을 읽습니다. 백준은 표준 입력으로 데이터를 주니 고쳐서 제출하세요.";
        ModuleWrites(file: String) =>
            "A module writes {file}, but the judge reads standard output: change that before you submit.",
            "불러온 모듈에서 {file} 파일에 씁니다. 백준은 표준 출력을 채점하니 고쳐서 제출하세요.";
        CellsTested(cells: String) => "These cells were tested, counting every cell from 1: {cells}.",
            "테스트한 셀(모든 셀을 1부터 센 번호): {cells}.";
        BlocksTested(lines: String) => "The code that starts on these lines was tested: {lines}.",
            "테스트한 코드가 시작하는 줄: {lines}.";
        Display => "`display` was run as `print`. Only a notebook has it: on the judge it is a NameError.",
            "`display` 함수는 `print`로 바꿔서 실행했습니다. 노트북에만 있는 함수라서 백준에서는 NameError가 납니다.";
        LastValue => "The value of the last expression was taken as the answer. Only a notebook shows that: the judge needs `print`.",
            "마지막 식의 값을 답으로 보고 검사했습니다. 이 값은 노트북에서만 보이니, 제출할 때는 `print`로 출력하세요.";
    }

    /// How this machine's tools differ from the judge's.
    pub enum VersionNote {
        Older(own: String, judges: String) =>
            "This machine has {own}, and the judge is reported to have {judges}. If your program uses a newer feature, the error is this machine's alone: test with a newer version.",
            "이 컴퓨터의 버전은 {own}이고, 백준은 {judges} 버전을 쓴다고 알려져 있습니다. 더 새로운 기능을 쓴 코드라면 여기서만 나는 오류이니 새 버전으로 검사해 보세요.";
        Newer(own: String, judges: String) =>
            "This machine has {own}, which is newer than the {judges} that the judge is reported to have. What works here may fail there: set PYTHON to that version to be sure.",
            "이 컴퓨터의 버전({own})은 백준이 쓴다고 알려진 버전({judges})보다 새롭습니다. 여기서 되는 코드가 백준에서는 안 될 수 있으니, 확인하려면 PYTHON 환경 변수로 그 버전을 지정하세요.";
        Removed(module: String, judges: String) =>
            "The module `{module}` is gone from {judges}, which the judge is reported to have: remove that import before you submit.",
            "`{module}` 모듈은 백준이 쓴다고 알려진 {judges} 버전에 없습니다. 그 줄을 지우고 제출하세요.";
        SmallStack(own: String, better: String) =>
            "On Windows, {own} has a small stack, so a recursion that the judge allows can crash here: test with {better} or later.",
            "Windows용 {own} 버전은 스택이 작아서, 백준에서는 괜찮은 재귀도 여기서는 죽을 수 있습니다. {better} 이상으로 검사해 보세요.";
    }

    /// Why a solution cannot be tested.
    pub enum Untestable {
        CannotRun(error: Message) => "cannot run it: {error}", "실행할 수 없습니다: {error}";
        NoScratchFolder(error: Message) => "cannot make a scratch folder (TMPDIR sets where): {error}",
            "임시 폴더를 만들 수 없습니다(위치는 TMPDIR로 정합니다): {error}";
        NotAFile => "it is not an ordinary file", "일반 파일이 아닙니다";
        TooLarge(megabytes: u64) => "it is over {megabytes} MiB, too large for a solution", "{megabytes} MiB가 넘어 풀이로 보기에는 너무 큽니다";
        NonePlays => "Its code could not be put together into a program that plays an easy game. To test it, put the solution in one cell, block or source file.",
            "코드를 이어 붙여 보았지만 쉬운 게임을 끝까지 진행하는 조합을 찾지 못했습니다. 풀이를 셀 하나, 코드 블록 하나 또는 소스 파일 하나에 모아서 다시 실행해 보세요.";
        CellsTried(cells: String, outcome: Message) => "Tried cells {cells}: {outcome}", "시도한 셀 {cells}: {outcome}";
        BlocksTried(lines: String, outcome: Message) => "Tried the code from lines {lines}: {outcome}", "시도한 코드({lines}번 줄부터): {outcome}";
        NoSuchCommand(name: PathBuf) => "the command {name} was not found, or is not executable",
            "{name} 명령이 없거나 실행할 수 없는 파일입니다";
        NeedsShell(line: String) => "{line} needs a shell, and none is used: put sh -c (on Windows, cmd /c) before it",
            "셸이 있어야 실행되는 명령입니다. 앞에 sh -c(Windows에서는 cmd /c)를 붙이세요: {line}";
        BrokenNotebook(name: PathBuf, line: usize, column: usize) =>
            "{name} is not a whole notebook: it cannot be read past line {line}, column {column}",
            "{name} 파일은 온전한 노트북이 아닙니다. {line}번 줄의 {column}번째 글자부터 읽을 수 없습니다";
        NoSolutionInside(name: PathBuf) =>
            "{name} has no code that looks like a Snake solution: none tests for the letter D or L",
            "{name} 파일에는 뱀 풀이로 보이는 코드가 없습니다. 문자 D나 L을 검사하는 코드를 찾지 못했습니다";
        ForeignCodeInside(name: PathBuf, language: &'static str) =>
            "The code in {name} is {language}, which is not run from its source: save it as a file, build it, and put its command after snakediff test --",
            "{name} 파일에 든 코드의 언어({language})는 소스에서 바로 실행하지 못합니다. 파일로 저장해서 빌드한 뒤 snakediff test -- 뒤에 실행 명령을 적으세요";
        IsACase(path: String) => "{path} holds a case, and not a solution. To run a solution on it: snakediff repro {path} --solution SOURCE",
            "{path} 파일은 풀이가 아니라 케이스입니다. 이 케이스로 풀이를 실행하려면: snakediff repro {path} --solution 소스";
        FolderForOneFile(path: String) => "--solution takes one file. To test the solutions in this folder: snakediff test {path}",
            "--solution에는 파일 하나를 적습니다. 이 폴더의 풀이를 테스트하려면: snakediff test {path}";
        NoSourceInFolder(path: PathBuf) => "{path} holds no source file in a language that is known.",
            "{path} 폴더에는 지원하는 언어의 소스 파일이 없습니다.";
        NotNamedAsSource(path: PathBuf) => "{path} is not named as a source file in a language that is known.",
            "{path} 파일의 확장자는 지원하는 언어의 것이 아닙니다.";
        KnownLanguages(languages: String) => "{languages}.\nTo test any other program, put its command after --",
            "{languages}.\n그 밖의 프로그램은 -- 뒤에 실행 명령을 적으면 테스트할 수 있습니다";
        NoSolutionInFolder => "No Snake solution that can be run was found in this folder.",
            "이 폴더에서 실행할 수 있는 뱀 풀이를 찾지 못했습니다.";
        CompilerStopped(end: Message) => "the compiler did not finish: {end}", "컴파일러가 끝까지 실행되지 않았습니다: {end}";
        EmptyDoesNotBuild(language: &'static str) => "even an empty {language} program does not build on this machine:",
            "이 컴퓨터에서는 빈 {language} 프로그램도 빌드되지 않습니다:";
        EmptyDoesNotRun(language: &'static str) => "even an empty {language} program does not run on this machine:",
            "이 컴퓨터에서는 빈 {language} 프로그램도 실행되지 않습니다:";
        ToolBroken(tool: PathBuf, install: Install) => "{tool} does not work: install {install}",
            "{tool} 명령이 동작하지 않습니다. 설치할 것: {install}";
        ToolMissing(tool: &'static str, install: Install) => "{tool} was not found: install {install}",
            "{tool} 명령을 찾지 못했습니다. 설치할 것: {install}";
        ToolMissingOrUnset(tool: &'static str, install: Install, variable: &'static str) =>
            "{tool} was not found: install {install}, or set {variable}",
            "{tool} 명령을 찾지 못했습니다. 이미 있다면 {variable} 환경 변수로 알려 주세요. 설치할 것: {install}";
        WrongVariable(variable: &'static str, value: PathBuf, tool: PathBuf, install: Install) =>
            "{variable} is {value}, but {tool} was not found: install {install}, or correct {variable}",
            "{variable} 환경 변수의 값이 {value}인데 {tool} 명령이 없습니다. 값을 고치거나 다음을 설치하세요: {install}";
        ForeignTarget(target: String) => "The target {target} is not one of snakediff's own, so your code was not run.",
            "{target} 타깃은 snakediff의 것이 아니어서 그 코드는 실행하지 않았습니다.";
        ForeignCase(answer: u32, case: String) =>
            "If it takes a snakediff::Case, this is the case. The right answer is {answer}.\n\n{case}",
            "그 타깃이 snakediff::Case를 받는다면 케이스는 아래와 같습니다. 정답은 {answer}입니다.\n\n{case}";
    }

    /// What the user should install to get a missing tool.
    #[derive(Copy)]
    pub enum Install {
        Named(product: &'static str) => "{product}", "{product}";
        Either(one: &'static str, other: &'static str) => "{one} or {other}", "{one} 또는 {other}";
        Rust => "Rust, from rustup.rs", "Rust(rustup.rs에서 받을 수 있습니다)";
        Jdk => "a JDK, such as the package default-jdk", "JDK(예: default-jdk 패키지)";
        Kotlin => "Kotlin's compiler", "Kotlin 컴파일러";
    }

    /// Why a file does not compile, or never gets as far as playing a game.
    pub enum StartupProblem {
        LineNumbers => "The file has line numbers in it, as if copied from a web page. Remove them.",
            "웹 페이지에서 복사할 때 딸려 온 듯한 줄 번호가 코드에 들어 있습니다. 줄 번호를 지우세요.";
        NameTaken(name: String) => "The standard library already uses the name `{name}`. Give your own `{name}` another name.",
            "`{name}` 이름은 표준 라이브러리가 이미 쓰고 있습니다. 직접 만든 `{name}`에는 다른 이름을 붙이세요.";
        NoMain => "The file has no function `main`, so there is nothing to start.",
            "`main` 함수가 없어서 프로그램을 시작할 수 없습니다.";
        NoJavaMain => "The program has nothing to start: it needs public static void main(String[] args).",
            "`public static void main(String[] args)`가 없어서 프로그램을 시작할 수 없습니다.";
        NoKotlinMain => "The program has nothing to start: it needs fun main() outside any class.",
            "클래스 바깥에 `fun main()`이 없어서 프로그램을 시작할 수 없습니다.";
        NoGame => "No game is played.", "게임은 진행되지 않습니다.";
        NeverCalled(function: String) => "`{function}` is never called.", "`{function}` 함수가 한 번도 호출되지 않습니다.";
        JudgeCallsNothing =>
            "The judge calls no function: it gives the case on standard input, and expects the answer on standard output.",
            "백준은 함수를 대신 호출해 주지 않습니다. 표준 입력으로 데이터를 주고 표준 출력의 답을 채점합니다.";
        WantsCount => "The program expects the number of cases on the first line.",
            "프로그램이 첫 줄에서 테스트 케이스의 개수를 읽으려 합니다.";
        GivesOneCase => "The judge gives one case, and starts with N.", "백준의 입력은 케이스 하나이고 N부터 시작합니다.";
        WantsTwoOnALine => "The program expects N and K on one line.", "프로그램이 N과 K를 한 줄에서 읽으려 합니다.";
        GivesOwnLines => "The judge gives each on its own line.", "백준의 입력에서는 서로 다른 줄에 있습니다.";
        WantsTurnsFirst => "The program expects L before the apples.", "프로그램이 L을 사과의 위치보다 먼저 읽으려 합니다.";
        GivesApplesFirst => "The judge gives L after them.", "백준의 입력에서 L은 사과의 위치 뒤에 나옵니다.";
        WantsThreeOnALine => "The program expects N, K and L on the first line.", "프로그램이 N, K, L을 첫 줄에서 읽으려 합니다.";
        GivesInOrder => "The judge gives N, K, the apples, and then L.", "백준의 입력은 N, K, 사과의 위치, L 순서입니다.";
        WantsOneLine => "The program expects the whole case on one line.", "프로그램이 입력 전체를 한 줄에서 읽으려 합니다.";
        GivesManyLines => "The judge gives it on many lines.", "백준의 입력은 여러 줄입니다.";
        WorksInOwnForm => "With the input in its own form, it answers an easy game rightly.",
            "프로그램이 기대하는 형식으로 입력을 주면 쉬운 게임은 맞힙니다.";
        NeedsModule(name: String) => "The program needs the module `{name}`, which is not there.", "프로그램에 필요한 `{name}` 모듈이 없습니다.";
        OneFileOnly => "The judge gets this one file alone. Put all the code in it, and read the case from standard input.",
            "백준에는 이 파일 하나만 제출됩니다. 필요한 코드를 모두 이 파일에 넣고, 입력은 표준 입력에서 읽으세요.";
        OtherProblem => "This may be a solution to problem 10875, which has the same title.", "제목이 같은 10875번 문제의 풀이일 수 있습니다.";
        AnswersOtherProblem => "It gives the right answer to a case of that problem, and not to an easy case of problem 3190.",
            "그 문제의 케이스는 맞히고, 3190번의 쉬운 케이스는 틀립니다.";
        PrintsTheSame => "It prints the same for several different games, and also with no input at all.",
            "서로 다른 게임을 주어도, 입력을 아예 주지 않아도 출력이 똑같습니다.";
        FailsTheSame => "It fails in this same way for several different games, and also with no input at all.",
            "서로 다른 게임을 주어도, 입력을 아예 주지 않아도 똑같은 오류가 납니다.";
    }

    /// The files that the search of a folder for solutions skipped, and why.
    pub enum LeftOut {
        Others(count: Count) => "Left out: {count} source file{count:#} for other problems or jobs. --all tests every file.",
            "뱀 풀이로 보이지 않는 소스 파일 {count}개는 건너뛰었습니다. 모두 테스트하려면 --all을 붙이세요.";
        EditedCopies(count: Count) => "Left out: {count} file{count:#} that snakediff saved with a fix. To test one, name it on the command line.",
            "snakediff가 고쳐서 저장한 사본 {count}개는 건너뛰었습니다. 테스트하려면 명령줄에 직접 적으세요.";
        Unreadable(error: Message) => "Part of the folder cannot be read: {error}", "폴더의 일부를 읽을 수 없습니다: {error}";
        BehindLink(file: PathBuf) => "{file} lies behind a link: name it on the command line to test it",
            "{file} 파일은 링크 너머에 있습니다. 테스트하려면 명령줄에 직접 적으세요";
        Swift(file: PathBuf) => "{file} is in Swift: build it with swiftc, then run snakediff test -- ./PROGRAM",
            "{file} 파일은 Swift 코드입니다. swiftc로 빌드한 뒤 실행하세요: snakediff test -- ./PROGRAM";
        Go(file: PathBuf) => "{file} is in Go: build it with go build, then run snakediff test -- ./PROGRAM",
            "{file} 파일은 Go 코드입니다. go build로 빌드한 뒤 실행하세요: snakediff test -- ./PROGRAM";
        CSharp(file: PathBuf) => "{file} is in C#: build it, then run snakediff test -- ./PROGRAM",
            "{file} 파일은 C# 코드입니다. 빌드한 뒤 실행하세요: snakediff test -- ./PROGRAM";
        TypeScript(file: PathBuf) => "{file} is in TypeScript: compile it with tsc, and test the .js file",
            "{file} 파일은 TypeScript 코드입니다. tsc로 컴파일해서 나온 .js 파일을 테스트하세요";
        Ruby(file: PathBuf) => "{file} is in Ruby: run snakediff test -- ruby FILE",
            "{file} 파일은 Ruby 코드입니다. 이렇게 실행하세요: snakediff test -- ruby FILE";
        Php(file: PathBuf) => "{file} is in PHP: run snakediff test -- php FILE",
            "{file} 파일은 PHP 코드입니다. 이렇게 실행하세요: snakediff test -- php FILE";
        Scala(file: PathBuf) => "{file} is in Scala: build it, then put its command after snakediff test --",
            "{file} 파일은 Scala 코드입니다. 빌드한 뒤 snakediff test -- 뒤에 실행 명령을 적으세요";
    }
}
