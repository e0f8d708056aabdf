#pragma once

#include "core/Trace.h"

namespace phifuzz {

struct Violation {
  /// The rule, in the same words for every program that breaks it.
  std::string rule;
  /// What is wrong in this program.
  std::string summary;
  /// The op that shows it, in either program. May be null.
  mlir::Operation *op = nullptr;
};

/// A rule that passes must keep, and that no output buffer shows.
struct Invariant {
  llvm::StringRef name;
  /// Whether it has anything to say about `passes` on `source`. Called for
  /// every case, so it is cheap.
  bool (*applies)(mlir::Operation *source, llvm::ArrayRef<PassStep> passes);
  /// Holds `result`, which `passes` made of `source`, to the rule. Blame calls
  /// it again for each prefix of the pipeline.
  std::optional<Violation> (*check)(mlir::Operation *source,
                                    mlir::Operation *result,
                                    llvm::ArrayRef<PassStep> passes);
};

llvm::ArrayRef<Invariant> allInvariants();

/// What a round trip lost or changed in the program's structure and attributes.
/// A deserializer's diagnosed refusal is no violation.
std::optional<Violation> checkRoundTrip(const RoundTrip &trip);

/// Whether an op has a body that its custom form leaves out, and that its
/// parser builds anew.
bool hasImpliedBody(mlir::Operation *op);

} // namespace phifuzz
