#pragma once

#include "oracles/reference/Decoder.h"
#include "oracles/spirv/Variable.h"

/// Types, constants and variables of the spirv dialect, in the terms that it
/// shares with the decoder of binaries.
namespace phifuzz::reference {

/// Null for a type that cannot be run.
const spirv::TypeLayout *shapeOf(spirv::TypeLayouts &shapes, mlir::Type type);

/// The lanes of a constant's attribute, which may be an array of attributes.
llvm::SmallVector<machine::Value> lanesOf(Decoder &decoder,
                                          mlir::Attribute attribute);

/// The lanes of the specialization constant that `user` names. Empty if there
/// is none.
llvm::SmallVector<machine::Value> specConstantLanes(Decoder &decoder,
                                                    mlir::Operation *user,
                                                    mlir::Attribute symbol);

/// The op that an attribute of `user` names, or null.
mlir::Operation *lookUpSymbol(mlir::Operation *user, mlir::Attribute symbol);

/// A variable of a pointer's type and storage class.
spirv::Variable variableOf(spirv::TypeLayouts &shapes, mlir::Type pointer);

/// The variable that a `spirv.GlobalVariable` declares.
spirv::Variable variableOf(Decoder &decoder, spirv::TypeLayouts &shapes,
                           mlir::Operation *global);

void addCooperativeMatrixRules(Rules &rules);

/// The value of an integer attribute, if the op has it.
std::optional<uint32_t> numberOf(mlir::Operation *op, llvm::StringRef name);

} // namespace phifuzz::reference
