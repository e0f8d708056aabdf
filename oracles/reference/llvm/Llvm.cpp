// The llvm dialect's integers, stack slots and control flow.

#include "oracles/reference/Decoder.h"

#include "mlir/Dialect/LLVMIR/LLVMInterfaces.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/CallInterfaces.h"

using mlir::Operation;
namespace LLVM = mlir::LLVM;

namespace phifuzz::reference {

static bool appendLlvmType(Decoder &decoder, mlir::Type type, Types &types) {
  if (llvm::isa<LLVM::LLVMPointerType>(type)) {
    types.push_back(machine::Type::pointer());
    return true;
  }
  auto record = llvm::dyn_cast<LLVM::LLVMStructType>(type);
  if (!record || record.isIdentified())
    return false;
  types.append(decoder.typesOf(record.getBody()));
  return true;
}

static machine::Flags promisesOf(Operation *op) {
  machine::Flags flags = 0;
  if (auto wraps = llvm::dyn_cast<LLVM::IntegerOverflowFlagsInterface>(op)) {
    flags |= wraps.hasNoSignedWrap() ? machine::NoSignedWrap : 0;
    flags |= wraps.hasNoUnsignedWrap() ? machine::NoUnsignedWrap : 0;
  }
  if (op->hasAttr("isExact"))
    flags |= machine::Exact;
  return flags;
}

static Reg poisonUnless(Builder &builder, Reg condition, Reg value) {
  return builder.select(condition, value,
                        builder.constant(value.type, machine::Value::poison()));
}

static void decodeInteger(Decoder &decoder, Operation *op, Op meaning) {
  Builder &builder = decoder.builder();
  decoder.mapLanes(op, [&](llvm::ArrayRef<Reg> in) {
    Reg result = builder.emit(meaning, in, promisesOf(op));
    if (!op->hasAttr("isDisjoint"))
      return result;
    Reg shared = builder.emit(Op::And, in);
    Reg zero = builder.constant(shared.type, 0);
    return poisonUnless(builder, builder.emit(Op::Eq, {shared, zero}), result);
  });
}

static void decodeResize(Decoder &decoder, Operation *op, Op meaning) {
  Builder &builder = decoder.builder();
  machine::Type to = decoder.scalarType(op->getResult(0).getType());
  decoder.mapLanes(op, [&](llvm::ArrayRef<Reg> in) {
    Reg result = builder.convert(meaning, in[0], to, promisesOf(op));
    if (!op->hasAttr("nonNeg"))
      return result;
    Reg zero = builder.constant(in[0].type, 0);
    return poisonUnless(builder, builder.emit(Op::GeS, {in[0], zero}), result);
  });
}

static void decodeCompare(Decoder &decoder, Operation *op) {
  // In the order of `LLVM::ICmpPredicate`.
  static constexpr Op predicates[] = {Op::Eq,  Op::Ne,  Op::LtS, Op::LeS,
                                      Op::GtS, Op::GeS, Op::LtU, Op::LeU,
                                      Op::GtU, Op::GeU};
  // Where an allocation lies is the machine's own affair.
  if (!mlir::getElementTypeOrSelf(op->getOperand(0)).isInteger())
    return decoder.unsupported(op);
  auto predicate = op->getAttrOfType<mlir::IntegerAttr>("predicate");
  decodeInteger(decoder, op, predicates[predicate.getInt()]);
}

static void decodeSelect(Decoder &decoder, Operation *op) {
  if (!mlir::getElementTypeOrSelf(op->getResult(0)).isInteger())
    return decoder.unsupported(op);
  decodeInteger(decoder, op, Op::Select);
}

static void decodeConstant(Decoder &decoder, Operation *op) {
  auto number = op->getAttrOfType<mlir::IntegerAttr>("value");
  mlir::Type type = op->getResult(0).getType();
  if (!number || !type.isInteger())
    return decoder.unsupported(op);
  // The attribute's width need not be the result's.
  uint64_t bits = number.getValue().sextOrTrunc(64).getZExtValue();
  decoder.define(op,
                 decoder.builder().constant(decoder.scalarType(type), bits));
}

/// Defines each scalar of the result as `valueOf` its type.
static void
defineEach(Decoder &decoder, Operation *op,
           llvm::function_ref<machine::Value(machine::Type)> valueOf) {
  Regs regs;
  for (machine::Type type : decoder.typesOf(op->getResultTypes()))
    regs.push_back(decoder.builder().constant(type, valueOf(type)));
  decoder.define(op, regs);
}

static void decodeUndef(Decoder &decoder, Operation *op) {
  defineEach(decoder, op, [](machine::Type type) {
    return machine::Value::undefined(type);
  });
}

static void decodePoison(Decoder &decoder, Operation *op) {
  defineEach(decoder, op,
             [](machine::Type) { return machine::Value::poison(); });
}

static void decodeAlloca(Decoder &decoder, Operation *op) {
  mlir::Type element =
      op->getAttrOfType<mlir::TypeAttr>("elem_type").getValue();
  if (!element.isInteger())
    return decoder.unsupported(op);
  Builder &builder = decoder.builder();
  machine::Type size = decoder.indexType();
  Reg count =
      builder.convert(Op::ResizeU, decoder.reg(op->getOperand(0)), size);
  Reg bytes =
      builder.mul(count, builder.constant(size, decoder.bytesOf(element)));
  decoder.define(op, builder.allocate(bytes, machine::Space::Private));
}

static void decodeLoad(Decoder &decoder, Operation *op) {
  mlir::Type type = op->getResult(0).getType();
  if (!type.isInteger())
    return decoder.unsupported(op);
  decoder.define(op, decoder.builder().load(decoder.scalarType(type),
                                            decoder.reg(op->getOperand(0))));
}

static void decodeStore(Decoder &decoder, Operation *op) {
  if (!op->getOperand(0).getType().isInteger())
    return decoder.unsupported(op);
  decoder.builder().store(decoder.reg(op->getOperand(0)),
                          decoder.reg(op->getOperand(1)));
}

static void decodeCall(Decoder &decoder, Operation *op) {
  auto callee = op->getAttrOfType<mlir::SymbolRefAttr>("callee");
  if (!callee || op->hasAttr("var_callee_type"))
    return decoder.unsupported(op);
  decoder.call(op, callee,
               llvm::cast<mlir::CallOpInterface>(op).getArgOperands());
}

static void decodeUnreachable(Decoder &decoder, Operation *op) {
  decoder.builder().unreachable(
      (op->getName().getStringRef() + " is reached").str());
  decodePoison(decoder, op);
}

void addLlvmRules(Rules &rules) {
  using Row = std::pair<llvm::StringLiteral, Op>;
  static constexpr Row integerOps[] = {
      {"llvm.add", Op::Add},        {"llvm.sub", Op::Sub},
      {"llvm.mul", Op::Mul},        {"llvm.sdiv", Op::DivS},
      {"llvm.udiv", Op::DivU},      {"llvm.srem", Op::RemS},
      {"llvm.urem", Op::RemU},      {"llvm.and", Op::And},
      {"llvm.or", Op::Or},          {"llvm.xor", Op::Xor},
      {"llvm.shl", Op::Shl},        {"llvm.ashr", Op::ShrS},
      {"llvm.lshr", Op::ShrU},      {"llvm.intr.smin", Op::MinS},
      {"llvm.intr.smax", Op::MaxS}, {"llvm.intr.umin", Op::MinU},
      {"llvm.intr.umax", Op::MaxU}};
  static constexpr Row resizes[] = {{"llvm.sext", Op::ResizeS},
                                    {"llvm.zext", Op::ResizeU},
                                    {"llvm.trunc", Op::ResizeU}};
  for (auto [name, meaning] : integerOps)
    rules.add(name, [meaning](Decoder &decoder, Operation *op) {
      decodeInteger(decoder, op, meaning);
    });
  for (auto [name, meaning] : resizes)
    rules.add(name, [meaning](Decoder &decoder, Operation *op) {
      decodeResize(decoder, op, meaning);
    });
  rules.addTypes(appendLlvmType);
  rules.add("llvm.icmp", decodeCompare);
  rules.add("llvm.select", decodeSelect);
  rules.elementwise("llvm.freeze", Op::Freeze);
  rules.add("llvm.mlir.constant", decodeConstant);
  rules.add("llvm.mlir.undef", decodeUndef);
  rules.add("llvm.mlir.poison", decodePoison);

  rules.add("llvm.alloca", decodeAlloca);
  rules.add("llvm.load", decodeLoad);
  rules.add("llvm.store", decodeStore);
  // The inliner marks the callee's slots. On the machine they simply live on.
  rules.ignore("llvm.intr.lifetime.start");
  rules.ignore("llvm.intr.lifetime.end");
  rules.add("llvm.intr.stacksave", decodeUndef);
  rules.ignore("llvm.intr.stackrestore");

  // These have the operands and the attributes of their counterparts.
  for (auto [name, counterpart] :
       {std::pair("llvm.br", "cf.br"), std::pair("llvm.cond_br", "cf.cond_br"),
        std::pair("llvm.switch", "cf.switch"),
        std::pair("llvm.return", "func.return")})
    rules.add(name, rules.ops.at(counterpart));
  rules.ignore("llvm.func");
  rules.add("llvm.call", decodeCall);
  // Only a function without a body could throw, and on the machine none does.
  rules.add("llvm.invoke", [takeFirstEdge = rules.ops.at("cf.br")](
                               Decoder &decoder, Operation *op) {
    decodeCall(decoder, op);
    if (!decoder.failed())
      takeFirstEdge(decoder, op);
  });
  for (const char *name :
       {"llvm.unreachable", "llvm.landingpad", "llvm.resume"})
    rules.add(name, decodeUnreachable);
}

} // namespace phifuzz::reference
