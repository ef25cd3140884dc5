"""Prints snapshots of a Python program's variables; watch/recording.rs has the format."""

import collections
import itertools
import json
import marshal
import os
import queue
import sys
from types import FrameType, ModuleType
from typing import Any, TextIO

MOST_ITEMS = 130
MOST_FRAMES = 6
HOT_LINES, HOT_STEPS = 5, 120
SEQUENCES = (list, tuple, set, frozenset, collections.deque, bytearray)


def encoded(value: Any, side: int, depth: int = 0) -> object:
    if isinstance(value, (int, float)):
        return int(value) if abs(value) < 2**53 and value == int(value) else None
    if isinstance(value, str):
        return value[:20]
    if depth > 3:
        return None
    if isinstance(value, queue.Queue):
        value = value.queue
    if isinstance(value, SEQUENCES):
        items: "list[Any]" = list(itertools.islice(value, MOST_ITEMS))
        if items and all(isinstance(row, list) and len(row) > 4 for row in items[:side]):
            items = [row[:side] for row in items[:side]]
        return [
            item if type(item) is int and -9999 < item < 9999 else encoded(item, side, depth + 1)
            for item in items
        ]
    if isinstance(value, dict):
        return {"=": [encoded(pair, side, depth) for pair in itertools.islice(value.items(), MOST_ITEMS)]}
    if type(value).__module__ == "__main__":
        names = getattr(value, "__dict__", None) or getattr(value, "__slots__", ())
        return {name: encoded(getattr(value, name, None), side, depth + 1) for name in names}
    return None


class TooLong(BaseException):
    pass


class Watcher:
    def __init__(self, path: str, log: TextIO, steps: int, side: int) -> None:
        self.path, self.log, self.steps_left, self.side = path, log, steps, side
        self.depth = 0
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
            where = {"line": line, "in": frame.f_code.co_name, "depth": self.depth, "gap": self.has_skipped}
            self.log.write(json.dumps({**where, "set": self.changes(frame)}) + "\n")
        self.has_skipped = is_skipped

    def changes(self, innermost: FrameType) -> "dict[str, object]":
        variables = {name: value for name, value in innermost.f_globals.items() if name[:2] != "__"}
        frame: FrameType | None = innermost
        for _ in range(MOST_FRAMES):
            if frame is None or frame.f_code.co_name == "<module>":
                break
            for name, value in frame.f_locals.items():
                variables.setdefault(f"{frame.f_code.co_name}:{name}", value)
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
        try:
            packed = marshal.dumps(value, 2) if isinstance(value, (list, dict)) else b""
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
    with open(f"game{game}.jsonl", "w", encoding="utf-8") as log:
        watcher = Watcher(path, log, steps, side)
        sys.settrace(watcher.trace)
        try:
            exec(code, vars(main))
        except BaseException:  # The run that is judged reports crashes.
            pass
        sys.settrace(None)
        for stream in (sys.stdout, stdout):
            if not stream.closed:
                stream.flush()
        if watcher.steps_left >= 0:
            log.write('{"done": true}\n')
    # Kept, since a file object that is collected later would close a descriptor of the next game.
    FINISHED.append((main, sys.stdin, sys.stdout))


FINISHED: "list[object]" = []

if __name__ == "__main__":
    FINISHED.append(sys.modules["__main__"])
    program = sys.argv.pop()
    with open("games", encoding="utf-8") as games:
        for game_line in games.readlines():
            watch(program, *map(int, game_line.split()))
    os._exit(0)
