#pragma once

#include "core/Case.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace phifuzz {

/// The newest value of the `format` directive that this build reads.
constexpr unsigned caseFormatVersion = 1;

/// Whether `contents` is MLIR bytecode rather than text.
bool isBytecode(llvm::StringRef contents);

/// Reads the `// phifuzz:` directives of one program. Errors name `file` and
/// the line.
llvm::Expected<Case> parseCase(llvm::StringRef text, llvm::StringRef file);

/// The text of a case file, which stock `mlir-opt` reads as it is.
std::string formatCase(const Case &testCase);

/// The value of an `argN` directive: `7` or `[1, 2]`.
std::string formatLiterals(const Literals &literals);

} // namespace phifuzz
