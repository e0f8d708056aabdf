#include "oracles/reference/Shared.h"

#include "llvm/ADT/StringSwitch.h"

using llvm::ArrayRef;
using llvm::StringRef;
using mlir::Operation;

namespace phifuzz::reference {

void addArithRules(Rules &rules);
void addMathRules(Rules &rules);
void addControlRules(Rules &rules);
void addMemRefRules(Rules &rules);
void addGpuRules(Rules &rules);
void addWarpRules(Rules &rules);
void addMatrixRules(Rules &rules);
void addVectorRules(Rules &rules);
void addVectorMemoryRules(Rules &rules);
void addAffineRules(Rules &rules);
void addLinalgRules(Rules &rules);
void addTensorRules(Rules &rules);
void addBufferizationRules(Rules &rules);
void addAsyncRules(Rules &rules);
void addComplexRules(Rules &rules);
void addTosaRules(Rules &rules);
void addUnrankedRules(Rules &rules);
#define DIALECT(Name) void add##Name##Rules(Rules &rules);
#include "targets/Targets.def"

const Rules &allRules() {
  static const Rules all = [] {
    Rules rules;
    addArithRules(rules);
    addMathRules(rules);
    addControlRules(rules);
    addMemRefRules(rules);
    addGpuRules(rules);
    addWarpRules(rules);
    addMatrixRules(rules);
    addVectorRules(rules);
    addVectorMemoryRules(rules);
    addAffineRules(rules);
    addLinalgRules(rules);
    addTensorRules(rules);
    addBufferizationRules(rules);
    addAsyncRules(rules);
    addComplexRules(rules);
    addTosaRules(rules);
    addUnrankedRules(rules);
#define DIALECT(Name) add##Name##Rules(rules);
#include "targets/Targets.def"
    return rules;
  }();
  return all;
}

std::vector<StringRef> interpretedOps() {
  std::vector<StringRef> names;
  llvm::append_range(names, allRules().ops.keys());
  llvm::sort(names);
  return names;
}

unsigned subgroupSizeOf(mlir::Attribute target) {
  for (auto rule : allRules().subgroupSizes)
    if (unsigned size = rule(target))
      return size;
  return 0;
}

void Rules::add(StringRef name, Rule rule) { ops[name] = std::move(rule); }

void Rules::elementwise(StringRef name, Op scalarOp, machine::Flags flags) {
  add(name, [=](Decoder &d, Operation *op) {
    machine::Flags all = flags | d.flagsOf(op);
    d.mapLanes(op, [&](ArrayRef<Reg> operands) {
      return d.builder().emit(scalarOp, operands, all);
    });
  });
}

void Rules::conversion(StringRef name, Op scalarOp, machine::Flags flags) {
  add(name, [=](Decoder &d, Operation *op) {
    machine::Flags all = flags | d.flagsOf(op);
    machine::Type to = d.scalarType(op->getResult(0).getType());
    d.mapLanes(op, [&](ArrayRef<Reg> operands) {
      return d.builder().convert(scalarOp, operands[0], to, all);
    });
  });
}

void Rules::yield(StringRef name) {
  add(name,
      [](Decoder &d, Operation *op) { d.yield(d.regs(op->getOperands())); });
}

void Rules::identity(StringRef name) {
  add(name, [](Decoder &d, Operation *op) {
    d.define(op, d.regs(op->getOperands()));
  });
}

void Rules::ignore(StringRef name) {
  add(name, [](Decoder &, Operation *) {});
}

Op combinerFor(StringRef kind, machine::Type type) {
  return llvm::StringSwitch<Op>(kind)
      .StartsWith("add", type.isFloat() ? Op::FAdd : Op::Add)
      .StartsWith("mul", type.isFloat() ? Op::FMul : Op::Mul)
      .StartsWith("and", Op::And)
      .StartsWith("or", Op::Or)
      .StartsWith("xor", Op::Xor)
      .StartsWith("mins", Op::MinS)
      .StartsWith("minu", Op::MinU)
      .StartsWith("maxs", Op::MaxS)
      .StartsWith("maxu", Op::MaxU)
      .Case("minnumf", Op::MinNum)
      .Case("maxnumf", Op::MaxNum)
      .Case("minimumf", Op::Minimum)
      .Case("maximumf", Op::Maximum)
      .Default(Op::Move);
}

} // namespace phifuzz::reference
