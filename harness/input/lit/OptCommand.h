#pragma once

#include "core/Pipeline.h"

namespace phifuzz::lit {

/// What the arguments of `mlir-opt` ask for.
struct OptCommand {
  /// Files, or `-`.
  std::string input = "-";
  std::string output = "-";
  Pipeline steps;
  /// Empty if the input is not to be split.
  std::string splitMarker;
  bool allowUnregistered = false;
  bool runsReproducer = false;
  bool loadsPlugins = false;
  /// Whether it reads no input, as with `--help`.
  bool onlyInforms = false;
  /// Why running `steps` would not do what the command does. Empty if it would.
  std::string problem;
};

/// Whether a program's name is that of `mlir-opt` or of a tool built like it.
bool isOptTool(llvm::StringRef program);

/// Passes given as flags are nested as `mlir-opt` would nest them, so they must
/// have been registered. `path` is the test's, and absolute.
OptCommand readOptCommand(llvm::ArrayRef<std::string> arguments,
                          llvm::StringRef path);

} // namespace phifuzz::lit
