#pragma once

#include <spirv/unified1/spirv.hpp11>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

/// Reads a SPIR-V binary without knowing its grammar, so without SPIRV-Tools.
namespace phifuzz::job {

constexpr size_t headerWords = 5;

/// The words of one instruction, the first included.
struct RawInstruction {
  std::span<const uint32_t> words;

  spv::Op opcode() const {
    return static_cast<spv::Op>(words[0] & spv::OpCodeMask);
  }
  /// Zero past the end.
  uint32_t operator[](size_t index) const {
    return index < words.size() ? words[index] : 0;
  }
  /// The literal string that starts at a word.
  std::string stringAt(size_t index) const;
};

/// The instructions after the header, up to the first that is cut short.
std::vector<RawInstruction> splitInstructions(std::span<const uint32_t> words);

/// The first word of an instruction of `size` words.
constexpr uint32_t firstWord(spv::Op opcode, uint32_t size) {
  return size << spv::WordCountShift | static_cast<uint32_t>(opcode);
}

/// A version as a binary's header holds it.
constexpr uint32_t spirvVersion(uint32_t major, uint32_t minor) {
  return major << 16 | minor << 8;
}

} // namespace phifuzz::job
