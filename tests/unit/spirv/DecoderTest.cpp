#include "oracles/spirv/Decoder.h"
#include "oracles/machine/Machine.h"
#include "runner/job/Needs.h"
#include "tests/unit/spirv/Run.h"
#include "tests/unit/spirv/Shaders.h"

#include "gmock/gmock.h"

using testing::HasSubstr;

namespace phifuzz::test {
namespace {

std::string show(const Shader &shader, llvm::ArrayRef<uint32_t> buffer,
                 const machine::Specializations &specializations = {}) {
  return runOnMachine(shader.words(), buffer, specializations).show();
}

/// Stores 3 if the first word is not zero and else 4, given the right parents.
Shader diamond(const std::string &phiOperands) {
  return {.body = R"(
    %n = OpLoad %i32 %p0
    %taken = OpINotEqual %bool %n %c0
    OpSelectionMerge %merge None
    OpBranchConditional %taken %then %else
    %then = OpLabel   OpBranch %merge
    %else = OpLabel   OpBranch %merge
    %merge = OpLabel
    %v = OpPhi %i32 )" +
                  phiOperands + " OpStore %p0 %v"};
}

/// Swaps the second and third word as often as the first says.
const Shader swapLoop = {.body = R"(
  %n = OpLoad %i32 %p0   %a0 = OpLoad %i32 %p1   %b0 = OpLoad %i32 %p2
  OpBranch %header
  %header = OpLabel
  %i = OpPhi %i32 %c0 %entry %next %continue
  %a = OpPhi %i32 %a0 %entry %b %continue
  %b = OpPhi %i32 %b0 %entry %a %continue
  %more = OpULessThan %bool %i %n
  OpLoopMerge %merge %continue None
  OpBranchConditional %more %continue %merge
  %continue = OpLabel
  %next = OpIAdd %i32 %i %c1
  OpBranch %header
  %merge = OpLabel
  OpStore %p1 %a   OpStore %p2 %b)"};

const Shader wideSwitch = {.preamble = "OpCapability Int64",
                           .declarations = "%i64 = OpTypeInt 64 1",
                           .body = R"(
  %n = OpLoad %i32 %p0   %wide = OpSConvert %i64 %n
  OpSelectionMerge %merge None
  OpSwitch %wide %merge -1 %first 0xffffffff %merge 7 %second
  %first = OpLabel    OpStore %p1 %c1   OpBranch %second
  %second = OpLabel   OpBranch %merge
  %merge = OpLabel
  %v = OpPhi %i32 %c3 %entry %c4 %second
  OpStore %p0 %v)"};

/// Passes a pointer to a function that returns a vector from its own variable.
const Shader calls = {.declarations = R"(
  %v2i = OpTypeVector %i32 2
  %toLocal = OpTypePointer Function %i32
  %toPrivate = OpTypePointer Private %i32
  %count = OpVariable %toPrivate Private %c4
  %signature = OpTypeFunction %v2i %toPrivate
  %bump = OpFunction %v2i None %signature
  %pointer = OpFunctionParameter %toPrivate
  %start = OpLabel
  %unset = OpVariable %toLocal Function
  %old = OpLoad %i32 %pointer   %new = OpIAdd %i32 %old %c1
  OpStore %pointer %new
  %junk = OpLoad %i32 %unset
  %both = OpCompositeConstruct %v2i %new %junk
  OpReturnValue %both
  OpFunctionEnd)",
                      .body = R"(
  %once = OpFunctionCall %v2i %bump %count
  %twice = OpFunctionCall %v2i %bump %count
  %first = OpCompositeExtract %i32 %twice 0    OpStore %p0 %first
  %second = OpCompositeExtract %i32 %twice 1   OpStore %p1 %second)"};

const Shader specialized = {
    .decorations = "OpDecorate %s SpecId 5  OpDecorate %flag SpecId 6",
    .declarations = R"(
  %s = OpSpecConstant %i32 2
  %flag = OpSpecConstantTrue %bool
  %quotient = OpSpecConstantOp %i32 UDiv %c4 %s
  %v2i = OpTypeVector %i32 2
  %both = OpSpecConstantComposite %v2i %s %quotient
  %last = OpSpecConstantOp %i32 CompositeExtract %both 1
  %chosen = OpSpecConstantOp %i32 Select %flag %c1 %c0)",
    .body = "OpStore %p0 %last  OpStore %p1 %chosen"};

