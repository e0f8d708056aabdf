#pragma once

#include "oracles/spirv/Parser.h"
#include "oracles/spirv/Variable.h"

namespace phifuzz::spirv {

/// What a binary declares outside its functions. A declaration that is
/// malformed or cannot be run is left out, so that only its use is an error.
class Module {
public:
  struct Constant {
    const TypeLayout *shape;
    llvm::SmallVector<machine::Value, 1> lanes;

    Object materialize(machine::Builder &builder) const;
  };
  struct EntryPoint {
    std::string name;
    uint32_t function;
    /// Whether it is OpenCL's, and so may have parameters.
    bool isKernel;
    machine::Dim3 workgroupSize = {1, 1, 1};
  };
  struct GlobalVariable {
    const TypeLayout *pointer;
    Variable variable;
  };

  /// Ids take 32 bits, so none is a key that DenseMap reserves.
  template <typename T>
  using ById = llvm::DenseMap<uint64_t, T>;

  /// The instructions must outlive the module.
  Module(llvm::ArrayRef<Instruction> instructions,
         const machine::Specializations &specializations);

  const TypeLayout *shapeOf(uint64_t type) const { return types.lookup(type); }
  /// Null for the id of anything else.
  const Constant *constantOf(uint64_t id) const;
  Decorations decorationsOf(uint64_t id) const;

  /// Emits an instruction that has a row of semantics. `objectOf` gives nothing
  /// for an id that is no value.
  llvm::Expected<Regs>
  emit(machine::Builder &builder, const Instruction &inst,
       llvm::function_ref<std::optional<Object>(uint64_t)> objectOf) const;

  /// Those for compute shaders and kernels.
  std::vector<EntryPoint> entryPoints;
  std::vector<machine::SpecConstant> specConstants;
  /// See `machine::Program::openOnDrivers`.
  llvm::StringRef openOnDrivers;
  /// Ordered, so that bindings are.
  std::map<uint64_t, GlobalVariable> variables;
  /// From `OpFunction` up to `OpFunctionEnd`.
  ById<llvm::ArrayRef<Instruction>> functions;

private:
  void declare(const Instruction &inst);
  void addExecutionMode(const Instruction &inst);
  void addVariable(const Instruction &inst);
  const TypeLayout *makeType(const Instruction &inst);
  const TypeLayout *makeStruct(const Instruction &inst);
  void addConstant(const Instruction &inst);
  bool computeConstant(const Instruction &inst, Constant &constant);
  bool evaluate(const Instruction &inst, Constant &constant);
  uint64_t specialize(uint32_t id, machine::Type type, uint64_t bits);

  /// The operand of an id's decoration, 0 if it takes none, or nothing.
  std::optional<uint32_t> decoration(uint64_t id, spv::Decoration wanted) const;
  /// The value of a scalar constant.
  std::optional<uint64_t> numberOf(uint64_t id) const;

  const machine::Specializations &specializations;
  TypeLayouts shapes;
  const TypeLayout *noShape = shapes.none();
  ById<const TypeLayout *> types;
  ById<uint32_t> pointees;
  ById<Constant> constants;
  /// Each `OpDecorate` and `OpMemberDecorate`, by its target.
  ById<llvm::SmallVector<const Instruction *, 2>> annotations;
  uint64_t lanesDeclared = 0;
};

} // namespace phifuzz::spirv
