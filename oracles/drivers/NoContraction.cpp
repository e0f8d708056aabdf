#include "oracles/drivers/NoContraction.h"

#include "runner/job/Words.h"

#include "llvm/ADT/STLExtras.h"

#include <set>

using spv::Op;

namespace phifuzz {
namespace {

constexpr Op floatArithmetic[] = {Op::OpFNegate,
                                  Op::OpFAdd,
                                  Op::OpFSub,
                                  Op::OpFMul,
                                  Op::OpFDiv,
                                  Op::OpFRem,
                                  Op::OpFMod,
                                  Op::OpVectorTimesScalar,
                                  Op::OpMatrixTimesScalar,
                                  Op::OpVectorTimesMatrix,
                                  Op::OpMatrixTimesVector,
                                  Op::OpMatrixTimesMatrix,
                                  Op::OpOuterProduct,
                                  Op::OpDot};

/// Decorations stand last before the types, and a module's first type is one
/// that needs no other.
bool startsTypes(Op opcode) {
  return opcode >= Op::OpTypeVoid && opcode <= Op::OpTypeForwardPointer;
}

} // namespace

void forbidContraction(std::vector<uint32_t> &words) {
  constexpr auto noContraction =
      static_cast<uint32_t>(spv::Decoration::NoContraction);
  std::set<uint32_t> decorated;
  std::vector<uint32_t> decorations;
  const uint32_t *firstType = nullptr;
  for (job::RawInstruction inst : job::splitInstructions(words)) {
    // Only a shader may have the decoration.
    if (inst.opcode() == Op::OpMemoryModel &&
        spv::MemoryModel(inst[2]) == spv::MemoryModel::OpenCL)
      return;
    if (inst.opcode() == Op::OpDecorate && inst[2] == noContraction)
      decorated.insert(inst[1]);
    else if (!firstType && startsTypes(inst.opcode()))
      firstType = inst.words.data();
    else if (llvm::is_contained(floatArithmetic, inst.opcode()) &&
             !decorated.contains(inst[2]))
      decorations.insert(decorations.end(), {job::firstWord(Op::OpDecorate, 3),
                                             inst[2], noContraction});
  }
  if (firstType)
    words.insert(words.begin() + (firstType - words.data()),
                 decorations.begin(), decorations.end());
}

} // namespace phifuzz
