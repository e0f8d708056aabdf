#pragma once

#include "core/Pipeline.h"

namespace phifuzz {

/// What a program is made of at some point of its pipeline.
enum Phase : unsigned {
  /// Host functions of linalg on tensors, of linalg on memrefs, and of affine.
  OnTensors = 1 << 0,
  OnLinalg = 1 << 1,
  OnAffine = 1 << 2,
  /// Host functions of scf and memref, perhaps with `gpu.launch`.
  OnLoops = 1 << 3,
  /// Functions of several blocks.
  OnBlocks = 1 << 4,
  /// Kernels in a `gpu.module`.
  OnKernels = 1 << 5,
  /// A `spirv.module` inside the top module.
  OnSpirv = 1 << 6,
  /// Kernels whose dialects go to SPIR-V one by one, with casts in between.
  OnSingleDialects = 1 << 7,

  /// Host functions of tosa.
  OnTosa = 1 << 8,
  /// Host functions of tensors, memrefs, vectors and loops in any mixture. A
  /// row for these says what it `actsOn`.
  OnShaped = 1 << 9,

  BeforeSpirv = (OnSpirv - 1) | OnTosa | OnShaped,
};

/// What a generator promises about its program and pipeline.
enum Fact : unsigned {
  /// No lowering to SPIR-V follows, so a pass may leave ops that it refuses.
  NotLowered = 1 << 0,
  /// The program has these, so passes for them have work.
  HasFloats = 1 << 1,
  HasVectors = 1 << 2,
  HasWideIntegers = 1 << 3,
  HasLaunches = 1 << 4,
  /// Every loop runs at least once.
  LoopsRun = 1 << 5,
  /// No two memrefs overlap: neither arguments nor views.
  NoAliasing = 1 << 6,
  /// i64 is only in the arith ops that can be split into halves.
  SplittableIntegers = 1 << 7,
  /// The one function that is called from outside is `@main`.
  EntersAtMain = 1 << 8,
  /// No op asks whether a float is NaN or infinite. WebGPU assumes none is.
  NoFinitenessTests = 1 << 20,
  /// Host code has `scf.parallel` or `scf.forall` loops.
  HasParallelLoops = 1 << 10,
  /// No nest has been unrolled. A pass that tests every pair of accesses would
  /// take so long on one that it would pass for hung.
  FewAccesses = 1 << 11,
  /// Several variables of a `spirv.module` stand for one buffer.
  HasAliasedBuffers = 1 << 21,
  /// No division rounds up or down, which only `arith-expand` can lower.
  NoRoundedDivisions = 1 << 22,
  /// No tensor is left, and no `scf.forall` was ever made.
  OnlySequentialBuffers = 1 << 23,
  /// Its workgroups fill subgroups, and it has ops on those.
  HasSubgroups = 1 << 24,
  /// No nest is deep. Copying the body of each loop in one would take so long
  /// that it would pass for a hang.
  ShallowLoops = 1 << 25,
};

/// What a user accepts by asking for a pass, beyond what the source allows.
enum Liberty : unsigned {
  /// A narrow float may be computed in a wider type, and go unrounded.
  WidensFloats = 1 << 0,
  /// The same for f16, on a SPIR-V target that lacks it.
  WidensHalvesForTarget = 1 << 1,
  ReordersFloats = 1 << 2,
  AssumesFiniteFloats = 1 << 3,
  /// Functions are replaced by polynomials that fit a moderate range.
  ApproximatesMath = 1 << 4,
  PoisonsUninitialised = 1 << 5,
  /// It runs loops in parallel, and leaves it to the user that they can be.
  AssumesIndependence = 1 << 6,
  /// Whether it is legal at all is the user's to check.
  TrustsItsUser = 1 << 7,
  /// It may fit a private function to the callers that it sees.
  FitsToCallers = 1 << 8,
  /// It may empty a private function that nothing calls.
  EmptiesUncalled = 1 << 9,
  /// It believes integer range inference.
  UsesRanges = 1 << 10,
  /// It gives `index` 32 bits.
  NarrowsIndex = 1 << 11,
  /// It takes all lanes of a subgroup to run the same vector code, so stores of
  /// one value are no race.
  AssumesUniformSubgroup = 1 << 20,
  /// It deals the work of each lane out to all lanes of a subgroup.
  AssumesWholeSubgroups = 1 << 21,
};

struct PassOption {
  llvm::StringRef name;
  /// The values to try. The default needs no entry unless `required`.
  std::vector<llvm::StringRef> values = {"true"};
  /// The pass does nothing without it, so it is always set.
  bool required = false;
  /// The first release that has it.
  unsigned since = 0;
  /// The `Liberty`s that the pass has, or no longer has, if this is true.
  unsigned grants = 0;
  unsigned withdraws = 0;
};

/// How a row that is no pass stands in a transform script.
struct ScriptUse {
  /// What follows the op's name. In it `{}` stands for the options, `T` for the
  /// type of `%op`, and `R` for that of any op. Empty for a set of patterns.
  llvm::StringRef operands = {};
  /// The ops that it is applied to, one at a time.
  llvm::StringRef target = "func.func";
};

/// One pass, transform op or set of patterns, with all that phifuzz knows of
/// it. It is the feature `name`, and an option is `name/option`.
struct PassRow {
  llvm::StringRef name;
  /// The `Phase`s in which it is drawn at random; 0 if only routes add it.
  unsigned phases = 0;
  std::vector<PassOption> options = {};
  /// The op that it must be nested in: `func.func` or `gpu.module`. Empty for
  /// the top module, or the `spirv.module` in that phase.
  llvm::StringRef anchor = {};
  /// The `Fact`s that must all hold.
  unsigned assumes = 0;
  /// The `Fact`s that no longer hold after it.
  unsigned revokes = 0;
  /// Passes, in `mlir-opt` syntax, that lower the ops it makes when a lowering
  /// to SPIR-V follows.
  llvm::StringRef cleanup = {};
  /// The first release that has it.
  unsigned since = 0;
  /// How often it is drawn, against the other rows of its phase.
  unsigned weight = 2;

  /// Words of which a program must hold one for it to have work, and words that
  /// the program may hold afterwards. Spaces separate them.
  llvm::StringRef actsOn = {};
  llvm::StringRef makes = {};
  /// Its `Liberty`s.
  unsigned liberties = 0;
  /// The passes that it runs, or borrows its patterns from, besides any work of
  /// its own; and the option that names others.
  llvm::StringRef runs = {};
  llvm::StringRef runsOption = {};
  ScriptUse script = {};

  bool isInScript() const { return name.starts_with("transform."); }
  bool isPatternSet() const {
    return name.starts_with("transform.apply_patterns.");
  }
};

/// Every row of every table. No name is there twice.
llvm::ArrayRef<PassRow> allPasses();

/// Null if there is none of that name.
const PassRow *findPass(llvm::StringRef name);

/// The passes that `step` runs within itself. A bug that one of them shows
/// alone is that one's.
Pipeline passesWithin(const PassStep &step);

/// The `Liberty`s of a pass with its options and the passes within it, or of
/// the transform op of that name.
unsigned libertiesOf(const PassStep &step);

/// The tables, one to a file.
std::vector<PassRow> generalPasses();
std::vector<PassRow> kernelPasses();
std::vector<PassRow> hostPasses();
std::vector<PassRow> loopPasses();
std::vector<PassRow> vectorPasses();
std::vector<PassRow> structuredPasses();
std::vector<PassRow> tosaPasses();
std::vector<PassRow> transformOps();

} // namespace phifuzz
