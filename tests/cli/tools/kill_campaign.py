"""Kills the processes of a campaign 50 times, and checks that it loses nothing."""

import collections
import contextlib
import ctypes
import json
import os
import pathlib
import random
import re
import signal
import sqlite3
import subprocess
import time

from campaigns import by_id, report, run, wait_until

# Orphans come to this process, so its descendants are all that it ever started.
PR_SET_CHILD_SUBREAPER = 36
assert ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) == 0

toolchain = ["--plant", "phi-parent", "--no-known", "--driver", "SwiftShader"]
fuzz = ["phifuzz", "fuzz", "--generator", "kernel,cfg", "--seed", "1", "--jobs", "2",
        "--driver-share", "0.5", "--out", "out", *toolchain]
log = pathlib.Path("log")


def descendants():
    """The living ones, by role."""
    children = collections.defaultdict(list)
    for stat in pathlib.Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            pid, name, state, parent = re.match(r"(?s)(\d+) \((.*)\) (.) (\d+)", stat.read_text()).groups()
            if state not in "ZX":
                children[int(parent)].append((int(pid), name))
    roles = collections.defaultdict(list)
    level = children[os.getpid()]
    for role in "supervisor", "worker", "sandbox", "driver":
        for pid, name in level:
            roles["driver" if name == "phifuzz-vulkan" else role].append(pid)
        level = [child for pid, _ in level for child in children[pid]]
    return roles


def kill_one(role, choice):
    """Whether there was one to kill."""
    if pids := descendants()[role]:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pids[choice % len(pids)], signal.SIGKILL)
            return True


def start():
    with log.open("a") as file:
        return subprocess.Popen(fuzz, stdout=subprocess.DEVNULL, stderr=file)


def announced():
    return re.findall(r"(?m)^([0-9a-f]{8}) new ", log.read_text())


def assert_nothing_is_lost():
    wait_until(lambda: not descendants())
    summary = report("out")
    assert set(announced()) <= by_id(summary).keys()
    with contextlib.closing(sqlite3.connect("out/campaign.sqlite")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return summary


def kill_campaign():
    moments = random.Random(1)
    victims = ["supervisor"] * 14 + ["worker", "sandbox", "driver"] * 12
    moments.shuffle(victims)
    campaign = start()
    cases = 0
    for done, role in enumerate(victims):
        # However busy the machine is, there are findings to lose, and most kills
        # come after the start.
        wait_until(lambda: len(announced()) > done // 10)
        if moments.random() < 0.8:
            wait_until(lambda: descendants()["sandbox"])
        time.sleep(moments.uniform(0, 0.8))
        assert campaign.poll() is None, log.read_text()
        if role == "supervisor":
            campaign.kill()
            campaign.wait()
            before, cases = cases, assert_nothing_is_lost()["cases"]
            assert cases >= before
            campaign = start()
        else:
            choice = moments.randrange(2)
            wait_until(lambda: kill_one(role, choice))
    campaign.kill()
    campaign.wait()
    cases = assert_nothing_is_lost()["cases"]

    pathlib.Path("out/report.html.tmp1").write_text("what a killed write leaves")
    summary = json.loads(run(*fuzz, "--cases", "16", "--json"))
    assert summary["cases"] == cases + 16
    assert not descendants()
    assert not list(pathlib.Path("out").rglob("*.tmp*"))
    assert len(set(announced())) == len(announced()) > 3

    replay = json.loads(run("phifuzz", "check", "--json", "out/findings", *toolchain, status=1))
    shown = {result["file"]: result["findings"] for result in replay["results"]}
    for finding in summary["findings"]:
        assert "Killed" not in finding["summary"], finding
        assert (finding["blame"], finding["kind"]) != ("driver", "crash"), finding
        assert finding["kind"] in [by_id(replay)[id]["kind"] for id in shown[finding["file"]]], finding
    print(len(victims), "kills,", summary["cases"], "cases,", len(summary["findings"]), "findings")


def kill_every_sandbox():
    """Even a fresh one's death is no finding. Printing this case would take years."""
    doubled = "".join(f"#a{i + 1} = [#a{i}, #a{i}]\n" for i in range(60))
    pathlib.Path("slow.mlir").write_text(f"#a0 = 1\n{doubled}module attributes {{a.a = #a60}} {{}}")
    check = subprocess.Popen("phifuzz check slow.mlir --driver none --no-known --timeout 10m".split(),
                             stderr=subprocess.PIPE, text=True)
    # The sandbox of `check` stands where a campaign has its workers.
    while check.poll() is None:
        kill_one("worker", 0)
        time.sleep(0.1)
    assert check.returncode == 3 and "killed from outside" in check.stderr.read()


try:
    kill_campaign()
    kill_every_sandbox()
finally:
    kill_one("supervisor", 0)
