// The host's commands on buffers, once those have been allocated.

#include "harness/iree/machine/Semantics.h"

using namespace mlir;

namespace phifuzz::iree {
namespace {

Reg roundedUp(Decoder &d, Reg bytes, int64_t unit) {
  reference::Builder &b = d.builder();
  return b.emit(Op::And, {b.add(bytes, d.index(unit - 1)), d.index(-unit)});
}

void allocate(Decoder &d, Operation *op) {
  d.define(op, allocateBuffer(d, operandOf(d, op, 0)));
}

void fill(Decoder &d, Operation *op) {
  fillBuffer(d, placeOf(d, op, 0, 2), operandOf(d, op, 3), operandOf(d, op, 4));
}

/// Slices that share no byte are a right packing of any lifetimes.
void pack(Decoder &d, Operation *op) {
  reference::Builder &b = d.builder();
  Regs results = {d.index(0)};
  Reg start = segment(op, 0).empty() ? d.index(0) : operandOf(d, op, 0);
  for (Reg size : d.regs(segment(op, 1))) {
    results.push_back(b.add(start, results[0]));
    results[0] = b.add(results[0], roundedUp(d, size, 64));
  }
  d.define(op, results);
}

void constants(Decoder &d, Operation *op) {
  Regs buffers;
  for (Attribute value : op->getAttrOfType<ArrayAttr>("values"))
    buffers.push_back(constantBuffer(d, value));
  d.define(op, buffers);
}

void runInOrder(Decoder &d, Operation *op) {
  d.inlineRegion(op->getRegion(0), d.regs(segment(op, 0)));
  d.define(op, {});
}

void dispatch(Decoder &d, Operation *op, Semantics &semantics) {
  Export target(op, semantics.stage);
  if (!target.function)
    return d.unsupported(op);
  Arguments arguments = {.workload = d.regs(segment(op, 0)),
                         .lengths = d.regs(segment(op, 5)),
                         .constants = d.regs(segment(op, 1))};
  for (auto [buffer, offset] : llvm::zip(segment(op, 2), segment(op, 4)))
    arguments.pointers.push_back(advance(d, d.reg(buffer), d.reg(offset)));
  launch(d, semantics, target, arguments);
}

} // namespace

Reg allocateBuffer(Decoder &d, Reg bytes) {
  return d.builder().allocate(roundedUp(d, bytes, 4), machine::Space::Device);
}

void fillBuffer(Decoder &d, Reg start, Reg bytes, Reg value) {
  reference::Builder &b = d.builder();
  b.loop(d.index(0), bytes, d.index(value.type.bytes()), {},
         [&](Reg offset, ArrayRef<Reg>) {
           b.store(value, advance(d, start, offset));
           return Regs();
         });
}

void addStreamRules(Semantics &semantics) {
  Rules &rules = semantics.rules;
  rules.identity("stream.tensor.import");
  rules.add("stream.tensor.export", [](Decoder &d, Operation *op) {
    Type type = op->getAttrOfType<TypeAttr>("source_encoding").getValue();
    d.define(op, viewOf(d, rowsAt(d, operandOf(d, op, 0), type,
                                  op->getOperands().drop_front())));
  });

  rules.add("stream.resource.alloc", allocate);
  rules.add("stream.resource.alloca", allocate);
  rules.add("stream.resource.pack", pack);
  rules.add("stream.resource.constants", constants);
  for (StringRef name : {"stream.resource.subview", "stream.file.constant"})
    rules.add(name, [](Decoder &d, Operation *op) {
      d.define(op, placeOf(d, op, 0, 2));
    });
  rules.add("stream.resource.try_map", [](Decoder &d, Operation *op) {
    d.define(op, {d.builder().constant(machine::Type::boolean(), 1),
                  placeOf(d, op, 0, 1)});
  });
  rules.add("stream.file.read", [](Decoder &d, Operation *op) {
    d.builder().copy(placeOf(d, op, 2, 4), placeOf(d, op, 0, 1),
                     operandOf(d, op, 5));
    d.define(op, {});
  });
  rules.add("stream.resource.load", [](Decoder &d, Operation *op) {
    d.define(op, d.builder().load(d.scalarType(op->getResult(0).getType()),
                                  placeOf(d, op, 0, 2)));
  });
  rules.add("stream.resource.store", [](Decoder &d, Operation *op) {
    d.builder().store(operandOf(d, op, 3), placeOf(d, op, 0, 2));
  });

  // The results of these are their first operands, or have no registers.
  for (StringRef name : {"stream.timepoint.await", "stream.timepoint.immediate",
                         "stream.timepoint.join", "stream.resource.dealloca"})
    rules.identity(name);
  for (StringRef name :
       {"stream.cmd.execute", "stream.cmd.concurrent", "stream.cmd.serial"})
    rules.add(name, runInOrder);
  rules.yield("stream.yield");
  rules.yield("stream.return");
  for (StringRef name :
       {"stream.cmd.flush", "stream.cmd.invalidate", "stream.cmd.discard"})
    rules.ignore(name);
  rules.add("stream.cmd.fill", fill);
  rules.add("stream.cmd.copy", [](Decoder &d, Operation *op) {
    d.builder().copy(placeOf(d, op, 3, 5), placeOf(d, op, 0, 2),
                     operandOf(d, op, 6));
  });
  rules.add("stream.cmd.dispatch", [&semantics](Decoder &d, Operation *op) {
    dispatch(d, op, semantics);
  });
  rules.add("stream.binding.subspan", [](Decoder &d, Operation *op) {
    d.define(op, placeOf(d, op, 0, 1));
  });
}

} // namespace phifuzz::iree
