"""Runs campaigns on a small file system. Start it in a new mount namespace."""

import pathlib
import re
import subprocess

from campaigns import by_id, report, run

fuzz = """phifuzz fuzz --generator kernel --no-known --driver none --seed 1 --jobs 1
--out""".split()


def resize(kilobytes):
    run("mount", "-o", f"remount,size={kilobytes}k", "disk")


def used():
    return int(run("df", "--output=used", "disk").split()[1])


def runs_out_of_space(*command):
    """The ids that it announced before."""
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 3, done
    assert re.search(r"error: disk/.*(disk is full|No space left on device)\n$", done.stderr), done
    return set(re.findall(r"(?m)^([0-9a-f]{8}) new ", done.stderr))


pathlib.Path("disk").mkdir()
run("mount", "-t", "tmpfs", "tmpfs", "disk")
run(*fuzz, "disk/out", "--cases", "16")

# The disk is full from the start.
before = report("disk/out")
resize(used())
runs_out_of_space(*fuzz, "disk/out")
runs_out_of_space(*fuzz, "disk/new")
runs_out_of_space("phifuzz", "merge", "disk/out", "--out", "disk/merged")
with open("disk/log", "w") as log:
    assert subprocess.run([*fuzz, "disk/out"], stderr=log).returncode == 3
assert report("disk/out") == before

# It fills on the way, each time at another write.
announced = set(by_id(before))
for room in 12, 60, 100, 140, 180, 220:
    resize(used() + room)
    announced |= runs_out_of_space(*fuzz, "disk/out")
    assert announced <= by_id(report("disk/out")).keys()
assert len(announced) > len(before["findings"])

resize(100_000)
cases = report("disk/out")["cases"]
for folder in "disk/out", "disk/new":
    run(*fuzz, folder, "--cases", "16")
assert report("disk/out")["cases"] == cases + 16
run("phifuzz", "check", "--expected", "--no-known", "--driver", "none", "--timeout", "2s", "disk/out/findings")
