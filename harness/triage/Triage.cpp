#include "harness/triage/Triage.h"

#include "core/CaseFormat.h"
#include "harness/compile/Ir.h"
#include "harness/examine/Blame.h"
#include "harness/examine/Sandbox.h"
#include "harness/input/PipelineChoice.h"
#include "harness/triage/Identity.h"
#include "harness/triage/Reducer.h"

#include "llvm/Support/Regex.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace std::chrono_literals;
using llvm::StringRef;

namespace phifuzz {
namespace {

/// While a hang is reduced, a candidate that takes this long counts as one.
constexpr std::chrono::milliseconds hangWhileReducing = 150ms;
constexpr unsigned triesForUnknownPass = 50;

bool isOnSpirvPath(const Case &testCase, const Finding &finding) {
  StringRef before = StringRef(testCase.pipeline).split(finding.pass).first;
  return StringRef(finding.pass).contains("spirv") ||
         before.contains("spirv") ||
         StringRef(testCase.program).contains("spirv.module");
}

/// Tells whether a case shows one bug.
class Witness {
public:
  Witness(Sandbox &sandbox, Finding finding)
      : finding(std::move(finding)), sandbox(sandbox) {}

  /// If it does, `finding` is then as that case shows it.
  bool shows(const Case &testCase, Effort effort) {
    auto start = std::chrono::steady_clock::now();
    auto outcome = llvm::expectedToOptional(sandbox.examine(testCase, effort));
    duration = std::chrono::ceil<std::chrono::milliseconds>(
        std::chrono::steady_clock::now() - start);
    if (!outcome || (mustRunBinary && !outcome->executed.spirv))
      return false;
    for (const Finding &candidate : outcome->findings)
      if (sameCause(finding, candidate) && !candidate.flaky) {
        finding = candidate;
        ranBinary = outcome->executed.spirv;
        return true;
      }
    return false;
  }
  bool shows(const Case &testCase) {
    Effort effort = effortToShow(finding);
    effort.isImpatient = isImpatient;
    return shows(testCase, effort);
  }

