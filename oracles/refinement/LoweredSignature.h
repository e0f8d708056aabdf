#pragma once

#include "oracles/refinement/Signature.h"

#include "llvm/Support/Error.h"

namespace mlir {
class Operation;
} // namespace mlir

namespace phifuzz::refinement {

/// How a function of the llvm dialect takes the inputs of its source. Its own
/// types no longer say what its pointers point to.
class LoweredSignature {
public:
  using Values = llvm::SmallVector<machine::Value, 16>;

  /// `mayBeNarrow` says whether the pipeline may have given index 32 bits.
  static llvm::Expected<LoweredSignature> match(const Signature &source,
                                                mlir::Operation *function,
                                                reference::Decoder &decoder,
                                                bool mayBeNarrow);

  /// The function's scalars, from the registers of the ports of `whole`.
  Values argumentsFrom(llvm::ArrayRef<machine::Value> registers) const;
  /// The reverse, for what it returns.
  Values resultsFrom(llvm::ArrayRef<machine::Value> returned) const;
  size_t resultScalars() const { return resultOrigins.size(); }

  /// The source's signature, with the index that the function has.
  Signature whole;
  /// 0 where nothing tells.
  unsigned indexWidth = 0;

private:
  /// As in `reference::Convention`.
  llvm::SmallVector<unsigned> argumentOrigins, resultOrigins;
};

} // namespace phifuzz::refinement
