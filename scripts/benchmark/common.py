"""What all parts of scripts/benchmarks run, and how they print."""

import json
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from run_phifuzz import Failure, Json

ROOT = Path(__file__).resolve().parents[2]
T = TypeVar("T")


def run(*command: object) -> str:
    words = [str(word) for word in command]
    print("+", *words, file=sys.stderr, flush=True)
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise Failure(f"{words[0]} exited with {done.returncode}:\n{done.stderr[-2000:]}")
    return done.stdout


def print_table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print("| " + " | ".join(heading) + " |\n" + "|---" * len(heading) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)


@dataclass
class Campaign:
    summary: Json
    # From its profile.json.
    cases: int
    seconds: float
    cpu_seconds: float
    costs: dict[str, float]
    # From its start to its end, by the clock.
    wall_seconds: float
    log: list[str]

    def ms_per_case(self, *costs: str) -> float:
        """Of the named costs, or of everything."""
        seconds = sum(self.costs[cost] for cost in costs) if costs else self.cpu_seconds
        return 1000 * seconds / self.cases

    def cpu_seconds_to(self, finding: Json) -> float:
        return float(finding["first_seconds"]) * self.cpu_seconds / self.seconds


def campaign(
    command: Sequence[object],
    *options: object,
    stops_at: Callable[[str, Path], bool] = lambda *_: False,
    kept: Path | None = None,
) -> Campaign:
    """One job in an empty folder. `stops_at` gets each line of its log, and the folder."""
    with tempfile.TemporaryDirectory(prefix="phifuzz-benchmarks-") as home:
        folder, summary = kept or Path(home, "out"), Path(home, "summary.json")
        words = [*map(str, [*command, "fuzz", "--json", "--jobs", 1, "--out", folder, *options])]
        print("+", *words, file=sys.stderr, flush=True)
        log, start = [], time.monotonic()
        with (
            summary.open("w") as output,
            subprocess.Popen(words, stdout=output, stderr=subprocess.PIPE, text=True) as process,
        ):
            for line in process.stderr or []:
                log.append(line)
                if stops_at(line, folder):
                    process.send_signal(signal.SIGINT)
        wall_seconds = time.monotonic() - start
        if process.returncode != 0:
            raise Failure(f"{words[0]} exited with {process.returncode}:\n{''.join(log[-20:])}")
        spent = json.loads((folder / "profile.json").read_text())
        figures = (spent[key] for key in ("cases", "seconds", "cpu_seconds", "costs"))
        cases, seconds, cpu_seconds, costs = figures
        return Campaign(json.loads(summary.read_text()), cases, seconds, cpu_seconds, costs, wall_seconds, log)


def side_by_side(action: Callable[[Path], T], programs: Iterable[Path]) -> list[T]:
    """So that they share whatever else loads the machine."""
    with ThreadPoolExecutor() as pool:
        return list(pool.map(action, programs))


@dataclass
class Bench:
    programs: Path
    cases: int
    seconds: float
    seeds: int
    every: int
    mlir_opt: str
    # The folder of an earlier build.
    old: Path | None
    kept: Path | None

    @property
    def phifuzz(self) -> Path:
        return self.programs / "phifuzz"

    @property
    def builds(self) -> dict[str, Path]:
        return {"This build": self.phifuzz} | ({"The old one": self.old / "bin/phifuzz"} if self.old else {})

    def time(self, share: float = 1) -> tuple[str, str]:
        return "--time", f"{max(round(share * self.seconds), 1)}s"

    def benchmarks(self, pattern: str) -> dict[str, Json]:
        """One round of each benchmark that matches, by its name."""
        output = run(
            self.programs / "phifuzz-benchmarks",
            f"--cases={self.cases}",
            f"--benchmark_filter=^({pattern})",
            "--benchmark_min_time=0",
            "--benchmark_format=json",
        )
        return {
            result["name"].removesuffix("/manual_time").split("/iterations:")[0]: result
            for result in json.loads(output)["benchmarks"]
        }
