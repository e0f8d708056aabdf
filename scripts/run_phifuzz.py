"""Runs phifuzz for the scripts that measure it."""

import json
import os
import subprocess
from typing import Any

Json = dict[str, Any]


class Failure(Exception):
    """phifuzz did not do its work."""


def output_of(phifuzz: str, *arguments: object, heap_byte: int = 0) -> str:
    """glibc fills unused memory with `heap_byte`, unless that is zero."""
    command = [phifuzz, *map(str, arguments)]
    environment = os.environ | {"MALLOC_PERTURB_": str(heap_byte)}
    run = subprocess.run(command, capture_output=True, text=True, check=False, env=environment)
    # 1 only says that there are findings.
    if run.returncode not in (0, 1):
        raise Failure(f"phifuzz {' '.join(command[1:])} failed:\n{run.stderr[-2000:]}")
    return run.stdout


def summary_of(phifuzz: str, *arguments: object, heap_byte: int = 0) -> Json:
    """For arguments that ask for JSON."""
    summary: Json = json.loads(output_of(phifuzz, *arguments, heap_byte=heap_byte))
    return summary
