#pragma once

#include "core/Trace.h"
#include "core/Wire.h"
#include "harness/mutate/Seeds.h"

/// The side of mutation that calls MLIR. It may crash, so it runs in a fork.
namespace phifuzz::mutate {

/// What became of a program that is to be a seed.
struct Reading {
  /// Why it cannot be one, and where; empty if it can.
  std::string problem;
  unsigned line = 0;
  /// As in `Seed`.
  std::string program;
  std::vector<std::string> ops;
  bool needsOwnContext = false;
};

Reading readSeed(const Case &testCase, Toolchain &toolchain);

/// Why the toolchain does not take a pipeline, or the empty string.
std::string problemWithPipeline(llvm::StringRef pipeline, Toolchain &toolchain);

/// All that decides a mutant. It is drawn beforehand, so that no `Choices` have
/// to cross into the fork and back.
struct Order {
  struct Step {
    /// A position in `allMutations`.
    uint64_t mutation;
    /// Decides where the mutation is made, and how.
    uint64_t seed;
  };

  /// The positions of the seed to change, and of those to borrow from.
  size_t base = 0;
  std::vector<size_t> donors;
  std::vector<Step> steps;
  /// Ops that no step is to make or change.
  std::vector<std::string> avoided;
};

struct Mutant {
  /// Empty if no step succeeded.
  std::string program;
  /// The names of the ops that were made or changed.
  std::vector<std::string> touched;
};

class Workshop {
public:
  Workshop(llvm::ArrayRef<Seed> seeds, Toolchain &toolchain,
           bool verifyWithTool)
      : seeds(seeds), toolchain(toolchain), verifyWithTool(verifyWithTool) {}

  /// The same order gives the same mutant, whatever came before it.
  Mutant fill(const Order &order);

private:
  Ir programOf(size_t seed);
  bool toolRejects(const Seed &seed, const std::string &program);

  llvm::ArrayRef<Seed> seeds;
  Toolchain &toolchain;
  bool verifyWithTool;
  /// By seed, parsed when first needed, so that a new fork starts at once.
  std::map<size_t, Ir> programs;
};

void fields(auto &visit, Reading &x) {
  visit(x.problem, x.line, x.program, x.ops, x.needsOwnContext);
}
void fields(auto &visit, Order &x) {
  visit(x.base, x.donors, x.steps, x.avoided);
}
void fields(auto &visit, Mutant &x) { visit(x.program, x.touched); }

} // namespace phifuzz::mutate
