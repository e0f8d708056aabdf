#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace phifuzz {

/// The largest file that is read as a case.
constexpr uint64_t maxCaseBytes = 64 << 20;

/// A file's bytes. Fails with `badInput`.
llvm::Expected<std::string> readFile(llvm::StringRef path);

/// What a write must outlive. The second waits for the disk.
enum class Outlives { Process, Machine };

/// Writes a file, creating its folder. A plain file is replaced in one step and
/// keeps its mode; a failure leaves it as it was. A link, a FIFO or a device is
/// written through. Fails with `broken`.
llvm::Error writeFile(llvm::StringRef path, llvm::StringRef contents,
                      Outlives outlives = Outlives::Process);

struct NewFile {
  std::string path;
  llvm::StringRef contents;
  bool isProgram = false;
};

/// For files whose names the user did not choose. One that already has its
/// contents is left alone. If any has other contents, it fails with `badInput`
/// before it writes the first.
llvm::Error createFiles(llvm::ArrayRef<NewFile> files);

/// Removes what killed calls of `writeFile` left of a file, or under a folder.
/// No one may be writing there.
void removeUnfinishedFiles(llvm::StringRef path);

/// The `.mlir` and `.mlirbc` files under a folder, sorted; or else the path
/// itself.
llvm::Expected<std::vector<std::string>> listCaseFiles(llvm::StringRef path);

/// A word as a POSIX shell must be given it.
std::string quoteForShell(llvm::StringRef word);

} // namespace phifuzz
