#pragma once

#include "core/Case.h"
#include "core/Limits.h"
#include "core/Trace.h"
#include "harness/compile/GuardedHeap.h"

#include <chrono>

namespace mlir {
class MLIRContext;
} // namespace mlir

namespace phifuzz {

/// Which compiler to test.
struct ToolchainOptions {
  /// Empty: the linked MLIR.
  std::string mlirOpt;
  /// Empty: the one beside `mlirOpt`.
  std::string mlirTranslate;
  std::vector<std::string> passPlugins;
  std::vector<std::string> dialectPlugins;
  /// The name of a planted fault, or empty.
  std::string plant;
  /// For one case.
  std::chrono::milliseconds timeout{10'000};
  AskedLimits limits;
  /// Whether the linked MLIR runs the passes that `mlirOpt` lacks.
  bool borrows = true;

  /// A whole compiler, in place of all the above: IREE, or a command.
  std::string ireeCompile;
  std::string compileAndRun;
  /// What a whole compiler gets after the flags of a case.
  std::vector<std::string> compilerFlags;

  bool isWhole() const {
    return !ireeCompile.empty() || !compileAndRun.empty();
  }
  /// Whether it is the linked MLIR with nothing added.
  bool isStock() const {
    return mlirOpt.empty() && passPlugins.empty() && dialectPlugins.empty() &&
           plant.empty() && !isWhole();
  }
};

struct CompileOptions {
  /// Fill `Trace::stages`.
  bool keepStages = false;
  /// Fill `Trace::roundTrips`.
  bool roundTrips = false;
  /// If not, `Trace::binaries` may stay empty.
  bool serializes = true;
  /// Include the round trips that cost an external tool a process each.
  bool allRoundTrips = false;
  /// Stop once the program is many times its size. Each peeling or unrolling of
  /// a nest multiplies it, and the validator's time grows with the square.
  bool boundsGrowth = false;
};

/// One attempt of a pattern, or what changed between two attempts.
struct Rewrite {
  /// The pattern's debug name, `fold` or `region simplification`. Empty for
  /// what the pass does outside a rewrite driver.
  std::string pattern;
  /// The op that it was tried on, and the line of that op's location.
  std::string op;
  unsigned line = 0;
  /// The program afterwards, if it changed and is whole. In the middle of a
  /// dialect conversion it is not.
  Ir after;
};

/// One pass, run again under observation.
struct Replay {
  /// Null if the pass failed. It need not verify.
  Ir result;
  /// In order. Empty where the toolchain cannot tell.
  std::vector<Rewrite> rewrites;
};

/// What callers must allow for in a kind of toolchain.
struct ToolchainTraits {
  /// Whether its passes run in this process. Then they can be watched and
  /// vetoed, and their crashes take this process along.
  bool runsInProcess = false;
  /// Whether a replay has the IR after each rewrite of the greedy driver.
  bool givesSnapshots = false;
  /// How many cases are best compiled together. More spread the cost of a
  /// start, and fewer let steering act sooner.
  unsigned batch = 1;
  /// The share of a campaign's cases that is worth a round trip.
  double roundTripShare = 0;
  /// How many candidates a campaign can afford for one reduction.
  unsigned attemptsPerReduction = 0;
  /// Whether it is a `WholeCompiler`, which shares no pass with stock MLIR.
  bool isWhole = false;
  /// What a finding costs a campaign, where the linked MLIR's cost 1. Both are
  /// counted in their own cases.
  double costOfFinding = 1;
};

/// Who runs a pass.
enum class Provider {
  Tested,
  /// The linked MLIR, for a tool that lacks it.
  Lender,
  Nobody,
};

/// The compiler under test. All IR that it returns lives in `context()`.
class Toolchain {
public:
  explicit Toolchain(ToolchainTraits traits) : traits(traits) {}
  virtual ~Toolchain() = default;

  /// "MLIR 22.1.8".
  virtual std::string name() const = 0;
  /// As in `core/Release.h`.
  virtual unsigned release() const = 0;
  virtual mlir::MLIRContext &context() = 0;
  /// For good: see `guardHeap`.
  virtual void moveToGuardedHeap() { guardHeap(); }
  const ToolchainTraits traits;

  /// For a pass that the generators know, or for `stage::serialize`.
  virtual Provider providerOf(const PassStep &step) const = 0;
  /// Whether it has all of these ops of the linked MLIR. Other names are
  /// ignored.
  virtual bool hasOps(llvm::ArrayRef<llvm::StringRef> /*names*/) {
    return true;
  }

  /// For a tool whose blocks can be watched: the program, and then its
  /// libraries and plugins.
  virtual std::vector<std::string> codeFiles() const { return {}; }
  /// Has such a tool set the breakpoints of the table at that path.
  virtual void setBreakpoints(llvm::StringRef /*table*/) {}

  /// Lets a toolchain that stops its own hangs wait that long, if it is longer
  /// than its options say.
  virtual void allowTime(std::chrono::milliseconds /*timeout*/) {}

  /// Announces cases that `compile` will be asked for, so that a toolchain with
  /// a high cost per start can do them in one batch.
  virtual void prefetch(llvm::ArrayRef<Case> /*cases*/) {}
  /// Announces those of the last batch that will make round trips.
  virtual void prefetchRoundTrips(llvm::ArrayRef<Case> /*cases*/) {}

  /// Parses and verifies the program, runs the pipeline with the verifier after
  /// each pass, and serializes each `spirv.module`. What the compiler does with
  /// the program is in the trace. An error is for an unknown pass or option
  /// (`badInput`), or a toolchain that does not work (`broken`).
  virtual llvm::Expected<Trace> compile(const Case &testCase,
                                        const CompileOptions &options) = 0;

  /// Runs one pass on a copy of `before`, keeping locations.
  virtual Replay replay(mlir::Operation *before, const PassStep &step) = 0;
};

llvm::Expected<std::unique_ptr<Toolchain>>
createToolchain(const ToolchainOptions &options);

} // namespace phifuzz
