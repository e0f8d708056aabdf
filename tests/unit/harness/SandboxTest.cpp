#include "harness/sandbox/Sandbox.h"

#include "core/Errors.h"
#include "harness/compile/Activity.h"
#include "harness/compile/GuardedHeap.h"
#include "harness/triage/Triage.h"

#include <gmock/gmock.h>

using namespace phifuzz;

namespace {

llvm::Expected<Outcome> examineWith(decltype(&examine) examiner) {
  std::unique_ptr<Sandbox> sandbox =
      llvm::cantFail(Sandbox::create({}, {"none"}));
  sandbox->examiner = examiner;
  return sandbox->examine({.program = "module {}"}, {.blames = false});
}

TEST(Sandbox, ItsOwnDeathIsNoFinding) {
  llvm::Expected<Outcome> outcome = examineWith(
      [](const Case &, Effort, Toolchain &,
         const Drivers &) -> llvm::Expected<Outcome> { std::abort(); });
  ASSERT_FALSE(static_cast<bool>(outcome));
  EXPECT_THAT(takeProblem(outcome.takeError()).message,
              testing::HasSubstr("phifuzz itself died"));
}

TEST(Sandbox, OnlyACampaignGivesUpAProgramThatPassesBlowUp) {
  Case unrolled = {
      .program = R"(func.func @f(%a: i32) -> i32 {
        %r = affine.for %i = 0 to 7000 iter_args(%x = %a) -> i32 {
          %y = arith.xori %x, %a : i32
          affine.yield %y : i32
        }
        return %r : i32
      })",
      .pipeline =
          "builtin.module(func.func(affine-loop-unroll{unroll-factor=-1}))"};
  auto sandbox = llvm::cantFail(Sandbox::create({}, {"none"}));
  EXPECT_EQ(llvm::cantFail(sandbox->examine(unrolled, {})).verdict,
            Verdict::Ok);
  Outcome bounded =
      llvm::cantFail(sandbox->examine(unrolled, {.boundsGrowth = true}));
  EXPECT_EQ(bounded.verdict, Verdict::Refused);
  EXPECT_THAT(bounded.reason, testing::HasSubstr("grown too large"));
}

TEST(Sandbox, PrintsTheRunOfAPassThatShowsTheFinding) {
  Case twice = {.program = R"(func.func @f(%a: i32) -> i32 {
                  %r = arith.ori %a, %a : i32
                  return %r : i32
                })",
                .pipeline = "builtin.module(canonicalize,canonicalize)"};
  auto sandbox = llvm::cantFail(Sandbox::create({}, {"none"}));
  auto changes = [&](PassRange passes) {
    auto [before, after] =
        sandbox->printAround(twice, {.pass = "canonicalize", .passes = passes});
    return before != after;
  };
  EXPECT_TRUE(changes({0, 1}));
  EXPECT_FALSE(changes({1, 2}));
}

/// Whether this process fills what it frees.
bool isOnGuardedHeap() {
  auto *volatile block = static_cast<volatile unsigned char *>(malloc(100));
  block[50] = 0;
  free(const_cast<unsigned char *>(block));
  return block[50] == heapFilling; // NOLINT(clang-analyzer-unix.Malloc)
}

TEST(Sandbox, BlamesAPassThatDiesItselfOnTheGuardedHeap) {
  Outcome outcome = llvm::cantFail(
      examineWith([](const Case &, Effort, Toolchain &,
                     const Drivers &) -> llvm::Expected<Outcome> {
        InCompiler activity(isOnGuardedHeap() ? "cse" : "");
        std::abort();
      }));
  ASSERT_EQ(outcome.findings.size(), 1U);
  EXPECT_EQ(outcome.findings[0].kind, Kind::Crash);
  EXPECT_EQ(outcome.findings[0].pass, "cse");
  EXPECT_TRUE(outcome.findings[0].onGuardedHeap);
}

TEST(Sandbox, AHangThatIsACrashOnTheGuardedHeapIsThatCrash) {
  Outcome outcome = llvm::cantFail(
      examineWith([](const Case &, Effort, Toolchain &,
                     const Drivers &) -> llvm::Expected<Outcome> {
        Kind kind = isOnGuardedHeap() ? Kind::Crash : Kind::Hang;
        return Outcome{.findings = {{.kind = kind, .pass = "cse"}}};
      }));
  ASSERT_EQ(outcome.findings.size(), 1U);
  EXPECT_EQ(outcome.findings[0].kind, Kind::Crash);
}

TEST(Sandbox, AWriteToFreedMemoryIsACrashThoughThePassReturns) {
  auto sandbox = llvm::cantFail(Sandbox::create({}, {"none"}));
  sandbox->examiner = [](const Case &, Effort, Toolchain &,
                         const Drivers &) -> llvm::Expected<Outcome> {
    InCompiler activity("cse");
    auto *volatile block = static_cast<volatile char *>(malloc(100));
    free(const_cast<char *>(block));
    block[50] = 1; // NOLINT(clang-analyzer-unix.Malloc)
    checkHeap();
    return Outcome();
  };
  auto findings = [&](Heap heap) {
    return llvm::cantFail(sandbox->examine({}, {.blames = false, .heap = heap}))
        .findings;
  };
  EXPECT_TRUE(findings(Heap::Plain).empty());
  std::vector<Finding> found = findings(Heap::Both);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].symptom, Symptom::BadMemory);
}

/// Finds a wrong result of no pass in every case but the first of a process.
llvm::Expected<Outcome> goWrongWhenUsed(const Case &, Effort effort,
                                        Toolchain &, const Drivers &) {
  static bool isUsed = false;
  Outcome outcome;
  if (std::exchange(isUsed, true) && !effort.onlyCompiles)
    outcome.findings.push_back({.pass = "unknown", .flaky = true});
  return outcome;
}

TEST(Sandbox, WhatOnlyAUsedForkShowsIsNoFinding) {
  auto sandbox = llvm::cantFail(Sandbox::create({}, {"none"}));
  sandbox->examiner = goWrongWhenUsed;
  auto findings = [&](Effort effort) {
    return llvm::cantFail(sandbox->examine({}, effort)).findings.size();
  };
  EXPECT_EQ(findings({}), 0U);
  EXPECT_EQ(findings({.blames = false}), 1U);
  EXPECT_EQ(findings({}), 0U);
}

TEST(Triage, AHangThatStaysOneWithMoreTimeIsConfirmed) {
  auto sandbox = llvm::cantFail(Sandbox::create({}, {"none"}));
  sandbox->examiner = [](const Case &, Effort, Toolchain &,
                         const Drivers &) -> llvm::Expected<Outcome> {
    return Outcome{.verdict = Verdict::Finding,
                   .findings = {{.kind = Kind::Hang, .pass = "cse"}}};
  };
  Assessor assessor(*sandbox);
  Case testCase{.program = "module {}", .pipeline = "builtin.module(cse)"};
  Finding hang = llvm::cantFail(assessor.assess(testCase, {})).findings.at(0);
  Report report = triage(assessor, testCase, hang, {.attempts = 0});
  EXPECT_EQ(report.finding.kind, Kind::Hang);
  EXPECT_FALSE(report.isOnlySlow);
  EXPECT_FALSE(report.finding.flaky);
}

} // namespace
