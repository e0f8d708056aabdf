#pragma once

#include "generators/shaped/Linalg.h"
#include "generators/shaped/Route.h"

namespace phifuzz::gen::schedule {

/// The attribute by which each step finds the op that is being scheduled.
constexpr llvm::StringLiteral mark = "scheduled";

/// Writes the steps of a schedule, and follows what they make of the op, so
/// that each meets the preconditions of its transform.
class Scheduler {
public:
  Scheduler(shaped::Route &route, shaped::Structured op, bool isOnTensors)
      : choices(route.choices), passes(route.passes), op(std::move(op)),
        isOnTensors(isOnTensors) {}

  /// One step that keeps a structured op. Some end the schedule.
  void addStep();
  /// Says whether there was a parallel loop to map to blocks or threads.
  bool distribute(llvm::StringRef processor);
  void tile();
  void vectorize();

  /// Whether the mark no longer stands on an op whose loops are known.
  bool isOver = false;
  /// How many threads the last `distribute` needs.
  shaped::Shape workers;

private:
  /// Writes `transform.structured.NAME` with the text after it, which uses
  /// `%op`. In all of the text, `$` stands for the type of a handle.
  void apply(llvm::StringRef results, llvm::StringRef name,
             llvm::StringRef rest, llvm::StringRef before = "",
             llvm::StringRef after = "");
  /// The same for a step whose first result is the op from then on.
  void applyKeeping(llvm::StringRef name, llvm::StringRef operands,
                    unsigned results = 1);
  /// Sizes for the loops in `candidates`, 0 for the others, and not all 0.
  shaped::Shape drawSizes(unsigned candidates);
  void noteTiles(llvm::ArrayRef<int64_t> sizes);
  unsigned allLoops() const { return (1U << op.loops.size()) - 1; }
  unsigned parallelLoops() const { return allLoops() & ~op.reductions; }
  /// The loops whose extra trips compute on zeros and change nothing.
  unsigned paddableLoops() const;
  std::string paddingValues() const;

  void tileInParallel();
  void tileReduction();
  void splitReduction();
  void fuse();
  void fuseProducer();
  void pad();
  void padLoops();
  void pack();
  void packGreedily();
  void split();
  void splitBySizes();
  void interchange();
  void generalize();
  void promote();
  void rewriteWhole();

  Choices &choices;
  PipelineBuilder &passes;
  shaped::Structured op;
  bool isOnTensors;
  /// How many `scf.for` stand directly around the op.
  unsigned loopsAround = 0;
  /// How many loops of any kind do.
  unsigned depth = 0;
};

} // namespace phifuzz::gen::schedule
