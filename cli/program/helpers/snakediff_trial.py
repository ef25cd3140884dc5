"""The worker that runs candidate fixes in Python; fix/screen.rs has the protocol."""

import builtins
import gc
import os
import sys

import snakediff_worker


class Endless(BaseException):
    pass


def name_exception(kind: "type[BaseException]", error: BaseException, _: object) -> None:
    """Prints an exception without its traceback, which takes longer to print than a game takes to play."""
    module = "" if kind.__module__ == "builtins" else kind.__module__ + "."
    os.write(2, f"{module}{kind.__name__}: {error}\n".encode(errors="replace"))


class Trial(snakediff_worker.Rerun):
    """Runs whichever source the file `candidate` holds, and compiles it only when it has changed."""

    def __init__(self, path: str) -> None:
        with open(path, "rb") as file:
            opens_files = b"open" in file.read()
        super().__init__(compile("", path, "exec"), snakediff_worker.hide_own_frames(), opens_files)
        self.path, self.source, self.fuel = path, b"", 0
        self.note = open("candidate", "rb", buffering=0)
        vars(builtins)["snakediff_burn"] = self.burn
        self.pristine_sys["excepthook"] = sys.excepthook = name_exception

    def burn(self, fuel: int) -> bool:
        """Called from a candidate's loops. Raises when the fuel runs out, which ends an endless loop."""
        self.fuel -= fuel
        if self.fuel < 0:
            raise Endless("out of fuel")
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
                self.code = compile("raise SyntaxError", self.path, "exec")
        return super().run()


def serve() -> int:
    trial = Trial(sys.argv.pop())
    if snakediff_worker.IS_CPYTHON:
        gc.freeze()
    return snakediff_worker.answer_each_request(trial)


if __name__ == "__main__":
    worker = sys.modules["__main__"]  # Keeps this module alive after the program's module takes its name.
    snakediff_worker.on_a_deep_stack(serve)
