#include "harness/cli/Commands.h"

#include "core/Files.h"
#include "harness/timing/BenchmarkJson.h"
#include "harness/timing/Measure.h"
#include "harness/timing/OwnFiles.h"
#include "harness/timing/Tables.h"

#include "llvm/Support/Regex.h"

using llvm::Error;

namespace phifuzz::cli {
namespace {

using namespace timing;

/// The passes of each case, or those of the command line, on its program.
llvm::Expected<std::vector<Benchmark>> benchmarksOfFiles(Options options,
                                                         OwnFiles &files) {
  if (!options.mlirOpts.empty() && options.mlirOpts.front() != "linked")
    options.toolchain.mlirOpt = options.mlirOpts.front();
  auto sandbox = Sandbox::create(options.toolchain, {"none"});
  if (!sandbox)
    return sandbox.takeError();
  std::vector<Case> cases;
  for (const std::string &path : options.paths) {
    auto names = listCaseFiles(path);
    if (!names)
      return names.takeError();
    for (const std::string &name : *names) {
      auto own = options.load(name, **sandbox);
      if (!own)
        return own.takeError();
      llvm::append_range(cases, *own);
    }
  }
  std::vector<Benchmark> benchmarks;
  for (const Case &testCase : cases) {
    Case alone = testCase;
    alone.pipeline = formatPipeline({});
    if (Error error =
            (*sandbox)->examine(alone, {.onlyCompiles = true}).takeError())
      return error;
    // In generic form, each op's name stands before its operands.
    std::string generic = (*sandbox)->stageOf(alone, 0).value_or("");
    unsigned ops =
        llvm::count_if(llvm::split(generic, '\n'), [](llvm::StringRef line) {
          return line.contains("\"(") && !line.starts_with("\"builtin.module");
        });
    llvm::append_range(benchmarks, files.add(testCase, ops));
  }
  if (benchmarks.empty())
    return badInput(options.paths.front() +
                    ": there is no program with a pass to time");
  return benchmarks;
}

llvm::Expected<timing::Timetable> makePlan(const Options &options,
                                           OwnFiles &files) {
  PipelineChoice pipelines;
  if (Error error = options.pipelineChoice().moveInto(pipelines))
    return error;
  Pipeline passes = pipelines.userPasses();
  if (passes.empty() && options.paths.empty() &&
      (options.pipeline || !options.toolchain.passPlugins.empty()))
    return badInput("name the passes to time with --pipeline");
  timing::Timetable plan{.benchmarks = passes.empty() ? stockBenchmarks()
                                                      : benchmarksOf(passes),
                         .repetitions = options.bench.repetitions,
                         .needsEveryPass = !passes.empty()};

  if (!options.paths.empty()) {
    plan.needsEveryPass = true;
    if (Error error =
            benchmarksOfFiles(options, files).moveInto(plan.benchmarks))
      return error;
  }

  const std::string &filter = options.bench.filter;
  llvm::Regex wanted(filter.empty() ? "." : filter);
  if (std::string cause; !wanted.isValid(cause))
    return badInput("--filter '" + filter + "': " + cause);
  llvm::erase_if(plan.benchmarks, [&](const Benchmark &benchmark) {
    return !wanted.match(benchmark.name);
  });
  if (plan.benchmarks.empty())
    return badInput("--filter '" + filter + "' matches no pass/workload");

  std::set<unsigned> sizes;
  for (unsigned size : options.bench.sizes)
    sizes.insert(llvm::alignTo(size, sizeStep));
  plan.sizes.assign(sizes.begin(), sizes.end());
  return plan;
}

/// `--mlir-opt linked` lets the linked MLIR be one of two.
std::vector<std::string> toolchainsOf(const Options &options) {
  return options.mlirOpts.empty() ? std::vector<std::string>{"linked"}
                                  : options.mlirOpts;
}

Error checkUsage(const Options &options) {
  const BenchOptions &bench = options.bench;
  if (bench.saved.size() + options.mlirOpts.size() > 2)
    return badInput("bench compares two runs, but --compare and --mlir-opt "
                    "name more");
  size_t measured = bench.saved.size() == 2 ? 0 : toolchainsOf(options).size();
  if (!bench.outs.empty() && bench.outs.size() != measured)
    return badInput("give --out once for each toolchain that is timed, here " +
                    llvm::Twine(measured));
  if (bench.outs.size() == 2 && bench.outs[0] == bench.outs[1])
    return badInput("--out names " + bench.outs[0] +
                    " twice, so the second run would overwrite the first");
  return Error::success();
}

Error measureToolchains(const Options &options, std::vector<Timings> &runs) {
  OwnFiles files;
  timing::Timetable plan;
  if (Error error = makePlan(options, files).moveInto(plan))
    return error;
  std::vector<std::unique_ptr<Timer>> timers;
  for (const std::string &path : toolchainsOf(options)) {
    ToolchainOptions toolchain = options.toolchain;
    toolchain.mlirOpt = path == "linked" ? "" : path;
    auto create = path == "linked" ? createLinkedTimer : createExternalTimer;
    if (Error error = create(toolchain).moveInto(timers.emplace_back()))
      return error;
  }
  auto measured = measure(plan, timers, [&](unsigned repetition) {
    llvm::errs() << llvm::formatv(
        "phifuzz: timing {0} benchmarks, repetition {1} of {2}\n",
        plan.benchmarks.size(), repetition, plan.repetitions);
  });
  if (!measured)
    return measured.takeError();
  for (auto [path, timings] : llvm::zip(options.bench.outs, *measured))
    if (Error error = writeFile(path, formatJson(timings, std::nullopt)))
      return error;
  llvm::append_range(runs, *measured);
  return Error::success();
}

/// The saved runs, and then those that are measured now.
llvm::Expected<std::vector<Timings>> collectRuns(const Options &options) {
  if (Error error = checkUsage(options))
    return error;
  std::vector<Timings> runs;
  for (const std::string &path : options.bench.saved) {
    llvm::Expected<std::string> text = readFile(path);
    if (!text)
      return text.takeError();
    if (Error error = parseJson(*text, path).moveInto(runs.emplace_back()))
      return error;
  }
  if (runs.size() < 2)
    if (Error error = measureToolchains(options, runs))
      return error;
  return runs;
}

} // namespace

Status benchCommand(const Options &options) {
  std::vector<Timings> runs;
  if (Error error = collectRuns(options).moveInto(runs))
    return error;
  const Timings &last = runs.back();
  std::optional<timing::Comparison> comparison;
  if (runs.size() == 2) {
    comparison = compare(runs.front(), last);
    if (comparison->changes.empty())
      return badInput("the two runs share no pass, workload and size");
  }

  if (options.json) {
    llvm::outs() << formatJson(last, comparison);
  } else {
    printTimings(llvm::outs(), last);
    if (comparison)
      printComparison(llvm::outs() << '\n', *comparison, last);
  }
  auto isSlower = [](const Change &change) {
    return change.verdict == Change::Slower;
  };
  bool isFlagged = comparison ? llvm::any_of(comparison->changes, isSlower)
                              : !superlinearBenchmarks(last).empty();
  return options.strict && isFlagged ? ExitFinding : ExitDone;
}

} // namespace phifuzz::cli
