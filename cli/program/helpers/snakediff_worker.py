"""The warm worker of Python programs; process/worker.rs has the protocol.

A plain program, one that can reach no state but its own globals and the few things that are
reset here, runs again and again in this interpreter. Any other gets a fork for each case, which
shuts down as a normal interpreter does. Windows has no fork, so there such a program runs cold.
"""

import ast
import builtins
import gc
import os
import struct
import sys
from collections.abc import Callable
from types import CodeType, ModuleType

IS_CPYTHON = sys.implementation.name == "cpython"

# The modules that a plain program may import.
STATELESS_MODULES = {
    "__future__", "array", "bisect", "collections", "copy", "dataclasses", "enum", "functools",
    "heapq", "io", "itertools", "math", "pprint", "queue", "string", "sys", "time", "typing",
}  # fmt: skip
# The attributes of `sys` that a plain program may use.
RESET_IN_SYS = {
    "stdin", "stdout", "stderr", "exit", "maxsize", "getrecursionlimit", "setrecursionlimit",
}  # fmt: skip
# Names through which a program could reach state that is not reset.
WAYS_OUT = {
    "breakpoint", "compile", "delattr", "dispatch_table", "eval", "exec", "getattr", "globals",
    "locals", "modules", "setattr", "sys", "threading", "vars",
}  # fmt: skip
HARMLESS_DUNDERS = {"__name__", "__init__"}


def is_plain(tree: ast.Module) -> bool:
    """Whether the syntax tree shows that the program can reach no state that would outlive a run."""
    nodes = list(ast.walk(tree))
    imported = set()
    for node in nodes:
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            if not is_plain_import(node):
                return False
            if getattr(node, "module", None) != "sys":
                imported |= {alias.asname or alias.name for alias in node.names}

    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    of_sys = [node for node in attributes if isinstance(node.value, ast.Name) and node.value.id == "sys"]
    names = [node for node in nodes if isinstance(node, ast.Name)]
    bases = {node.value for node in of_sys}
    words = {node.id for node in names if node not in bases} | {node.attr for node in attributes}
    own_attributes = {node.attr for node in attributes if isinstance(node.ctx, ast.Store)} | HARMLESS_DUNDERS
    own_attributes |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    if (
        words & WAYS_OUT
        or any(word.startswith("__") and word.strip("_") for word in words - HARMLESS_DUNDERS)
        or any(node.attr.startswith("_") for node in attributes if node.attr not in own_attributes)
        or any(node.attr not in RESET_IN_SYS for node in of_sys)
        or any(isinstance(node, ast.FunctionDef) and node.name == "__del__" for node in nodes)
    ):
        return False

    # A program that assigns to attributes must have no shared object to assign them on.
    if all(isinstance(node.ctx, ast.Load) or node in of_sys for node in attributes):
        return True
    called: set[ast.expr] = {node.func for node in nodes if isinstance(node, ast.Call)}
    called |= {node.value for node in attributes if node in called}
    shared = (imported | {"exit", "quit", "help", "copyright", "credits", "license"}) - {"sys"}
    held = any(node.id in shared and node not in called for node in names)
    return not (held or "*" in imported or words & {"type", "stderr"})


def is_plain_import(node: "ast.Import | ast.ImportFrom") -> bool:
    if isinstance(node, ast.Import):
        return all(a.name in STATELESS_MODULES and not (a.name == "sys" and a.asname) for a in node.names)
    names = {alias.name for alias in node.names}
    if node.module == "sys":
        return names <= RESET_IN_SYS
    return node.module in STATELESS_MODULES and not names & WAYS_OUT


def new_main(code: CodeType) -> "dict[str, object]":
    """Installs a fresh `__main__` module for the program, and returns its globals."""
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main).update(__file__=code.co_filename, __builtins__=builtins)
    return vars(main)


def exit_status(code: CodeType, namespace: "dict[str, object]") -> int:
    """Runs `code`, prints any uncaught exception as the interpreter would, and returns the exit status."""
    try:
        exec(code, namespace)
    except SystemExit as end:
        if end.code is None or isinstance(end.code, int):
            return (end.code or 0) & 0xFF
        print(end.code, file=sys.stderr)
        return 1
    except BaseException as error:
        frames = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        return 1
    return 0


def join_threads() -> None:
    """Waits for the program's threads, as the interpreter does before it exits."""
    threading = sys.modules.get("threading")
    while threading:
        ours = (threading.main_thread(), threading.current_thread())
        others = [thread for thread in threading.enumerate() if not thread.daemon and thread not in ours]
        if not others:
            break
        others[0].join()


def on_a_deep_stack(work: "Callable[[], int]") -> int:
    """Calls `work`, on a thread with a large stack if the main thread's is too small.

    Before Python 3.11 each call takes some of the system's stack, which on Windows has only 2 MB.
    """
    if sys.platform != "win32" or sys.version_info >= (3, 11):
        return work()
    import threading

    threading.stack_size(64 << 20)
    statuses: list[int] = []
    thread = threading.Thread(target=lambda: statuses.append(work()))
    thread.start()
    thread.join()
    return statuses[0] if statuses else 1


