#pragma once

#include "core/Pipeline.h"
#include "generators/Choices.h"
#include "generators/pipeline/Passes.h"

namespace phifuzz::gen {

/// Puts one case's pipeline together, front to back.
class PipelineBuilder {
public:
  /// `facts` is a set of `Fact`s.
  PipelineBuilder(Choices &choices, unsigned release, unsigned facts = 0)
      : choices(choices), draws(choices, Part::Pipeline), release(release),
        facts(facts) {}

  /// Adds up to `count` passes, with random options, of those that may stand
  /// in `phase` and that this case may use.
  void addRandom(Phase phase, unsigned count);

  /// Has `addRandom` draw one of these half of the time, where they may stand.
  void favour(llvm::ArrayRef<llvm::StringRef> names) { favoured = names; }

  /// Adds the row of that name with random options, unless steering or the
  /// release denies it.
  bool tryAdd(llvm::StringRef name, Phase phase);

  /// Adds passes in `mlir-opt` syntax as they are, and takes no feature.
  void append(llvm::StringRef passes);

  /// Takes kernels in a `gpu.module` to a `spirv.module` that can be
  /// serialized, by the standard route or another, with random passes on the
  /// spirv dialect. The kernels have `spirv.entry_point_abi`, and the top
  /// module has `spirv.target_env`.
  void lowerKernels();

  /// For a `Case`.
  std::string finish() const { return formatPipeline(steps); }

private:
  bool fits(const PassRow &row) const;
  void add(const PassRow &row, Phase phase);

  Choices &choices;
  /// All that is drawn while the builder lives belongs to the pipeline.
  Choices::Scope draws;
  unsigned release;
  unsigned facts;
  std::vector<llvm::StringRef> favoured;
  Pipeline steps;
};

} // namespace phifuzz::gen
