#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <vector>

namespace phifuzz::gen {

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

  BeforeSpirv = OnSpirv - 1,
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
};

struct PassOption {
  llvm::StringRef name;
  /// The values to try. The default needs no entry unless `required`.
  std::vector<llvm::StringRef> values = {"true"};
  /// The pass does nothing without it, so it is always set.
  bool required = false;
  /// The first release that has it.
  unsigned since = 0;
};

/// One pass. It is the feature `name`, and an option is `name/option`.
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
};

/// Every row of every table. No name is there twice.
llvm::ArrayRef<PassRow> allPasses();

/// Null if there is none of that name.
const PassRow *findPass(llvm::StringRef name);

/// The tables, one to a file.
std::vector<PassRow> generalPasses();
std::vector<PassRow> kernelPasses();
std::vector<PassRow> hostPasses();
std::vector<PassRow> loopPasses();

} // namespace phifuzz::gen
