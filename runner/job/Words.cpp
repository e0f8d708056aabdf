#include "runner/job/Words.h"

#include <cstring>

namespace phifuzz::job {

std::string RawInstruction::stringAt(size_t index) const {
  if (index >= words.size())
    return {};
  std::span<const std::byte> bytes = std::as_bytes(words.subspan(index));
  const auto *text = reinterpret_cast<const char *>(bytes.data());
  return {text, strnlen(text, bytes.size())};
}

std::vector<RawInstruction> splitInstructions(std::span<const uint32_t> words) {
  std::vector<RawInstruction> instructions;
  for (size_t at = headerWords; at < words.size();) {
    size_t size = words[at] >> spv::WordCountShift;
    if (size == 0 || size > words.size() - at)
      break;
    instructions.push_back({words.subspan(at, size)});
    at += size;
  }
  return instructions;
}

} // namespace phifuzz::job
