#include "harness/coverage/ToolBreakpoints.h"

#include "core/Errors.h"
#include "harness/compile/Activity.h"
#include "harness/compile/external/preload/BreakpointTable.h"
#include "harness/coverage/LoadedCode.h"

#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/xxhash.h"

#include <sys/mman.h>

using llvm::StringRef;
using namespace llvm::object;

namespace phifuzz {
namespace {

using external::BreakpointTable;
using external::WatchedFile;

struct FileBlocks {
  WatchedFile file{};
  uint64_t hash = 0;
  std::vector<uint32_t> offsets;
  std::vector<uint8_t> originals;
};

/// A tool may hold all of LLVM too. The passes in anonymous namespaces have no
/// `mlir` in their names.
bool isFunctionOfMlir(ELFSymbolRef symbol) {
  if (symbol.getELFType() != llvm::ELF::STT_FUNC || symbol.getSize() == 0)
    return false;
  StringRef name = llvm::expectedToOptional(symbol.getName()).value_or("");
  return name.contains("mlir") || name.contains("runOnOperation");
}

/// Without blocks if it has no code of MLIR's.
llvm::Expected<FileBlocks> readBlocks(const std::string &path, bool isProgram) {
  FileBlocks blocks;
  copyText(path, blocks.file.path);
  blocks.file.isProgram = isProgram;
  stat(path.c_str(), &blocks.file.status);
  auto binary = ObjectFile::createObjectFile(path);
  if (!binary)
    return binary.takeError();
  auto *elf = llvm::dyn_cast<ELFObjectFileBase>(binary->getBinary());
  if (!elf || elf->getArch() != llvm::Triple::x86_64)
    return broken("breakpoints need x86-64 code");

  LoadedCode code{.path = path};
  for (SectionRef section : elf->sections()) {
    if (llvm::expectedToOptional(section.getName()) != ".text")
      continue;
    StringRef text =
        llvm::expectedToOptional(section.getContents()).value_or("");
    // Listing blocks does not write to it.
    code.text = {const_cast<uint8_t *>(text.bytes_begin()), text.size()};
    blocks.file.address = section.getAddress();
    blocks.file.size = text.size();
  }
  for (ELFSymbolRef symbol : elf->symbols()) {
    uint64_t offset =
        llvm::expectedToOptional(symbol.getAddress()).value_or(0) -
        blocks.file.address;
    if (offset < code.text.size() && isFunctionOfMlir(symbol))
      code.functions.emplace_back(offset, symbol.getSize());
  }
  if (code.functions.empty() && !isProgram &&
      llvm::none_of(elf->getDynamicSymbolIterators(), isFunctionOfMlir))
    return blocks;
  blocks.hash = code.hash =
      llvm::xxh3_64bits(code.text) + code.functions.size();
  if (llvm::Error error = code.listBlocks().moveInto(blocks.offsets))
    return error;
  blocks.originals.reserve(blocks.offsets.size());
  for (uint32_t offset : blocks.offsets)
    blocks.originals.push_back(code.text[offset]);
  return blocks;
}

} // namespace

ToolBreakpoints::ToolBreakpoints(llvm::ArrayRef<std::string> files,
                                 std::vector<std::string> &problems)
    : file(memfd_create("phifuzz-breakpoints", MFD_CLOEXEC)) {
  std::vector<FileBlocks> all;
  uint32_t count = 0;
  for (const std::string &name : files) {
    llvm::Expected<FileBlocks> blocks = readBlocks(name, &name == files.data());
    if (!blocks) {
      problems.push_back(name + ": " + llvm::toString(blocks.takeError()));
    } else if (!blocks->offsets.empty()) {
      blocks->file.firstBlock = count;
      blocks->file.endBlock = count += blocks->offsets.size();
      all.push_back(std::move(*blocks));
    }
  }

  size_t bytes = BreakpointTable::bytesFor(all.size(), count);
  void *memory =
      ftruncate(file, static_cast<off_t>(bytes)) == 0
          ? mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
          : MAP_FAILED;
  if (memory == MAP_FAILED) {
    problems.push_back(files.front() + ": " + llvm::sys::StrError());
    return;
  }
  auto *table = static_cast<BreakpointTable *>(memory);
  table->fileCount = all.size();
  table->blockCount = total = count;
  for (auto [blocks, watched] : llvm::zip(all, table->files())) {
    watched = blocks.file;
    llvm::copy(blocks.offsets, table->offsets() + watched.firstBlock);
    llvm::copy(blocks.originals, table->originals() + watched.firstBlock);
    stamp = stamp * 31 + blocks.hash;
  }
  munmap(memory, bytes);
  // A sandbox closes the files that it inherits.
  path = llvm::formatv("/proc/{0}/fd/{1}", getpid(), static_cast<int>(file));
}

} // namespace phifuzz
