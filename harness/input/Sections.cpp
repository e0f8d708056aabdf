#include "harness/input/Sections.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace phifuzz {

/// Ends the last section at `marker`, which lies within it.
static void cut(std::vector<Section> &sections, StringRef marker) {
  Section &last = sections.back();
  StringRef rest = last.text.substr(marker.end() - last.text.begin());
  last.text = last.text.take_front(marker.begin() - last.text.begin());
  unsigned line = last.firstLine + last.text.count('\n');
  sections.push_back({line, rest, true});
}

unsigned Section::line() const {
  return firstLine + (followsMarker && !hasCode(text.split('\n').first));
}

// `mlir::splitAndProcessBuffer` would print its warnings on our stderr. A test
// holds this function to it.
std::vector<Section> splitAsMlirOpt(StringRef text, StringRef marker) {
  std::vector<Section> sections{{1, text}};
  if (marker.size() < shortestSplitMarker)
    return sections;
  StringRef stem = marker.drop_back(shortestSplitMarker - 1);
  StringRef ending = marker.substr(stem.size());
  for (StringRef piece : llvm::drop_begin(llvm::split(text, stem)))
    if (piece.consume_front(ending) && !piece.empty() && piece.front() != '0')
      cut(sections, {piece.data() - marker.size(), marker.size()});
  return sections;
}

std::vector<Section> splitAtMarkerLines(StringRef text) {
  std::vector<Section> sections{{1, text}};
  for (StringRef line : llvm::split(text, '\n')) {
    line = line.ltrim();
    if (line.starts_with(defaultSplitMarker) &&
        !hasCode(line.substr(defaultSplitMarker.size())))
      cut(sections, line.take_front(defaultSplitMarker.size()));
  }
  return sections;
}

bool hasCode(StringRef text) {
  return llvm::any_of(llvm::split(text, '\n'), [](StringRef line) {
    return !line.split("//").first.trim().empty();
  });
}

} // namespace phifuzz
