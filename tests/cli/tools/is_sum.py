"""Checks that the first JSON summary is the sum of the others."""

import json
import pathlib
import sys

from campaigns import assert_is_sum

whole, *parts = (json.loads(pathlib.Path(path).read_text()) for path in sys.argv[1:])
assert_is_sum(whole, parts)
