#include "core/CaseFormat.h"
#include "core/Pipeline.h"
#include "oracles/script/Script.h"
#include "tests/unit/generators/Programs.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

#include <gmock/gmock.h>
#include <set>
#include <sys/mman.h>
#include <sys/time.h>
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

TEST_P(EachGenerator, WritesProgramsThatVerify) {
  auto context = createContext();
  for (uint64_t seed = 0; seed < 300; ++seed) {
    Case generated = generateCase(generator, seed);
    if (!canBeVerified(generated))
      continue;
    FirstError error(*context);
    Ir module = parseUnverified(generated.program, *context);
    ASSERT_TRUE(module && succeeded(mlir::verify(module.get())))
        << "seed " << seed << ": " << error.message;
  }
}

TEST_P(EachGenerator, GeneratesExactlyTheOpsThatItLists) {
  if (!generator.ops)
    GTEST_SKIP() << "the census counts its ops";
  std::vector<std::string> ops = generator.ops();
  const Names listed(ops.begin(), ops.end());
  Names missing = listed;
  missing.erase("builtin.module");
  Names unlisted;
  auto context = createContext();
  FirstError error(*context);
  constexpr uint64_t sample = 400;
  for (uint64_t seed = 0; seed < (missing.empty() ? sample : seedLimit);
       ++seed) {
    Case generated = generateCase(generator, seed, {.size = 100});
    // Parsing is what takes time in the search for the rarest ops.
    if (seed >= sample && llvm::none_of(missing, [&](const std::string &name) {
          return llvm::StringRef(generated.program).contains(name);
        }))
      continue;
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

/// A transform's row may be there only to say what its user accepts.
bool isDrawn(const PassRow &row) {
  return !row.isInScript() || row.phases || !row.liberties;
}

/// The row of a pass, or of the one transform that it runs.
const PassRow *rowOf(const PassStep &step, const Case &generated, Ir &parsed,
                     mlir::MLIRContext &context) {
  if (step.name != "transform-interpreter")
    return findPass(step.name);
  if (!parsed)
    parsed = parseUnverified(generated.program, context);
  return findPass(actorOf(parsed.get(), step));
}

/// The state of a search that outlives the processes that carry it out.
struct Search {
  /// Counts through the generators for each seed.
  uint64_t nextCase = 0;
  /// For each row of `allPasses()`.
  std::array<bool, 512> changes = {};
  size_t found = 0;

  bool isOver() const {
    static const size_t wanted = llvm::count_if(allPasses(), isDrawn);
    return found == wanted || nextCase >= seedLimit * allGenerators().size();
  }
};

void carryOn(Search &search) {
  auto context = createContext();
  llvm::ArrayRef<Generator> generators = allGenerators();
  while (!search.isOver()) {
    // CPU time, so that a busy machine does not cut a case short.
    itimerval budget = {.it_value = {.tv_sec = 1}};
    setitimer(ITIMER_PROF, &budget, nullptr);
    uint64_t number = search.nextCase++;
    Case generated = generateCase(generators[number % generators.size()],
                                  number / generators.size(), {.size = 100});
    Pipeline steps = llvm::cantFail(parsePipeline(generated.pipeline));
    // Parsing is what takes time in the search for the rarest transforms.
    bool hasOpenTransform =
        llvm::any_of(llvm::zip(allPasses(), search.changes), [&](auto entry) {
          auto &[row, changes] = entry;
          return row.isInScript() && isDrawn(row) && !changes &&
                 llvm::StringRef(generated.program).contains(row.name);
        });
    Ir parsed;
    for (auto [position, step] : llvm::enumerate(steps)) {
      const PassRow *row = hasOpenTransform
                               ? rowOf(step, generated, parsed, *context)
                               : findPass(step.name);
      if (!row || !isDrawn(*row))
        continue;
      bool &changes = search.changes.at(row - allPasses().data());
      if (changes)
        continue;
      changes = lastPassChanges(
          generated, llvm::ArrayRef(steps).take_front(position + 1), *context);
      search.found += changes;
    }
  }
}

TEST(Passes, EachChangesSomeGeneratedProgram) {
  void *shared = mmap(nullptr, sizeof(Search), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  ASSERT_NE(shared, MAP_FAILED);
  Search &search = *new (shared) Search;
  // Generated programs find crashes and hangs, each of which costs one child.
  while (!search.isOver()) {
    uint64_t start = search.nextCase;
    pid_t child = fork();
    ASSERT_GE(child, 0);
    if (child == 0) {
      close(STDERR_FILENO);
      carryOn(search);
      _exit(0);
    }
    ASSERT_EQ(waitpid(child, nullptr, 0), child);
    ASSERT_GT(search.nextCase, start);
  }
  for (auto [row, changes] : llvm::zip(allPasses(), search.changes))
    EXPECT_TRUE(changes || !isDrawn(row)) << row.name.str();
  munmap(shared, sizeof(Search));
}

TEST(Passes, AreManyAndEachHasOneRow) {
  EXPECT_GE(allPasses().size(), 60U);
  for (const PassRow &row : allPasses())
    EXPECT_EQ(findPass(row.name), &row) << row.name.str();
}

TEST(Passes, AreRegisteredWithEveryOption) {
  auto context = createContext();
  for (const PassRow &row : allPasses()) {
    if (row.isInScript()) {
      context->getOrLoadDialect("transform");
      EXPECT_TRUE(context->isOperationRegistered(row.name)) << row.name.str();
      continue;
    }
    std::vector<std::string> spellings = {row.name.str()};
    for (const PassOption &option : row.options)
      for (llvm::StringRef value : option.values)
        spellings.push_back((row.name + "{" + option.name +
                             (option.name.empty() ? "" : "=") + value + "}")
                                .str());
    for (const std::string &spelling : spellings) {
      mlir::OpPassManager anyOp;
      EXPECT_TRUE(succeeded(mlir::parsePassPipeline(spelling, anyOp)))
          << spelling;
    }
  }
}

} // namespace
} // namespace phifuzz
