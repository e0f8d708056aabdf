#include "runner/job/Format.h"

#include "gtest/gtest.h"

namespace phifuzz::job {
namespace {

const Job sampleJob = {.words = {1, 2, 3},
                       .entry = "main",
                       .grid = {4, 5, 6},
                       .specConstants = {{7, ~uint64_t{0}}, {8, 9}},
                       .bindings = {{0, 1}, {2, 3}},
                       .inputs = {{{1, 2, 3}, {}}, {{4}, {5, 6}}}};

template <typename T>
void expectRoundTrip(const T &value) {
  T copy;
  ASSERT_TRUE(decode(encode(value), copy));
  EXPECT_TRUE(copy == value);
}

TEST(Format, KeepsEveryField) {
  expectRoundTrip(sampleJob);
  expectRoundTrip(Result{Result::Unsupported, "why", {{{1}, {2, 3}}}});
  expectRoundTrip(std::vector<Device>{
      {"name", "driver", "uuid", 8, 0x10500, {1, 11}, {"SPV_a", "SPV_b"}, true},
      {}});
}

/// Stored jobs must stay readable, so a change here needs a new version.
TEST(Format, BytesAreFixed) {
  Bytes expected = {'P', 'H', 'I', 'J', 1, 0, 0, 0, 2, 0,   0,   0, 14, 0, 0,
                    0,   3,   0,   0,   0, 2, 0, 0, 0, 'n', 'o', 0, 0,  0, 0};
  EXPECT_EQ(encode(Result{Result::Hung, "no"}), expected);
}

TEST(Format, RejectsOtherKindsAndVersions) {
  Bytes message = encode(sampleJob);
  Result result;
  EXPECT_FALSE(decode(message, result));
  ++message[4];
  EXPECT_EQ(payloadSize(message), std::nullopt);
}

TEST(Format, NoticesEveryCutAndEveryDamagedByte) {
  Bytes message = encode(sampleJob);
  for (size_t i = 0; i < message.size(); ++i) {
    Job copy;
    EXPECT_FALSE(decode(std::span(message).first(i), copy)) << i;
    Bytes damaged = message;
    damaged[i] ^= 0xff;
    EXPECT_FALSE(decode(damaged, copy) && copy == sampleJob) << i;
  }
}

} // namespace
} // namespace phifuzz::job
