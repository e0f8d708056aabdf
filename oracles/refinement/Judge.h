#pragma once

#include "oracles/refinement/Subject.h"

namespace phifuzz::refinement {

/// Why a run of `who` that ended so decides nothing.
Obstacle obstacleOf(const machine::Ending &ending, llvm::StringRef who,
                    const RunLimits &limits);

Comparison unknown(Obstacle why);
Comparison unknown(std::string why);

/// Folds one more comparison into `total`, and says whether that settles it.
bool accumulate(Comparison &total, Comparison next);

/// Holds runs of one input to the one that is expected, which has finished or
/// aborted.
struct Judge {
  const Subject &subject;
  const InputSet &inputs;
  const Run &expected;
  const RunLimits &limits;
  /// What to call the two sides.
  llvm::StringRef expectedLabel, actualLabel;

  Comparison operator()(const Run &actual) const;

private:
  Comparison judgeAbort(const Run &actual) const;
  Comparison judgeOutputs(const Run &actual) const;
  Comparison differs(Symptom symptom, std::string summary, std::string wanted,
                     std::string got) const;
};

/// Runs `compiled` again with each way to settle what its definitions leave
/// open, and gives the first run that `expected`, which has finished, does not
/// allow.
std::optional<Run> findWrongChoice(Executable &compiled, const InputSet &inputs,
                                   machine::RunOptions options,
                                   const Run &expected);

} // namespace phifuzz::refinement
