#pragma once

#include "generators/Choices.h"
#include "generators/loops/Array.h"

#include <set>

namespace phifuzz::gen::loops {

/// What a case is to be, drawn before its program, so that the program meets
/// the preconditions of the route that it will take.
struct LoopPlan {
  enum Style { Affine, Scf, LinalgOnBuffers, LinalgOnTensors };
  /// Where the pipeline stops, at the latest.
  enum Goal { Host, Launches, Spirv };

  Style style = Affine;
  Goal goal = Host;
  Type element = i32;
  unsigned release = 22;

  /// Unless both are 0, `convert-affine-for-to-gpu` maps this many loops of
  /// every nest. It trusts them to be parallel and perfectly nested.
  unsigned blockDims = 0;
  unsigned threadDims = 0;
  /// The tensor code stands in a function of its own, which the entry calls.
  bool callsKernel = false;
  /// The program may hold tensor ops that cannot be bufferized.
  bool staysOnTensors = false;

  unsigned mappedLoops() const { return blockDims + threadDims; }
};

/// What the pipeline must know of the program that was written.
struct Traits {
  bool hasAliases = false;
  bool hasForall = false;
  bool hasTensorArith = false;
  /// The function opens with an `affine.for` whose iterations are independent.
  bool opensWithParallelLoop = false;
  /// For each nest, the trip counts of the loops that are mapped to threads; 0
  /// for one that is not constant.
  std::set<Extents> blockSizes;
};

/// A pipeline that is sound for such a program.
std::string choosePipeline(Choices &choices, const LoopPlan &plan,
                           const Traits &traits);

} // namespace phifuzz::gen::loops
