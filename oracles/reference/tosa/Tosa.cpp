// The dialect's type, attributes, constants and control flow. Only this file
// needs its large header.

#include "oracles/reference/tosa/Tosa.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;

namespace phifuzz::reference::tosa {

bool holds(Value value, unsigned elements) {
  Type type = getElementTypeOrSelf(value);
  if (type.isInteger(1))
    return elements & Booleans;
  if (type.isSignlessInteger())
    return elements & Integers;
  if (type.isUnsignedInteger())
    return elements & Unsigned;
  return isa<FloatType>(type) && (elements & Floats);
}

void addRule(Rules &rules, StringRef name, unsigned elements,
             Rules::Rule rule) {
  auto guarded = [elements, rule = std::move(rule)](Decoder &d, Operation *op) {
    auto isSmallFloat = [](Type type) {
      type = getElementTypeOrSelf(type);
      return type.isFloat() && type.getIntOrFloatBitWidth() < 16;
    };
    if (op->getNumOperands() == 0 || !holds(op->getOperand(0), elements) ||
        llvm::any_of(
            llvm::concat<Type>(op->getOperandTypes(), op->getResultTypes()),
            isSmallFloat))
      return d.unsupported(op);
    for (Value operand : op->getOperands())
      if (isa<TensorType>(operand.getType()))
        for (Reg size : d.memref(operand).sizes)
          require(d, Op::GtS, size, 0, "a tensor without elements");
    rule(d, op);
  };
  addShapedRule(rules, ("tosa." + name).str(), guarded);
}

Rounding roundingOf(Operation *op) {
  using mlir::tosa::RoundingMode;
  RoundingMode mode =
      op->getAttrOfType<mlir::tosa::RoundingModeAttr>("rounding_mode")
          .getValue();
  if (mode == RoundingMode::SINGLE_ROUND)
    return Rounding::Single;
  return mode == RoundingMode::DOUBLE_ROUND ? Rounding::Double
                                            : Rounding::Inexact;
}

bool ignoresNaN(Operation *op) {
  auto mode = op->getAttrOfType<mlir::tosa::NanPropagationModeAttr>("nan_mode");
  return mode && mode.getValue() == mlir::tosa::NanPropagationMode::IGNORE;
}

bool isBilinear(Operation *op) {
  return op->getAttrOfType<mlir::tosa::ResizeModeAttr>("mode").getValue() ==
         mlir::tosa::ResizeMode::BILINEAR;
}

bool isSet(Operation *op, StringRef name) {
  auto flag = op->getAttrOfType<BoolAttr>(name);
  return flag && flag.getValue();
}

unsigned axisOf(Operation *op) {
  return op->getAttrOfType<IntegerAttr>("axis").getInt();
}

namespace {

bool appendShapeType(Decoder &d, Type type, Types &types) {
  auto shape = dyn_cast<mlir::tosa::shapeType>(type);
  if (shape)
    types.append(shape.getRank(), d.indexType());
  return shape != nullptr;
}

void decodeConstant(Decoder &d, Operation *op) {
  auto values = op->getAttrOfType<ElementsAttr>("values");
  if (!values.getShapedType().hasStaticShape())
    return d.unsupported(op);
  d.define(op, d.constant(values, values.getType()));
}

void decodeIf(Decoder &d, Operation *op) {
  Regs inputs = d.regs(op->getOperands().drop_front());
  d.define(op, d.builder().ifElse(
                   onlyElement(d, op->getOperand(0)),
                   [&] { return d.inlineRegion(op->getRegion(0), inputs); },
                   [&] { return d.inlineRegion(op->getRegion(1), inputs); }));
}

void decodeWhile(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  Region &condition = op->getRegion(0), &body = op->getRegion(1);
  Regs carried;
  for (machine::Type type : d.typesOf(op->getOperandTypes()))
    carried.push_back(b.variable(type));
  b.move(carried, d.regs(op->getOperands()));

  machine::Label header = b.label(), inside = b.label(), end = b.label();
  b.place(header);
  d.inlineRegion(condition, carried);
  if (d.failed())
    return;
  b.branch(onlyElement(d, condition.front().back().getOperand(0)), inside, end);
  b.place(inside);
  Regs next = d.inlineRegion(body, carried);
  if (d.failed())
    return;
  for (auto [first, later] :
       llvm::zip(op->getOperands(), body.front().back().getOperands()))
    for (auto [was, is] :
         llvm::zip(d.memref(first).sizes, d.memref(later).sizes))
      requireSameExtent(d, was, is);
  b.move(carried, next);
  b.jump(header);
  b.place(end);
  d.define(op, carried);
}

} // namespace
} // namespace phifuzz::reference::tosa

namespace phifuzz::reference {

void addTosaRules(Rules &rules) {
  rules.addTypes(tosa::appendShapeType);
  rules.add("tosa.const", tosa::decodeConstant);
  rules.add("tosa.cond_if", tosa::decodeIf);
  rules.add("tosa.while_loop", tosa::decodeWhile);
  rules.yield("tosa.yield");
  tosa::addElementwiseRules(rules);
  tosa::addConversionRules(rules);
  tosa::addReductionRules(rules);
  tosa::addWindowRules(rules);
  tosa::addResizeRule(rules);
  tosa::addLayoutRules(rules);
  tosa::addShapeRules(rules);
}

} // namespace phifuzz::reference
