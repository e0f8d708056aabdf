"""Proves that phifuzz finds its planted faults.

A fault is found when a finding's case fails with the fault and passes without it.
Each campaign has one job and a fixed seed, and grows by rounds until then.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import namedtuple
from pathlib import Path

Fault = namedtuple("Fault", "name blamed generator")

FIRST_ROUND = 100
MOST_FINDINGS = 2
SECOND_FAULTS = Path(__file__).parent.parent / "cases" / "second" / "linked"


def phifuzz(*arguments):
    done = subprocess.run(["phifuzz", *map(str, arguments)], capture_output=True, text=True)
    if done.returncode > 1:
        sys.exit(f"{' '.join(done.args)} exited {done.returncode}:\n{done.stderr}")
    return done.stdout


def summary(*arguments):
    return json.loads(phifuzz(*arguments, "--driver", "none", "--json"))


def fuzz(fault, seed, cases, folder):
    return summary("fuzz", "--generator", fault.generator, "--plant", fault.name,
                   "--seed", seed, "--cases", cases, "--jobs", 1, "--out", folder)


def is_due_to(fault, finding):
    # A stock crash that comes and goes must not pass for a fault that never ran.
    with open(finding["file"]) as case:
        fault_runs = fault.blamed == "serialize" or fault.blamed in case.read()
    if finding["status"] == "known" or not fault_runs:
        return False

    def fails(*options):
        return summary("check", finding["file"], "--no-known", *options)["findings"]

    return not fails() and bool(fails("--plant", fault.name))


def hunt(fault, seed, limit, folder):
    """The findings that are due to the fault, and the last summary."""
    verdicts = {}
    done = 0
    while True:
        cases = min(max(FIRST_ROUND, done), limit - done)
        campaign = fuzz(fault, seed, cases, folder)
        done += cases
        for finding in campaign["findings"]:
            if finding["id"] not in verdicts:
                verdicts[finding["id"]] = is_due_to(fault, finding)
        found = [finding for finding in campaign["findings"] if verdicts[finding["id"]]]
        if found or done == limit:
            return found, campaign


def suspects(finding):
    """Several where the reference cannot run the stages between them."""
    listed = [line["text"] for line in finding["evidence"] if line["label"] == "suspects"]
    return [finding["pass"], *", ".join(listed).split(", ")]


def complaint(fault, found):
    if not found:
        return "NOT FOUND"
    # Nothing tells which pass should have given a diagnostic that is missing.
    blamable = [finding for finding in found if finding["kind"] != "accepts-invalid"]
    if not all(fault.blamed in suspects(finding) for finding in blamable):
        return "BLAMED ON " + ", ".join(finding["pass"] for finding in found)
    if len(found) > MOST_FINDINGS:
        return "SPLIT INTO " + ", ".join(finding["id"] for finding in found)
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="faults; all but the second faults by default")
    parser.add_argument("--out", required=True, help="a new folder for the campaigns")
    parser.add_argument("--seeds", type=int, default=1, help="how many seeds to try")
    parser.add_argument("--cases", type=int, default=6400, help="when to give up")
    options = parser.parse_args()

    listed = [Fault(*line.split()[:3]) for line in phifuzz("list", "faults").splitlines()]
    faults = {fault.name: fault for fault in listed}
    if unknown := set(options.names) - set(faults):
        parser.error("no such fault: " + ", ".join(sorted(unknown)))

    # Second faults stand in rare passes too, and second_faults.py has a case for each.
    first_faults = [name for name in faults if not (SECOND_FAULTS / f"{name}.mlir").exists()]
    failures = 0
    for name in options.names or first_faults:
        for seed in range(1, options.seeds + 1):
            folder = os.path.join(options.out, f"{name}-{seed}")
            found, campaign = hunt(faults[name], seed, options.cases, folder)
            problem = complaint(faults[name], found)
            failures += problem is not None
            hits = sum(finding["count"] for finding in found)
            print(f"{name:28} seed {seed:<2} {hits:3} of {campaign['cases']:4} cases "
                  f"{campaign['cpu_seconds']:5.1f} s  {problem or 'found'}", flush=True)
    return 1 if failures or not faults else 0


if __name__ == "__main__":
    sys.exit(main())
