// The ops that make complex numbers and take them apart. A number is two
// registers, the real part first.

#include "oracles/reference/Decoder.h"

using mlir::Operation;

namespace phifuzz::reference {

static bool appendComplexType(Decoder &decoder, mlir::Type type, Types &types) {
  auto complex = llvm::dyn_cast<mlir::ComplexType>(type);
  if (complex)
    types.append(2, decoder.scalarType(complex.getElementType()));
  return complex != nullptr;
}

static void decodeConstant(Decoder &decoder, Operation *op) {
  auto type = llvm::cast<mlir::ComplexType>(op->getResult(0).getType());
  Regs parts;
  for (mlir::Attribute part : op->getAttrOfType<mlir::ArrayAttr>("value"))
    parts.append(decoder.constant(part, type.getElementType()));
  decoder.define(op, parts);
}

template <unsigned Position>
static void decodePart(Decoder &decoder, Operation *op) {
  decoder.define(op, decoder.regs(op->getOperand(0))[Position]);
}

void addComplexRules(Rules &rules) {
  rules.addTypes(appendComplexType);
  rules.add("complex.constant", decodeConstant);
  rules.identity("complex.create");
  rules.add("complex.re", decodePart<0>);
  rules.add("complex.im", decodePart<1>);
}

} // namespace phifuzz::reference
