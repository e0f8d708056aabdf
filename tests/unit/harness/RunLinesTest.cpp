#include "core/Errors.h"
#include "generators/Choices.h"
#include "harness/compile/Ir.h"
#include "harness/input/CaseFile.h"
#include "harness/input/Sections.h"

#include "mlir/IR/MLIRContext.h"
#include "mlir/Support/ToolUtilities.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/MemoryBuffer.h"

#include <gmock/gmock.h>

using namespace phifuzz;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

namespace {

/// The passes of each case, and then the omissions, of a test with these lines
/// of comment.
std::vector<std::string> readingOf(const std::string &comment,
                                   Pipelines pipelines = Pipelines::Required,
                                   const char *path = "/tests/a.mlir") {
  static const auto context = createContext();
  std::string text;
  for (llvm::StringRef line : llvm::split(comment, '\n'))
    text += "// " + line.str() + '\n';
  CaseFile file =
      llvm::cantFail(readCaseFile(text + "module {}\n", path, pipelines));
  std::vector<std::string> described;
  for (llvm::StringRef passes :
       llvm::map_range(file.cases, std::mem_fn(&Case::pipeline))) {
    if (passes.consume_front("builtin.module("))
      passes = passes.drop_back();
    described.push_back(passes.str());
  }
  for (const auto &[kind, line, reason] : file.omissions)
    described.push_back((kind == Omission::Refused ? "refused " : "skipped ") +
                        std::to_string(line) + ": " + reason);
  return described;
}

TEST(RunLines, TheFileIsFollowedIntoTheTool) {
  for (const char *line : {
           "RUN: cat %s | mlir-opt -cse | FileCheck %s",
           "RUN: cat < %s | tee %t | mlir-opt - -cse",
           "RUN: mlir-opt -cse <%s 2>&1 | FileCheck %s",
           "RUN: env -u A B=1 mlir-opt \"%s\" -cse",
           "RUN: A=1 timeout 20 /bin/my-opt %/s -cse",
           "RUN: rm -f %t && mlir-opt %S/a.mlir -cse > %t; FileCheck %s < %t",
           "RUN: cp %s %t.in\nRUN: mlir-opt -cse -- %t.in || true",
           "RUN: not not mlir-opt %{s:real} --debug-only x -o %t -cse",
           "RUN: mlir-opt %s \\  \nsome words\nRUN: -cse",
           "COM: RUN: mlir-opt %s -cse\nEND.\nRUN: mlir-opt %s -sccp",
           "RUN: %if true %{ mlir-opt %s -cse %} %else %{ mlir-opt %s %}",
       })
    EXPECT_THAT(readingOf(line), ElementsAre("cse")) << line;
}

TEST(RunLines, EachStepIsChecked) {
  EXPECT_THAT(readingOf("RUN: mlir-opt %s -cse && mlir-opt %s -sccp"),
              ElementsAre("cse", "sccp"));
  EXPECT_THAT(readingOf("RUN: mlir-opt %s -cse -o %t\n"
                        "RUN: mlir-opt %t -sccp > %t.2\n"
                        "RUN: cat %t.2 | mlir-opt -inline | mlir-opt -cse"),
              ElementsAre("cse", "cse,sccp", "cse,sccp,inline,cse"));
}

TEST(RunLines, EachSetOfFeaturesIsChecked) {
  EXPECT_THAT(readingOf("RUN: mlir-opt %s %if a && !b %{ -cse %} %else %{ \\\n"
                        "RUN: %if (b || a) %{ -sccp %} %} %if b %{ -inline %}"),
              testing::UnorderedElementsAre("", "cse", "sccp,inline"));
}

TEST(RunLines, PathsAreSpelledOut) {
  const char *line = "RUN: mlir-opt %s -load=paths=%p/x.mlir,%S/100%%s.mlir";
  EXPECT_THAT(readingOf(line),
              ElementsAre("load{paths=/tests/x.mlir,/tests/100%s.mlir}"));
  EXPECT_THAT(readingOf(line, Pipelines::Required, "/a b/a.mlir"),
              ElementsAre("load{paths=\"/a b/x.mlir,/a b/100%s.mlir\"}"));
}

TEST(RunLines, APassIsNotTakenForAFlagOfTheTool) {
  EXPECT_THAT(readingOf("RUN: mlir-opt %s -verify-shapes -load-store-elim "
                        "-debug-strip -mlir-print-ir-after cse -verify-each=0"),
              ElementsAre("verify-shapes,load-store-elim,debug-strip"));
}

TEST(RunLines, TheRestIsRefusedByName) {
  const std::pair<const char *, const char *> lines[] = {
      {"sed s/a/b/ %s | mlir-opt -cse", "the output of 'sed'"},
      {"cat %s %s | mlir-opt -cse", "the output of 'cat'"},
      {"cp %s %t && sed -i 1d %t && mlir-opt %t -cse", "'sed'"},
      {"split-file %s %t && mlir-opt %t/a.mlir -cse", "'%t/a.mlir'"},
      {"mlir-opt -cse", "standard input"},
      {"mlir-opt %s %{flags}", "'%{flags}'"},
      {"mlir-opt %s $FLAGS", "'$FLAGS'"},
      {"mlir-opt %s -a=file=%t", "'%t'"},
      {"mlir-opt %s -a=file=x%shlibext", "'%shlibext'"},
      {"mlir-opt %s -cse -mlir-debug-counter=a=1", "--mlir-debug-counter"},
      {"mlir-opt %s -cse -run-reproducer", "--run-reproducer"},
      {"mlir-opt %s -split-input-file=-", "too short"},
      {"%compile %s", "'%compile'"},
      {"valgrind mlir-opt %s -cse", "'valgrind'"},
      {"sh -c 'mlir-opt %s -cse'", "'sh'"},
      {"mlir-opt %s '-cse", "quote"},
      {"mlir-opt %s -cse |", "'|'"},
      {"mlir-opt %s -cse \\", "continues"},
      {"%if a %{ mlir-opt %s", "'%}'"},
      {"FileCheck %s", "no line gives the file"}};
  for (auto [line, cause] : lines) {
    std::string comment = std::string("RUN: ") + line;
    EXPECT_THAT(readingOf(comment),
                AllOf(testing::Each(HasSubstr(" 1: ")),
                      testing::Contains(
                          AllOf(StartsWith("refused 1"), HasSubstr(cause)))))
        << line;
    EXPECT_THAT(readingOf(comment, Pipelines::Optional), ElementsAre(""))
        << line;
    EXPECT_EQ(
        takeProblem(readCases("// " + comment + "\nx", "a").takeError()).status,
        ExitBadInput);
  }
}

TEST(RunLines, WhatIsSkippedIsSaidToBe) {
  EXPECT_THAT(readingOf("RUN: not mlir-opt %s -cse"),
              ElementsAre(StartsWith("skipped 1")));
  EXPECT_THAT(
      readingOf("RUN: mlir-opt %s -cse\nRUN: mlir-runner %s\n"
                "RUN: sed 1d %s | mlir-opt -sccp"),
      ElementsAre("cse", StartsWith("skipped 2"), StartsWith("refused 3")));
  EXPECT_THAT(readingOf("RUN: %compile %s\nphifuzz: pipeline = inline"),
              ElementsAre("inline", StartsWith("skipped")));
}

TEST(Sections, AreThoseOfMlirOpt) {
  Choices random(1);
  for (llvm::StringRef marker : {"// -----", "// ===", "<|>"})
    for (int i = 0; i < 300; ++i) {
      const llvm::StringRef pieces[] = {
          marker, marker, marker.drop_back(), marker.drop_back(2), "-", "0",
          "\n",   "// x"};
      std::string text = "a";
      for (int count = random.between(0, 8); count > 0; --count)
        text += pieces[random.between(0, std::size(pieces) - 1)];
      std::vector<std::string> expected;
      testing::internal::CaptureStderr();
      std::ignore = mlir::splitAndProcessBuffer(
          llvm::MemoryBuffer::getMemBufferCopy(text),
          [&](std::unique_ptr<llvm::MemoryBuffer> chunk, llvm::raw_ostream &) {
            expected.push_back(chunk->getBuffer().str());
            return mlir::success();
          },
          llvm::nulls(), marker);
      testing::internal::GetCapturedStderr();
      std::vector<std::string> found;
      for (const Section &section : splitAsMlirOpt(text, marker))
        found.push_back(section.text.str());
      EXPECT_EQ(found, expected) << text;
    }
}

TEST(Sections, WithoutARunLineARowOfDashesIsAComment) {
  std::vector<Section> sections = splitAtMarkerLines(
      "a\n// ----------\nb\n// -----// IR Dump //----- //\nc\n// -----\nd");
  EXPECT_THAT(llvm::map_to_vector(sections, std::mem_fn(&Section::line)),
              ElementsAre(1, 5, 7));
}

} // namespace
