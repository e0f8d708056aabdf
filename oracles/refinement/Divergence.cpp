// Finds the op that a pass got wrong, from the logs of two runs.
//
// A pass may turn one op into many, all at that op's location. What they make
// for ops at other locations stands for its results, and what they take from
// such ops stands for its operands.

#include "oracles/reference/Reference.h"
#include "oracles/refinement/Difference.h"
#include "oracles/refinement/Subject.h"

#include "mlir/IR/Operation.h"
#include "mlir/Interfaces/CastInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace phifuzz {
namespace {

using namespace refinement;
using machine::Step;
using machine::TypedValue;
using reference::Observed;

/// Of each op's values, since a check may look at all the others.
constexpr size_t maxChecked = 1024;

/// Of a fused location the first part, and of an inlined op its own.
Location siteOf(Operation *op) {
  Location location = op->getLoc();
  while (true) {
    auto fused = dyn_cast<FusedLoc>(location);
    if (auto call = dyn_cast<CallSiteLoc>(location))
      location = call.getCallee();
    else if (fused && !fused.getLocations().empty())
      location = fused.getLocations().front();
    else
      return location;
  }
}

bool isConstant(Operation *op) { return op->hasTrait<OpTrait::ConstantLike>(); }

/// The construct that decides how often `op` runs, if any.
Operation *controllerOf(Operation *op) {
  Operation *parent = op->getParentOp();
  return parent && !isa<FunctionOpInterface>(parent) ? parent : nullptr;
}

unsigned depthOf(Operation *op) {
  Operation *controller = controllerOf(op);
  return controller ? 1 + depthOf(controller) : 0;
}

/// What the ops at one location did in one run.
struct Activity {
  /// All of them, whether they ran or not.
  SmallVector<Operation *> ops;
  std::vector<TypedValue> results;
  /// The same for its constants, which matter only if that is all there is.
  std::vector<TypedValue> constants;
  /// The ops that made `results`, and the scalars each time.
  llvm::SmallDenseSet<std::pair<Operation *, uint32_t>> makers;
  /// By operand number in the source; all under 0 in the compiled program.
  std::map<unsigned, std::vector<TypedValue>> operands;
  std::vector<Step> stores;
  llvm::SmallDenseSet<uint32_t> storers;

  bool isFolded() const { return llvm::all_of(ops, isConstant); }
};

bool isExported(OpResult result) {
  return llvm::any_of(result.getUsers(), [&](Operation *user) {
    return siteOf(user) != siteOf(result.getOwner());
  });
}

class Record {
public:
  Record(Executable &executable, const InputSet &inputs,
         machine::RunOptions options, bool isSource);

  Operation *opAt(uint32_t origin) const {
    return origin < origins.size() ? origins[origin] : nullptr;
  }
  auto allOps() const {
    return llvm::make_filter_range(origins,
                                   [](Operation *op) { return op != nullptr; });
  }
  Activity &at(Operation *op) {
    return activities[siteOf(op).getAsOpaquePointer()];
  }
  /// The op whose exported result a step shows, or null.
  Operation *makerOf(const Step &step) const;

  Run run;
  std::vector<Step> log;

private:
  const std::vector<Operation *> &origins;
  std::map<const void *, Activity> activities;
};

Operation *Record::makerOf(const Step &step) const {
  Operation *op = opAt(step.origin);
  auto what = std::bit_cast<Observed>(step.position);
  return op && step.kind == Step::Observed && !what.isOperand &&
                 isExported(op->getResult(what.number))
             ? op
             : nullptr;
}

Record::Record(Executable &executable, const InputSet &inputs,
               machine::RunOptions options, bool isSource)
    : origins(executable.origins) {
  options.log = &log;
  run = executable.run(inputs, options);
  for (Operation *op : allOps())
    at(op).ops.push_back(op);
  for (const Step &step : log) {
    Operation *op = opAt(step.origin);
    if (!op)
      continue;
    Activity &activity = at(op);
    auto what = std::bit_cast<Observed>(step.position);
    if (step.kind == Step::Stored) {
      activity.stores.push_back(step);
      activity.storers.insert(step.origin);
    } else if (what.isOperand) {
      activity.operands[isSource ? what.number : 0].push_back(
          {step.type, step.value});
    } else if (makerOf(step) && isConstant(op)) {
      activity.constants.push_back({step.type, step.value});
    } else if (makerOf(step)) {
      activity.results.push_back({step.type, step.value});
      activity.makers.insert({op, step.position});
    }
  }
}

size_t countAllowed(TypedValue expected, ArrayRef<TypedValue> values) {
  return llvm::count_if(values, [&](TypedValue value) {
    return expected.type.isFloat() == value.type.isFloat() &&
           allows(expected, value);
  });
}

class Search {
public:
  Search(Record &source, Record &compiled)
      : source(source), compiled(compiled) {}

