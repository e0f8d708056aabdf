// The ids, barriers and scalar ops of the rocdl and amdgpu dialects.

#include "targets/rocdl/semantics/Rocdl.h"

#include "oracles/reference/Real.h"

using namespace mlir;
using phifuzz::machine::Builtin;

namespace phifuzz::reference {
namespace {

/// Adds the bits of the mask that belong to lower lanes, of the 32 from
/// `first`.
Rules::Rule countLowerLanes(int64_t first) {
  return [=](Decoder &d, Operation *op) {
    Builder &b = d.builder();
    Word lower = (Word::laneOf(b) - first).with(Op::MaxS, 0).with(Op::MinS, 32);
    Word below = (Word{b, b.constant(int64, 1)} << lower) - 1;
    Word counted = Word{b, d.reg(op->getOperand(0))} &
                   b.convert(Op::ResizeU, below, int32);
    d.define(
        op, b.add(b.emit(Op::PopCount, counted.reg), d.reg(op->getOperand(1))));
  };
}

/// The machine does not follow its rules for NaNs and signed zeros.
void median(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  d.mapLanes(op, [&](ArrayRef<Reg> x) {
    auto of = [&](Op which, Reg p, Reg q) {
      return b.emit(which, {p, q}, machine::NoSignedZeros);
    };
    Reg result = of(Op::Maximum, of(Op::Minimum, x[0], x[1]),
                    of(Op::Minimum, of(Op::Maximum, x[0], x[1]), x[2]));
    return decidedIf(b, b.compareFloats(machine::Equal, result, result),
                     result);
  });
}

void packTowardZero(Decoder &d, Operation *op) {
  Regs halves;
  for (Reg x : d.regs(op->getOperands()))
    halves.push_back(d.builder().convert(Op::FResize, x,
                                         machine::Type::floating(16), 0,
                                         machine::Rounding::ToZero));
  d.define(op, halves);
}

void barrier(Decoder &d, Operation *) { d.builder().barrier(); }

/// Waves have 64 lanes unless the target says otherwise, which gfx9 cannot.
unsigned waveSizeOf(Attribute target) {
  if (target.getDialect().getNamespace() != "rocdl")
    return 0;
  std::string text;
  llvm::raw_string_ostream(text) << target;
  StringRef written = text;
  return written.contains("no_wave64") && written.contains("gfx1") ? 32 : 64;
}

} // namespace

void addRocdlRules(Rules &rules) {
  addQueries(rules, "rocdl.workitem.id", Builtin::LocalId);
  addQueries(rules, "rocdl.workgroup.dim", Builtin::WorkgroupSize);
  addQueries(rules, "rocdl.workgroup.id", Builtin::WorkgroupId);
  addQueries(rules, "rocdl.grid.dim", Builtin::NumWorkgroups);
  addQuery(rules, "rocdl.wavefrontsize", Builtin::SubgroupSize);
  rules.add("rocdl.mbcnt.lo", countLowerLanes(0));
  rules.add("rocdl.mbcnt.hi", countLowerLanes(32));

  for (StringRef name :
       {"rocdl.barrier", "rocdl.s.barrier", "rocdl.s.barrier.wait"})
    rules.add(name, barrier);
  rules.add("amdgpu.lds_barrier", [](Decoder &d, Operation *) {
    d.builder().barrier(machine::WorkgroupMemory);
  });
  // These only say when the hardware does things.
  for (StringRef name :
       {"rocdl.s.barrier.signal", "rocdl.s.waitcnt", "rocdl.s.wait.dscnt",
        "rocdl.s.wait.loadcnt", "rocdl.s.wait.storecnt", "rocdl.s.setprio",
        "rocdl.sched.barrier", "rocdl.sched.group.barrier",
        "amdgpu.sched_barrier", "amdgpu.memory_counter_wait"})
    rules.ignore(name);

  rules.add("rocdl.fmed3", median);
  rules.add("rocdl.cvt.pkrtz", packTowardZero);
  addLaneRules(rules);
  addMatrixCoreRules(rules);
  addRocmLibraries(rules);
  rules.subgroupSizes.push_back(waveSizeOf);
}

} // namespace phifuzz::reference
