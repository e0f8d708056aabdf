#include "harness/triage/known/Antidote.h"

#include "harness/compile/Ir.h"
#include "harness/sandbox/Sandbox.h"
#include "harness/triage/known/Treat.h"

#include "mlir/IR/Operation.h"

#include <gmock/gmock.h>

using namespace phifuzz;
using llvm::StringRef;
using testing::HasSubstr;
using testing::Not;

namespace {

Antidote parsed(const std::string &text) {
  return llvm::cantFail(Antidote::parse(text));
}

TEST(Antidote, SaysWhatItExpectedAndWhere) {
  const std::pair<StringRef, StringRef> mistakes[] = {
      {"", "expected a kind of finding at the end"},
      {"crash|bang in p: remove a.b", "a kind of finding at 'crash|bang"},
      {"crash: remove a.b", "'in' and a pass at ':"},
      {"crash in p remove a.b", "':' at 'remove"},
      {"crash in p showing smoke: remove a.b", "a symptom at 'smoke"},
      {"crash in p saying words: remove a.b", "'/' at 'words"},
      {"crash in p saying /words: remove a.b", "a closing '/'"},
      {"crash in p with /(/: remove a.b", "/(/: parentheses"},
      {"crash in p:", "one of remove, veto"},
      {"crash in p: remove a.b;", "one of remove, veto"},
      {"crash in p: remove", "an op's name at the end"},
      {"crash in p: remove a.b shiny", "a test or ';' at 'shiny'"},
      {"crash in p: remove a.b not", "a test at the end"},
      {"crash in p: remove a.b in c.d", "'(' at 'c.d'"},
      {"crash in p: remove a.b in(c.d", "a test or ')' at the end"},
      {"crash in p: veto a.b", "a veto needs 'by'"},
      {"crash in p: skip a.b", "'if' at 'a.b'"},
      {"crash in p: rewrite /a/ /b/ if a.b", "'to' at '/b/"},
      {"crash in p: excuse a.b", "a test or 'when' at the end"},
      {"crash in p: excuse a.b when x == 0", "$N, lower, upper"},
      {"crash in p: excuse a.b when $0 = 0", "a comparison at '= 0'"},
      {"crash in p: excuse a.b when $0 == x", "a value or a number at 'x'"},
  };
  for (auto [text, complaint] : mistakes)
    EXPECT_THAT(llvm::toString(Antidote::parse(text).takeError()),
                HasSubstr(complaint.str()))
        << text.str();
}

TEST(Antidote, CoversOnlyWhatItsScopeNames) {
  Finding crash{.kind = Kind::Crash,
                .pass = "convert-a",
                .pattern = "Fuse",
                .op = "a.b",
                .cause = "a/b is empty",
                .evidence = {{"frame 0", "mlir::peel"}},
                .symptom = Symptom::BadMemory};
  auto covers = [&](const std::string &scope) {
    return parsed(scope + ": remove a.b").covers(crash);
  };
  for (const char *scope :
       {"crash in convert-a", "hang|crash in cse|convert-*", "crash in * by F*",
        "crash in * on a.*", "crash in * showing race|bad-memory",
        "crash in * saying /a\\/b is/", "crash in * saying /peel/"})
    EXPECT_TRUE(covers(scope)) << scope;
  for (const char *scope :
       {"hang in *", "crash in convert", "crash in * by none",
        "crash in * on a.c", "crash in * showing race",
        "crash in * saying /full/"})
    EXPECT_FALSE(covers(scope)) << scope;
}

TEST(Selector, TestsAnOpAndItsSurroundings) {
  // An op is known by its line.
  constexpr StringRef program =
      R"(func.func @f(%m: memref<4xi32>, %n: index, %c: i1) -> i32 {
    %one = arith.constant 1 : i32
    %x = memref.load %m[%n] : memref<4xi32>
    %square = arith.muli %x, %x : i32
    %sum = scf.for %i = %n to %n step %n iter_args(%s = %one) -> i32 {
      %next = arith.addi %s, %square : i32
      scf.if %c {
        memref.store %next, %m[%i] : memref<4xi32>
      } else {
        %unused = arith.subi %one, %x : i32
      }
      scf.yield %next : i32
    }
    cf.cond_br %c, ^end, ^end
  ^orphan:
    cf.br ^end
  ^end:
    return %sum : i32
  })";
  const std::pair<StringRef, std::vector<unsigned>> selections[] = {
      {"arith.muli|memref.*", {3, 4, 8}},
      {"scf.for|scf.if results", {5}},
      {"arith.* not used", {10}},
      {"arith.* repeats", {4}},
      {"cf.* rejoins", {14}},
      {"* blocks", {1}},
      {"arith.* second-region", {10}},
      {"* unreachable", {16}},
      {"* /value = 1 : i32/", {2}},
      {"* /\\(i32, memref/", {8}},
      {"* is(arith.* repeats or cf.br)", {4, 16}},
      {"arith.* parent(scf.for)", {6}},
      {"arith.* in(scf.for)", {6, 10}},
      {"scf.* child(memref.store)", {7}},
      {"scf.* holds(memref.store)", {7, 5}},
      {"arith.* after(memref.load)", {4}},
      {"arith.* before(memref.load)", {2}},
      {"arith.* from(memref.load)", {4, 10}},
      {"arith.* from0(memref.load)", {4}},
      {"arith.* needs(memref.load)", {4, 6, 10}},
      {"* carried(scf.for)", {6}},
      {"* argument(scf.for)", {6, 8}},
      {"* feeds(func.return)", {5}},
      {"* shares(memref.store)", {3}},
  };
  auto context = createContext();
  Ir module = parseUnverified(program, *context);
  ASSERT_TRUE(module);
  for (const auto &[text, expected] : selections) {
    std::vector<unsigned> lines;
    for (mlir::Operation *op :
         llvm::cantFail(Selector::parse(text)).findIn(module.get()))
      lines.push_back(positionOf(op).first);
    EXPECT_EQ(lines, expected) << text.str();
  }
}