/// Stores 3 and 4 to an element of {i32; at 8, two pairs 12 bytes apart}.
const Shader padded = {.decorations = R"(
  OpDecorate %pairs ArrayStride 12      OpDecorate %record Block
  OpMemberDecorate %record 0 Offset 0   OpMemberDecorate %record 1 Offset 8
  OpDecorate %view DescriptorSet 0      OpDecorate %view Binding 1)",
                       .declarations = R"(
  %v2i = OpTypeVector %i32 2
  %pairs = OpTypeArray %v2i %c2
  %record = OpTypeStruct %i32 %pairs
  %toRecord = OpTypePointer StorageBuffer %record
  %toPair = OpTypePointer StorageBuffer %v2i
  %view = OpVariable %toRecord StorageBuffer
  %value = OpConstantComposite %v2i %c3 %c4)",
                       .body = R"(
  %n = OpLoad %i32 %p0
  %place = OpAccessChain %toPair %view %c1 %n
  OpStore %place %value)"};

/// Each of two invocations takes the other's word, through workgroup memory.
Shader exchange(const std::string &barrier) {
  return {.declarations = R"(
    %two = OpTypeArray %i32 %c2
    %toTwo = OpTypePointer Workgroup %two
    %toShared = OpTypePointer Workgroup %i32
    %shared = OpVariable %toTwo Workgroup
    %ordering = OpConstant %i32 0x108)",
          .body = R"(
    %word = OpAccessChain %toWord %buffer %c0 %lane
    %mine = OpAccessChain %toShared %shared %lane
    %other = OpBitwiseXor %i32 %lane %c1
    %theirs = OpAccessChain %toShared %shared %other
    OpCopyMemory %mine %word )" +
                  barrier + " OpCopyMemory %word %theirs",
          .invocations = 2};
}
const std::string barrier = "OpControlBarrier %c2 %c2 %ordering";

TEST(Decoder, ResolvesAPhiByTheBlockThatRan) {
  EXPECT_EQ(show(diamond("%c3 %then %c4 %else"), {1}), "3");
  EXPECT_EQ(show(diamond("%c4 %else %c3 %then"), {0}), "4");
  EXPECT_EQ(show(diamond("%c3 %else %c4 %then"), {1}), "4");
}

TEST(Decoder, APhiWithoutTheParentThatRanIsUndefined) {
  Shader wrongParent = diamond("%c3 %entry %c4 %else");
  EXPECT_THAT(show(wrongParent, {1}), HasSubstr("OpPhi has no value"));
  EXPECT_EQ(show(wrongParent, {0}), "4");
}

TEST(Decoder, PhisAreAssignedAtOnce) {
  EXPECT_EQ(show(swapLoop, {0, 5, 6}), "0 5 6");
  EXPECT_EQ(show(swapLoop, {3, 5, 6}), "3 6 5");
}

TEST(Decoder, AnEndlessLoopRunsOutOfFuel) {
  EXPECT_EQ(runOnMachine(swapLoop.words(), {~0U, 0, 0}).status,
            machine::Ending::OutOfFuel);
}

TEST(Decoder, SwitchesOnAllBitsAndFallsThrough) {
  EXPECT_EQ(show(wideSwitch, {~0U, 0}), "4 1");
  EXPECT_EQ(show(wideSwitch, {7, 0}), "4 0");
  EXPECT_EQ(show(wideSwitch, {8, 0}), "3 0");
}

TEST(Decoder, CallsFunctionsAndTracksUnsetVariables) {
  EXPECT_EQ(show(calls, {0, 0}), "6 undefined");
}

TEST(Decoder, SpecializesConstants) {
  EXPECT_EQ(show(specialized, {9, 9}), "2 1");
  EXPECT_EQ(show(specialized, {9, 9}, {{5, 1}, {6, 0}}), "4 0");
  EXPECT_EQ(show(specialized, {9, 9}, {{5, 0}}), "undefined 1");
}

TEST(Decoder, FollowsExplicitLayoutAndChecksEachIndex) {
  EXPECT_EQ(show(padded, {1, 0, 0, 0, 0, 0, 0}), "1 0 0 0 0 3 4");
  EXPECT_THAT(show(padded, {2, 0, 0, 0, 0, 0, 0, 0, 0, 0}),
              HasSubstr("out of bounds"));
}

