// Holds the machine, and the drivers, to the examples.

#include "oracles/spirv/Semantics.h"
#include "oracles/drivers/Runner.h"
#include "oracles/spirv/Parser.h"
#include "oracles/spirv/Validator.h"
#include "tests/unit/spirv/Examples.h"
#include "tests/unit/spirv/Run.h"
#include "tests/unit/spirv/Shaders.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>
#include <set>

using llvm::StringRef;

namespace phifuzz::test {
namespace {

using machine::State;
using machine::Value;

/// The buffer holds four inputs as integers, the same as floats, then results.
constexpr unsigned firstResult = 8;

constexpr const char *declarations = R"(
  %v2b = OpTypeVector %bool 2   %v4b = OpTypeVector %bool 4
  %v2i = OpTypeVector %i32 2    %v4i = OpTypeVector %i32 4
  %v2f = OpTypeVector %f32 2    %v3f = OpTypeVector %f32 3
  %v4f = OpTypeVector %f32 4    %mat = OpTypeMatrix %v2f 2
  %pair = OpTypeStruct %i32 %i32
  %split = OpTypeStruct %f32 %i32
  %toPrivate = OpTypePointer Private %f32
  %private = OpVariable %toPrivate Private
  %release = OpConstant %i32 0x44
  %one = OpConstant %f32 1   %two = OpConstant %f32 2
)";

constexpr const char *derivedInputs = R"(
  %ab = OpCompositeConstruct %v2i %a %b      %cd = OpCompositeConstruct %v2i %c %d
  %xy = OpCompositeConstruct %v2f %x %y      %zw = OpCompositeConstruct %v2f %z %w
  %xyz = OpCompositeConstruct %v3f %xy %z    %yzw = OpCompositeConstruct %v3f %y %zw
  %m = OpCompositeConstruct %mat %xy %zw
  %left = OpCompositeConstruct %v4f %one %two %two %x
  %right = OpCompositeConstruct %v4f %two %two %one %one
  %p = OpINotEqual %bool %a %c0              %q = OpINotEqual %bool %b %c0
  %toOwn = OpAccessChain %toWord %buffer %c0 %lane
  %own = OpLoad %i32 %toOwn
  %ownF = OpConvertSToF %f32 %own            %ownP = OpINotEqual %bool %own %c0
)";

/// What an example that holds a word must declare.
struct Requirement {
  StringRef word;
  const char *capabilities;
  const char *types = "";
};

constexpr Requirement requirements[] = {
    {"%i8", "Int8", "%i8 = OpTypeInt 8 0 %v4i8 = OpTypeVector %i8 4 "},
    {"%f16", "Float16", "%f16 = OpTypeFloat 16 "},
    {"Packed", "DotProduct DotProductInput4x8BitPacked"},
    {"Dot %i32 %ab", "DotProduct DotProductInputAll"},
    {"NonUniform",
     "GroupNonUniformArithmetic GroupNonUniformVote GroupNonUniformBallot"},
    {"Shuffle", "GroupNonUniformShuffle GroupNonUniformShuffleRelative"},
    {"Quad", "GroupNonUniformQuad"},
    {"Clustered", "GroupNonUniformClustered"},
};

struct ResultType {
  StringRef name;
  StringRef lane;
  unsigned lanes;
};

constexpr ResultType resultTypes[] = {
    {"%bool", "%bool", 1}, {"%v2b", "%bool", 2}, {"%v4b", "%bool", 4},
    {"%i32", "%i32", 1},   {"%v2i", "%i32", 2},  {"%pair", "%i32", 2},
    {"%f32", "%f32", 1},   {"%v2f", "%f32", 2},  {"%v3f", "%f32", 3},
    {"%v4f", "%f32", 4},
};

llvm::SmallVector<StringRef> wordsOf(StringRef text) {
  llvm::SmallVector<StringRef> words;
  llvm::SplitString(text, words);
  return words;
}

double numberOf(StringRef text) { return std::stod(text.str()); }

/// The shader around an example.
class Harness {
public:
  explicit Harness(const Example &example)
      : example(example), code(example.code) {
    if (!StringRef(code).contains("%r ="))
      code.insert(0, "%r = ");
    StringRef typeName = wordsOf(StringRef(code).split("%r =").second)[1];
    type = *llvm::find_if(
        resultTypes, [&](ResultType each) { return each.name == typeName; });
    shader.invocations = StringRef(code).contains("OpGroup") ? 4 : 1;
    declare();
    loadInputs();
    shader.body += code;
    storeResults();
  }

