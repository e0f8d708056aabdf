"""Holds `check` to this: a fault in the place of a listed bug is a new finding.

The cases in linked/ are for the planted fault of their name, and those in opt/ for that
faulty-opt. NAME.mlir has no finding without the fault. NAME.both.mlir also meets a listed bug.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path


def findings_of(case, *options):
    command = ["phifuzz", "check", "--json", "--driver", "none", *options, str(case)]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode > 1:
        sys.exit(f"{' '.join(command)} exited {done.returncode}:\n{done.stderr}")
    return json.loads(done.stdout)["findings"]


def fault_of(case):
    return case.name.split(".")[0]


def complaint(case, without, with_fault):
    meets_listed_bug = ".both" in case.suffixes
    if meets_listed_bug and {finding["status"] for finding in without} != {"known"}:
        return "DOES NOT SHOW ONLY A LISTED BUG WITHOUT THE FAULT"
    if not meets_listed_bug and without:
        return "FAILS WITHOUT THE FAULT"
    if not with_fault:
        return "NO FINDING"
    is_new = [finding["status"] == "new" for finding in with_fault]
    return None if (any if meets_listed_bug else all)(is_new) else "CALLED KNOWN"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="faults; all by default")
    parser.add_argument("--cases", type=Path, required=True, help="holds linked/ and opt/")
    parser.add_argument("--tool", required=True, help="the path of faulty-opt")
    options = parser.parse_args()

    places = {
        "linked": ([], lambda name: ["--plant", name]),
        "opt": (["--mlir-opt", options.tool], lambda name: ["--mlir-opt", f"{options.tool}-{name}"]),
    }
    tried = failures = 0
    for folder, (stock, faulty) in places.items():
        cases = [case for case in sorted((options.cases / folder).glob("*.mlir"))
                 if not options.names or fault_of(case) in options.names]
        for case in cases:
            without = findings_of(case, *stock)
            with_fault = findings_of(case, *faulty(fault_of(case)))
            problem = complaint(case, without, with_fault)
            tried += 1
            failures += problem is not None
            blamed = "; ".join(f"{finding['kind']} in {finding['pass']} ({finding['pattern']})"
                               for finding in with_fault)
            print(f"{folder:6} {case.stem:34} {problem or 'new':12} {blamed}", flush=True)
    print(f"{tried - failures} of {tried} cases are judged rightly")
    return 1 if failures or not tried else 0


if __name__ == "__main__":
    sys.exit(main())
