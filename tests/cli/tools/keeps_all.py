"""Checks that a JSON summary says all that an older one did: keeps_all.py OLD NEW."""

import json
import sys


def check(old, new, path):
    if isinstance(old, dict):
        for key, value in old.items():
            check(value, new.get(key), f"{path}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new)):
            check(*pair, f"{path}[{index}]")
    elif old != new:
        sys.exit(f"{path} was {old!r} and is {new!r}")


older, newer = (json.load(open(path)) for path in sys.argv[1:])
check(older, newer, "summary")
