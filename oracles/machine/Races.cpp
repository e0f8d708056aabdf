#include "oracles/machine/Races.h"

namespace phifuzz::machine {

void RaceDetector::reset() {
  forks.clear();
  strands = 0;
  if (clock > UINT32_MAX / 2) {
    histories.clear();
    clock = 0;
  }
}

void RaceDetector::fork() {
  now = ++clock;
  forks.push_back({now, now, UINT32_MAX});
}

void RaceDetector::nextStrand() { forks.back().strandBegin = now = ++clock; }

void RaceDetector::forkInterleaved(uint32_t count) {
  fork();
  orderedAt[0] = orderedAt[1] = now;
  strands = count;
  clock += strands;
}

void RaceDetector::barrier(Spaces ordered) {
  forks.back().start += strands;
  clock += strands;
  for (unsigned space : {0, 1})
    if (ordered >> space & 1)
      orderedAt[space] = forks.back().start;
}

void RaceDetector::switchTo(uint32_t strand) {
  Fork &fork = forks.back();
  fork.strandBegin = now = fork.start + strand;
  fork.strandEnd = now + 1;
}

void RaceDetector::join() {
  forks.pop_back();
  strands = 0;
  now = ++clock;
}

bool RaceDetector::isConcurrent(Time time) const {
  if (isBeforeWeakBarrier(time))
    return (now - time) % strands != 0;
  if (time == now || time < forks.front().start)
    return false;
  for (const Fork &fork : forks)
    if (time >= fork.start &&
        (time < fork.strandBegin || time >= fork.strandEnd))
      return true;
  return false;
}

unsigned RaceDetector::check(Time time, Conflict conflict) const {
  if (!isConcurrent(time))
    return 0;
  return conflict | (isBeforeWeakBarrier(time) ? AcrossBarrier : 0);
}

Scope RaceDetector::scopeWith(Time time, unsigned subgroupSize) const {
  if (!isConcurrent(time))
    return Scope::Invocation;
  if (strands == 0 || time < since)
    return Scope::Device;
  auto subgroupAt = [&](Time t) {
    return (t - since) % strands / subgroupSize;
  };
  return subgroupAt(time) == subgroupAt(now) ? Scope::Subgroup
                                             : Scope::Workgroup;
}

auto RaceDetector::placeIn(Witnesses witnesses) const -> Time Witnesses::* {
  return isConcurrent(witnesses.first) ? &Witnesses::second : &Witnesses::first;
}

llvm::MutableArrayRef<RaceDetector::History>
RaceDetector::historyOf(uint32_t address, uint32_t size) {
  if (histories.size() < address + size)
    histories.resize(address + size + 256);
  return {histories.data() + address, size};
}

unsigned RaceDetector::access(uint32_t address, uint32_t size, auto visit) {
  llvm::MutableArrayRef<History> bytes = historyOf(address, size);
  unsigned conflicts = 0;
  // The bytes of a word mostly have one past, and so one future.
  for (History *first = bytes.begin(), *end; first != bytes.end();
       first = end) {
    end = std::find_if(first + 1, bytes.end(),
                       [&](const History &next) { return next != *first; });
    conflicts |= visit(llvm::MutableArrayRef(first, end));
  }
  return conflicts;
}

unsigned RaceDetector::read(uint32_t address, uint32_t size) {
  return access(address, size, [&](llvm::MutableArrayRef<History> alike) {
    History &past = alike.front();
    Time Witnesses::*witness = placeIn(past.reads);
    for (History &history : alike)
      history.reads.*witness = now;
    return check(past.write, WithWrite) | check(past.atomics, WithAtomic);
  });
}

unsigned RaceDetector::write(uint32_t address, uint32_t size) {
  return access(address, size, [&](llvm::MutableArrayRef<History> alike) {
    History &past = alike.front();
    unsigned conflicts = check(past.write, WithWrite) |
                         check(past.reads, WithRead) |
                         check(past.atomics, WithAtomic);
    for (History &history : alike)
      history.write = now;
    return conflicts;
  });
}

unsigned RaceDetector::atomic(uint32_t address, Op kind, Scope scope,
                              unsigned subgroupSize) {
  History &history = historyOf(address, 1).front();
  bool isFirst = history.atomics.first < forks.front().start &&
                 !isBeforeWeakBarrier(history.atomics.first);
  history.atomicKind = isFirst || history.atomicKind == kind ? kind : Op::Move;
  Scope needed = std::max(scopeWith(history.atomics.first, subgroupSize),
                          scopeWith(history.atomics.second, subgroupSize));
  bool isContended = needed != Scope::Invocation;
  history.atomicScope =
      isContended ? std::min(history.atomicScope, scope) : scope;
  bool orderMatters = history.atomicKind == Op::Move && isContended;
  history.atomics.*placeIn(history.atomics) = now;
  return check(history.write, WithWrite) | check(history.reads, WithRead) |
         (orderMatters ? WithUnlikeAtomic : 0) |
         (history.atomicScope < needed ? BeyondScope : 0);
}

} // namespace phifuzz::machine
