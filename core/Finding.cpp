#include "core/Finding.h"

namespace phifuzz {

static constexpr std::array kindNames = {
    "wrong-result", "invalid-ir", "invalid-spirv",    "crash",
    "hang",         "round-trip", "broken-invariant", "accepts-invalid"};

llvm::StringRef nameOf(Kind kind) {
  return kindNames[static_cast<size_t>(kind)];
}

llvm::StringRef nameOf(Verdict verdict) {
  constexpr std::array names = {"ok", "finding", "refused", "inconclusive"};
  return names[static_cast<size_t>(verdict)];
}

std::optional<Kind> parseKind(llvm::StringRef name) {
  for (size_t i = 0; i < kindNames.size(); ++i)
    if (name.equals_insensitive(kindNames[i]))
      return static_cast<Kind>(i);
  return std::nullopt;
}

} // namespace phifuzz
