#include "oracles/invariants/HappensBefore.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace phifuzz {

unsigned Path::answer(size_t question, unsigned options) {
  // A question is hashed from addresses, so only its rank may pick the answer.
  const uint8_t seed[] = {static_cast<uint8_t>(number),
                          static_cast<uint8_t>(answers.size())};
  return answers.try_emplace(question, llvm::xxh3_64bits(seed) % options)
      .first->second;
}

namespace {

/// A set of finished events.
using Clock = llvm::BitVector;

/// What is known of one value.
struct Known {
  /// Equal for values that the same expression computes.
  size_t expression = 0;
  std::optional<int64_t> constant = {};
  /// What has finished once a token is ready. An `!async.value` adds its clock
  /// after that of the token which it wraps, if any.
  SmallVector<Clock, 0> ready = {};
};

using Values = SmallVector<Known, 1>;

/// Two trips show every ordering between iterations.
constexpr unsigned maxTrips = 2;
constexpr unsigned maxSteps = 20'000;

bool isToken(Type type) {
  return isa<gpu::AsyncTokenType>(type) ||
         type.getDialect().getNamespace() == "async";
}

bool handlesTokens(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), isToken) ||
         llvm::any_of(op->getResultTypes(), isToken);
}

/// Whether the regions of `op` hold anything but work for the host's thread.
bool holdsAsyncOps(Operation *op) {
  auto visit = [op](Operation *inner) {
    return inner != op &&
                   (isa<gpu::AsyncOpInterface>(inner) || handlesTokens(inner))
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return op->getNumRegions() && op->walk(visit).wasInterrupted();
}

/// Walks one path, keeping a vector clock for each thread and token.
class Tracer {
public:
  explicit Tracer(Path &path) : path(path) {}

  std::optional<std::vector<Event>> trace(Operation *function);

private:
  Values run(Region &region, Values arguments);
  Block *branch(Operation *op, Values &arguments);
  void step(Operation *op);

  void stepGpu(gpu::AsyncOpInterface op);
  void stepExecute(Operation *op);
  void stepAwait(Operation *op);
  void stepAddToGroup(Operation *op);
  void stepIf(Operation *op);
  void stepFor(Operation *op);
  void stepWhile(Operation *op);
  void stepExecuteRegion(Operation *op);
  void stepPlain(Operation *op);
  void stepOther(Operation *op);

  void record(StringRef name, Operation *op, Clock &clock);
  Known takeReady(Known known, Clock &clock);
  bool decide(const Known &condition);
  unsigned countTrips(scf::ForOp loop);
  size_t hashExpression(Operation *op);
  Values lookUp(ValueRange range);
  void bind(ValueRange range, ArrayRef<Known> known);

  Path &path;
  std::vector<Event> events;
  DenseMap<Value, Known> values;
  DenseMap<Operation *, unsigned> visits;
  /// Of the thread that runs the current op.
  Clock now;
  Operation *lastTerminator = nullptr;
  unsigned steps = 0;
  bool gaveUp = false;
};

std::optional<std::vector<Event>> Tracer::trace(Operation *function) {
  Region &body = function->getRegion(0);
  Values arguments;
  for (BlockArgument argument : body.getArguments()) {
    arguments.push_back({llvm::hash_value(argument.getArgNumber())});
    if (!isToken(argument.getType()))
      continue;
    Clock callersWork;
    record("the work behind an argument", function, callersWork);
    arguments.back().ready = {callersWork, callersWork};
  }
  Values results = run(body, arguments);
  if (gaveUp)
    return std::nullopt;
  Clock atReturn = now;
  record("the return", lastTerminator, atReturn);
  for (auto [result, type] :
       llvm::zip(results, lastTerminator->getOperandTypes())) {
    if (!isToken(type))
      continue;
    Clock awaited = now;
    for (const Clock &clock : result.ready)
      awaited |= clock;
    record("a returned token", lastTerminator, awaited);
  }
  return std::move(events);
}

/// Returns the operands of the terminator that leaves the region.
Values Tracer::run(Region &region, Values arguments) {
  for (Block *block = region.empty() ? nullptr : &region.front(); block;) {
    gaveUp |= !block->mightHaveTerminator() || ++steps > maxSteps;
    if (gaveUp)
      return {};
    bind(block->getArguments(), arguments);
    for (Operation &op : block->without_terminator())
      step(&op);
    lastTerminator = block->getTerminator();
    if (!lastTerminator->hasSuccessors())
      return lookUp(lastTerminator->getOperands());
    block = branch(lastTerminator, arguments);
  }
  return {};
}

Block *Tracer::branch(Operation *op, Values &arguments) {
  auto jump = dyn_cast<BranchOpInterface>(op);
  if (!jump) {
    gaveUp = true;
    return nullptr;
  }
  unsigned taken = 0;
  if (op->getName().getStringRef() == "cf.cond_br")
    taken = decide(values[op->getOperand(0)]) ? 0 : 1;
  else if (op->getNumSuccessors() > 1)
    taken = path.answer(hashExpression(op), op->getNumSuccessors());
  SuccessorOperands operands = jump.getSuccessorOperands(taken);
  gaveUp |= operands.getProducedOperandCount() != 0;
  arguments = lookUp(operands.getForwardedOperands());
  return op->getSuccessor(taken);
}

void Tracer::step(Operation *op) {
  static const llvm::StringMap<void (Tracer::*)(Operation *)> meanings = {
      {"async.execute", &Tracer::stepExecute},
      {"async.await", &Tracer::stepAwait},
      {"async.await_all", &Tracer::stepAwait},
      {"async.create_group", &Tracer::stepPlain},
      {"async.add_to_group", &Tracer::stepAddToGroup},
      {"scf.if", &Tracer::stepIf},
      {"scf.for", &Tracer::stepFor},
      {"scf.while", &Tracer::stepWhile},
      {"scf.execute_region", &Tracer::stepExecuteRegion},
  };
  ++steps;
  if (auto asyncOp = dyn_cast<gpu::AsyncOpInterface>(op))
    stepGpu(asyncOp);
  else if (auto meaning = meanings.lookup(op->getName().getStringRef()))
    (this->*meaning)(op);
  else
    stepOther(op);
}

/// The op starts after its dependencies. Without a token it blocks the host.
void Tracer::stepGpu(gpu::AsyncOpInterface op) {
  Clock clock = now;
  for (Value dependency : op.getAsyncDependencies())
    takeReady(values[dependency], clock);
  // Outlining turns one kind of launch into the other.
  if (isa<gpu::LaunchOp, gpu::LaunchFuncOp>(op))
    record("a kernel launch", op, clock);
  else if (!isa<gpu::WaitOp>(op))
    record(op->getName().getStringRef(), op, clock);
  stepPlain(op);
  if (Value token = op.getAsyncToken())
    values[token].ready = {clock};
  else
    now = clock;
}

/// The body is a thread that starts when all operands are ready. The token and
/// the values are ready when it ends.
void Tracer::stepExecute(Operation *op) {
  Clock outer = now;
  Values unwrapped;
  for (Value operand : op->getOperands())
    unwrapped.push_back(takeReady(values[operand], now));
  Region &body = op->getRegion(0);
  unwrapped.erase(unwrapped.begin(), unwrapped.end() - body.getNumArguments());
  Values results = {Known()};
  results.append(run(body, unwrapped));
  for (Known &result : results)
    result.ready.push_back(now);
  bind(op->getResults(), results);
  now = outer;
}

void Tracer::stepAwait(Operation *op) {
  bind(op->getResults(), takeReady(values[op->getOperand(0)], now));
}

void Tracer::stepAddToGroup(Operation *op) {
  // A group that came through an argument or a yield has other names.
  Operation *creator = op->getOperand(1).getDefiningOp();
  gaveUp |= !creator || creator->getNumRegions() != 0 ||
            llvm::any_of(creator->getUsers(), [](Operation *user) {
              return user->hasTrait<OpTrait::IsTerminator>() ||
                     user->getNumRegions() != 0;
            });
  Clock members;
  takeReady(values[op->getOperand(0)], members);
  takeReady(values[op->getOperand(1)], members);
  values[op->getOperand(1)].ready = {members};
  stepPlain(op);
}

void Tracer::stepIf(Operation *op) {
  Region &taken = op->getRegion(decide(values[op->getOperand(0)]) ? 0 : 1);
  bind(op->getResults(), run(taken, {}));
}

void Tracer::stepFor(Operation *op) {
  auto loop = cast<scf::ForOp>(op);
  Values carried = lookUp(loop.getInitArgs());
  Known induction = values[loop.getLowerBound()];
  for (unsigned trips = countTrips(loop); trips > 0; --trips) {
    carried.insert(carried.begin(), induction);
    carried = run(loop.getRegion(), carried);
    induction = {llvm::hash_combine(induction.expression, trips)};
  }
  bind(op->getResults(), carried);
}

void Tracer::stepWhile(Operation *op) {
  Values carried = lookUp(op->getOperands());
  while (true) {
    carried = run(op->getRegion(0), carried);
    if (gaveUp)
      return;
    bool again = decide(carried.front());
    carried.erase(carried.begin());
    if (!again)
      return bind(op->getResults(), carried);
    carried = run(op->getRegion(1), carried);
  }
}

void Tracer::stepExecuteRegion(Operation *op) {
  bind(op->getResults(), run(op->getRegion(0), {}));
}

/// Names the results after the expression that computes them.
void Tracer::stepPlain(Operation *op) {
  if (op->getNumResults() == 0)
    return;
  size_t expression = hashExpression(op);
  for (OpResult result : op->getResults()) {
    Known known{llvm::hash_combine(expression, result.getResultNumber())};
    if (APInt number; matchPattern(result, m_ConstantInt(&number)))
      known.constant = number.trySExtValue();
    values[result] = known;
  }
}

void Tracer::stepOther(Operation *op) {
  gaveUp |= handlesTokens(op);
  if (holdsAsyncOps(op)) {
    // Some loop or scope. Its body may run once, and that is the path taken.
    gaveUp |= op->getNumRegions() != 1;
    size_t expression = hashExpression(op);
    path.answer(expression, 1);
    Values arguments;
    for (unsigned i = 0; i < op->getRegion(0).getNumArguments(); ++i)
      arguments.push_back({llvm::hash_combine(expression, i)});
    run(op->getRegion(0), arguments);
  } else if (!isMemoryEffectFree(op)) {
    record(op->getName().getStringRef(), op, now);
  }
  stepPlain(op);
}

/// Adds an event that starts at `clock`, and moves the clock past it.
void Tracer::record(StringRef name, Operation *op, Clock &clock) {
  events.push_back({name, op, clock});
  clock.resize(events.size());
  clock.set(events.size() - 1);
}

/// Moves `clock` past a token or an `!async.value`, and returns what it wraps.
Known Tracer::takeReady(Known known, Clock &clock) {
  if (!known.ready.empty())
    clock |= known.ready.pop_back_val();
  return known;
}

bool Tracer::decide(const Known &condition) {
  if (condition.constant)
    return *condition.constant != 0;
  return path.answer(condition.expression, 2) != 0;
}

unsigned Tracer::countTrips(scf::ForOp loop) {
  if (std::optional<APInt> trips = loop.getStaticTripCount())
    return trips->getLimitedValue(maxTrips);
  Values bounds = lookUp(loop->getOperands().take_front(3));
  return path.answer(llvm::hash_combine(bounds[0].expression,
                                        bounds[1].expression,
                                        bounds[2].expression),
                     maxTrips + 1);
}

size_t Tracer::hashExpression(Operation *op) {
  llvm::hash_code hash = hash_value(op->getName());
  // What a load or a call gives may differ each time, so a loop on it can end.
  if (!op->hasSuccessors() && !isMemoryEffectFree(op))
    hash = llvm::hash_combine(hash, ++visits[op]);
  if (!isa<gpu::AsyncOpInterface>(op))
    hash = llvm::hash_combine(hash, op->hashProperties());
  for (Value operand : op->getOperands())
    if (!isToken(operand.getType()))
      hash = llvm::hash_combine(hash, values[operand].expression);
  return hash;
}

Values Tracer::lookUp(ValueRange range) {
  Values known;
  for (Value value : range)
    known.push_back(values[value]);
  return known;
}

void Tracer::bind(ValueRange range, ArrayRef<Known> known) {
  for (auto [value, facts] : llvm::zip(range, known))
    values[value] = facts;
}

} // namespace

std::optional<std::vector<Event>> traceEvents(Operation *function, Path &path) {
  return Tracer(path).trace(function);
}

} // namespace phifuzz
