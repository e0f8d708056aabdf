#include "harness/coverage/LoadedCode.h"

#include "core/Cache.h"
#include "core/Errors.h"
#include "harness/coverage/Disassembly.h"

#include "mlir/IR/MLIRContext.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/xxhash.h"

#include <dlfcn.h>
#include <link.h>

using llvm::StringRef;

namespace phifuzz {
namespace {

/// Raised when the rule for what begins a block changes.
constexpr int blockListVersion = 1;

llvm::Expected<LoadedCode> describe(const link_map &library) {
  auto file = llvm::object::ObjectFile::createObjectFile(library.l_name);
  if (!file)
    return broken(llvm::Twine(library.l_name) + ": " +
                  llvm::toString(file.takeError()));
  LoadedCode code{.path = library.l_name};
  for (llvm::object::SectionRef section : file->getBinary()->sections()) {
    StringRef name = llvm::expectedToOptional(section.getName()).value_or("");
    uintptr_t address = library.l_addr + section.getAddress();
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives a number.
    auto *start = reinterpret_cast<uint8_t *>(address);
    if (name == ".text")
      code.text = {start, section.getSize()};
    else if (name == "__sancov_cntrs" || name == "__sancov_bools")
      code.counters = {start, section.getSize()};
  }
  code.hash = llvm::xxh3_64bits(code.text);
  return code;
}

/// A cached list ends in its own hash: a breakpoint in the middle of an
/// instruction would be a false alarm.
std::string withChecksum(StringRef bytes) {
  return bytes.str() + llvm::utohexstr(llvm::xxh3_64bits(bytes), true, 16);
}

std::optional<std::vector<uint32_t>> readCache(StringRef name) {
  std::string stored = readCached(name).value_or("");
  StringRef bytes = StringRef(stored).substr(0, stored.size() - 16);
  if (stored != withChecksum(bytes))
    return std::nullopt;
  std::vector<uint32_t> blocks(bytes.size() / sizeof(uint32_t));
  std::memcpy(blocks.data(), bytes.data(), blocks.size() * sizeof(uint32_t));
  return blocks;
}

} // namespace

llvm::Expected<LoadedCode> LoadedCode::ofMlir() {
  Dl_info info{};
  link_map *library = nullptr;
  if (!dladdr1(reinterpret_cast<void *>(&mlir::registerMLIRContextCLOptions),
               &info, reinterpret_cast<void **>(&library), RTLD_DL_LINKMAP))
    return broken("cannot find the library that holds MLIR");
  return describe(*library);
}

llvm::Expected<LoadedCode> LoadedCode::ofPlugin(const std::string &path) {
  void *handle = dlopen(path.c_str(), RTLD_LAZY | RTLD_NOLOAD);
  link_map *library = nullptr;
  if (!handle ||
      dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void *>(&library)) != 0)
    return broken(path + ": the plugin is not loaded");
  return describe(*library);
}

llvm::Expected<std::vector<uint32_t>> LoadedCode::listBlocks() const {
  std::string cache =
      llvm::formatv("blocks-{0}-{1:x-16}", blockListVersion, hash);
  if (std::optional<std::vector<uint32_t>> cached = readCache(cache))
    return std::move(*cached);
  llvm::Expected<std::vector<uint32_t>> blocks = findBlocks(text, functions);
  if (blocks)
    writeCached(cache, withChecksum({reinterpret_cast<char *>(blocks->data()),
                                     blocks->size() * sizeof(uint32_t)}));
  return blocks;
}

} // namespace phifuzz