  Operation *find();

private:
  bool hasSameOperands(Operation *op, size_t turn, size_t turns);
  bool isWrong(Operation *op, size_t position);
  bool isMisplaced(Operation *op, const Step &store);
  bool hasLostOperand(Operation *op, unsigned number);
  Operation *blameOperands(Operation *op);
  Operation *findWrongValue();
  Operation *findWrongStore();
  Operation *findWrongEnding();

  Record &source, &compiled;
};

/// Whether both programs give `op` the same scalars on one of its `turns`.
bool Search::hasSameOperands(Operation *op, size_t turn, size_t turns) {
  auto ofTurn = [&](ArrayRef<TypedValue> all) {
    return all.slice(all.size() / turns * turn, all.size() / turns);
  };
  ArrayRef<TypedValue> taken = ofTurn(compiled.at(op).operands[0]);
  for (const auto &[number, values] : source.at(op).operands)
    for (TypedValue value : ofTurn(values))
      if (!countAllowed(value, taken))
        return false;
  return !taken.empty();
}

/// Whether the compiled program lacks the scalar that `op` made at `position`
/// among all that it made.
bool Search::isWrong(Operation *op, size_t position) {
  const Activity &before = source.at(op), &after = compiled.at(op);
  TypedValue expected = before.results[position];
  if (after.isFolded())
    return !after.constants.empty() && !countAllowed(expected, after.constants);
  size_t each = before.makers.size();
  // It has fewer results now, or did not get this far.
  if (after.makers.size() < each || position >= after.results.size())
    return false;
  ArrayRef<TypedValue> sameTurn = ArrayRef(after.results)
                                      .drop_front(position / each * each)
                                      .take_front(each);
  if (countAllowed(expected, sameTurn))
    return false;
  // A pass may change the order of iterations, but not how often a value
  // occurs.
  if (before.results.size() == after.results.size())
    return hasSameOperands(op, position / each, before.results.size() / each) ||
           countAllowed(expected, after.results) <
               countAllowed(expected, before.results);
  bool turnsLineUp = after.makers.size() == each &&
                     depthOf(op) == depthOf(after.makers.begin()->first);
  return turnsLineUp || !countAllowed(expected, after.results);
}

/// Whether some value of the operand never reaches what `op` has become.
bool Search::hasLostOperand(Operation *op, unsigned number) {
  ArrayRef<TypedValue> taken = compiled.at(op).operands[0];
  return !taken.empty() &&
         llvm::any_of(
             ArrayRef(source.at(op).operands[number]).take_front(maxChecked),
             [&](TypedValue value) { return !countAllowed(value, taken); });
}

/// An op that goes wrong on a wrong operand is innocent, if that operand came
/// from an op that the pass has folded away.
Operation *Search::blameOperands(Operation *op) {
  auto isGone = [&](Operation *maker) {
    return maker && !isConstant(maker) && compiled.at(maker).isFolded();
  };
  for (OpOperand &operand : op->getOpOperands()) {
    Operation *maker = operand.get().getDefiningOp();
    if (!isGone(maker) || !hasLostOperand(op, operand.getOperandNumber()))
      continue;
    // A cast of a constant folds after whatever made that constant.
    while (isa<CastOpInterface>(maker) && maker->getNumOperands() == 1 &&
           isGone(maker->getOperand(0).getDefiningOp()))
      maker = maker->getOperand(0).getDefiningOp();
    return maker;
  }
  return op;
}

/// Whether a store of the compiled program leaves the bytes of `expected`.
bool covers(const Step &actual, const Step &expected) {
  uint32_t shift = expected.position - actual.position;
  if (shift >= actual.type.bytes())
    return false;
  if (actual.type.width <= expected.type.width)
    return allows({expected.type, expected.value}, {actual.type, actual.value});
  return !expected.value.isKnown() || !actual.value.isKnown() ||
         (actual.value.bits >> 8 * shift & expected.type.mask()) ==
             expected.value.bits;
}

/// Only of an op that does nothing but store, and does so as often as before.
bool Search::isMisplaced(Operation *op, const Step &store) {
  const Activity &after = compiled.at(op);
  return op->getNumResults() == 0 && op->getNumRegions() == 0 &&
         store.type.kind != machine::Type::Index &&
         after.stores.size() >= source.at(op).stores.size() &&
         llvm::none_of(after.stores,
                       [&](const Step &other) { return covers(other, store); });
}

Operation *Search::findWrongValue() {
  llvm::DenseMap<Operation *, size_t> results, stores;
  for (const Step &step : source.log) {
    Operation *op = source.opAt(step.origin);
    bool isCulprit = false;
    if (op && step.kind == Step::Stored)
      isCulprit = stores[op]++ < maxChecked && isMisplaced(op, step);
    else if (source.makerOf(step) && !isConstant(op))
      isCulprit = results[op] < maxChecked && isWrong(op, results[op]++);
    if (isCulprit)
      return blameOperands(op);
  }
  return nullptr;
}

/// A store that runs too often or too rarely, or else one that is gone, since
/// passes rightly remove many.
Operation *Search::findWrongStore() {
  Operation *gone = nullptr;
  for (Operation *op : source.allOps()) {
    const Activity &after = compiled.at(op);
    size_t count = source.at(op).stores.size();
    // An emulated store takes two atomics.
    bool isExtra = after.stores.size() > count * after.storers.size();
    if (!after.ops.empty() && (isExtra || after.stores.size() < count))
      return controllerOf(op) ? controllerOf(op) : op;
    if (after.ops.empty() && count != 0 && !gone)
      gone = op;
  }
  return gone;
}

Operation *Search::findWrongEnding() {
  Operation *last = compiled.opAt(compiled.run.ending.origin);
  if (!last || source.at(last).ops.empty())
    return nullptr;
  Operation *op = source.at(last).ops.front();
  if (compiled.run.ending.status != machine::Ending::OutOfFuel)
    return blameOperands(op);
  while (controllerOf(op))
    op = controllerOf(op);
  return op->getNumRegions() ? op : nullptr;
}

Operation *Search::find() {
  if (Operation *op = findWrongValue())
    return op;
  if (!compiled.run.ending.finished())
    return findWrongEnding();
  // A return or an external call makes no value that could be wrong.
  for (Operation *op : source.allOps())
    if (op->getNumResults() == 0)
      if (Operation *maker = blameOperands(op); maker != op)
        return maker;
  return findWrongStore();
}

} // namespace