  std::vector<uint32_t> words() const { return shader.words(); }

  std::vector<uint32_t> buffer() const {
    std::vector<uint32_t> buffer(firstResult + shader.invocations * type.lanes);
    for (auto [i, text] : llvm::enumerate(wordsOf(example.inputs))) {
      double number = numberOf(text);
      buffer[i] = std::isfinite(number) ? static_cast<int64_t>(number) : 0;
      buffer[4 + i] = std::bit_cast<uint32_t>(static_cast<float>(number));
    }
    return buffer;
  }

  /// Expects the numbers, to a relative `tolerance` if they are floats. A
  /// driver gives some number wherever the machine gives none.
  void expectResults(llvm::ArrayRef<Value> buffer, double tolerance,
                     bool onDriver) const {
    llvm::SmallVector<StringRef> expected = wordsOf(example.expected);
    ASSERT_EQ(firstResult + expected.size(), buffer.size());
    for (auto [text, value] :
         llvm::zip(expected, buffer.drop_front(firstResult))) {
      if (text.starts_with("unde")) {
        State state = text == "undefined" ? State::Undefined : State::Undecided;
        EXPECT_TRUE(onDriver || value.state == state)
            << static_cast<int>(value.state);
        continue;
      }
      ASSERT_LE(value.state, State::Inexact);
      double number = numberOf(text);
      auto bits = static_cast<uint32_t>(value.bits);
      if (type.lane == "%f32")
        EXPECT_NEAR(std::bit_cast<float>(bits), number,
                    std::abs(number) * tolerance);
      else
        EXPECT_EQ(static_cast<int32_t>(bits), number);
    }
  }

private:
  void declare() {
    shader.declarations = declarations;
    for (const Requirement &requirement : requirements) {
      if (!StringRef(code).contains(requirement.word))
        continue;
      for (StringRef capability : wordsOf(requirement.capabilities))
        shader.preamble += ("OpCapability " + capability + "\n").str();
      shader.declarations += requirement.types;
    }
    if (StringRef(shader.preamble).contains("DotProduct"))
      shader.preamble += "OpExtension \"SPV_KHR_integer_dot_product\"";
    for (unsigned i = 0; i < firstResult + 4; ++i)
      shader.declarations += llvm::formatv("%k{0} = OpConstant %i32 {0}\n", i);
    shader.decorations =
        "OpDecorate %floats ArrayStride 4 OpDecorate %floatBlock Block "
        "OpMemberDecorate %floatBlock 0 Offset 0 "
        "OpDecorate %floatView DescriptorSet 0 OpDecorate %floatView Binding 0";
    shader.declarations += R"(
      %floats = OpTypeRuntimeArray %f32
      %floatBlock = OpTypeStruct %floats
      %toFloatBlock = OpTypePointer StorageBuffer %floatBlock
      %toFloat = OpTypePointer StorageBuffer %f32
      %floatView = OpVariable %toFloatBlock StorageBuffer)";
  }

  static const char *placeOf(bool isFloat) {
    return isFloat ? "OpAccessChain %toFloat %floatView %c0"
                   : "OpAccessChain %toWord %buffer %c0";
  }

  void loadInputs() {
    for (auto [i, name] : llvm::enumerate(StringRef("abcdxyzw")))
      shader.body +=
          llvm::formatv("%in{0} = {1} %k{0} %{2} = OpLoad {3} %in{0}\n", i,
                        placeOf(i >= 4), name, i >= 4 ? "%f32" : "%i32");
    shader.body += derivedInputs;
  }

  void storeResults() {
    for (unsigned i = 0; i < type.lanes; ++i) {
      std::string value = type.lanes == 1 ? "%r" : "%part" + std::to_string(i);
      if (type.lanes > 1)
        shader.body += llvm::formatv("\n{0} = OpCompositeExtract {1} %r {2}",
                                     value, type.lane, i);
      if (type.lane == "%bool") {
        shader.body +=
            llvm::formatv("\n{0}Word = OpSelect %i32 {0} %c1 %c0", value);
        value += "Word";
      }
      shader.body += llvm::formatv("\n%at{0} = OpIAdd %i32 %lane %k{1} %out{0} "
                                   "= {2} %at{0} OpStore %out{0} {3}",
                                   i, firstResult + i,
                                   placeOf(type.lane == "%f32"), value);
    }
  }

  const Example &example;
  std::string code;
  ResultType type;
  Shader shader;
};

