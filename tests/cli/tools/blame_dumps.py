"""Has `check --dump` name the guilty pass of each listed wrong result, from nothing but a log.

The logs are stock mlir-opt's, with five harmless passes on either side of the case's own.
"""

import argparse
import json
import pathlib
import re
import subprocess
import sys
import tempfile
from typing import Any

HARMLESS = "func.func(strip-debuginfo),topological-sort,func.func(topological-sort)," + (
    "strip-debuginfo,gpu.module(strip-debuginfo)"
)


def findings_of(*arguments: str) -> list[dict[str, Any]]:
    command = ["phifuzz", "check", "--driver", "none", "--no-known", "--json", *arguments]
    said = subprocess.run(command, capture_output=True, text=True).stdout
    found: list[dict[str, Any]] = json.loads(said)["findings"] if said else []
    return [finding for finding in found if finding["kind"] == "wrong-result"]


def blamed_by_dump(program: str, passes: str, as_tree: bool) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        log, tree = f"{folder}/log", f"{folder}/tree"
        pipeline = f"--pass-pipeline=builtin.module({HARMLESS},{passes},{HARMLESS})"
        command = ["mlir-opt", pipeline, "--mlir-print-ir-after-all"]
        if as_tree:
            command.append(f"--mlir-print-ir-tree-dir={tree}")
        with open(log, "w") as output:
            subprocess.run(command, input=program, text=True, stdout=output, stderr=output)
        return [finding["pass"] for finding in findings_of("--dump", tree if as_tree else log)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="+", type=pathlib.Path)
    parser.add_argument("--tree", action="store_true", help="use --mlir-print-ir-tree-dir")
    parser.add_argument("--share", type=float, default=0.95, help="that must be named")
    options = parser.parse_args()

    tried = named = 0
    for case in options.cases:
        text = case.read_text().split("// -----")[0]
        pipeline = re.search(r"phifuzz: pipeline = builtin\.module\((.+)\)", text)
        if not pipeline or "finds = wrong-result" not in text:
            continue
        # A bug of the serializer, or of another release, is in no log.
        guilty = [f["pass"] for f in findings_of(str(case)) if f["pass"] != "serialize"]
        if not guilty:
            continue
        blamed = blamed_by_dump(text, pipeline[1], options.tree)
        tried += 1
        if blamed == guilty[:1]:
            named += 1
        else:
            print(f"{case.name}: {blamed or 'nothing'} instead of {guilty[0]}", flush=True)
    print(f"{named} of {tried} named")
    return 0 if tried and named >= options.share * tried else 1


if __name__ == "__main__":
    sys.exit(main())
