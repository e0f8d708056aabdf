#include "core/CaseFormat.h"
#include "core/Pipeline.h"
#include "generators/pipeline/Passes.h"
#include "tests/unit/generators/Programs.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

#include <gmock/gmock.h>
#include <set>
#include <sys/wait.h>
#include <unistd.h>

namespace phifuzz {
namespace {

using Names = std::set<std::string>;
using testing::IsEmpty;

/// A search stops as soon as it has seen everything, so only a failing test
/// goes this far.
constexpr uint64_t seedLimit = 20'000;

class EachGenerator : public testing::TestWithParam<size_t> {
protected:
  const Generator &generator = allGenerators()[GetParam()];
};

TEST_P(EachGenerator, WritesTheSameBytesForOneSeed) {
  Names distinct;
  for (uint64_t seed = 0; seed < 100; ++seed) {
    std::string text = formatCase(generateCase(generator, seed));
    EXPECT_EQ(text, formatCase(generateCase(generator, seed)));
    distinct.insert(text);
  }
  EXPECT_GE(distinct.size(), 50U);
}

TEST_P(EachGenerator, GeneratesExactlyTheOpsThatItLists) {
  std::vector<std::string> ops = generator.ops();
  const Names listed(ops.begin(), ops.end());
  Names missing = listed;
  missing.erase("builtin.module");
  Names unlisted;
  auto context = createContext();
  FirstError error(*context);
  for (uint64_t seed = 0; seed < (missing.empty() ? 400 : seedLimit); ++seed) {
    Case generated = generateCase(generator, seed, {.size = 100});
    Ir module = parseUnverified(generated.program, *context);
    // A program that breaks a rule may be diagnosed by the parser.
    if (!module && !generated.invalid.empty())
      continue;
    ASSERT_TRUE(module) << "seed " << seed << ": " << error.message;
    module->walk([&](mlir::Operation *op) {
      std::string name = op->getName().getStringRef().str();
      missing.erase(name);
      if (!listed.contains(name) && name != "builtin.module")
        unlisted.insert(name);
    });
  }
  EXPECT_THAT(missing, IsEmpty());
  EXPECT_THAT(unlisted, IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(, EachGenerator,
                         testing::Range(size_t{0}, allGenerators().size()),
                         [](const testing::TestParamInfo<size_t> &info) {
                           return allGenerators()[info.param].name.str();
                         });

/// Whether the last of `steps` changes the program that the others leave.
bool lastPassChanges(const Case &generated, llvm::ArrayRef<PassStep> steps,
                     mlir::MLIRContext &context) {
  FirstError error(context);
  Ir module = parseUnverified(generated.program, context);
  auto run = [&](llvm::ArrayRef<PassStep> part) {
    mlir::PassManager manager(&context, "builtin.module");
    return succeeded(mlir::parsePassPipeline(formatPasses(part), manager)) &&
           succeeded(manager.run(module.get()));
  };
  if (!module || !run(steps.drop_back()))
    return false;
  std::string before = printGeneric(module.get());
  return run(steps.take_back()) && printGeneric(module.get()) != before;
}

/// Generated programs find crashes and hangs, so passes run in a child.
bool holdsInChild(llvm::function_ref<bool()> predicate) {
  pid_t child = fork();
  if (child == 0) {
    close(STDERR_FILENO);
    alarm(20);
    _exit(predicate() ? 0 : 1);
  }
  int status = 1;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

TEST(Passes, EachChangesSomeGeneratedProgram) {
  Names idle;
  for (const gen::PassRow &row : gen::allPasses())
    EXPECT_TRUE(idle.insert(row.name.str()).second) << row.name.str();
  EXPECT_GE(idle.size(), 60U);

  auto context = createContext();
  context->loadAllAvailableDialects();
  for (uint64_t seed = 0; seed < seedLimit && !idle.empty(); ++seed) {
    for (const Generator &generator : allGenerators()) {
      Case generated = generateCase(generator, seed, {.size = 100});
      Pipeline steps = llvm::cantFail(parsePipeline(generated.pipeline));
      for (auto [position, step] : llvm::enumerate(steps)) {
        auto upToIt = llvm::ArrayRef(steps).take_front(position + 1);
        if (idle.contains(step.name) && holdsInChild([&] {
              return lastPassChanges(generated, upToIt, *context);
            }))
          idle.erase(step.name);
      }
    }
  }
  EXPECT_THAT(idle, IsEmpty());
}

TEST(Passes, AreRegisteredWithEveryOption) {
  auto context = createContext();
  for (const gen::PassRow &row : gen::allPasses()) {
    std::vector<std::string> spellings = {row.name.str()};
    for (const gen::PassOption &option : row.options)
      for (llvm::StringRef value : option.values)
        spellings.push_back(
            (row.name + "{" + option.name + "=" + value + "}").str());
    for (const std::string &spelling : spellings) {
      mlir::OpPassManager anyOp;
      EXPECT_TRUE(succeeded(mlir::parsePassPipeline(spelling, anyOp)))
          << spelling;
    }
  }
}

} // namespace
} // namespace phifuzz
