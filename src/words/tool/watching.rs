//! What was seen of a program's own variables.

use crate::harness::trace::Heading;
use crate::words::Message;

sentences! {
    /// What a variable is for.
    pub enum Role {
        Head(name: String) => "Your `{name}` is the head.", "코드의 `{name}` 값이 머리의 위치입니다.";
        HoldsHead(name: String) => "Your `{name}` holds the head.", "코드의 `{name}`에 머리의 위치가 들어 있습니다.";
        Heading(name: String) => "Your `{name}` is the heading.", "코드의 `{name}` 값이 이동 방향입니다.";
        MarksSnake(name: String, mark: String) => "Your `{name}` marks the snake with {mark}.",
            "코드의 `{name}`에서 뱀이 있는 칸의 값은 {mark}입니다.";
        HoldsSnake(name: String) => "Your `{name}` holds the cells of the snake.", "코드의 `{name}`에 뱀의 몸이 들어 있습니다.";
        MarksApples(name: String, mark: String) => "Your `{name}` marks the apples with {mark}.",
            "코드의 `{name}`에서 사과가 있는 칸의 값은 {mark}입니다.";
        HoldsApples(name: String) => "Your `{name}` holds the cells of the apples.",
            "코드의 `{name}`에 사과의 위치가 들어 있습니다.";
        Length(name: String) => "Your `{name}` goes up when the snake grows.", "코드의 `{name}` 값은 뱀이 길어질 때 늘어납니다.";
        Clock(name: String) => "Your `{name}` is the clock.", "코드의 `{name}` 값이 흐른 시간입니다.";
        CountsFromZero => "(It counts rows and columns from 0. This report counts from 1.)",
            "(코드는 행과 열을 0부터 세고, 이 설명은 1부터 셉니다.)";
    }

    #[derive(Copy)]
    pub enum Moment {
        Start => "Before the first move", "첫 이동 전에";
        After(second: usize) => "After second {second}", "{second}초가 지난 뒤";
    }

    pub enum Seen {
        Agrees(name: String, until: usize) => "`{name}` agrees with the true game through second {until}.",
            "`{name}` 값은 {until}초까지 올바른 게임과 같습니다.";
        WrongMove(second: usize, due: String, name: String, held: String) =>
            "In second {second} the head must move to {due}, but `{name}` moves to {held}.",
            "{second}초에 머리는 {due} 칸으로 가야 하는데 `{name}` 값은 {held} 칸으로 갑니다.";
        LacksSnake(when: Moment, cells: String, name: String) => "{when} the snake is on {cells}, but not in `{name}`.",
            "{when} 뱀은 {cells} 칸에 있는데 `{name}`에는 빠져 있습니다.";
        LacksApple(when: Moment, cells: String, name: String) => "{when} an apple is on {cells}, but not in `{name}`.",
            "{when} {cells} 칸에 사과가 있는데 `{name}`에는 빠져 있습니다.";
        ExtraSnake(when: Moment, cells: String, name: String) =>
            "{when} `{name}` has the snake on {cells}, but the true game does not.",
            "{when} `{name}`에는 {cells} 칸에 뱀이 있지만 올바른 게임에는 없습니다.";
        ExtraApple(when: Moment, cells: String, name: String) =>
            "{when} `{name}` has an apple on {cells}, but the true game does not.",
            "{when} `{name}`에는 {cells} 칸에 사과가 있지만 올바른 게임에는 없습니다.";
        WrongWay(when: Moment, due: Heading, name: String, value: String, held: Heading) =>
            "{when} the snake must face {due}, but `{name}` is {value}, with which your head moves {held}.",
            "{when} 뱀은 {due} 방향을 봐야 하는데 `{name}` 값은 {value}입니다. 이 값이면 머리가 {held} 방향으로 움직입니다.";
        TooMany(when: Moment, name: String, value: String, excess: u64) =>
            "{when} `{name}` is {value}, which is {excess} too many.",
            "{when} `{name}` 값은 {value}입니다. 맞는 값보다 {excess}만큼 큽니다.";
        TooFew(when: Moment, name: String, value: String, lack: u64) => "{when} `{name}` is {value}, which is {lack} too few.",
            "{when} `{name}` 값은 {value}입니다. 맞는 값보다 {lack}만큼 작습니다.";
        WroteThere(line: Message, name: String) => "Line {line} was the last to change `{name}` there:",
            "`{name}`의 그 칸을 마지막으로 바꾼 곳은 {line}입니다:";
        Wrote(line: Message, name: String) => "Line {line} was the last to change `{name}`:",
            "`{name}` 값을 마지막으로 바꾼 곳은 {line}입니다:";
        PlaysOn(second: usize, name: String) =>
            "In second {second} `{name}` moves into the fatal cell, and the program does not stop.",
            "{second}초에 `{name}` 값이 부딪히는 칸으로 들어가는데도 프로그램이 멈추지 않습니다.";
        StopsWithAnswer(second: usize, answer: i64) => "The program stops in second {second}, as it must, but prints {answer}.",
            "프로그램은 {second}초에 제대로 멈추지만 출력하는 값은 {answer}입니다.";
        StopsSilently(second: usize) => "The program stops in second {second}, as it must, but prints no answer.",
            "프로그램은 {second}초에 제대로 멈추지만 답을 출력하지 않습니다.";
        StopsEarly(second: usize) => "The program stops in second {second}, which the true snake survives.",
            "프로그램은 {second}초에 멈추지만, 올바른 게임에서는 그때 뱀이 살아 있습니다.";
        CrashesAtOnce => "The program crashes before the game begins.", "게임이 시작되기 전에 런타임 에러가 납니다.";
        Crashes(second: usize) => "The program crashes in second {second}.", "{second}초에 런타임 에러가 납니다.";
        LeavesAtTest(line: Message) => "It leaves its loop at the test on line {line}:",
            "{line}의 조건 검사에서 반복문을 빠져나갑니다:";
        LeavesAfter(header: Message, line: Message) =>
            "The last line seen to run before it leaves the loop of line {header} is line {line}:",
            "{header}의 반복문을 빠져나가기 전에 마지막으로 실행이 확인된 곳은 {line}입니다:";
        LastLine(line: Message) => "The last line seen to run is line {line}:", "마지막으로 실행이 확인된 곳은 {line}입니다:";
    }

    /// Why less was seen than might have been.
    pub enum Unseen {
        NotWatched(cause: Message) =>
            "The program's variables were not watched, which could have shown the second and the line where it goes wrong: {cause}",
            "변수를 관찰하지 못해 몇 초에 어느 줄에서 어긋나는지는 알아보지 못했습니다: {cause}";
        CannotFollow => "the watcher cannot follow this kind of program", "이런 형태의 프로그램은 관찰할 수 없습니다";
        TooLong => "This game is too long to watch the program's variables.", "게임이 너무 길어 변수를 관찰하지 않았습니다.";
        NoHead => "Its variables were watched, but no two of them could be shown to be the head's row and column.",
            "변수를 관찰했지만 어느 것이 머리의 행과 열인지 확인하지 못했습니다.";
        OtherRun => "The program did something else while it was watched, so its variables say nothing.",
            "관찰하는 동안에는 프로그램이 다르게 동작해서 변수로는 알 수 있는 것이 없습니다.";
        CutOff => "The watching was cut off before this game ended, and had found nothing wrong.",
            "게임이 끝나기 전에 관찰이 중단되었고, 그때까지는 잘못된 점이 없었습니다.";
    }
}
