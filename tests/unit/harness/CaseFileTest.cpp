#include "harness/input/CaseFile.h"
#include "core/Errors.h"
#include "harness/compile/Ir.h"
#include "harness/input/PipelineChoice.h"

#include "mlir/IR/MLIRContext.h"

#include <gmock/gmock.h>

using namespace phifuzz;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

/// `line pipeline` for each case.
std::vector<std::string> casesIn(const std::string &text) {
  createContext();
  auto cases = readCases(text, "a.mlir");
  if (!cases)
    return {takeProblem(cases.takeError()).message};
  std::vector<std::string> described;
  for (const Case &testCase : *cases)
    described.push_back(std::to_string(testCase.line) + " " +
                        testCase.pipeline);
  return described;
}

TEST(CaseFile, FlagsAreNestedAsMlirOptNestsThem) {
  EXPECT_THAT(
      casesIn("// RUN: mlir-opt %s --affine-loop-tile='tile-size=2' \\\n"
              "// RUN:   -cse --mlir-print-local-scope -o - | mlir-opt -sccp | "
              "FileCheck %s\n"
              "module {}"),
      ElementsAre("1 "
                  "builtin.module(func.func(affine-loop-tile{tile-size=2}"
                  "),cse,sccp)"));
}

TEST(CaseFile, EachRunLineMeetsEachSectionThatExpectsNoError) {
  EXPECT_THAT(casesIn("// RUN: mlir-opt -split-input-file %s "
                      "-pass-pipeline=\"builtin.module(cse)\"\n"
                      "// RUN: mlir-opt --split-input-file --sccp < %s\n"
                      "// RUN: not mlir-opt %s --inline\n"
                      "module {}\n// -----\n// expected-error @+1 "
                      "{{no}}\nbad\n// -----\nmodule {}\n"),
              ElementsAre("1 builtin.module(cse)", "9 builtin.module(cse)",
                          "1 builtin.module(sccp)", "9 builtin.module(sccp)"));
}

TEST(CaseFile, DefinitionsAreSubstituted) {
  EXPECT_THAT(casesIn("// DEFINE: %{p} = -cse\n// DEFINE: %{run} = mlir-opt %s "
                      "%{p}\n// RUN: %{run}\n"
                      "// REDEFINE: %{p} = -sccp\n// RUN: %{run}\nmodule {}"),
              ElementsAre("1 builtin.module(cse)", "1 builtin.module(sccp)"));
}

TEST(CaseFile, ADirectiveBeatsRunLines) {
  EXPECT_THAT(casesIn("// RUN: mlir-opt %s -cse\n// RUN: mlir-opt %s -sccp\n// "
                      "phifuzz: pipeline = inline\nmodule {}"),
              ElementsAre("1 inline"));
}

TEST(CaseFile, AReproducerGivesItsPipeline) {
  EXPECT_THAT(
      casesIn("module {}\n{-#\n external_resources: {\n mlir_reproducer: {\n"
              " pipeline: \"builtin.module(a{x=\\22y\\22})\",\n verify_each: "
              "true } }\n#-}\n"),
      ElementsAre("1 builtin.module(a{x=\"y\"})"));
  EXPECT_THAT(casesIn("// configuration: -pass-pipeline='func.func(cse)' "
                      "-verify-each\nmodule {}"),
              ElementsAre("1 builtin.module(func.func(cse))"));
}

TEST(CaseFile, Utf16IsRead) {
  std::string wide = "\xff\xfe";
  for (char c : std::string("// phifuzz: pipeline = cse\r\nmodule {}"))
    wide += {c, '\0'};
  EXPECT_THAT(casesIn(wide), ElementsAre("1 cse"));
}

TEST(CaseFile, ADefinitionWithoutANameDefinesNothing) {
  EXPECT_THAT(casesIn("// DEFINE: = --sccp\n// RUN: mlir-opt %s --cse\nx"),
              ElementsAre("1 builtin.module(cse)"));
}

TEST(CaseFile, WhatIsNoProgramIsTurnedDown) {
  EXPECT_THAT(casesIn("// only words\n"), ElementsAre(HasSubstr("no program")));
  EXPECT_THAT(casesIn(std::string("a\n\0b", 4)),
              ElementsAre(HasSubstr("a.mlir:2: the file is neither")));
  EXPECT_THAT(casesIn(std::string(5000, '[')),
              ElementsAre(HasSubstr("nest deeper")));
}

TEST(PipelineChoice, KernelsAreLoweredAndOtherProgramsCanonicalized) {
  auto pipelineFor = [](const char *program) {
    Case testCase{.program = program};
    PipelineChoice choice{.beforeLowering = {{.name = "first"}},
                          .afterLowering = {{.name = "last"}}};
    llvm::cantFail(choice.applyTo(testCase));
    return testCase.pipeline;
  };
  EXPECT_THAT(pipelineFor("gpu.func @k() kernel {"),
              HasSubstr("spirv-update-vce),last)"));
  EXPECT_EQ(pipelineFor("// gpu.func @k() kernel {\nfunc.func @f()"),
            "builtin.module(first,canonicalize,last)");
}

} // namespace
