#include "harness/coverage/Blocks.h"

#include "core/Errors.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"

#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

namespace phifuzz {
namespace {

constexpr uint8_t breakpoint = 0xcc;

/// A signal handler has no other way to its object.
Blocks *watching = nullptr;

bool isDebugged() {
  auto status = llvm::MemoryBuffer::getFileAsStream("/proc/self/status");
  return status && (*status)->getBuffer().contains("TracerPid:") &&
         !(*status)->getBuffer().contains("TracerPid:\t0\n");
}

llvm::Error makeWritable(llvm::MutableArrayRef<uint8_t> text) {
  if (isDebugged())
    return broken("a debugger would stop at each breakpoint");
  size_t before = reinterpret_cast<uintptr_t>(text.data()) % getpagesize();
  if (mprotect(text.data() - before, text.size() + before,
               PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
    return broken("its code cannot be made writable: " + llvm::sys::StrError());
  return llvm::Error::success();
}

/// The register that says where a thread goes on after a signal.
const uint8_t *&programCounter([[maybe_unused]] void *context) {
#ifdef __x86_64__
  return reinterpret_cast<const uint8_t *&>(
      static_cast<ucontext_t *>(context)->uc_mcontext.gregs[REG_RIP]);
#else
  llvm_unreachable("no other machine gets breakpoints");
#endif
}

} // namespace

std::vector<Blocks::Library>
Blocks::prepare(llvm::ArrayRef<LoadedCode> code,
                std::vector<std::string> &problems) {
  std::vector<Library> libraries;
  for (const LoadedCode &loaded : code) {
    Library library{.code = loaded,
                    .firstBlock =
                        libraries.empty() ? 0 : libraries.back().endBlock()};
    if (loaded.counters.empty()) {
      llvm::Error error = makeWritable(loaded.text);
      if (!error)
        error = loaded.listBlocks().moveInto(library.offsets);
      if (error) {
        problems.push_back(loaded.path + ": " +
                           llvm::toString(std::move(error)));
        continue;
      }
    }
    libraries.push_back(std::move(library));
  }
  return libraries;
}

Blocks::Blocks(llvm::ArrayRef<LoadedCode> code,
               std::vector<std::string> &problems)
    : libraries(prepare(code, problems)),
      count(libraries.empty() ? 0 : libraries.back().endBlock()), flags(count),
      log(count) {
  own.reserve(count);
  watching = this;
  claimTraps();
  for (Library &library : libraries) {
    hash = hash * 31 + library.code.hash;
    library.replaced.reserve(library.offsets.size());
    for (uint32_t offset : library.offsets)
      library.replaced.push_back(
          std::exchange(library.code.text[offset], breakpoint));
  }
}

Blocks::~Blocks() {
  if (watching != this)
    return;
  for (Library &library : libraries)
    for (auto [offset, byte] : llvm::zip(library.offsets, library.replaced))
      library.code.text[offset] = byte;
  sigaction(SIGTRAP, &displaced, nullptr);
  watching = nullptr;
}

Blocks *Blocks::ofProcess() { return watching; }

bool Blocks::mark(uint32_t block) {
  if (block >= count || flags[block].exchange(true))
    return false;
  log[logLength[0]++] = block + 1;
  return true;
}

std::vector<uint32_t> Blocks::readLog(size_t &cursor) const {
  std::vector<uint32_t> blocks;
  for (size_t end = logLength[0]; cursor < end; ++cursor) {
    uint32_t entry = log[cursor];
    // Its writer is about to fill the last one. Any other gap may be from a
    // process that was killed, and is not waited for.
    if (entry == 0 && cursor + 1 == end)
      break;
    if (entry != 0)
      blocks.push_back(entry - 1);
  }
  return blocks;
}

void Blocks::noteRun(uint32_t block) {
  if (mark(block))
    own.push_back(block);
}

std::vector<uint32_t> Blocks::takeOwn() {
  for (Library &library : libraries) {
    llvm::MutableArrayRef<uint8_t> counters = library.code.counters;
    constexpr std::array<uint8_t, 64> zeros{};
    for (size_t start = 0; start < counters.size(); start += zeros.size()) {
      size_t end = std::min(start + zeros.size(), counters.size());
      if (std::memcmp(&counters[start], zeros.data(), end - start) == 0)
        continue;
      for (size_t i = start; i < end; ++i)
        if (std::exchange(counters[i], 0))
          noteRun(library.firstBlock + i);
    }
  }
  std::vector<uint32_t> blocks = own;
  own.clear();
  return blocks;
}

void Blocks::catchUp() {
  for (uint32_t block : readLog(caughtUp))
    for (Library &library : libraries)
      if (uint32_t i = block - library.firstBlock; i < library.offsets.size())
        library.code.text[library.offsets[i]] = library.replaced[i];
}

bool Blocks::removeBreakpoint(const uint8_t *address) {
  for (Library &library : libraries) {
    uintptr_t offset = reinterpret_cast<uintptr_t>(address) -
                       reinterpret_cast<uintptr_t>(library.code.text.data());
    auto found = llvm::lower_bound(library.offsets, offset);
    if (found == library.offsets.end() || *found != offset)
      continue;
    size_t index = found - library.offsets.begin();
    library.code.text[offset] = library.replaced[index];
    noteRun(library.firstBlock + index);
    return true;
  }
  return false;
}

void Blocks::onTrap(int signal, siginfo_t *info, void *context) {
  // A breakpoint traps after its one byte.
  if (info->si_code == SI_KERNEL &&
      watching->removeBreakpoint(programCounter(context) - 1)) {
    --programCounter(context);
    return;
  }
  sigaction(signal, &watching->displaced, nullptr);
  raise(signal);
}

void Blocks::claimTraps() {
  struct sigaction handler{};
  handler.sa_sigaction = onTrap;
  handler.sa_flags = SA_SIGINFO | SA_ONSTACK;
  struct sigaction old{};
  sigaction(SIGTRAP, &handler, &old);
  if (old.sa_sigaction != onTrap)
    displaced = old;
}

} // namespace phifuzz
