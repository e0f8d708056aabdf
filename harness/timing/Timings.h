#pragma once

#include <map>
#include <string>
#include <vector>

namespace phifuzz::timing {

/// The times of one run of a pass, in nanoseconds.
struct Sample {
  double real = 0;
  double cpu = 0;
};

/// The repetitions of one benchmark at one size.
struct Series {
  /// The runs of the pass that each sample is the mean of.
  unsigned iterations = 1;
  std::vector<Sample> samples;
};

/// What one toolchain showed in one run of `bench`.
struct Timings {
  std::string toolchain;
  /// When and where it was measured.
  std::string date;
  std::string host;
  unsigned cpus = 0;
  /// Without one, `Sample::cpu` repeats the real time.
  bool hasCpuClock = true;
  /// The step of the clock, in nanoseconds.
  double resolution = 1;
  /// A fixed computation without MLIR, timed between the benchmarks. It shows
  /// how fast the machine was.
  Series calibration;
  /// By `pass/workload`, and then by size.
  std::map<std::string, std::map<unsigned, Series>> benchmarks;
  /// The benchmarks that could not be timed, each with the reason.
  std::map<std::string, std::string> skipped;
};

} // namespace phifuzz::timing
