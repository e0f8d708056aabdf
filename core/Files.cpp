#include "core/Files.h"

#include "core/Errors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

#include <unistd.h>

namespace fs = llvm::sys::fs;
using llvm::StringRef;

namespace phifuzz {

llvm::Expected<std::string> readFile(StringRef path) {
  if (uint64_t size = 0; !fs::file_size(path, size) && size > maxCaseBytes)
    return badInput(path + ": the file is larger than the limit of " +
                    llvm::Twine(maxCaseBytes >> 20) + " MiB");
  auto buffer = llvm::MemoryBuffer::getFile(path);
  if (!buffer)
    return badInput(path + ": cannot read: " + buffer.getError().message());
  return (*buffer)->getBuffer().str();
}

llvm::Error writeFile(StringRef path, StringRef contents) {
  std::string temporary = (path + ".tmp" + llvm::Twine(getpid())).str();
  auto write = [&]() -> std::error_code {
    std::error_code code;
    if (StringRef folder = llvm::sys::path::parent_path(path); !folder.empty())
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
    return code ? code : fs::rename(temporary, path);
  };
  std::error_code code = write();
  if (!code)
    return llvm::Error::success();
  unlink(temporary.c_str());
  return broken(path + ": cannot write: " + code.message());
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
