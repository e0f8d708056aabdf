// The llvm dialect's types, constants, aggregates and control flow.

#include "targets/llvm/semantics/Llvm.h"

#include "oracles/reference/Real.h"

#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "mlir/Dialect/LLVMIR/LLVMInterfaces.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"

using namespace mlir;

namespace phifuzz::reference {
namespace {

constexpr size_t maxScalars = 8192;

bool appendLlvmType(Decoder &d, Type type, Types &types) {
  if (isa<LLVM::LLVMPointerType>(type)) {
    types.push_back(machine::Type::pointer());
    return true;
  }
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type)) {
    Types element = d.typesOf(array.getElementType());
    if (array.getNumElements() > maxScalars / (element.size() + 1))
      return false;
    for (uint64_t i = 0; i < array.getNumElements(); ++i)
      types.append(element);
    return true;
  }
  auto record = dyn_cast<LLVM::LLVMStructType>(type);
  // One with a name may hold itself.
  if (!record || record.isOpaque() ||
      (record.isIdentified() &&
       llvm::any_of(record.getBody(),
                    llvm::IsaPred<LLVM::LLVMStructType, LLVM::LLVMArrayType>)))
    return false;
  types.append(d.typesOf(record.getBody()));
  return true;
}

/// Defines each scalar of the result as `valueOf` its type.
Rules::Rule filledWith(machine::Value (*valueOf)(machine::Type)) {
  return [=](Decoder &d, Operation *op) {
    Regs regs;
    for (machine::Type type : d.typesOf(op->getResultTypes()))
      regs.push_back(!regs.empty() && regs.back().type == type
                         ? regs.back()
                         : d.builder().constant(type, valueOf(type)));
    d.define(op, regs);
  };
}

void appendValues(Decoder &d, Attribute attribute,
                  SmallVectorImpl<machine::Value> &values) {
  if (auto list = dyn_cast<ArrayAttr>(attribute))
    for (Attribute member : list)
      appendValues(d, member, values);
  // The attribute's width need not be the result's.
  else if (auto number = dyn_cast<IntegerAttr>(attribute))
    values.push_back(machine::Value::of(
        number.getType().isUnsignedInteger() || number.getType().isInteger(1)
            ? number.getValue().zextOrTrunc(64).getZExtValue()
            : number.getValue().sextOrTrunc(64).getZExtValue()));
  else
    values.append(d.valuesOf(attribute));
}

void constant(Decoder &d, Operation *op) {
  SmallVector<machine::Value> values;
  appendValues(d, op->getAttr("value"), values);
  Types types = d.typesOf(op->getResultTypes());
  if (isa<FloatAttr, IntegerAttr>(op->getAttr("value")) && values.size() == 1)
    values.resize(types.size(), values.front());
  if (values.size() != types.size())
    return d.unsupported(op);
  Regs regs;
  for (auto [type, value] : llvm::zip(types, values))
    regs.push_back(d.builder().constant(type, value.bits));
  d.define(op, regs);
}

/// The first register of the member that `op` names in its first operand.
size_t memberOf(Decoder &d, Operation *op) {
  Type type = op->getOperand(0).getType();
  size_t first = 0;
  for (int64_t step :
       op->getAttrOfType<DenseI64ArrayAttr>("position").asArrayRef()) {
    if (auto array = dyn_cast<LLVM::LLVMArrayType>(type)) {
      type = array.getElementType();
      first += step * d.typesOf(type).size();
      continue;
    }
    ArrayRef<Type> members = cast<LLVM::LLVMStructType>(type).getBody();
    first += d.typesOf(members.take_front(step)).size();
    type = members[step];
  }
  return first;
}

void extractValue(Decoder &d, Operation *op) {
  d.define(op,
           d.regs(op->getOperand(0))
               .slice(memberOf(d, op), d.typesOf(op->getResultTypes()).size()));
}

void insertValue(Decoder &d, Operation *op) {
  Regs whole(d.regs(op->getOperand(0)));
  llvm::copy(d.regs(op->getOperand(1)), whole.begin() + memberOf(d, op));
  d.define(op, whole);
}

void select(Decoder &d, Operation *op) {
  d.mapLanes(op,
             [&](ArrayRef<Reg> x) { return d.builder().emit(Op::Select, x); });
}

void bitcast(Decoder &d, Operation *op) {
  Regs lanes(d.regs(op->getOperand(0)));
  machine::Type to = d.typesOf(op->getResultTypes()).front();
  // These widths have one float type, so an error bound survives a trip through
  // an integer, as a shuffle makes.
  if (to.width < 32 || lanes.front().type.width != to.width)
    return d.define(op, d.builder().bitcast(lanes, to));
  for (Reg &lane : lanes)
    lane = lane.as(to);
  d.define(op, lanes);
}

