"""The CPU time that campaigns take, from nothing, to meet bugs and planted faults."""

import re
import statistics
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from math import ceil, inf
from pathlib import Path

from benchmark.common import Bench, campaign, print_table, side_by_side
from fault_judge import Judge, planted
from known_bugs import CORPUS, read_bugs
from run_phifuzz import output_of


def listed(phifuzz: Path, what: str) -> list[list[str]]:
    return [line.split() for line in output_of(str(phifuzz), "list", what).splitlines()]


def shown(seconds: float) -> str:
    return "not met" if seconds == inf else f"{seconds:.2f}"


def seconds_to_fault(bench: Bench, phifuzz: Path, fault: str, *options: object) -> float:
    """Until a new finding whose case fails with the fault, and not without."""
    due: list[str] = []

    def is_due(line: str, folder: Path) -> bool:
        found = re.match(r"(\w{8}) new ", line)
        if due or not found:
            return False
        judge = Judge(str(phifuzz), planted(fault), folder.parent / "judged.mlir")
        if judge.is_due({"file": folder / "findings" / found[1] / "case.mlir"}):
            due.append(found[1])
        return bool(due)

    run = campaign([phifuzz], "--plant", fault, *bench.time(), *options, stops_at=is_due)
    return min((run.cpu_seconds_to(each) for each in run.summary["findings"] if each["id"] in due), default=inf)


def print_faults(bench: Bench, arms: Sequence[str], times: dict[str, list[float]]) -> None:
    """A fault that is not met counts with the campaign's whole time."""
    means = [
        statistics.geometric_mean(min(max(seconds, 0.01), bench.seconds) for seconds in column)
        for column in zip(*times.values())
    ]
    rows = [[name, *map(shown, row)] for name, row in times.items()]
    print_table(["CPU seconds to a planted fault", *arms], [*rows, ["Geometric mean", *map(shown, means)]])
    print(f"The first over the second: {means[0] / means[1]:.2f}\n")


def focus(bench: Bench) -> None:
    """The time to planted faults with --focus on their passes, and without."""
    def both(task: tuple[str, str, int]) -> list[float]:
        fault, name, seed = task
        return [
            seconds_to_fault(bench, bench.phifuzz, fault, "--seed", seed, *options)
            for options in (("--focus", name), ())
        ]

    faults = [row[:2] for row in listed(bench.phifuzz, "faults") if row[1] != "serialize"][:: bench.every]
    tasks = [(fault, name, seed) for fault, name in faults for seed in range(1, bench.seeds + 1)]
    with ThreadPoolExecutor(2) as pool:
        times = {f"`{task[0]}`, seed {task[2]}": pair for task, pair in zip(tasks, pool.map(both, tasks))}
    print_faults(bench, ["`--focus`", "Without"], times)


def bugs(bench: Bench) -> None:
    """The time to each bug and fault that the old build lists, with the generators that it has."""
    old = bench.builds["The old one"]
    generators = ("--generator", ",".join(row[0] for row in listed(old, "generators") if row[0] != "mutate"))
    known = [bug for bug in read_bugs(old.parents[1] / "share/phifuzz/known") if bug.is_current]
    # A listed bug keeps its id, but an old build may not name it.
    names = {
        each: path.stem
        for path in CORPUS.glob("*.mlir")
        for each in re.findall(r"phifuzz: id = (\w+)", path.read_text(encoding="utf-8"))
    }
    seeds = range(1, bench.seeds + 1)

    def meet(phifuzz: Path) -> list[dict[str, float]]:
        runs = [campaign([phifuzz], *generators, "--seed", seed, *bench.time()) for seed in seeds]
        return [
            {
                each.get("listed_as") or names.get(each["id"], ""): run.cpu_seconds_to(each)
                for each in run.summary["findings"]
            }
            for run in runs
        ]

    side_by_side(lambda phifuzz: campaign([phifuzz], "--cases", 8, "--seed", 1), bench.builds.values())
    # By build, seed and bug.
    times = [
        [[met.get(bug.name, inf) for bug in known] for met in runs]
        for runs in side_by_side(meet, bench.builds.values())
    ]
    rows = [
        [f"`{bug.name}`", *(shown(statistics.median(run[i] for run in runs)) for runs in times)]
        for i, bug in enumerate(known)
    ]
    for percent in (25, 50, 60, 70, 80):
        last = ceil(len(known) * percent / 100) - 1
        medians = (statistics.median(sorted(run)[last] for run in runs) for runs in times)
        rows.append([f"{percent}% of {len(known)}", *map(shown, medians)])
    print_table(["CPU seconds to a bug, median over seeds", *bench.builds], rows)

    def both(fault: str, seed: int) -> list[float]:
        return side_by_side(
            lambda phifuzz: seconds_to_fault(bench, phifuzz, fault, *generators, "--seed", seed),
            bench.builds.values(),
        )

    faults = [row[0] for row in listed(old, "faults")][:: bench.every]
    pairs = {f"`{fault}`, seed {seed}": both(fault, seed) for fault in faults for seed in seeds}
    print_faults(bench, list(bench.builds), pairs)
