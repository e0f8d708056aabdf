#pragma once

#include "oracles/reference/tosa/Tosa.h"

namespace phifuzz::reference::tosa {

/// A sum of products, made where the builder stands. Integers are added in
/// order and must not overflow. A float gets the specification's bound, which
/// holds for any order.
class DotProduct {
public:
  DotProduct(Decoder &decoder, machine::Type accumulator);

  /// `value - point`, as a factor.
  Reg factor(Reg value, std::optional<Reg> point = std::nullopt) const;
  /// For floats, the bound takes `magnitude` in place of `|x|` if it is given.
  void add(Reg x, Reg y, std::optional<Reg> magnitude = std::nullopt);
  void add(Reg x) { add(x, one); }

  Reg result(machine::Type type, std::optional<Reg> bias = std::nullopt) const;
  /// Of floats.
  Reg mean(machine::Type type, Reg count) const;

private:
  Reg rounded(Real value, Real magnitude, machine::Type type) const;

  Decoder &d;
  Builder &b;
  machine::Type accumulator;
  Reg one;
  /// Variables. Only floats need the last two.
  Reg sum, magnitudes, terms;
};

/// The greatest magnitude in a tensor of floats, as an f64; a NaN if it has
/// one.
Reg greatestMagnitude(Decoder &decoder, const MemRef &tensor);

} // namespace phifuzz::reference::tosa
