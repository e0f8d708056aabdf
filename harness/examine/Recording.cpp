#include "harness/examine/Recording.h"

#include "harness/examine/Examiner.h"
#include "oracles/refinement/JobRecorder.h"

namespace phifuzz {

llvm::Expected<Recording> record(const Case &testCase, Toolchain &toolchain) {
  Drivers drivers;
  drivers.push_back(std::make_unique<refinement::JobRecorder>());
  auto &recorder = static_cast<refinement::JobRecorder &>(*drivers.front());
  llvm::Expected<Outcome> outcome =
      examine(testCase, {.drivers = true}, toolchain, drivers);
  if (!outcome)
    return outcome.takeError();
  // The recorder is no witness.
  llvm::erase_if(outcome->findings, std::mem_fn(&Finding::inDriver));
  for (Finding &finding : outcome->findings)
    llvm::erase_if(finding.evidence, [&](const Evidence &evidence) {
      return evidence.label == recorder.name();
    });
  return Recording{std::move(*outcome), recorder.takeWork()};
}

} // namespace phifuzz
