#pragma once

#include "harness/sandbox/Child.h"

#include <functional>

namespace phifuzz {

/// Calls MLIR in a fork for work that is not an examination, so that a crash or
/// a hang costs one request and is nobody's finding. The fork starts on demand
/// and prints nothing. This object can be carried through `fork`.
class QuietChild {
public:
  using Server = std::function<std::string(llvm::StringRef request)>;

  /// One request may use `timeout` of CPU time.
  QuietChild(Server serve, std::chrono::milliseconds timeout)
      : serve(std::move(serve)), timeout(timeout) {}
  ~QuietChild() { rest(); }
  QuietChild(const QuietChild &) = delete;
  QuietChild &operator=(const QuietChild &) = delete;

  /// The reply. An error's message says what happened instead, such as
  /// "crashes (Aborted)".
  llvm::Expected<std::string> ask(llvm::StringRef request);

  /// Ends the fork. The next request starts another.
  void rest();

private:
  llvm::Error start();

  Server serve;
  std::chrono::milliseconds timeout;
  std::unique_ptr<Child> child;
  /// The process that started `child`.
  pid_t parent = 0;
  unsigned requestsServed = 0;
};

} // namespace phifuzz
