"""How many cases a campaign checks, and where its time goes."""

import os
import re
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmark.common import Bench, Campaign, campaign, print_table, side_by_side

KERNELS = ("--generator", "kernel", "--size", 100, "--seed", 1)


def print_costs(campaigns: dict[str, Campaign]) -> None:
    def row(name: str, ms_of: Callable[[Campaign], float]) -> list[str]:
        return [name, *(f"{ms_of(campaign):.2f}" for campaign in campaigns.values())]

    def row_of(cost: str) -> list[str]:
        return row(f"`{cost}`", lambda c: c.ms_per_case(cost))

    costs = list(next(iter(campaigns.values())).costs)
    print_table(
        ["CPU ms for a case", *campaigns],
        [
            *map(row_of, costs),
            row("The rest", lambda c: c.ms_per_case() - c.ms_per_case(*costs)),
            row("All", Campaign.ms_per_case),
            ["Cases", *(str(campaign.cases) for campaign in campaigns.values())],
        ],
    )


def speed(bench: Bench) -> None:
    """Campaigns against a chain of stock processes."""
    def in_each(*options: object) -> list[Campaign]:
        return side_by_side(lambda phifuzz: campaign([phifuzz], *options), bench.builds.values())

    def start_cold(phifuzz: Path) -> Campaign:
        with tempfile.TemporaryDirectory() as cache:
            return campaign(["env", f"XDG_CACHE_HOME={cache}", phifuzz], "--seed", 1, *bench.time(0.5))

    alone = (*KERNELS, "--driver", "none")
    with_tool = (*alone, "--mlir-opt", bench.mlir_opt)
    for options in (KERNELS, alone, with_tool):
        in_each(*options, "--cases", 1)
    chain = side_by_side(lambda _: bench.benchmarks("chain"), bench.builds.values())[0]["chain"]["real_time"]
    linked, external = in_each(*alone, *bench.time()), in_each(*with_tool, *bench.time())
    drivers = in_each(*KERNELS, "--driver-share", 1, *bench.time())
    cold = side_by_side(start_cold, bench.builds.values())

    def over_chain(run: Campaign, count: int) -> float:
        return float(chain) / 1000 * count / run.cpu_seconds

    figures = {
        "Cases per CPU-second, over the chain's": [over_chain(run, run.cases) for run in linked],
        "The same through `--mlir-opt`": [over_chain(run, run.cases) for run in external],
        "The first, counting only kernels run as SPIR-V": [
            over_chain(run, run.summary["executed"]["spirv"]) for run in linked
        ],
        "Kernels run on a driver per CPU-second": [
            sum(run.summary["executed"]["drivers"].values()) / run.cpu_seconds for run in drivers
        ],
        "Wall time with an empty cache, over `--time`": [
            run.wall_seconds / max(round(bench.seconds / 2), 1) for run in cold
        ],
    }
    rows = ([name, *(f"{value:.3g}" for value in values)] for name, values in figures.items())
    print_table(["Figure", *bench.builds], rows)
    print(f"The chain costs {chain:.1f} ms a case.\n")
    print_costs({"`--driver none`": linked[0], "`--driver-share 1`": drivers[0], "`--mlir-opt`": external[0]})


def usage_of(folder: Path) -> tuple[float, float]:
    """The CPU seconds and MiB of the campaign in that folder, with its descendants. Shared pages count once."""
    ticks = kilobytes = 0
    seen: set[str] = set()
    for process in sorted(Path("/proc").glob("[0-9]*"), key=lambda path: int(path.name)):
        try:
            status = (process / "stat").read_text().rpartition(")")[2].split()
            if b"--out\0" + bytes(folder) in (process / "cmdline").read_bytes() or status[1] in seen:
                seen.add(process.name)
                ticks += sum(map(int, status[11:15]))
                kilobytes += sum(map(int, re.findall(r"\nPss: +(\d+)", (process / "smaps_rollup").read_text())))
        except OSError:
            # It has ended meanwhile.
            continue
    return ticks / os.sysconf("SC_CLK_TCK"), kilobytes / 1024


def steady(bench: Bench) -> None:
    """Whether a campaign of all generators keeps its rate, and what memory it holds."""
    # Cases, CPU seconds and MiB, every ten seconds.
    samples = [(0, 0.0, 0.0)]

    def sample(line: str, folder: Path) -> bool:
        samples.extend((int(cases), *usage_of(folder)) for cases in re.findall(r"\| (\d+) cases:", line))
        return False

    def row(begin: int, end: int) -> list[object]:
        (cases, seconds, _), (later_cases, later_seconds, _) = samples[begin], samples[end]
        megabytes = max(each[2] for each in samples[begin:end + 1])
        rate = (later_cases - cases) / (later_seconds - seconds)
        return [f"{begin // 6} to {end // 6}", round(rate), round(megabytes)]

    campaign([bench.phifuzz], "--seed", 1, *bench.time(), stops_at=sample, kept=bench.kept)
    last = len(samples) - 1
    rows = (row(begin, min(begin + 30, last)) for begin in range(0, last, 30))
    print_table(["Minutes", "Cases per CPU-second", "Most MiB seen"], rows)
