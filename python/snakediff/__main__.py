"""`python -m snakediff`, for when pip's script folder is not on the PATH."""

import os
import signal
import subprocess
import sys
from importlib.metadata import files


def main() -> None:
    # pip records where it put each file, in a venv, a user's folder or elsewhere.
    found = [file for file in files("snakediff") or [] if file.name in ("snakediff", "snakediff.exe")]
    if not found:
        print("error: the snakediff program is missing; install the wheel again", file=sys.stderr)
        sys.exit(2)
    command = [os.path.realpath(str(found[0].locate())), *sys.argv[1:]]
    if sys.platform == "win32":
        # Windows cannot replace a process. Ctrl-C reaches both, and is the program's to handle.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    else:
        os.execv(command[0], command)


if __name__ == "__main__":
    main()
