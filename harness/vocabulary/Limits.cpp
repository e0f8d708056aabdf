#include "harness/vocabulary/Limits.h"

#include "passes/Passes.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace phifuzz {
namespace {

bool isInName(char c) { return llvm::isAlnum(c) || c == '_' || c == '.'; }

/// The words of a program that may be the names of ops.
std::vector<StringRef> dottedWords(StringRef text) {
  std::vector<StringRef> words;
  for (size_t at = 0; at < text.size(); ++at) {
    StringRef word = text.substr(at).take_while(isInName);
    if (word.contains('.') && llvm::isAlpha(word.front()) &&
        (at == 0 || !StringRef("#!%@").contains(text[at - 1])))
      words.push_back(word);
    at += word.size();
  }
  llvm::sort(words);
  words.erase(llvm::unique(words), words.end());
  return words;
}

bool lacks(Toolchain &toolchain, StringRef feature, bool isCommon) {
  auto [subject, detail] = feature.split('/');
  const PassRow *row = findPass(subject);
  if (!row || row->isInScript())
    return subject.contains('.') && !toolchain.hasOps(subject);
  PassStep step{.name = subject.str()};
  Provider ofPass = toolchain.providerOf(step);
  // An option that only the lender has would take the pass from the tool.
  if (llvm::any_of(row->options,
                   [&](const PassOption &option) {
                     return option.name == detail.split('=').first;
                   }) &&
      !detail.empty()) {
    step.options.push_back(detail.str());
    return toolchain.providerOf(step) != ofPass;
  }
  bool isForTests = subject.starts_with("test-") && row->phases != 0;
  return ofPass == Provider::Nobody ||
         (ofPass == Provider::Lender && (!isCommon || isForTests));
}

bool covers(Toolchain &toolchain, const Case &testCase) {
  return llvm::none_of(llvm::cantFail(parsePipeline(testCase.pipeline)),
                       [&](const PassStep &step) {
                         return toolchain.providerOf(step) == Provider::Nobody;
                       }) &&
         (toolchain.traits.runsInProcess ||
          toolchain.hasOps(dottedWords(testCase.program)));
}

} // namespace

void limitTo(Toolchain &toolchain, Vocabulary &vocabulary) {
  // Each question alone would take a process.
  std::vector<StringRef> rows;
  for (const PassRow &row : allPasses())
    if (row.isInScript())
      rows.push_back(row.name);
  toolchain.hasOps(rows);

  auto answers = std::make_shared<std::array<llvm::StringMap<bool>, 2>>();
  vocabulary.lacks = [&toolchain, answers](StringRef feature, bool isCommon) {
    auto [answer, isNew] = (*answers)[isCommon].try_emplace(feature);
    if (isNew)
      answer->second = lacks(toolchain, feature, isCommon);
    return answer->second;
  };
  vocabulary.covers = std::bind_front(covers, std::ref(toolchain));
}

} // namespace phifuzz
