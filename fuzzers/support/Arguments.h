#pragma once

#include "harness/compile/Toolchain.h"

#include "llvm/ADT/ArrayRef.h"

namespace phifuzz::fuzzers {

/// A target's own options. They begin with `--`, so libFuzzer ignores them, and
/// hands them on to the processes of `-fork`, `-merge` and `-minimize_crash`.
struct Arguments {
  /// Takes the whole command line.
  static llvm::Expected<Arguments> parse(llvm::ArrayRef<char *> words);

  /// A hang must be told and confirmed within the 25 s that fuzzing services
  /// give one input.
  ToolchainOptions toolchain = {.timeout = std::chrono::seconds(2)};
  /// Those of `--known` and the shipped ones, unless `--no-known` is given.
  std::vector<std::string> knownFolders;
  /// The programs that `mutate` starts from.
  std::vector<std::string> seeds;
  /// Of the program of a tape that states none.
  unsigned size = 40;
  /// The options that make `phifuzz check` test the same compiler.
  std::string replayOptions;
  /// libFuzzer's `-artifact_prefix`.
  std::string artifactPrefix;
};

/// For what goes wrong before the first input.
void exitOnError(llvm::Error error);

template <typename T>
T valueOrExit(llvm::Expected<T> result) {
  exitOnError(result.takeError());
  return std::move(*result);
}

} // namespace phifuzz::fuzzers
