#include "harness/search/Curiosity.h"

#include "llvm/Support/xxhash.h"

#include <cmath>

namespace phifuzz {

/// What each use leaves of the earlier ones: about the last fifty count.
static constexpr float fading = 0.98F;

Curiosity::Record &Curiosity::recordOf(llvm::StringRef feature) const {
  return records[llvm::xxh3_64bits(feature) % recordCount];
}

void Curiosity::observe(llvm::ArrayRef<std::string> features, size_t novelty) {
  // The rarest features of a case are the likeliest cause of its novelty.
  double rarity = 0;
  for (const std::string &feature : features)
    rarity += 1 / (recordOf(feature).uses + 1);
  double credit = std::log2(1 + novelty) / rarity;
  for (const std::string &feature : features) {
    Record &record = recordOf(feature);
    record.recentCredit = record.recentCredit * fading + credit / ++record.uses;
    record.recentUses = record.recentUses * fading + 1;
    record.boredom = 1 - (record.recentCredit + 1) / (record.recentUses + 1);
  }
}

double Curiosity::appealOf(llvm::ArrayRef<std::string> features,
                           const FeatureWeights *weights) const {
  double appeal = 0;
  for (const std::string &feature : features) {
    double weight = weights ? weights->lookup(feature) : 0;
    appeal += (1 - recordOf(feature).boredom) * (weight > 0 ? weight : 1);
  }
  return appeal;
}

} // namespace phifuzz
