#include "oracles/spirv/Decoder.h"

#include "oracles/spirv/Module.h"

using llvm::ArrayRef;
using llvm::Error;

namespace phifuzz::spirv {
namespace {

using machine::FunctionId;
using machine::Label;
using machine::Type;
using Opcode = spv::Op;

/// An instruction on a large composite becomes thousands of the machine's, so
/// those and the lanes that they touch are bounded.
constexpr uint64_t maxWork = 1 << 22;

/// Finds the functions and variables that an entry point reaches.
struct KernelDecoder {
  KernelDecoder(const Module &module, const Instruction *firstInstruction)
      : module(module), firstInstruction(firstInstruction) {}

  FunctionId functionFor(uint32_t id) {
    auto [place, isNew] = functions.try_emplace(id);
    if (isNew) {
      place->second = kernel.program.addFunction();
      pending.push_back(id);
    }
    return place->second;
  }

  machine::GlobalId globalFor(uint64_t id, const Variable &variable) {
    auto [place, isNew] = globals.try_emplace(id);
    if (isNew) {
      place->second = kernel.program.addGlobal(variable.makeGlobal());
      if (variable.isBuffer())
        kernel.bindings.push_back(variable.makeBinding(place->second));
    }
    return place->second;
  }

  const Module &module;
  const Instruction *firstInstruction;
  machine::Kernel kernel;
  Module::ById<FunctionId> functions;
  Module::ById<machine::GlobalId> globals;
  std::vector<uint32_t> pending;
  uint64_t work = 0;
};

/// Decodes one function. Merge instructions are ignored: only the branches say
/// where control goes.
class FunctionDecoder {
public:
  FunctionDecoder(KernelDecoder &kernel, FunctionId id)
      : kernel(kernel), module(kernel.module),
        function(kernel.kernel.program.functions[id]),
        builder(kernel.kernel.program, id) {}

  Error run(ArrayRef<Instruction> body) {
    if (Error error = declareBlocks(body))
      return error;
    for (const Instruction &inst : body.drop_front()) {
      builder.setOrigin(&inst - kernel.firstInstruction);
      if (Error error = decode(inst))
        return error;
      if (kernel.work + function.code.size() > maxWork)
        return lacks("room for so large a binary");
    }
    builder.finish();
    kernel.work += function.code.size();
    return Error::success();
  }

private:
  struct Block {
    Label label;
    llvm::SmallVector<const Instruction *, 2> phis;
  };

  /// A branch may come before its target, and must know that block's phis.
  Error declareBlocks(ArrayRef<Instruction> body) {
    Block *block = nullptr;
    for (const Instruction &inst : body) {
      if (inst.opcode() == Opcode::OpLabel) {
        block = &(blocks[inst.result] = {builder.label(), {}});
      } else if (inst.opcode() == Opcode::OpPhi && block) {
        block->phis.push_back(&inst);
        if (Error error = defineFresh(inst, &machine::Builder::variable))
          return error;
      }
    }
    if (!block)
      return lacks("functions without a body");
    return Error::success();
  }

  Error decode(const Instruction &inst) {
    if (inst.opcode() == Opcode::OpFunctionParameter)
      return defineFresh(inst, &machine::Builder::parameter);
    if (inst.opcode() == Opcode::OpLabel) {
      if (currentBlock)
        return malformed("a block has no terminator");
      currentBlock = inst.result;
      builder.place(blocks[currentBlock].label);
      return Error::success();
    }
    if (inst.opcode() == Opcode::OpLine || inst.opcode() == Opcode::OpNoLine)
      return Error::success();
    if (!currentBlock)
      return malformed("an instruction is outside any block");

    switch (inst.opcode()) {
    case Opcode::OpNop:
    case Opcode::OpPhi:
    case Opcode::OpLoopMerge:
    case Opcode::OpSelectionMerge:
      return Error::success();
    case Opcode::OpFunctionCall:
      return call(inst);
    case Opcode::OpBranch:
    case Opcode::OpBranchConditional:
    case Opcode::OpSwitch:
    case Opcode::OpReturn:
    case Opcode::OpReturnValue:
    case Opcode::OpUnreachable: {
      Error error = terminate(inst);
      currentBlock = 0;
      return error;
    }
    default:
      return compute(inst);
    }
  }

  // Values.

