#include "oracles/refinement/Allowances.h"

#include "oracles/script/Script.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Operation.h"

using namespace mlir;

namespace phifuzz::refinement {

Allowances::Allowances(StringRef pipeline, Operation *source)
    : liberties(libertiesOf(llvm::expectedToOptional(parsePipeline(pipeline))
                                .value_or(Pipeline()),
                            source)) {
  if (has(WidensFloats))
    emulatedFloatsBelow = 64;
  else if (has(WidensHalvesForTarget) && !targetOf(source).hasFloat16)
    emulatedFloatsBelow = 32;
  if (has(FitsToCallers))
    source->walk([&](Operation *op) {
      op->getAttrDictionary().walk([&](SymbolRefAttr symbol) {
        mentioned.insert(symbol.getLeafReference());
      });
    });
}

StringRef Allowances::exemption(const Entry &entry) const {
  if (has(TrustsItsUser))
    return "a transform leaves it to its user to check that it is legal";
  if (entry.isPublic())
    return "";
  bool isFitted = has(EmptiesUncalled) || mentioned.contains(entry.name);
  return isFitted
             ? "a pass may fit a private function to the callers that it sees"
             : "";
}

} // namespace phifuzz::refinement
