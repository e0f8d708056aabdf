"""Checks Python expressions against the JSON summary on stdin.

Its keys are variables, and `found(kind=..., op=...)` gives the findings with
those values; `pass` is spelled `pass_`.
"""

import json
import sys

summary = json.load(sys.stdin)


def found(**wanted):
    return [
        finding
        for finding in summary["findings"]
        if all(finding[key.rstrip("_")] == value for key, value in wanted.items())
    ]


for expression in sys.argv[1:]:
    if not eval(expression, {**summary, "found": found}):
        sys.exit(f"{expression} does not hold for\n{json.dumps(summary, indent=1)}")
