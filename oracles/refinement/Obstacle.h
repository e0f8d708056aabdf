#pragma once

#include "llvm/Support/Error.h"

#include <string>

namespace phifuzz {

/// The text of an obstacle that callers tell apart.
constexpr llvm::StringLiteral changedSignature = "a pass changed the signature";

/// Why a program, or a run of it, decides nothing.
struct Obstacle {
  enum Kind {
    None,
    /// The reference has no rule for an op, a type or an attribute.
    Lack,
    /// The source has undefined behaviour.
    Undefined,
    /// What happens depends on a choice that the definitions leave open.
    Undecided,
    /// Fuel, memory, or the size of an argument or a grid.
    Limit,
    /// A pass changed the signature, or may assume what no run shows.
    Other,
  };
  Kind kind = None;
  /// In words that many cases share: "the reference lacks tosa.add".
  std::string text;
  /// For `Lack`: the op's name, unless it is a function's signature or a binary
  /// that cannot be run.
  std::string op;

  /// Consumes the error of a decoder.
  static Obstacle from(llvm::Error error);
};

} // namespace phifuzz
