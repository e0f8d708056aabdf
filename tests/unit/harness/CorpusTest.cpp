#include "harness/search/Corpus.h"

#include "llvm/Support/FileSystem.h"

#include <gmock/gmock.h>

using namespace phifuzz;
namespace fs = llvm::sys::fs;

namespace {

class CorpusTest : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_FALSE(fs::createUniqueDirectory("phifuzz-corpus", folder));
  }
  void TearDown() override { EXPECT_FALSE(fs::remove_directories(folder)); }

  Corpus read(const char *name) {
    return llvm::cantFail(Corpus::read((folder + "/" + name).str()));
  }

  /// A full corpus on disk.
  Corpus filled(const char *name, uint64_t firstSeed) {
    Corpus corpus = read(name);
    for (size_t i = 0; i < Corpus::maxEntries; ++i)
      corpus.add(tapeOf(firstSeed + i), 1);
    llvm::cantFail(corpus.save());
    return read(name);
  }

  static std::string tapeOf(uint64_t seed) { return encode({.seed = seed}); }

  static std::set<std::string> tapesOf(const Corpus &corpus) {
    std::set<std::string> tapes;
    for (const auto &[name, entry] : corpus.entries)
      tapes.insert(entry.tape);
    return tapes;
  }

  llvm::SmallString<64> folder;
};

TEST_F(CorpusTest, AFullOneDropsItsWeakestEntryFromDisk) {
  Corpus corpus = filled("a", 0);
  Corpus::Entry &spent = std::next(corpus.entries.begin(), 77)->second;
  spent.cost = 1000;
  std::set<std::string> expected = tapesOf(corpus);
  expected.erase(spent.tape);
  expected.insert(tapeOf(1 << 20));

  corpus.add(tapeOf(1 << 20), 100);
  corpus.add(std::string(Corpus::maxTapeBytes + 1, 'x'), 100);
  llvm::cantFail(corpus.save());
  EXPECT_EQ(tapesOf(read("a")), expected);
}

TEST_F(CorpusTest, MergingFullOnesIsIdempotentInEitherOrder) {
  const Corpus a = filled("a", 0);
  const Corpus b = filled("b", 1 << 20);
  Corpus ab = a;
  ab.add(b);
  Corpus ba = b;
  ba.add(a);
  EXPECT_EQ(ab.entries.size(), Corpus::maxEntries);
  EXPECT_NE(tapesOf(ab), tapesOf(a));
  EXPECT_EQ(tapesOf(ab), tapesOf(ba));
  ab.add(a);
  ab.add(b);
  EXPECT_EQ(tapesOf(ab), tapesOf(ba));
}

TEST_F(CorpusTest, PicksFollowPromise) {
  Corpus corpus = read("a");
  corpus.add(tapeOf(1), 9);
  corpus.add(tapeOf(2), 1);
  Choices choices(1);
  int promising = 0;
  for (int i = 0; i < 1000; ++i)
    promising += corpus.pick(choices).second.tape == tapeOf(1);
  EXPECT_NEAR(promising, 900, 40);
}

} // namespace
