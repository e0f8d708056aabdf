#include "harness/search/Steering.h"

#include <cmath>

using llvm::StringRef;

namespace phifuzz {
namespace {

/// A feature is drawn half as often when this share of its cases is set back.
constexpr double halvingRisk = 0.012;
constexpr double lowestWeight = 0.002;
/// Harmless uses that every feature starts with.
constexpr double priorUses = 20;
/// One setback is no verdict: a rare feature would get no second chance.
constexpr double forgivenBlame = 1;
constexpr double hitsSharedAnew = 12;
/// In natural-log odds: what it is worth that blame names a feature's pass.
constexpr double evidenceOfPass = 2;

StringRef subjectOf(StringRef feature) { return feature.split('/').first; }

std::string groupOf(StringRef feature) {
  auto [subject, detail] = feature.split('/');
  if (detail.empty() || !subject.contains('.') ||
      subject.starts_with("transform."))
    return "";
  return (subject.split('.').first + ".*/" + detail).str();
}

/// The features, and the group of each that is an op's: `math.*/f64` for
/// `math.sin/f64`. Many bugs are those of a type in a whole dialect.
std::vector<std::string> withGroups(llvm::ArrayRef<std::string> features) {
  std::vector<std::string> all = features;
  for (StringRef feature : features)
    // Sorted features have few groups that recur far apart.
    if (std::string group = groupOf(feature);
        !group.empty() &&
        !llvm::is_contained(llvm::drop_begin(all, features.size()), group))
      all.push_back(std::move(group));
  return all;
}

} // namespace

double evidenceAgainst(double with, double hits, double usual) {
  double share = with / hits;
  if (share <= usual)
    return 0;
  double evidence = with * std::log(share / usual);
  if (share < 1)
    evidence += (hits - with) * std::log((1 - share) / (1 - usual));
  return evidence;
}

void Steering::observe(llvm::ArrayRef<std::string> own,
                       llvm::ArrayRef<Setback> setbacks) {
  std::vector<std::string> features = withGroups(own);
  ++records[""].uses;
  for (const std::string &feature : features)
    ++records[feature].uses;
  for (const Setback &setback : setbacks)
    note(features, setback);
}

void Steering::note(llvm::ArrayRef<std::string> features,
                    const Setback &setback) {
  Cause &cause = causes[setback.cause];
  ++cause.hits;
  for (const std::string &feature : features)
    ++cause.hitsWith[feature];

  // When blame names an op, it is that op or the pass: whichever is the rarer.
  bool hasOp = llvm::any_of(features, [&](StringRef feature) {
    return subjectOf(feature) == setback.op;
  });
  auto isOfOp = [&](StringRef feature) {
    StringRef subject = subjectOf(feature);
    return subject == setback.op ||
           (subject.consume_back("*") &&
            StringRef(setback.op).starts_with(subject));
  };
  Hit hit{.severity = setback.severity};
  for (StringRef feature : features)
    if ((!hasOp || isOfOp(feature) || subjectOf(feature) == setback.pass) &&
        !llvm::is_contained(setback.spared, feature))
      hit.suspects.emplace_back(
          feature,
          !hasOp && subjectOf(feature) == setback.pass ? evidenceOfPass : 0);
  if (cause.hits > hitsSharedAnew) {
    cause.early.clear();
    return share(hit, cause);
  }
  cause.early.push_back(std::move(hit));
  for (Hit &each : cause.early)
    share(each, cause);
}

/// By how likely each suspect is to be the cause.
void Steering::share(Hit &hit, const Cause &cause) {
  std::vector<double> odds;
  odds.reserve(hit.suspects.size());
  double cases = records[""].uses;
  for (const auto &[feature, prior] : hit.suspects)
    odds.push_back(prior + evidenceAgainst(cause.hitsWith.lookup(feature),
                                           cause.hits,
                                           records[feature].uses / cases));
  double highest = odds.empty() ? 0 : std::ranges::max(odds);
  double total = 0;
  for (double &value : odds)
    total += value = std::exp(value - highest);
  hit.shares.resize(odds.size());
  for (auto [suspect, value, part] :
       llvm::zip(hit.suspects, odds, hit.shares)) {
    double old = std::exchange(part, hit.severity * value / total);
    records[suspect.first].blame += part - old;
  }
}

FeatureWeights Steering::weights() const {
  FeatureWeights weights;
  for (const auto &[feature, record] : records) {
    double ratio = std::max(record.blame - forgivenBlame, 0.0) /
                   (record.uses + priorUses) / halvingRisk;
    if (double weight = 1 / (1 + ratio * ratio); weight < 0.95)
      weights[feature] = std::max(weight, lowestWeight);
  }
  for (StringRef feature : records.keys())
    if (double shared = weights.lookup(groupOf(feature)); shared > 0) {
      double &own = weights.try_emplace(feature, 1).first->second;
      own = std::min(own, shared);
    }
  return weights;
}

} // namespace phifuzz
