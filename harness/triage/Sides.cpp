#include "harness/triage/Sides.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace phifuzz {

static std::vector<std::string> stepsOf(const Toolchain &toolchain,
                                        StringRef pipeline, bool serializes,
                                        bool areLent) {
  Pipeline steps =
      llvm::expectedToOptional(parsePipeline(pipeline)).value_or(Pipeline());
  if (serializes)
    steps.push_back({.name = stage::serialize.str()});
  std::vector<std::string> names;
  for (const PassStep &step : steps)
    if ((toolchain.providerOf(step) == Provider::Lender) == areLent &&
        !llvm::is_contained(names, step.name))
      names.push_back(step.name);
  return names;
}

std::vector<std::string> borrowedSteps(const Toolchain &toolchain,
                                       StringRef pipeline, bool serializes) {
  return stepsOf(toolchain, pipeline, serializes, /*areLent=*/true);
}

void noteSides(const Toolchain &toolchain, const Case &testCase,
               Finding &finding) {
  bool serializes = StringRef(testCase.pipeline).contains("spirv-update-vce") ||
                    StringRef(testCase.program).contains("spirv.module");
  std::vector<std::string> lent =
      borrowedSteps(toolchain, testCase.pipeline, serializes);
  std::vector<std::string> own =
      stepsOf(toolchain, testCase.pipeline, serializes, /*areLent=*/false);
  // A tool without a translator borrows so often that silence would not tell.
  if (lent.empty() && borrowedSteps(toolchain, "", true).empty())
    return;
  bool isLendersFault = llvm::is_contained(lent, finding.pass);
  own.insert(own.begin(), stage::parse.str());
  finding.evidence.push_back(
      {"tool", toolchain.name() + " ran " + llvm::join(own, ", ")});
  finding.evidence.push_back(
      {"linked",
       lent.empty()
           ? "ran nothing"
           : "ran " + llvm::join(lent, ", ") + ", which the tool lacks" +
                 (isLendersFault ? "; the bug is the linked MLIR's" : "")});
}

} // namespace phifuzz
