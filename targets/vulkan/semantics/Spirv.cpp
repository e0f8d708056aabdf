// The rules of the spirv dialect. An op that is an instruction of SPIR-V takes
// its meaning from the table that the decoder of binaries uses.

#include "targets/vulkan/semantics/Declarations.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVAttributes.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

namespace dialect = mlir::spirv;
using llvm::ArrayRef;
using llvm::SmallVector;
using mlir::Operation;

namespace phifuzz::reference {
namespace {

using machine::Value;
using spirv::TypeLayout;
using spirv::TypeLayouts;

bool appendLaneTypes(Decoder &, mlir::Type type, Types &types) {
  if (llvm::isa<dialect::PointerType>(type)) {
    types.push_back(machine::Type::pointer());
    return true;
  }
  TypeLayouts shapes;
  const TypeLayout *shape = shapeOf(shapes, type);
  if (!shape || !shape->isValue())
    return false;
  shape->forEachLane(
      [&](machine::Type lane, uint64_t) { types.push_back(lane); });
  return true;
}

/// Whether a cast between a memref and a pointer stands for a buffer that the
/// rest of the lowering would lay out anew. Narrow integers keep their bytes.
bool changesLayout(Decoder &decoder, mlir::Type buffer, mlir::Type other) {
  auto pointer = llvm::dyn_cast<dialect::PointerType>(other);
  if (!pointer || !llvm::isa<mlir::MemRefType>(buffer))
    return false;
  mlir::Type element = pointer.getPointeeType();
  while (auto composite = llvm::dyn_cast<dialect::CompositeType>(element))
    element = composite.getElementType(0);
  machine::Type from = decoder.scalarType(buffer);
  machine::Type to = decoder.scalarType(element);
  bool isPacked = !from.isFloat() && from.width < to.width &&
                  (from.width == 1 || from.width % 8 == 0);
  return from.width != to.width && !isPacked;
}

// Instructions.

/// The semantics of an atomic are left out: they come last, and no row reads
/// them.
SmallVector<uint32_t> literalsOf(Operation *op) {
  SmallVector<uint32_t> literals;
  if (op->getName().getAttributeNames().empty())
    return literals;
  for (llvm::StringRef name : {"execution_scope", "memory_scope"})
    if (auto scope = op->getAttrOfType<dialect::ScopeAttr>(name))
      literals.push_back(static_cast<uint32_t>(scope.getValue()));
  if (auto semantics =
          op->getAttrOfType<dialect::MemorySemanticsAttr>("memory_semantics"))
    literals.push_back(static_cast<uint32_t>(semantics.getValue()));
  if (auto operation =
          op->getAttrOfType<dialect::GroupOperationAttr>("group_operation"))
    literals.push_back(static_cast<uint32_t>(operation.getValue()));
  for (llvm::StringRef name : {"indices", "components"})
    if (auto list = op->getAttrOfType<mlir::ArrayAttr>(name))
      for (const llvm::APInt &number :
           list.getAsValueRange<mlir::IntegerAttr>())
        literals.push_back(number.getSExtValue());
  return literals;
}

spirv::Decorations decorationsOf(Operation *op) {
  spirv::Decorations decorations;
  for (mlir::NamedAttribute attribute : op->getDiscardableAttrs()) {
    mlir::Attribute value = attribute.getValue();
    if (attribute.getName() == "no_signed_wrap")
      decorations.add(spv::Decoration::NoSignedWrap);
    else if (attribute.getName() == "no_unsigned_wrap")
      decorations.add(spv::Decoration::NoUnsignedWrap);
    else if (auto mode = llvm::dyn_cast<dialect::FPRoundingModeAttr>(value))
      decorations.add(spv::Decoration::FPRoundingMode,
                      static_cast<uint32_t>(mode.getValue()));
    else if (auto fast = llvm::dyn_cast<dialect::FPFastMathModeAttr>(value))
      decorations.add(spv::Decoration::FPFastMathMode,
                      static_cast<uint32_t>(fast.getValue()));
  }
  return decorations;
}

void decodeInstruction(Decoder &decoder, Operation *op,
                       const spirv::Semantics &semantics) {
  TypeLayouts shapes;
  SmallVector<spirv::Object, 3> operands;
  for (mlir::Value operand : op->getOperands()) {
    operands.push_back(
        {shapeOf(shapes, operand.getType()), Regs(decoder.regs(operand))});
    const auto &[shape, regs] = operands.back();
    if (!shape || !shape->isValue() || shape->lanes != regs.size())
      return decoder.unsupported(op);
  }
  const TypeLayout *result = op->getNumResults()
                                 ? shapeOf(shapes, op->getResult(0).getType())
                                 : shapes.none();
  spirv::Lanes lanes;
  if (result)
    lanes = semantics.apply({decoder.builder(), *result, operands,
                             literalsOf(op), decorationsOf(op)});
  if (!lanes)
    return decoder.unsupported(op);
  decoder.define(op, *lanes);
}

// Constants and variables.

/// Fewer lanes than the result has are repeated, if `replicates`.
void defineConstant(Decoder &decoder, Operation *op, ArrayRef<Value> lanes,
                    bool replicates = false) {
  Types types = decoder.typesOf(op->getResultTypes());
  if (lanes.empty() || (replicates ? types.size() % lanes.size() != 0
                                   : types.size() != lanes.size()))
    return decoder.unsupported(op);
  Regs regs;
  for (auto [i, type] : llvm::enumerate(types))
    regs.push_back(decoder.builder().constant(type, lanes[i % lanes.size()]));
  decoder.define(op, regs);
}

void constant(Decoder &decoder, Operation *op) {
  defineConstant(decoder, op, lanesOf(decoder, op->getAttr("value")));
}

void replicatedConstant(Decoder &decoder, Operation *op) {
  defineConstant(decoder, op, lanesOf(decoder, op->getAttr("value")),
                 /*replicates=*/true);
}

void referenceOf(Decoder &decoder, Operation *op) {
  defineConstant(decoder, op,
                 specConstantLanes(decoder, op, op->getAttr("spec_const")));
}

void addressOf(Decoder &decoder, Operation *op) {
  Operation *global = lookUpSymbol(op, op->getAttr("variable"));
  if (!global)
    return decoder.unsupported(op);
  TypeLayouts shapes;
  spirv::Variable variable = variableOf(decoder, shapes, global);
  if (!variable.isSupported())
    return decoder.unsupported(global);
  machine::GlobalId id =
      decoder.globalFor(global, [&] { return variable.makeGlobal(); });
  decoder.define(op, variable.emitAddress(decoder.builder(), id));
}

// Control.

/// Loops, selections and operations on specialization constants are regions
/// that run once; the branches inside do the rest.
void construct(Decoder &decoder, Operation *op) {
  if (!op->getRegion(0).empty())
    decoder.define(op, decoder.inlineRegion(op->getRegion(0)));
}

Regs argumentsFor(Decoder &decoder, Operation *op, unsigned successor) {
  auto branch = llvm::cast<mlir::BranchOpInterface>(op);
  return decoder.regs(
      branch.getSuccessorOperands(successor).getForwardedOperands());
}

void jump(Decoder &decoder, Operation *op, unsigned successor) {
  decoder.jump(op->getSuccessor(successor),
               argumentsFor(decoder, op, successor));
}

void jumpIf(Decoder &decoder, Operation *op, Reg condition,
            unsigned successor) {
  decoder.jumpIf(condition, op->getSuccessor(successor),
                 argumentsFor(decoder, op, successor));
}

void branch(Decoder &decoder, Operation *op) { jump(decoder, op, 0); }

void branchConditional(Decoder &decoder, Operation *op) {
  jumpIf(decoder, op, decoder.reg(op->getOperand(0)), 0);
  jump(decoder, op, 1);
}

/// The default is the first successor.
void switchOn(Decoder &decoder, Operation *op) {
  Builder &builder = decoder.builder();
  Reg selector = decoder.reg(op->getOperand(0));
  unsigned successor = 1;
  if (auto literals = op->getAttrOfType<mlir::DenseIntElementsAttr>("literals"))
    for (const llvm::APInt &literal : literals) {
      Reg expected = builder.constant(selector.type, literal.getLimitedValue());
      jumpIf(decoder, op,
             builder.emit(Op::Eq, {selector, expected}, machine::Spirv),
             successor++);
    }
  jump(decoder, op, 0);
}

void call(Decoder &decoder, Operation *op) {
  decoder.call(op, op->getAttrOfType<mlir::SymbolRefAttr>("callee"),
               op->getOperands());
}

void leaveFunction(Decoder &decoder, Operation *op) {
  decoder.builder().ret(decoder.regs(op->getOperands()));
}

void unreachable(Decoder &decoder, Operation *) {
  decoder.builder().unreachable("OpUnreachable is reached");
}

void assumeTrue(Decoder &decoder, Operation *op) {
  decoder.builder().require(decoder.reg(op->getOperand(0)),
                            "an assumption that does not hold");
}

} // namespace

void addVulkanRules(Rules &rules) {
  rules.addTypes(appendLaneTypes);
  Rules::Rule &cast = rules.ops["builtin.unrealized_conversion_cast"];
  cast = [plain = cast](Decoder &decoder, Operation *op) {
    for (mlir::Type from : op->getOperandTypes())
      for (mlir::Type to : op->getResultTypes())
        if (changesLayout(decoder, from, to) ||
            changesLayout(decoder, to, from))
          return decoder.unsupported("a layout for an emulated buffer");
    plain(decoder, op);
  };
  for (const spirv::Semantics &semantics : spirv::allSemantics())
    if (!semantics.name.empty())
      rules.add(semantics.name, [&semantics](Decoder &decoder, Operation *op) {
        decodeInstruction(decoder, op, semantics);
      });

  addCooperativeMatrixRules(rules);

  rules.add("spirv.Constant", constant);
  rules.add("spirv.EXT.ConstantCompositeReplicate", replicatedConstant);
  rules.add("spirv.mlir.referenceof", referenceOf);
  rules.add("spirv.mlir.addressof", addressOf);

  rules.add("spirv.mlir.loop", construct);
  rules.add("spirv.mlir.selection", construct);
  rules.add("spirv.SpecConstantOperation", construct);
  rules.yield("spirv.mlir.merge");
  rules.yield("spirv.mlir.yield");
  rules.add("spirv.Branch", branch);
  rules.add("spirv.BranchConditional", branchConditional);
  rules.add("spirv.Switch", switchOn);
  rules.add("spirv.FunctionCall", call);
  rules.add("spirv.Return", leaveFunction);
  rules.add("spirv.ReturnValue", leaveFunction);
  rules.add("spirv.Unreachable", unreachable);
  rules.add("spirv.KHR.AssumeTrue", assumeTrue);

  // Declarations act through the ops that name them, and `decodeSpirvKernel`.
  for (llvm::StringRef name :
       {"spirv.module", "spirv.func", "spirv.EntryPoint", "spirv.ExecutionMode",
        "spirv.GlobalVariable", "spirv.SpecConstant",
        "spirv.SpecConstantComposite"})
    rules.ignore(name);
}

} // namespace phifuzz::reference
