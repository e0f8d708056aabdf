// Unranked memrefs and tensors, which programs make in order to print them.
// Their registers are those of a view of `maxRank` dimensions, the first of
// which have one element, and then the true rank.

#include "oracles/reference/Shared.h"

using namespace mlir;

namespace phifuzz::reference {
namespace {

bool appendUnrankedType(Decoder &d, Type type, Types &types) {
  if (!isUnranked(type))
    return false;
  types =
      d.typesOf(RankedTensorType::get(SmallVector<int64_t>(maxRank, 1),
                                      cast<ShapedType>(type).getElementType()));
  types.push_back(d.indexType());
  return true;
}

Reg rankOf(Decoder &d, Value value) { return d.regs(value).back(); }

void forgetRank(Decoder &d, Operation *op) {
  MemRef view = d.memref(op->getOperand(0));
  unsigned rank = view.rank();
  if (rank > maxRank)
    return d.unsupported(op);
  view.sizes.insert(view.sizes.begin(), maxRank - rank, d.index(1));
  view.strides.insert(view.strides.begin(), maxRank - rank, d.index(0));
  Regs all = view.flatten();
  all.push_back(d.index(rank));
  d.define(op, all);
}

/// A cast to a false shape or layout gives a view that is poison.
void recallRank(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  Value source = op->getOperand(0), result = op->getResult(0);
  unsigned rank = cast<ShapedType>(result.getType()).getRank();
  if (rank > maxRank)
    return d.unsupported(op);
  MemRef view = viewOfAnyRank(d, source);
  view.sizes = Regs(ArrayRef(view.sizes).take_back(rank));
  view.strides = Regs(ArrayRef(view.strides).take_back(rank));
  view.base =
      b.select(b.emit(Op::Eq, {rankOf(d, source), d.index(rank)}), view.base,
               b.constant(view.base.type, machine::Value::poison()));
  defineAsCast(d, result, view);
}

void castOp(Decoder &d, Operation *op) {
  if (!isUnranked(op->getOperand(0).getType()))
    return forgetRank(d, op);
  if (!isUnranked(op->getResult(0).getType()))
    return recallRank(d, op);
  d.define(op, d.regs(op->getOperand(0)));
}

void dimension(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  Value source = op->getOperand(0);
  Reg padding = b.emit(Op::Sub, {d.index(maxRank), rankOf(d, source)});
  d.define(op, b.pick(viewOfAnyRank(d, source).sizes,
                      b.add(padding, d.reg(op->getOperand(1))),
                      machine::Value::poison()));
}

} // namespace

bool isUnranked(Type type) {
  return isa<UnrankedMemRefType, UnrankedTensorType>(type);
}

MemRef viewOfAnyRank(Decoder &d, Value value) {
  if (!isUnranked(value.getType()))
    return d.memref(value);
  ArrayRef<Reg> all = d.regs(value);
  return {all[0], all[1], Regs(all.slice(2, maxRank)),
          Regs(all.slice(2 + maxRank, maxRank)),
          cast<ShapedType>(value.getType()).getElementType()};
}

void addUnrankedRules(Rules &rules) {
  rules.addTypes(appendUnrankedType);
  // Bufferization puts the last two between a cast and the call that takes it.
  for (StringRef name : {"memref.cast", "tensor.cast",
                         "bufferization.to_tensor", "bufferization.to_buffer"})
    rules.onUnranked[name] = castOp;
  rules.onUnranked["memref.dim"] = rules.onUnranked["tensor.dim"] = dimension;
  rules.onUnranked["memref.rank"] =
      rules.onUnranked["tensor.rank"] = [](Decoder &d, Operation *op) {
        d.define(op, rankOf(d, op->getOperand(0)));
      };
  for (StringRef name : {"gpu.host_register", "gpu.host_unregister"})
    rules.onUnranked[name] = [](Decoder &, Operation *) {};
  // These only hand their operands on.
  for (StringRef name : {"func.call", "func.return", "cf.br", "cf.cond_br",
                         "scf.if", "scf.for", "scf.yield"})
    rules.onUnranked[name] = rules.ops.at(name);
}

} // namespace phifuzz::reference
