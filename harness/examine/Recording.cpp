#include "harness/examine/Recording.h"

#include "harness/blame/BinaryBlame.h"
#include "harness/compile/Ir.h"
#include "harness/compile/Toolchain.h"
#include "harness/examine/Examiner.h"
#include "oracles/refinement/JobRecorder.h"

#include "mlir/IR/Operation.h"

namespace phifuzz {

/// A program of this many ops is as good as reduced.
static constexpr unsigned reducedOps = 12;

/// In the words of `driverFaultIn`, so that a bug has a campaign's id.
static bundle::Subject describe(const Case &testCase, const Trace &trace) {
  bundle::Subject subject;
  if (!trace.result)
    return subject;
  subject.ops = countOps(trace.source.get());
  std::set<std::string> names;
  trace.result->walk([&](mlir::Operation *op) {
    if (op->getName().getDialectNamespace() == "spirv")
      names.insert(op->getName().getStringRef().str());
  });
  subject.opNames.assign(names.begin(), names.end());
  if (subject.ops <= reducedOps || !testCase.history.finds.empty())
    subject.soleSuspect = driverFaultIn(trace.result.get());
  return subject;
}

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
  Recording recording{std::move(*outcome), {.work = recorder.takeWork()}};
  if (recording.bundled.work.launches.empty())
    return recording;
  llvm::Expected<Trace> trace = toolchain.compile(testCase, {});
  if (!trace)
    return trace.takeError();
  recording.bundled.subject = describe(testCase, *trace);
  return recording;
}

} // namespace phifuzz
