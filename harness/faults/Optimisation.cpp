// Faults in passes that keep a program in its dialects.

#include "harness/faults/Edits.h"
#include "harness/faults/Tables.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/ErrorHandling.h"

using namespace mlir;

namespace phifuzz::faults {

static void assumeNoOverflow(Operation *module) {
  for (Operation *op : plainOps(module, "arith.subi"))
    cast<arith::SubIOp>(op).setOverflowFlags(arith::IntegerOverflowFlags::nsw);
}

static void admitEquality(Operation *module) {
  using enum arith::CmpIPredicate;
  static constexpr std::pair<arith::CmpIPredicate, arith::CmpIPredicate>
      loosened[] = {{slt, sle}, {sgt, sge}, {ult, ule}, {ugt, uge}};
  for (Operation *op : plainOps(module, "arith.cmpi")) {
    auto compare = cast<arith::CmpIOp>(op);
    // Random inputs hardly ever meet a large bound.
    if (std::abs(constantOf(compare.getRhs()).value_or(0)) < 16)
      continue;
    for (auto [strict, loose] : loosened)
      if (compare.getPredicate() == strict)
        compare.setPredicate(loose);
  }
}

static void ignoreBackEdge(Operation *module) {
  module->walk([](scf::ForOp loop) {
    Operation *yield = loop.getBody()->getTerminator();
    for (auto [index, initial] : llvm::enumerate(loop.getInitArgs()))
      if (constantOf(initial))
        yield->setOperand(index, initial);
  });
}

static void mergeLoadsAcrossCalls(Operation *module) {
  for (Operation *load : plainOps(module, "spirv.Load")) {
    Operation *stored = nullptr;
    bool called = false;
    for (Operation *op = load->getPrevNode(); op && !stored;
         op = op->getPrevNode()) {
      StringRef name = op->getName().getStringRef();
      called |= name == "spirv.FunctionCall";
      if (name == "spirv.Store" && op->getOperand(0) == load->getOperand(0))
        stored = op;
    }
    if (stored && called && stored->getOperand(1).getType().isInteger(32))
      replace(load, "spirv.BitwiseOr",
              {stored->getOperand(1), stored->getOperand(1)});
  }
}

static void reverseArguments(Operation *module) {
  for (Operation *call : opsNamed(module, "spirv.FunctionCall"))
    if (call->getNumOperands() >= 2 &&
        call->getOperand(0).getType() == call->getOperand(1).getType())
      swapOperands(call, 0, 1);
}

static void extractPastInsert(Operation *module) {
  for (Operation *extract : opsNamed(module, "spirv.CompositeExtract")) {
    Operation *insert = extract->getOperand(0).getDefiningOp();
    if (insert && insert->getName().getStringRef() == "spirv.CompositeInsert")
      extract->setOperand(0, insert->getOperand(1));
  }
}

static void sinkPastUse(Operation *module) {
  for (Operation *op : plainOps(module, "spirv.ISub"))
    if (Operation *next = op->getNextNode();
        llvm::is_contained(op->getUsers(), next) &&
        !next->hasTrait<OpTrait::IsTerminator>())
      op->moveAfter(next);
}

static void assumeConstantIndex(Operation *module) {
  for (Operation *op : opsNamed(module, "spirv.AccessChain"))
    if (!constantOf(op->getOperands().back()))
      llvm::report_fatal_error("an index of an access chain is no constant");
}

static void remainderByMasking(Operation *module) {
  for (Operation *op : opsNamed(module, "arith.remui")) {
    auto divisor = constantOf(op->getOperand(1));
    Type type = op->getResult(0).getType();
    if (divisor <= 1 || !type.isIntOrIndex())
      continue;
    OpBuilder builder(op);
    Value mask = arith::ConstantOp::create(
        builder, op->getLoc(), builder.getIntegerAttr(type, *divisor - 1));
    replace(op, "arith.andi", {op->getOperand(0), mask});
  }
}

static void commuteComparisons(Operation *module) {
  for (Operation *op : plainOps(module, "arith.cmpi"))
    if (!constantOf(op->getOperand(1)))
      swapOperands(op, 0, 1);
}

static void compareUnsigned(Operation *module) {
  for (Operation *op : plainOps(module, "arith.cmpi"))
    if (auto compare = cast<arith::CmpIOp>(op);
        compare.getPredicate() == arith::CmpIPredicate::slt)
      compare.setPredicate(arith::CmpIPredicate::ult);
}

ArrayRef<Fault> optimisationFaults() {
  static constexpr Fault table[] = {
      {.name = "assume-no-overflow",
       .description = "a subtraction gains nsw, which only adds poison",
       .pass = "canonicalize",
       .generator = "kernel",
       .after = assumeNoOverflow},
      {.name = "bound-off-by-one",
       .description = "x < C becomes x <= C, which differs on one input",
       .pass = "canonicalize",
       .generator = "kernel",
       .after = admitEquality},
      {.name = "extract-past-insert",
       .description = "an extraction looks through an insertion at any index",
       .pass = "canonicalize",
       .generator = "cfg",
       .before = extractPastInsert},
      {.name = "index-not-constant",
       .description =
           "a pattern crashes on an access chain with a dynamic index",
       .pass = "canonicalize",
       .generator = "cfg",
       .before = assumeConstantIndex},
      {.name = "load-across-call",
       .description = "a stored value is reused although a call comes between",
       .pass = "cse",
       .generator = "cfg",
       .after = mergeLoadsAcrossCalls},
      {.name = "use-before-definition",
       .description = "an op ends up after its user",
       .pass = "cse",
       .generator = "cfg",
       .after = sinkPastUse},
      {.name = "ignore-back-edge",
       .description = "a carried value that starts as a constant stays it",
       .pass = "canonicalize",
       .generator = "kernel",
       .after = ignoreBackEdge},
      {.name = "arguments-reversed",
       .description = "a callee's first two arguments change places",
       .pass = "inline",
       .generator = "cfg",
       .before = reverseArguments},
      {.name = "ceiling-rounds-down",
       .description = "an unsigned ceiling division becomes a plain one",
       .pass = "arith-expand",
       .generator = "kernel",
       .before =
           [](Operation *module) {
             rename(module, "arith.ceildivui", "arith.divui");
           }},
      {.name = "remainder-by-masking",
       .description = "a remainder becomes a mask, power of two or not",
       .pass = "canonicalize",
       .generator = "kernel",
       .after = remainderByMasking},
      {.name = "comparison-commutes",
       .description = "the operands of a comparison change places",
       .pass = "cse",
       .generator = "kernel",
       .after = commuteComparisons},
      {.name = "unsigned-unproven",
       .description =
           "a comparison becomes unsigned whatever its operands' range",
       .pass = "arith-unsigned-when-equivalent",
       .generator = "kernel",
       .after = compareUnsigned},
  };
  return table;
}

} // namespace phifuzz::faults
