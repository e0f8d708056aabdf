#pragma once

#include "core/Finding.h"
#include "core/SharedArray.h"
#include "harness/sandbox/Symbolizer.h"

#include "llvm/Support/Error.h"

#include <chrono>
#include <functional>
#include <variant>

namespace phifuzz {

struct Activity;
class Child;

/// One fork of a sandbox, and the watch on it. It starts on demand.
class Cell {
public:
  struct Hooks {
    /// Just before the fork, and first thing in it.
    std::function<void()> beforeFork, inFork;
    std::function<std::string(llvm::StringRef request)> serve;
  };
  /// For one call into the compiler.
  struct Bounds {
    std::chrono::milliseconds cpuTime;
    uint64_t residentBytes;
    /// What one call into the compiler may add to them.
    uint64_t bytesForPass;
    /// For the whole request, oracles included.
    std::optional<std::chrono::milliseconds> cpuTimeInAll;
  };
  /// How a fork ended. The finding has no pass if that was outside the
  /// compiler.
  struct Death {
    Finding finding;
    std::string output;
  };

  explicit Cell(Hooks hooks);
  ~Cell();
  Cell(const Cell &) = delete;
  Cell &operator=(const Cell &) = delete;

  /// The reply, or the death of a fork that had served no other request. Fails
  /// if no fork can be started or kept alive.
  llvm::Expected<std::variant<std::string, Death>> ask(llvm::StringRef request,
                                                       Bounds bounds);
  void rest();

  /// By the present fork.
  unsigned requestsServed = 0;
  /// Of all its forks.
  unsigned deaths = 0;

private:
  llvm::Error start();
  bool waitForReply(Bounds bounds);
  Death describeDeath(bool timedOut, int status);

  Hooks hooks;
  std::unique_ptr<Child> child;
  /// Shared with the child.
  std::unique_ptr<SharedArray<Activity>> activity;
  /// A file in memory that takes all that the child prints.
  int output = -1;
  Symbolizer symbolizer;
};

} // namespace phifuzz
