#include "core/Files.h"

#include "core/Errors.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

#include <fcntl.h>
#include <unistd.h>

namespace fs = llvm::sys::fs;
using llvm::StringRef;

namespace phifuzz {

/// With a process's id after it.
static constexpr llvm::StringLiteral unfinished = ".tmp";

llvm::Expected<std::string> readFile(StringRef path) {
  auto tooLarge = [&] {
    return badInput(path + ": the file is larger than the limit of " +
                    llvm::Twine(maxCaseBytes >> 20) + " MiB");
  };
  auto cannotRead = [&](llvm::Error cause) {
    return badInput(path +
                    ": cannot read: " + llvm::toString(std::move(cause)));
  };
  if (uint64_t size = 0; !fs::file_size(path, size) && size > maxCaseBytes)
    return tooLarge();
  llvm::Expected<fs::file_t> file = fs::openNativeFileForRead(path);
  if (!file)
    return cannotRead(file.takeError());
  llvm::scope_exit closeFile([&] { close(*file); });
  // A pipe or a device states no size, and may never end.
  std::string contents;
  for (std::array<char, 1 << 16> chunk; contents.size() <= maxCaseBytes;) {
    llvm::Expected<size_t> count = fs::readNativeFile(*file, chunk);
    if (!count)
      return cannotRead(count.takeError());
    if (*count == 0)
      return contents;
    contents.append(chunk.data(), *count);
  }
  return tooLarge();
}

/// Some file systems cannot sync a folder, so only their other errors count.
static std::error_code waitForDisk(const llvm::Twine &path) {
  int file = open(path.str().c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return {};
  llvm::scope_exit closeFile([&] { close(file); });
  return fsync(file) == 0 || errno == EINVAL ? std::error_code()
                                             : llvm::errnoAsErrorCode();
}

llvm::Error writeFile(StringRef path, StringRef contents, Outlives outlives) {
  std::string temporary = (path + unfinished + llvm::Twine(getpid())).str();
  StringRef folder = llvm::sys::path::parent_path(path);
  auto write = [&]() -> std::error_code {
    std::error_code code;
    if (!folder.empty())
      code = fs::create_directories(folder);
    if (code)
      return code;
    llvm::raw_fd_ostream stream(temporary, code);
    if (code)
      return code;
    stream << contents;
    stream.close();
    code = stream.error();
    stream.clear_error();
    if (!code && outlives == Outlives::Machine)
      code = waitForDisk(temporary);
    if (!code)
      code = fs::rename(temporary, path);
    if (!code && outlives == Outlives::Machine)
      code = waitForDisk(folder.empty() ? "." : folder);
    return code;
  };
  std::error_code code = write();
  if (!code)
    return llvm::Error::success();
  unlink(temporary.c_str());
  return broken(path + ": cannot write: " + code.message());
}

void removeUnfinishedFiles(StringRef path) {
  bool isFolder = fs::is_directory(path);
  std::error_code code;
  for (fs::recursive_directory_iterator
           entry(isFolder ? path : llvm::sys::path::parent_path(path), code,
                 /*follow_symlinks=*/false),
       end;
       entry != end && !code; entry.increment(code)) {
    if (!isFolder)
      entry.no_push();
    auto [target, suffix] = StringRef(entry->path()).rsplit(unfinished);
    if (pid_t writer = 0;
        (isFolder || target == path) && llvm::to_integer(suffix, writer, 10))
      unlink(entry->path().c_str());
  }
}

llvm::Expected<std::vector<std::string>> listCaseFiles(StringRef path) {
  if (!fs::is_directory(path))
    return std::vector{path.str()};
  std::vector<std::string> files;
  std::error_code code;
  for (fs::recursive_directory_iterator
           entry(path, code, /*follow_symlinks=*/false),
       end;
       entry != end && !code; entry.increment(code)) {
    std::string extension = llvm::sys::path::extension(entry->path()).lower();
    if ((extension == ".mlir" || extension == ".mlirbc") &&
        !fs::is_directory(entry->path()))
      files.push_back(entry->path());
  }
  if (code)
    return badInput(path + ": cannot list: " + code.message());
  std::ranges::sort(files);
  return files;
}

std::string quoteForShell(StringRef word) {
  auto isPlain = [](char c) {
    return llvm::isAlnum(c) || StringRef("_-+./=:,@").contains(c);
  };
  if (!word.empty() && llvm::all_of(word, isPlain))
    return word.str();
  return "'" + llvm::join(llvm::split(word, '\''), "'\\''") + "'";
}

} // namespace phifuzz
