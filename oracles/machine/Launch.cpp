#include "core/Limits.h"
#include "oracles/machine/FloatFormat.h"
#include "oracles/machine/Interpreter.h"
#include "oracles/machine/Scalar.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>

namespace phifuzz::machine {

/// No device has larger workgroups.
constexpr uint64_t maxWorkgroupSize = 1024;

static uint64_t volumeOf(Dim3 size) {
  return llvm::SaturatingMultiply<uint64_t>(uint64_t(size[0]) * size[1],
                                            size[2]);
}

static Dim3 positionIn(Dim3 size, uint64_t index) {
  return {static_cast<uint32_t>(index % size[0]),
          static_cast<uint32_t>(index / size[0] % size[1]),
          static_cast<uint32_t>(index / size[0] / size[1])};
}

uint64_t Interpreter::builtin(const Thread &thread, Builtin which,
                              unsigned axis) const {
  auto local = [&] {
    return positionIn(current.block, thread.localIndex)[axis];
  };
  switch (which) {
  case Builtin::WorkgroupId:
    return current.workgroup[axis];
  case Builtin::NumWorkgroups:
    return current.grid[axis];
  case Builtin::LocalId:
    return local();
  case Builtin::WorkgroupSize:
    return current.block[axis];
  case Builtin::GlobalId:
    return uint64_t(current.workgroup[axis]) * current.block[axis] + local();
  case Builtin::LocalIndex:
    return thread.localIndex;
  case Builtin::SubgroupId:
    return thread.localIndex / options.subgroupSize;
  case Builtin::NumSubgroups:
    return llvm::divideCeil(current.invocations, options.subgroupSize);
  case Builtin::SubgroupSize:
    return options.subgroupSize;
  case Builtin::LaneId:
    return thread.localIndex % options.subgroupSize;
  }
  return 0;
}

void Interpreter::launchFrom(Thread &thread, const Instruction &instruction) {
  if (&thread != &host)
    return stop({Ending::Undecided, "a launch within a launch"});
  Dim3 sizes[2];
  for (auto [i, reg] : llvm::enumerate(listAt(host, instruction.c))) {
    const Value &size = host.reg(reg.id);
    if (!size.isKnown() || size.bits > INT32_MAX)
      return stop(endingFor(size, "a launch of a negative or undefined size"));
    sizes[i / 3][i % 3] = size.bits;
  }
  if (instruction.op == Op::Dispatch)
    return stop(options.dispatcher->dispatch(machine, instruction.d, sizes[0],
                                             sizes[1],
                                             valuesAt(host, instruction.b)));
  runGrid(sizes[0], sizes[1]);
  if (ending.finished())
    host.frames.back().position = instruction.b;
}

/// Each invocation goes on from where the host stands, in a copy of its frame.
void Interpreter::runGrid(Dim3 grid, Dim3 block) {
  uint64_t workgroups = volumeOf(grid), size = volumeOf(block);
  if (options.driverFloats && !program.openOnDrivers.empty())
    return stop({Ending::Undecided, program.openOnDrivers});
  if (size > maxWorkgroupSize)
    return stop({Ending::Undecided, "the device's limit on a workgroup"});
  if (size != 0 && workgroups > maxWorkgroups) {
    static const std::string why =
        "a grid has more workgroups than the limit of " +
        std::to_string(maxWorkgroups);
    return stop({Ending::OutOfFuel, why});
  }
  if (size == 0 || !spend(workgroups))
    return;
  current = {grid, block, {}, static_cast<uint32_t>(size)};
  invocations.resize(
      std::max<size_t>(invocations.size(), takesTurns() ? size : 1));

  if (workgroups > 1)
    races.fork();
  for (uint64_t i = 0; i < workgroups && ending.finished(); ++i) {
    if (workgroups > 1)
      races.nextStrand();
    current.workgroup = positionIn(grid, inOrder(i, workgroups));
    current.diverged = false;
    current.fenced = 0;
    runWorkgroup(/*isFirst=*/i == 0);
  }
  if (workgroups > 1)
    races.join();
  current = {};
}

void Interpreter::start(Thread &thread, uint32_t localIndex,
                        bool copyRegisters) {
  const Frame &frame = host.frames.back();
  thread.frames.assign(1, {frame.function, frame.position, 0, 0});
  if (copyRegisters) {
    uint32_t count = frame.function->registers;
    thread.registers.resize(std::max<size_t>(thread.registers.size(), count));
    std::copy_n(&host.registers[frame.base], count, thread.registers.begin());
  }
  thread.stackMemory.clear();
  thread.loops.clear();
  thread.privateGlobals.assign(program.globals.size(), 0);
  thread.localIndex = localIndex;
  thread.serial = ++serials;
}

void Interpreter::runWorkgroup(bool isFirst) {
  for (auto [global, pointer] : llvm::zip(program.globals, sharedGlobals))
    if (global.space == Space::Workgroup)
      pointer = 0;
  // No invocation writes a register of the host, so one copy serves again.
  uint32_t size = current.invocations;
  if (size > 1)
    races.forkInterleaved(size);
  if (takesTurns()) {
    for (uint32_t i = 0; i < size; ++i)
      start(invocations[i], i, isFirst);
    runInTurns(Threads(invocations).take_front(size));
  } else {
    for (uint32_t i = 0; i < size && ending.finished(); ++i) {
      start(invocations[0], inOrder(i, size), isFirst && i == 0);
      if (size > 1)
        races.switchTo(invocations[0].localIndex);
      run(invocations[0]);
    }
  }
  if (size > 1)
    races.join();
}

static bool waitsFor(const Thread &thread, Scope scope) {
  return !thread.done() &&
         thread.instruction().mode == static_cast<uint8_t>(scope);
}

void Interpreter::runInTurns(Threads threads) {
  auto hasPaused = [](const Thread &thread) {
    return !thread.done() && thread.instruction().op == Op::Load;
  };
  auto runEach = [&](auto mayGoOn) {
    for (size_t i = 0; i < threads.size() && ending.finished(); ++i) {
      Thread &thread = threads[inOrder(i, threads.size())];
      if (!mayGoOn(thread))
        continue;
      if (threads.size() > 1)
        races.switchTo(thread.localIndex);
      run(thread);
    }
  };
  // Until the whole workgroup has met, only those at a subgroup op go on.
  bool allGoOn = true;
  while (true) {
    runEach([&](const Thread &thread) {
      return allGoOn || waitsFor(thread, Scope::Subgroup);
    });
    while (options.order == Order::Lockstep && ending.finished() &&
           llvm::any_of(threads, hasPaused))
      runEach(hasPaused);
    if (!ending.finished())
      return;
    allGoOn = !exchangeInSubgroups(threads);
    if (!allGoOn)
      continue;

    Thread *waiting =
        llvm::find_if(threads, [](Thread &t) { return !t.done(); });
    if (waiting == threads.end())
      return;
    serveWorkgroup(threads, waiting->instruction());
    if (!ending.finished())
      return;
  }
}

/// `instruction` is what one of them waits at.
void Interpreter::serveWorkgroup(Threads threads,
                                 const Instruction &instruction) {
  bool isBarrier = instruction.op == Op::Barrier;
  bool atOnePlace = waitAtOnePlace(threads);
  if (isBarrier && !atOnePlace)
    return stop({Ending::Undefined, "a barrier that not all invocations reach",
                 instruction.origin});
  if (!atOnePlace || !areInOneTrip(threads))
    return stop({Ending::Undecided, describe(Cause::Schedule)});
  if (!isBarrier)
    return exchange(threads);
  if (threads.size() > 1)
    races.barrier(instruction.d | current.fenced);
  current.fenced = 0;
  current.lastBarrier = instruction.origin;
}

/// Serves `Builder::shuffleAmongActive`, if that is where the lanes wait that
/// wait for their subgroup.
static bool shuffleAmongActive(llvm::MutableArrayRef<Thread> lanes) {
  auto isActive = [](const Thread &t) { return waitsFor(t, Scope::Subgroup); };
  auto active = llvm::make_filter_range(lanes, isActive);
  const Thread &first = *active.begin();
  const Instruction &instruction = first.instruction();
  if (instruction.op != Op::Shuffle || instruction.d == 0 ||
      !llvm::all_of(active,
                    [&](const Thread &t) { return areInStep(first, t); }))
    return false;
  for (Thread &lane : active) {
    const Value &other = lane.reg(instruction.b);
    Value &result = lane.reg(instruction.result);
    if (!other.isKnown())
      result = tainted(0, instruction.type.mask(), other);
    else if (other.bits < lanes.size() && isActive(lanes[other.bits]))
      result = lanes[other.bits].reg(instruction.a);
    else
      result = Value::undecided(instruction.type, Cause::Schedule);
  }
  return true;
}

/// Serves all that wait at a subgroup op, and says whether there were any.
bool Interpreter::exchangeInSubgroups(Threads threads) {
  auto waitsHere = [](const Thread &t) { return waitsFor(t, Scope::Subgroup); };
  bool any = false;
  for (size_t i = 0; i < threads.size(); i += options.subgroupSize) {
    Threads lanes = threads.drop_front(i).take_front(options.subgroupSize);
    if (llvm::none_of(lanes, waitsHere))
      continue;
    any = true;
    if (!current.diverged && shuffleAmongActive(lanes))
      continue;
    // Where lanes meet again after that is up to the device.
    current.diverged |= !waitAtOnePlace(lanes) || !areInOneTrip(lanes);
    if (!current.diverged) {
      exchange(lanes);
      continue;
    }
    for (Thread &lane : llvm::make_filter_range(lanes, waitsHere))
      lane.reg(lane.instruction().result) =
          Value::undecided(lane.instruction().type, Cause::Schedule);
  }
  return any;
}

/// A driver may flush a denormal that only passes between lanes.
Value Interpreter::handOver(const Value &value, Type type) {
  if (!options.driverFloats || !type.isFloat())
    return value;
  return evaluate({.op = Op::FResize, .type = type, .from = type}, value, value,
                  value);
}

void Interpreter::exchange(Threads lanes) {
  const Instruction &instruction = lanes.front().instruction();
  bool sameForAll = instruction.b >> 8 == 0 && instruction.c == 0;
  for (auto [i, lane] : llvm::enumerate(lanes)) {
    Value &result = lane.reg(instruction.result);
    if (instruction.op == Op::Reduce) {
      result = sameForAll && i != 0 ? lanes.front().reg(instruction.result)
                                    : reduce(lanes, i);
      continue;
    }
    const Value &other = lane.reg(instruction.b);
    if (!other.isKnown())
      result = tainted(0, instruction.type.mask(), other);
    else if (other.bits >= lanes.size())
      result = Value::undefined(instruction.type, Cause::OutOfRange);
    else
      result = handOver(lanes[other.bits].reg(instruction.a), instruction.type);
  }
}

Value Interpreter::reduce(Threads lanes, uint32_t lane) {
  const Instruction &instruction = lanes.front().instruction();
  Instruction combine = instruction;
  combine.op = static_cast<Op>(instruction.b & 0xff);
  combine.flags |= Reassociate;
  auto scan = static_cast<Scan>(instruction.b >> 8);
  uint64_t size = instruction.c, stride = instruction.d;
  if (size * stride > options.subgroupSize)
    return Value::undecided(instruction.type);

  uint64_t first = 0, end = lanes.size();
  if (size != 0) {
    first = lane - lane / stride % size * stride;
    end = std::min(end, first + size * stride);
  }
  if (scan != Scan::All)
    end = lane + (scan == Scan::Inclusive);
  if (first >= end)
    return identityOf(combine.op, instruction.type);
  Type type = instruction.type;
  Value result = handOver(lanes[first].reg(instruction.a), type);
  for (uint64_t i = first + stride; i < end; i += stride)
    result = evaluate(combine, result, lanes[i].reg(instruction.a), result);
  spend(end - first);
  if (combine.op != Op::FAdd || result.state != State::Inexact)
    return result;
  // Large terms that cancel exactly in this order round the others in another.
  double magnitude = 0, terms = 0;
  for (uint64_t i = first; i < end; i += stride, ++terms)
    magnitude += std::abs(toDouble(lanes[i].reg(instruction.a).bits, type));
  if (!std::isfinite(magnitude))
    return result;
  return Value::inexact(result.bits,
                        result.error() +
                            (terms - 1) * FloatFormat(type).ulp(magnitude));
}

} // namespace phifuzz::machine
