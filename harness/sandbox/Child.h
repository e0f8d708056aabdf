#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <chrono>
#include <memory>
#include <optional>
#include <sys/types.h>

namespace phifuzz {

/// A fork of this process that answers requests one at a time. It is killed
/// when this object or this process goes, and Ctrl-C does not reach it.
class Child {
public:
  using Server = llvm::function_ref<std::string(llvm::StringRef request)>;

  /// `setUp` and then `serve` run in the fork, which keeps no open file but the
  /// standard three.
  static llvm::Expected<std::unique_ptr<Child>>
  start(llvm::function_ref<void()> setUp, Server serve);
  ~Child() { stop(); }
  Child(const Child &) = delete;
  Child &operator=(const Child &) = delete;

  /// If the child is dead, the next `receive` says so.
  void send(llvm::StringRef request) const;
  /// Whether `receive` has something to say within that time.
  bool waitForReply(std::chrono::milliseconds limit) const;
  /// The next reply, or nothing if the child has died.
  std::optional<std::string> receive() const;

  /// Kills it and all that it started, and returns its wait status.
  int stop();

  void signal(int number) const;
  std::chrono::milliseconds cpuTime() const;
  uint64_t residentBytes() const;
  /// Readable when `receive` has something to say.
  int descriptor() const { return socket; }

private:
  Child(pid_t pid, int socket) : pid(pid), socket(socket) {}

  pid_t pid;
  int socket;
};

/// Makes this process the heir of descendants whose parents die, so that their
/// CPU time is counted and none outlives its exit.
void adoptOrphans();

/// Ends every descendant, and waits for that. No `Child` may be in use.
void reapDescendants();

} // namespace phifuzz
