#include "harness/coverage/Firings.h"

#include "harness/compile/Names.h"
#include "harness/coverage/OpSnapshot.h"

#include "mlir/IR/Action.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/SaveAndRestore.h"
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

/// Taken beforehand, since a pattern that fires may erase its op.
struct FiringRecorder::Attempt {
  explicit Attempt(Operation *op) : name(op->getName()) {
    if (Value first = op->getNumOperands() ? op->getOperand(0) : Value())
      operand = first.getType();
    if (op->getNumResults())
      result = op->getResult(0).getType();
  }

  void setPattern(const tracing::Action &action) {
    SmallString<256> storage;
    pattern = patternOf(action, storage);
    isPattern = true;
  }

  OperationName name;
  Type operand;
  Type result;
  SmallString<128> pattern;
  bool isPattern = false;
};

/// A conversion puts off erasing ops until it ends. So a pattern that only
/// erases its op, or replaces it by a value at hand, changes nothing at first.
struct FiringRecorder::Conversion {
  /// The last attempt on each op, if it showed no change.
  llvm::MapVector<Operation *, std::optional<Attempt>> doubtful;
};

void FiringRecorder::run(function_ref<void()> transform,
                         const tracing::Action &action, StringRef pass) {
  StringRef tag = action.getTag();
  if (tag == "apply-pattern")
    return runPattern(transform, action, pass);
  if (tag == "apply-conversion")
    return runConversion(transform, pass);
  if (tag != "pass-execution")
    return transform();
  auto *op = cast<Operation *>(action.getContextIRUnits().front());
  Attempt attempt(op);
  llvm::SaveAndRestore outerRoot(passRoot, op);
  llvm::SaveAndRestore<Conversion *> outerConversion(conversion, nullptr);
  transform();
  record(attempt, pass);
}

void FiringRecorder::runPattern(function_ref<void()> transform,
                                const tracing::Action &action, StringRef pass) {
  auto *op = cast<Operation *>(action.getContextIRUnits().front());
  Operation *root = op;
  while (root != passRoot && root->getParentOp())
    root = root->getParentOp();
  // Nothing would tell whether an op that stands alone is still there.
  if (root == op && root != passRoot)
    return transform();

  Attempt attempt(op);
  OpSnapshot before(op, root);
  transform();
  bool hasFired = before.isOutdated();
  bool isDoubtful = !hasFired && conversion && root == passRoot;
  if (hasFired || isDoubtful)
    attempt.setPattern(action);
  if (hasFired)
    record(attempt, pass);
  if (conversion)
    conversion->doubtful[op] =
        isDoubtful ? std::optional(attempt) : std::nullopt;
}

void FiringRecorder::runConversion(function_ref<void()> transform,
                                   StringRef pass) {
  Conversion current;
  llvm::SaveAndRestore outer(conversion, &current);
  transform();
  if (!passRoot || current.doubtful.empty())
    return;
  passRoot->walk([&](Operation *survivor) {
    if (auto *found = current.doubtful.find(survivor);
        found != current.doubtful.end() && found->second &&
        found->second->name == survivor->getName())
      found->second.reset();
  });
  for (const auto &[op, attempt] : current.doubtful)
    if (attempt)
      record(*attempt, pass);
}

void FiringRecorder::record(const Attempt &attempt, StringRef pass) {
  const auto &[name, operand, result, pattern, isPattern] = attempt;
  // The map keeps its highest keys for itself.
  uint64_t quickKey =
      llvm::hash_combine(pattern.str(), pass, name, operand, result);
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
