#include "oracles/drivers/Prediction.h"
#include "runner/bundle/Allowed.h"
#include "runner/bundle/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "gtest/gtest.h"

#include <cmath>
#include <fstream>

namespace phifuzz::bundle {
namespace {

using machine::Type;
using machine::Value;

bool accepts(Value expected, Type type, uint64_t actual) {
  Launch launch{.allowed = {{allowedFor(expected, type)}}};
  return !findMismatch(launch, {{job::serialize(actual)}});
}

TEST(Allowed, ComparesOnlyTheKnownBitsOfAnInteger) {
  Type word = Type::integer(32);
  Value lowByte = {0x42, 0xffffff00, machine::State::Undefined};
  EXPECT_TRUE(accepts(lowByte, word, 0x12345642));
  EXPECT_FALSE(accepts(lowByte, word, 0x12345643));
  EXPECT_TRUE(accepts(Value::poison(), word, 7));
  EXPECT_TRUE(accepts(Value::of(1), Type::boolean(), 0xff));
  EXPECT_FALSE(accepts(Value::of(1), Type::boolean(), 0xfe));
  EXPECT_FALSE(accepts(Value::of(0), Type::integer(64), uint64_t{1} << 63));
}

TEST(Allowed, GivesFloatsOfEachTypeTheirBounds) {
  for (Type type : {Type::floating(16), Type::bfloat(), Type::floating(32),
                    Type::floating(64)}) {
    auto bits = [&](double number) {
      return machine::fromDouble(number, type);
    };
    Value aboutThree = Value::inexact(bits(3), 0.25);
    EXPECT_TRUE(accepts(aboutThree, type, bits(2.75)));
    EXPECT_FALSE(accepts(aboutThree, type, bits(3.25) + 1));
    EXPECT_FALSE(accepts(aboutThree, type, bits(NAN)));
    EXPECT_FALSE(accepts(Value::of(bits(3)), type, bits(3) + 1));
    EXPECT_TRUE(accepts(Value::of(bits(NAN)), type, bits(-NAN) + 1));
    EXPECT_FALSE(accepts(Value::of(bits(0)), type, bits(-0.0)));
    EXPECT_TRUE(accepts(Value::inexact(bits(0), 5e-324), type, bits(-0.0)));
    EXPECT_TRUE(accepts(Value::undecided(type), type, bits(INFINITY)));
  }
}

TEST(Allowed, LetsADeviceLoseZerosSignsAndWhatIsNotFinite) {
  Type type = Type::floating(32);
  auto bits = [&](double number) { return machine::fromDouble(number, type); };
  std::vector values = {Value::of(bits(-0.0)), Value::of(bits(INFINITY)),
                        Value::of(1)};
  openSpecialFloats(values, type);
  EXPECT_TRUE(accepts(values[0], type, bits(0)));
  EXPECT_FALSE(accepts(values[0], type, 1));
  EXPECT_TRUE(accepts(values[1], type, bits(5)));
  EXPECT_FALSE(accepts(values[2], type, 0)) << "a move must keep a denormal";
}

TEST(Allowed, NeverNarrowsABound) {
  Type type = Type::floating(64);
  for (double error : {1e-300, 1e-7, 0.3, 1e300})
    EXPECT_TRUE(accepts(Value::inexact(0, error), type,
                        machine::fromDouble(error, type)));
}

class BundleFile : public testing::Test {
protected:
  BundleFile() {
    EXPECT_FALSE(llvm::sys::fs::createTemporaryFile("cases", "bundle", path));
    remover.setFile(path);
  }

  static Bytes bundleOf(const Case &bundled) {
    Bytes bytes = startOfBundle({.toolchain = "MLIR 22"});
    for (const Bytes &part :
         {recordOf(bundled), recordOf(bundled), endOfFile()})
      bytes.insert(bytes.end(), part.begin(), part.end());
    return bytes;
  }

  Reading::Status read(const Bytes &bytes) {
    std::ofstream(path.c_str(), std::ios::binary)
        .write(reinterpret_cast<const char *>(bytes.data()), bytes.size());
    cases.clear();
    return readBundle(path.c_str(), origin,
                      [&](Case &bundled) {
                        cases.push_back(job::serialize(bundled));
                        return true;
                      })
        .status;
  }

  Case sample = {
      {.name = "a.mlir", .text = "module {}", .opNames = {"arith.addi"}},
      {Basis::Source,
       {{.subgroupSizes = {32, 64},
         .job = {.words = {1}, .bindings = {{0, 0}}, .inputs = {{{1, 2}}}},
         .allowed = {{{Allowed::Float, 2, {3, 4}, {0, 0}, {5}}}}}}}};
  llvm::SmallString<64> path;
  llvm::FileRemover remover;
  Origin origin;
  std::vector<Bytes> cases;
};

TEST_F(BundleFile, GivesBackWhatWasWritten) {
  EXPECT_EQ(read(bundleOf(sample)), Reading::Whole);
  EXPECT_EQ(origin.toolchain, "MLIR 22");
  EXPECT_EQ(cases, std::vector(2, job::serialize(sample)));
}

TEST_F(BundleFile, NoticesEveryCutAndEveryDamagedByte) {
  Bytes whole = bundleOf(sample);
  size_t start = startOfBundle({.toolchain = "MLIR 22"}).size();
  for (size_t i = 0; i < whole.size(); ++i) {
    EXPECT_EQ(read({whole.begin(), whole.begin() + i}),
              i < start ? Reading::Unreadable : Reading::CutShort)
        << i;
    Bytes damaged = whole;
    damaged[i] ^= 0xff;
    EXPECT_EQ(read(damaged), Reading::Unreadable) << i;
  }
}

TEST_F(BundleFile, TakesZerosAtTheEndForACut) {
  Bytes bytes = bundleOf(sample);
  bytes.resize(bytes.size() - endOfFile().size());
  bytes.resize(bytes.size() + 100);
  EXPECT_EQ(read(bytes), Reading::CutShort);
  EXPECT_EQ(cases.size(), 2U);
}

TEST_F(BundleFile, RefusesValuesThatDoNotFitTheirBuffer) {
  sample.work.launches[0].allowed[0][0].values.resize(4);
  EXPECT_EQ(read(bundleOf(sample)), Reading::Unreadable);
}

} // namespace
} // namespace phifuzz::bundle
