#pragma once

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

#include <sys/types.h>

namespace phifuzz {

/// A temporary folder. The process that made it removes it, and no fork does.
class Folder {
public:
  /// In `parent`, or else where the system keeps such folders.
  static llvm::Expected<Folder> create(const Folder *parent = nullptr);
  Folder(Folder &&other) noexcept
      : root(std::move(other.root)), owner(std::exchange(other.owner, 0)) {}
  Folder &operator=(Folder &&) = delete;
  ~Folder();

  std::string operator/(const llvm::Twine &name) const {
    return (root + "/" + name).str();
  }
  /// The paths of the files in one of its folders, which need not be there.
  std::vector<std::string> list(const llvm::Twine &name) const;

private:
  explicit Folder(std::string root);

  std::string root;
  pid_t owner;
};

} // namespace phifuzz
