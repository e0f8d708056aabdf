"""Prints, for each case file in a folder, the listed bug of each case's first finding."""

import json
import subprocess
import sys
from pathlib import Path

command = ["phifuzz", "check", "--json", "--driver", "none", "--timeout", "1s", sys.argv[1]]
summary = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)
names = {finding["id"]: finding["listed_as"] or "new" for finding in summary["findings"]}
bugs: dict[str, set[str]] = {}
for result in summary["results"]:
    first = names[result["findings"][0]] if result["findings"] else "none"
    bugs.setdefault(Path(result["file"]).stem, set()).add(first)
for name, listed in sorted(bugs.items()):
    print(name, *sorted(listed))
