#include "harness/examine/OpClasses.h"

#include "mlir/IR/Operation.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace phifuzz {
namespace {

/// Whether the nearest target of `op` names a capability.
bool targetHas(Operation *op, StringRef capability) {
  for (; op; op = op->getParentOp())
    if (Attribute target = op->getAttr("spirv.target_env")) {
      std::string text;
      llvm::raw_string_ostream(text) << target;
      for (const char *start : {"[", " "})
        for (const char *end : {",", "]"})
          if (StringRef(text).contains((start + capability + end).str()))
            return true;
      return false;
    }
  return false;
}

/// Lower for ops that are more often mere plumbing.
unsigned distinctiveness(Operation *op) {
  if (op->hasTrait<OpTrait::ConstantLike>() ||
      op->hasTrait<OpTrait::IsTerminator>() ||
      op->hasTrait<OpTrait::IsIsolatedFromAbove>() ||
      op->getBlock()->getParentOp()->hasTrait<OpTrait::SymbolTable>())
    return 0;
  std::string name = op->getName().stripDialect().lower();
  auto isOneOf = [&](std::initializer_list<StringRef> parts) {
    return llvm::any_of(
        parts, [&](StringRef part) { return StringRef(name).contains(part); });
  };
  if (isOneOf({"load", "store", "accesschain", "addressof", "_id", "alloc",
               "variable"}))
    return 1;
  if (isOneOf({"cast", "convert", "ext", "trunc", "broadcast", "from_elements",
               "insert", "construct"}))
    return 2;
  if (isOneOf(
          {"cmp", "equal", "than", "select", "min", "max", "and", "or", "add"}))
    return 3;
  return 4;
}

} // namespace

std::string typeClassOf(Operation *op, StringRef pass) {
  if (!pass.ends_with("-to-spirv") || op->getNumRegions() > 0)
    return "";
  SmallVector<Type> types(op->getOperandTypes());
  llvm::append_range(types, op->getResultTypes());
  for (Type &type : types) {
    type = getElementTypeOrSelf(type);
    if (!type.isIntOrFloat() ||
        llvm::is_contained({1U, 32U}, type.getIntOrFloatBitWidth()))
      continue;
    std::string capability = (type.isInteger() ? "Int" : "Float") +
                             std::to_string(type.getIntOrFloatBitWidth());
    if (!targetHas(op, capability))
      return "emulated";
  }
  unsigned last = op->getNumOperands();
  return last > 0 && types[last - 1].isInteger(1) ? "bool" : "";
}

Operation *mostDistinctiveOp(Operation *module) {
  Operation *best = nullptr;
  unsigned bestRank = 0;
  module->walk([&](Operation *op) {
    if (unsigned rank = op == module ? 0 : distinctiveness(op); rank > bestRank)
      std::tie(best, bestRank) = {op, rank};
  });
  return best;
}

} // namespace phifuzz
