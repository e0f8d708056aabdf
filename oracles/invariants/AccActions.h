#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace mlir {
class Operation;
class OpOperand;
class Region;
} // namespace mlir

/// Follows a region's control flow to list the OpenACC actions that it takes.
namespace phifuzz::acc {

/// An action or an operand, in a form that equivalent programs share.
struct Term {
  /// A hash of what it is. Without one it is unknown, and may be anything.
  std::optional<uint64_t> head = {};
  std::vector<Term> operands = {};

  bool mayEqual(const Term &other) const;
};

struct Action {
  mlir::Operation *op;
  /// Unknown for a gap: any number of actions that could not be followed.
  Term term = {};

  bool isGap() const { return !term.head; }
};

/// The actions of one run. Bit N % 3 of `input` is the Nth i1 argument, and the
/// other integers get small values. None if the run is undefined.
std::optional<std::vector<Action>> actionsOf(mlir::Region &region,
                                             unsigned input);

/// The inputs are the numbers below this.
constexpr unsigned inputCount = 8;

/// The operand of an action's `if` clause, or null.
mlir::OpOperand *conditionOf(mlir::Operation *op);

bool holdsAccOps(mlir::Operation *op);

} // namespace phifuzz::acc
