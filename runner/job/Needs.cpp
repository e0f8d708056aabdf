#include "runner/job/Needs.h"

#include "runner/job/Words.h"

#include <algorithm>
#include <optional>
#include <unordered_map>

namespace phifuzz::job {
namespace {

using spv::Op;

/// What the scan has learnt about one id.
struct Facts {
  /// Of a type, or of what a pointer type points to.
  uint64_t bytes = 0;
  /// A scalar or vector type whose elements are not of 32 bits.
  bool isExtended = false;
  /// A struct, or a pointer to one, that is a storage buffer in the old style.
  bool isBufferBlock = false;
  /// The low word of a constant.
  uint32_t value = 0;
  Binding binding;
  std::optional<uint32_t> specId;
  std::vector<std::string> entryNames;
};

bool isOfSubgroups(spv::BuiltIn builtIn) {
  using enum spv::BuiltIn;
  return (builtIn >= SubgroupSize && builtIn <= SubgroupLocalInvocationId) ||
         (builtIn >= SubgroupEqMask && builtIn <= SubgroupLtMask);
}

class Scanner {
public:
  explicit Scanner(Needs &needs) : needs(needs) {}

  void scan(RawInstruction inst) {
    switch (inst.opcode()) {
    case Op::OpCapability:
      return needs.capabilities.push_back(inst[1]);
    case Op::OpExtension:
      return needs.extensions.push_back(inst.stringAt(1));
    case Op::OpEntryPoint:
      return scanEntryPoint(inst);
    case Op::OpExecutionMode:
      return scanExecutionMode(inst);
    case Op::OpDecorate:
      return scanDecoration(inst);
    case Op::OpConstant:
    case Op::OpSpecConstant:
    case Op::OpSpecConstantTrue:
    case Op::OpSpecConstantFalse:
      return scanConstant(inst);
    case Op::OpVariable:
      return scanVariable(inst);
    case Op::OpGroupNonUniformRotateKHR:
      // The size of a cluster is an optional last operand.
      needs.rotatesClusters |= inst.words.size() > 6;
      return scanSubgroupOperation(inst);
    default:
      if (inst.opcode() >= Op::OpGroupNonUniformElect &&
          inst.opcode() <= Op::OpGroupNonUniformQuadSwap)
        return scanSubgroupOperation(inst);
      return scanType(inst);
    }
  }

private:
  void scanSubgroupOperation(RawInstruction inst) {
    needs.usesSubgroups = true;
    needs.subgroupExtendedTypes |= ids[inst[1]].isExtended;
  }

  void scanEntryPoint(RawInstruction inst) {
    if (auto model = spv::ExecutionModel(inst[1]);
        model != spv::ExecutionModel::GLCompute &&
        model != spv::ExecutionModel::Kernel)
      return;
    ids[inst[2]].entryNames.push_back(inst.stringAt(3));
    needs.entries[inst.stringAt(3)] = {};
  }

  void scanExecutionMode(RawInstruction inst) {
    using Mode = spv::ExecutionMode;
    auto mode = Mode(inst[2]);
    for (const std::string &name : ids[inst[1]].entryNames) {
      Entry &entry = needs.entries[name];
      if (mode == Mode::LocalSize)
        entry.size = {inst[3], inst[4], inst[5]};
      if (mode >= Mode::DenormPreserve && mode <= Mode::RoundingModeRTZ)
        entry.floatModes.push_back({inst[2], inst[3]});
    }
  }

  void scanDecoration(RawInstruction inst) {
    Facts &target = ids[inst[1]];
    switch (spv::Decoration(inst[2])) {
    case spv::Decoration::DescriptorSet:
      target.binding.set = inst[3];
      break;
    case spv::Decoration::Binding:
      target.binding.binding = inst[3];
      break;
    case spv::Decoration::SpecId:
      target.specId = inst[3];
      break;
    case spv::Decoration::BuiltIn:
      needs.usesSubgroups |= isOfSubgroups(spv::BuiltIn(inst[3]));
      break;
    case spv::Decoration::BufferBlock:
      target.isBufferBlock = true;
      break;
    default:
      break;
    }
  }

