"""Run in each worker, and in each kernel that a test starts, as PYTHONSTARTUP."""

import atexit
import gc
import sys

gc.set_threshold(50_000)  # Figures are kept, and each collection looks through them all.
atexit.register(gc.freeze)  # So would the last one.
sys.modules.setdefault("rfc3987_syntax", None)  # as in coursetools/cli.py, for a quick start
del atexit, gc, sys