  void define(const Instruction &inst, Regs lanes) {
    kernel.work += lanes.size();
    if (!lanes.empty())
      values[inst.result] = {module.shapeOf(inst.type), std::move(lanes)};
  }

  Error defineFresh(const Instruction &inst,
                    Reg (machine::Builder::*make)(Type)) {
    const TypeLayout *shape = module.shapeOf(inst.type);
    if (!shape || !shape->isValue() || kernel.work > maxWork)
      return lacks("the type of an " + inst.name());
    Regs lanes;
    shape->forEachLane(
        [&](Type type, uint64_t) { lanes.push_back((builder.*make)(type)); });
    define(inst, std::move(lanes));
    return Error::success();
  }

  std::optional<Object> lookUp(uint64_t id) {
    if (auto value = values.find(id); value != values.end())
      return value->second;
    if (const Module::Constant *constant = module.constantOf(id))
      return constant->materialize(builder);
    auto global = module.variables.find(id);
    if (global == module.variables.end())
      return std::nullopt;
    const auto &[pointer, variable] = global->second;
    return Object{
        pointer,
        {variable.emitAddress(builder, kernel.globalFor(id, variable))}};
  }

  std::optional<Object> objectOf(uint64_t id) {
    std::optional<Object> object = lookUp(id);
    if (!object || kernel.work > maxWork)
      return std::nullopt;
    kernel.work += object->regs.size();
    return object;
  }

  Error compute(const Instruction &inst) {
    llvm::Expected<Regs> lanes =
        module.emit(builder, inst, [&](uint64_t id) { return objectOf(id); });
    if (!lanes)
      return lanes.takeError();
    define(inst, std::move(*lanes));
    return Error::success();
  }

  // Control.

  Error call(const Instruction &inst) {
    ArrayRef<Instruction> callee = module.functions.lookup(inst[3]);
    const TypeLayout *result = module.shapeOf(inst.type);
    if (callee.empty() || callee.front().type != inst.type)
      return malformed("a call does not match any function");
    if (!result || result->lanes > TypeLayout::maxLanes)
      return lacks("the type of an OpFunctionCall");
    Regs arguments;
    for (uint32_t id : inst.words.subspan(4)) {
      std::optional<Object> argument = objectOf(id);
      if (!argument)
        return lacks("an operand of an OpFunctionCall");
      arguments.append(argument->regs);
    }
    llvm::SmallVector<Type> types;
    result->forEachLane([&](Type type, uint64_t) { types.push_back(type); });
    define(inst, builder.call(kernel.functionFor(inst[3]), arguments, types));
    return Error::success();
  }

  Error terminate(const Instruction &inst) {
    switch (inst.opcode()) {
    case Opcode::OpBranch:
      return jump(inst[1]);
    case Opcode::OpReturn:
      builder.ret();
      return Error::success();
    case Opcode::OpUnreachable:
      builder.unreachable("OpUnreachable is reached");
      return Error::success();
    default:
      if (std::optional<Object> operand = objectOf(inst[1]))
        return terminateOn(inst, operand->regs);
      return lacks("an operand of an " + inst.name());
    }
  }

  Error terminateOn(const Instruction &inst, ArrayRef<Reg> operand) {
    if (inst.opcode() == Opcode::OpReturnValue) {
      builder.ret(operand);
      return Error::success();
    }
    Reg selector = operand.front();
    if (inst.opcode() == Opcode::OpBranchConditional) {
      if (Error error = jumpIf(selector, inst[2]))
        return error;
      return jump(inst[3]);
    }
    for (size_t i = 2; i + 1 < inst.operands.size(); i += 2) {
      Reg literal = builder.constant(selector.type, inst.operands[i].value);
      if (Error error =
              jumpIf(builder.emit(Op::Eq, {selector, literal}, machine::Spirv),
                     inst.operands[i + 1].value))
        return error;
    }
    return jump(inst[2]);
  }

  Error jumpIf(Reg condition, uint32_t target) {
    Label taken = builder.label();
    Label otherwise = builder.label();
    builder.branch(condition, taken, otherwise);
    builder.place(taken);
    Error error = jump(target);
    builder.place(otherwise);
    return error;
  }

  /// What a phi takes when control comes from the current block.
  std::optional<Object> incoming(const Instruction &phi) {
    kernel.work += phi.operands.size();
    for (size_t i = 0; i + 1 < phi.operands.size(); i += 2)
      if (phi.operands[i + 1].value == currentBlock)
        return objectOf(phi.operands[i].value);
    return std::nullopt;
  }

