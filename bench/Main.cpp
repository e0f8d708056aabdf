// The benchmarks of phifuzz itself. `scripts/benchmarks` makes tables of them.

#include "bench/Workload.h"
#include "core/Meter.h"
#include "harness/sandbox/Child.h"

using namespace phifuzz;

static constexpr unsigned defaultCases = 200;

int main(int argc, char **argv) {
  benchmark::Initialize(&argc, argv, [] {
    benchmark::PrintDefaultHelp();
    std::printf("          [--cases=<cases in one round, by default %u>]\n",
                defaultCases);
  });
  unsigned cases = defaultCases;
  for (llvm::StringRef argument : llvm::ArrayRef(argv + 1, argc - 1))
    if (llvm::StringRef number = argument; !number.consume_front("--cases=") ||
                                           number.getAsInteger(10, cases) ||
                                           cases == 0) {
      llvm::errs() << "phifuzz-benchmarks: bad argument '" << argument
                   << "'; --help lists the options\n";
      return 2;
    }

  startMeter();
  adoptOrphans();
  // A machine without Vulkan has no drivers to measure.
  Drivers drivers =
      llvm::expectedToOptional(findDrivers({}, std::chrono::seconds(20)))
          .value_or(Drivers());
  bench::Workload workload(cases);
  bench::addStages(workload);
  bench::addDrivers(workload, drivers);
  bench::addCases(workload);
  bench::addChain(workload);
  bench::addReductions(workload);
  bench::addScaling(workload);
  bench::addFaults(workload);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
