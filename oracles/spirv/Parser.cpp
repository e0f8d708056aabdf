#include "oracles/spirv/Parser.h"

#include "oracles/machine/Lack.h"

#include "oracles/spirv/Semantics.h"

#include "spirv-tools/libspirv.hpp"

namespace phifuzz::spirv {
namespace {

using Operand = Instruction::Operand;

spv_result_t addInstruction(void *instructions,
                            const spv_parsed_instruction_t *parsed) {
  Instruction &inst =
      static_cast<std::vector<Instruction> *>(instructions)->emplace_back();
  inst.words = {parsed->words, parsed->num_words};
  inst.type = parsed->type_id;
  inst.result = parsed->result_id;
  inst.code = parsed->opcode;
  for (const spv_parsed_operand_t &operand :
       llvm::ArrayRef(parsed->operands, parsed->num_operands)) {
    uint64_t value = inst[operand.offset];
    switch (operand.type) {
    case SPV_OPERAND_TYPE_TYPE_ID:
    case SPV_OPERAND_TYPE_RESULT_ID:
      break;
    case SPV_OPERAND_TYPE_ID:
      inst.operands.push_back({Operand::Id, value});
      break;
    case SPV_OPERAND_TYPE_SCOPE_ID:
    case SPV_OPERAND_TYPE_MEMORY_SEMANTICS_ID:
      inst.operands.push_back({Operand::EnumId, value});
      break;
    case SPV_OPERAND_TYPE_EXTENSION_INSTRUCTION_NUMBER:
      // The one operand so far is the instruction set.
      inst.operands.clear();
      if (parsed->ext_inst_type == SPV_EXT_INST_TYPE_GLSL_STD_450)
        inst.code = Semantics::glslBase + value;
      if (parsed->ext_inst_type == SPV_EXT_INST_TYPE_OPENCL_STD)
        inst.code = Semantics::openClBase + value;
      break;
    case SPV_OPERAND_TYPE_SPEC_CONSTANT_OP_NUMBER:
      inst.code = value;
      break;
    default:
      if (operand.num_words > 1)
        value |= uint64_t{inst[operand.offset + 1]} << 32;
      inst.operands.push_back({Operand::Literal, value});
    }
  }
  return SPV_SUCCESS;
}

} // namespace

std::string Instruction::name() const {
  if (code >= Semantics::openClBase)
    return "OpenCL.std instruction " +
           std::to_string(code - Semantics::openClBase);
  if (code >= Semantics::glslBase)
    return "GLSL.std.450 instruction " +
           std::to_string(code - Semantics::glslBase);
  return std::string("Op") + spvOpcodeString(code);
}

llvm::Expected<std::vector<Instruction>>
parseBinary(llvm::ArrayRef<uint32_t> words) {
  // The parser would also take the other byte order, from a copy of its own.
  if (words.size() < job::headerWords || words[0] != spv::MagicNumber)
    return malformed("it has no header");
  static const spvtools::Context context(SPV_ENV_UNIVERSAL_1_6);
  std::vector<Instruction> instructions;
  // Few instructions are shorter than three words.
  instructions.reserve(words.size() / 3);
  spv_diagnostic diagnostic = nullptr;
  spv_result_t result =
      spvBinaryParse(context.CContext(), &instructions, words.data(),
                     words.size(), nullptr, addInstruction, &diagnostic);
  std::string message = diagnostic ? diagnostic->error : "it does not parse";
  spvDiagnosticDestroy(diagnostic);
  if (result != SPV_SUCCESS)
    return malformed(message);
  return instructions;
}

llvm::Error malformed(const llvm::Twine &how) {
  return llvm::createStringError("the binary is malformed: " + how);
}

llvm::Error lacks(const llvm::Twine &what) {
  return llvm::make_error<machine::Lack>(what);
}

} // namespace phifuzz::spirv
