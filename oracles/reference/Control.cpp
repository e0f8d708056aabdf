// The func, cf and scf dialects.

#include "oracles/reference/Marks.h"
#include "oracles/reference/Shared.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace phifuzz::reference {
namespace {

Regs successorArguments(Decoder &d, Operation *op, unsigned successor) {
  return d.regs(cast<BranchOpInterface>(op)
                    .getSuccessorOperands(successor)
                    .getForwardedOperands());
}

void takeEdge(Decoder &d, Operation *op, unsigned successor) {
  d.jump(op->getSuccessor(successor), successorArguments(d, op, successor));
}

void conditionalBranch(Decoder &d, Operation *op) {
  d.builder().ifThen(d.reg(op->getOperand(0)), [&] { takeEdge(d, op, 0); });
  takeEdge(d, op, 1);
}

/// Successor 0 is the default.
void switchBranch(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  Reg flag = d.reg(op->getOperand(0));
  if (op->getNumSuccessors() > 1)
    for (auto [i, value] :
         llvm::enumerate(d.valuesOf(op->getAttr("case_values"))))
      b.ifThen(b.emit(Op::Eq, {flag, b.constant(flag.type, value)}),
               [&, i = i] { takeEdge(d, op, i + 1); });
  takeEdge(d, op, 0);
}

void returnOperands(Decoder &d, Operation *op) {
  d.builder().ret(d.regs(op->getOperands()));
}

void ifOp(Decoder &d, Operation *op) {
  d.define(op, d.builder().ifElse(
                   d.reg(op->getOperand(0)),
                   [&] { return d.inlineRegion(op->getRegion(0)); },
                   [&] { return d.inlineRegion(op->getRegion(1)); }));
}

Regs switchFrom(Decoder &d, scf::IndexSwitchOp op, unsigned first) {
  if (first == op.getNumCases())
    return d.inlineRegion(op.getDefaultRegion());
  Builder &b = d.builder();
  return b.ifElse(
      b.emit(Op::Eq, {d.reg(op.getArg()), d.index(op.getCases()[first])}),
      [&] { return d.inlineRegion(op.getCaseRegions()[first]); },
      [&] { return switchFrom(d, op, first + 1); });
}

void forOp(Decoder &d, Operation *op) {
  auto loop = cast<scf::ForOp>(op);
  auto body = [&](Reg counter, ArrayRef<Reg> carried) {
    Regs arguments = {counter};
    llvm::append_range(arguments, carried);
    return d.inlineRegion(loop.getRegion(), arguments);
  };
  d.define(op, d.builder().loop(
                   d.reg(loop.getLowerBound()), d.reg(loop.getUpperBound()),
                   d.reg(loop.getStep()), d.regs(loop.getInitArgs()), body,
                   loop.getUnsignedCmp()));
}

void whileOp(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  Regs initial = d.regs(op->getOperands()), carried;
  for (Reg reg : initial)
    carried.push_back(b.variable(reg.type));
  b.move(carried, initial);
  machine::Label header = b.label();
  b.place(header);
  Regs tested = d.inlineRegion(op->getRegion(0), carried);
  ArrayRef<Reg> forwarded = ArrayRef(tested).drop_front();
  b.ifThen(tested.front(), [&] {
    b.move(carried, d.inlineRegion(op->getRegion(1), forwarded));
    b.jump(header);
  });
  d.define(op, forwarded);
}

/// Nested parallel loops.
struct ParallelNest {
  Regs lower, upper, step;
  /// Takes all counters and the carried values; gives the next of those.
  function_ref<Regs(ArrayRef<Reg>, ArrayRef<Reg>)> body;

