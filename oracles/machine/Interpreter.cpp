#include "oracles/machine/Interpreter.h"

#include "oracles/machine/HostFunction.h"

#include "oracles/machine/ComparisonLog.h"
#include "oracles/machine/Scalar.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/xxhash.h"

#include <cmath>

using llvm::ArrayRef;

namespace phifuzz::machine {

constexpr size_t maxCallDepth = 256;
constexpr Ending tooDeep = {Ending::OutOfFuel,
                            "calls nest deeper than the limit of 256"};
constexpr Ending noFuel = {Ending::OutOfFuel, outOfFuel};

void Interpreter::reset(const RunOptions &newOptions) {
  options = newOptions;
  memory.clear(options.memoryBytes);
  races.reset();
  sharedGlobals.assign(program.globals.size(), 0);
  host.privateGlobals.assign(program.globals.size(), 0);
  results.clear();
  events.clear();
  ending = {};
  current = {};
  serials = 0;
}

void Interpreter::stop(Ending how) {
  if (ending.finished())
    ending = how;
}

bool Interpreter::spend(uint64_t fuel) {
  if (fuel > options.fuel)
    stop(noFuel);
  options.fuel -= std::min(fuel, options.fuel);
  return ending.finished();
}

ArrayRef<Reg> Interpreter::listAt(const Thread &thread, uint32_t start) const {
  const Reg *length = &thread.frames.back().function->lists[start];
  return {length + 1, length->id};
}

std::vector<TypedValue> Interpreter::valuesAt(Thread &thread,
                                              uint32_t list) const {
  std::vector<TypedValue> values;
  for (Reg reg : listAt(thread, list))
    values.push_back({reg.type, thread.reg(reg.id)});
  return values;
}

void Interpreter::enter(Thread &thread, const Function &function) {
  uint32_t base = 0;
  if (!thread.done())
    base = thread.frames.back().base + thread.frames.back().function->registers;
  if (thread.registers.size() < base + function.registers)
    thread.registers.resize(base + function.registers);
  thread.frames.push_back(
      {&function, 0, base, static_cast<uint32_t>(thread.stackMemory.size())});
  for (const Function::Constant &constant : function.constants)
    thread.registers[base + constant.reg] = constant.value;
  if (function.code.empty())
    stop({Ending::Undefined, "a call of a function without a body"});
}

void Interpreter::begin(FunctionId function, ArrayRef<Value> arguments) {
  host.frames.clear();
  host.stackMemory.clear();
  host.loops.clear();
  enter(host, program.functions[function]);
  for (auto [parameter, argument] :
       llvm::zip(program.functions[function].parameters, arguments))
    host.reg(parameter) = argument;
}

Ending Interpreter::call(FunctionId function, ArrayRef<Value> arguments) {
  begin(function, arguments);
  run(host);
  if (!host.done())
    stop({Ending::Undecided, "the invocations that call it"});
  return ending;
}

Ending Interpreter::launch(FunctionId function, Dim3 grid, Dim3 block,
                           ArrayRef<Value> arguments) {
  begin(function, arguments);
  runGrid(grid, block);
  return ending;
}

void Interpreter::callFunction(Thread &thread, const Instruction &instruction) {
  const Function &callee = program.functions[instruction.d];
  if (thread.frames.size() == maxCallDepth)
    return stop(tooDeep);
  if (thread.frames.back().base > options.memoryBytes / sizeof(Value))
    return stop({Ending::OutOfFuel, outOfMemory});
  ArrayRef<Reg> arguments = listAt(thread, instruction.b);
  uint32_t caller = thread.frames.back().base;
  enter(thread, callee);
  for (auto [parameter, argument] : llvm::zip(callee.parameters, arguments))
    thread.reg(parameter) = thread.registers[caller + argument.id];
}

void Interpreter::leave(Thread &thread, ArrayRef<Reg> values) {
  Frame frame = thread.frames.back();
  thread.frames.pop_back();
  for (uint64_t pointer : llvm::drop_begin(thread.stackMemory, frame.stackMark))
    memory.allocationOf(pointer).live = false;
  thread.stackMemory.resize(frame.stackMark);
  while (!thread.loops.empty() &&
         thread.loops.back().depth > thread.frames.size())
    thread.loops.pop_back();

  const Value *registers = &thread.registers[frame.base];
  if (!thread.done()) {
    for (auto [to, from] :
         llvm::zip(listAt(thread, thread.instruction().c), values))
      thread.reg(to.id) = registers[from.id];
  } else if (&thread == &host) {
    for (Reg value : values)
      results.push_back(registers[value.id]);
  }
}

/// Mostly small, so that a program's comparisons go both ways.
static Value externalResult(Type type, ArrayRef<uint64_t> key) {
  uint64_t hash = llvm::xxh3_64bits(
      {reinterpret_cast<const uint8_t *>(key.data()), key.size() * 8});
  int64_t small = static_cast<int64_t>(hash >> 61) - 2;
  if (type.kind == Type::Pointer)
    return Value::undecided(type);
  if (type.isFloat())
    return Value::of(fromDouble(static_cast<double>(small) / 2, type));
  bool isLarge = hash % 4 == 0 && type.kind != Type::Index;
  return Value::of((isLarge ? hash >> 2 : small) & type.mask());
}

void Interpreter::callExternal(Thread &thread, const Instruction &instruction) {
  if (races.active())
    return stop({Ending::Undecided, describe(Cause::Schedule)});
  llvm::StringRef name = program.strings[instruction.d];
  for (auto [i, reg] : llvm::enumerate(listAt(thread, instruction.c)))
    thread.reg(reg.id) = externalResult(
        reg.type, {options.seed, llvm::xxh3_64bits(name), events.size(), i});
  events.push_back({name, valuesAt(thread, instruction.b)});
  spend(16);
}

void Interpreter::callHost(Thread &thread, const Instruction &instruction) {
  llvm::SmallVector<uint64_t> arguments;
  bool isKnown = true;
  for (Reg reg : listAt(thread, instruction.b)) {
    isKnown &= thread.reg(reg.id).isKnown();
    arguments.push_back(thread.reg(reg.id).bits);
    // It is slow, but a search must still afford every pair of bytes.
    spend(reg.type.width > 16 ? 64 : 4);
  }
  ArrayRef<Reg> targets = listAt(thread, instruction.c);
  llvm::SmallVector<uint64_t> results(targets.size());
  if (!isKnown ||
      !program.hostFunctions[instruction.d]->call(arguments, results))
    return stop({Ending::Undecided, "an op that does not fold"});
  for (auto [reg, bits] : llvm::zip(targets, results)) {
    uint64_t own = bits & reg.type.mask();
    thread.reg(reg.id) =
        reg.type.isFloat() && std::isnan(toDouble(own, reg.type))
            ? Value::inexact(own, 0)
            : Value::of(own);
  }
}

Value Interpreter::evaluate(const Instruction &instruction, const Value &a,
                            const Value &b, const Value &c) {
  if (!isIntegerOp(instruction.op))
    return evaluateFloat(instruction, a, b, c, options);
  if (options.narrowIndex && (instruction.from.kind == Type::Index ||
                              instruction.type.kind == Type::Index))
    return evaluateAtBothIndexWidths(instruction, a, b, ending);
  return evaluateInteger(instruction, a, b, ending);
}

Value Interpreter::evaluateRemainder(Instruction instruction, const Value &a,
                                     const Value &b) {
  if (options.negativeRemainders && !options.driverFloats)
    instruction.flags &= ~Spirv;
  return evaluate(instruction, a, b, a);
}

void Interpreter::checkAssertion(const Value &condition) {
  if (!condition.isKnown())
    stop(endingFor(condition, "an assertion of poison or an undefined value"));
  else if (!condition.bits)
    stop({.status = Ending::Aborted,
          .why = "a failed assertion",
          .isConcurrent = races.active()});
}

static bool waits(Op op) { return op >= Op::Barrier && op <= Op::Reduce; }

void Interpreter::run(Thread &thread) {
  while (ending.finished() && !thread.done()) {
    runFrame(thread);
    const Instruction &last = thread.instruction();
    if (waits(last.op) || (last.op == Op::Load && ending.finished()))
      return;
    if (!ending.finished()) {
      // An invocation's ending passes through the host's launch.
      if (ending.origin == 0)
        ending.origin = last.origin;
      return;
    }
    if (last.op == Op::Call)
      callFunction(thread, last);
    else
      leave(thread,
            last.op == Op::Return ? listAt(thread, last.b) : ArrayRef<Reg>());
  }
}

/// A value is written field by field. Reading it back in one wider piece, as a
/// plain copy does, stalls the processor for longer than most ops take.
static void set(Value &to, const Value &from) {
  to.bits = from.bits;
  to.state = from.state;
  to.cause = from.cause;
  to.detail = from.isKnown() ? 0 : from.detail;
}

/// Returns after an instruction that changes the frame, waits or ends the run.
void Interpreter::runFrame(Thread &thread) {
  Frame &frame = thread.frames.back();
  const Instruction *code = frame.function->code.data();
  Value *r = &thread.registers[frame.base];
  do {
    const Instruction &i = code[frame.position++];
    if (options.fuel == 0) [[unlikely]]
      return stop(noFuel);
    --options.fuel;

    const Value &a = r[i.a];
    Value &result = r[i.result];
    switch (i.op) {
    case Op::Select:
      if (a.isKnown())
        set(result, r[a.bits ? i.b : i.c]);
      else
        set(result, evaluateSelect(i.type, a, r[i.b], r[i.c]));
      // A driver may choose with float instructions, which lose a zero's sign.
      if (options.driverFloats)
        set(result, handOver(result, i.type));
      break;
    case Op::Freeze:
      set(result, a.state == State::Poison || a.state == State::Undefined
                      ? Value::undecided(i.type)
                      : a);
      break;
    case Op::Move:
      set(result, a);
      break;
    case Op::Jump:
      if (i.d != 0 && program.synchronizes)
        thread.countTrip(i);
      frame.position = i.b;
      break;
    case Op::Branch:
      if (a.isKnown())
        frame.position = a.bits ? i.b : i.c;
      else
        stop(endingFor(a, a.state == State::Poison
                              ? "a branch on poison"
                              : "a branch on an undefined value"));
      break;
    case Op::Require:
      if (!a.isKnown() || !a.bits)
        stop(endingFor(a, program.strings[i.b]));
      break;
    case Op::Assert:
      checkAssertion(a);
      break;
    case Op::Print:
      events.push_back(
          {program.strings[i.d], valuesAt(thread, i.b), races.active()});
      spend(16);
      break;
    case Op::Fence:
      current.fenced |= i.d;
      break;
    case Op::CallHost:
      callHost(thread, i);
      break;
    case Op::CallExternal:
      callExternal(thread, i);
      break;
    case Op::Call:
    case Op::Return:
    case Op::Exit:
    case Op::Barrier:
    case Op::Shuffle:
    case Op::Reduce:
      return;
    case Op::Allocate:
      set(result, allocate(thread, i));
      break;
    case Op::Free:
      free(a);
      break;
    case Op::AddressOf:
      set(result, Value::of(addressOf(i.d, thread)));
      break;
    case Op::Element:
      set(result, elementPointer(i, r));
      break;
    case Op::BytesLeft:
      if (canAccess(a, 0, /*writes=*/false))
        set(result, Value::of(memory.allocationOf(a.bits).size -
                              Memory::offsetOf(a.bits)));
      break;
    case Op::Load:
      set(result, load(a, i.type));
      if (options.order == Order::Lockstep && &thread != &host) [[unlikely]]
        return;
      break;
    case Op::Store:
      store(thread, i, a, r[i.b]);
      break;
    case Op::Copy:
      copy(a, r[i.b], r[i.c]);
      break;
    case Op::Atomic:
      set(result, atomic(thread, i));
      break;
    // Among invocations that take turns, a parallel loop runs unchecked.
    case Op::Fork:
      if (current.invocations <= 1)
        races.fork();
      break;
    case Op::NextIteration:
      if (current.invocations <= 1)
        races.nextStrand();
      break;
    case Op::Join:
      if (current.invocations <= 1)
        races.join();
      break;
    case Op::Launch:
    case Op::Dispatch:
      launchFrom(thread, i);
      break;
    case Op::Builtin:
      if (current.invocations == 0)
        stop({Ending::Undecided, "the invocations that call it"});
      set(result, Value::of(builtin(thread, static_cast<Builtin>(i.mode), i.d) &
                            i.type.mask()));
      break;
    case Op::Observe:
      if (options.log)
        options.log->push_back(
            {Step::Observed, i.origin, thread.serial, i.d, i.type, a});
      break;
    case Op::RemS:
    case Op::ModS:
      set(result, evaluateRemainder(i, a, r[i.b]));
      break;
    case Op::Eq:
    case Op::Ne:
    case Op::LtS:
    case Op::LeS:
    case Op::GtS:
    case Op::GeS:
    case Op::LtU:
    case Op::LeU:
    case Op::GtU:
    case Op::GeU:
    case Op::FCompare:
      set(result, evaluate(i, a, r[i.b], r[i.c]));
      if (options.comparisons) [[unlikely]]
        options.comparisons->note(i, a, r[i.b], result);
      break;
    default:
      set(result, evaluate(i, a, r[i.b], r[i.c]));
    }
  } while (ending.finished());
}

} // namespace phifuzz::machine
