#include "harness/input/CaseFile.h"

#include "core/CaseFormat.h"
#include "core/Errors.h"
#include "core/Files.h"
#include "core/Limits.h"
#include "harness/input/Nesting.h"
#include "harness/input/RunLines.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Regex.h"

using llvm::StringRef;

namespace phifuzz {
namespace {

/// UTF-8 with plain line ends, whatever the editor saved.
llvm::Expected<std::string> normalizeText(StringRef contents, StringRef path) {
  std::string converted;
  if (llvm::ArrayRef<char> bytes(contents.data(), contents.size());
      llvm::hasUTF16ByteOrderMark(bytes)) {
    if (!llvm::convertUTF16ToUTF8String(bytes, converted))
      return badInput(path + ":1: the file is not valid UTF-16");
    contents = converted;
  }
  contents.consume_front("\xef\xbb\xbf");
  if (size_t at = contents.find('\0'); at != StringRef::npos)
    return badInput(path + ":" +
                    llvm::Twine(contents.take_front(at).count('\n') + 1) +
                    ": the file is neither MLIR text nor MLIR bytecode");
  std::string text = llvm::join(llvm::split(contents, "\r\n"), "\n");
  std::ranges::replace(text, '\r', '\n');
  return text;
}

struct Section {
  /// With empty lines for the sections before it.
  std::string padded() const {
    return std::string(line - 1, '\n') + text.str();
  }

  unsigned line;
  StringRef text;
};

std::vector<Section> splitSections(StringRef text) {
  std::vector<Section> sections{{1, text}};
  unsigned number = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    ++number;
    if (line.trim() != "// -----")
      continue;
    StringRef &last = sections.back().text;
    last = last.take_front(line.begin() - last.begin());
    sections.push_back(
        {number + 1, text.substr(line.end() - text.begin() + 1)});
  }
  return sections;
}

llvm::Error checkExpansion(StringRef text, llvm::ArrayRef<Section> sections,
                           llvm::ArrayRef<RunLine> runs, StringRef path) {
  uint64_t padding = 0;
  for (const Section &section : sections)
    padding += section.line;
  uint64_t bytes = 0;
  for (const RunLine &run : runs)
    bytes += text.size() + (run.splitsInput ? padding : 0);
  if (bytes <= maxExpandedBytes)
    return llvm::Error::success();
  return badInput(path +
                  ": its sections and RUN lines make cases that together are "
                  "larger than the limit of " +
                  llvm::Twine(maxExpandedBytes >> 20) + " MiB");
}

bool hasCode(StringRef text) {
  return llvm::any_of(llvm::split(text, '\n'), [](StringRef line) {
    return !line.split("//").first.trim().empty();
  });
}

bool expectsError(StringRef text) {
  return llvm::Regex("//.*expected-error(-re)? *(@[^{]*)?\\{\\{",
                     llvm::Regex::Newline)
      .match(text);
}

/// The pipeline in the trailer that `--mlir-pass-pipeline-crash-reproducer`
/// writes.
std::string reproducerPipeline(StringRef text) {
  StringRef rest = text.rsplit("{-#").second.split("mlir_reproducer").second;
  rest = rest.split("pipeline:").second.split('"').second;
  std::string pipeline;
  while (!rest.empty() && rest.front() != '"') {
    uint8_t escaped = 0;
    if (rest.consume_front("\\") && rest.size() > 1 &&
        llvm::tryGetHexFromNibbles(rest[0], rest[1], escaped)) {
      pipeline += static_cast<char>(escaped);
      rest = rest.drop_front(2);
    } else {
      pipeline += rest.take_front();
      rest = rest.substr(1);
    }
  }
  return pipeline;
}

} // namespace

llvm::Expected<std::vector<Case>> readCases(StringRef contents,
                                            StringRef path) {
  if (isBytecode(contents))
    return std::vector{Case{.file = path.str(), .program = contents.str()}};
  std::string text;
  if (llvm::Error error = normalizeText(contents, path).moveInto(text))
    return error;
  if (!hasCode(text))
    return badInput(path + ":1: the file holds no program");
  if (llvm::Error error = checkNesting(text, path))
    return error;

  std::vector<RunLine> runs;
  if (llvm::Error error = readRunLines(text, path).moveInto(runs))
    return error;
  if (runs.empty())
    runs.push_back({.splitsInput = true});
  const std::vector<Section> whole = {{1, text}};
  const std::vector<Section> sections = splitSections(text);
  if (llvm::Error error = checkExpansion(text, sections, runs, path))
    return error;

  std::vector<Case> cases;
  // A directive at the top of the file holds for the sections that have none.
  std::string filePipeline;
  auto addCases = [&](const RunLine &run, bool isFirstRun) -> llvm::Error {
    for (const Section &section : run.splitsInput ? sections : whole) {
      Case testCase;
      if (llvm::Error error =
              parseCase(section.padded(), path).moveInto(testCase))
        return error;
      if (section.line == 1)
        filePipeline = testCase.pipeline;
      if (testCase.pipeline.empty())
        testCase.pipeline = filePipeline;
      if (!hasCode(section.text) ||
          (expectsError(section.text) && testCase.invalid.empty()) ||
          (!testCase.pipeline.empty() && !isFirstRun))
        continue;
      if (testCase.pipeline.empty())
        testCase.pipeline = run.pipeline.empty()
                                ? reproducerPipeline(section.text)
                                : run.pipeline;
      testCase.line = section.line;
      testCase.allowUnregistered |= run.allowUnregistered;
      cases.push_back(std::move(testCase));
    }
    return llvm::Error::success();
  };

  for (const RunLine &run : runs)
    if (llvm::Error error = addCases(run, &run == &runs.front()))
      return error;
  return cases;
}

llvm::Expected<std::vector<Case>> loadCases(StringRef path) {
  llvm::Expected<std::string> contents = readFile(path);
  if (!contents)
    return contents.takeError();
  return readCases(*contents, path);
}

} // namespace phifuzz
