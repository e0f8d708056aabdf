"""What the tests that drive whole campaigns share."""

import collections
import json
import subprocess
import time


def run(*command, status=0):
    """Its stdout. With `status=None`, it may end as it likes."""
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    assert status in (None, done.returncode), done
    return done.stdout


def report(folder):
    return json.loads(run("phifuzz", "report", folder, "--json"))


def by_id(summary):
    return {finding["id"]: finding for finding in summary["findings"]}


def wait_until(condition):
    """Its first true value. The deadline only ends a test that is stuck."""
    deadline = time.monotonic() + 600
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return value


def assert_is_sum(whole, parts):
    """The findings of `whole` are the union of the parts', and its counts their sum."""

    def counts(summary):
        assert summary["findings"], summary
        hits = {finding["id"]: finding["count"] for finding in summary["findings"]}
        return collections.Counter({"cases": summary["cases"], **summary["verdicts"], **hits})

    assert by_id(whole).keys() == {id for part in parts for id in by_id(part)}
    assert counts(whole) == sum(map(counts, parts), collections.Counter()), (whole, parts)
