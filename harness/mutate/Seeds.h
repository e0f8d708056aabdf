#pragma once

#include "harness/input/PipelineChoice.h"

#include <chrono>

namespace phifuzz {
class Toolchain;
} // namespace phifuzz

namespace phifuzz::mutate {

/// One of the user's programs, known to parse and verify.
struct Seed {
  /// What its mutants inherit. The program is as the linked MLIR prints it.
  Case testCase;
  /// Its file below the folder of seeds, and its line.
  std::string origin;
  /// The pipeline with the command line's passes, as its mutants will meet it.
  Pipeline passes;
  /// The sorted names of its ops.
  std::vector<std::string> ops;
  /// Whether reading it leaves something in a context that changes how other
  /// programs are read: a named structure, or a resource.
  bool needsOwnContext = false;
};

struct SeedOptions {
  /// Files, or folders of them.
  std::vector<std::string> paths;
  PipelineChoice pipelines;
  /// The CPU time that reading or mutating one program may take.
  std::chrono::milliseconds timeout{10'000};
  /// Whether an external tool verifies each mutant. That costs a process, which
  /// a campaign saves, since the tool is about to read the mutant anyway.
  bool verifyWithTool = false;
};

/// Reads the seeds, in a fork, and warns of each that is left out. It is bad
/// input if a path is missing or no seed is left.
llvm::Expected<std::vector<Seed>>
loadSeeds(const SeedOptions &options, Toolchain &toolchain,
          llvm::function_ref<void(llvm::StringRef)> warn);

} // namespace phifuzz::mutate
