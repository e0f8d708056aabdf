#include "harness/timing/Measure.h"

#include "core/Errors.h"
#include "generators/Choices.h"
#include "harness/timing/Statistics.h"

#include "llvm/Support/Chrono.h"
#include "llvm/Support/Threading.h"

#include <climits>
#include <unistd.h>

namespace phifuzz::timing {
namespace {

/// Allocates and follows pointers, as passes do.
void calibrate() {
  constexpr uint64_t keys = 2000;
  std::set<uint64_t> sorted;
  for (uint64_t key = 0; key < keys; ++key)
    sorted.insert(mixSeed(key, sorted.size()));
}

Sample medianOf(llvm::ArrayRef<Sample> samples) {
  auto onClock = [&](double Sample::*clock) {
    auto times = llvm::map_range(samples, std::mem_fn(clock));
    return median({times.begin(), times.end()});
  };
  return {onClock(&Sample::real), onClock(&Sample::cpu)};
}

Timings startTimings(const Timer &timer) {
  Timings timings = timer.describe();
  timings.date = llvm::formatv("{0:%Y-%m-%dT%H:%M:%S}+00:00",
                               llvm::sys::toUtcTime(std::time(nullptr)));
  char host[HOST_NAME_MAX + 1] = "";
  gethostname(host, HOST_NAME_MAX);
  timings.host = host;
  timings.cpus = llvm::hardware_concurrency().compute_thread_count();
  return timings;
}

llvm::Error takeSamples(const Timetable &plan, const Benchmark &benchmark,
                        llvm::ArrayRef<Load> loads, Timer &timer,
                        Timings &timings) {
  if (timings.skipped.contains(benchmark.name))
    return llvm::Error::success();
  Load only{benchmark.onlySize, 1};
  if (only.size > 0) {
    only.copies = std::max(plan.sizes.back() / only.size, 1U);
    loads = only;
  }
  llvm::Expected<std::vector<Sample>> samples = timer.time(benchmark, loads);
  if (!samples) {
    Problem problem = takeProblem(samples.takeError());
    if (problem.status == ExitBadInput && plan.needsEveryPass)
      return badInput(timings.toolchain +
                      " does not take the pipeline: " + problem.message);
    timings.benchmarks.erase(benchmark.name);
    timings.skipped[benchmark.name] = problem.message;
    return llvm::Error::success();
  }
  for (auto [load, sample] : llvm::zip(loads, *samples)) {
    Series &series = timings.benchmarks[benchmark.name][load.size];
    series.iterations = load.copies;
    series.samples.push_back(
        {sample.real / load.copies, sample.cpu / load.copies});
  }
  return llvm::Error::success();
}

} // namespace

llvm::Expected<std::vector<Timings>>
measure(const Timetable &plan, llvm::ArrayRef<std::unique_ptr<Timer>> timers,
        llvm::function_ref<void(unsigned)> starting) {
  // With as many ops in each sample, a linear pass meets the same caches and
  // as many interruptions at every size.
  std::vector<Load> loads;
  loads.reserve(plan.sizes.size());
  for (unsigned size : plan.sizes)
    loads.push_back({size, plan.sizes.back() / size});
  std::vector<Timings> all;
  for (const auto &timer : timers)
    all.push_back(startTimings(*timer));

  for (unsigned repetition = 1; repetition <= plan.repetitions; ++repetition) {
    starting(repetition);
    std::vector<Sample> calibrations;
    for (const Benchmark &benchmark : plan.benchmarks) {
      calibrations.push_back(timeOf(calibrate));
      for (auto [timer, timings] : llvm::zip(timers, all))
        if (llvm::Error error =
                takeSamples(plan, benchmark, loads, *timer, timings))
          return error;
    }
    for (Timings &timings : all)
      timings.calibration.samples.push_back(medianOf(calibrations));
  }
  for (const Timings &timings : all)
    if (timings.benchmarks.empty())
      return broken(timings.toolchain + " ran no benchmark; " +
                    timings.skipped.begin()->first + ": " +
                    timings.skipped.begin()->second);
  return all;
}

} // namespace phifuzz::timing