void assume(Decoder &d, Operation *op) {
  d.builder().require(d.reg(op->getOperand(0)), "a false assumption");
}

} // namespace

machine::Flags promisesOf(Operation *op) {
  using LLVM::FastmathFlags;
  static constexpr std::pair<FastmathFlags, machine::Flag> fastMathFlags[] = {
      {FastmathFlags::nnan, machine::NoNaNs},
      {FastmathFlags::ninf, machine::NoInfs},
      {FastmathFlags::nsz, machine::NoSignedZeros},
      {FastmathFlags::reassoc, machine::Reassociate},
      {FastmathFlags::contract, machine::Contract},
      {FastmathFlags::arcp, machine::Reciprocal},
      {FastmathFlags::afn, machine::Approximate}};

  machine::Flags flags = op->hasAttr("isExact") ? machine::Exact : 0;
  if (auto wraps = dyn_cast<LLVM::IntegerOverflowFlagsInterface>(op)) {
    flags |= wraps.hasNoSignedWrap() ? machine::NoSignedWrap : 0;
    flags |= wraps.hasNoUnsignedWrap() ? machine::NoUnsignedWrap : 0;
  }
  if (auto given = op->getAttrOfType<LLVM::FastmathFlagsAttr>("fastmathFlags"))
    for (auto [theirs, ours] : fastMathFlags)
      if (LLVM::bitEnumContainsAll(given.getValue(), theirs))
        flags |= ours;
  return flags;
}

int64_t numberAt(Operation *op, StringRef attribute) {
  auto number = op->getAttrOfType<IntegerAttr>(attribute);
  return number ? number.getValue().getLimitedValue() : 0;
}

Reg poisonUnless(Builder &b, Reg condition, Reg value) {
  return b.select(condition, value,
                  b.constant(value.type, machine::Value::poison()));
}

void decideOnlyIf(Builder &b, Reg condition) {
  b.require(decidedIf(b, condition, b.constant(int1, 1)),
            "a use of poison or an undefined value");
}

Regs beforeBitcast(Decoder &d, Value value) {
  Operation *maker = value.getDefiningOp();
  if (maker && maker->getName().getStringRef() == "llvm.bitcast" &&
      isa<FloatType>(maker->getOperand(0).getType()))
    value = maker->getOperand(0);
  return Regs(d.regs(value));
}

void addLlvmRules(Rules &rules) {
  Rules::Rule undefined = filledWith(
      [](machine::Type type) { return machine::Value::undefined(type); });
  Rules::Rule poison =
      filledWith([](machine::Type) { return machine::Value::poison(); });
  rules.addTypes(appendLlvmType);
  rules.add("llvm.mlir.constant", constant);
  rules.add("llvm.mlir.undef", undefined);
  rules.add("llvm.mlir.poison", poison);
  rules.add("llvm.mlir.zero",
            filledWith([](machine::Type) { return machine::Value::of(0); }));
  rules.add("llvm.extractvalue", extractValue);
  rules.add("llvm.insertvalue", insertValue);
  rules.add("llvm.select", select);
  rules.add("llvm.bitcast", bitcast);
  rules.elementwise("llvm.freeze", Op::Freeze);
  rules.add("llvm.intr.assume", assume);
  rules.identity("llvm.intr.expect");

  // On the machine a function's stack simply lives on until it returns.
  rules.ignore("llvm.intr.lifetime.start");
  rules.ignore("llvm.intr.lifetime.end");
  rules.add("llvm.intr.stacksave", undefined);
  rules.ignore("llvm.intr.stackrestore");

  // These have the operands and the attributes of their counterparts.
  for (auto [name, counterpart] :
       {std::pair("llvm.br", "cf.br"), std::pair("llvm.cond_br", "cf.cond_br"),
        std::pair("llvm.switch", "cf.switch"),
        std::pair("llvm.return", "func.return")})
    rules.add(name, rules.ops.at(counterpart));
  rules.ignore("llvm.func");
  for (const char *name :
       {"llvm.unreachable", "llvm.landingpad", "llvm.resume"})
    rules.add(name, [poison](Decoder &d, Operation *op) {
      d.builder().unreachable(
          (op->getName().getStringRef() + " is reached").str());
      poison(d, op);
    });

  addLlvmIntegerRules(rules);
  addLlvmFloatRules(rules);
  addLlvmVectorRules(rules);
  addLlvmMemoryRules(rules);
  addLlvmCallRules(rules);
  addCoroutineRules(rules);
  addDescriptorRules(rules);
  addRuntimeLibrary(rules);
}

} // namespace phifuzz::reference
