"""Reads C and C++ values straight from memory, which is far quicker than through gdb.Value."""

import struct
from typing import Any, Callable, Iterable, Iterator

import gdb

MOST_ITEMS = 130
# Takes an address, and gives the value there as watch/recording.rs wants it.
Reader = Callable[[int], object]


def memory(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size)) if size > 0 else b""


def pointers(address: int, count: int) -> "tuple[int, ...]":
    return struct.unpack(f"{count}P", memory(address, count * struct.calcsize("P")))


def number_format(kind: Any) -> str:
    """The letter that `struct` has for a whole number of this type, or nothing."""
    is_whole = kind.code in (gdb.TYPE_CODE_INT, gdb.TYPE_CODE_BOOL, gdb.TYPE_CODE_ENUM, gdb.TYPE_CODE_CHAR)
    return {1: "b", 2: "h", 4: "i", 8: "q"}.get(kind.sizeof, "") if is_whole else ""


def count_of(kind: Any) -> int:
    low, high = kind.range()
    return int(high - low + 1)


def template(kind: Any) -> str:
    return str(kind.tag or "").split("<")[0].replace("__cxx11::", "")


def bytes_that_matter(kind: Any, side: int) -> int:
    """How much of an array of numbers is read, so that it need not be decoded while that stays the same."""
    item = kind.strip_typedefs()
    if item.code != gdb.TYPE_CODE_ARRAY:
        return 0
    row = item.target().strip_typedefs()
    most = side if row.code == gdb.TYPE_CODE_ARRAY and count_of(row) > 4 else MOST_ITEMS
    return min(count_of(item), most) * int(row.sizeof) if is_flat(row) else 0


def is_flat(kind: Any) -> bool:
    kind = kind.strip_typedefs()
    if kind.code == gdb.TYPE_CODE_ARRAY:
        return is_flat(kind.target())
    if kind.code == gdb.TYPE_CODE_STRUCT:
        return all(is_flat(field.type) for field in kind.fields() if hasattr(field, "bitpos"))
    return bool(number_format(kind))


def reader(kind: Any, side: int, most: int = MOST_ITEMS, depth: int = 0) -> Reader:
    kind = kind.strip_typedefs()
    letter = number_format(kind)
    if letter:
        return lambda address: struct.unpack(letter, memory(address, kind.sizeof))[0]
    if depth > 4:
        return lambda _: None
    if kind.code == gdb.TYPE_CODE_ARRAY:
        run, count = run_reader(kind.target(), side, most, depth), count_of(kind)
        return lambda address: run(address, count)
    if kind.code in (gdb.TYPE_CODE_PTR, gdb.TYPE_CODE_REF):
        if kind.code == gdb.TYPE_CODE_PTR and kind.target().strip_typedefs().code != gdb.TYPE_CODE_STRUCT:
            # How much was allocated is unknown, but a grid has at least this many rows and columns.
            run = run_reader(kind.target(), side, most, depth + 1)
            return lambda address: run(pointers(address, 1)[0], side - 2)
        return guarded(reader(kind.target(), side, most, depth + 1), lambda address: pointers(address, 1)[0])
    if kind.code != gdb.TYPE_CODE_STRUCT:
        return lambda _: None
    if template(kind).startswith("std::") and template(kind) != "std::pair":
        return container_reader(kind, side, most, depth)
    own = [
        field
        for field in kind.fields()
        if hasattr(field, "bitpos") and not field.is_base_class and field.name
    ]
    fields = [
        (field.name, field.bitpos // 8, guarded(reader(field.type, side, depth=depth + 1))) for field in own
    ]
    return lambda address: {name: read(address + offset) for name, offset, read in fields}


def guarded(read: Reader, follow: Callable[[int], int] = int) -> Reader:
    """A variable that is not set up yet may point anywhere."""

    def attempt(address: int) -> object:
        try:
            return read(follow(address))
        except (gdb.error, OverflowError):
            return None

    return attempt


def run_reader(item: Any, side: int, most: int, depth: int) -> Callable[[int, int], "list[object]"]:
    """Reads items that lie one after another, given the first one's address and their number."""
    item = item.strip_typedefs()
    size, letter = item.sizeof, number_format(item)
    if letter:
        return lambda start, count: [*memoryview(memory(start, min(count, most) * size)).cast(letter)]  # type: ignore[call-overload]
    if item.code == gdb.TYPE_CODE_ARRAY and count_of(item) > 4:
        most = side
    read = guarded(reader(item, side, most, depth + 1))
    return lambda start, count: [read(start + at * size) for at in range(min(count, most))]


def container_reader(kind: Any, side: int, most: int, depth: int) -> Reader:
    """Knows the layouts of GCC's library. Any other container reads as nothing."""
    name, word = template(kind)[5:], struct.calcsize("P")
    if name in ("queue", "stack", "array"):
        return reader(kind.fields()[0].type, side, most, depth)
    if name == "tuple":
        return tuple_reader(kind, side, depth)
    if name not in ("vector", "deque", "list", "set") or name == "vector" and kind.sizeof != 3 * word:
        return lambda _: None
    item = kind.template_argument(0)
    size, run = item.sizeof, run_reader(item, side, most, depth)

    def vector(address: int) -> "list[object]":
        start, end = pointers(address, 2)
        return run(start, (end - start) // size)

    def deque(address: int) -> Iterator[object]:
        _, _, at, first, last, node, end, _, _, end_node = pointers(address, 10)
        if 0 <= end_node - node <= word * 8 and 0 < last - first <= max(512, size):
            block = last - first
            for node in range(node + word, end_node + word, word):  # noqa: B020
                yield from run(at, (last - at) // size)
                at = pointers(node, 1)[0]
                last = at + block
            yield from run(at, (end - at) // size)

    def linked(address: int) -> Iterator[object]:
        node = pointers(address, 1)[0]
        while node != address:
            yield from run(node + 2 * word, 1)
            node = pointers(node, 1)[0]

    def tree(address: int) -> Iterator[object]:
        waiting = list(pointers(address + 2 * word, 1))
        while waiting:
            node = waiting.pop()
            if node:
                yield from run(node + 4 * word, 1)
                waiting += pointers(node + 2 * word, 2)

    kinds: dict[str, Callable[[int], Iterable[object]]] = {
        "vector": vector,
        "deque": deque,
        "list": linked,
        "set": tree,
    }
    return lambda address: [found for found, _ in zip(kinds[name](address), range(most))]


def tuple_reader(kind: Any, side: int, depth: int) -> Reader:
    """GCC lays a tuple out backwards. Only one whose parts are all of one size is read."""
    count = str(kind.tag).count(",") + 1
    if str(kind.tag).count("<") > 1 or kind.sizeof != count * kind.template_argument(0).sizeof:
        return lambda _: None
    run = run_reader(kind.template_argument(0), side, count, depth)
    return lambda address: run(address, count)[::-1]