  Finding finding;
  /// Of the last attempt.
  std::chrono::milliseconds duration{};
  bool ranBinary = false;
  bool mustRunBinary = false;
  bool isImpatient = false;

private:
  Sandbox &sandbox;
};

Case shrink(Sandbox &sandbox, const Case &testCase, Witness &witness,
            unsigned attempts) {
  // Without an entry point a binary would be invalid whatever else is mended.
  auto makesEntryPoint = [](const Case &some) {
    return StringRef(some.pipeline).contains("spirv-lower-abi-attrs");
  };
  bool needsEntryPoint =
      witness.finding.kind == Kind::InvalidSpirv && makesEntryPoint(testCase);
  auto stillFails = [&](const Case &candidate) {
    if (attempts == 0 || (needsEntryPoint && !makesEntryPoint(candidate)))
      return false;
    --attempts;
    return witness.shows(candidate);
  };
  if (witness.finding.pass == "parse")
    return reduceText(testCase, stillFails);
  llvm::SaveAndRestore timeout(sandbox.timeout, hangWhileReducing);
  // A candidate of another finding may hang too, and must not take long over
  // it.
  if (witness.finding.kind != Kind::Hang)
    sandbox.timeout =
        std::min(timeout.get(), hangWhileReducing + 4 * witness.duration);
  mlir::MLIRContext &context = sandbox.toolchain().context();

  // Many candidates never end, and each would use up all its fuel.
  llvm::SaveAndRestore impatience(witness.isImpatient, true);
  if (witness.finding.kind != Kind::Hang && !witness.shows(testCase))
    witness.isImpatient = false;

  // With its inputs open a candidate may show the bug on any of them, which
  // lets far more of the program go.
  Case current = testCase;
  current.expectedBuffers.clear();
  current.expectedResults.clear();
  Case open = current;
  open.inputs.args.clear();
  if (!current.inputs.args.empty() && witness.shows(open))
    current = open;
  current = reduce(current, context, stillFails);
  if (!witness.shows(current) || !witness.finding.inputs)
    return current;
  Case pinned = current;
  pinned.inputs = *witness.finding.inputs;
  return witness.shows(pinned) ? reduce(pinned, context, stillFails) : current;
}

/// The case with the rest of the lowering after its passes, if it then shows
/// the bug in a binary. The case that was found may have been refused further
/// down, for an op that is now gone.
Case lowerToBinary(const Case &testCase, Witness &witness) {
  Pipeline steps = llvm::cantFail(parsePipeline(testCase.pipeline));
  for (const PassStep &step : llvm::cantFail(parsePipeline(endOfLowering)))
    if (!StringRef(testCase.pipeline).contains(step.name))
      steps.push_back(step);
  Case lowered = testCase;
  lowered.pipeline = formatPipeline(steps);
  // Every driver takes SPIR-V 1.3.
  lowered.program = llvm::Regex("spirv\\.vce<v1\\.[4-9]")
                        .sub("spirv.vce<v1.3", lowered.program);
  return witness.shows(lowered) && witness.ranBinary ? lowered : testCase;
}

/// A pass that spins on garbage dies on other garbage.
bool crashesOnAnotherHeap(Sandbox &sandbox, const Case &testCase,
                          const Finding &hang) {
  if (hang.kind != Kind::Hang || hang.inDriver ||
      !sandbox.toolchain().isLinked())
    return false;
  llvm::SaveAndRestore timeout(sandbox.timeout, hangWhileReducing);
  return llvm::any_of(heapFillings, [&](uint8_t filling) {
    llvm::SaveAndRestore other(sandbox.heapFilling, filling);
    auto outcome = llvm::expectedToOptional(sandbox.examine(testCase, {}));
    sandbox.rest();
    return outcome && llvm::any_of(outcome->findings, [&](const Finding &seen) {
             return seen.kind == Kind::Crash && seen.pass == hang.pass;
           });
  });
}

/// The case as it will be read back from its file.
Case asSaved(Case testCase, const Finding &finding, unsigned release) {
  testCase.history = {.finds = nameOf(finding.kind).str(),
                      .releases = {release},
                      .driver = finding.inDriver ? finding.pass : ""};
  return llvm::expectedToOptional(
             parseCase(formatCase(testCase), testCase.file))
      .value_or(testCase);
}

Report reportOn(Sandbox &sandbox, const Case &shown, const Finding &seen) {
  Report report{.finding = seen,
                .testCase = shown,
                .ops = countCaseOps(sandbox, shown, seen)};
  if (seen.kind != Kind::Hang)
    std::tie(report.before, report.after) =
        sandbox.printAround(shown, seen.pass);
  return report;
}

} // namespace

Effort effortToShow(const Finding &finding) {
  return {.drivers = finding.inDriver,
          .roundTrips = llvm::is_contained({"print", "bytecode", "deserialize"},
                                           StringRef(finding.pass)),
          .everyStage = finding.kind == Kind::WrongResult && !finding.inDriver};
}

unsigned countCaseOps(Sandbox &sandbox, const Case &testCase,
                      const Finding &finding) {
  mlir::MLIRContext &context = sandbox.toolchain().context();
  FirstError silence(context);
  // This process must not meet a crash of the parser.
  Ir module = finding.pass == "parse"
                  ? nullptr
                  : parseUnverified(testCase.program, context);
  return module ? countOps(module.get())
                : StringRef(testCase.program).count('\n');
}

Report triage(Sandbox &sandbox, const Case &testCase, const Finding &finding,
              unsigned attempts) {
  unsigned release = sandbox.toolchain().release();
  sandbox.rest();
  Witness witness(sandbox, finding);
  // Only a compilation that goes wrong again can name the pass. Each leaves
  // the heap in another state for the next.
  unsigned tries = finding.pass == unknownPass ? triesForUnknownPass : 1;
  if (crashesOnAnotherHeap(sandbox, testCase, finding))
    tries = 0;
  while (tries > 0 && !witness.shows(testCase))
    --tries;
  if (tries == 0) {
    witness.finding.flaky = true;
    return reportOn(sandbox, asSaved(testCase, finding, release),
                    witness.finding);
  }
  // A bug in the lowering keeps its binary, so that a driver can show it.
  witness.mustRunBinary = witness.ranBinary && isOnSpirvPath(testCase, finding);

  Case reduced = shrink(sandbox, testCase, witness, attempts);
  if (finding.kind == Kind::WrongResult && !witness.mustRunBinary &&
      StringRef(finding.pass).ends_with("-to-spirv"))
    reduced = lowerToBinary(reduced, witness);
  Case tidy = reduced;
  if (testCase.invalid.empty() && finding.pass != "parse" &&
      finding.pass != "verify")
    tidy.program = sandbox.tidy(reduced);

  // What is saved must show the bug to `check`, in a process of its own.
  for (const Case &choice : {tidy, reduced, testCase}) {
    Case saved = asSaved(choice, finding, release);
    sandbox.rest();
    if (witness.shows(saved, Effort::full()))
      return reportOn(sandbox, saved, witness.finding);
  }
  return reportOn(sandbox, asSaved(testCase, finding, release), finding);
}

std::optional<Report>
confirm(Sandbox &sandbox, const Case &testCase, const Finding &finding,
        llvm::function_ref<bool(const Finding &, const Finding &)> matches) {
  Case saved = asSaved(testCase, finding, sandbox.toolchain().release());
  Effort effort = effortToShow(finding);
  effort.drivers = true;
  // An external tool has a new process for each run as it is.
  if (sandbox.toolchain().isLinked())
    sandbox.rest();
  if (auto outcome = llvm::expectedToOptional(sandbox.examine(saved, effort)))
    for (const Finding &seen : outcome->findings)
      if (!seen.flaky && matches(finding, seen))
        return reportOn(sandbox, saved, seen);
  return std::nullopt;
}

} // namespace phifuzz
