#include "oracles/invariants/AccActions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

namespace phifuzz::acc {

using namespace mlir;

namespace {

enum Role {
  /// It acts once. Its region, if any, runs between its start and its end.
  Directive,
  /// It gives a variable a new value, which may depend on the old one.
  AtomicStore,
  /// It waits, if it has such a clause, and then runs its region.
  /// Canonicalizing
  /// an empty one leaves just the wait.
  Environment,
};

struct ActionOp {
  StringRef name;
  Role role;
  /// Which of its operand groups is the `if` clause.
  std::optional<unsigned> conditionGroup = {};
};

/// One run. Integers are followed as far as they are simple; whatever depends
/// on the rest is unknown.
class Run {
public:
  Run(Region &root, unsigned input);

  std::vector<Action> actions;
  bool isUndefined = false;

private:
  void run(Region &region);
  Block *successor(Operation *terminator) const;
  void step(Operation *op);
  void act(Operation *op, Role role);
  void storeAtomically(Operation *op);
  void iterate(scf::ForOp loop);
  void evaluate(Operation *op);
  void skip(Operation *op);

  std::optional<APInt> valueOf(Value value) const;
  Term describe(Value value, unsigned depth) const;
  Term describe(Operation *op, unsigned depth) const;

  Block *entry;
  DenseMap<Value, APInt> known;
  unsigned fuel = 20'000;
};

} // namespace

/// Data entry ops are not here. They count as the operands of their constructs,
/// since an unused one may be dead code.
static constexpr ActionOp actionOps[] = {
    {"acc.parallel", Directive, 5},
    {"acc.kernels", Directive, 5},
    {"acc.serial", Directive, 2},
    {"acc.loop", Directive},
    {"acc.data", Directive, 0},
    {"acc.host_data", Directive, 0},
    {"acc.enter_data", Directive, 0},
    {"acc.exit_data", Directive, 0},
    {"acc.update", Directive, 0},
    {"acc.declare", Directive},
    {"acc.declare_enter", Directive},
    {"acc.declare_exit", Directive},
    {"acc.copyout", Directive},
    {"acc.delete", Directive},
    {"acc.detach", Directive},
    {"acc.update_host", Directive},
    {"acc.init", Directive, 1},
    {"acc.shutdown", Directive, 1},
    {"acc.set", Directive, 2},
    {"acc.wait", Directive, 3},
    {"acc.kernel_environment", Environment},
    {"acc.atomic.read", Directive, 2},
    {"acc.atomic.capture", Directive, 0},
    {"acc.atomic.write", AtomicStore, 2},
    {"acc.atomic.update", AtomicStore, 1},
};

static StringRef nameOf(Operation *op) { return op->getName().getStringRef(); }
static bool isAccOp(Operation *op) { return nameOf(op).starts_with("acc."); }

static const ActionOp *findActionOp(Operation *op) {
  if (!isAccOp(op))
    return nullptr;
  const auto *row = std::ranges::find(actionOps, nameOf(op), &ActionOp::name);
  return row == std::end(actionOps) ? nullptr : row;
}

static DenseI32ArrayAttr groupSizes(Operation *op) {
  return op->getAttrOfType<DenseI32ArrayAttr>("operandSegmentSizes");
}

OpOperand *conditionOf(Operation *op) {
  const ActionOp *row = findActionOp(op);
  if (!row || !row->conditionGroup)
    return nullptr;
  unsigned group = *row->conditionGroup;
  DenseI32ArrayAttr sizes = groupSizes(op);
  // Without sizes, each group before it is one operand.
  if (!sizes)
    return group < op->getNumOperands() ? &op->getOpOperand(group) : nullptr;
  if (!sizes[group])
    return nullptr;
  return &op->getOpOperand(llvm::sum_of(sizes.asArrayRef().take_front(group)));
}

bool holdsAccOps(Operation *op) {
  return op
      ->walk([](Operation *each) {
        return isAccOp(each) ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
}

bool Term::mayEqual(const Term &other) const {
  if (!head || !other.head)
    return true;
  return head == other.head &&
         std::ranges::equal(operands, other.operands, &Term::mayEqual);
}

template <typename... Parts>
static Term leaf(const Parts &...parts) {
  return {static_cast<size_t>(llvm::hash_combine(parts...))};
}

static unsigned widthOf(Type type) {
  return type.isIndex() ? IndexType::kInternalStorageBitWidth
                        : type.getIntOrFloatBitWidth();
}

Run::Run(Region &root, unsigned input) : entry(&root.front()) {
  unsigned conditions = 0;
  for (BlockArgument argument : root.getArguments()) {
    Type type = argument.getType();
    if (type.isInteger(1))
      known[argument] = APInt(1, input >> conditions++ % 3 & 1);
    else if (type.isIntOrIndex() && widthOf(type) >= 8)
      known[argument] =
          APInt(widthOf(type), 1 + (argument.getArgNumber() + input) % 5);
  }
  run(root);
}

std::optional<APInt> Run::valueOf(Value value) const {
  if (auto found = known.find(value); found != known.end())
    return found->second;
  IntegerAttr constant;
  if (matchPattern(value, m_Constant(&constant)))
    return constant.getValue();
  return std::nullopt;
}

Term Run::describe(Value value, unsigned depth) const {
  // Outside a function a value can depend on itself.
  static constexpr unsigned deepest = 4;
  if (std::optional<APInt> number = valueOf(value))
    return leaf(*number);
  if (auto argument = dyn_cast<BlockArgument>(value))
    return argument.getOwner() == entry ? leaf(argument.getArgNumber())
                                        : Term();
  Operation *source = value.getDefiningOp();
  return isAccOp(source) && !source->getNumRegions() && depth < deepest
             ? describe(source, depth + 1)
             : Term();
}

Term Run::describe(Operation *op, unsigned depth) const {
  // What a wait is for is lost where an environment becomes one.
  if (nameOf(op) == "acc.wait")
    return leaf(nameOf(op));
  llvm::hash_code hash = llvm::hash_value(nameOf(op));
  // An external tool's output has been printed and parsed, and what that does
  // to the lists of device types is a matter for the round trip.
  for (NamedAttribute attribute : op->getAttrDictionary())
    if (!isa<ArrayAttr, DenseArrayAttr>(attribute.getValue()))
      hash = llvm::hash_combine(hash, attribute);
  Term term = leaf(hash);
  OpOperand *condition = conditionOf(op);
  for (OpOperand &operand : op->getOpOperands())
    if (&operand != condition)
      term.operands.push_back(describe(operand.get(), depth));
  return term;
}

void Run::evaluate(Operation *op) {
  using Binary = APInt (*)(const APInt &, const APInt &);
  static constexpr std::pair<StringRef, Binary> binaries[] = {
      {"arith.addi", [](const APInt &a, const APInt &b) { return a + b; }},
      {"arith.subi", [](const APInt &a, const APInt &b) { return a - b; }},
      {"arith.muli", [](const APInt &a, const APInt &b) { return a * b; }},
      {"arith.andi", [](const APInt &a, const APInt &b) { return a & b; }},
      {"arith.ori", [](const APInt &a, const APInt &b) { return a | b; }},
      {"arith.xori", [](const APInt &a, const APInt &b) { return a ^ b; }},
  };
  if (op->getNumOperands() != 2 || op->getNumResults() != 1)
    return;
  // With these flags the result may be poison.
  if (auto flagged = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op))
    if (flagged.hasNoSignedWrap() || flagged.hasNoUnsignedWrap())
      return;
  std::optional<APInt> left = valueOf(op->getOperand(0));
  std::optional<APInt> right = valueOf(op->getOperand(1));
  if (!left || !right)
    return;
  if (auto compare = dyn_cast<arith::CmpIOp>(op))
    known[compare] = APInt(
        1, arith::applyCmpPredicate(compare.getPredicate(), *left, *right));
  for (const auto &[name, apply] : binaries)
    if (name == nameOf(op))
      known[op->getResult(0)] = apply(*left, *right);
}

void Run::skip(Operation *op) {
  if (holdsAccOps(op))
    actions.push_back({op});
}

/// An update may fold into a write or into nothing, so both are described by
/// what they make of two old values.
void Run::storeAtomically(Operation *op) {
  Term term = leaf(StringRef("atomic store"));
  term.operands.push_back(describe(op->getOperand(0), 0));
  bool changes = false;
  for (uint64_t sample : {37, 90}) {
    std::optional<APInt> before, after;
    if (!op->getNumRegions()) {
      after = valueOf(op->getOperand(1));
    } else if (Block &body = op->getRegion(0).front();
               body.getArgument(0).getType().isIntOrIndex()) {
      before =
          APInt(64, sample).zextOrTrunc(widthOf(body.getArgument(0).getType()));
      known[body.getArgument(0)] = *before;
      for (Operation &each : body)
        evaluate(&each);
      after = valueOf(body.back().getOperand(0));
    }
    if (!after)
      return skip(op);
    changes |= before != after;
    term.operands.push_back(leaf(*after));
  }
  if (changes)
    actions.push_back({op, std::move(term)});
}

void Run::act(Operation *op, Role role) {
  bool isActive = true;
  if (OpOperand *condition = conditionOf(op)) {
    std::optional<APInt> value = valueOf(condition->get());
    if (!value)
      return skip(op);
    isActive = !value->isZero();
  }
  if (role == AtomicStore) {
    if (isActive)
      storeAtomically(op);
    return;
  }
  if (role == Environment) {
    static constexpr unsigned waitGroup = 2;
    if (op->hasAttr("waitOnly") || groupSizes(op)[waitGroup])
      actions.push_back({op, leaf(StringRef("acc.wait"))});
    return run(op->getRegion(0));
  }
  if (isActive)
    actions.push_back({op, describe(op, 0)});
  if (!op->getNumRegions())
    return;
  // Under a false condition the body still runs, on the host's data.
  run(op->getRegion(0));
  if (isActive)
    actions.push_back({op, leaf(StringRef("end"), nameOf(op))});
}

void Run::iterate(scf::ForOp loop) {
  static constexpr uint64_t largest = 16;
  std::optional<APInt> lower = valueOf(loop.getLowerBound());
  std::optional<APInt> upper = valueOf(loop.getUpperBound());
  std::optional<APInt> stride = valueOf(loop.getStep());
  auto isSmall = [](const std::optional<APInt> &value) {
    return value && value->getBitWidth() >= 8 && value->ule(largest);
  };
  if (!isSmall(lower) || !isSmall(upper) || !isSmall(stride) ||
      stride->isZero())
    return skip(loop);
  for (APInt index = *lower; index.ult(*upper); index += *stride) {
    known[loop.getInductionVar()] = index;
    run(loop.getRegion());
  }
}

void Run::step(Operation *op) {
  if (const ActionOp *row = findActionOp(op))
    return act(op, row->role);
  if (!op->getNumRegions())
    return evaluate(op);
  // A symbol's body does not run where it stands.
  if (op->hasAttr("sym_name") || !holdsAccOps(op))
    return;
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return iterate(loop);
  if (auto branch = dyn_cast<scf::IfOp>(op))
    if (std::optional<APInt> taken = valueOf(branch.getCondition()))
      return run(op->getRegion(taken->isZero()));
  skip(op);
}

Block *Run::successor(Operation *terminator) const {
  if (nameOf(terminator) == "cf.br")
    return terminator->getSuccessor(0);
  if (nameOf(terminator) == "cf.cond_br")
    if (std::optional<APInt> taken = valueOf(terminator->getOperand(0)))
      return terminator->getSuccessor(taken->isZero());
  return nullptr;
}

void Run::run(Region &region) {
  SmallPtrSet<Block *, 4> visited;
  for (Block *block = region.empty() ? nullptr : &region.front();
       block && !block->empty();) {
    visited.insert(block);
    for (Operation &op : *block) {
      if (!fuel)
        return actions.push_back({&op});
      --fuel;
      step(&op);
    }
    Operation *last = &block->back();
    isUndefined |= nameOf(last).ends_with_insensitive(".unreachable");
    if (!last->getNumSuccessors())
      return;
    block = successor(last);
    if (!block || visited.contains(block))
      return skip(region.getParentOp());
  }
}

std::optional<std::vector<Action>> actionsOf(Region &region, unsigned input) {
  if (region.empty())
    return std::vector<Action>();
  Run run(region, input);
  if (run.isUndefined)
    return std::nullopt;
  return std::move(run.actions);
}

} // namespace phifuzz::acc
