#include "harness/input/CaseFile.h"

#include "core/CaseFormat.h"
#include "core/Errors.h"
#include "core/Files.h"
#include "core/Limits.h"
#include "harness/input/Nesting.h"
#include "harness/input/Sections.h"
#include "harness/input/lit/RunLines.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Regex.h"

using llvm::StringRef;

namespace phifuzz {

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

llvm::Expected<std::string> readTextFile(StringRef path) {
  llvm::Expected<std::string> text = readFile(path);
  if (text)
    text = normalizeText(*text, path);
  if (text)
    if (llvm::Error error = checkNesting(*text, path))
      return error;
  return text;
}

namespace {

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

/// Makes the cases of one file.
class Reader {
public:
  Reader(StringRef path, Pipelines pipelines)
      : path(path), pipelines(pipelines) {}

  llvm::Error read(StringRef contents);

  CaseFile result;

private:
  llvm::Error addOtherFile(const lit::Run &run);
  llvm::Error addCases(llvm::ArrayRef<Section> sections, const lit::Run &run);

  StringRef path;
  Pipelines pipelines;
  uint64_t expandedBytes = 0;
  /// The files whose sections with a `pipeline` directive have been added.
  llvm::StringSet<> filesSeen;
  bool hasDirective = false;
  bool lacksDirective = false;
};

llvm::Error Reader::addCases(llvm::ArrayRef<Section> sections,
                             const lit::Run &run) {
  for (const Section &section : sections)
    expandedBytes += section.firstLine + section.text.size();
  if (expandedBytes > maxExpandedBytes)
    return badInput(
        path +
        ": its sections and RUN lines make cases that together are larger "
        "than the limit of " +
        llvm::Twine(maxExpandedBytes >> 20) + " MiB");

  StringRef file = run.file.empty() ? path : run.file;
  bool isFirstRun = filesSeen.insert(file).second;
  // A directive at the top of the file holds for the sections that have none.
  std::string filePipeline;
  for (const Section &section : sections) {
    Case testCase;
    if (llvm::Error error =
            parseCase(section.padded(), file).moveInto(testCase))
      return error;
    if (!section.followsMarker)
      filePipeline = testCase.pipeline;
    if (testCase.pipeline.empty())
      testCase.pipeline = filePipeline;
    if (!hasCode(section.text) ||
        (expectsError(section.text) && testCase.invalid.empty()))
      continue;
    (testCase.pipeline.empty() ? lacksDirective : hasDirective) = true;
    if (!testCase.pipeline.empty() && !isFirstRun)
      continue;
    if (testCase.pipeline.empty())
      testCase.pipeline =
          run.pipeline ? *run.pipeline : reproducerPipeline(section.text);
    testCase.line = section.line();
    testCase.allowUnregistered |= run.allowUnregistered;
    result.cases.push_back(std::move(testCase));
  }
  return llvm::Error::success();
}

llvm::Error Reader::addOtherFile(const lit::Run &run) {
  std::string contents;
  if (llvm::Error error = readFile(run.file).moveInto(contents))
    return error;
  if (isBytecode(contents)) {
    lacksDirective = true;
    result.cases.push_back({.file = run.file,
                            .program = contents,
                            .pipeline = run.pipeline.value_or(""),
                            .allowUnregistered = run.allowUnregistered});
    return llvm::Error::success();
  }
  std::string text;
  if (llvm::Error error = normalizeText(contents, run.file).moveInto(text))
    return error;
  if (llvm::Error error = checkNesting(text, run.file))
    return error;
  return addCases(splitAsMlirOpt(text, run.splitMarker), run);
}

llvm::Error Reader::read(StringRef contents) {
  if (isBytecode(contents)) {
    result.cases = {{.file = path.str(), .program = contents.str()}};
    return llvm::Error::success();
  }
  std::string text;
  if (llvm::Error error = normalizeText(contents, path).moveInto(text))
    return error;
  if (llvm::Error error = checkNesting(text, path))
    return error;
  lit::RunLines lines;
  if (llvm::Error error = lit::readRunLines(text, path).moveInto(lines))
    return error;
  if (pipelines == Pipelines::Optional)
    llvm::erase_if(lines.runs,
                   [](const lit::Run &run) { return !run.file.empty(); });
  if (!hasCode(text) && llvm::all_of(lines.runs, [](const lit::Run &run) {
        return run.file.empty();
      }))
    return badInput(path + ":1: the file holds no program");

  for (const lit::Run &run : lines.runs)
    if (llvm::Error error =
            run.file.empty()
                ? addCases(splitAsMlirOpt(text, run.splitMarker), run)
                : addOtherFile(run))
      return error;
  if (lines.runs.empty())
    if (llvm::Error error = addCases(
            lines.splitMarker.empty() ? splitAtMarkerLines(text)
                                      : splitAsMlirOpt(text, lines.splitMarker),
            {.allowUnregistered = lines.allowUnregistered}))
      return error;

  bool hasRunLines = !lines.runs.empty() || !lines.omissions.empty();
  if (!hasDirective && !lacksDirective)
    result.omissions = {
        {Omission::Skipped, 1, "every section expects an error"}};
  if (pipelines == Pipelines::Optional || !hasRunLines)
    return llvm::Error::success();
  // The default pipeline is not what a test with RUN lines asks for.
  llvm::erase_if(result.cases, [](const Case &testCase) {
    return testCase.pipeline.empty();
  });
  if (hasDirective)
    result.omissions.push_back(
        {Omission::Skipped, 1,
         "the RUN lines, where a pipeline directive takes their place"});
  if (!lacksDirective)
    return llvm::Error::success();
  for (Omission &omission : lines.omissions) {
    if (omission.kind == Omission::Refused)
      omission.reason = "this RUN line cannot be followed: " + omission.reason +
                        "; name the passes with --pipeline";
    result.omissions.push_back(std::move(omission));
  }
  if (result.cases.empty() && result.omissions.empty())
    result.omissions = {{Omission::Refused, 1,
                         "--run-reproducer finds no pipeline in the file"}};
  return llvm::Error::success();
}

llvm::Expected<std::vector<Case>> allCasesOf(llvm::Expected<CaseFile> file,
                                             StringRef path) {
  if (!file)
    return file.takeError();
  for (const Omission &omission : file->omissions)
    if (omission.kind == Omission::Refused)
      return badInput(path + ":" + llvm::Twine(omission.line) + ": " +
                      omission.reason);
  return std::move(file->cases);
}

} // namespace

llvm::Expected<CaseFile> readCaseFile(StringRef contents, StringRef path,
                                      Pipelines pipelines) {
  Reader reader(path, pipelines);
  if (llvm::Error error = reader.read(contents))
    return error;
  return std::move(reader.result);
}

llvm::Expected<CaseFile> loadCaseFile(StringRef path, Pipelines pipelines) {
  llvm::Expected<std::string> contents = readFile(path);
  if (!contents)
    return contents.takeError();
  return readCaseFile(*contents, path, pipelines);
}

llvm::Expected<std::vector<Case>> readCases(StringRef contents,
                                            StringRef path) {
  return allCasesOf(readCaseFile(contents, path, Pipelines::Required), path);
}

llvm::Expected<std::vector<Case>> loadCases(StringRef path) {
  return allCasesOf(loadCaseFile(path, Pipelines::Required), path);
}

} // namespace phifuzz
