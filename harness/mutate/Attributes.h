#pragma once

#include "generators/Choices.h"

#include "mlir/IR/Attributes.h"

namespace mlir {
class Operation;
} // namespace mlir

namespace phifuzz::mutate {

/// The attributes and properties of an op that a mutation may change, whether
/// or not its dialect is known.
llvm::SmallVector<mlir::NamedAttribute> openAttributesOf(mlir::Operation *op);

/// Whether `vary` can do something with it.
bool holdsNumbers(mlir::Attribute attribute);

/// An attribute of the same kind and type with another number in it: small, at
/// a boundary, or beside the old one. Null if it holds none.
mlir::Attribute vary(mlir::Attribute attribute, Choices &choices);

} // namespace phifuzz::mutate
