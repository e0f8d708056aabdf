#pragma once

#include "llvm/Support/raw_ostream.h"

namespace phifuzz {

struct Explored;

/// The patterns that fired in each pass, and then the conversion patterns to
/// SPIR-V that never did.
void printCoverage(llvm::raw_ostream &out, const Explored &explored);

} // namespace phifuzz
