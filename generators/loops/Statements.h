#pragma once

#include "generators/loops/Function.h"

// What the top level of a function is made of.
namespace phifuzz::gen::loops {

/// A loop nest that writes an array: affine or scf, as the plan's style says.
void emitNest(Function &function);

/// A load, a store, an index op or a small loop, outside any nest.
void emitLooseStatement(Function &function);

/// Stores the scalars that nothing has used in a new output.
void storeUnusedScalars(Function &function);

/// Defines an array whose elements are not initialised, so it is not in scope.
Array emitUninitialised(Function &function, Extents shape);

/// A view of a memref, or the same op on a tensor: a slice, a reshape, a cast.
void emitView(Function &function);

/// A part of an array.
struct Slice {
  /// `[%i, 0] [1, 4] [1, 1]`.
  std::string text;
  /// The part's type, with a fresh name.
  Array part;
};
Slice writeRandomSlice(Function &function, const Array &whole);

/// A structured op, on memrefs or tensors as the plan's style says.
void emitLinalgOp(Function &function);

/// A structured op that maps `input` to an array of its shape.
Array emitElementwise(Function &function, const Array &input);

/// The tensor `source` under the type of `model`, which has its shape.
Array castLike(Function &function, const Array &source, const Array &model);

/// An op of the tensor or bufferization dialect, or control flow over tensors.
void emitTensorOp(Function &function);

/// The structured ops that `emitLinalgOp` writes.
std::vector<std::string> linalgOpNames();

} // namespace phifuzz::gen::loops
