"""A worker that runs whichever edited Python program it is handed; fix/bench.rs has the protocol."""

import builtins
import gc
import sys

import snakediff_worker


class Endless(BaseException):
    pass


class Trial(snakediff_worker.Rerun):
    def __init__(self, path: str) -> None:
        with open(path, "rb") as file:
            opens_files = b"open" in file.read()
        super().__init__(compile("", path, "exec"), snakediff_worker.hide_own_frames(), opens_files)
        self.path, self.source, self.fuel = path, b"", 0
        self.note = open("candidate", "rb", buffering=0)
        vars(builtins)["snakediff_burn"] = self.burn
        # Nobody reads why a candidate crashes, and printing it takes longer than the game.
        self.pristine_sys["excepthook"] = sys.excepthook = lambda *_: None

    def burn(self, fuel: int) -> bool:
        self.fuel -= fuel
        if self.fuel < 0:
            raise Endless
        return True

    def run(self) -> "tuple[int, int]":
        self.note.seek(0)
        numbers, source = self.note.readall().split(b"\n", 1)
        self.fuel = int(numbers.split()[0])
        if source != self.source:
            self.source = source
            try:
                self.code = compile(source, self.path, "exec")
            except (SyntaxError, ValueError):
                self.code = compile("raise SystemExit(1)", self.path, "exec")
        return super().run()


if __name__ == "__main__":
    worker = sys.modules["__main__"]  # Kept alive once the program's module has taken its name.
    trial = Trial(sys.argv.pop())
    if snakediff_worker.IS_CPYTHON:
        gc.freeze()
    snakediff_worker.answer_each_request(trial)
