#pragma once

#include "oracles/machine/Program.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

namespace phifuzz::machine {

/// Finds accesses to one byte that nothing orders, whatever order they ran in.
///
/// A run is a nest of forks: a parallel loop, the workgroups of a launch, the
/// invocations between two barriers. Each strand of a fork has a range of
/// times. An earlier access is concurrent with the present one when its time
/// lies within an open fork but outside the running strand.
class RaceDetector {
public:
  void reset();
  bool active() const { return !forks.empty(); }

  /// Opens a fork whose strands run one after another, each from `nextStrand`.
  void fork();
  void nextStrand();
  /// Opens a fork whose strands take turns, each from `switchTo`.
  void forkInterleaved(uint32_t count);
  void switchTo(uint32_t strand);
  /// Orders what its strands have done to some spaces before what they will do.
  void barrier(Spaces ordered);
  void join();
  /// Says which space the accesses that follow are in.
  void turnTo(Space space) { since = orderedAt[static_cast<int>(space)]; }

  enum Conflict : uint8_t {
    WithWrite = 1,
    WithRead = 2,
    WithAtomic = 4,
    /// With an atomic whose order matters.
    WithUnlikeAtomic = 8,
    /// With an atomic, when either lies outside the other's scope.
    BeyondScope = 16,
    /// Beside another: a barrier lies between, but not for this space.
    AcrossBarrier = 32,
  };
  // Each records an access and gives the union of its conflicts.
  unsigned read(uint32_t address, uint32_t size);
  unsigned write(uint32_t address, uint32_t size);
  /// Atomics of one `kind` commute, unless that is `Op::Move`.
  unsigned atomic(uint32_t address, Op kind, Scope scope,
                  unsigned subgroupSize);

private:
  using Time = uint32_t;
  struct Fork {
    Time start, strandBegin, strandEnd;
  };
  /// Of any number of accesses, two from different strands are enough to keep.
  struct Witnesses {
    Time first = 0, second = 0;

    bool operator==(const Witnesses &) const = default;
  };
  struct History {
    Time write = 0;
    Witnesses reads, atomics;
    Op atomicKind = Op::Move;
    Scope atomicScope = Scope::Device;

    bool operator==(const History &) const = default;
  };

  bool isConcurrent(Time time) const;
  /// The smallest scope that holds the running strand and that of `time`.
  Scope scopeWith(Time time, unsigned subgroupSize) const;
  /// Whether only barriers that leave this space alone lie after `time`.
  bool isBeforeWeakBarrier(Time time) const {
    return strands != 0 && time >= since && time < forks.back().start;
  }
  /// `conflict` if `time` is concurrent, and else none.
  unsigned check(Time time, Conflict conflict) const;
  unsigned check(Witnesses witnesses, Conflict conflict) const {
    return check(witnesses.first, conflict) | check(witnesses.second, conflict);
  }
  /// Which of the two the present access replaces.
  Time Witnesses::*placeIn(Witnesses witnesses) const;
  llvm::MutableArrayRef<History> historyOf(uint32_t address, uint32_t size);
  /// Applies `visit` to each byte's history, and joins the conflicts.
  unsigned access(uint32_t address, uint32_t size, auto visit);

  llvm::SmallVector<Fork> forks;
  /// It runs on from one run to the next, so that no history needs clearing.
  Time clock = 0;
  Time now = 0;
  /// Of the open interleaved fork, or 0. It takes that many times between two
  /// barriers.
  uint32_t strands = 0;
  /// Its start after the last barrier that ordered the device's memory, the
  /// workgroup's, and that of the present access.
  Time orderedAt[2] = {0, 0};
  Time since = 0;
  std::vector<History> histories;
};

} // namespace phifuzz::machine
