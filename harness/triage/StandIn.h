#pragma once

#include "harness/examine/Sandbox.h"
#include "harness/triage/Triage.h"

namespace phifuzz {

/// Lets the linked MLIR do the costly work for an external toolchain, where it
/// has the same bug. Blame takes that toolchain several processes, and a
/// reduction hundreds. Every verdict and every report is still its own.
class StandIn {
public:
  static llvm::Expected<std::unique_ptr<StandIn>> create(Sandbox &external);

  /// As `Sandbox::examine`. If the linked MLIR goes wrong in the very same way,
  /// the blame is its own, which is good enough to count and steer by.
  llvm::Expected<Outcome> examine(const Case &testCase, Effort effort);

  /// As `phifuzz::triage`, for a finding from `examine`. `attempts` limits only
  /// those of the external toolchain.
  Report triage(const Case &testCase, const Finding &finding,
                unsigned attempts);

private:
  StandIn(Sandbox &external, std::unique_ptr<Sandbox> linked)
      : external(external), linked(std::move(linked)) {}

  Sandbox &external;
  std::unique_ptr<Sandbox> linked;
};

} // namespace phifuzz
