// Each stage of a case alone. A stage is timed by the meter, so whatever it
// takes to get there is left out.

#include "bench/Workload.h"
#include "core/Meter.h"
#include "harness/compile/Ir.h"
#include "oracles/spirv/Validator.h"

using llvm::ArrayRef;
using llvm::StringRef;

namespace phifuzz::bench {
namespace {

/// Times `cost` while `work` is done with each item.
template <typename Items>
void timeCost(benchmark::State &state, Cost cost, const Items &items,
              auto work) {
  timeRounds(state, items.size(), [&] {
    std::chrono::nanoseconds before = readMeter(cost);
    for (const auto &item : items)
      work(item);
    return std::chrono::duration<double>(readMeter(cost) - before).count();
  });
}

std::vector<Sample> withBinaries(Workload &workload) {
  std::vector<Sample> lowered = workload.samples();
  llvm::erase_if(lowered, [](const Sample &sample) {
    return sample.trace.binaries.empty();
  });
  return lowered;
}

std::unique_ptr<Baseline> baselineOf(const Sample &sample) {
  return orExit(
      Baseline::create(sample.testCase, sample.trace.source.get(),
                       {.narrowIndex = !sample.trace.binaries.empty()}));
}

/// The parts of a pipeline, in their order.
enum Group { Optimise, Convert, OnSpirv };

Group groupOf(const PassStep &step, Group previous) {
  if (llvm::is_contained(step.anchors, "spirv.module"))
    return OnSpirv;
  return StringRef(step.name).ends_with("-to-spirv") ? Convert : previous;
}

/// For each sample that has such passes, a case of those and of their input.
std::vector<Case> casesOf(Group wanted, ArrayRef<Sample> samples) {
  std::vector<Case> cases;
  for (const Sample &sample : samples) {
    const Trace &trace = sample.trace;
    Pipeline passes;
    Ir input = trace.source;
    Group group = Optimise;
    for (auto [step, output] : llvm::zip(trace.pipeline, trace.stages)) {
      group = groupOf(step, group);
      if (group < wanted)
        input = output;
      else if (group == wanted)
        passes.push_back(step);
    }
    if (!passes.empty())
      cases.push_back({.program = printGeneric(input.get()),
                       .pipeline = formatPipeline(passes)});
  }
  return cases;
}

void addCompiler(Workload &workload) {
  auto compile = [&](const Case &testCase, bool roundTrips = false) {
    orExit(workload.sandbox().toolchain().compile(testCase,
                                                  {.roundTrips = roundTrips}));
  };
  for (Cost cost :
       {Cost::Parse, Cost::Verify, Cost::Serialize, Cost::RoundTrips})
    add("stage/" + nameOf(cost), [=, &workload](benchmark::State &state) {
      timeCost(state, cost,
               cost == Cost::Serialize ? withBinaries(workload)
                                       : workload.samples().vec(),
               [&](const Sample &sample) {
                 compile(sample.testCase, cost == Cost::RoundTrips);
               });
    });
  const std::pair<Group, StringRef> groups[] = {
      {Optimise, "optimise"}, {Convert, "convert"}, {OnSpirv, "spirv"}};
  for (auto [group, name] : groups)
    add("stage/passes/" + name, [=, &workload](benchmark::State &state) {
      timeCost(state, Cost::Passes, casesOf(group, workload.samples()),
               compile);
    });
}

/// The machine on a binary, or on IR. The counters say whether each comparison
/// met as many distinct inputs as a baseline asks for.
void timeComparison(benchmark::State &state, Workload &workload,
                    bool hasBinary) {
  double comparisons = 0, inputs = 0, complete = 0;
  std::vector<Sample> samples = workload.samples();
  llvm::erase_if(samples, [&](const Sample &sample) {
    return sample.trace.binaries.empty() == hasBinary;
  });
  timeCost(state, Cost::Compare, samples, [&](const Sample &sample) {
    Comparison comparison = baselineOf(sample)->compare(
        sample.trace.result.get(), sample.trace.binaries);
    ++comparisons;
    inputs += comparison.agreements;
    complete += comparison.agreements >= BaselineOptions().inputSets;
  });
  state.counters["inputs"] = inputs / std::max(comparisons, 1.0);
  state.counters["share_with_all_inputs"] =
      complete / std::max(comparisons, 1.0);
}

} // namespace

void addStages(Workload &workload) {
  add("stage/generate", [&](benchmark::State &state) {
    CaseSource source = sourceOf("kernel", usualSize);
    timeCost(state, Cost::Generate, workload.samples(),
             [&](const Sample &sample) { source.generate(sample.index); });
  });
  addCompiler(workload);
  add("stage/validate", [&](benchmark::State &state) {
    timeCost(state, Cost::Validate, withBinaries(workload),
             [](const Sample &sample) {
               for (const Binary &binary : sample.trace.binaries)
                 spirv::validate(binary.words);
             });
  });
  add("stage/reference", [&](benchmark::State &state) {
    timeCost(state, Cost::Reference, workload.samples(), baselineOf);
  });
  for (bool hasBinary : {true, false})
    add(hasBinary ? "stage/machine/spirv" : "stage/machine/mlir",
        [=, &workload](benchmark::State &state) {
          timeComparison(state, workload, hasBinary);
        });
}

void addDrivers(Workload &workload, const Drivers &drivers) {
  for (const std::unique_ptr<Driver> &driver : drivers)
    add("stage/driver/" + driver->name(), [&](benchmark::State &state) {
      std::vector<Sample> samples = withBinaries(workload);
      llvm::erase_if(samples, [&](const Sample &sample) {
        return !driver->whyUnsupported(sample.trace.binaries[0].words).empty();
      });
      timeCost(state, Cost::Drivers, samples, [&](const Sample &sample) {
        baselineOf(sample)->compare(sample.trace.result.get(),
                                    sample.trace.binaries, *driver);
      });
    });
}

} // namespace phifuzz::bench
