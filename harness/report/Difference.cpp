#include "harness/report/Difference.h"

#include "harness/report/Escape.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Transforms/Utils/LongestCommonSequence.h"

using llvm::StringRef;

namespace phifuzz {
namespace {

/// One new op renumbers all that follow.
std::string withoutNames(StringRef line) {
  std::string kept;
  bool isInName = false;
  for (char letter : line.trim()) {
    isInName &= llvm::isAlnum(letter) || letter == '_';
    if (!isInName)
      kept += letter;
    isInName |= letter == '%' || letter == '^';
  }
  return kept;
}

struct Side {
  explicit Side(StringRef text) {
    text.split(lines, '\n');
    for (StringRef line : lines)
      keys.emplace_back(keys.size(), withoutNames(line));
    isShared.resize(lines.size());
  }

  std::string mark(StringRef tag) const {
    std::vector<std::string> marked;
    for (auto [line, shared] : llvm::zip(lines, isShared))
      marked.push_back(
          shared ? asMarkup(line)
                 : ("<" + tag + ">" + asMarkup(line) + "</" + tag + ">").str());
    return llvm::join(marked, "\n");
  }

  llvm::SmallVector<StringRef> lines;
  std::vector<std::pair<size_t, std::string>> keys;
  llvm::SmallVector<bool> isShared;
};

} // namespace

std::pair<std::string, std::string> markDifference(StringRef before,
                                                   StringRef after) {
  Side old(before), now(after);
  llvm::longestCommonSequence<size_t, std::string>(
      llvm::ArrayRef(old.keys), llvm::ArrayRef(now.keys), std::equal_to(),
      [&](size_t first, size_t second) {
        old.isShared[first] = now.isShared[second] = true;
      });
  return {old.mark("del"), now.mark("ins")};
}

} // namespace phifuzz