TEST(Decoder, DescribesBindings) {
  std::vector<uint32_t> words = padded.words();
  machine::Kernel kernel =
      llvm::cantFail(spirv::decodeKernel(words, "main", {}));
  ASSERT_EQ(kernel.bindings.size(), 2U);
  EXPECT_EQ(kernel.bindings[0].bytes, 0U);
  EXPECT_EQ(kernel.bindings[0].runtimeStride, 4U);
  EXPECT_EQ(kernel.bindings[1].binding, 1U);
  EXPECT_EQ(kernel.bindings[1].bytes, 32U);
  EXPECT_EQ(kernel.bindings[1].runtimeStride, 0U);
}

TEST(Decoder, ABarrierOrdersWorkgroupMemory) {
  EXPECT_EQ(show(exchange(barrier), {5, 6}), "6 5");
  EXPECT_THAT(show(exchange(""), {5, 6}), HasSubstr("race"));
}

TEST(Decoder, ABarrierOrdersOnlyWhatItsSemanticsName) {
  // Each invocation takes the other's word of the buffer.
  auto swapWith = [](const std::string &barriers) {
    Shader shader{.declarations = R"(
      %local = OpConstant %i32 0x108
      %uniform = OpConstant %i32 0x48
      %relaxed = OpConstant %i32 0x40)",
                  .body = R"(
      %other = OpBitwiseXor %i32 %lane %c1
      %mine = OpAccessChain %toWord %buffer %c0 %lane
      %theirs = OpAccessChain %toWord %buffer %c0 %other
      %value = OpLoad %i32 %theirs )" +
                          barriers + " OpStore %mine %value",
                  .invocations = 2};
    return show(shader, {5, 6});
  };
  EXPECT_EQ(swapWith("OpControlBarrier %c2 %c2 %uniform"), "6 5");
  EXPECT_EQ(
      swapWith("OpMemoryBarrier %c1 %uniform OpControlBarrier %c2 %c2 %local"),
      "6 5");
  for (std::string operands : {"%c2 %local", "%c2 %relaxed", "%c3 %uniform"})
    EXPECT_THAT(swapWith("OpControlBarrier %c2 " + operands),
                HasSubstr("race"));
}

TEST(Decoder, AnAtomicHasItsScope) {
  auto countIn = [](const std::string &scope) {
    return show({.body = "%old = OpAtomicIIncrement %i32 %p0 " + scope + " %c0",
                 .invocations = 2},
                {5});
  };
  EXPECT_EQ(countIn("%c2"), "7");
  EXPECT_THAT(countIn("%c4"), HasSubstr("race"));
}

/// Word 0 after a run with a driver's freedom, and why the run ended early.
std::pair<machine::Value, std::string>
onAnyDriver(const Shader &shader, llvm::ArrayRef<float> inputs) {
  constexpr machine::Type f32 = machine::Type::floating(32);
  machine::Kernel kernel =
      llvm::cantFail(spirv::decodeKernel(shader.words(), "main", {}));
  machine::Machine machine(kernel.program);
  machine.reset({.driverFloats = true});
  uint64_t pointer = machine.memory().allocate(16);
  for (auto [i, input] : llvm::enumerate(inputs))
    machine.memory().store(pointer + 4 * i, f32,
                           machine::Value::of(fromDouble(input, f32)));
  machine.bind(kernel.bindings.front().global, pointer);
  machine::Ending ending = machine.launch(kernel.entry, {1, 1, 1}, {1, 1, 1});
  return {machine.memory().load(pointer, f32), ending.why.str()};
}

/// Stores whether `%r`, which `code` makes of the floats `%x`, `%y` and `%z`,
/// is below `limit`.
Shader isBelow(const std::string &limit, const std::string &code) {
  return {.declarations = "%v3 = OpTypeVector %f32 3 %one = OpConstant %f32 1 "
                          "%limit = OpConstant %f32 " +
                          limit,
          .body = R"(
    %w0 = OpLoad %i32 %p0 %x = OpBitcast %f32 %w0
    %w1 = OpLoad %i32 %p1 %y = OpBitcast %f32 %w1
    %w2 = OpLoad %i32 %p2 %z = OpBitcast %f32 %w2 )" +
                  code + R"(
    %below = OpFOrdLessThan %bool %r %limit
    %flag = OpSelect %i32 %below %c1 %c0
    OpStore %p0 %flag)"};
}

