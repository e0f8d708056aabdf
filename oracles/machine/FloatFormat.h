#pragma once

#include "oracles/machine/Program.h"

#include <optional>

namespace llvm {
struct fltSemantics;
} // namespace llvm

namespace phifuzz::machine {

const llvm::fltSemantics &semanticsOf(Type type);
/// The float type with these semantics, if the machine has it.
std::optional<Type> floatWith(const llvm::fltSemantics &semantics);

/// The limits of a float type, as doubles.
struct FloatFormat {
  explicit FloatFormat(Type type);

  /// The gap above 1.
  double epsilon() const;
  double smallestNormal() const;
  double largest() const;
  /// The gap between floats of this magnitude.
  double ulp(double number) const;
  uint64_t quietNaN() const;
  bool isSignalling(uint64_t bits) const;
  /// The nearest number of this type.
  double round(double number) const;

  Type type;
  /// The stored bits of the significand.
  int fraction;
  int maxExponent;
};

uint64_t fromDouble(double number, Type type, Rounding rounding);
/// Rounds once, to nearest.
uint64_t fromInteger(uint64_t magnitude, bool negative, Type type);
/// `a * b + c`, rounded once.
double fusedMultiplyAdd(double a, double b, double c, Type type);

} // namespace phifuzz::machine
