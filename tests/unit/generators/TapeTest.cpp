#include "core/CaseFormat.h"
#include "core/Errors.h"
#include "core/Pipeline.h"
#include "generators/Mutation.h"
#include "tests/unit/generators/Programs.h"

#include "mlir/IR/Verifier.h"

#include <gmock/gmock.h>

namespace phifuzz {
namespace {

using llvm::StringRef;

TEST(Tape, AScopeKeepsAChangeToItself) {
  auto drawTwoScopes = [](Choices &choices, unsigned firstCount) {
    for (Choices::Scope first(choices, Part::Statement); firstCount;
         --firstCount)
      choices.bits();
    Choices::Scope second(choices, Part::Statement);
    return choices.bits();
  };
  Choices original(1);
  original.record();
  uint64_t expected = drawTwoScopes(original, 3);
  Tape tape = original.tape();
  for (unsigned firstCount : {0, 3, 9}) {
    Choices replay(tape);
    EXPECT_EQ(drawTwoScopes(replay, firstCount), expected);
  }
}

TEST(Tape, ADrawKeepsItsPlaceUnderAnotherBound) {
  Tape tape = {.root = {.draws = {{9, 10}, {9, 10}, {UINT64_MAX, 0}}}};
  Choices choices(tape);
  EXPECT_GE(choices.below(1000), 900U);
  EXPECT_EQ(choices.below(2), 1U);
  EXPECT_EQ(choices.below(7), 6U);
}

TEST(Tape, NamesANewerFormat) {
  std::string bytes = encode({});
  EXPECT_FALSE(checkTapeVersion(bytes));
  ++bytes[3];
  EXPECT_THAT(takeProblem(checkTapeVersion(bytes)).message,
              testing::HasSubstr("newer phifuzz"));
}

TEST(Tape, BoundsTheDepthOfWhatItDecodes) {
  std::string nested;
  for (int level = 0; level < 1'000'000; ++level)
    nested += StringRef("\0\0\1", 3);
  Tape tape = decode(nested);
  unsigned depth = 0;
  for (const Tape::Node *node = &tape.root; !node->children.empty(); ++depth)
    node = node->children.data();
  EXPECT_EQ(depth, 200U);
}

class Tapes : public testing::TestWithParam<size_t> {
protected:
  struct Recording {
    Case testCase;
    std::vector<std::string> features;
    Tape tape;

    std::string text() const { return formatCase(testCase); }
  };

  /// From a seed or a tape.
  template <typename Source>
  Recording run(const Source &source, const FeatureWeights *weights = nullptr) {
    Choices choices(source, weights);
    choices.record();
    Case testCase = generator.generate(choices, {});
    return {std::move(testCase), choices.features(), choices.tape()};
  }

  void expectValid(const Case &testCase) {
    EXPECT_FALSE(parsePipeline(testCase.pipeline).takeError());
    if (!canBeVerified(testCase))
      return;
    FirstError error(*context);
    Ir module = parseUnverified(testCase.program, *context);
    EXPECT_TRUE(module && succeeded(mlir::verify(module.get())))
        << error.message << '\n'
        << testCase.program;
  }

