#pragma once

#include "core/Case.h"
#include "core/Pipeline.h"

#include "llvm/ADT/StringRef.h"

#include <functional>

namespace phifuzz {

class Choices;

/// One signature of an op of the user's. It has no region.
struct OwnOp {
  std::string name;
  /// The types, as MLIR spells them.
  std::vector<std::string> operands, results;
  /// The dictionaries of attributes that it is known to take. There is at least
  /// one, which may be empty.
  std::vector<std::string> attributes;
  /// The pipeline of the seed that it is from, if any.
  std::string pipeline;
};

/// One way to call a whole compiler.
struct Setting {
  /// Its options are the compiler's flags.
  PassStep step;
  /// The element types that it takes then. Those that are to be drawn more
  /// often are repeated.
  std::vector<llvm::StringRef> elements;
};

/// How the ops and passes of the compiler under test differ from those that the
/// generators know.
struct Vocabulary {
  /// Whether a feature must be denied. `isCommon` is true for `takeCommon`.
  std::function<bool(llvm::StringRef feature, bool isCommon)> lacks;
  /// Whether it has all the ops and passes of a case. No feature stands for
  /// some of them.
  std::function<bool(const Case &)> covers;
  std::vector<OwnOp> ownOps;
  /// Whether every generator writes those, and not just `own`.
  bool mixesOwnOps = false;
  /// Set for a whole compiler.
  std::function<Setting(Choices &)> drawSetting;
};

} // namespace phifuzz
