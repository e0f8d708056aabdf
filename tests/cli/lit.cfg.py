"""Tests of the command line. ctest runs each file through lit."""

import os
import shlex
import shutil
import subprocess

import lit.formats

build = lit_config.params["build"]
here = os.path.dirname(__file__)
source = os.path.normpath(os.path.join(here, "..", ".."))

config.name = "phifuzz"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".test"]
config.test_source_root = here
config.test_exec_root = os.path.join(build, "tests", "cli")

config.environment["PATH"] = os.pathsep.join(
    [os.path.join(build, "bin"), lit_config.params["tools"], os.environ["PATH"]]
)
config.environment["XDG_CACHE_HOME"] = os.path.join(build, "tests", "cache")

# scripts/install-actionlint and scripts/install-iree put theirs there.
for folder in ("tools", "iree"):
    config.environment["PATH"] += os.pathsep + os.path.join(build, folder, "bin")
for program in ("actionlint", "iree-opt", "iree-compile"):
    if shutil.which(program, path=config.environment["PATH"]):
        config.available_features.add(program)

# A test that `REQUIRES: namespaces` mounts or listens where no one else sees it.
unshare = ["unshare", "--net", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"]
if os.geteuid() != 0:
    unshare.append("--map-root-user")
probe = subprocess.run([*unshare, "true"], capture_output=True, text=True)
if probe.returncode == 0:
    config.available_features.add("namespaces")
else:
    lit_config.note("tests that need namespaces are skipped: " + probe.stderr.strip())

pocl = os.path.join(build, "drivers", "pocl-cpu", "etc", "OpenCL", "vendors")
if os.path.isdir(pocl) and os.path.exists(os.path.join(build, "bin", "phifuzz-opencl")):
    config.available_features.add("pocl")

if os.path.exists(os.path.join(source, ".git")):
    config.available_features.add("git")

# ccache's keys depend on the locale, and its folder on the home.
as_user = ["env", "--ignore-environment"] + [
    f"{name}={value}"
    for name, value in os.environ.items()
    if name in ("PATH", "HOME") or name.startswith(("LANG", "LC_", "XDG_", "CCACHE_", "PHIFUZZ_"))
]

config.substitutions += [
    ("%{as-user}", shlex.join(as_user)),
    ("%unshare", " ".join(unshare)),
    ("%source", source),
    ("%known", os.path.join(here, "..", "..", "corpus", "known")),
    ("%cases", os.path.join(here, "cases")),
    ("%build", build),
    ("%pocl", pocl),
    # An mlir-opt like the stock one. `%faulty-opt-NAME` has the fault NAME.
    ("%faulty-opt", os.path.join(build, "tests", "faulty-opt", "faulty-opt")),
    # `%exits 2 command` passes only if the command exits with that status.
    ("%exits", os.path.join(here, "tools", "exits")),
    # `%json 'expression' < summary` passes only if the Python expression holds.
    ("%json", "python3 " + os.path.join(here, "tools", "json_holds.py")),
]