TEST(Decoder, ADriverMayUseAnyFormOfAFormula) {
  auto mayBe = [](const std::string &number, const std::string &code,
                  llvm::ArrayRef<float> inputs) {
    return !onAnyDriver(isBelow(number, code), inputs).first.isKnown();
  };
  // Both may compute (0.1 + 1000) - 1000.
  std::string mix = "%r = OpExtInst %f32 %glsl FMix %x %y %z";
  EXPECT_TRUE(mayBe("0.09998", mix, {1000, 0.1F, 1}));
  EXPECT_FALSE(mayBe("0.05", mix, {1000, 0.1F, 1}));
  std::string dot = R"(
    %terms = OpCompositeConstruct %v3 %x %y %z
    %ones = OpCompositeConstruct %v3 %one %one %one
    %r = OpDot %f32 %terms %ones)";
  EXPECT_TRUE(mayBe("0.09998", dot, {1000, -1000, 0.1F}));
  EXPECT_FALSE(mayBe("0.05", dot, {1000, -1000, 0.1F}));
  for (std::string function : {"Sinh", "Cosh"}) {
    std::string code = "%r = OpExtInst %f32 %glsl " + function + " %x";
    EXPECT_TRUE(mayBe("0", code, {89, 0, 0}));
    EXPECT_FALSE(mayBe("0", code, {88, 0, 0}));
  }
}

TEST(Decoder, ADriverMayLoseTheSignOfAZeroThatItSelects) {
  Shader shader = {.body = R"(
    %w0 = OpLoad %i32 %p0 %x = OpBitcast %f32 %w0
    %w1 = OpLoad %i32 %p1 %y = OpBitcast %f32 %w1
    %same = OpFOrdEqual %bool %y %y
    %chosen = OpSelect %f32 %same %x %y
    %bits = OpBitcast %i32 %chosen
    OpStore %p0 %bits)"};
  EXPECT_TRUE(onAnyDriver(shader, {-2.0F, 1}).first.isKnown());
  EXPECT_FALSE(onAnyDriver(shader, {-0.0F, 1}).first.isKnown());
}

TEST(Decoder, RelaxedPrecisionLeavesADriverFree) {
  Shader shader = isBelow("0", "%r = OpFAdd %f32 %x %y");
  EXPECT_EQ(onAnyDriver(shader, {1, 2, 3}).second, "");
  shader.decorations = "OpDecorate %r RelaxedPrecision";
  EXPECT_THAT(onAnyDriver(shader, {1, 2, 3}).second,
              HasSubstr("RelaxedPrecision"));
}

TEST(Decoder, AWrapThatADecorationRulesOutIsUndefined) {
  Shader shader{
      .decorations = "OpDecorate %sum NoSignedWrap",
      .body =
          "%n = OpLoad %i32 %p0  %sum = OpIAdd %i32 %n %c1  OpStore %p0 %sum"};
  EXPECT_EQ(show(shader, {~0U}), "0");
  EXPECT_EQ(show(shader, {INT32_MAX}), "undefined");
}

TEST(Decoder, SaysWhatItLacks) {
  EXPECT_EQ(show({.body = "%n = OpArrayLength %i32 %buffer 0"}, {0}),
            "the reference lacks OpArrayLength");
  EXPECT_THAT(llvm::toString(
                  spirv::decodeKernel(calls.words(), "other", {}).takeError()),
              HasSubstr("no such compute entry point"));
}

std::vector<std::vector<uint32_t>> samples() {
  return {swapLoop.words(),    wideSwitch.words(), calls.words(),
          specialized.words(), padded.words(),     exchange(barrier).words()};
}

TEST(Decoder, EveryTruncatedBinaryIsAnError) {
  for (const std::vector<uint32_t> &words : samples())
    for (size_t size = 0; size < words.size(); ++size)
      EXPECT_NE(runOnMachine(llvm::ArrayRef(words).take_front(size), {0}).error,
                "")
          << size;
}

TEST(Decoder, ACorruptBinaryIsAnErrorOrRunsToAnEnd) {
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
  unsigned errors = 0, runs = 0;
  for (const std::vector<uint32_t> &original : samples())
    for (unsigned round = 0; round < 3000; ++round) {
      std::vector<uint32_t> words = original;
      for (unsigned i = 0; i <= round % 3; ++i)
        damage(words, random);
      job::findNeeds(words);
      ++(runOnMachine(words, {1, 2, 3, 4, 5, 6, 7, 8}).error.empty() ? runs
                                                                     : errors);
    }
  EXPECT_GT(errors, 1000U);
  EXPECT_GT(runs, 1000U);
}

} // namespace
} // namespace phifuzz::test
