"""Gives the first function of the case on stdin this name, and each op that stores or returns it as location."""

import re
import sys

quoted = '"' + sys.argv[1].replace('"', r"\22") + '"'
case = sys.stdin.read()
name = re.findall(r"\.func (@\w+)", case)[0]
case = re.sub(r"(?m)^// phifuzz: entry.*\n", "", case).replace(name, "@" + quoted)
location = f" loc({quoted}:1:1)"
print(re.sub(r"(?m)^ *(memref\.store|return).*", lambda op: f"{op[0]!s}{location}", case))
