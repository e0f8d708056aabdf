#include "core/Shipped.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace phifuzz {

std::string shippedPath(const llvm::Twine &path) {
  std::string program = llvm::sys::fs::getMainExecutable(nullptr, nullptr);
  llvm::StringRef folder = llvm::sys::path::parent_path(program);
  // A fuzzing service keeps targets at the top of their folder, not in `bin`.
  if (!llvm::sys::fs::exists(folder + "/share/phifuzz"))
    folder = llvm::sys::path::parent_path(folder);
  return (folder + "/" + path).str();
}

} // namespace phifuzz
