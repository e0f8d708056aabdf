#pragma once

#include "generators/Choices.h"

namespace phifuzz {

/// In [0, 1).
inline double drawFraction(Choices &choices) {
  return (choices.bits() >> 11) * 0x1p-53;
}

/// An element of a range that is not empty, with a chance in proportion to its
/// weight.
template <typename Range, typename Weigh>
const auto &pickByWeight(Choices &choices, const Range &range, Weigh weightOf) {
  double total = 0;
  for (const auto &element : range)
    total += weightOf(element);
  double draw = total * drawFraction(choices);
  for (const auto &element : range) {
    draw -= weightOf(element);
    if (draw < 0)
      return element;
  }
  return *range.begin();
}

} // namespace phifuzz
