#include "oracles/refinement/Allowances.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Operation.h"

using namespace mlir;

namespace phifuzz::refinement {

/// The names of the ops in the transform scripts of `source`.
static std::string scriptOf(Operation *source) {
  std::string names;
  source->walk([&](Operation *op) {
    if (op->getName().getDialectNamespace() == "transform")
      names += (op->getName().getStringRef() + " ").str();
  });
  return names;
}

Allowances::Allowances(StringRef pipeline, Operation *source) {
  std::string script = pipeline.contains("transform-") ? scriptOf(source) : "";
  auto names = [&](std::initializer_list<StringRef> words) {
    return llvm::any_of(words, [&](StringRef word) {
      return pipeline.contains(word) || StringRef(script).contains(word);
    });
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
  finiteFloats = names({"spirv-webgpu-prepare"});
  uninitialisedIsPoison = names({"mem2reg"});
  assumesIndependence =
      names({"convert-affine-for-to-gpu", "tile_using_forall"});
  trustsScript = names({"loop.fuse_sibling", "simplify_bounded_affine_ops"});
  usesCallers = names({"sccp", "int-range", "arith-unsigned-when-equivalent"});
  emptiesUncalled = names({"remove-dead-values"});
  if (usesCallers)
    source->walk([&](Operation *op) {
      op->getAttrDictionary().walk([&](SymbolRefAttr symbol) {
        mentioned.insert(symbol.getLeafReference());
      });
    });
}

StringRef Allowances::exemption(const Entry &entry) const {
  if (trustsScript)
    return "a transform leaves it to its user to check that it is legal";
  if (entry.isPublic())
    return "";
  bool isFitted = emptiesUncalled || mentioned.contains(entry.name);
  return isFitted
             ? "a pass may fit a private function to the callers that it sees"
             : "";
}

} // namespace phifuzz::refinement
