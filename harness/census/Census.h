#pragma once

#include "generators/Generator.h"

#include <set>

namespace phifuzz::census {

/// One form of an op, a pass or one of its options, or a transform op.
struct Line {
  enum Subject { Op, Pass, PatternSet, Transform };
  Subject subject;
  std::string name;
  /// Empty for the thing itself.
  std::string form;
  bool isGenerated = false;
  /// Whether the reference takes a generated program that has it.
  bool isRun = false;
  /// For a gap: why, or empty if nobody has said.
  llvm::StringRef reason = {};
  /// The constraints allow it, but the verifier or the specification does not.
  bool isImpossible = false;

  bool isGap() const { return !isGenerated || !isRun; }
};

/// All that MLIR defines, held against a fixed sample of each generator.
std::vector<Line> takeCensus();

/// The names of the ops that a generator lists, or else has in a small sample.
std::set<std::string> opsOf(const Generator &generator);

/// Why some lines are gaps.
struct Gap {
  /// Regular expressions for all of a line's name, and for all of its form.
  llvm::StringRef name, form;
  llvm::StringRef reason;
  bool isImpossible = false;
};
std::vector<Gap> statedGaps();

} // namespace phifuzz::census
