"""Prints snapshots of a Python program's variables; watch/recording.rs has the format."""

import collections
import enum
import itertools
import json
import marshal
import os
import queue
import sys
import threading
from types import FrameType, MemberDescriptorType, ModuleType
from typing import Any, TextIO

MOST_ITEMS = 130
MOST_FRAMES = 6
HOT_LINES, HOT_STEPS = 5, 120
SEQUENCES: "tuple[Any, ...]" = (list, tuple, set, frozenset, collections.deque, bytearray)
EXIT_AT_ONCE = os._exit


def fields_of(value: object) -> "dict[str, Any]":
    """Read past any property, `__getattr__` or `__getattribute__`."""
    fields = {}
    for kind in type(value).__mro__:
        for name, member in vars(kind).items():
            if type(member) is MemberDescriptorType or name == "__dict__" and type(member) is not property:
                try:
                    fields[name] = member.__get__(value)
                except AttributeError:  # A slot that has no value yet.
                    pass
    return {**fields.pop("__dict__", {}), **fields}


def encoded(value: Any, side: int, most: int = MOST_ITEMS, above: "tuple[int, ...]" = ()) -> object:
    """Goes by the methods of the built-in types, so that none of the program's own is run."""
    kind = type(value)
    if kind in (int, bool, float):
        return int(value) if abs(value) < 2**53 and value == int(value) else None
    if kind is str:
        return value[:20]
    if len(above) > 3 or id(value) in above:
        return None
    above += (id(value),)
    if issubclass(kind, enum.Enum):
        return fields_of(value).get("_name_")
    if issubclass(kind, queue.Queue):
        return encoded(fields_of(value).get("queue"), side, most, above[:-1])
    for base in SEQUENCES:
        if issubclass(kind, base):
            items = list(itertools.islice(base.__iter__(value), most))
            is_grid = items and all(type(row) is list and len(row) > 4 for row in items[:side])
            return [
                item if type(item) is int and -9999 < item < 9999 else encoded(item, side, side, above)
                for item in (items[:side] if is_grid else items)
            ]
    if issubclass(kind, dict):
        pairs = itertools.islice(dict.items(value), most)
        return {"=": [[encoded(part, side, side, above) for part in pair] for pair in pairs]}
    if vars(kind).get("__module__") == "__main__":
        return {name: encoded(field, side, MOST_ITEMS, above) for name, field in fields_of(value).items()}
    return None


def function_of(frame: FrameType) -> str:
    """With its line, since two classes may have methods of one name."""
    return f"{frame.f_code.co_name}@{frame.f_code.co_firstlineno}"


class TooLong(BaseException):
    pass


