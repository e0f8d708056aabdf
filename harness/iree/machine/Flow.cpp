// The host's ops on tensors, and its dispatches of them.

#include "harness/iree/machine/Semantics.h"

using namespace mlir;

namespace phifuzz::iree {
namespace {

MemRef allocateLike(Decoder &d, Type type, ValueRange extents) {
  MemRef rows = rowsAt(d, {}, type, extents);
  return d.allocate(rows.element, rows.sizes);
}

/// Defines the results of a dispatch, and gives what its body gets: each
/// argument, and then each result that takes the place of none.
Regs bind(Decoder &d, Operation *op) {
  Regs all;
  for (Value argument : segment(op, 1))
    all.push_back(isa<TensorType>(argument.getType())
                      ? d.clone(d.memref(argument)).base
                      : d.reg(argument));
  auto tied = op->getAttrOfType<ArrayAttr>("tied_operands");
  ValueRange extents = segment(op, 3);
  for (OpResult result : op->getResults()) {
    auto type = cast<ShapedType>(result.getType());
    int64_t place =
        tied ? cast<IntegerAttr>(tied[result.getResultNumber()]).getInt() : -1;
    if (place < 0)
      all.push_back(allocateLike(d, type, extents).base);
    d.define(result,
             rowsAt(d, place < 0 ? all.back() : all[place], type, extents));
    extents = extents.drop_front(type.getNumDynamicDims());
  }
  return all;
}

void reshape(Decoder &d, Operation *op) {
  Value result = op->getResult(0);
  d.define(result, rowsAt(d, d.clone(d.memref(op->getOperand(0))).base,
                          result.getType(), segment(op, 2)));
}

void slice(Decoder &d, Operation *op) {
  d.define(op->getResult(0),
           partOf(d, d.memref(op->getOperand(0)), d.regs(segment(op, 2)),
                  d.regs(segment(op, 3))));
}

void update(Decoder &d, Operation *op) {
  MemRef whole = d.clone(d.memref(op->getOperand(0))),
         part = d.memref(segment(op, 3).front());
  d.copy(part, partOf(d, whole, d.regs(segment(op, 2)), part.sizes));
  d.define(op->getResult(0), whole);
}

void splat(Decoder &d, Operation *op) {
  Value result = op->getResult(0);
  MemRef made =
      allocateLike(d, result.getType(), op->getOperands().drop_front());
  d.forEachIndex(made.sizes, [&](ArrayRef<Reg> at) {
    d.store(d.regs(op->getOperand(0)), made, at);
  });
  d.define(result, made);
}

void store(Decoder &d, Operation *op) {
  MemRef whole = d.clone(d.memref(op->getOperand(1)));
  d.store(d.regs(op->getOperand(0)), whole, d.regs(segment(op, 3)));
  d.define(op->getResult(0), whole);
}

} // namespace

void addFlowRules(Semantics &semantics) {
  Rules &rules = semantics.rules;
  rules.yield("flow.return");
  rules.add("flow.dispatch.region", [](Decoder &d, Operation *op) {
    d.define(op, d.inlineRegion(op->getRegion(0)));
  });
  rules.add("flow.dispatch.workgroups", [](Decoder &d, Operation *op) {
    d.inlineRegion(op->getRegion(0), bind(d, op));
  });
  rules.add("flow.dispatch", [&semantics](Decoder &d, Operation *op) {
    Export target(op, semantics.stage);
    if (!target.function)
      return d.unsupported(op);
    d.builder().call(d.functionFor(target.function), bind(d, op), {});
  });

  rules.add("flow.tensor.empty", [](Decoder &d, Operation *op) {
    Value result = op->getResult(0);
    d.define(result, allocateLike(d, result.getType(), op->getOperands()));
  });
  rules.add("flow.tensor.constant", [](Decoder &d, Operation *op) {
    d.define(op, d.constant(op->getAttr("value"), op->getResult(0).getType()));
  });
  rules.add("flow.tensor.load", [](Decoder &d, Operation *op) {
    d.define(op, d.load(d.memref(op->getOperand(0)), d.regs(segment(op, 2))));
  });
  rules.add("flow.tensor.store", store);
  rules.add("flow.tensor.reshape", reshape);
  rules.add("flow.tensor.bitcast", reshape);
  rules.add("flow.tensor.slice", slice);
  rules.add("flow.tensor.update", update);
  rules.add("flow.tensor.splat", splat);
  // The other operands of these are extents.
  for (StringRef name :
       {"flow.tensor.clone", "flow.tensor.tie_shape", "flow.dispatch.tie_shape",
        "iree_tensor_ext.compute_barrier",
        "iree_tensor_ext.compute_barrier.start",
        "iree_tensor_ext.compute_barrier.end"})
    rules.identity(name);
}

} // namespace phifuzz::iree
