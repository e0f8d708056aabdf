#pragma once

// What the decoders of tosa share. They follow version 1.0.2 of the TOSA
// specification; see docs/tosa.md.

#include "oracles/reference/Real.h"
#include "oracles/reference/structured/Structured.h"

namespace phifuzz::reference::tosa {

/// The element types that an op has a meaning for.
enum Elements : uint8_t {
  Booleans = 1,
  /// Signless, and wider than a bit.
  Integers = 2,
  Floats = 4,
  Unsigned = 8,
  Numbers = Integers | Floats,
  Anything = Booleans | Numbers | Unsigned,
};

/// Whether a scalar, or each element of a tensor, is one of `elements`.
bool holds(mlir::Value value, unsigned elements);

/// Adds `tosa.name`, for a first operand that holds `elements`.
void addRule(Rules &rules, llvm::StringRef name, unsigned elements,
             Rules::Rule rule);

void addElementwiseRules(Rules &rules);
void addConversionRules(Rules &rules);
void addReductionRules(Rules &rules);
void addWindowRules(Rules &rules);
void addResizeRule(Rules &rules);
void addLayoutRules(Rules &rules);
void addShapeRules(Rules &rules);

// Attributes.

enum class Rounding : uint8_t { Single, Inexact, Double };

Rounding roundingOf(mlir::Operation *op);
bool ignoresNaN(mlir::Operation *op);
bool isBilinear(mlir::Operation *op);
/// False if the attribute is absent.
bool isSet(mlir::Operation *op, llvm::StringRef name);
unsigned axisOf(mlir::Operation *op);

// Conditions.

/// For what the specification demands of elements: the run is undecided unless
/// `condition` holds. The ops are pure, so a pass may move one to where it does
/// not hold, and undefined behaviour would blame that pass.
void assume(Decoder &decoder, Reg condition,
            machine::Cause otherwise = machine::Cause::OutOfRange);

/// For shapes and parameters: undefined behaviour unless the comparison holds.
void require(Decoder &decoder, Op comparison, Reg a, Reg b,
             llvm::StringRef otherwise);
void require(Decoder &decoder, Op comparison, Reg a, int64_t b,
             llvm::StringRef otherwise);

// Tensors.

machine::Type resultType(Decoder &decoder, mlir::Operation *op);
/// The element of a tensor that must have just one.
Reg onlyElement(Decoder &decoder, mlir::Value tensor);
/// The same, where only i8 may have another value than zero.
Reg zeroPoint(Decoder &decoder, mlir::Value tensor);
Reg elementAt(Decoder &decoder, const MemRef &tensor,
              llvm::ArrayRef<Reg> position);
/// Repeats each dimension of one element; all others must have their size.
MemRef broadcast(Decoder &decoder, MemRef tensor, llvm::ArrayRef<Reg> sizes);
/// Defines the op's result, element by element.
void generate(Decoder &decoder, mlir::Operation *op, llvm::ArrayRef<Reg> sizes,
              llvm::function_ref<Reg(llvm::ArrayRef<Reg>)> element);
/// The same from an element of each of the first `count` operands, which are
/// broadcast to one shape.
void mapElements(Decoder &decoder, mlir::Operation *op, unsigned count,
                 llvm::function_ref<Reg(llvm::ArrayRef<Reg>)> element);

// Scalars.

constexpr machine::Type i32 = machine::Type::integer(32);
constexpr machine::Type i64 = machine::Type::integer(64);

/// Extends with the sign, or truncates.
Reg resize(Decoder &decoder, Reg value, machine::Type to);
/// The same, for a value that must fit.
Reg resizeExactly(Decoder &decoder, Reg value, machine::Type to);
/// The nearest number of type `to`, for a value of a wider type.
Reg saturate(Decoder &decoder, Reg value, machine::Type to,
             bool isUnsigned = false);
/// An integer op that must not overflow.
Reg checked(Decoder &decoder, Op op, llvm::ArrayRef<Reg> operands);
/// `value * multiplier / 2^shift` in i64, with halves rounded up.
Reg scale(Decoder &decoder, Reg value, Reg multiplier, Reg shift,
          Rounding rounding = Rounding::Single);
/// The specification's `apply_scale_32`, which limits its operands.
Reg scale32(Decoder &decoder, Reg value, Reg multiplier, Reg shift,
            Rounding rounding = Rounding::Single);

/// A maximum or a minimum under an op's `nan_mode`.
class Extremum {
public:
  Extremum(Decoder &decoder, mlir::Operation *op, bool isMaximum);

  Reg of(Reg x, Reg y) const;
  /// What any element replaces.
  Reg neutral() const;

private:
  Builder &b;
  machine::Type type;
  Op op;
};

} // namespace phifuzz::reference::tosa
