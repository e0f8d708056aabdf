#include "oracles/machine/ComparisonLog.h"

#include <cmath>

namespace phifuzz::machine {

bool Compared::merge(const Compared &other) {
  uint8_t all = outcomes | other.outcomes;
  bool isCloser = outcomes == 0 || std::abs(other.gap) < std::abs(gap);
  if (isCloser)
    *this = other;
  outcomes = all;
  return isCloser;
}

static long double gapBetween(uint64_t left, uint64_t right, Type type) {
  if (!type.isFloat())
    return type.signExtend(left - right);
  long double x = toDouble(left, type), y = toDouble(right, type);
  if (x == y)
    return 0;
  return std::isnan(x - y) ? INFINITY : x - y;
}

void ComparisonLog::note(const Instruction &comparison, const Value &left,
                         const Value &right, const Value &result) {
  if (!result.isKnown() || std::max(left.state, right.state) > State::Inexact)
    return;
  Compared now = {result.bits ? Compared::WasTrue : Compared::WasFalse,
                  comparison.from, left.bits, right.bits,
                  gapBetween(left.bits, right.bits, comparison.from)};
  if (now.gap == 0)
    now.outcomes |= Compared::WasEqual;
  sites[&comparison].merge(now);
}

} // namespace phifuzz::machine
