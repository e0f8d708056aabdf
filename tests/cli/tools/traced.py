"""Runs a command as a debugger would, passing on its signals and its exit status."""

import ctypes
import os
import signal
import sys

TRACE_ME, CONTINUE = 0, 7
ptrace = ctypes.CDLL(None).ptrace
ptrace.argtypes = [ctypes.c_long] * 4

child = os.fork()
if child == 0:
    ptrace(TRACE_ME, 0, 0, 0)
    os.execvp(sys.argv[1], sys.argv[1:])
while os.WIFSTOPPED(status := os.waitpid(child, 0)[1]):
    # The trap after an exec is for the debugger.
    stop = os.WSTOPSIG(status)
    ptrace(CONTINUE, child, 0, 0 if stop == signal.SIGTRAP else stop)
sys.exit(os.waitstatus_to_exitcode(status))
