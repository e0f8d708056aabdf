#pragma once

#include "core/Case.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace phifuzz {

/// The cases in a file: a phifuzz case, MLIR text or bytecode, a crash
/// reproducer, or a lit test, which gives one for each section and `RUN:` line.
/// Sections that expect an error give none. A case's pipeline stays empty if
/// the file names none.
llvm::Expected<std::vector<Case>> loadCases(llvm::StringRef path);

/// The same for a file's contents.
llvm::Expected<std::vector<Case>> readCases(llvm::StringRef contents,
                                            llvm::StringRef path);

} // namespace phifuzz