  /// Each edge sets the phis of its target, so a phi is resolved by the block
  /// that really ran before it, whatever the compiler meant.
  Error jump(uint32_t target) {
    auto block = blocks.find(target);
    if (block == blocks.end())
      return malformed("a branch leads to no block");
    if (kernel.work > maxWork)
      return lacks("room for so large a binary");
    Regs to, from;
    for (const Instruction *phi : block->second.phis) {
      std::optional<Object> value = incoming(*phi);
      if (!value) {
        builder.unreachable(
            "an OpPhi has no value for the block that ran before it");
        return Error::success();
      }
      to.append(values[phi->result].regs);
      from.append(value->regs);
      if (to.size() != from.size())
        return malformed("an OpPhi and its operand differ in type");
    }
    if (!to.empty())
      builder.move(to, from);
    builder.jump(block->second.label);
    return Error::success();
  }

  KernelDecoder &kernel;
  const Module &module;
  const machine::Function &function;
  machine::Builder builder;
  Module::ById<Object> values;
  Module::ById<Block> blocks;
  /// The label of the block being decoded, or 0 between blocks.
  uint32_t currentBlock = 0;
};

/// Makes parameter N of the entry point binding N.
Error bindParameters(const Module &module, ArrayRef<Instruction> body,
                     machine::Kernel &kernel) {
  FunctionId caller = kernel.program.addFunction();
  machine::Builder builder(kernel.program, caller);
  Regs arguments;
  uint32_t position = 0;
  for (const Instruction &inst : body) {
    if (inst.opcode() != Opcode::OpFunctionParameter)
      continue;
    const TypeLayout *shape = module.shapeOf(inst.type);
    bool isPointer = shape->kind == TypeLayout::Pointer;
    Variable buffer{.shape = isPointer ? shape->element : shape,
                    .storage = spv::StorageClass::CrossWorkgroup,
                    .binding = position++};
    if (buffer.shape->scalar == Type::pointer())
      return lacks("kernel arguments of this type");
    arguments.append(bindArgument(builder, kernel, buffer, isPointer));
  }
  builder.call(std::exchange(kernel.entry, caller), arguments, {});
  builder.ret();
  builder.finish();
  return Error::success();
}

} // namespace

llvm::Expected<machine::Kernel>
decodeKernel(ArrayRef<uint32_t> words, llvm::StringRef entry,
             const machine::Specializations &specializations) {
  llvm::Expected<std::vector<Instruction>> instructions = parseBinary(words);
  if (!instructions)
    return instructions.takeError();
  Module module(*instructions, specializations);
  auto entryPoint =
      llvm::find_if(module.entryPoints, [&](const Module::EntryPoint &each) {
        return each.name == entry;
      });
  if (entryPoint == module.entryPoints.end())
    return llvm::createStringError(
        "the binary has no such compute entry point");

  KernelDecoder decoder(module, instructions->data());
  machine::Kernel &kernel = decoder.kernel;
  kernel.name = entry;
  kernel.workgroupSize = entryPoint->workgroupSize;
  kernel.program.openOnDrivers = module.openOnDrivers;
  kernel.specConstants = module.specConstants;
  kernel.entry = decoder.functionFor(entryPoint->function);
  while (!decoder.pending.empty()) {
    uint32_t id = decoder.pending.back();
    decoder.pending.pop_back();
    ArrayRef<Instruction> body = module.functions.lookup(id);
    if (body.empty())
      return malformed("its entry point is no whole function");
    if (Error error =
            FunctionDecoder(decoder, decoder.functionFor(id)).run(body))
      return std::move(error);
  }
  if (entryPoint->isKernel)
    if (Error error = bindParameters(
            module, module.functions.lookup(entryPoint->function), kernel))
      return std::move(error);
  if (!kernel.program.functions[kernel.entry].parameters.empty())
    return malformed("its entry point has parameters");
  // With several entry points, a buffer that this one leaves alone is
  // another's.
  if (module.entryPoints.size() == 1)
    for (const auto &[id, global] : module.variables)
      addUnusedBinding(kernel, global.variable);
  return std::move(kernel);
}

} // namespace phifuzz::spirv
