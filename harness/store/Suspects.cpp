#include "harness/store/Suspects.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

namespace phifuzz {
namespace {

struct Counts {
  double cases = 0, failures = 0;
};

/// The logarithm of how much likelier an op's failures are at its own rate than
/// at the rate of all cases, both taken as Poisson's.
double surprise(Counts op, Counts all) {
  double expected = op.cases * all.failures / all.cases;
  if (op.failures <= expected)
    return 0;
  return op.failures * std::log(op.failures / expected) - op.failures +
         expected;
}

/// Among the cases that have no suspect yet.
std::string mostSuspectOp(llvm::ArrayRef<bundle::Outcome> outcomes,
                          llvm::ArrayRef<std::string> suspects) {
  Counts all;
  std::map<llvm::StringRef, Counts> ops;
  for (auto [outcome, suspect] : llvm::zip(outcomes, suspects)) {
    bool failed = outcome.verdict == bundle::Verdict::Differs;
    if (!suspect.empty() ||
        (!failed && outcome.verdict != bundle::Verdict::Agrees))
      continue;
    auto count = [&](Counts &counts) {
      ++counts.cases;
      counts.failures += failed;
    };
    count(all);
    for (const std::string &name : outcome.subject.opNames)
      count(ops[name]);
  }
  // Among so many ops, one is this surprising by chance.
  double highest = std::log(ops.size() + 1.0);
  llvm::StringRef best;
  for (auto [name, counts] : ops)
    if (double score = surprise(counts, all); score > highest)
      std::tie(best, highest) = std::pair(name, score);
  return best.str();
}

} // namespace

std::vector<std::string>
findSuspects(llvm::ArrayRef<bundle::Outcome> outcomes) {
  std::vector<std::string> suspects(outcomes.size());
  auto accuse = [&](auto choose) {
    for (auto [outcome, suspect] : llvm::zip(outcomes, suspects))
      if (outcome.verdict == bundle::Verdict::Differs && suspect.empty())
        suspect = choose(outcome.subject);
  };
  accuse([](const bundle::Subject &subject) { return subject.soleSuspect; });
  for (std::string op; !(op = mostSuspectOp(outcomes, suspects)).empty();)
    accuse([&](const bundle::Subject &subject) {
      return llvm::is_contained(subject.opNames, op) ? op : "";
    });
  return suspects;
}

} // namespace phifuzz
