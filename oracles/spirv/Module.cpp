#include "oracles/spirv/Module.h"

#include "oracles/machine/Machine.h"

using llvm::ArrayRef;

namespace phifuzz::spirv {
namespace {

using machine::Type;
using machine::Value;
using spv::Decoration;
using Opcode = spv::Op;

/// A few words can declare a large constant, so their total is bounded.
constexpr uint64_t maxConstantLanes = 1 << 20;

} // namespace

Module::Module(ArrayRef<Instruction> instructions,
               const machine::Specializations &specializations)
    : specializations(specializations) {
  const Instruction *function = nullptr;
  for (const Instruction &inst : instructions) {
    if (inst.opcode() == Opcode::OpFunction) {
      function = &inst;
    } else if (!function) {
      declare(inst);
    } else if (inst.opcode() == Opcode::OpFunctionEnd) {
      functions[function->result] = {function, &inst};
      function = nullptr;
    }
  }
  // These may name constants, which stand after them.
  for (const Instruction &inst : instructions)
    addExecutionMode(inst);
}

void Module::declare(const Instruction &inst) {
  switch (inst.opcode()) {
  case Opcode::OpEntryPoint:
    if (auto model = spv::ExecutionModel(inst[1]);
        model == spv::ExecutionModel::GLCompute ||
        model == spv::ExecutionModel::Kernel)
      entryPoints.push_back(
          {inst.stringAt(3), inst[2], model == spv::ExecutionModel::Kernel});
    return;
  case Opcode::OpDecorate:
  case Opcode::OpMemberDecorate:
    if (Decoration(inst[inst.opcode() == Opcode::OpDecorate ? 2 : 3]) ==
        Decoration::RelaxedPrecision)
      openOnDrivers = "what a driver makes of RelaxedPrecision";
    return annotations[inst[1]].push_back(&inst);
  case Opcode::OpVariable:
    return addVariable(inst);
  default:
    if (inst.type)
      return addConstant(inst);
    if (const TypeLayout *shape = makeType(inst))
      types[inst.result] = shape;
  }
}

void Module::addExecutionMode(const Instruction &inst) {
  bool isLiteral = inst.opcode() == Opcode::OpExecutionMode &&
                   spv::ExecutionMode(inst[2]) == spv::ExecutionMode::LocalSize;
  bool isById = inst.opcode() == Opcode::OpExecutionModeId &&
                spv::ExecutionMode(inst[2]) == spv::ExecutionMode::LocalSizeId;
  if (!isLiteral && !isById)
    return;
  for (EntryPoint &entry : entryPoints)
    if (entry.function == inst[1])
      for (auto [i, size] : llvm::enumerate(entry.workgroupSize))
        size = isLiteral ? inst[3 + i] : numberOf(inst[3 + i]).value_or(0);
}

std::optional<uint32_t> Module::decoration(uint64_t id,
                                           Decoration wanted) const {
  for (const Instruction *inst : annotations.lookup(id))
    if (inst->opcode() == Opcode::OpDecorate &&
        Decoration((*inst)[2]) == wanted)
      return (*inst)[3];
  return std::nullopt;
}

Decorations Module::decorationsOf(uint64_t id) const {
  Decorations decorations;
  for (const Instruction *inst : annotations.lookup(id))
    if (inst->opcode() == Opcode::OpDecorate)
      decorations.add(Decoration((*inst)[2]), (*inst)[3]);
  return decorations;
}

// Types.

const TypeLayout *Module::makeType(const Instruction &inst) {
  auto stride = [&] {
    return decoration(inst.result, Decoration::ArrayStride).value_or(0);
  };
  auto hasWidthFrom = [&](uint32_t least) {
    return llvm::isPowerOf2_32(inst[2]) && inst[2] >= least && inst[2] <= 64;
  };
  switch (inst.opcode()) {
  case Opcode::OpTypeVoid:
    return noShape;
  case Opcode::OpTypeBool:
    return shapes.scalar(Type::boolean());
  case Opcode::OpTypeInt:
    return hasWidthFrom(8) ? shapes.scalar(Type::integer(inst[2])) : nullptr;
  case Opcode::OpTypeFloat:
    return hasWidthFrom(16) ? shapes.scalar(Type::floating(inst[2])) : nullptr;
  case Opcode::OpTypeVector:
  case Opcode::OpTypeMatrix:
    return shapes.array(shapeOf(inst[2]), inst[3]);
  case Opcode::OpTypeArray:
    return shapes.array(shapeOf(inst[2]), numberOf(inst[3]).value_or(0),
                        stride());
  case Opcode::OpTypeRuntimeArray:
    return shapes.runtimeArray(shapeOf(inst[2]), stride());
  case Opcode::OpTypeStruct:
    return makeStruct(inst);
  case Opcode::OpTypePointer:
    pointees[inst.result] = inst[3];
    return shapes.pointer(shapeOf(inst[3]));
  default:
    return nullptr;
  }
}

const TypeLayout *Module::makeStruct(const Instruction &inst) {
  llvm::SmallVector<const TypeLayout *> members;
  for (uint32_t type : inst.words.subspan(2))
    members.push_back(shapeOf(type));
  llvm::SmallVector<uint64_t> offsets;
  for (const Instruction *annotation : annotations.lookup(inst.result)) {
    uint32_t member = (*annotation)[2];
    if (annotation->opcode() != Opcode::OpMemberDecorate ||
        member >= members.size())
      continue;
    auto kind = Decoration((*annotation)[3]);
    if (!keepsLayout(members[member], kind, (*annotation)[4]))
      return nullptr;
    if (kind == Decoration::Offset) {
      offsets.resize(members.size());
      offsets[member] = (*annotation)[4];
    }
  }
  return shapes.structure(members, offsets);
}

// Constants.

const Module::Constant *Module::constantOf(uint64_t id) const {
  auto found = constants.find(id);
  return found == constants.end() ? nullptr : &found->second;
}

std::optional<uint64_t> Module::numberOf(uint64_t id) const {
  const Constant *constant = constantOf(id);
  if (!constant || constant->lanes.size() != 1 || !constant->lanes[0].isKnown())
    return std::nullopt;
  return constant->lanes[0].bits;
}

Object Module::Constant::materialize(machine::Builder &builder) const {
  return {shape, constantLanes(builder, *shape, lanes)};
}

void Module::addConstant(const Instruction &inst) {
  Constant constant{shapeOf(inst.type), {}};
  if (!constant.shape || !constant.shape->isValue())
    return;
  lanesDeclared += constant.shape->lanes;
  if (lanesDeclared <= maxConstantLanes && computeConstant(inst, constant) &&
      constant.lanes.size() == constant.shape->lanes)
    constants[inst.result] = std::move(constant);
}

bool Module::computeConstant(const Instruction &inst, Constant &constant) {
  auto scalar = [&](uint64_t bits) {
    Type type = constant.shape->scalar;
    constant.lanes = {
        Value::of(specialize(inst.result, type, bits) & type.mask())};
    return true;
  };
  switch (inst.opcode()) {
  case Opcode::OpConstantFalse:
  case Opcode::OpSpecConstantFalse:
    return scalar(0);
  case Opcode::OpConstantTrue:
  case Opcode::OpSpecConstantTrue:
    return scalar(1);
  case Opcode::OpConstant:
  case Opcode::OpSpecConstant:
    return scalar(inst.operands[0].value);
  case Opcode::OpConstantNull:
    constant.lanes.resize(constant.shape->lanes);
    return true;
  case Opcode::OpConstantComposite:
  case Opcode::OpSpecConstantComposite:
    return llvm::all_of(inst.operands, [&](Instruction::Operand operand) {
      const Constant *part = constantOf(operand.value);
      if (part)
        constant.lanes.append(part->lanes);
      return part && constant.lanes.size() <= constant.shape->lanes;
    });
  case Opcode::OpUndef:
  case Opcode::OpSpecConstantOp:
    return evaluate(inst, constant);
  default:
    return false;
  }
}

uint64_t Module::specialize(uint32_t id, Type type, uint64_t bits) {
  std::optional<uint32_t> specId = decoration(id, Decoration::SpecId);
  if (!specId)
    return bits;
  specConstants.push_back({*specId, type});
  auto given = specializations.find(*specId);
  return given == specializations.end() ? bits : given->second;
}

/// Runs the instruction on a machine of its own. Undefined behaviour, such as a
/// division by zero, leaves an undefined constant.
bool Module::evaluate(const Instruction &inst, Constant &constant) {
  machine::Program program;
  machine::FunctionId function = program.addFunction();
  machine::Builder builder(program, function);
  llvm::Expected<Regs> lanes =
      emit(builder, inst, [&](uint64_t id) -> std::optional<Object> {
        if (const Constant *operand = constantOf(id))
          return operand->materialize(builder);
        return std::nullopt;
      });
  if (!lanes) {
    llvm::consumeError(lanes.takeError());
    return false;
  }
  builder.ret(*lanes);
  builder.finish();
  machine::Machine machine(program);
  machine.reset({.negativeRemainders = true});
  if (!machine.call(function).finished()) {
    for (Reg lane : *lanes)
      constant.lanes.push_back(Value::undefined(lane.type));
    return true;
  }
  llvm::append_range(constant.lanes, machine.results());
  machine.reset();
  machine.call(function);
  if (!llvm::equal(constant.lanes, machine.results()))
    openOnDrivers = "a constant remainder of a negative number";
  return true;
}

// Variables and instructions.

void Module::addVariable(const Instruction &inst) {
  const TypeLayout *pointer = shapeOf(inst.type);
  if (!pointer || pointer->kind != TypeLayout::Pointer)
    return;
  Variable variable{
      .shape = pointer->element,
      .storage = spv::StorageClass(inst[3]),
      .set = decoration(inst.result, Decoration::DescriptorSet).value_or(0),
      .binding = decoration(inst.result, Decoration::Binding),
      .isBufferBlock =
          decoration(pointees.lookup(inst.type), Decoration::BufferBlock)
              .has_value()};
  if (std::optional<uint32_t> builtin =
          decoration(inst.result, Decoration::BuiltIn))
    variable.builtin = spv::BuiltIn(*builtin);
  if (uint32_t initializer = inst[4]) {
    const Constant *constant = constantOf(initializer);
    lanesDeclared += variable.shape->lanes;
    if (!constant || lanesDeclared > maxConstantLanes)
      return;
    llvm::append_range(variable.initializer, constant->lanes);
  }
  if (variable.isSupported())
    variables[inst.result] = {pointer, std::move(variable)};
}

llvm::Expected<Regs> Module::emit(
    machine::Builder &builder, const Instruction &inst,
    llvm::function_ref<std::optional<Object>(uint64_t)> objectOf) const {
  const Semantics *semantics = findSemantics(inst.code);
  if (!semantics)
    return lacks(inst.name());
  const TypeLayout *result = inst.type ? shapeOf(inst.type) : noShape;
  if (!result)
    return lacks("the type of an " + inst.name());

  llvm::SmallVector<Object, 3> operands;
  llvm::SmallVector<uint32_t> literals;
  for (auto [kind, value] : inst.operands) {
    if (kind == Instruction::Operand::Id) {
      std::optional<Object> object = objectOf(value);
      if (!object)
        return lacks("an operand of an " + inst.name());
      operands.push_back(std::move(*object));
      continue;
    }
    std::optional<uint64_t> literal =
        kind == Instruction::Operand::Literal ? value : numberOf(value);
    if (!literal)
      return lacks("scopes and memory semantics that are not constant");
    literals.push_back(*literal);
  }
  Lanes lanes = semantics->apply(
      {builder, *result, operands, literals, decorationsOf(inst.result)});
  if (!lanes)
    return lacks("this form of " + inst.name());
  return std::move(*lanes);
}

} // namespace phifuzz::spirv
