// The nvvm dialect's ids, barriers and exchanges, as PTX defines them.

#include "oracles/reference/Real.h"
#include "targets/llvm/semantics/Device.h"

#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using phifuzz::machine::Builtin;

namespace phifuzz::reference {

void addLibdevice(Rules &rules);
void addTensorCoreRules(Rules &rules);

namespace {

constexpr unsigned warpSize = 32;

/// PTX leaves open what a lane gets that is not in the mask, or that reads one
/// that is not.
void shuffle(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  auto operand = [&](unsigned i) { return Word{b, d.reg(op->getOperand(i))}; };
  Word members = operand(0), offset = operand(2) & 31, clamp = operand(3) & 31;
  Word segment = operand(3) >> 8 & 31, lane = Word::laneOf(b);
  Word first = lane & segment;
  Word limit = first | (clamp & (segment ^ 31));
  std::string kind = keywordAt(op, "kind");
  Word source = kind == "up"     ? lane - offset
                : kind == "down" ? lane + offset
                : kind == "bfly" ? lane ^ offset
                                 : first | (offset & (segment ^ 31));
  Reg isValid = kind == "up" ? source >= limit : limit >= source;
  Reg from = b.select(isValid, source, lane), isMember = members.bit(lane);
  Reg value = b.shuffleAmongActive(operand(1), from);
  d.define(op,
           {decidedIf(b, b.emit(Op::And, {isMember, members.bit(from)}), value),
            decidedIf(b, isMember, isValid)});
}

/// The machine combines whole warps.
Reg decidedForAll(Builder &b, Reg members, Reg value) {
  Word present = {b, ballot(b, b.constant(int1, 1), int32)};
  return decidedIf(b, (present & members).with(Op::Eq, present.reg), value);
}

void vote(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  Reg predicate = d.reg(op->getOperand(1));
  std::string kind = keywordAt(op, "kind");
  auto over = [&](Op combiner) {
    return b.reduce(machine::Scope::Subgroup, combiner, predicate);
  };
  Reg result = kind == "ballot" ? ballot(b, predicate, int32)
               : kind == "any"  ? over(Op::Or)
               : kind == "all"  ? over(Op::And)
                                : b.emit(Op::Eq, {over(Op::Or), over(Op::And)});
  d.define(op, decidedForAll(b, d.reg(op->getOperand(0)), result));
}

void reduce(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  bool keepsNaN = numberAt(op, "nan");
  Op combiner = llvm::StringSwitch<Op>(keywordAt(op, "kind"))
                    .Case("add", Op::Add)
                    .Case("and", Op::And)
                    .Case("or", Op::Or)
                    .Case("xor", Op::Xor)
                    .Case("min", Op::MinS)
                    .Case("max", Op::MaxS)
                    .Case("umin", Op::MinU)
                    .Case("umax", Op::MaxU)
                    .Case("fmin", keepsNaN ? Op::Minimum : Op::MinNum)
                    .Case("fmax", keepsNaN ? Op::Maximum : Op::MaxNum)
                    .Default(Op::Move);
  if (combiner == Op::Move)
    return d.unsupported(op);
  Reg value = d.reg(op->getOperand(0));
  if (numberAt(op, "abs"))
    value = b.emit(Op::FAbs, value);
  d.define(op,
           decidedForAll(b, d.reg(op->getOperand(1)),
                         b.reduce(machine::Scope::Subgroup, combiner, value)));
}

void barrier(Decoder &d, Operation *op) {
  if (op->getNumOperands() != 0 || op->getNumResults() != 0)
    return d.unsupported(op);
  d.builder().barrier();
}

/// It is off by one ULP, and flushes denormals.
void reciprocal(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  Reg x = d.reg(op->getOperand(0));
  Reg result =
      b.emit(Op::FDiv, {b.floatConstant(x.type, 1), x}, machine::Approximate);
  d.define(op, decidedIf(b, b.emit(Op::IsNormal, x), result));
}

} // namespace

void addNvvmRules(Rules &rules) {
  addQueries(rules, "nvvm.read.ptx.sreg.tid", Builtin::LocalId);
  addQueries(rules, "nvvm.read.ptx.sreg.ntid", Builtin::WorkgroupSize);
  addQueries(rules, "nvvm.read.ptx.sreg.ctaid", Builtin::WorkgroupId);
  addQueries(rules, "nvvm.read.ptx.sreg.nctaid", Builtin::NumWorkgroups);
  addQuery(rules, "nvvm.read.ptx.sreg.laneid", Builtin::LaneId);
  addQuery(rules, "nvvm.read.ptx.sreg.warpsize", Builtin::SubgroupSize);
  rules.add("nvvm.barrier0", barrier);
  rules.add("nvvm.barrier", barrier);
  rules.ignore("nvvm.memory.barrier");
  rules.add("nvvm.shfl.sync", shuffle);
  rules.add("nvvm.vote.sync", vote);
  rules.add("nvvm.redux.sync", reduce);
  rules.add("nvvm.rcp.approx.ftz.f", reciprocal);
  addLibdevice(rules);
  addTensorCoreRules(rules);
  rules.subgroupSizes.push_back([](Attribute target) {
    return target.getDialect().getNamespace() == "nvvm" ? warpSize : 0;
  });
}

} // namespace phifuzz::reference
