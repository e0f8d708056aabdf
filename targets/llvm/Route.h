#pragma once

// What the routes to the llvm dialect share.

#include "generators/pipeline/PipelineBuilder.h"

namespace phifuzz::gen {

/// Appends the passes of a lowering. None of them takes a feature, since
/// denying one would only turn findings into refusals. Their options do.
class Lowering {
public:
  Lowering(Choices &choices, PipelineBuilder &passes, llvm::StringRef program)
      : choices(choices), passes(passes), program(program) {}

  /// Whether the program holds one of these words, which spaces separate.
  bool holds(llvm::StringRef words) const;

  /// With `percent`, gives an option one value in every pass that has it.
  void drawShared(unsigned percent, llvm::StringRef option,
                  llvm::StringRef value = "true");
  void share(llvm::StringRef option, llvm::StringRef value);
  bool shares(llvm::StringRef option) const { return shared.contains(option); }

  /// Adds the row of that name. Its options are random, but for those on which
  /// all passes must agree.
  void add(llvm::StringRef name, llvm::StringRef anchor = {});

  /// Leaves only what the conversions take: blocks, plain memrefs and vectors.
  /// With `spawnsTasks`, linalg's parallel loops become coroutines.
  void prepare(bool spawnsTasks = false);
  /// Converts the functions of the top module.
  void convertHost();
  /// Adds some passes that work on the llvm dialect.
  void optimise();

  Choices &choices;
  PipelineBuilder &passes;

private:
  llvm::StringRef program;
  llvm::StringMap<std::string> shared;
};

} // namespace phifuzz::gen
