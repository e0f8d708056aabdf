#include "core/Wire.h"

#include "gtest/gtest.h"

namespace phifuzz {
namespace {

enum class Colour : uint8_t { Red, Green };

struct Padded {
  bool flag = false;
  double number = 0;

  bool operator==(const Padded &) const = default;
};

struct Record {
  std::string text;
  std::vector<std::pair<bool, Colour>> pairs;
  std::optional<std::string> some;
  std::optional<int> none = 7;
  std::map<std::string, std::vector<Padded>> lists = {{"default", {}}};

  bool operator==(const Record &) const = default;
  friend void fields(auto &visit, Record &x) {
    visit(x.text, x.pairs, x.some, x.none, x.lists);
  }
};

const Record sample = {.text = std::string("a\0b", 3),
                       .pairs = {{true, Colour::Green}, {false, Colour::Red}},
                       .some = "",
                       .none = std::nullopt,
                       .lists = {{"x", {{true, 0.5}}}, {"y", {}}}};

TEST(Wire, NoDefaultSurvivesTheWayBack) {
  EXPECT_TRUE(wire::decode<Record>(wire::encode(sample)) == sample);
}

TEST(Wire, NoticesEveryCut) {
  std::vector<uint8_t> bytes = wire::serialize(sample);
  for (size_t size = 0; size < bytes.size(); ++size) {
    Record copy;
    EXPECT_FALSE(wire::deserialize(std::span(bytes).first(size), copy)) << size;
  }
}

/// Bundles hold such maps and lists.
TEST(Wire, BytesAreFixed) {
  std::map<uint32_t, uint64_t> constants = {{2, 3}};
  std::vector<std::string> names = {"a"};
  std::vector<uint8_t> expected = {1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0,  0,
                                   0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 'a'};
  EXPECT_EQ(wire::serialize(std::pair(constants, names)), expected);
}

} // namespace
} // namespace phifuzz
