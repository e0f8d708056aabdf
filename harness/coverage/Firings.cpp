#include "harness/coverage/Firings.h"

#include "harness/compile/Names.h"

#include "mlir/IR/Action.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace phifuzz {
namespace {

/// A scalar type as it is spelled. For any other, its kind, its rank and its
/// scalars: patterns treat those apart, and hardly ever two extents.
std::string classOf(Type type) {
  if (!type)
    return "()";
  if (type.isIntOrIndexOrFloat())
    return llvm::formatv("{0}", type);
  StringRef kind = type.getAbstractType().getName();
  kind.consume_front("builtin.");
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped || !shaped.hasRank())
    return kind.str();
  return llvm::formatv("{0}<{1}D {2}>", kind, shaped.getRank(),
                       classOf(shaped.getElementType()));
}

} // namespace

uint64_t Firing::key() const {
  return llvm::xxh3_64bits(llvm::join_items('\n', pattern, pass, op, types));
}

std::string nameOfPattern(StringRef debugName) {
  return debugName.empty() ? "(unnamed)" : shortName(debugName);
}

void FiringRecorder::run(function_ref<void()> transform,
                         const tracing::Action &action, StringRef pass) {
  bool isPattern = action.getTag() == "apply-pattern";
  if (!isPattern && action.getTag() != "pass-execution")
    return transform();
  // A pattern that fires may erase its op.
  auto *op = cast<Operation *>(action.getContextIRUnits().front());
  OperationName name = op->getName();
  Value first = op->getNumOperands() ? op->getOperand(0) : Value();
  Type operand = first ? first.getType() : Type();
  Type result = op->getNumResults() ? op->getResult(0).getType() : Type();
  transform();
  if (isPattern && matched && !matched->isSetAfter(transform))
    return;

  SmallString<256> storage;
  StringRef pattern = isPattern ? patternOf(action, storage) : "";
  // The map keeps its highest keys for itself.
  uint64_t quickKey = llvm::hash_combine(pattern, pass, name, operand, result);
  Known &entry = known[quickKey >> 1];
  if (entry.lastReach == 0) {
    Firing firing{isPattern ? nameOfPattern(pattern) : "", pass.str(),
                  name.getStringRef().str(),
                  classOf(operand) + " -> " + classOf(result)};
    entry.key = firing.key();
    reach.introduced.push_back(std::move(firing));
  }
  if (std::exchange(entry.lastReach, reachNumber) != reachNumber)
    reach.firings.push_back(entry.key);
}

Reach FiringRecorder::take() {
  ++reachNumber;
  llvm::sort(reach.firings);
  reach.firings.erase(llvm::unique(reach.firings), reach.firings.end());
  return std::exchange(reach, {});
}

} // namespace phifuzz
