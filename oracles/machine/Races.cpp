#include "oracles/machine/Races.h"

namespace phifuzz::machine {

void RaceDetector::reset() {
  forks.clear();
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

void RaceDetector::forkInterleaved(uint32_t strands) {
  fork();
  clock += strands;
}

void RaceDetector::switchTo(uint32_t strand) {
  Fork &fork = forks.back();
  fork.strandBegin = now = fork.start + strand;
  fork.strandEnd = now + 1;
}

void RaceDetector::join() {
  forks.pop_back();
  now = ++clock;
}

bool RaceDetector::isConcurrent(Time time) const {
  if (time == now || time < forks.front().start)
    return false;
  for (const Fork &fork : forks)
    if (time >= fork.start &&
        (time < fork.strandBegin || time >= fork.strandEnd))
      return true;
  return false;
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
    return (isConcurrent(past.write) ? WithWrite : 0) |
           (isConcurrent(past.atomics) ? WithAtomic : 0);
  });
}

unsigned RaceDetector::write(uint32_t address, uint32_t size) {
  return access(address, size, [&](llvm::MutableArrayRef<History> alike) {
    History &past = alike.front();
    unsigned conflicts = (isConcurrent(past.write) ? WithWrite : 0) |
                         (isConcurrent(past.reads) ? WithRead : 0) |
                         (isConcurrent(past.atomics) ? WithAtomic : 0);
    for (History &history : alike)
      history.write = now;
    return conflicts;
  });
}

unsigned RaceDetector::atomic(uint32_t address, Op kind) {
  History &history = historyOf(address, 1).front();
  bool isFirst = history.atomics.first < forks.front().start;
  history.atomicKind = isFirst || history.atomicKind == kind ? kind : Op::Move;
  bool orderMatters =
      history.atomicKind == Op::Move && isConcurrent(history.atomics);
  history.atomics.*placeIn(history.atomics) = now;
  return (isConcurrent(history.write) ? WithWrite : 0) |
         (isConcurrent(history.reads) ? WithRead : 0) |
         (orderMatters ? WithUnlikeAtomic : 0);
}

} // namespace phifuzz::machine
