#include "core/CaseFormat.h"
#include "core/Errors.h"
#include "core/Files.h"
#include "core/Wire.h"

#include <gmock/gmock.h>

using namespace phifuzz;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

constexpr const char *everyKey = R"(// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(cse)
// phifuzz: allow-unregistered = true
// phifuzz: entry = @main
// phifuzz: grid = 4, 1, 2
// phifuzz: shape0 = [2, 2]
// phifuzz: arg0 = [0, -2, 0x7fc00000]
// phifuzz: arg1 = 7
// phifuzz: spec3 = 1
// phifuzz: expect0 = [77]
// phifuzz: result0 = nan
// phifuzz: invalid = a = b
// phifuzz: finds = crash
// phifuzz: driver = llvmpipe
// phifuzz: releases = 16, 19
// phifuzz: fixed = 22
// A remark.
module {}
)";

std::string complaintAbout(const std::string &directive) {
  auto parsed =
      parseCase("\n// phifuzz: " + directive + "\nmodule {}", "a.mlir");
  if (parsed)
    return "accepted";
  Problem problem = takeProblem(parsed.takeError());
  EXPECT_EQ(problem.status, ExitBadInput);
  return problem.message;
}

TEST(CaseFormat, EveryKeySurvivesReadingAndWriting) {
  Case parsed = llvm::cantFail(parseCase(everyKey, "a.mlir"));
  EXPECT_THAT(parsed.inputs.args[0].values,
              ElementsAre("0", "-2", "0x7fc00000"));
  EXPECT_THAT(*parsed.inputs.grid, ElementsAre(4, 1, 2));
  EXPECT_EQ(parsed.invalid, "a = b");
  EXPECT_EQ(formatCase(parsed), everyKey);
}

TEST(CaseFormat, EveryKeyReachesAnotherProcess) {
  Case parsed = llvm::cantFail(parseCase(everyKey, "a.mlir"));
  EXPECT_EQ(formatCase(wire::decode<Case>(wire::encode(parsed))), everyKey);
}

TEST(CaseFormat, SpacesAndLetterCaseDoNotMatter) {
  Case parsed =
      llvm::cantFail(parseCase("  //PhiFuzz :\tARG2=[ 1 ,2, ]  ", "a.mlir"));
  EXPECT_THAT(parsed.inputs.args[2].values, ElementsAre("1", "2"));
}

TEST(CaseFormat, ErrorsNameTheLineAndTheCause) {
  EXPECT_THAT(complaintAbout("pipelin = cse"),
              HasSubstr("a.mlir:2: 'pipelin': unknown directive"));
  EXPECT_THAT(complaintAbout("arg0 [1]"), HasSubstr("expected 'key = value'"));
  EXPECT_THAT(complaintAbout("arg0 = [1, 2"), HasSubstr("brackets"));
  EXPECT_THAT(complaintAbout("arg0 = [1 2]"), HasSubstr("commas"));
  EXPECT_THAT(complaintAbout("grid = 0, 1, 1"), HasSubstr("positive"));
  EXPECT_THAT(complaintAbout("finds = bug"), HasSubstr("not a kind"));
  EXPECT_THAT(complaintAbout("format = 2"), HasSubstr("newer phifuzz"));
  EXPECT_THAT(complaintAbout("pipeline = a(b"), HasSubstr("lacks a ')'"));
  EXPECT_THAT(complaintAbout("arg0 = 1\n// phifuzz: Arg0 = 2"),
              HasSubstr("a.mlir:3: 'arg0' is given twice"));
}

TEST(CaseFormat, AValueCannotBecomeProgramText) {
  Case written{.program = "module {}", .invalid = "one\nfunc.func"};
  EXPECT_EQ(llvm::cantFail(parseCase(formatCase(written), "a.mlir")).invalid,
            "one func.func");
}

TEST(Files, QuotesOnlyWhatAShellWouldRead) {
  EXPECT_EQ(quoteForShell("out/a-1.mlir"), "out/a-1.mlir");
  EXPECT_EQ(quoteForShell("it's $x"), R"('it'\''s $x')");
  EXPECT_EQ(quoteForShell(""), "''");
}

} // namespace