  Regs emit(Builder &b, ArrayRef<Reg> initial, ArrayRef<Reg> outer = {}) const {
    size_t depth = outer.size();
    if (depth == lower.size())
      return body(outer, initial);
    return b.parallelLoop(lower[depth], upper[depth], step[depth], initial,
                          [&](Reg counter, ArrayRef<Reg> carried) {
                            Regs counters(outer);
                            counters.push_back(counter);
                            return emit(b, carried, counters);
                          });
  }
};

void parallelOp(Decoder &d, Operation *op) {
  auto loop = cast<scf::ParallelOp>(op);
  auto body = [&](ArrayRef<Reg> counters, ArrayRef<Reg> carried) {
    d.inlineBody(*loop.getBody(), counters);
    Operation *reduce = loop.getBody()->getTerminator();
    llvm::SaveAndRestore<machine::Flags> anyOrder(d.floatFreedom,
                                                  machine::Reassociate);
    Regs next;
    for (auto [value, region] :
         llvm::zip(reduce->getOperands(), reduce->getRegions())) {
      ArrayRef<Reg> own = d.regs(value);
      Regs arguments(carried.slice(next.size(), own.size()));
      llvm::append_range(arguments, own);
      next.append(d.inlineRegion(region, arguments));
    }
    return next;
  };
  ParallelNest nest = {d.regs(loop.getLowerBound()),
                       d.regs(loop.getUpperBound()), d.regs(loop.getStep()),
                       body};
  d.define(op, nest.emit(d.builder(), d.regs(loop.getInitVals())));
}

/// The body reads the shared outputs as they came in, and writes to copies.
void forallOp(Decoder &d, Operation *op) {
  auto loop = cast<scf::ForallOp>(op);
  SmallVector<MemRef> results;
  for (Value output : loop.getOutputs())
    results.push_back(d.clone(d.memref(output)));

  auto body = [&](ArrayRef<Reg> counters, ArrayRef<Reg>) {
    Regs arguments(counters);
    arguments.append(d.regs(loop.getOutputs()));
    d.inlineBody(*loop.getBody(), arguments);
    for (Operation &insert : loop.getTerminator().getYieldingOps()) {
      if (insert.getName().getStringRef() != "tensor.parallel_insert_slice")
        d.unsupported(insert.getName().getStringRef());
      if (d.failed())
        break;
      Value part = insert.getOperand(0);
      unsigned output =
          cast<BlockArgument>(insert.getOperand(1)).getArgNumber() -
          loop.getRank();
      d.copy(d.memref(part), d.slice(results[output], &insert,
                                     cast<ShapedType>(part.getType())));
    }
    return Regs();
  };
  ParallelNest nest = {
      d.mixed(loop.getStaticLowerBound(), loop.getDynamicLowerBound()),
      d.mixed(loop.getStaticUpperBound(), loop.getDynamicUpperBound()),
      d.mixed(loop.getStaticStep(), loop.getDynamicStep()), body};
  nest.emit(d.builder(), {});
  for (auto [result, tensor] : llvm::zip(op->getResults(), results))
    d.define(result, tensor);
}

void inlineOnlyRegion(Decoder &d, Operation *op) {
  d.define(op, d.inlineRegion(op->getRegion(0)));
}

} // namespace

void addControlRules(Rules &rules) {
  rules.ignore("func.func");
  rules.add("func.call", [](Decoder &d, Operation *op) {
    d.call(op, op->getAttrOfType<SymbolRefAttr>("callee"), op->getOperands());
  });
  rules.add("func.return", returnOperands);
  rules.add("gpu.return", returnOperands);

  rules.add("cf.br", [](Decoder &d, Operation *op) { takeEdge(d, op, 0); });
  rules.add("cf.cond_br", conditionalBranch);
  rules.add("cf.switch", switchBranch);
  rules.add("cf.assert", [](Decoder &d, Operation *op) {
    if (op->hasAttr(preconditionMark))
      return d.builder().require(d.reg(op->getOperand(0)),
                                 "an op on values that it is not defined for");
    d.builder().assertThat(d.reg(op->getOperand(0)));
  });

  rules.add("scf.if", ifOp);
  rules.add("scf.index_switch", [](Decoder &d, Operation *op) {
    d.define(op, switchFrom(d, cast<scf::IndexSwitchOp>(op), 0));
  });
  rules.add("scf.for", forOp);
  rules.add("scf.while", whileOp);
  rules.add("scf.parallel", parallelOp);
  rules.add("scf.forall", forallOp);
  rules.add("scf.execute_region", inlineOnlyRegion);
  rules.add("memref.alloca_scope", inlineOnlyRegion);
  for (StringRef name : {"scf.yield", "scf.condition", "scf.reduce.return",
                         "memref.alloca_scope.return"})
    rules.yield(name);
  // The loops that these end read them.
  for (StringRef name :
       {"scf.reduce", "scf.forall.in_parallel", "tensor.parallel_insert_slice"})
    rules.ignore(name);
}

} // namespace phifuzz::reference
