"""Runs phifuzz-slurm on the cluster of with_slurm."""

import pathlib
import sys

from campaigns import assert_is_sum, by_id, report, run, wait_until

script = sys.argv[1]
# The shell and Slurm's patterns must leave this name alone.
out = pathlib.Path("it's $(touch pwned) `touch pwned` \"%j\" *")
merged = out / "merged"
shards = [out / "shards" / str(index) for index in range(4)]


def submit(*options):
    ids = run(script, "--out", out, "--shards=4", "--seed", "1", "--generator", "cfg",
              "--plant", "phi-parent", "--driver", "none", "--no-known",
              "--sbatch", "--comment=a; touch pwned", *options)
    return [line.split() for line in ids.splitlines()]


def wait_for_queue():
    wait_until(lambda: not run("squeue", "--noheader"))


# Shard 3 is killed once it has stored a finding. The others get the SIGTERM of a time limit.
[(array, merge)] = submit()
for index in reversed(range(4)):
    log = out / "logs" / f"shard-{array}-{index}.log"
    wait_until(lambda: log.exists() and " new " in log.read_text())
    if index == 3:
        [job] = run("squeue", "--noheader", "--format=%A", f"--jobs={array}_3").split()
        for line in run("scontrol", "listpids", job).splitlines()[1:]:
            run("kill", "-KILL", line.split()[0], status=None)
    else:
        run("scancel", f"{array}_{index}")
wait_for_queue()
assert "ExitCode=0:9" in run("scontrol", "show", "job", f"{array}_3")
assert "JobState=COMPLETED" in run("scontrol", "show", "job", merge)

first = report(merged)
parts = [report(shard) for shard in shards]
assert all(part["cases"] and part["findings"] for part in parts)
assert_is_sum(first, parts)
run("phifuzz", "merge", *shards, "--out", merged)
assert report(merged) == first
print("Round 1:", [(part["cases"], len(part["findings"])) for part in [*parts, first]])

# Later rounds start from the merged campaign, and a second submission waits for the first.
[_, (_, merge)] = submit("--cases", "16", "--rounds", "2", "--sbatch-shard", "--begin=now+2")
[(array, _)] = submit("--cases", "16", "--shards", "1")
assert f"afterany:{merge}" in run("squeue", "--noheader", "--format=%E", f"--jobs={array}")
wait_for_queue()
last = report(merged)
assert last["cases"] == first["cases"] + (4 + 4 + 1) * 16
assert report(shards[0])["cases"] == last["cases"]
for shard in shards:
    assert by_id(first).keys() <= by_id(report(shard)).keys() <= by_id(last).keys()
run("phifuzz", "check", "--expected", "--plant", "phi-parent", "--no-known", "--driver", "none",
    merged / "findings" / first["findings"][0]["id"])

assert not list(pathlib.Path().rglob("pwned"))
