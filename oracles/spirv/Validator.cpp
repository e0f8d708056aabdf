#include "oracles/spirv/Validator.h"

#include "core/Meter.h"
#include "core/Wording.h"
#include "runner/job/Words.h"

#include "spirv-tools/libspirv.hpp"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"

#include <set>

using llvm::ArrayRef;
using llvm::StringRef;

namespace phifuzz::spirv {
namespace {

/// The validator's contexts for the binaries of one version of SPIR-V.
struct Environments {
  spvtools::Context universal;
  spvtools::Context vulkan;
};

/// Vulkan 1.0 stands nowhere: its rules are narrower than those of any device
/// that runs our binaries, and a binary of SPIR-V 1.0 does not ask for them.
const Environments &environmentsFor(uint32_t version) {
  using spvtools::Context;
  static const Environments byMinor[] = {
      {Context(SPV_ENV_UNIVERSAL_1_0), Context(SPV_ENV_VULKAN_1_1)},
      {Context(SPV_ENV_UNIVERSAL_1_1), Context(SPV_ENV_VULKAN_1_1)},
      {Context(SPV_ENV_UNIVERSAL_1_2), Context(SPV_ENV_VULKAN_1_1)},
      {Context(SPV_ENV_UNIVERSAL_1_3), Context(SPV_ENV_VULKAN_1_1)},
      {Context(SPV_ENV_UNIVERSAL_1_4), Context(SPV_ENV_VULKAN_1_1_SPIRV_1_4)},
      {Context(SPV_ENV_UNIVERSAL_1_5), Context(SPV_ENV_VULKAN_1_2)},
      {Context(SPV_ENV_UNIVERSAL_1_6), Context(SPV_ENV_VULKAN_1_3)},
  };
  return byMinor[std::min<size_t>(version >> 8 & 0xff, std::size(byMinor) - 1)];
}

/// Allows the layouts that a device may offer as features.
struct Options : spvtools::ValidatorOptions {
  Options() {
    SetScalarBlockLayout(true);
    SetUniformBufferStandardLayout(true);
    SetAllowLocalSizeId(true);
    // Making up names for all ids costs a second parse of the binary.
    SetFriendlyNames(false);
  }
};

/// A serializer can name a wrong parent in a phi for several reasons, and the
/// validator has one message for all. The kind of block named tells them apart.
StringRef kindOfWrongParent(StringRef message, ArrayRef<uint32_t> words) {
  uint32_t parent = 0;
  if (!message.consume_front("OpPhi's incoming basic block <id> '") ||
      message.consumeInteger(10, parent))
    return "";
  uint32_t block = 0;
  for (job::RawInstruction inst : job::splitInstructions(words)) {
    if (inst.opcode() == spv::Op::OpLabel)
      block = inst[1];
    if (block == parent && (inst.opcode() == spv::Op::OpLoopMerge ||
                            inst.opcode() == spv::Op::OpSelectionMerge))
      return " It is a construct's header.";
  }
  return "";
}

/// Whether a switch on 64 bits lacks a label after every two words. The
/// validator then takes literals for ids, and what it says depends on them.
bool hasShortSwitchLiterals(ArrayRef<uint32_t> words) {
  std::vector<job::RawInstruction> all = job::splitInstructions(words);
  std::set<uint32_t> wideTypes, wideValues, labels;
  for (job::RawInstruction inst : all) {
    if (inst.opcode() == spv::Op::OpLabel)
      labels.insert(inst[1]);
    else if (inst.opcode() == spv::Op::OpTypeInt && inst[2] == 64)
      wideTypes.insert(inst[1]);
    else if (wideTypes.contains(inst[1]))
      wideValues.insert(inst[2]);
  }
  for (job::RawInstruction inst : all)
    if (inst.opcode() == spv::Op::OpSwitch && wideValues.contains(inst[1]))
      for (size_t literal = 3; literal < inst.words.size(); literal += 3)
        if (!labels.contains(inst[literal + 2]))
          return true;
  return false;
}

Validation validateIn(const spvtools::Context &context,
                      ArrayRef<uint32_t> words) {
  static const Options options;
  Metered meter(Cost::Validate);
  spv_const_binary_t binary{words.data(), words.size()};
  spv_diagnostic diagnostic = nullptr;
  spv_result_t result =
      spvValidateWithOptions(context.CContext(), options, &binary, &diagnostic);
  std::string message =
      diagnostic ? StringRef(diagnostic->error).trim().str() : "";
  spvDiagnosticDestroy(diagnostic);
  if (result == SPV_SUCCESS)
    return {};
  if (hasShortSwitchLiterals(words)) {
    std::string rule =
        "The word count of an OpSwitch does not fit its 64-bit selector.";
    return {Validation::Invalid, rule + '\n' + message, rule};
  }
  bool isTooNew = StringRef(message).starts_with("Invalid capability operand");
  return {isTooNew ? Validation::Unknown : Validation::Invalid, message,
          generalize(message) + kindOfWrongParent(message, words).str()};
}

} // namespace

Validation validate(ArrayRef<uint32_t> words) {
  if (words.size() < job::headerWords) {
    std::string message = "The binary is shorter than a header.";
    return {Validation::Invalid, message, message};
  }
  bool hasEntry = false;
  bool isKernel = false;
  for (job::RawInstruction inst : job::splitInstructions(words))
    if (inst.opcode() == spv::Op::OpEntryPoint) {
      hasEntry = true;
      isKernel |= spv::ExecutionModel(inst[1]) == spv::ExecutionModel::Kernel;
    }

  const Environments &environments = environmentsFor(words[1]);
  if (!hasEntry) {
    // MLIR rightly serializes a module of functions alone, which SPIR-V only
    // allows as a library.
    std::vector<uint32_t> library = words.vec();
    library.insert(library.begin() + job::headerWords,
                   {job::firstWord(spv::Op::OpCapability, 2),
                    static_cast<uint32_t>(spv::Capability::Linkage)});
    return validateIn(environments.universal, library);
  }
  // No OpenCL that the validator knows takes a later version.
  if (isKernel && words[1] > job::spirvVersion(1, 2))
    return validateIn(environments.universal, words);
  static const spvtools::Context openCl(SPV_ENV_OPENCL_2_2);
  Validation validation =
      validateIn(isKernel ? openCl : environments.vulkan, words);
  // A binary that declares a capability foreign to one does not ask for it.
  StringRef message = validation.message;
  if (message.starts_with("Capability") &&
      message.contains("is not allowed by "))
    return validateIn(environments.universal, words);
  return validation;
}

std::string toolsVersion() { return spvSoftwareVersionString(); }

} // namespace phifuzz::spirv
