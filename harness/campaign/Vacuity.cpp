#include "harness/campaign/Vacuity.h"

#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace phifuzz {

/// A pass that refuses this many cases, and takes none, does not work.
static constexpr uint64_t hopelessRefusals = 50;
/// At most. The odd case that can be compared is one in which the pass has only
/// tidied up, and says nothing of its real work.
static constexpr uint64_t changesPerCompared = 10;

bool awaitsComparison(const Tally &run, llvm::ArrayRef<PassStep> asked) {
  return llvm::any_of(asked, [&](const PassStep &step) {
    return run["compared/" + step.name] == 0;
  });
}

std::optional<Vacuity> findVacuity(const Tally &run,
                                   llvm::ArrayRef<PassStep> asked) {
  std::map<std::string, Tally::OfPass> passes = run.byPass();
  auto reasons = run.commonReasons();
  std::string commonest =
      reasons.empty() ? "" : "; most often: " + reasons.front().second;
  uint64_t cases = run["cases"];
  for (const PassStep &step : asked)
    if (const Tally::OfPass &pass = passes[step.name];
        pass.ran == 0 && pass.refused > 0)
      return Vacuity{
          formatv("{0} failed on each of the {1} cases that it got{2}",
                  step.name, pass.refused, commonest),
          true};
  for (const PassStep &step : asked) {
    const Tally::OfPass &pass = passes[step.name];
    if (pass.ran == 0)
      return Vacuity{formatv("{0} ran to its end on none of {1} cases{2}",
                             formatPasses(step), cases, commonest)};
    if (pass.changed == 0)
      return Vacuity{formatv("{0} changed none of the {1} cases that it got",
                             step.name, pass.ran)};
    if (pass.compared * changesPerCompared < pass.changed)
      return Vacuity{formatv("only {0} of the {1} cases that {2} changed could "
                             "be compared{3}",
                             pass.compared, pass.changed, step.name,
                             commonest)};
  }
  for (const auto &[name, pass] : passes)
    if (pass.ran == 0 && pass.refused >= hopelessRefusals &&
        (name != stage::serialize || run["executed/spirv"] == 0))
      return Vacuity{formatv("{0} failed on each of the {1} cases that it got",
                             name, pass.refused)};
  if (run[Verdict::Ok] == 0 ||
      (run["executed/compared"] == 0 && run[Verdict::Inconclusive] > cases / 2))
    return Vacuity{formatv("none of {0} cases was checked and right{1}", cases,
                           commonest)};
  return std::nullopt;
}

} // namespace phifuzz