  void scanType(RawInstruction inst) {
    switch (inst.opcode()) {
    case Op::OpTypeBool:
      ids[inst[1]].bytes = sizeof(uint32_t);
      break;
    case Op::OpTypeInt:
    case Op::OpTypeFloat:
      ids[inst[1]].bytes = inst[2] / 8;
      ids[inst[1]].isExtended = inst[2] != 32;
      break;
    case Op::OpTypeVector:
    case Op::OpTypeMatrix:
      ids[inst[1]].bytes = ids[inst[2]].bytes * inst[3];
      ids[inst[1]].isExtended = ids[inst[2]].isExtended;
      break;
    case Op::OpTypeArray:
      ids[inst[1]].bytes = ids[inst[2]].bytes * ids[inst[3]].value;
      break;
    case Op::OpTypeStruct:
      for (size_t i = 2; i < inst.words.size(); ++i)
        ids[inst[1]].bytes += ids[inst[i]].bytes;
      break;
    case Op::OpTypePointer:
      ids[inst[1]] = ids[inst[3]];
      break;
    default:
      break;
    }
  }

  void scanConstant(RawInstruction inst) {
    Facts &constant = ids[inst[2]];
    constant.value = inst[3];
    if (constant.specId)
      needs.specSizes[*constant.specId] =
          std::min<uint64_t>(ids[inst[1]].bytes, sizeof(uint64_t));
  }

  void scanVariable(RawInstruction inst) {
    const Facts &type = ids[inst[1]];
    Binding binding = ids[inst[2]].binding;
    switch (spv::StorageClass(inst[3])) {
    case spv::StorageClass::StorageBuffer:
      needs.buffers[binding] = BufferKind::Storage;
      break;
    case spv::StorageClass::Uniform:
      needs.buffers[binding] =
          type.isBufferBlock ? BufferKind::Storage : BufferKind::Uniform;
      break;
    case spv::StorageClass::Workgroup:
      needs.workgroupMemory += type.bytes;
      break;
    case spv::StorageClass::PushConstant:
    case spv::StorageClass::UniformConstant:
      needs.otherResources = true;
      break;
    default:
      break;
    }
  }

  Needs &needs;
  std::unordered_map<uint32_t, Facts> ids;
};

/// Names the capabilities that MLIR's lowerings declare and devices may lack.
std::string capabilityName(uint32_t capability) {
#define NAMED(name)                                                            \
  {                                                                            \
    spv::Capability::name, #name                                               \
  }
  constexpr std::pair<spv::Capability, const char *> names[] = {
      NAMED(Addresses),
      NAMED(AtomicFloat32AddEXT),
      NAMED(DenormFlushToZero),
      NAMED(DenormPreserve),
      NAMED(DotProduct),
      NAMED(Float16),
      NAMED(Float64),
      NAMED(GroupNonUniformArithmetic),
      NAMED(GroupNonUniformClustered),
      NAMED(GroupNonUniformRotateKHR),
      NAMED(GroupNonUniformShuffle),
      NAMED(GroupNonUniformShuffleRelative),
      NAMED(Groups),
      NAMED(Int16),
      NAMED(Int64),
      NAMED(Int64Atomics),
      NAMED(Int8),
      NAMED(Kernel),
      NAMED(Linkage),
      NAMED(RoundingModeRTE),
      NAMED(RoundingModeRTZ),
      NAMED(SignedZeroInfNanPreserve),
      NAMED(StorageBuffer16BitAccess),
      NAMED(StorageBuffer8BitAccess),
      NAMED(VariablePointers),
      NAMED(VariablePointersStorageBuffer),
      NAMED(Vector16),
  };
#undef NAMED
  for (auto [known, name] : names)
    if (known == spv::Capability(capability))
      return name;
  return std::to_string(capability);
}

bool contains(const auto &range, const auto &value) {
  return std::find(range.begin(), range.end(), value) != range.end();
}

} // namespace

Needs findNeeds(std::span<const uint32_t> words) {
  Needs needs;
  needs.spirvVersion = RawInstruction{words}[1];
  Scanner scanner(needs);
  for (RawInstruction inst : splitInstructions(words))
    scanner.scan(inst);
  return needs;
}

std::string whyUnsupported(const Needs &needs, const Device &device) {
  if (needs.spirvVersion > device.spirvVersion)
    return "it lacks SPIR-V " + std::to_string(needs.spirvVersion >> 16) + "." +
           std::to_string(needs.spirvVersion >> 8 & 0xff);
  for (uint32_t capability : needs.capabilities)
    if (!contains(device.capabilities, capability))
      return "it lacks the capability " + capabilityName(capability);
  for (const std::string &extension : needs.extensions)
    if (!contains(device.extensions, extension))
      return "it lacks the extension " + extension;
  if (needs.subgroupExtendedTypes && !device.subgroupExtendedTypes)
    return "its subgroup operations take only 32-bit types";
  if (needs.otherResources)
    return "the binary has push constants, images or samplers";
  if (needs.entries.empty())
    return "the binary has no compute entry point";
  return {};
}

} // namespace phifuzz::job
