#include "harness/search/Explored.h"

namespace phifuzz {

void Explored::add(const Explored &other) {
  if (blocks.empty())
    stamp = other.stamp;
  if (stamp == other.stamp)
    blocks |= other.blocks;
  for (const auto &[firing, count] : other.firings)
    firings[firing] = std::max(firings[firing], count);
}

uint64_t Explored::countPatterns() const {
  uint64_t count = 0;
  llvm::StringRef last;
  for (const auto &[firing, cases] : firings)
    count += std::exchange(last, firing.pattern) != firing.pattern;
  return count;
}

} // namespace phifuzz
