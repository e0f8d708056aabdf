#include "harness/timing/Statistics.h"

#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <cmath>

namespace phifuzz::timing {
namespace {

/// For normal samples, the standard deviation over the median deviation.
constexpr double deviationsPerMedianDeviation = 1.4826;

/// Larger programs miss more caches, and sorting adds a logarithm. Over a
/// fourfold size this exponent allows for 1.7 times the time of each op.
constexpr double harmlessExponent = 1.4;

constexpr double noisesInChange = 3;
/// In nanoseconds of one sample. What other processes leave in the caches can
/// make a difference of this much, and the same one in each repetition.
constexpr double leastDifference = 5e5;
/// Fewer samples say nothing of their noise.
constexpr size_t leastSamples = 3;

/// `samples` is the lower count of the two runs, and `iterations` what one
/// sample of the second covers.
void judge(Change &change, const Estimate &before, const Estimate &after,
           size_t samples, double iterations, double drift) {
  bool isSlower = after.median > before.median;
  const Estimate &slow = isSlower ? after : before;
  const Estimate &quick = isSlower ? before : after;
  double margin = 1 + std::max(leastChange, noisesInChange * change.noise);
  double machine = std::max(1.0, isSlower ? 1 + drift : 1 / (1 + drift));
  if (slow.median <= quick.median * margin)
    return;
  if (samples < leastSamples)
    change.doubt = Change::FewSamples;
  else if ((slow.median - quick.median) * iterations <= leastDifference)
    change.doubt = Change::TooShort;
  else if (slow.fastest <= quick.slowest)
    change.doubt = Change::Overlap;
  else if (slow.median <= quick.median * margin * machine)
    change.doubt = Change::Machine;
  else
    change.verdict = isSlower ? Change::Slower : Change::Faster;
}

} // namespace

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

Estimate estimate(const Series &series, double Sample::*clock,
                  double resolution) {
  // A time below one step of the clock reads as zero.
  double step = resolution / series.iterations;
  std::vector<double> times;
  times.reserve(series.samples.size());
  for (const Sample &sample : series.samples)
    times.push_back(std::max(sample.*clock, step));
  double middle = median(times);
  std::ranges::sort(times);
  size_t extremes = times.size() / 4;
  double fastest = times[extremes];
  double slowest = times[times.size() - 1 - extremes];
  for (double &time : times)
    time = std::abs(time - middle);
  double spread = deviationsPerMedianDeviation * median(times);
  return {middle, fastest, slowest, std::max(spread, step) / middle};
}

std::optional<Growth> fitGrowth(const std::map<unsigned, Series> &bySize,
                                double resolution) {
  if (bySize.size() < 2)
    return std::nullopt;
  size_t count = std::max<size_t>(2, (bySize.size() + 1) / 2);
  auto fitted = llvm::drop_begin(bySize, bySize.size() - count);
  double centre = 0;
  for (const auto &[size, series] : fitted)
    centre += std::log(size) / count;

  // Least squares on logarithms, in which a share of noise is a distance.
  double squares = 0;
  double products = 0;
  double variance = 0;
  bool knowsNoise = true;
  for (const auto &[size, series] : fitted) {
    Estimate time = estimate(series, &Sample::cpu, resolution);
    double distance = std::log(size) - centre;
    squares += distance * distance;
    products += distance * std::log(time.median);
    variance += std::pow(distance * time.noise, 2);
    knowsNoise &= series.samples.size() >= leastSamples;
  }
  double exponent = products / squares;
  double error = std::sqrt(variance) / squares;
  bool takesLong =
      estimate(bySize.rbegin()->second, &Sample::cpu, resolution).median >
      2 * leastDifference;
  return Growth{exponent, error,
                knowsNoise && takesLong && exponent - error > harmlessExponent};
}

Comparison compare(const Timings &before, const Timings &after) {
  bool usesCpuClock = before.hasCpuClock && after.hasCpuClock;
  double Sample::*clock = usesCpuClock ? &Sample::cpu : &Sample::real;
  double drift = estimate(after.calibration, clock, 1).median /
                     estimate(before.calibration, clock, 1).median -
                 1;
  Comparison comparison{before.toolchain, usesCpuClock, drift, {}};
  for (const auto &[name, bySize] : after.benchmarks) {
    auto old = before.benchmarks.find(name);
    for (const auto &[size, second] : bySize) {
      if (old == before.benchmarks.end() || !old->second.contains(size))
        continue;
      const Series &first = old->second.at(size);
      Estimate was = estimate(first, clock, before.resolution);
      Estimate is = estimate(second, clock, after.resolution);
      Change change{name, size, was.median, is.median,
                    std::hypot(was.noise, is.noise)};
      judge(change, was, is,
            std::min(first.samples.size(), second.samples.size()),
            second.iterations, drift);
      comparison.changes.push_back(change);
    }
  }
  return comparison;
}

} // namespace phifuzz::timing
