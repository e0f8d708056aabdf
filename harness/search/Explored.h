#pragma once

#include "harness/coverage/Reach.h"

#include "llvm/ADT/BitVector.h"

#include <map>

namespace phifuzz {

/// All that a campaign has reached in one build of the compiler.
struct Explored {
  /// Adding the same twice changes nothing, so of two counts the higher stays.
  /// The blocks of another build are left out.
  void add(const Explored &other);

  /// The patterns that have fired, in whatever pass and on whatever types.
  uint64_t countPatterns() const;

  /// As `Blocks::stamp`.
  uint64_t stamp = 0;
  /// Whether each block has run.
  llvm::BitVector blocks;
  /// The number of cases with each firing.
  std::map<Firing, uint64_t> firings;
};

} // namespace phifuzz
