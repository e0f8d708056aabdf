#include "core/Finding.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz {

static constexpr std::array kindNames = {
    "wrong-result", "invalid-ir", "invalid-spirv",    "crash",
    "hang",         "round-trip", "broken-invariant", "accepts-invalid",
    "compile-error"};

llvm::StringRef nameOf(Kind kind) {
  return kindNames[static_cast<size_t>(kind)];
}

llvm::StringRef nameOf(Verdict verdict) {
  constexpr std::array names = {"ok", "finding", "refused", "inconclusive"};
  return names[static_cast<size_t>(verdict)];
}

static constexpr std::array symptomNames = {"",
                                            "wrong-number",
                                            "sign-of-zero",
                                            "wrong-shape",
                                            "undefined-value",
                                            "poison",
                                            "undecided-value",
                                            "division-by-zero",
                                            "race",
                                            "undefined-behaviour",
                                            "lost-effect",
                                            "wrong-effect",
                                            "endless",
                                            "bad-memory",
                                            "after-invalid-ir",
                                            "after-undefined-program"};
static_assert(symptomNames.size() ==
              static_cast<size_t>(Symptom::AfterUndefinedProgram) + 1);

llvm::StringRef nameOf(Symptom symptom) {
  return symptomNames[static_cast<size_t>(symptom)];
}

std::optional<Symptom> parseSymptom(llvm::StringRef name) {
  const auto *found = llvm::find(symptomNames, name);
  if (found == symptomNames.end())
    return std::nullopt;
  return static_cast<Symptom>(found - symptomNames.begin());
}

std::optional<Kind> parseKind(llvm::StringRef name) {
  for (size_t i = 0; i < kindNames.size(); ++i)
    if (name.equals_insensitive(kindNames[i]))
      return static_cast<Kind>(i);
  return std::nullopt;
}

} // namespace phifuzz
