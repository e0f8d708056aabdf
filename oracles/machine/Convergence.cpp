// Invocations execute an instruction together only if they reach it through the
// same calls and in the same trip of every loop. A loop is the code between a
// jump back and its target.

#include "oracles/machine/Interpreter.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"

namespace phifuzz::machine {

void Thread::countTrip(const Instruction &jumpBack) {
  Trips loop = {static_cast<uint32_t>(frames.size()), jumpBack.b, jumpBack.d};
  auto isLastFrom = [&](uint32_t position) {
    return !loops.empty() && loops.back().depth == loop.depth &&
           loops.back().begin >= position;
  };
  // Inner loops start afresh.
  while (isLastFrom(loop.begin + 1))
    loops.pop_back();
  if (!isLastFrom(loop.begin))
    loops.push_back(loop);
  ++loops.back().count;
}

static bool isSamePlace(const Frame &a, const Frame &b) {
  return a.function == b.function && a.position == b.position;
}

bool waitAtOnePlace(llvm::ArrayRef<Thread> threads) {
  return llvm::all_of(threads, [&](const Thread &thread) {
    return llvm::equal(thread.frames, threads.front().frames, isSamePlace);
  });
}

/// Whether `frame` can take another trip. Blocks that follow a loop may lie
/// amid its code.
static bool canRepeat(const Frame &frame, const Trips &loop) {
  llvm::BitVector seen(loop.end);
  llvm::SmallVector<uint32_t> pending = {frame.position};
  while (!pending.empty()) {
    uint32_t position = pending.pop_back_val();
    if (position == loop.begin)
      return true;
    if (position < loop.begin || position >= loop.end || seen[position])
      continue;
    seen.set(position);
    const Instruction &next = frame.function->code[position];
    if (next.op == Op::Branch)
      pending.append({next.b, next.c});
    else if (next.op == Op::Jump)
      pending.push_back(next.b);
    else if (next.op != Op::Return && next.op != Op::Exit)
      pending.push_back(position + 1);
  }
  return false;
}

/// Whether `other` has taken as many trips of each loop that `thread` is in.
static bool keepsUp(const Thread &thread, const Thread &other) {
  // Lanes that break out of a loop in different trips need not meet before its
  // end, but a barrier there makes them.
  bool waitsForAll = thread.instruction().op == Op::Barrier;
  return llvm::all_of(thread.loops, [&](const Trips &loop) {
    const Frame &frame = thread.frames[loop.depth - 1];
    return frame.position <= loop.begin || frame.position > loop.end ||
           llvm::is_contained(other.loops, loop) ||
           (waitsForAll && !canRepeat(frame, loop));
  });
}

bool areInOneTrip(llvm::ArrayRef<Thread> threads) {
  const Thread &first = threads.front();
  return llvm::all_of(threads, [&](const Thread &thread) {
    return thread.loops == first.loops ||
           (keepsUp(thread, first) && keepsUp(first, thread));
  });
}

bool areInStep(const Thread &a, const Thread &b) {
  return llvm::equal(a.frames, b.frames, isSamePlace) &&
         (a.loops == b.loops || (keepsUp(a, b) && keepsUp(b, a)));
}

} // namespace phifuzz::machine
