#pragma once

#include "core/SharedArray.h"
#include "harness/coverage/LoadedCode.h"

#include <atomic>
#include <csignal>

namespace phifuzz {

/// Which basic blocks of the compiler have run, in this process or any of its
/// forks. A library with sanitizer coverage has a counter for each block. Any
/// other gets a breakpoint on each, which its first hit removes, so that code
/// which has run before runs at full speed. A process has at most one.
class Blocks {
public:
  /// A library that cannot be watched is left out, with a line in `problems`.
  Blocks(llvm::ArrayRef<LoadedCode> code, std::vector<std::string> &problems);
  /// For the blocks of another program, which only `mark` tells of.
  Blocks(uint32_t total, uint64_t stamp)
      : count(total), hash(stamp), flags(count), log(count) {}
  ~Blocks();
  Blocks(const Blocks &) = delete;
  Blocks &operator=(const Blocks &) = delete;

  /// Null if there is none.
  static Blocks *ofProcess();

  /// Blocks are numbered from 0 to this.
  uint32_t total() const { return count; }
  /// Differs whenever the numbers mean other blocks.
  uint64_t stamp() const { return hash; }

  /// Counts a block as one that has run. False if it had.
  bool mark(uint32_t block);
  /// The blocks that have run anywhere, in the order of their first runs.
  /// `cursor` starts at 0, and skips those that an earlier call gave.
  std::vector<uint32_t> readLog(size_t &cursor) const;
  /// The blocks that this process was the first to run, since the last call.
  std::vector<uint32_t> takeOwn();

  /// Removes the breakpoints that other processes have hit, so that a new fork
  /// does not hit them all again.
  void catchUp();
  /// Takes SIGTRAP back from a crash handler, which still gets real traps.
  void claimTraps();

private:
  struct Library {
    uint32_t endBlock() const {
      return firstBlock + offsets.size() + code.counters.size();
    }

    LoadedCode code;
    uint32_t firstBlock = 0;
    /// For each breakpoint, where it is and the byte that it replaced.
    std::vector<uint32_t> offsets;
    std::vector<uint8_t> replaced;
  };

  static std::vector<Library> prepare(llvm::ArrayRef<LoadedCode> code,
                                      std::vector<std::string> &problems);
  static void onTrap(int signal, siginfo_t *info, void *context);
  bool removeBreakpoint(const uint8_t *address);
  void noteRun(uint32_t block);

  std::vector<Library> libraries;
  uint32_t count = 0;
  uint64_t hash = 0;

  /// Whether each block has run.
  SharedArray<std::atomic<bool>> flags;
  /// The number of each such block, plus one once the entry is written.
  SharedArray<std::atomic<uint32_t>> log;
  SharedArray<std::atomic<uint32_t>> logLength{1};
  size_t caughtUp = 0;
  /// A signal handler must not allocate, so there is room for every block.
  std::vector<uint32_t> own;
  struct sigaction displaced{};
};

} // namespace phifuzz
