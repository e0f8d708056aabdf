"""What a campaign on IREE saves."""

import os
import re
import resource
import subprocess
import tempfile
from pathlib import Path

from benchmark.common import ROOT, Bench, campaign, print_table, run

IREE = ROOT / "build/iree/bin"
SWIFTSHADER = "/usr/lib/chromium/vk_swiftshader_icd.json"


def run_iree_alone(case: Path) -> None:
    """A process for its compilation, and one for each of two runs on each device."""
    text = case.read_text()
    flags = ["--" + flag for flag in re.findall(r"iree-compile\{(.*)\}", text)[0].split()]
    module = case.with_suffix(".vmfb")
    if subprocess.run([IREE / "iree-compile", case, *flags, "-o", module], capture_output=True).returncode:
        return
    inputs = []
    for number, kind in re.findall(r"%arg(\d+): tensor<(.*?)>", re.findall(r"func.func @main.*", text)[0]):
        for shape in re.findall(rf"shape{number} = \[(.*)\]", text):
            kind = "x".join([*shape.split(", "), kind.rpartition("x")[2]])
        inputs.append(f"--input={kind}=1")
    devices: dict[str, list[tuple[str, dict[str, str]]]] = {
        "vulkan": [("vulkan", {}), ("vulkan", {"VK_ICD_FILENAMES": SWIFTSHADER})],
        "local": [("local-sync", {})],
    }
    for device, settings in 2 * devices.get(flags[0].partition("=")[2], []):
        command = [str(IREE / "iree-run-module"), f"--module={module}", f"--device={device}", *inputs]
        subprocess.run(command, env={**os.environ, **settings}, capture_output=True)


def iree(bench: Bench) -> None:
    """A campaign on IREE against a process for each compilation and each run."""
    common = ("--iree-compile", IREE / "iree-compile", "--seed", 1)
    with tempfile.TemporaryDirectory(prefix="phifuzz-benchmarks-") as folder:
        run(bench.phifuzz, "generate", *common, "--count", bench.cases, "--out", folder)
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        for case in Path(folder).glob("*.mlir"):
            run_iree_alone(case)
        alone = 1000 * (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before) / bench.cases
    together = campaign([bench.phifuzz], *common, "--time", f"{bench.seconds}s").ms_per_case()
    print_table(
        ["CPU ms for a program, by processes", "In a campaign", "Ratio"],
        [[f"{alone:.0f}", f"{together:.0f}", f"{alone / together:.2f}"]],
    )
