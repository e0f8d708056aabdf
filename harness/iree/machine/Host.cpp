// The ops of util and hal that host code has at every level.

#include "harness/iree/machine/Semantics.h"

#include "mlir/AsmParser/AsmParser.h"

using namespace mlir;

namespace phifuzz::iree {
namespace {

/// Each register of a global's value has a slot of so many bytes.
constexpr int64_t slotBytes = 8;

Type typeOfGlobal(Operation *global) {
  return global->getAttrOfType<TypeAttr>("type").getValue();
}

Reg slotOf(Decoder &d, Operation *global, size_t number) {
  machine::GlobalId id = d.globalFor(global, [&] {
    return machine::Global{.bytes = slotBytes *
                                    d.typesOf(typeOfGlobal(global)).size()};
  });
  return d.builder().offset(d.builder().addressOf(id), slotBytes * number);
}

void storeGlobal(Decoder &d, Operation *global, ArrayRef<Reg> value) {
  for (auto [i, reg] : llvm::enumerate(value))
    d.builder().store(reg, slotOf(d, global, i));
}

Operation *namedBy(Operation *op, StringRef property, Operation *stage) {
  auto symbol = op->getAttrOfType<FlatSymbolRefAttr>(property);
  return symbol ? childCalled(stage, symbol.getValue()) : nullptr;
}

/// The parts of a `#util.composite`, or else the attribute itself.
SmallVector<Attribute> partsOf(Attribute value) {
  auto opaque = dyn_cast<OpaqueAttr>(value);
  if (!opaque || !opaque.getAttrData().starts_with("composite<"))
    return {value};
  StringRef list =
      opaque.getAttrData().split('[').second.rsplit(']').first.rtrim(", \n");
  auto parts = dyn_cast_or_null<ArrayAttr>(
      parseAttribute(("[" + list + "]").str(), value.getContext()));
  return parts ? llvm::to_vector(parts) : SmallVector<Attribute>{value};
}

void align(Decoder &d, Operation *op) {
  reference::Builder &b = d.builder();
  Reg value = d.reg(op->getOperand(0)), unit = d.reg(op->getOperand(1));
  d.define(op, b.mul(b.emit(Op::CeilDivU, {value, unit}), unit));
}

/// Each operand has a list of assumptions, of which one holds.
void assume(Decoder &d, Operation *op) {
  reference::Builder &b = d.builder();
  constexpr machine::Type flag = machine::Type::boolean();
  for (auto [value, rows] :
       llvm::zip(d.regs(op->getOperands()),
                 op->getAttrOfType<ArrayAttr>("assumptions")
                     .getAsRange<ArrayAttr>())) {
    Reg wide = b.convert(Op::ResizeU, value, machine::Type::integer(64));
    auto number = [&](int64_t bits) { return b.constant(wide.type, bits); };
    Reg anyHolds = b.constant(flag, rows.empty());
    for (Attribute row : rows) {
      Reg holds = b.constant(flag, 1);
      auto also = [&](Op test, Reg left, Reg right) {
        holds = b.emit(Op::And, {holds, b.emit(test, {left, right})});
      };
      for (int64_t least : numbersIn(row, "umin"))
        also(Op::GeU, wide, number(least));
      for (int64_t most : numbersIn(row, "umax"))
        also(Op::LeU, wide, number(most));
      for (int64_t divisor : numbersIn(row, "udiv"))
        if (divisor != 0)
          also(Op::Eq, b.emit(Op::RemU, {wide, number(divisor)}), number(0));
      anyHolds = b.emit(Op::Or, {anyHolds, holds});
    }
    b.require(anyHolds, "a false assumption");
  }
  d.define(op, d.regs(op->getOperands()));
}

void importTensor(Decoder &d, Operation *op) {
  d.define(op->getResult(0),
           rowsAt(d, d.reg(op->getOperand(0)), op->getResult(0).getType(),
                  segment(op, 1)));
}

void exportTensor(Decoder &d, Operation *op) {
  d.define(
      op,
      viewOf(d,
             rowsAt(d, d.clone(d.memref(op->getOperand(0))).base,
                    op->getAttrOfType<TypeAttr>("source_encoding").getValue(),
                    op->getOperands().drop_front())));
}

} // namespace

Reg constantBuffer(Decoder &d, Attribute contents) {
  machine::Global global;
  for (Attribute part : partsOf(contents)) {
    auto dense = dyn_cast<DenseElementsAttr>(part);
    machine::Type type =
        dense ? d.scalarType(dense.getType()) : machine::Type();
    if (type.width > 1 && type.width < 8)
      d.unsupported("buffers of less than a byte an element");
    for (const machine::Value &value : d.valuesOf(part)) {
      global.initializers.push_back({global.bytes, type, value});
      global.bytes += type.bytes();
    }
  }
  global.bytes = llvm::alignTo(global.bytes, 4);
  return d.builder().addressOf(d.program.addGlobal(std::move(global)));
}

void initialize(Decoder &d, Semantics &semantics) {
  for (Operation &op : semantics.stage->getRegion(0).getOps()) {
    Attribute initial = op.getAttr("initial_value");
    if (isNamed(&op, "util.global") && initial &&
        !d.typesOf(typeOfGlobal(&op)).empty())
      storeGlobal(d, &op, d.constant(initial, typeOfGlobal(&op)));
  }
  for (Operation &op : semantics.stage->getRegion(0).getOps())
    if (isNamed(&op, "util.initializer"))
      d.builder().call(d.functionFor(&op), {}, {});
}

void addHostRules(Semantics &semantics) {
  Rules &rules = semantics.rules;
  Operation *stage = semantics.stage;
  rules.add("util.return", reference::allRules().ops.at("func.return"));
  rules.add("util.call", [stage](Decoder &d, Operation *op) {
    Operation *callee = namedBy(op, "callee", stage);
    if (!callee)
      return d.unsupported(op);
    d.define(op,
             d.builder().call(d.functionFor(callee), d.regs(op->getOperands()),
                              d.typesOf(op->getResultTypes())));
  });
  rules.add("util.global.load", [stage](Decoder &d, Operation *op) {
    Regs value;
    for (machine::Type type : d.typesOf(op->getResultTypes()))
      value.push_back(d.builder().load(
          type, slotOf(d, namedBy(op, "global", stage), value.size())));
    d.define(op, value);
  });
  rules.add("util.global.store", [stage](Decoder &d, Operation *op) {
    storeGlobal(d, namedBy(op, "global", stage), d.regs(op->getOperands()));
  });
  rules.add("util.buffer.constant", [](Decoder &d, Operation *op) {
    d.define(op, constantBuffer(d, op->getAttr("value")));
  });
  rules.add("util.align", align);
  rules.add("util.assume.int", assume);
  rules.identity("util.optimization_barrier");

  rules.add("hal.tensor.import", importTensor);
  rules.add("hal.tensor.export", exportTensor);
  rules.add("hal.buffer_view.dim", [](Decoder &d, Operation *op) {
    d.define(
        op, d.regs(op->getOperand(0))[1 + numberAt(op, "index") % maxViewRank]);
  });
  rules.ignore("hal.buffer_view.assert");
  // Only that assertion reads these.
  for (StringRef name : {"hal.element_type", "hal.encoding_type"})
    rules.add(name, [](Decoder &d, Operation *op) {
      d.define(op, d.builder().constant(machine::Type::integer(32), 0));
    });
}

} // namespace phifuzz::iree
