#include "bench/Workload.h"

namespace phifuzz::bench {

const llvm::ExitOnError orExit("phifuzz-benchmarks: ");

CaseSource sourceOf(llvm::StringRef generator, unsigned size) {
  CaseSource source{.seed = 1, .options = {.size = size}};
  orExit(source.selectGenerators({generator.str()}));
  return source;
}

Sandbox &Workload::sandbox() {
  if (!box)
    box = orExit(Sandbox::create({}, {"none"}));
  return *box;
}

llvm::ArrayRef<Sample> Workload::samples(unsigned size) {
  std::vector<Sample> &found = samplesBySize[size];
  size_t wanted = size > usualSize ? llvm::divideCeil(cases, 2) : cases;
  CaseSource source = sourceOf("kernel", size);
  for (uint64_t index = 0; found.size() < wanted; ++index) {
    Case testCase = source.generate(index).testCase;
    auto outcome = llvm::expectedToOptional(sandbox().examine(testCase, {}));
    if (!outcome || outcome->verdict != Verdict::Ok)
      continue;
    Trace trace =
        orExit(sandbox().toolchain().compile(testCase, {.keepStages = true}));
    found.push_back({index, std::move(testCase), std::move(trace)});
  }
  sandbox().rest();
  return found;
}

benchmark::internal::Benchmark *
add(const llvm::Twine &name, std::function<void(benchmark::State &)> run) {
  return benchmark::RegisterBenchmark(name.str().c_str(), std::move(run))
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

void timeRounds(benchmark::State &state, size_t count,
                llvm::function_ref<double()> round) {
  if (count == 0)
    return state.SkipWithError("no case has this stage");
  while (state.KeepRunningBatch(count))
    state.SetIterationTime(round());
}

} // namespace phifuzz::bench
