#include "harness/triage/Identity.h"

#include "harness/report/Text.h"

#include <gmock/gmock.h>

using namespace phifuzz;
using testing::HasSubstr;

namespace {

TEST(Identity, APatternIsOneBugInEveryPass) {
  Finding finding{.pass = "canonicalize",
                  .pattern = "FoldTwice",
                  .op = "arith.addi",
                  .summary = "1 for 2"};
  Finding elsewhere = finding;
  elsewhere.pass = "inline";
  elsewhere.summary = "3 for 4";
  EXPECT_EQ(identify(finding), identify(elsewhere));
  elsewhere.pattern = "FoldThrice";
  EXPECT_NE(identify(finding), identify(elsewhere));
}

TEST(Identity, FoldersOfDifferentOpsAreDifferentBugs) {
  Finding add{.pass = "canonicalize", .pattern = "fold", .op = "arith.addi"};
  Finding multiply{
      .pass = "canonicalize", .pattern = "fold", .op = "arith.muli"};
  EXPECT_NE(identify(add), identify(multiply));
}

TEST(Identity, WithoutAPatternTheRuleTellsBugsApartButNotTheOpThatBreaksIt) {
  auto idOf = [](const char *cause) {
    return identify({.kind = Kind::InvalidIr, .pass = "p", .cause = cause});
  };
  EXPECT_EQ(idOf("'a.b' op lacks a type"), idOf("'a.c' op lacks a type"));
  EXPECT_NE(idOf("'a.b' op lacks a type"), idOf("'a.b' op lacks a region"));
}

TEST(Identity, WhatFollowsFromAPatternsDamageIsThatPatternsBug) {
  Finding wrong{.pass = "p", .pattern = "Slice"};
  Finding invalid{.kind = Kind::InvalidIr, .pass = "p", .pattern = "Slice"};
  Finding crash{.kind = Kind::Crash, .pass = "p", .pattern = "Slice"};
  EXPECT_NE(identify(crash), identify(invalid));
  crash.symptom = Symptom::AfterInvalidIr;
  EXPECT_EQ(identify(crash), identify(invalid));
  EXPECT_NE(identify(invalid), identify(wrong));
  invalid.symptom = Symptom::AfterUndefinedProgram;
  EXPECT_EQ(identify(invalid), identify(wrong));
}

TEST(Identity, CompilersFailAlikeInKindOrThroughBadMemory) {
  Finding crash{.kind = Kind::Crash};
  EXPECT_TRUE(failAlike(crash, {.kind = Kind::Hang}));
  EXPECT_FALSE(failAlike(crash, {.kind = Kind::WrongResult}));
  EXPECT_FALSE(failAlike(crash, {.kind = Kind::Crash, .inDriver = true}));
  crash.symptom = Symptom::BadMemory;
  EXPECT_TRUE(failAlike(crash, {.kind = Kind::WrongResult}));
}

TEST(Headline, TellsNeighboursApart) {
  Finding first{.kind = Kind::InvalidSpirv,
                .pass = "serialize",
                .cause = "a block comes before its dominator"};
  Finding second = first;
  second.cause = "a phi lacks a parent";
  EXPECT_THAT(headline(first), HasSubstr(first.cause));
  EXPECT_THAT(headline(second), HasSubstr(second.cause));
  EXPECT_THAT(headline({.pass = "p", .listedAs = "some-bug"}),
              HasSubstr("some-bug"));
}

} // namespace
