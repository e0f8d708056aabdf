#include "harness/coverage/Disassembly.h"

#include "core/Errors.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrAnalysis.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;

namespace phifuzz {
namespace {

/// One pass over the code. A block begins at the target of a direct jump or
/// call, and after a branch, a return or a trap. The latter covers the targets
/// of jump tables, and functions that are only called through pointers.
Expected<std::vector<uint32_t>> sweep(ArrayRef<uint8_t> code,
                                      const MCDisassembler &disassembler,
                                      const MCInstrInfo &opcodes,
                                      const MCInstrAnalysis &analysis) {
  BitVector starts(code.size());
  BitVector leaders(code.size());
  bool begins = true;
  for (uint64_t offset = 0, size = 0; offset < code.size(); offset += size) {
    MCInst instruction;
    if (disassembler.getInstruction(instruction, size, code.drop_front(offset),
                                    offset, nulls()) != MCDisassembler::Success)
      return broken("its code holds bytes that are no instruction");
    StringRef name = opcodes.getName(instruction.getOpcode());
    if (name == "INT3") {
      begins = true;
      continue;
    }
    starts.set(offset);
    if (name.starts_with("NOOP") || name == "DATA16_PREFIX")
      continue;
    if (begins)
      leaders.set(offset);
    bool isBranch = analysis.isBranch(instruction);
    begins = isBranch || analysis.isReturn(instruction) || name == "TRAP";
    if (uint64_t target = 0;
        (isBranch || analysis.isCall(instruction)) &&
        analysis.evaluateBranch(instruction, offset, size, target) &&
        target < code.size())
      leaders.set(target);
  }
  leaders &= starts;
  return std::vector<uint32_t>(leaders.set_bits_begin(),
                               leaders.set_bits_end());
}

} // namespace

Expected<std::vector<uint32_t>>
findBlocks(ArrayRef<uint8_t> code,
           ArrayRef<std::pair<uint64_t, uint64_t>> functions) {
  InitializeNativeTarget();
  InitializeNativeTargetDisassembler();
  Triple triple("x86_64-unknown-linux-gnu");
  std::string problem;
  const Target *target = TargetRegistry::lookupTarget(triple, problem);
  if (!target)
    return broken("breakpoints need an x86-64 machine");
  std::unique_ptr<MCRegisterInfo> registers(target->createMCRegInfo(triple));
  MCTargetOptions options;
  std::unique_ptr<MCAsmInfo> syntax(
      target->createMCAsmInfo(*registers, triple, options));
  std::unique_ptr<MCSubtargetInfo> processor(
      target->createMCSubtargetInfo(triple, "", ""));
  std::unique_ptr<MCInstrInfo> opcodes(target->createMCInstrInfo());
  MCContext context(triple, syntax.get(), registers.get(), processor.get());
  std::unique_ptr<MCDisassembler> disassembler(
      target->createMCDisassembler(*processor, context));
  std::unique_ptr<MCInstrAnalysis> analysis(
      target->createMCInstrAnalysis(opcodes.get()));
  if (!disassembler || !analysis)
    return broken("this LLVM has no disassembler");
  if (functions.empty())
    return sweep(code, *disassembler, *opcodes, *analysis);
  std::vector<uint32_t> blocks;
  for (auto [start, size] : functions)
    if (auto own =
            expectedToOptional(sweep(code.drop_front(start).take_front(size),
                                     *disassembler, *opcodes, *analysis)))
      for (uint32_t offset : *own)
        blocks.push_back(start + offset);
  sort(blocks);
  blocks.erase(unique(blocks), blocks.end());
  return blocks;
}

} // namespace phifuzz