def hide_own_frames() -> "dict[str, object]":
    """Lets a program recurse exactly as deep as without the worker. Returns a copy of `vars(sys)`."""
    if not IS_CPYTHON:
        # PyPy limits the bytes of the stack and not its frames, so a few more make no difference.
        return dict(vars(sys))
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    probe = "def f(n):\n try: return f(n + 1)\n except RecursionError: return n\ndepth = f(2)"
    namespace: dict[str, object] = {}
    exit_status(compile(probe, "", "exec"), namespace)
    own = get_limit() - int(str(namespace["depth"]))
    limit = get_limit()
    vars(sys).update(
        getrecursionlimit=lambda: get_limit() - own,
        setrecursionlimit=lambda limit: set_limit(min(limit + own, 2**31 - 1)),
    )
    sys.setrecursionlimit(limit)
    return dict(vars(sys))


def own_peak() -> int:
    if sys.platform == "win32":
        return 0
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


class Rerun:
    """Runs the program in this interpreter, and resets its globals, the streams and `sys` for each case."""

    def __init__(self, code: CodeType, pristine_sys: "dict[str, object]", opens_files: bool) -> None:
        self.code = code
        self.pristine_sys = pristine_sys
        self.recursion_limit = sys.getrecursionlimit()
        self.streams = [os.dup(fd) for fd in range(3)]
        self.errors = sys.stdin.errors
        # If set, garbage is collected after each run. A file collected later would close a later case's
        # descriptor.
        self.opens_files = opens_files

    def run(self) -> "tuple[int, int]":
        """Runs one case, and returns its wait status and the peak memory."""
        sys.stdin = open(0, encoding="utf-8", errors=self.errors, newline="\n", closefd=False)
        stdout = sys.stdout = open(1, "w", encoding="utf-8", errors=self.errors, closefd=False)
        namespace = new_main(self.code)
        status = exit_status(self.code, namespace)
        join_threads()
        for stream in (sys.stdout, stdout, sys.stderr):
            if not stream.closed:
                stream.flush()
        namespace.clear()
        vars(sys).update(self.pristine_sys)
        sys.setrecursionlimit(self.recursion_limit)
        if self.opens_files:
            gc.collect()
            for fd, saved in enumerate(self.streams):
                os.dup2(saved, fd)
        return status << 8, own_peak()


class Fork:
    """Runs the program in a forked child for each case."""

    def __init__(self, code: CodeType) -> None:
        self.code = code

    def run(self) -> "tuple[int, int]":
        child = os.fork()
        if child == 0:
            sys.exit(exit_status(self.code, new_main(self.code)))
        _, status, usage = os.wait4(child, 0)
        try:
            os.waitpid(-1, os.WNOHANG)
        except ChildProcessError:
            return status, usage.ru_maxrss
        sys.exit("a process that the program left behind could write into the next case")


def runner_for(path: str) -> "Rerun | Fork":
    with open(path, "rb") as file:
        source = file.read()
    tree = ast.parse(source, path)
    code = compile(tree, path, "exec")
    sys.argv = [path]
    # This measures the right depth: one frame lies between here and `exit_status`, as from
    # `answer_each_request`.
    pristine_sys = hide_own_frames()
    runner: Rerun | Fork = Fork(code)
    if is_plain(tree):
        runner = Rerun(code, pristine_sys, opens_files=b"open" in source or b"FileIO" in source)
    elif not hasattr(os, "fork"):
        sys.exit()
    if IS_CPYTHON:
        gc.freeze()
    return runner


def answer_each_request(runner: "Rerun | Fork") -> int:
    go = os.open(os.environ["SNAKEDIFF_GO"], os.O_RDONLY | getattr(os, "O_BINARY", 0))
    done = os.open(os.environ["SNAKEDIFF_DONE"], os.O_WRONLY | getattr(os, "O_BINARY", 0))
    while os.read(go, 1):
        status, peak = runner.run()
        os.write(done, struct.pack("<II", status, peak >> 10 if sys.platform == "darwin" else peak))
    return 0


def run_once(path: str) -> int:
    """Runs the program once, for a cold run that needs more stack. See `special_start` in languages.rs."""
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec")
    sys.argv = [path]
    hide_own_frames()
    return exit_status(code, new_main(code))


if __name__ == "__main__":
    worker = sys.modules["__main__"]  # Keeps this module alive after the program's module takes its name.
    if sys.argv[2:] == ["--once"]:
        sys.exit(on_a_deep_stack(lambda: run_once(sys.argv[1])))
    on_a_deep_stack(lambda: answer_each_request(runner_for(sys.argv[1])))
