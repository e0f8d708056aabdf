#pragma once

// An emulated wide integer is a vector of its halves, the low one first.

#include "oracles/refinement/Executable.h"

namespace phifuzz::refinement {

bool isHalfOf(machine::Type half, machine::Type whole);

machine::Value joinHalves(const machine::Value &low, const machine::Value &high,
                          machine::Type whole);

/// `function` with the wide integers of `source` in place of their halves. If
/// its signature has none, just `function`.
std::unique_ptr<Executable>
withWholeIntegers(std::unique_ptr<Executable> function,
                  const Signature &source);

} // namespace phifuzz::refinement
