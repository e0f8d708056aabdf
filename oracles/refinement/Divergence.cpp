// Finds the op that a pass got wrong, from the logs of two runs.

#include "oracles/refinement/Difference.h"
#include "oracles/refinement/Halves.h"
#include "oracles/refinement/Record.h"
#include "oracles/refinement/Subject.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"
#include "mlir/Interfaces/CastInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;

namespace phifuzz {
namespace {

using namespace refinement;
using machine::Step;
using machine::TypedValue;

/// Of each op's values, since a check may look at all the others.
constexpr size_t maxChecked = 1024;

/// The construct that decides how often `op` runs, if any.
Operation *controllerOf(Operation *op) {
  Operation *parent = op->getParentOp();
  return parent && !isa<FunctionOpInterface>(parent) ? parent : nullptr;
}

unsigned depthOf(Operation *op) {
  Operation *controller = controllerOf(op);
  return controller ? 1 + depthOf(controller) : 0;
}

bool makesTensor(Operation *op) {
  return llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>);
}

/// How often an op without regions ran; 0 also if nothing tells.
size_t turnsOf(const Activity &activity) {
  if (!activity.makers.empty())
    return activity.results.size() / activity.makers.size();
  return activity.storers.empty()
             ? 0
             : activity.stores.size() / activity.storers.size();
}

size_t countAllowed(TypedValue expected, ArrayRef<TypedValue> values) {
  return llvm::count_if(values, [&](TypedValue value) {
    return expected.type.isFloat() == value.type.isFloat() &&
           allows(expected, value);
  });
}

void joinEmulatedResults(const Activity &before, Activity &after) {
  if (before.results.empty() || after.results.empty() ||
      after.makers.size() != 2 * before.makers.size())
    return;
  machine::Type whole = before.results.front().type;
  if (!llvm::all_of(after.results, [&](TypedValue part) {
        return isHalfOf(part.type, whole);
      }))
    return;
  std::vector<TypedValue> joined;
  for (size_t i = 0; i + 1 < after.results.size(); i += 2)
    joined.push_back({whole, joinHalves(after.results[i].value,
                                        after.results[i + 1].value, whole)});
  after.results = std::move(joined);
  after.makers = before.makers;
}

class Search {
public:
  Search(Record &source, Record &compiled)
      : source(source), compiled(compiled) {
    for (Operation *op : source.allOps())
      joinEmulatedResults(source.at(op), compiled.at(op));
  }

  Operation *find();

private:
  bool hasSameOperands(Operation *op, size_t turn, size_t turns);
  bool isWrong(Operation *op, size_t position);
  bool isMisplaced(Operation *op, const Step &store);
  bool hasLostOperand(Operation *op, unsigned number);
  Operation *findWrongLoop(Operation *op, size_t turn);
  bool becameBranches(Operation *op);
  Operation *blameOperands(Operation *op);
  bool takesExtraTrips(Operation *loop);

