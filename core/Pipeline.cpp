#include "core/Pipeline.h"

#include "core/Errors.h"
#include "core/Limits.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace phifuzz {
namespace {

/// The position of the first of `stops` that is outside quotes and brackets.
size_t findUnnested(StringRef text, StringRef stops) {
  unsigned depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    char c = text[i];
    if (depth == 0 && stops.contains(c))
      return i;
    if (c == '"' || c == '\'') {
      i = text.find(c, i + 1);
      if (i == StringRef::npos)
        break;
    } else if (c == '{' || c == '(') {
      ++depth;
    } else if ((c == '}' || c == ')') && depth > 0) {
      --depth;
    }
  }
  return StringRef::npos;
}

std::vector<std::string> splitOptions(StringRef text) {
  std::vector<std::string> options;
  while (!(text = text.ltrim()).empty()) {
    size_t end = findUnnested(text, " \t\r\n");
    options.push_back(text.take_front(end).str());
    text = text.substr(end);
  }
  return options;
}

/// Options count too, since they may hold pipelines.
bool nestsTooDeep(StringRef text) {
  unsigned depth = 0;
  return llvm::any_of(text, [&](char c) {
    depth += c == '(' || c == '{';
    depth -= depth > 0 && (c == ')' || c == '}');
    return depth > maxPipelineNesting;
  });
}

} // namespace

llvm::Expected<Pipeline> parsePipeline(StringRef text) {
  auto malformed = [text](const char *cause) {
    return badInput("the pipeline '" + text + "' " + cause);
  };
  if (nestsTooDeep(text))
    return badInput("the pipeline nests deeper than the limit of " +
                    llvm::Twine(maxPipelineNesting));
  Pipeline steps;
  std::vector<std::string> anchors;
  StringRef rest = text.trim();
  // Whether all passes stand in one anchor that is the top module itself.
  bool inTopAnchor = llvm::is_contained({"builtin.module", "any"},
                                        rest.split('(').first.rtrim()) &&
                     rest.contains('(');

  while (!(rest = rest.ltrim()).empty()) {
    size_t end = rest.find_first_of(",(){}");
    StringRef name = rest.take_front(end).rtrim();
    rest = rest.substr(end);
    if (rest.consume_front("(")) {
      if (name.empty())
        return malformed("has a '(' without an op's name");
      anchors.push_back(name.str());
      continue;
    }
    if (!name.empty())
      steps.push_back({anchors, name.str(), {}});
    if (steps.size() > maxPasses)
      return badInput("the pipeline has more passes than the limit of " +
                      llvm::Twine(maxPasses));
    if (rest.consume_front("{")) {
      size_t close = findUnnested(rest, "}");
      if (name.empty() || close == StringRef::npos)
        return malformed("has options that are not of the form pass{...}");
      steps.back().options = splitOptions(rest.take_front(close));
      rest = rest.drop_front(close + 1).ltrim();
    }
    while (rest.consume_front(")")) {
      rest = rest.ltrim();
      if (anchors.empty())
        return malformed("goes on after its last ')'");
      anchors.pop_back();
    }
    inTopAnchor &= !anchors.empty() || rest.empty();
    if (!rest.empty() && !rest.consume_front(","))
      return malformed("lacks a ',' between two passes");
  }
  if (!anchors.empty())
    return malformed("lacks a ')'");
  if (inTopAnchor)
    for (PassStep &step : steps)
      step.anchors.erase(step.anchors.begin());
  return steps;
}

std::string formatPasses(llvm::ArrayRef<PassStep> steps) {
  std::string text;
  llvm::ArrayRef<std::string> open;
  for (const PassStep &step : steps) {
    size_t shared =
        std::ranges::mismatch(open, step.anchors).in1 - open.begin();
    text.append(open.size() - shared, ')');
    if (!text.empty())
      text += ',';
    open = step.anchors;
    for (const std::string &anchor : open.drop_front(shared))
      text += anchor + '(';
    text += step.name;
    if (!step.options.empty())
      text += '{' + llvm::join(step.options, " ") + '}';
  }
  return text.append(open.size(), ')');
}

std::string formatPipeline(llvm::ArrayRef<PassStep> steps) {
  return "builtin.module(" + formatPasses(steps) + ")";
}

} // namespace phifuzz
