// Faults in the words that the serializer writes.

#include "harness/faults/Tables.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

#include <spirv-tools/libspirv.hpp>
#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.hpp>

using mlir::Operation;

namespace phifuzz::faults {
namespace {

using Words = std::vector<uint32_t>;

/// An instruction, in place in its binary.
struct Instruction {
  spv::Op opcode;
  llvm::MutableArrayRef<uint32_t> operands;
  /// The label of the block that it lies in.
  uint32_t block;
};

} // namespace

static std::vector<Instruction> instructionsOf(Words &words) {
  constexpr size_t headerSize = 5;
  std::vector<Instruction> all;
  uint32_t block = 0;
  for (auto rest = llvm::MutableArrayRef(words).drop_front(headerSize);
       !rest.empty();) {
    auto opcode = static_cast<spv::Op>(rest[0] & spv::OpCodeMask);
    size_t size = rest[0] >> spv::WordCountShift;
    if (opcode == spv::OpLabel)
      block = rest[1];
    all.push_back({opcode, rest.slice(1, size - 1), block});
    rest = rest.drop_front(size);
  }
  return all;
}

static std::vector<Instruction> instructionsOf(Words &words, spv::Op opcode) {
  std::vector<Instruction> all = instructionsOf(words);
  std::erase_if(all, [&](const Instruction &i) { return i.opcode != opcode; });
  return all;
}

/// After its type and its id, a phi lists pairs of a value and a parent.
constexpr size_t firstValue = 2;
constexpr size_t firstParent = 3;

/// The serializer takes a loop to be entered from the start of the IR block
/// that holds it. That is wrong only if another construct comes before it
/// there.
static void enterLoopsFromEnclosingBlock(Operation *, Words &words) {
  llvm::DenseMap<uint32_t, uint32_t> enteredFrom;
  llvm::DenseMap<uint32_t, uint32_t> headerOfMerge;
  llvm::DenseMap<uint32_t, uint32_t> entryOfLoop;
  for (const Instruction &i : instructionsOf(words)) {
    if (i.opcode == spv::OpBranch)
      enteredFrom.try_emplace(i.operands[0], i.block);
    if (i.opcode == spv::OpLoopMerge || i.opcode == spv::OpSelectionMerge)
      headerOfMerge[i.operands[0]] = i.block;
    if (i.opcode == spv::OpLoopMerge)
      entryOfLoop[i.block] = enteredFrom.lookup(i.block);
  }
  for (const Instruction &phi : instructionsOf(words, spv::OpPhi))
    for (size_t i = firstParent; i < phi.operands.size(); i += 2) {
      uint32_t &parent = phi.operands[i];
      if (parent != entryOfLoop.lookup(phi.block))
        continue;
      while (uint32_t header = headerOfMerge.lookup(parent))
        parent = enteredFrom.lookup(header);
    }
}

static void exchangeParents(Operation *, Words &words) {
  spvtools::SpirvTools tools(SPV_ENV_UNIVERSAL_1_6);
  tools.SetMessageConsumer([](auto...) {});
  for (const Instruction &phi : instructionsOf(words, spv::OpPhi)) {
    auto operands = phi.operands;
    if (operands.size() <= firstParent + 2 ||
        operands[firstValue] == operands[firstValue + 2])
      continue;
    std::swap(operands[firstParent], operands[firstParent + 2]);
    if (tools.Validate(words))
      return;
    std::swap(operands[firstParent], operands[firstParent + 2]);
  }
}

/// As if a block's phis were assigned one after the other, not all at once.
static void assignPhisInTurn(Operation *, Words &words) {
  llvm::DenseMap<uint32_t, Instruction> earlier;
  for (const Instruction &phi : instructionsOf(words, spv::OpPhi)) {
    for (size_t i = firstValue; i < phi.operands.size(); i += 2)
      if (auto source = earlier.find(phi.operands[i]);
          source != earlier.end() && source->second.block == phi.block)
        phi.operands[i] = source->second.operands[i];
    earlier.try_emplace(phi.operands[1], phi);
  }
}

static void orderTargetsByWeight(Operation *, Words &words) {
  for (const Instruction &branch :
       instructionsOf(words, spv::OpBranchConditional))
    if (branch.operands.size() == 5 && branch.operands[3] > branch.operands[4])
      std::swap(branch.operands[1], branch.operands[2]);
}

static void shiftCaseLiterals(Operation *, Words &words) {
  for (const Instruction &branch : instructionsOf(words, spv::OpSwitch))
    for (size_t i = 2; i < branch.operands.size(); i += 2)
      ++branch.operands[i];
}

static void putHighWordFirst(Operation *, Words &words) {
  for (const Instruction &constant : instructionsOf(words, spv::OpConstant))
    if (constant.operands.size() == 4)
      std::swap(constant.operands[2], constant.operands[3]);
}

static void roundFloatConstants(Operation *, Words &words) {
  constexpr uint32_t bitsBeyondHalf = 0x1fff;
  for (const Instruction &type : instructionsOf(words, spv::OpTypeFloat))
    for (const Instruction &constant : instructionsOf(words, spv::OpConstant))
      if (type.operands[1] == 32 && constant.operands[0] == type.operands[0])
        constant.operands[2] &= ~bitsBeyondHalf;
}

static void reverseConstituents(Operation *, Words &words) {
  for (const Instruction &constant :
       instructionsOf(words, spv::OpConstantComposite))
    std::ranges::reverse(constant.operands.drop_front(2));
}

static void misnumberExtendedOps(Operation *, Words &words) {
  for (const Instruction &call : instructionsOf(words, spv::OpExtInst))
    if (uint32_t &number = call.operands[3]; number == GLSLstd450SMin ||
                                             number == GLSLstd450SMax ||
                                             number == GLSLstd450SClamp)
      --number;
}

static void zeroSpecDefaults(Operation *, Words &words) {
  for (const Instruction &constant : instructionsOf(words, spv::OpSpecConstant))
    constant.operands[2] = 0;
}

static constexpr Fault inSerializer(llvm::StringRef name,
                                    llvm::StringRef description,
                                    void (*corrupt)(Operation *, Words &)) {
  return {.name = name,
          .description = description,
          .pass = "serialize",
          .generator = "cfg",
          .serialized = corrupt};
}

llvm::ArrayRef<Fault> faultsOfVulkan() {
  static constexpr Fault table[] = {
      inSerializer("phi-parent",
                   "a loop that follows another construct names the enclosing "
                   "block as its phis' parent",
                   enterLoopsFromEnclosingBlock),
      inSerializer("phi-swap",
                   "two parents of a phi change places, and the binary still "
                   "validates",
                   exchangeParents),
      inSerializer("phi-in-turn",
                   "a loop's phi that reads another sees its new value",
                   assignPhisInTurn),
      inSerializer("weights-swap-targets",
                   "a branch's targets are sorted by their weights",
                   orderTargetsByWeight),
      inSerializer("case-off-by-one", "a switch's literals are one too high",
                   shiftCaseLiterals),
      inSerializer("high-word-first",
                   "the two words of a 64-bit constant change places",
                   putHighWordFirst),
      inSerializer("float-constant-rounded",
                   "an f32 constant keeps only the precision of f16",
                   roundFloatConstants),
      inSerializer("constituents-reversed",
                   "a composite constant is written back to front",
                   reverseConstituents),
      inSerializer(
          "extended-op-number",
          "GLSL's signed minimum, maximum and clamp get the numbers of "
          "the unsigned ones",
          misnumberExtendedOps),
      inSerializer("spec-default-lost",
                   "a specialization constant's default is written as zero",
                   zeroSpecDefaults),
  };
  return table;
}

} // namespace phifuzz::faults
