#include "oracles/refinement/Allowances.h"

#include "mlir/IR/SymbolTable.h"

using namespace mlir;

namespace phifuzz::refinement {

Allowances::Allowances(StringRef pipeline, Operation *source) {
  auto names = [&](std::initializer_list<StringRef> words) {
    return llvm::any_of(
        words, [&](StringRef word) { return pipeline.contains(word); });
  };
  auto enables = [&](StringRef option) {
    StringRef value = pipeline.split(option).second;
    return pipeline.contains(option) && !value.starts_with("=false") &&
           !value.starts_with("=0");
  };
  if (names({"arith-emulate-unsupported-floats",
             "math-extend-to-supported-types"}))
    emulatedFloatsBelow = 64;
  else if (names({"-to-spirv"}) && !targetOf(source).hasFloat16)
    emulatedFloatsBelow = 32;
  reassociatesFloats = enables("parallel-reductions") ||
                       enables("vectorize-reductions") ||
                       names({"unroll-jam", "unroll_and_jam"});
  uninitialisedIsPoison = names({"mem2reg"});
  assumesIndependence = names({"convert-affine-for-to-gpu"});
  usesCallers = names({"sccp", "int-range", "arith-unsigned-when-equivalent"});
  emptiesUncalled = names({"remove-dead-values"});
}

bool Allowances::mustPreserve(const Entry &entry) const {
  if (entry.isPublic())
    return true;
  return !emptiesUncalled &&
         (!usesCallers ||
          SymbolTable::symbolKnownUseEmpty(entry.op, entry.op->getParentOp()));
}

} // namespace phifuzz::refinement
