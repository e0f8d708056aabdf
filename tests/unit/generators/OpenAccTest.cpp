#include "generators/openacc/OpenAcc.h"
#include "generators/nearmiss/Verifiers.h"
#include "generators/openacc/Dialect.h"
#include "generators/openacc/Program.h"
#include "generators/openacc/Rules.h"
#include "harness/compile/Ir.h"

#include "mlir/IR/MLIRContext.h"
#include "mlir/IR/Operation.h"
#include "mlir/IR/Verifier.h"
#include "llvm/Support/CrashRecoveryContext.h"

#include <gmock/gmock.h>

#include <set>

using namespace phifuzz;
using llvm::StringRef;
using nearmiss::Rule;
using Strings = std::set<std::string>;

namespace {

class NearMissTest : public testing::Test {
protected:
  /// The first diagnostic, or `accepted`, or `crashed`.
  std::string verdictOn(const std::string &program) {
    FirstError error(*context);
    Ir module = parseUnverified(program, *context);
    if (!module)
      return "unparsed: " + error.message;
    bool isValid = false;
    llvm::CrashRecoveryContext::Enable();
    bool survived = llvm::CrashRecoveryContext().RunSafely(
        [&] { isValid = mlir::succeeded(mlir::verify(module.get())); });
    llvm::CrashRecoveryContext::Disable();
    if (!survived)
      return "crashed";
    return isValid ? "accepted" : error.message;
  }

  /// Checks both twins of each rule on each of its ops. Returns the faults that
  /// MLIR does not diagnose, each after what it does instead.
  Strings undiagnosed(llvm::ArrayRef<Rule> rules) {
    Strings missed;
    for (const Rule &rule : rules)
      for (StringRef op : rule.ops)
        for (uint64_t seed = 0; seed < 8 + 60 / rule.ops.size(); ++seed)
          if (!checkTwins(rule, op, seed, missed))
            break;
    return missed;
  }

  bool checkTwins(const Rule &rule, StringRef op, uint64_t seed,
                  Strings &missed) {
    Choices forTwin(seed), forBroken(seed);
    std::string twin = rule.write(forTwin, op, false);
    std::string broken = rule.write(forBroken, op, true);
    auto fail = [&](const std::string &what, const std::string &program) {
      ADD_FAILURE() << op.str() << "/" << rule.name.str() << ": " << what
                    << "\n"
                    << program;
      return false;
    };
    if (std::string verdict = verdictOn(twin); verdict != "accepted")
      return fail("the twin gets " + verdict, twin);
    if (twin == broken || !StringRef(broken).contains(op))
      return fail("nothing is broken in that op", broken);
    if (StringRef(broken).count('\n') > 20)
      return fail("it is not small", broken);

    std::string verdict = verdictOn(broken);
    if (verdict == "accepted" || verdict == "crashed")
      missed.insert(verdict + ": " + rule.fault.str());
    else if (rule.source.kind == nearmiss::Source::Verifier &&
             !StringRef(verdict).contains(rule.source.quote))
      return fail("it gets " + verdict, broken);
    return true;
  }

  std::unique_ptr<mlir::MLIRContext> context = createContext();
};

using OpenAccTest = NearMissTest;

} // namespace

TEST_F(OpenAccTest, ProgramsVerifyAndUseEveryOpAndClause) {
  Strings ops, features;
  for (uint64_t seed = 0; seed < 1000; ++seed) {
    Choices choices(seed);
    std::string program = openacc::writeProgram(choices, 40);
    ASSERT_EQ(verdictOn(program), "accepted") << program;
    parseUnverified(program, *context)->walk([&](mlir::Operation *op) {
      if (op->getName().getDialectNamespace() == "acc")
        ops.insert(op->getName().getStringRef().str());
    });
    for (std::string &feature : choices.features())
      features.insert(std::move(feature));
  }

  Strings registered;
  for (mlir::RegisteredOperationName name : context->getRegisteredOperations())
    if (name.getDialectNamespace() == "acc")
      registered.insert(name.getStringRef().str());
  EXPECT_EQ(ops, registered);
  EXPECT_THAT(openacc::opNames(), testing::IsSupersetOf(registered));

  for (const openacc::OpInfo &info : openacc::allOps())
    for (const openacc::Clause &clause : info.clauses)
      if (clause.shape != openacc::Storage::Fixed &&
          clause.shape != openacc::Storage::Supplied)
        EXPECT_TRUE(features.contains((info.name + "/" + clause.name).str()))
            << info.name.str() << " never has " << clause.name.str();
}

TEST_F(NearMissTest, AccRulesAreDiagnosedButForTheBugsOfRelease22) {
  // NOLINTBEGIN(bugprone-suspicious-missing-comma)
  Strings bugs = {
      "accepted: a clause with a device type but no operand",
      "accepted: a data clause op whose async values and device types do not "
      "pair up",
      "accepted: a data construct whose operands and device types do not pair "
      "up",
      "accepted: a recipe whose copy region does not take its type twice",
      "accepted: a recipe whose init region yields nothing",
      "accepted: a reduction recipe whose destroy region takes no arguments",
      "accepted: a routine whose values and device types do not pair up",
      "accepted: a routine with two levels for one device type",
      "accepted: async with and without a value for one device type",
      "accepted: wait with and without values for one device type",
      "crashed: a clause's operand without a device type",
      "crashed: a data operand that no data clause op defines",
      "crashed: a privatized operand that no data clause op defines",
      "crashed: a routine whose values and device types do not pair up",
  };
  // NOLINTEND(bugprone-suspicious-missing-comma)
  EXPECT_EQ(undiagnosed(openacc::rules()), bugs);
}

TEST_F(NearMissTest, GpuAndSpirvRulesAreDiagnosedButForTheBugsOfRelease22) {
  EXPECT_THAT(undiagnosed(nearmiss::verifierRules()),
              testing::ElementsAre(
                  "accepted: an op of another dialect in a SPIR-V function"));
}

TEST(NearMissRules, HaveTheirOwnFeaturesAndFaults) {
  Strings features, faults;
  for (auto rules : {openacc::rules(), nearmiss::verifierRules()})
    for (const Rule &rule : rules) {
      EXPECT_TRUE(faults.insert(rule.fault.str()).second) << rule.fault.str();
      EXPECT_FALSE(rule.fault.contains('.')) << rule.fault.str();
      for (StringRef op : rule.ops)
        EXPECT_TRUE(features.insert((op + "/" + rule.name).str()).second)
            << op.str() << "/" << rule.name.str();
    }
}

TEST(NearMissRules, AreSteeredByTheirFeatures) {
  nearmiss::Write write = nearmiss::sketch("$OP `kept;broken`");
  std::vector<Rule> rules = {
      {"rare", "the rare fault", nearmiss::verifier(""), {"a.op"}, write},
      {"usual", "the usual fault", nearmiss::verifier(""), {"b.op"}, write}};
  FeatureWeights weights = {{"a.op/rare", 0.01}};
  unsigned usual = 0;
  for (uint64_t seed = 0; seed < 100; ++seed) {
    Choices choices(seed, &weights);
    Case generated = nearmiss::generate(choices, rules);
    if (generated.invalid != "the usual fault")
      continue;
    ++usual;
    EXPECT_EQ(generated.program, "b.op broken\n");
  }
  EXPECT_GT(usual, 75u);
}
