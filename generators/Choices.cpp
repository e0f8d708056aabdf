#include "generators/Choices.h"

#include "llvm/Support/xxhash.h"

#include <algorithm>

namespace phifuzz {

// SplitMix64. The standard library's distributions differ between
// implementations, so they cannot keep a seed's promise.
static constexpr uint64_t goldenGamma = 0x9e3779b97f4a7c15;

static uint64_t scramble(uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

uint64_t mixSeed(uint64_t first, uint64_t second) {
  return scramble(scramble(first + goldenGamma) + second);
}

Choices::Choices(uint64_t seed, const FeatureWeights *weights)
    : state(scramble(seed)), swarmSalt(bits()),
      swarmShare(pick({0.25, 0.5, 0.5, 0.8})), weights(weights) {}

uint64_t Choices::bits() { return scramble(state += goldenGamma); }

uint64_t Choices::below(uint64_t bound) { return bits() % bound; }

int64_t Choices::between(int64_t low, int64_t high) {
  uint64_t count = static_cast<uint64_t>(high) - low + 1;
  return low + (count ? below(count) : bits());
}

bool Choices::take(llvm::StringRef feature) {
  return takeWithChance(feature, swarmShare);
}

bool Choices::takeCommon(llvm::StringRef feature) {
  return takeWithChance(feature, 1);
}

bool Choices::takeWithChance(llvm::StringRef feature, double chance) {
  double draw =
      (scramble(llvm::xxh3_64bits(feature) ^ swarmSalt) >> 11) * 0x1p-53;
  if (weights)
    if (auto weight = weights->find(feature); weight != weights->end())
      chance *= weight->second;
  if (draw >= chance)
    return false;
  taken.insert(feature);
  return true;
}

std::vector<std::string> Choices::features() const {
  std::vector<std::string> names(taken.keys().begin(), taken.keys().end());
  std::ranges::sort(names);
  return names;
}

} // namespace phifuzz
