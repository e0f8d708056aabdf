#include "core/Files.h"

#include "core/Errors.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace fs = llvm::sys::fs;
using llvm::StringRef;

namespace phifuzz {

/// With a number after it.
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

/// Closes the file.
static std::error_code writeAndClose(int file, StringRef contents) {
  llvm::raw_fd_ostream stream(file, /*shouldClose=*/true);
  stream << contents;
  stream.close();
  std::error_code code = stream.error();
  stream.clear_error();
  return code;
}

/// Writes through whatever `path` is, as a shell's `>` does.
static std::error_code writeInPlace(const std::string &path, StringRef contents,
                                    Outlives outlives) {
  int file = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (file < 0)
    return llvm::errnoAsErrorCode();
  struct stat status = {};
  if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode))
    return writeAndClose(file, contents);
  // A full disk is to show before the old bytes are touched.
  bool hasRoom =
      contents.empty() ||
      fallocate(file, FALLOC_FL_KEEP_SIZE, 0, contents.size()) == 0 ||
      (errno != ENOSPC && errno != EDQUOT);
  if (!hasRoom || ftruncate(file, contents.size()) != 0) {
    std::error_code code = llvm::errnoAsErrorCode();
    close(file);
    return code;
  }
  std::error_code code = writeAndClose(file, contents);
  return code || outlives == Outlives::Process ? code : waitForDisk(path);
}

/// Renames a new file to `path`. `old` is what is there now, if anything is.
static std::error_code writeInOneStep(const std::string &path,
                                      StringRef contents, Outlives outlives,
                                      const struct stat *old) {
  std::string temporary;
  int file = -1;
  for (unsigned number = getpid(); file < 0; ++number) {
    temporary = (path + unfinished + llvm::Twine(number)).str();
    file = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                old ? old->st_mode & 0777 : 0666);
    if (file < 0 && errno != EEXIST)
      return llvm::errnoAsErrorCode();
  }
  // Some file systems have neither groups nor modes.
  if (old) {
    std::ignore = fchown(file, -1, old->st_gid);
    fchmod(file, old->st_mode & 07777);
  }
  std::error_code code = writeAndClose(file, contents);
  if (!code && outlives == Outlives::Machine)
    code = waitForDisk(temporary);
  if (!code)
    code = fs::rename(temporary, path);
  if (code)
    unlink(temporary.c_str());
  else if (outlives == Outlives::Machine)
    code = waitForDisk(llvm::sys::path::has_parent_path(path)
                           ? llvm::sys::path::parent_path(path)
                           : ".");
  return code;
}

llvm::Error writeFile(StringRef path, StringRef contents, Outlives outlives) {
  auto write = [&, name = path.str()]() -> std::error_code {
    struct stat old = {};
    if (lstat(name.c_str(), &old) != 0) {
      std::error_code code;
      if (llvm::sys::path::has_parent_path(path))
        code = fs::create_directories(llvm::sys::path::parent_path(path));
      return code ? code : writeInOneStep(name, contents, outlives, nullptr);
    }
    // A rename would cut a link, take a file from its owner, or get around its
    // being read-only.
    if (!S_ISREG(old.st_mode) || old.st_nlink > 1 || old.st_uid != geteuid() ||
        !fs::can_write(path))
      return writeInPlace(name, contents, outlives);
    std::error_code code = writeInOneStep(name, contents, outlives, &old);
    // The folder may be read-only, or the file a mount point.
    if (code == std::errc::permission_denied ||
        code == std::errc::read_only_file_system ||
        code == std::errc::device_or_resource_busy)
      return writeInPlace(name, contents, outlives);
    return code;
  };
  if (std::error_code code = write())
    return broken(path + ": cannot write: " + code.message());
  return llvm::Error::success();
}

static bool holdsJust(StringRef path, StringRef contents) {
  uint64_t size = 0;
  if (!fs::is_regular_file(path) || fs::file_size(path, size) ||
      size != contents.size())
    return false;
  auto buffer = llvm::MemoryBuffer::getFile(path);
  return buffer && (*buffer)->getBuffer() == contents;
}

llvm::Error createFiles(llvm::ArrayRef<NewFile> files) {
  std::vector<const NewFile *> missing;
  for (const NewFile &file : files) {
    if (struct stat old = {}; lstat(file.path.c_str(), &old) != 0)
      missing.push_back(&file);
    else if (!holdsJust(file.path, file.contents))
      return badInput(file.path +
                      ": it exists with other contents, and is left as it is; "
                      "move it away, or choose another --out");
  }
  for (const NewFile *file : missing) {
    if (llvm::Error error = writeFile(file->path, file->contents))
      return error;
    // Some file systems have no such bit, and the file is good all the same.
    if (auto mode = fs::getPermissions(file->path); mode && file->isProgram)
      chmod(file->path.c_str(), *mode | (*mode & fs::all_read) >> 2);
  }
  return llvm::Error::success();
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
