#include "harness/triage/known/Excerpt.h"

namespace phifuzz {

Effort effortToShow(const Finding &finding) {
  return {.drivers = finding.inDriver || finding.pass == stage::runtime,
          .roundTrips = finding.kind == Kind::RoundTrip ||
                        llvm::is_contained(
                            {stage::print, stage::bytecode, stage::deserialize},
                            llvm::StringRef(finding.pass)),
          .everyStage = finding.kind == Kind::WrongResult && !finding.inDriver,
          .allRoundTrips = finding.pass == stage::deserialize,
          .heap = finding.onGuardedHeap ? Heap::Guarded : Heap::GuardedOnDoubt};
}

Excerpt::Excerpt(Sandbox &sandbox, const Case &testCase, const Finding &finding)
    : part(testCase), inputs(testCase.inputs) {
  part.treatment.guardedProgram.clear();
  if (finding.inputs)
    part.inputs = *finding.inputs;
  // Another compiler need not have the passes that come after the finding.
  if (testCase.invalid.empty() && finding.passes.end == 0) {
    rest = llvm::cantFail(parsePipeline(testCase.pipeline));
    part.pipeline = formatPipeline({});
  }
  // The source itself may be what the compiler cannot take.
  if (!testCase.invalid.empty() || finding.passes.end == 0)
    return;
  std::optional<std::string> given =
      sandbox.stageOf(testCase, finding.passes.first);
  if (!given)
    return;
  part.program = std::move(*given);
  // Its dialects may be known to that toolchain only.
  part.allowUnregistered = true;
  if (finding.passes.first > 0) {
    part.expectedBuffers.clear();
    part.expectedResults.clear();
  }
  Pipeline passes = llvm::cantFail(parsePipeline(testCase.pipeline));
  llvm::ArrayRef<PassStep> all = passes;
  llvm::ArrayRef<PassStep> through = all.take_front(finding.passes.end);
  part.pipeline = formatPipeline(through.drop_front(
      std::min<size_t>(finding.passes.first, through.size())));
  rest = all.drop_front(through.size());
}

Case Excerpt::continued(Case changed) const {
  Pipeline passes = llvm::expectedToOptional(parsePipeline(changed.pipeline))
                        .value_or(Pipeline());
  llvm::append_range(passes, rest);
  changed.pipeline = formatPipeline(passes);
  changed.inputs = inputs;
  return changed;
}

std::optional<Outcome> examinePart(Sandbox &sandbox, Case part, Effort effort) {
  if (auto outcome = llvm::expectedToOptional(sandbox.examine(part, effort)))
    return outcome;
  // A pass may have changed the signature that the inputs were for.
  if (part.inputs.args.empty() && part.inputs.entry.empty())
    return std::nullopt;
  part.inputs = {.grid = part.inputs.grid};
  return llvm::expectedToOptional(sandbox.examine(part, effort));
}

} // namespace phifuzz
