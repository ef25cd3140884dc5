"""Prints snapshots of a C or C++ program's variables; watch/recording.rs has the format."""

import json
import os
import shutil
import sys
from typing import Any, TextIO

import gdb

sys.path.insert(0, os.path.dirname(__file__))
import gdb_values  # noqa: E402

HOT_LINES, HOT_STEPS = 5, 120
MOST_FRAMES = 6


class Variable:
    def __init__(self, name: str, symbol: Any, frame: Any, side: int) -> None:
        value = symbol.value(frame)
        # The value knows the length of an array whose symbol does not.
        is_reference = symbol.type and symbol.type.code == gdb.TYPE_CODE_REF
        kind = (value.referenced_value() if is_reference else value).type
        self.name, self.declared_on, self.address = name, symbol.line, int(value.address)
        self.read = gdb_values.guarded(gdb_values.reader(kind, side))
        self.span = gdb_values.bytes_that_matter(kind, side)
        self.last_bytes = b""

    def may_differ(self) -> bool:
        before, self.last_bytes = self.last_bytes, gdb_values.memory(self.address, self.span)
        return not self.span or before != self.last_bytes


class Game:
    def __init__(self, log: TextIO, steps: int, side: int) -> None:
        self.log, self.steps_left, self.side = log, steps, side
        self.known: dict[tuple[str, int, int], Variable | None] = {}
        self.in_sight: dict[tuple[int, int], list[Variable]] = {}
        # The frame pointer and the variables of each call that has not returned, outermost first.
        self.stack: list[tuple[int, list[Variable]]] = []
        self.values: dict[str, object] = {}
        self.recent_lines: set[int] = set()
        self.streak = 0

    def variables(self, place: "Place", frame: Any, pointer: int) -> "list[Variable]":
        found = []
        for name, symbol in place.symbols:
            # A reference may be bound anew in each call.
            key = name, symbol.line, pointer if symbol.needs_frame else 0
            if key not in self.known or symbol.type and symbol.type.code == gdb.TYPE_CODE_REF:
                try:
                    self.known[key] = Variable(name, symbol, frame, self.side)
                except (gdb.error, RuntimeError, TypeError):
                    self.known[key] = None
            found.append(self.known[key])
        return [variable for variable in found if variable]

    def snapshot(self, place: "Place") -> None:
        frame = gdb.newest_frame()
        pointer = int(frame.read_register("fp"))
        self.stack = [call for call in self.stack if call[0] > pointer]
        self.stack.append((pointer, self.variables(place, frame, pointer)))
        changes, seen = {}, set()
        for _, variables in self.stack[: -MOST_FRAMES - 1 : -1]:
            for variable in variables:
                if variable.name not in seen and variable.may_differ():
                    value = variable.read(variable.address)
                    if value != self.values.get(variable.name):
                        changes[variable.name] = self.values[variable.name] = value
                seen.add(variable.name)
        where = {
            "line": place.line,
            "in": place.function,
            "depth": len(self.stack),
            "gap": self.streak > HOT_STEPS,
        }
        self.log.write(json.dumps({**where, "set": changes}) + "\n")
        self.steps_left -= 1

    def end(self, has_crashed: bool) -> None:
        self.log.write(json.dumps({"crashed": has_crashed}) + "\n")

    def changes_breakpoints(self, line: int) -> bool:
        """Whether a loop of a few lines has just begun or ceased to be skipped."""
        was_hot = self.streak > HOT_STEPS
        self.recent_lines.add(line)
        self.streak += 1
        if len(self.recent_lines) > HOT_LINES:
            self.recent_lines, self.streak = {line}, 0
        return was_hot or self.streak > HOT_STEPS


class Place(gdb.Breakpoint):
    def __init__(self, address: int, line: int, source: Any) -> None:
        super().__init__(f"*{address}", internal=True)
        self.line, self.symbols = line, []
        block = gdb.block_for_pc(address)
        self.function = function_of(block).function.name.split("(")[0]
        while block:
            prefix = "" if block.is_static or block.is_global else f"{self.function}:"
            for symbol in block:
                is_own = (
                    symbol.is_variable or symbol.is_argument
                ) and symbol.symtab.filename == source.filename
                # A local variable holds rubbish until its line has run.
                is_set_up = symbol.is_argument or not prefix or symbol.line < line
                if (is_own and is_set_up or symbol.name == "this") and not symbol.name.startswith("__"):
                    self.symbols.append((prefix + symbol.name, symbol))
            block = block.superblock

    def stop(self) -> bool:
        game.snapshot(self)
        return game.changes_breakpoints(self.line) or game.steps_left < 0


def function_of(block: Any) -> Any:
    while block and not block.function:
        block = block.superblock
    return block


def every_line() -> "list[Place]":
    main: Any = gdb.lookup_global_symbol("main")
    source = main.symtab
    places, previous = {}, 0
    for entry in source.linetable():
        body: Any = function_of(gdb.block_for_pc(entry.pc)) if entry.line else None
        is_own = (
            body
            and body.function.symtab.filename == source.filename
            and "__static_init" not in body.function.name
        )
        # At a function's first instruction its arguments are not yet where gdb looks for them.
        if not is_own or entry.pc == body.start:
            previous = 0
        elif entry.line != previous:
            places[entry.pc], previous = entry.line, entry.line
    return [Place(address, line, source) for address, line in places.items()]


def watch(number: int, places: "list[Place]") -> None:
    shutil.copy(f"game{number}.in", "snakediff-stdin")
    command = f"run < game{number}.in > game{number}.out"
    signals.clear()
    while True:
        for place in places:
            is_wanted = game.streak <= HOT_STEPS or place.line not in game.recent_lines
            if place.enabled != is_wanted:
                place.enabled = is_wanted
        gdb.execute(command, to_string=True)
        command = "continue"
        if not gdb.selected_inferior().pid:
            return game.end(has_crashed=str(gdb.convenience_variable("_exitcode")) != "0")
        if game.steps_left < 0:
            return gdb.execute("kill")
        if signals:
            game.end(has_crashed=True)
            return gdb.execute("kill")


for setting in [
    "confirm off",
    "auto-solib-add off",
    "breakpoint always-inserted on",
    "print inferior-events off",
]:
    gdb.execute(f"set {setting}")
signals: "list[object]" = []
gdb.events.stop.connect(lambda stop: signals.extend([stop] if isinstance(stop, gdb.SignalEvent) else []))
all_places = every_line()
with open("games", encoding="utf-8") as games:
    for game_number, *limits in [list(map(int, line.split())) for line in games]:
        with open(f"game{game_number}.jsonl", "w", buffering=1, encoding="utf-8") as game_log:
            game = Game(game_log, *limits)
            watch(game_number, all_places)