std::string describe(const Example &example) {
  return std::string(example.code) + " on " + example.inputs;
}

TEST(Semantics, TheMachineGivesWhatTheSpecificationSays) {
  for (const Example &example : examples()) {
    SCOPED_TRACE(describe(example));
    Harness harness(example);
    test::Run run = runOnMachine(harness.words(), harness.buffer());
    EXPECT_EQ(run.error, "");
    bool isUndefined = StringRef(example.expected) == "UB";
    EXPECT_EQ(run.status, isUndefined ? machine::Ending::Undefined
                                      : machine::Ending::Finished)
        << run.why;
    if (!isUndefined)
      harness.expectResults(run.buffer, 1e-6, /*onDriver=*/false);
  }
}

TEST(Semantics, EveryRowHasAnExample) {
  // A barrier needs more than an expression, so DecoderTest has it.
  std::set<uint32_t> covered = {
      static_cast<uint32_t>(spv::Op::OpControlBarrier)};
  for (const Example &example : examples()) {
    std::vector<uint32_t> words = Harness(example).words();
    for (const spirv::Instruction &inst :
         llvm::cantFail(spirv::parseBinary(words)))
      covered.insert(inst.code);
  }
  for (const spirv::Semantics &row : spirv::allSemantics()) {
    // The reference's tests hold OpenCL's to the ops that they stand for.
    EXPECT_TRUE(covered.contains(row.code) ||
                row.code >= spirv::Semantics::openClBase)
        << row.name.str() << " " << row.code;
    EXPECT_EQ(spirv::findSemantics(row.code), &row) << "two rows share a code";
  }
}

TEST(Semantics, RowsSurviveOperandsOfAnyType) {
  // An example's own code is within the last words of its binary.
  constexpr size_t tail = 50;
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
  unsigned illTyped = 0;
  for (const Example &example : examples()) {
    Harness harness(example);
    const std::vector<uint32_t> original = harness.words();
    for (unsigned round = 0; round < 100; ++round) {
      std::vector<uint32_t> words = original;
      size_t first = words.size() - tail;
      uint32_t anyId = random() % words[3];
      words[first + random() % tail] = anyId;
      if (round % 2)
        damage({&words[first], tail}, random);
      illTyped += StringRef(runOnMachine(words, harness.buffer()).error)
                      .contains("this form of");
    }
  }
  EXPECT_GT(illTyped, examples().size());
}

/// The drivers are a second opinion on the examples, and the examples a varied
/// load for the runner under the validation layer.
TEST(Semantics, DriversAgree) {
  RunnerCommand runner = defaultRunner();
  runner.arguments = {"--validate"};
  Drivers drivers = llvm::cantFail(findDrivers(
      {"llvmpipe", "SwiftShader"}, std::chrono::minutes(2), runner));
  unsigned runs = 0;
  for (const Example &example : examples()) {
    Harness harness(example);
    job::Job job{
        .words = harness.words(), .entry = "main", .bindings = {{0, 0}}};
    if (StringRef(example.expected) == "UB" ||
        spirv::validate(job.words).status != spirv::Validation::Valid)
      continue;
    std::vector<uint32_t> buffer = harness.buffer();
    job.inputs = {{bytesOf(buffer)}};
    for (const auto &driver : drivers) {
      SCOPED_TRACE(driver->name().str() + ": " + describe(example));
      if (!driver->whyUnsupported(job.words).empty())
        continue;
      job::Result result = driver->run(job);
      ASSERT_EQ(result.status, job::Result::Ok) << result.message;
      std::vector<Value> values;
      llvm::transform(wordsIn(result.outputs[0][0]), std::back_inserter(values),
                      Value::of);
      harness.expectResults(values, 1e-3, /*onDriver=*/true);
      ++runs;
    }
  }
  EXPECT_GT(runs, examples().size() * 3 / 2);
}

} // namespace
} // namespace phifuzz::test