Operation *findDivergence(Operation *before, Operation *after,
                          const Inputs &inputs,
                          const BaselineOptions &options) {
  // A log is far longer than a run is slow.
  constexpr uint64_t maxFuel = 2'000'000;
  Stage stage = {
      .ir = before, .narrowIndex = options.narrowIndex, .observe = true};
  std::optional<std::vector<Subject>> subjects =
      llvm::expectedToOptional(findSubjects({.inputs = inputs}, stage));
  if (!subjects || subjects->empty() || !subjects->front().source)
    return nullptr;
  const Subject &subject = subjects->front();
  stage.ir = after;
  std::optional<std::unique_ptr<Executable>> lowered =
      llvm::expectedToOptional(subject.loadFrom(stage));
  if (!lowered)
    return nullptr;

  machine::RunOptions runOptions = {.fuel = maxFuel,
                                    .subgroupSize =
                                        targetOf(before).subgroupSize,
                                    .benignRaces = true};
  unsigned sets = subject.source->externals.empty() ? 1 : externalSeeds;
  for (unsigned i = 0; i < sets; ++i) {
    InputSet set = chooseInputs(i, subject.signature(), subject.given,
                                Constants(before), options.narrowIndex);
    runOptions.fuel = maxFuel;
    runOptions.narrowIndex = options.narrowIndex;
    Record source(*subject.source, set, runOptions, /*isSource=*/true);
    if (!source.run.ending.finished())
      continue;
    runOptions.fuel = std::min(maxFuel, 10'000 + 20 * source.run.fuelUsed);
    runOptions.narrowIndex = false;
    Record compiled(**lowered, set, runOptions, /*isSource=*/false);
    if (!compiled.run.ending.finished() ||
        findDifference(source.run, compiled.run))
      return Search(source, compiled).find();
  }
  return nullptr;
}

} // namespace phifuzz