class Treating : public testing::Test {
protected:
  Case treated(const std::string &actions, bool canVeto = true) {
    Antidote antidote = parsed("wrong-result in * by Some*: " + actions);
    return Patient(testCase, sandbox->toolchain().context(), true)
        .treated(&antidote, canVeto);
  }

  /// Whether the input of these three numbers is left out.
  bool isExcused(const std::string &selection,
                 std::array<const char *, 3> numbers) {
    for (auto [position, number] : llvm::enumerate(numbers))
      testCase.inputs.args[position] = {.values = {number}, .isList = false};
    Outcome outcome =
        llvm::cantFail(sandbox->examine(treated("excuse " + selection), {}));
    return outcome.verdict != Verdict::Ok;
  }

  std::unique_ptr<Sandbox> sandbox =
      llvm::cantFail(Sandbox::create({}, {"none"}));
  Case testCase{.program = R"(
    func.func @f(%a: i32, %b: i32, %x: f32) -> (i32, f32) {
      %two = arith.constant 2 : i32
      %p = arith.muli %a, %b : i32
      %y = arith.negf %x : f32
      scf.for %i = %b to %b step %two : i32 {
      }
      return %p, %y : i32, f32
    })",
                .pipeline = "builtin.module(canonicalize{max-iterations=7})"};
};

TEST_F(Treating, RemovalLeavesAValidProgramWithTheOtherOps) {
  Case result = treated("remove arith.muli");
  EXPECT_THAT(result.program, Not(HasSubstr("arith.muli")));
  EXPECT_THAT(result.program, HasSubstr("arith.negf"));
  EXPECT_EQ(llvm::cantFail(sandbox->examine(result, {})).verdict, Verdict::Ok);
}

