#include "core/Wording.h"
#include "harness/blame/CrashReport.h"
#include "harness/sandbox/Sandbox.h"
#include "harness/triage/Identity.h"

#include <gmock/gmock.h>

using namespace phifuzz;
using testing::HasSubstr;

namespace {

std::string idOfCrash(const std::string &output) {
  return identify(describeCrash(output, "some-pass", /*verifying=*/false));
}

TEST(CrashReport, ReadsTracesWithAndWithoutASymbolizer) {
  Finding bare = describeCrash(
      "0  libLLVM.so.22.1 0x00007f01 "
      "llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54\n"
      "1  libc.so.6       0x00007f02\n"
      "2  libMLIR.so.22.1 0x00007f03 mlir::Value::getDefiningOp() const + 4\n"
      "3  libMLIR.so.22.1 0x00007f04\n"
      "4  libMLIR.so.22.1 0x00007f05 void mlir::scf::peel<int, "
      "a::b>(mlir::scf::ForOp) + 80\n",
      "some-pass", false);
  ASSERT_EQ(bare.evidence.size(), 2U);
  EXPECT_EQ(bare.evidence[0].text, "mlir::Value::getDefiningOp");
  EXPECT_EQ(bare.cause, "scf::peel");
  EXPECT_EQ(
      identify(bare),
      idOfCrash(
          " #0 0x0000551 mlir::Value::getType() const (/opt/mlir-opt+0x12)\n"
          " #1 0x0000552 mlir::scf::peel(mlir::scf::ForOp) "
          "/src/Peel.cpp:10:3\n"));
}

TEST(CrashReport, AnAssertionIsKnownByItsConditionNotItsPath) {
  std::string first =
      "opt: /a/X.cpp:10: void f(): Assertion `n > 0 && \"empty\"' failed.\n";
  EXPECT_THAT(describeCrash(first, "p", false).summary, HasSubstr("n > 0"));
  EXPECT_EQ(idOfCrash(first),
            idOfCrash("tool: /b/X.cpp:12: void f(): Assertion `n > 0 && "
                      "\"empty\"' failed.\n"));
  EXPECT_NE(idOfCrash(first),
            idOfCrash("opt: /a/X.cpp:10: void f(): Assertion `m' failed.\n"));
}

TEST(CrashReport, RecognisesUnreachableAndSanitizers) {
  EXPECT_EQ(
      describeCrash("bad kind\nUNREACHABLE executed at /src/Kinds.cpp:7!\n",
                    "p", false)
          .summary,
      "UNREACHABLE in Kinds.cpp: bad kind");
  auto asan = [](const std::string &process) {
    return "==" + process +
           "==ERROR: AddressSanitizer: heap-use-after-free on address 0x" +
           process + "\n    #0 0x" + process +
           " in mlir::affine::fuse(int) /src/F.cpp:3:1\n";
  };
  EXPECT_EQ(describeCrash(asan("12"), "p", false).cause,
            "AddressSanitizer: heap-use-after-free in affine::fuse");
  EXPECT_EQ(idOfCrash(asan("12")), idOfCrash(asan("99")));
}

TEST(CrashReport, VerifiersThatDieInOneAccessorShareABug) {
  auto cause = [](const std::string &trace) {
    return describeCrash(trace, "verify", /*verifying=*/false).cause;
  };
  std::string accessor = "1 lib 0x1 mlir::ArrayAttr::getValue() const + 4\n";
  std::string first = "2 lib 0x2 mlir::acc::LoopOp::verify() + 80\n";
  std::string second = "2 lib 0x2 mlir::acc::LoopOp::verify() + 96\n";
  EXPECT_EQ(cause(accessor + first), cause(accessor + second));
  EXPECT_NE(cause(accessor + first), cause(first));
  EXPECT_NE(cause(first), cause(second));
}

TEST(CrashReport, CorruptionIsOneBugWhereverItStrikes) {
  EXPECT_EQ(idOfCrash("free(): invalid pointer\n #0 0x1 mlir::a::f()\n"),
            identify(describeCrash(" #0 0x1 mlir::b::g()\n", "some-pass",
                                   /*verifying=*/true)));
}

TEST(CrashReport, AToolThatDiesOnWhatAPassLeftIsCorrupt) {
  std::string check = " #0 0x1 mlir::arith::ExtSIOp::verifyInvariantsImpl()\n";
  std::string verifier = " #1 0x2 mlir::verify(mlir::Operation*, bool)\n";
  std::string manager = " #3 0x4 mlir::detail::OpToOpPassAdaptor::run()\n";
  std::string corruption = idOfCrash("double free or corruption\n");
  EXPECT_EQ(idOfCrash(check + verifier + manager), corruption);
  EXPECT_NE(idOfCrash(check + verifier + " #2 0x3 mlir::a::f()\n" + manager),
            corruption);
}

TEST(CrashReport, ACrashWithNoPlaceIsItsPassesCorruption) {
  EXPECT_EQ(idOfCrash(" #0 0x1 mlir::Operation::fold()\n"),
            idOfCrash("double free or corruption\n"));
}

TEST(CrashReport, MakingAnOpOfAnErasedValueIsCorruption) {
  EXPECT_EQ(idOfCrash(" #0 0x1 mlir::detail::OperandStorage::OperandStorage()\n"
                      " #1 0x2 mlir::memref::StoreOp::create()\n"),
            idOfCrash("double free or corruption\n"));
}

TEST(CrashReport, AFailedAllocationIsKnownByItsPlace) {
  std::string trace = " #0 0x1 mlir::memref::ViewOp::getDims()\n";
  EXPECT_EQ(idOfCrash("LLVM ERROR: out of memory\n" + trace), idOfCrash(trace));
}

TEST(CrashReport, ABadFreeInAnAnalysisIsOneBugInEveryPass) {
  std::string trace = " #0 0x1 mlir::dataflow::Ranges::visit()\n";
  Finding badFree = describeCrash("free(): invalid pointer\n" + trace,
                                  "other-pass", /*verifying=*/false);
  EXPECT_EQ(identify(badFree), idOfCrash(trace));
  badFree.flaky = true;
  EXPECT_EQ(identify(badFree), idOfCrash(trace));
}

TEST(CrashReport, AVerifierMayDieOrRunOutOfMemoryOnOneWildRead) {
  auto trace = [](const std::string &top) {
    return "1 lib 0x1 mlir::" + top +
           "() + 4\n2 lib 0x2 mlir::linalg::SomeOp::getMaps() + 8\n";
  };
  Finding crash = describeCrash(trace("AffineMap::getContext"), "verify",
                                /*verifying=*/false);
  Finding hang = describeHang(trace("inversePermutation"), "verify");
  EXPECT_EQ(identify(crash), identify(hang));
  EXPECT_TRUE(sameCause(hang, crash));
  // Where a pass is stopped is chance.
  EXPECT_EQ(identify(describeHang(trace("inversePermutation"), "p")),
            identify(describeHang("", "p")));
}

TEST(CrashReport, AHangThatDoesNotRepeatIsTheCrashOfItsFunction) {
  std::string trace = " #0 0x1 mlir::a::State::isInPlace()\n";
  Finding hang = describeHang(trace, "some-pass");
  EXPECT_NE(identify(hang), idOfCrash(trace));
  hang.flaky = true;
  EXPECT_EQ(identify(hang), idOfCrash(trace));
}

TEST(Identity, RoundTripsThatDoNotRepeatAreCorruptMemory) {
  Finding trip{.kind = Kind::RoundTrip, .pass = "deserialize", .cause = "a"};
  Finding crash{.kind = Kind::Crash, .pass = "deserialize", .flaky = true};
  EXPECT_NE(identify(trip), identify(crash));
  trip.flaky = true;
  EXPECT_EQ(identify(trip), identify(crash));
}

TEST(Identity, AtomicsThatBreakOneRuleAreOneBug) {
  auto idOf = [](const char *cause) {
    return identify({.kind = Kind::InvalidSpirv, .pass = "p", .cause = cause});
  };
  EXPECT_EQ(idOf("[VUID-1] AtomicOr: no"), idOf("[VUID-1] AtomicSMax: no"));
  EXPECT_NE(idOf("[VUID-1] AtomicOr: no"), idOf("[VUID-2] AtomicOr: no"));
}

TEST(Wording, DiagnosticsLoseWhatVariesFromCaseToCase) {
  EXPECT_EQ(generalize("'a.b' op operand #2 of %v7 can't be 'vector<2xi8>', "
                       "but got 'i1'\nnote"),
            "'a.b' op operand #N of _ can't be _");
}

TEST(Identity, APatternIsOneBugInEveryPass) {
  Finding finding{.pass = "canonicalize",
                  .pattern = "FoldTwice",
                  .op = "arith.addi",
                  .summary = "1 for 2"};
  Finding elsewhere = finding;
  elsewhere.pass = "inline";
  elsewhere.summary = "3 for 4";
  EXPECT_EQ(identify(finding), identify(elsewhere));
  elsewhere.typeClass = "emulated";
  EXPECT_NE(identify(finding), identify(elsewhere));
}

TEST(Identity, PatternsThatDieOnNullOperandsAreInnocent) {
  Finding first{.kind = Kind::Crash,
                .pass = "remove-dead-values",
                .pattern = "FoldLoop",
                .cause = "scf::ForOp::build"};
  Finding second{.kind = Kind::Crash, .pass = first.pass, .pattern = "FoldIf"};
  EXPECT_EQ(identify(first), identify(second));
  first.pass = second.pass = "canonicalize";
  EXPECT_NE(identify(first), identify(second));
}

TEST(Identity, ClausesWithOneParserShareItsBugs) {
  auto id = [](const std::string &rule) {
    return identify({.kind = Kind::RoundTrip, .pass = "print", .cause = rule});
  };
  auto unreadable = [&](const std::string &clause) {
    return id("reads back: acc clause " + clause + ": expected ','");
  };
  EXPECT_EQ(unreadable("worker"), unreadable("async"));
  EXPECT_NE(unreadable("wait"), unreadable("async"));
  EXPECT_EQ(id("acc keeps its vector"), id("acc keeps its asyncOnly"));
  EXPECT_NE(id("acc keeps its vectorLength"), id("acc keeps its asyncOnly"));
}

TEST(Identity, ARuleThatAnyCleanupBreaksIsOneBug) {
  Finding folded{.kind = Kind::InvalidIr,
                 .pass = "canonicalize",
                 .pattern = "fold",
                 .op = "acc.loop",
                 .summary = "no loop inside container-like acc.loop"};
  EXPECT_EQ(identify(folded), "83f3587f");
  EXPECT_EQ(
      identify(
          {.kind = Kind::InvalidIr, .pass = "cse", .summary = folded.summary}),
      "83f3587f");
}

TEST(Identity, OnlyAWrongShapeJoinsInvalidIrToAWrongResult) {
  Finding wrong{.pass = "p", .pattern = "Slice"};
  Finding invalid = wrong;
  invalid.kind = Kind::InvalidIr;
  invalid.summary = "'tensor.cast' op types are cast incompatible";
  EXPECT_EQ(identify(invalid), identify(wrong));
  invalid.summary = "operand #0 does not dominate this use";
  EXPECT_NE(identify(invalid), identify(wrong));
}

TEST(Identity, CorruptionInTheCanonicalizerIsThatOfItsPattern) {
  auto id = [](const char *pass, const char *pattern) {
    return identify({.kind = Kind::Crash,
                     .pass = pass,
                     .pattern = pattern,
                     .cause = corruptionCause.str()});
  };
  EXPECT_EQ(id("canonicalize", "First"), id("inline", "First"));
  EXPECT_NE(id("canonicalize", "First"), id("canonicalize", "Second"));
  EXPECT_EQ(id("other-pass", "First"), id("other-pass", "Second"));
}

/// Finds a wrong result of no pass in every case but the first of a process.
llvm::Expected<Outcome> goWrongWhenUsed(const Case &, Effort, Toolchain &,
                                        const Drivers &) {
  static bool isUsed = false;
  Outcome outcome;
  if (std::exchange(isUsed, true))
    outcome.findings.push_back({.pass = "unknown", .flaky = true});
  return outcome;
}

TEST(SecondLook, WhatOnlyAUsedForkShowsIsNoFinding) {
  auto sandbox = llvm::cantFail(Sandbox::create({}, {"none"}));
  sandbox->examiner = goWrongWhenUsed;
  auto findings = [&](Effort effort) {
    return llvm::cantFail(sandbox->examine({}, effort)).findings.size();
  };
  EXPECT_EQ(findings({}), 0U);
  EXPECT_EQ(findings({.blames = false}), 1U);
  EXPECT_EQ(findings({}), 0U);
}

TEST(Identity, AnyPassMayTurnOutToBeTheUnknownOne) {
  Finding unknown{.pass = "unknown", .flaky = true};
  EXPECT_TRUE(sameCause(unknown, {.pass = "sccp"}));
  EXPECT_FALSE(sameCause(unknown, {.kind = Kind::Crash, .pass = "sccp"}));
}

/// Campaigns and SARIF readers store ids, so these are fixed for good.
TEST(Identity, IdsStayFromReleaseToRelease) {
  EXPECT_EQ(identify({.pass = "affine-loop-fusion"}), "80ea2583");
  EXPECT_EQ(identify({.kind = Kind::RoundTrip,
                      .pass = "print",
                      .cause = "acc keeps its asyncOnly"}),
            "5cbe0620");
  EXPECT_EQ(identify({.kind = Kind::Crash,
                      .pass = "affine-loop-unroll",
                      .cause = "affine::loopUnrollByFactor"}),
            "16272ae2");
}

TEST(Identity, FoldersOfDifferentOpsAreDifferentBugs) {
  Finding add{.pass = "canonicalize", .pattern = "fold", .op = "arith.addi"};
  Finding multiply{
      .pass = "canonicalize", .pattern = "fold", .op = "arith.muli"};
  EXPECT_NE(identify(add), identify(multiply));
}

TEST(Identity, ALoopsWrongNumberDoesNotHideBehindItsUndefinedResult) {
  auto idOf = [](const char *summary) {
    return identify({.pass = "convert-gpu-to-spirv",
                     .pattern = "ForOpConversion",
                     .op = "scf.for",
                     .summary = summary});
  };
  std::string wrong = idOf("arg0[1] is 1 where the source yields 0");
  EXPECT_EQ(wrong, idOf("arg2[7] is -2.5 where the source yields 3.0"));
  EXPECT_NE(wrong, idOf("arg1[0] is undefined where the source yields 77"));
}

} // namespace
