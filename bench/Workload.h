#pragma once

#include "harness/sandbox/Sandbox.h"
#include "harness/search/CaseSource.h"

#include <benchmark/benchmark.h>

namespace phifuzz::bench {

extern const llvm::ExitOnError orExit;

/// The size that the stages and the chain of processes are measured at.
constexpr unsigned usualSize = 100;

/// The same cases in every run.
CaseSource sourceOf(llvm::StringRef generator, unsigned size);

/// A case that has no finding, and so is safe to compile in this process.
struct Sample {
  uint64_t index;
  Case testCase;
  /// With its stages.
  Trace trace;
};

/// What the benchmarks share. Each part is made when it is first needed.
class Workload {
public:
  explicit Workload(unsigned cases) : cases(cases) {}

  /// Without drivers.
  Sandbox &sandbox();
  /// The first kernels of that size that are `ok`; fewer of large ones.
  llvm::ArrayRef<Sample> samples(unsigned size = usualSize);

  /// How many cases one repetition goes through.
  const unsigned cases;

private:
  std::unique_ptr<Sandbox> box;
  std::map<unsigned, std::vector<Sample>> samplesBySize;
};

/// Registers a benchmark that reports its own time. That is always CPU time,
/// of all the processes that take part.
benchmark::internal::Benchmark *
add(const llvm::Twine &name, std::function<void(benchmark::State &)> run);

/// Repeats `round`, which goes through `count` cases and gives its CPU seconds.
/// An iteration is one case.
void timeRounds(benchmark::State &state, size_t count,
                llvm::function_ref<double()> round);

void addStages(Workload &workload);
void addDrivers(Workload &workload, const Drivers &drivers);
void addCases(Workload &workload);
void addChain(Workload &workload);
void addReductions(Workload &workload);
void addScaling(Workload &workload);
void addFaults(Workload &workload);

} // namespace phifuzz::bench