  const Generator &generator = allGenerators()[GetParam()];
  std::unique_ptr<mlir::MLIRContext> context = createContext();
};

TEST_P(Tapes, GiveTheCaseThatWasRecorded) {
  for (uint64_t seed = 0; seed < 200; ++seed) {
    Recording original = run(seed);
    ASSERT_EQ(original.text(), formatCase(generateCase(generator, seed)));
    ASSERT_EQ(decode(encode(original.tape)), original.tape);
    Recording replay = run(original.tape);
    ASSERT_EQ(replay.text(), original.text());
    ASSERT_EQ(replay.tape, original.tape);

    // Nothing of a recorded mutant is left to the stream.
    Recording mutant = run(mutate(original.tape, seed));
    ++mutant.tape.seed;
    ASSERT_EQ(run(mutant.tape).text(), mutant.text());
  }
}

TEST_P(Tapes, RememberSteeringAndTakeMore) {
  unsigned steered = 0;
  for (uint64_t seed = 0; seed < 100; ++seed) {
    Recording free = run(seed);
    FeatureWeights weights;
    for (const std::string &feature : free.features)
      weights[feature] = 0.5;
    Recording original = run(seed, &weights);
    steered += original.text() != free.text();
    ASSERT_EQ(run(original.tape).text(), original.text());
    ASSERT_EQ(run(original.tape, &weights).text(), original.text());

    if (free.features.empty())
      continue;
    const std::string &unwanted = free.features.front();
    FeatureWeights stricter = {{unwanted, 1e-12}};
    ASSERT_THAT(run(free.tape, &stricter).features,
                testing::Not(testing::Contains(unwanted)));
  }
  EXPECT_GT(steered, 20U);
}

TEST_P(Tapes, StayValidOverGenerationsOfMutants) {
  for (uint64_t seed = 0; seed < 10; ++seed) {
    Tape tape = run(seed).tape;
    for (uint64_t step = 0; step < 20; ++step) {
      uint64_t stepSeed = mixSeed(seed, step);
      Recording child =
          run(step % 4 ? mutate(tape, stepSeed)
                       : crossOver(tape, run(stepSeed).tape, stepSeed));
      expectValid(child.testCase);
      tape = child.tape;
    }
  }
}

TEST_P(Tapes, ComeFromAnyBytes) {
  Choices random(0);
  expectValid(run(decode("")).testCase);
  for (uint64_t seed = 0; seed < 60; ++seed) {
    std::string noise(random.below(600), '\0');
    for (char &byte : noise)
      byte = random.bits();
    expectValid(run(decode(noise)).testCase);

    std::string damaged = encode(run(seed).tape);
    for (int count = 0; count < 4; ++count)
      damaged[random.below(damaged.size())] = random.bits();
    expectValid(run(decode(damaged)).testCase);
  }
}

/// Sets each draw to its lowest or highest value, half of the time.
void pushToTheEnds(Tape::Node &node, bool high, Choices &random) {
  for (Tape::Draw &draw : node.draws)
    if (random.percent(50))
      draw.value = high ? draw.bound - 1 : 0;
  for (Tape::Node &child : node.children)
    pushToTheEnds(child, high, random);
}

TEST_P(Tapes, MayHoldUnlikelyDraws) {
  Choices random(0);
  for (uint64_t seed = 0; seed < 60; ++seed) {
    Tape tape = run(seed).tape;
    pushToTheEnds(tape.root, seed % 2, random);
    expectValid(run(tape).testCase);
  }
}

/// The words with a dot in them, which are mostly the names of ops.
std::vector<StringRef> opsOf(StringRef program) {
  llvm::SmallVector<StringRef> words;
  llvm::SplitString(program, words, " \n\"(");
  llvm::erase_if(words, [](StringRef word) { return !word.contains('.'); });
  return {words.begin(), words.end()};
}

/// The share of the parent's ops that the child has too, in the same order.
double shareKept(const Case &parent, const Case &child) {
  std::vector<StringRef> before = opsOf(parent.program);
  std::vector<unsigned> longest(before.size() + 1);
  for (StringRef op : opsOf(child.program)) {
    std::vector<unsigned> last = longest;
    for (size_t i = 0; i < before.size(); ++i)
      longest[i + 1] =
          before[i] == op ? last[i] + 1 : std::max(last[i + 1], longest[i]);
  }
  return static_cast<double>(longest.back()) / before.size();
}

TEST_P(Tapes, MutateIntoCasesCloseToTheirOwn) {
  std::vector<double> shares;
  unsigned tried = 0;
  for (uint64_t seed = 0; seed < 600; ++seed) {
    Recording parent = run(seed);
    // A near miss is a few lines around one rule, with no parts to keep.
    if (!parent.testCase.invalid.empty())
      continue;
    ++tried;
    Recording child = run(mutate(parent.tape, seed));
    if (child.text() != parent.text())
      shares.push_back(shareKept(parent.testCase, child.testCase));
  }
  if (!tried)
    GTEST_SKIP() << "it writes only near misses";
  ASSERT_GT(shares.size(), tried / 2);
  llvm::sort(shares);
  double median = shares[shares.size() / 2];
  EXPECT_GT(median, 0.7);
  RecordProperty("median_kept", std::to_string(median));
  RecordProperty("changed", std::to_string(1.0 * shares.size() / tried));
}

INSTANTIATE_TEST_SUITE_P(, Tapes,
                         testing::Range(size_t{0}, allGenerators().size()),
                         [](const testing::TestParamInfo<size_t> &info) {
                           return allGenerators()[info.param].name.str();
                         });

} // namespace
} // namespace phifuzz
