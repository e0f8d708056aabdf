#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace phifuzz {

/// One pass of a pipeline, with all that is needed to run it alone.
struct PassStep {
  /// The ops that it is nested in, outermost first, below the top module.
  std::vector<std::string> anchors;
  std::string name;
  /// Each as `key=value`, or `key`.
  std::vector<std::string> options;

  bool operator==(const PassStep &) const = default;
};

using Pipeline = std::vector<PassStep>;

enum class PassEffect {
  /// It failed, an earlier one did, or the program has no op to run it on.
  NotRun,
  Unchanged,
  Changed,
};

/// Flattens a pipeline in `mlir-opt` syntax. The outer `builtin.module(...)`
/// may be left out. It checks the syntax only, not the names.
llvm::Expected<Pipeline> parsePipeline(llvm::StringRef text);

/// The passes in `mlir-opt` syntax, without the outer `builtin.module(...)`.
std::string formatPasses(llvm::ArrayRef<PassStep> steps);

/// The passes in `mlir-opt` syntax.
std::string formatPipeline(llvm::ArrayRef<PassStep> steps);

} // namespace phifuzz
