#include "harness/timing/Tables.h"

#include "harness/report/Text.h"

using llvm::formatv;

namespace phifuzz::timing {
namespace {

constexpr double nanosecondsInMillisecond = 1e6;

size_t longestName(const Timings &timings) {
  size_t longest = 0;
  for (const auto &[name, bySize] : timings.benchmarks)
    longest = std::max(longest, name.size());
  return longest;
}

void printName(llvm::raw_ostream &out, llvm::StringRef name, size_t width) {
  out << llvm::left_justify(printable(name), width);
}

void printTime(llvm::raw_ostream &out, double nanoseconds) {
  out << formatv("{0,11:f3}", nanoseconds / nanosecondsInMillisecond);
}

const char *nameOfClock(bool isCpuClock) {
  return isCpuClock ? "CPU time" : "real time";
}

} // namespace

std::vector<std::string> superlinearBenchmarks(const Timings &timings) {
  std::vector<std::string> names;
  for (const auto &[name, bySize] : timings.benchmarks)
    if (std::optional<Growth> growth = fitGrowth(bySize, timings.resolution);
        growth && growth->isFasterThanProgram)
      names.push_back(name);
  return names;
}

void printTimings(llvm::raw_ostream &out, const Timings &timings) {
  size_t width = longestName(timings);
  // Each of a user's files has a size of its own.
  bool showsSizes = llvm::any_of(timings.benchmarks, [&](const auto &entry) {
    return !llvm::equal(
        llvm::make_first_range(entry.second),
        llvm::make_first_range(timings.benchmarks.begin()->second));
  });
  out << printable(timings.toolchain) << ": the median "
      << nameOfClock(timings.hasCpuClock) << " in ms, by ops in the program\n";
  printName(out, "pass/workload", width);
  for (const auto &[size, series] : timings.benchmarks.begin()->second)
    out << (showsSizes ? "        ops       time"
                       : formatv("{0,11}", size).str());
  out << "  noise  exponent\n";
  for (const auto &[name, bySize] : timings.benchmarks) {
    printName(out, name, width);
    double noise = 0;
    for (const auto &[size, series] : bySize) {
      Estimate time = estimate(series, &Sample::cpu, timings.resolution);
      if (showsSizes)
        out << formatv("{0,11}", size);
      printTime(out, time.median);
      noise = std::max(noise, time.noise);
    }
    out << formatv("{0,7:P0}", noise);
    if (std::optional<Growth> growth = fitGrowth(bySize, timings.resolution))
      out << formatv("{0,6:f2} ±{1:f2}{2}", growth->exponent, growth->error,
                     growth->isFasterThanProgram ? "  SUPERLINEAR" : "");
    out << '\n';
  }
  for (const auto &[name, reason] : timings.skipped)
    out << printable("skipped " + name + ": " + reason) << '\n';
  std::vector<std::string> flagged = superlinearBenchmarks(timings);
  out << formatv("{0} of {1} grow faster than the program", flagged.size(),
                 timings.benchmarks.size())
      << (flagged.empty() ? "" : ": ") << printable(llvm::join(flagged, ", "))
      << "\n";
}

void printComparison(llvm::raw_ostream &out, const Comparison &comparison,
                     const Timings &after) {
  constexpr const char *marks[] = {"", "  SLOWER", "  FASTER"};
  constexpr const char *doubts[] = {"", "too few --repetitions",
                                    "too short to tell; raise --sizes",
                                    "the samples overlap; raise --repetitions",
                                    "the machine's own time changed too"};
  size_t width = longestName(after);
  out << "From " << printable(comparison.baseline) << " to "
      << printable(after.toolchain) << ": the median "
      << nameOfClock(comparison.usesCpuClock) << " in ms\n";
  printName(out, "pass/workload", width);
  out << "    ops     before      after  change  noise\n";
  unsigned counts[std::size(marks)] = {};
  unsigned undecided = 0;
  std::vector<double> noises;
  for (const Change &change : comparison.changes) {
    printName(out, change.benchmark, width);
    out << formatv("{0,7}", change.size);
    printTime(out, change.before);
    printTime(out, change.after);
    out << llvm::format("%+7.0f%%", 100 * change.share())
        << formatv("{0,7:P0}{1}", change.noise, marks[change.verdict]);
    if (change.doubt != Change::None)
      out << (change.share() > 0 ? "  slower? " : "  faster? ")
          << doubts[change.doubt];
    out << '\n';
    ++(change.doubt == Change::None ? counts[change.verdict] : undecided);
    noises.push_back(change.noise);
  }
  out << formatv(
             "{0} slower, {1} faster, {2} undecided, {3} within their noise "
             "or {4:P0}. The median noise is {5:P0}, and the machine's own "
             "time changed by ",
             counts[Change::Slower], counts[Change::Faster], undecided,
             counts[Change::Same], leastChange, median(noises))
      << llvm::format("%+.0f%%\n", 100 * comparison.drift);
}

} // namespace phifuzz::timing
