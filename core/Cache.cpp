#include "core/Cache.h"

#include "core/Files.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <utime.h>

namespace fs = llvm::sys::fs;

namespace phifuzz {

static constexpr size_t maxCacheFiles = 200;
static constexpr uint64_t maxCacheBytes = 256 << 20;

static std::optional<std::string> cacheFolder() {
  llvm::SmallString<128> path;
  if (!llvm::sys::path::cache_directory(path))
    return std::nullopt;
  return (path + "/phifuzz/").str();
}

static void prune(llvm::StringRef folder) {
  std::vector<std::tuple<llvm::sys::TimePoint<>, uint64_t, std::string>> files;
  std::error_code code;
  for (fs::directory_iterator entry(folder, code), end; entry != end && !code;
       entry.increment(code))
    if (auto status = entry->status())
      files.emplace_back(status->getLastModificationTime(), status->getSize(),
                         entry->path());
  std::ranges::sort(files, std::greater());
  size_t count = 0;
  uint64_t bytes = 0;
  for (const auto &[used, size, path] : files) {
    bytes += size;
    if (++count > maxCacheFiles || bytes > maxCacheBytes)
      std::ignore = fs::remove(path);
  }
}

std::optional<std::string> readCached(const llvm::Twine &name) {
  std::optional<std::string> folder = cacheFolder();
  if (!folder)
    return std::nullopt;
  std::string path = *folder + name.str();
  utime(path.c_str(), nullptr);
  return llvm::expectedToOptional(readFile(path));
}

void writeCached(const llvm::Twine &name, llvm::StringRef contents) {
  std::optional<std::string> folder = cacheFolder();
  if (!folder)
    return;
  llvm::consumeError(writeFile(*folder + name.str(), contents));
  prune(*folder);
}

} // namespace phifuzz