  Operation *findSymptom();
  Operation *findWrongValue();
  Operation *deciderOf(Operation *op);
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
  // Only an op with regions may have its results in another order.
  if (op->getNumRegions() == 0 && after.makers.size() == each)
    sameTurn = after.results[position];
  if (countAllowed(expected, sameTurn))
    return false;
  // A pass may change the order of iterations, but not how often a value
  // occurs.
  if (before.results.size() == after.results.size())
    return makesTensor(op) ||
           hasSameOperands(op, position / each, before.results.size() / each) ||
           countAllowed(expected, after.results) <
               countAllowed(expected, before.results);
  bool turnsLineUp = after.makers.size() == each &&
                     depthOf(op) == depthOf(after.makers.begin()->first);
  return turnsLineUp || !countAllowed(expected, after.results);
}

/// Whether some value of the operand never reaches what `op` has become.
bool Search::hasLostOperand(Operation *op, unsigned number) {
  ArrayRef<TypedValue> taken = compiled.at(op).operands[0];
  // A run that broke off has not seen the values of later turns.
  size_t seen = compiled.run.ending.finished() ? maxChecked : 1;
  return !taken.empty() &&
         llvm::any_of(
             ArrayRef(source.at(op).operands[number]).take_front(seen),
             [&](TypedValue value) { return !countAllowed(value, taken); });
}

/// The loop that gives `op` another counter or carried value on that turn, if
/// there is one.
Operation *Search::findWrongLoop(Operation *op, size_t turn) {
  Activity &before = source.at(op), &after = compiled.at(op);
  size_t each = after.takers.size();
  ArrayRef<TypedValue> taken = after.operands[0];
  if (op->getNumRegions() != 0 || each == 0 || taken.size() < (turn + 1) * each)
    return nullptr;
  for (OpOperand &operand : op->getOpOperands()) {
    auto argument = dyn_cast<BlockArgument>(operand.get());
    ArrayRef<TypedValue> given = before.operands[operand.getOperandNumber()];
    if (!argument || isa<ShapedType>(argument.getType()) ||
        turn >= given.size())
      continue;
    Operation *owner = argument.getOwner()->getParentOp();
    if (!isa<FunctionOpInterface>(owner) &&
        !countAllowed(given[turn], taken.slice(turn * each, each)))
      return owner;
  }
  return nullptr;
}

bool Search::becameBranches(Operation *op) {
  return op->getNumRegions() > 0 &&
         llvm::none_of(compiled.at(op).ops, [](Operation *part) {
           return part->getNumRegions() > 0;
         });
}

/// An op that goes wrong on a wrong operand is innocent, if that operand came
/// from an op that the pass has folded away, or turned into branches whose
/// block arguments no log shows.
Operation *Search::blameOperands(Operation *op) {
  auto isGone = [&](Operation *maker) {
    if (!maker || isConstant(maker))
      return false;
    const Activity &after = compiled.at(maker);
    return after.isFolded() || (after.makers.empty() && becameBranches(maker));
  };
  for (OpOperand &operand : op->getOpOperands()) {
    Operation *maker = operand.get().getDefiningOp();
    if (!isGone(maker) || !hasLostOperand(op, operand.getOperandNumber()))
      continue;
    // A cast of a constant folds after whatever made that constant.
    while (isa<CastOpInterface>(maker) && maker->getNumOperands() == 1 &&
           isGone(maker->getOperand(0).getDefiningOp()))
      maker = maker->getOperand(0).getDefiningOp();
    // A loop that does not run never takes its step, which may be a free cast
    // or the right constant.
    auto isKept = [&](TypedValue value) {
      return countAllowed(value, compiled.at(maker).constants) != 0;
    };
    if (op->getNumRegions() == 0 ||
        !(isa<CastOpInterface>(maker) ||
          llvm::all_of(source.at(maker).results, isKept)))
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
    bool isStore = op && step.kind == Step::Stored;
    if (!isStore && (!source.makerOf(step) || isConstant(op)))
      continue;
    size_t position = (isStore ? stores : results)[op]++;
    if (position >= maxChecked ||
        !(isStore ? isMisplaced(op, step) : isWrong(op, position)))
      continue;
    size_t turn = isStore ? position : position / source.at(op).makers.size();
    Operation *loop = findWrongLoop(op, turn);
    return loop ? loop : blameOperands(op);
  }
  return nullptr;
}

/// The innermost construct around `op` that the source reaches. One that it
/// does not reach had no say.
Operation *Search::deciderOf(Operation *op) {
  Operation *decider = controllerOf(op);
  while (controllerOf(decider) && decider->getNumOperands() > 0 &&
         source.at(op).stores.empty() && source.at(decider).operands.empty())
    decider = controllerOf(decider);
  return decider;
}

/// A store that runs too often or too rarely, or else one that is gone, since
/// passes rightly remove many.
Operation *Search::findWrongStore() {
  Operation *gone = nullptr;
  for (Operation *op : source.allOps()) {
    const Activity &after = compiled.at(op);
    // How a tensor is built is the compiler's choice.
    if (makesTensor(op) && !after.results.empty())
      continue;
    size_t count = source.at(op).stores.size();

    // An emulated store takes two atomics.
    bool isExtra = after.stores.size() > count * after.storers.size();
    if (!after.ops.empty() && (isExtra || after.stores.size() < count))
      return controllerOf(op) ? deciderOf(op) : op;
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
  // Which of two racing accesses comes second is chance.
  if (compiled.run.ending.why == machine::dataRace && controllerOf(op))
    return controllerOf(op);
  if (compiled.run.ending.status != machine::Ending::OutOfFuel)
    return blameOperands(op);
  Operation *outermost = nullptr;
  for (; op; op = controllerOf(op))
    if (isa<LoopLikeOpInterface>(op))
      outermost = op;
  return outermost;
}

/// Whether all that stands directly in `loop` and can be counted runs more
/// often than before.
bool Search::takesExtraTrips(Operation *loop) {
  bool isCounted = false;
  Operation *last = compiled.run.ending.finished()
                        ? nullptr
                        : compiled.opAt(compiled.run.ending.origin);
  for (Operation *op : source.allOps()) {
    if (op->getParentOp() != loop || op->getNumRegions() > 0)
      continue;
    // An op that the source never reaches may end the run before it has a
    // result.
    bool endsRun = last && controllerOf(last) &&
                   source.at(op).operands.empty() &&
                   llvm::is_contained(compiled.at(op).ops, last);
    size_t turns = turnsOf(compiled.at(op)) + endsRun;
    if (turns == 0)
      continue;
    if (turns <= turnsOf(source.at(op)))
      return false;
    isCounted = true;
  }
  return isCounted;
}

Operation *Search::find() {
  Operation *guilty = findSymptom();
  // An op that runs too often or too rarely makes other values too.
  if (Operation *choice = guilty ? controllerOf(guilty) : nullptr;
      choice && compiled.run.ending.finished() && becameBranches(choice) &&
      !isa<LoopLikeOpInterface>(choice) && guilty->getNumRegions() == 0 &&
      turnsOf(compiled.at(guilty)) != 0 &&
      turnsOf(compiled.at(guilty)) != turnsOf(source.at(guilty)))
    guilty = choice;
  // On a trip too many any op may go wrong. What a counted loop holds has no
  // say in its trips.
  for (Operation *op = guilty; op; op = controllerOf(op))
    if (auto loop = dyn_cast<LoopLikeOpInterface>(op);
        loop && loop.getLoopInductionVars() && takesExtraTrips(op))
      guilty = op;
  return guilty;
}

Operation *Search::findSymptom() {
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

std::optional<Subject> subjectOf(const Stage &stage, const Inputs &inputs,
                                 Operation *source) {
  auto first = [&](const Stage &from) -> std::optional<Subject> {
    std::optional<std::vector<Subject>> subjects =
        llvm::expectedToOptional(findSubjects({.inputs = inputs}, from));
    if (!subjects || subjects->empty() || !subjects->front().source)
      return std::nullopt;
    return std::move(subjects->front());
  };
  std::optional<Subject> subject = first(stage);
  if (subject || !source)
    return subject;
  subject = first({source});
  if (!subject)
    return std::nullopt;
  auto lowered = llvm::expectedToOptional(subject->loadFrom(stage));
  if (!lowered || !(*lowered)->lowered)
    return std::nullopt;
  subject->source = std::move(*lowered);
  return subject;
}

} // namespace

Operation *findDivergence(Operation *before, Operation *after,
                          const Inputs &inputs, const BaselineOptions &options,
                          Operation *original) {
  // A log is far longer than a run is slow.
  constexpr uint64_t maxFuel = 2'000'000;
  Stage stage = {
      .ir = before, .narrowIndex = options.narrowIndex, .observe = true};
  std::optional<Subject> found = subjectOf(stage, inputs, original);
  if (!found)
    return nullptr;
  const Subject &subject = *found;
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
    runOptions.choice = machine::Choice::Open;
    Record source(*subject.source, set, runOptions, /*isSource=*/true);
    if (source.run.ending.status == machine::Ending::Aborted)
      return source.opAt(source.run.ending.origin);
    if (!source.run.ending.finished())
      continue;
    runOptions.fuel = std::min(maxFuel, 10'000 + 20 * source.run.fuelUsed);
    runOptions.narrowIndex = false;
    for (machine::Choice choice :
         {machine::Choice::Open, machine::Choice::First,
          machine::Choice::Second}) {
      runOptions.choice = choice;
      Record compiled(**lowered, set, runOptions, /*isSource=*/false);
      if (compiled.run.ending.finished()
              ? findDifference(source.run, compiled.run).has_value()
              : choice == machine::Choice::Open)
        return Search(source, compiled).find();
    }
  }
  return nullptr;
}

} // namespace phifuzz
