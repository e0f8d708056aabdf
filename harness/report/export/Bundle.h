#pragma once

#include "core/Case.h"
#include "runner/bundle/Bundle.h"

#include "llvm/Support/Error.h"

namespace phifuzz {

class Sandbox;

/// Gathers cases into a bundle for `phifuzz-vulkan`.
class BundleWriter {
public:
  BundleWriter(Sandbox &sandbox, const bundle::Origin &origin);

  /// Compiles and runs a case, and keeps it if a device has anything to say
  /// about it. Gives the reason if not, in words that many cases share.
  llvm::Expected<std::string> add(const Case &testCase,
                                  const std::string &name);

  /// Writes the cases and a copy of the runner, and gives the size of both.
  llvm::Expected<uint64_t> write(const std::string &folder);

  /// Whether cases that the compiler gets wrong are kept, for confirmation.
  bool takesMiscompiled = true;
  uint64_t cases = 0;
  uint64_t miscompiled = 0;

private:
  Sandbox &sandbox;
  std::string bytes;
};

} // namespace phifuzz
