#include "oracles/machine/Interpreter.h"
#include "oracles/machine/Scalar.h"

#include "llvm/Support/MathExtras.h"

namespace phifuzz::machine {

Value elementPointer(const Instruction &instruction, const Value *registers) {
  const Value &pointer = registers[instruction.a];
  const Value &index = registers[instruction.b];
  const Value &stride = registers[instruction.c];
  const Value &bound = registers[instruction.d];
  if (!pointer.isKnown() || !index.isKnown() || !stride.isKnown() ||
      !bound.isKnown()) [[unlikely]]
    return tainted(
        0, Type::pointer().mask(),
        lessKnown(lessKnown(pointer, index), lessKnown(stride, bound)));

  int64_t position = instruction.from.signExtend(index.bits);
  __int128 distance = static_cast<__int128>(position) *
                      instruction.type.signExtend(stride.bits);
  __int128 offset = distance + Memory::offsetOf(pointer.bits);
  if ((instruction.mode && static_cast<uint64_t>(position) >= bound.bits) ||
      offset > Memory::reach || offset < -Memory::reach)
    return Value::poison(Cause::OutOfBounds);
  return Value::of(pointer.bits + static_cast<uint64_t>(distance));
}

uint64_t Interpreter::allocate(uint64_t size, Space space) {
  uint64_t pointer = memory.allocate(size, space);
  if (pointer == 0)
    stop({Ending::OutOfFuel, outOfMemory});
  return pointer;
}

Value Interpreter::allocate(Thread &thread, const Instruction &instruction) {
  const Value &size = thread.reg(instruction.a);
  if (!size.isKnown() || instruction.from.signExtend(size.bits) < 0) {
    stop(endingFor(size, "an allocation of a negative or undefined size"));
    return Value::poison();
  }
  auto space = static_cast<Space>(instruction.mode);
  // The host's stack is shared with its parallel loops and its kernels.
  uint64_t pointer =
      allocate(size.bits, &thread == &host ? Space::Device : space);
  if (space == Space::Private)
    thread.stackMemory.push_back(pointer);
  else
    memory.allocationOf(pointer).onHeap = true;
  return Value::of(pointer);
}

void Interpreter::free(const Value &pointer) {
  Memory::Allocation &allocation = memory.allocationOf(pointer.bits);
  if (!pointer.isKnown() || !allocation.live || !allocation.onHeap)
    return stop(endingFor(pointer, "freeing memory twice, or memory that was "
                                   "not allocated"));
  allocation.live = false;
}

uint64_t Interpreter::addressOf(GlobalId id, Thread &thread) {
  const Global &global = program.globals[id];
  uint64_t &pointer = global.space == Space::Private ? thread.privateGlobals[id]
                                                     : sharedGlobals[id];
  if (pointer != 0)
    return pointer;
  pointer = allocate(global.bytes, global.space);
  for (const Global::Initializer &initializer : global.initializers)
    if (initializer.offset < global.bytes &&
        memory.contains(pointer + initializer.offset, initializer.type.bytes()))
      memory.store(pointer + initializer.offset, initializer.type,
                   initializer.value);
  memory.allocationOf(pointer).readOnly = global.readOnly;
  return pointer;
}

bool Interpreter::canAccess(const Value &pointer, uint64_t size, bool writes) {
  constexpr llvm::StringLiteral outOfBounds = "an access out of bounds";
  const Memory::Allocation &allocation = memory.allocationOf(pointer.bits);
  if (!pointer.isKnown())
    stop(endingFor(pointer, pointer.cause == Cause::OutOfBounds
                                ? llvm::StringRef(outOfBounds)
                                : "an access at an undefined address"));
  else if (!allocation.live)
    stop({Ending::Undefined, "an access to memory that is not allocated"});
  else if (!memory.contains(pointer.bits, size))
    stop({Ending::Undefined, outOfBounds});
  else if (writes && allocation.readOnly)
    stop({Ending::Undefined, "a store to constant memory"});
  return ending.finished();
}

bool Interpreter::isShared(uint64_t pointer) {
  if (!races.active())
    return false;
  Space space = memory.allocationOf(pointer).space;
  if (space != Space::Private)
    races.turnTo(space);
  return space != Space::Private;
}

void Interpreter::checkRace(unsigned conflicts, unsigned matter) {
  if ((conflicts & matter) && options.order == Order::Open)
    stop({Ending::Undefined, dataRace,
          conflicts & RaceDetector::AcrossBarrier ? current.lastBarrier : 0});
}

void Interpreter::checkRead(uint64_t pointer, uint64_t size) {
  if (!isShared(pointer))
    return;
  unsigned conflicts = races.read(memory.addressOf(pointer), size);
  checkRace(conflicts, options.benignRaces ? RaceDetector::WithWrite : ~0U);
}

Value Interpreter::load(const Value &pointer, Type type) {
  if (!canAccess(pointer, type.bytes(), /*writes=*/false))
    return Value::poison();
  checkRead(pointer.bits, type.bytes());
  Value value = memory.load(pointer.bits, type);
  if (options.uninitialisedIsPoison && value.state == State::Undefined &&
      value.unknown() == type.mask())
    value = Value::poison(value.cause);
  return value;
}

void Interpreter::logStore(Thread &thread, const Instruction &instruction,
                           uint64_t pointer, const Value &value) {
  if (options.log && memory.allocationOf(pointer).space != Space::Private)
    options.log->push_back({Step::Stored, instruction.origin, thread.serial,
                            static_cast<uint32_t>(Memory::offsetOf(pointer)),
                            instruction.type, value});
}

void Interpreter::store(Thread &thread, const Instruction &instruction,
                        const Value &pointer, const Value &value) {
  Type type = instruction.type;
  if (!canAccess(pointer, type.bytes(), /*writes=*/true))
    return;
  if (isShared(pointer.bits)) {
    unsigned conflicts =
        races.write(memory.addressOf(pointer.bits), type.bytes());
    bool isBenign = conflicts && options.benignRaces &&
                    !(conflicts & RaceDetector::WithAtomic) &&
                    (conflicts & RaceDetector::WithWrite) &&
                    memory.load(pointer.bits, type) == value;
    checkRace(isBenign ? 0 : conflicts);
  }
  // A lowered kernel's buffers hold half of each index.
  bool isCut = options.narrowIndex && type.kind == Type::Index &&
               !llvm::isInt<32>(type.signExtend(value.bits));
  if (isCut)
    memory.store(pointer.bits, type, Value::undecided(type, Cause::IndexWidth));
  else
    memory.store(pointer.bits, type, value);
  logStore(thread, instruction, pointer.bits, value);
}

void Interpreter::copy(const Value &to, const Value &from, const Value &size) {
  if (!size.isKnown())
    return stop(endingFor(size, "a copy of an undefined size"));
  if (!canAccess(from, size.bits, /*writes=*/false) ||
      !canAccess(to, size.bits, /*writes=*/true) || !spend(size.bits / 16))
    return;
  checkRead(from.bits, size.bits);
  if (isShared(to.bits))
    checkRace(races.write(memory.addressOf(to.bits), size.bits));
  memory.copy(to.bits, from.bits, size.bits);
}

Value Interpreter::updateAtomically(const Instruction &instruction,
                                    const Value &old, const Value &operand,
                                    const Value &expected) {
  Instruction update = instruction;
  update.op = static_cast<Op>(instruction.mode);
  update.from = update.type;
  if (update.op == Op::CompareExchange) {
    update.op = Op::Eq;
    update.type = Type::boolean();
    return evaluateSelect(instruction.type,
                          evaluate(update, old, expected, old), operand, old);
  }
  if (races.active() && (update.op == Op::FAdd || update.op == Op::FMul))
    update.flags |= Reassociate;
  return update.op == Op::Move ? operand : evaluate(update, old, operand, old);
}

/// The bits that an atomic may change. An emulated narrow store is an `And` and
/// an `Or` that leave the other bytes of the word to other invocations.
static uint64_t reachOf(Op op, const Value &operand) {
  if (op == Op::And)
    return ~operand.bits | operand.unknown();
  return op == Op::Or ? operand.bits | operand.unknown() : ~uint64_t(0);
}

static Op commutingKindOf(Op op) {
  if (op == Op::CompareExchange)
    return Op::Move;
  return op == Op::Sub ? Op::Add : op;
}

Value Interpreter::atomic(Thread &thread, const Instruction &instruction) {
  const Value &pointer = thread.reg(instruction.a);
  const Value &operand = thread.reg(instruction.b);
  auto op = static_cast<Op>(instruction.mode);
  Type type = instruction.type;
  if (!canAccess(pointer, type.bytes(), /*writes=*/op != Op::Load))
    return Value::poison();
  bool shared = isShared(pointer.bits);
  Value old = memory.load(pointer.bits, type);
  // An invocation that has yet to run here might have come first. The machine's
  // own order is one that a device may choose.
  bool isOpen = shared && options.choice == Choice::Open;
  Value seen = isOpen ? Value::undecided(type, Cause::Schedule) : old;
  if (op == Op::Load)
    return seen;

  Value next =
      updateAtomically(instruction, old, operand, thread.reg(instruction.c));
  auto scope = static_cast<Scope>(instruction.d);
  if (scope == Scope::Workgroup &&
      memory.allocationOf(pointer.bits).space == Space::Workgroup)
    scope = Scope::Device;
  uint64_t contended = 0;
  for (unsigned i = 0; shared && i < type.bytes(); ++i) {
    uint64_t byte = uint64_t(0xff) << 8 * i;
    if (!(reachOf(op, operand) & byte))
      continue;
    unsigned conflicts =
        races.atomic(memory.addressOf(pointer.bits) + i, commutingKindOf(op),
                     scope, options.subgroupSize);
    if (conflicts & RaceDetector::WithUnlikeAtomic)
      contended |= byte;
    checkRace(conflicts,
              RaceDetector::WithWrite | RaceDetector::BeyondScope |
                  (options.benignRaces ? 0 : RaceDetector::WithRead));
  }
  if (contended && isOpen)
    next = tainted(next.bits, (next.unknown() | contended) & type.mask(), seen);
  memory.store(pointer.bits, type, next);
  logStore(thread, instruction, pointer.bits, next);
  return seen;
}

} // namespace phifuzz::machine
