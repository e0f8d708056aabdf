"""Checks that the first JSON summary is the sum of the others."""

import collections
import json
import sys


def counts(path):
    with open(path) as file:
        summary = json.load(file)
    assert summary["findings"], f"{path} has no finding"
    by_id = {finding["id"]: finding["count"] for finding in summary["findings"]}
    return collections.Counter({**summary["verdicts"], **by_id})


whole, *parts = map(counts, sys.argv[1:])
assert whole == sum(parts, collections.Counter()), (whole, parts)
