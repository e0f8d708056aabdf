#pragma once

#include "core/Case.h"
#include "harness/input/Omission.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace phifuzz {

struct CaseFile {
  std::vector<Case> cases;
  /// If there is no case, there is at least one.
  std::vector<Omission> omissions;
};

/// How much the pipelines of a file's `RUN:` lines matter.
enum class Pipelines {
  /// A line that gives no case is an omission, and no default stands in for it.
  Required,
  /// Only the programs are wanted, as for seeds or with `--pipeline`. Nothing
  /// is
  /// refused.
  Optional
};

/// Reads a phifuzz case, MLIR text or bytecode, a crash reproducer, or a lit
/// test, which gives a case for each section and `RUN:` line. Sections that
/// expect an error give none. A case's pipeline stays empty if the file names
/// none.
llvm::Expected<CaseFile> loadCaseFile(llvm::StringRef path,
                                      Pipelines pipelines);

/// The same for a file's contents.
llvm::Expected<CaseFile> readCaseFile(llvm::StringRef contents,
                                      llvm::StringRef path,
                                      Pipelines pipelines);

/// UTF-8 with plain line ends, whatever the editor saved.
llvm::Expected<std::string> normalizeText(llvm::StringRef contents,
                                          llvm::StringRef path);

/// The text of a file of MLIR in that form.
llvm::Expected<std::string> readTextFile(llvm::StringRef path);

/// Just the cases. A `RUN:` line that is refused is an error.
llvm::Expected<std::vector<Case>> loadCases(llvm::StringRef path);
llvm::Expected<std::vector<Case>> readCases(llvm::StringRef contents,
                                            llvm::StringRef path);

} // namespace phifuzz
