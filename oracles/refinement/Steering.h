#pragma once

#include "oracles/machine/ComparisonLog.h"
#include "oracles/refinement/InputSpace.h"

namespace phifuzz::refinement {

/// Looks for inputs that make a program's comparisons go the way that they have
/// not gone yet. It moves one scalar at a time until the operands are equal,
/// and then tries that scalar's neighbours. Last it joins such values two by
/// two. Nothing in it is random.
class Steering {
public:
  /// Runs the program with a log. False, without a run, ends the search.
  using Probe =
      llvm::function_ref<bool(const InputSet &, machine::ComparisonLog &)>;

  explicit Steering(const InputSpace &space) : space(space) {}

  /// Takes in a run, as a place to start from.
  void note(const InputSet &inputs, const machine::ComparisonLog &log);
  void search(Probe probe);

private:
  struct Target {
    machine::Compared met;
    /// On which it came closest.
    std::shared_ptr<const InputSet> inputs;
  };
  class Line;

  std::vector<InputSpace::Slot> slotsFor(const Target &target) const;

  void joinSolutions(Probe probe);

  const InputSpace &space;
  llvm::MapVector<const machine::Instruction *, Target> targets;
};

} // namespace phifuzz::refinement
