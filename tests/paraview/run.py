"""Runs pytest inside ParaView's Python: pvpython --dr tests/paraview/run.py [pytest arguments]."""
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent

if __name__ == "__main__":
    # pvpython replaces these streams with objects that pytest cannot capture.
    sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(HERE))
    options = ["-p", "no:cacheprovider"]
    # Once a render view has existed, pvpython 5.11 crashes in sys.exit(), so success just returns.
    if status := pytest.main(options + (sys.argv[1:] or [str(HERE)])):
        sys.exit(int(status))
