"""The benchmarks of phifuzz-benchmarks."""

from collections.abc import Callable, Sequence

from benchmark.common import Bench, print_table
from run_phifuzz import Json


def print_results(
    bench: Bench, prefix: str, heading: Sequence[str], cells: Callable[[Json], Sequence[object]]
) -> None:
    def row(name: str, result: Json) -> list[object]:
        if result.get("error_occurred"):
            return [f"`{name}`", result["error_message"], *[""] * (len(heading) - 2)]
        return [f"`{name}`", *cells(result)]

    results = bench.benchmarks(prefix)
    print_table(heading, (row(name.removeprefix(prefix), result) for name, result in results.items()))


def stages(bench: Bench) -> None:
    """Each stage alone, whole cases by size, and reduction."""
    print_results(
        bench,
        "stage/",
        ["Stage", "CPU ms", "Cases that have it"],
        lambda result: [f"{result['real_time']:.2f}", result["iterations"]],
    )
    print_results(
        bench,
        "case/",
        ["`--size`", "CPU ms", "Of that, phifuzz's own"],
        lambda result: [f"{result['real_time']:.2f}", f"{result['own_ms']:.2f}"],
    )
    print_results(
        bench,
        "reduce/",
        ["Generator", "Ops before", "Ops after", "CPU seconds"],
        lambda result: [
            f"{result[f'median_{name}']:.{digits}f}"
            for name, digits in (("ops_before", 0), ("ops_after", 0), ("seconds", 2))
        ],
    )


def faults(bench: Bench) -> None:
    """The time to detect each planted fault."""
    print_results(
        bench,
        "fault/",
        ["Fault", "CPU seconds", "Cases"],
        lambda result: [f"{result['real_time'] / 1000:.2f}", int(result["cases"])],
    )
