#pragma once

#include "harness/timing/Timings.h"

#include <optional>

namespace phifuzz::timing {

/// A series in a few numbers that one disturbed sample does not move.
struct Estimate {
  double median;
  /// The range of the samples. The outer quarters are left out.
  double fastest;
  double slowest;
  /// The spread of the samples as a share of the median: their standard
  /// deviation, estimated from the median deviation. At least a step of the
  /// clock.
  double noise;
};

/// The series has a sample. `resolution` is as in `Timings`.
Estimate estimate(const Series &series, double Sample::*clock,
                  double resolution);

double median(std::vector<double> values);

/// How the time of a pass grows: as size to the power of `exponent`.
struct Growth {
  double exponent;
  /// How far the noise could move the exponent.
  double error;
  bool isFasterThanProgram;
};

/// Fits the larger half of the sizes, since fixed costs hide growth in small
/// programs. Nothing for a single size.
std::optional<Growth> fitGrowth(const std::map<unsigned, Series> &bySize,
                                double resolution);

/// One benchmark at one size, in two runs.
struct Change {
  enum Verdict { Same, Slower, Faster };
  /// Why a change that is beyond the noise is not called slower or faster.
  enum Doubt { None, FewSamples, TooShort, Overlap, Machine };

  std::string benchmark;
  unsigned size;
  double before;
  double after;
  /// Of both runs together, as a share.
  double noise;
  Verdict verdict = Same;
  Doubt doubt = None;

  double share() const { return after / before - 1; }
};

/// Hundreds of benchmarks are compared at once, and none is to be flagged by
/// chance. The layout of memory alone moves some by a tenth between processes.
constexpr double leastChange = 0.15;

struct Comparison {
  std::string baseline;
  /// CPU times are compared if both runs have them, and else real times.
  bool usesCpuClock;
  /// The share by which the machine itself was slower in the second run.
  double drift;
  /// For all that both runs have.
  std::vector<Change> changes;
};

Comparison compare(const Timings &before, const Timings &after);

} // namespace phifuzz::timing
