#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace phifuzz {

/// A pattern that rewrote an op, or a pass that ran on one.
struct Firing {
  /// The same in every process.
  uint64_t key() const;
  auto operator<=>(const Firing &) const = default;

  /// First, so that a sorted list keeps a pattern's firings together. Empty for
  /// the pass itself.
  std::string pattern;
  std::string pass;
  std::string op;
  /// Of the op's first operand and first result, without their extents.
  std::string types;
};

/// What one case made the compiler do.
struct Reach {
  /// The blocks that no earlier case has run, by numbers that are the same in
  /// every process.
  std::vector<uint32_t> newBlocks;
  /// The key of each of its firings, once.
  std::vector<uint64_t> firings;
  /// Those among them that this sandbox has not reported before.
  std::vector<Firing> introduced;
};

void fields(auto &visit, Firing &x) { visit(x.pattern, x.pass, x.op, x.types); }
void fields(auto &visit, Reach &x) {
  visit(x.newBlocks, x.firings, x.introduced);
}

} // namespace phifuzz
