#pragma once

#include "core/Case.h"
#include "generators/Choices.h"
#include "passes/Passes.h"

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

  /// From now on `addRandom` draws only rows that have work in a program with
  /// this text, or in what earlier rows make of it.
  void expect(llvm::StringRef text);
  bool expects(llvm::StringRef word) const {
    return llvm::StringRef(contents).contains(word);
  }
  /// Takes a word out of what `expect` was given.
  void forget(llvm::StringRef word);
  void promise(unsigned more) { facts |= more; }
  void revoke(unsigned lost) { facts &= ~lost; }

  /// Adds the row of that name with random options, unless steering or the
  /// release denies it.
  bool tryAdd(llvm::StringRef name, Phase phase);

  /// Adds passes in `mlir-opt` syntax as they are, and takes no feature.
  void append(llvm::StringRef passes);

  /// Adds a run of a transform script's `lines`, in which `%top` is the module.
  /// If one of them declines, the others are left out and the pipeline goes on.
  void appendScript(llvm::StringRef lines);

  /// Takes kernels in a `gpu.module` to a `spirv.module` that can be
  /// serialized, by the standard route or another, with random passes on the
  /// spirv dialect. The kernels have `spirv.entry_point_abi`, and the top
  /// module has `spirv.target_env`.
  void lowerKernels();

  /// For a `Case`, if nothing is in a script.
  std::string finish() const { return formatPipeline(steps); }
  /// Gives a case the pipeline, and its program the script.
  void finish(Case &generated) const;

private:
  bool fits(const PassRow &row) const;
  bool hasWork(const PassRow &row) const;
  void add(const PassRow &row, Phase phase);
  void addToScript(const PassRow &row, llvm::ArrayRef<std::string> options);

  Choices &choices;
  /// All that is drawn while the builder lives belongs to the pipeline.
  Choices::Scope draws;
  unsigned release;
  unsigned facts;
  std::vector<llvm::StringRef> favoured;
  std::vector<const PassRow *> added;
  Pipeline steps;
  std::string contents;
  /// A sequence for each step, so that each is a stage that can be compared.
  std::string script;
};

/// The type of a handle to any op.
constexpr llvm::StringLiteral anyOp = "!transform.any_op";

} // namespace phifuzz::gen