TEST_F(Treating, AVetoRemovesItsOpsOnlyForAToolThatCannotObeyIt) {
  Case vetoed = treated("veto arith.muli");
  EXPECT_EQ(vetoed.program, testCase.program);
  ASSERT_EQ(vetoed.treatment.vetoes.size(), 1U);
  EXPECT_EQ(vetoed.treatment.vetoes[0].pattern, "Some*");
  EXPECT_THAT(treated("veto arith.muli", /*canVeto=*/false).program,
              Not(HasSubstr("arith.muli")));
}

TEST_F(Treating, AVetoKeepsAPatternFromItsOpsAndFromNoOthers) {
  Case negating{.program = R"(
    func.func @f(%x: f32, %y: f64) -> (f32, f64) {
      %a = arith.negf %x : f32
      %b = arith.mulf %a, %a : f32
      %c = arith.negf %y : f64
      %d = arith.mulf %c, %c : f64
      return %b, %d : f32, f64
    })",
                .pipeline = "builtin.module(canonicalize)"};
  auto negations = [&] {
    return StringRef(*sandbox->stageOf(negating, 1)).count("arith.negf");
  };
  EXPECT_EQ(negations(), 0U);
  negating.treatment.vetoes = {{"Other*", "arith.mulf"}};
  EXPECT_EQ(negations(), 0U);
  negating.treatment.vetoes = {{"MulFOfNegF", "arith.mulf /f64/"}};
  EXPECT_EQ(negations(), 1U);
}

TEST_F(Treating, RewritingAndSkippingNeedTheirTrigger) {
  EXPECT_THAT(treated("rewrite /mul(i)/ to /add\\1/ if scf.for").program,
              HasSubstr("arith.addi"));
  EXPECT_THAT(treated("rewrite /=7/ to /=8/ if scf.for").pipeline,
              HasSubstr("max-iterations=8"));
  EXPECT_EQ(treated("skip if scf.for").pipeline, "builtin.module()");
  Case untouched =
      treated("rewrite /muli/ to /addi/ if scf.if; skip if scf.if");
  EXPECT_EQ(untouched.program, testCase.program);
  EXPECT_EQ(untouched.pipeline, testCase.pipeline);
}

TEST_F(Treating, AnExcuseLeavesOutJustTheInputsThatMeetItsCondition) {
  struct Row {
    std::string condition;
    const char *meets, *misses;
  };
  // The second operand is 3.
  const Row rows[] = {
      {"$0 == min", "-2147483648", "-1"},
      {"$0 != $1", "4", "3"},
      {"$0 < 0", "-1", "0"},
      {"$0 <= 0", "0", "1"},
      {"$0 > $1", "4", "3"},
      {"$0 >= $1", "3", "-4"},
      {"$0 u< 5", "4", "-1"},
      {"$0 u>= 5", "-1", "4"},
      {"$0 !% $1", "7", "6"},
      {"$0 > 0 and $0 < 2", "1", "2"},
      {"$0 == 1 or $0 == 2", "2", "3"},
      {"$0 == @max-iterations", "7", "8"},
  };
  for (const Row &row : rows) {
    std::string selection = "arith.muli when " + row.condition;
    EXPECT_TRUE(isExcused(selection, {row.meets, "3", "1.0"})) << selection;
    EXPECT_FALSE(isExcused(selection, {row.misses, "3", "1.0"})) << selection;
  }
  EXPECT_TRUE(isExcused("arith.negf when $0 != $0", {"1", "3", "nan"}));
  EXPECT_FALSE(isExcused("arith.negf when $0 > 1.5", {"1", "3", "1.5"}));
  EXPECT_FALSE(isExcused("arith.negf when $1 == 0", {"0", "0", "0.0"}));
  EXPECT_TRUE(isExcused("scf.for when lower >= upper", {"1", "3", "1.0"}));
  EXPECT_TRUE(isExcused("scf.for when span < step", {"1", "3", "1.0"}));
  EXPECT_FALSE(isExcused("scf.for when span !% step", {"1", "3", "1.0"}));
}

} // namespace
