#pragma once

#include "harness/examine/Compilation.h"
#include "harness/examine/Examiner.h"

namespace phifuzz {

class Elaborator;

/// The oracle that runs programs: it holds each form of a case to what its
/// source does, and writes what it finds into an outcome.
class BehaviourCheck {
public:
  BehaviourCheck(Compilation &compilation, Effort effort,
                 const Drivers &drivers, Outcome &outcome)
      : compilation(compilation), trace(compilation.trace), effort(effort),
        drivers(drivers), outcome(outcome) {}

  /// Runs the source, or else the first later stage that the reference can run,
  /// which is reported if it contradicts an `expect` line. Fails as
  /// `Baseline::create` does.
  llvm::Error startBaseline();

  /// Whether there is nothing to run, or an op that the reference lacks.
  bool referenceCannotRun() const;

  /// Compares the compiled program, on the machine and then on drivers. The
  /// baseline is not inconclusive.
  void check(bool binariesAreValid);

  /// For a pipeline that failed: reports the pass before that one which left
  /// the program undefined, if there is one.
  bool blameEarlierPass();

  /// The baseline, unless it has nothing to compare.
  Baseline *runnableBaseline() const;

  /// Whether the output of a pass was compared with its input.
  bool hasCompared(size_t step) const {
    return step >= baselineStep && step < comparedThrough;
  }

  std::unique_ptr<Baseline> baseline;

private:
  void startFromLaterStage();
  void noteUncomparedPasses();
  PassRange atEnd() const {
    return {unsigned(trace.pipeline.size()), unsigned(trace.pipeline.size())};
  }
  size_t firstToAllow(const Comparison &difference, size_t step);
  bool blameStage();
  void reportWrongResult(Finding finding, const Comparison &difference);
  void checkDriver(Driver &driver);
  mlir::Operation *lastRunnable();
  /// The same for the drivers that run in this process.
  void checkNatively();
  void observeNatively(Finding &finding);

  Compilation &compilation;
  const Trace &trace;
  Effort effort;
  const Drivers &drivers;
  Outcome &outcome;

  std::shared_ptr<Elaborator> elaborator;
  BaselineOptions baselineOptions;
  /// How many passes had run on the IR that `baseline` was made of.
  size_t baselineStep = 0;
  /// Why the source itself could not be run, if `baselineStep` is not 0.
  std::string lackInSource;
  /// How many passes had run on the last IR that was compared.
  size_t comparedThrough = 0;
  /// Stands for the source where the case has a guarded program.
  Ir guarded;
  bool binariesCanRun = false;
};

/// Gives a case that is `ok` so far another verdict, and the reason for it.
void giveUp(Outcome &outcome, Verdict verdict, llvm::StringRef reason);

} // namespace phifuzz
