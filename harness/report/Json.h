#pragma once

#include "harness/store/Summary.h"

#include "llvm/Support/raw_ostream.h"

namespace phifuzz {

/// The JSON summary of `fuzz`, `check` and `report`.
void printJson(llvm::raw_ostream &out, const Summary &summary);

} // namespace phifuzz
