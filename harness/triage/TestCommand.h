#pragma once

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Error.h"

#include <chrono>
#include <string>
#include <vector>

namespace phifuzz {

/// A user's test of whether a program is interesting, which it says by exiting
/// with 0. It serves the conventions of both llvm-reduce and C-Reduce: the
/// program's path is the last argument, and it stands under its first name in
/// a fresh current folder.
class TestCommand {
public:
  /// `command` is a program, or else a line for the shell. It is bad input if
  /// it does not find `original` interesting, which is from `file`.
  static llvm::Expected<std::unique_ptr<TestCommand>>
  create(const std::string &command, const std::vector<std::string> &arguments,
         llvm::StringRef file, llvm::StringRef original,
         std::chrono::milliseconds timeout);

  TestCommand() = default;
  ~TestCommand();
  TestCommand(const TestCommand &) = delete;
  TestCommand &operator=(const TestCommand &) = delete;

  /// A test that takes far longer than on the original says no.
  bool isInteresting(llvm::StringRef program);

  uint64_t runs = 0;

private:
  /// Why it is not interesting, or nothing.
  std::string run(llvm::StringRef program);

  std::vector<std::string> words;
  llvm::SmallString<128> folder;
  std::string name;
  /// For a test that names other files by relative paths.
  bool keepsCurrentFolder = false;
  std::chrono::milliseconds timeout{};
};

} // namespace phifuzz
