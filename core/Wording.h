#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace phifuzz {

/// The first line of a diagnostic without its numbers, types, attributes and
/// value names, so that equal faults give equal words. Op names stay.
std::string generalize(llvm::StringRef message);

/// The first op that a diagnostic names in quotes, or nothing.
llvm::StringRef quotedOp(llvm::StringRef message);

/// `text` without what stands between `open` and `close`, those included.
std::string withoutBracketed(llvm::StringRef text, char open, char close);

} // namespace phifuzz
