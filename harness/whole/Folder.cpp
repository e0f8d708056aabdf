#include "harness/whole/Folder.h"

#include "core/Errors.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"

#include <unistd.h>

namespace fs = llvm::sys::fs;

namespace phifuzz {

Folder::Folder(std::string root) : root(std::move(root)), owner(getpid()) {}

llvm::Expected<Folder> Folder::create(const Folder *parent) {
  llvm::SmallString<128> path;
  if (std::error_code code = fs::createUniqueDirectory(
          parent ? *parent / "case" : "phifuzz", path))
    return broken("cannot create a temporary folder: " + code.message());
  return Folder(path.str().str());
}

Folder::~Folder() {
  if (owner == getpid())
    std::ignore = fs::remove_directories(root);
}

std::vector<std::string> Folder::list(const llvm::Twine &name) const {
  std::vector<std::string> paths;
  std::error_code code;
  for (fs::directory_iterator entry(*this / name, code), end;
       !code && entry != end; entry.increment(code))
    paths.push_back(entry->path());
  llvm::sort(paths);
  return paths;
}

} // namespace phifuzz