class Watcher:
    def __init__(self, path: str, log: TextIO, steps: int, side: int) -> None:
        self.path, self.log, self.steps_left, self.side = path, log, steps, side
        self.depth = 0
        self.threads = [threading.get_ident()]
        self.packed: dict[str, bytes] = {}
        self.values: dict[str, object] = {}
        self.recent_lines: set[int] = set()
        self.streak = 0
        self.has_skipped = False

    def trace(self, frame: FrameType, event: str, _: object) -> Any:
        code = frame.f_code
        if event == "call":
            # A comprehension or a lambda is part of the line that holds it.
            if code.co_filename != self.path or code.co_name[0] == "<" and code.co_name != "<module>":
                return None
            self.depth += 1
            if threading.get_ident() not in self.threads:
                self.threads.append(threading.get_ident())
        elif self.threads[-1] != threading.get_ident():
            # Only the newest thread is followed, since the others mostly wait for it.
            pass
        elif event == "line":
            self.stop(frame, frame.f_lineno)
        elif event == "return":
            self.stop(frame, 0)
            self.depth -= 1
        return self.trace

    def stop(self, frame: FrameType, line: int) -> None:
        is_repeat = line in self.recent_lines
        self.recent_lines.add(line)
        self.streak += 1
        if len(self.recent_lines) > HOT_LINES:
            self.recent_lines, self.streak = {line}, 0
        is_skipped = is_repeat and self.streak > HOT_STEPS
        self.steps_left -= 1 if not is_skipped or self.streak % 50 == 0 else 0
        if self.steps_left < 0:
            raise TooLong
        if not is_skipped:
            where = {"line": line, "in": function_of(frame), "depth": self.depth, "gap": self.has_skipped}
            self.log.write(json.dumps({**where, "set": self.changes(frame)}) + "\n")
        self.has_skipped = is_skipped

    def changes(self, innermost: FrameType) -> "dict[str, object]":
        variables = {name: value for name, value in innermost.f_globals.items() if name[:2] != "__"}
        frame: FrameType | None = innermost
        for _ in range(MOST_FRAMES):
            if frame is None or frame.f_code.co_name == "<module>":
                break
            for name, value in frame.f_locals.items():
                variables.setdefault(f"{function_of(frame)}:{name}", value)
            frame = frame.f_back
        changed = {}
        for name, value in variables.items():
            if not callable(value) and not isinstance(value, ModuleType) and self.may_differ(name, value):
                new = encoded(value, self.side)
                if new != self.values.get(name):
                    changed[name] = self.values[name] = new
        return changed

    def may_differ(self, name: str, value: Any) -> bool:
        """Packing a large grid is far quicker than encoding it."""
        is_small = type(value) is list and 0 < len(value) <= MOST_ITEMS
        is_grid = is_small and all(type(row) is list and len(row) <= 1024 for row in value)
        try:
            packed = marshal.dumps(value[: self.side], 4) if is_grid and len(value[0]) > 4 else b""
        except ValueError:
            packed = b""
        is_same = packed != b"" and packed == self.packed.get(name)
        self.packed[name] = packed
        return not is_same


def watch(path: str, game: int, steps: int, side: int) -> None:
    with open(path, "rb") as source, open(f"game{game}.in", "rb") as given:
        code, text = compile(source.read(), path, "exec"), given.read()
    with open("snakediff-stdin", "wb") as copy:
        copy.write(text)
    for descriptor, name, flags in [
        (0, "snakediff-stdin", os.O_RDONLY),
        (1, f"game{game}.out", os.O_WRONLY | os.O_CREAT),
    ]:
        os.dup2(os.open(name, flags), descriptor)
    sys.stdin = open(0, encoding="utf-8", closefd=False)
    stdout = sys.stdout = open(1, "w", encoding="utf-8", closefd=False)
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main)["__file__"] = path
    with open(f"game{game}.jsonl", "w", buffering=1, encoding="utf-8") as log:
        watcher = Watcher(path, log, steps, side)
        crashes: list[object] = []

        def end(status: object) -> None:
            if watcher.steps_left >= 0:
                log.write(json.dumps({"crashed": bool(status or crashes)}) + "\n")

        def exit_at_once(status: int) -> None:
            end(status)
            EXIT_AT_ONCE(0)

        vars(os)["_exit"] = exit_at_once
        threading.excepthook = lambda _: None
        threading.settrace(watcher.trace)
        sys.settrace(watcher.trace)
        try:
            exec(code, vars(main))
        except SystemExit as asked:
            crashes += [asked] if asked.code else []
        except BaseException as error:
            crashes.append(error)
        sys.settrace(None)
        for thread in threading.enumerate():
            if thread is not threading.current_thread() and not thread.daemon:
                thread.join()
        for stream in (sys.stdout, stdout):
            if not stream.closed:
                stream.flush()
        end(0)
    # Kept, since a file object that is collected later would close a descriptor of the next game.
    FINISHED.append((main, sys.stdin, sys.stdout))


FINISHED: "list[object]" = []

if __name__ == "__main__":
    FINISHED.append(sys.modules["__main__"])
    program = sys.argv.pop()
    with open("games", encoding="utf-8") as games:
        for game_line in games.readlines():
            watch(program, *map(int, game_line.split()))
    EXIT_AT_ONCE(0)
