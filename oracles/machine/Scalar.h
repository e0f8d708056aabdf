#pragma once

#include "oracles/machine/Machine.h"

namespace phifuzz::machine {

inline bool isIntegerOp(Op op) { return op <= Op::ResizeU; }
inline bool isFloatOp(Op op) { return op >= Op::FAdd && op <= Op::UToF; }

// In all of these, an operand that the op does not have repeats the first.

/// Undefined behaviour goes to `ending`.
Value evaluateInteger(const Instruction &instruction, const Value &a,
                      const Value &b, Ending &ending);

/// The same, but undecided where an index of 32 bits would not give the low
/// half of the result. Then any mix of the two widths gives one run, as it must
/// when a compiler folds with 64 bits and a kernel computes with 32.
Value evaluateAtBothIndexWidths(const Instruction &instruction, const Value &a,
                                const Value &b, Ending &ending);

Value evaluateFloat(const Instruction &instruction, const Value &a,
                    const Value &b, const Value &c,
                    const RunOptions &options = {});

/// The same for an op that takes or gives a float of 8 bits or fewer.
Value evaluateSmallFloat(const Instruction &instruction, const Value &a,
                         const Value &b, const Value &c,
                         const RunOptions &options);

Value evaluateSelect(Type type, const Value &condition, const Value &ifTrue,
                     const Value &ifFalse);

/// The value that leaves any other unchanged under a reduction by `op`.
Value identityOf(Op op, Type type);

/// Of two values, the one less is known about.
inline Value lessKnown(const Value &a, const Value &b) {
  auto rank = [](const Value &value) {
    return value.state == State::Inexact ? State::Undecided : value.state;
  };
  return rank(b) > rank(a) ? b : a;
}

/// `bits`, but for those of `unknown`, which are like those of `culprit`.
inline Value tainted(uint64_t bits, uint64_t unknown, const Value &culprit) {
  if (culprit.state == State::Poison)
    return culprit;
  if (unknown == 0)
    return Value::of(bits);
  State state =
      culprit.state == State::Undefined ? State::Undefined : State::Undecided;
  return {bits & ~unknown, unknown, state, culprit.cause};
}

/// What an op gives when its operands break its contract.
inline Value spoiled(const Instruction &instruction, Cause cause) {
  return instruction.flags & Spirv ? Value::undefined(instruction.type, cause)
                                   : Value::poison(cause);
}

/// How a run ends that needs to know `value` and does not.
inline Ending endingFor(const Value &value, llvm::StringRef undefined) {
  if (value.state == State::Undecided || value.state == State::Inexact)
    return {Ending::Undecided, describe(value.cause)};
  return {Ending::Undefined, undefined};
}

} // namespace phifuzz::machine
