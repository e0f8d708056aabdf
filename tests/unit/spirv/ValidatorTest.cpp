#include "oracles/spirv/Validator.h"

#include "runner/job/Words.h"
#include "tests/unit/spirv/Shaders.h"

#include "gmock/gmock.h"

using testing::HasSubstr;

namespace phifuzz::test {
namespace {

using spirv::validate;
using spirv::Validation;

/// Vulkan wants a binding on every buffer that is used. SPIR-V alone does not.
Shader withoutBinding(const std::string &preamble) {
  return {.preamble = preamble,
          .declarations = "%unbound = OpVariable %toBlock StorageBuffer",
          .body = "%place = OpAccessChain %toWord %unbound %c0 %c0"};
}

TEST(Validator, AcceptsAShader) {
  Validation validation = validate(Shader().words());
  EXPECT_EQ(validation.status, Validation::Valid) << validation.message;
}

TEST(Validator, HoldsAShaderToVulkan) {
  Validation validation = validate(withoutBinding("").words());
  EXPECT_EQ(validation.status, Validation::Invalid);
  EXPECT_THAT(validation.message, HasSubstr("DescriptorSet"));
}

TEST(Validator, ACapabilityForeignToVulkanAsksForPlainSpirv) {
  Validation validation =
      validate(withoutBinding("OpCapability Vector16").words());
  EXPECT_EQ(validation.status, Validation::Valid) << validation.message;
}

TEST(Validator, TakesTheVersionFromTheBinary) {
  // From 1.4 on, an entry point must list its buffers.
  std::string text = Shader().text();
  EXPECT_EQ(validate(assemble(text, SPV_ENV_UNIVERSAL_1_3)).status,
            Validation::Valid);
  EXPECT_THAT(validate(assemble(text, SPV_ENV_UNIVERSAL_1_6)).message,
              HasSubstr("not listed as an interface"));
}

TEST(Validator, AModuleWithoutEntryPointIsALibrary) {
  std::string library = "OpCapability Shader OpMemoryModel Logical GLSL450 ";
  EXPECT_EQ(validate(assemble(library)).status, Validation::Valid);
  EXPECT_EQ(validate(assemble(library + "%t = OpTypeInt 64 0")).status,
            Validation::Invalid);
}

TEST(Validator, ACapabilityThatIsTooNewIsUnknown) {
  constexpr uint32_t unassigned = 60000;
  std::vector<uint32_t> words = Shader().words();
  words.insert(words.begin() + job::headerWords,
               {job::firstWord(spv::Op::OpCapability, 2), unassigned});
  EXPECT_EQ(validate(words).status, Validation::Unknown);
}

TEST(Validator, EqualFaultsBreakOneRule) {
  Validation first = validate(Shader{.body = "OpStore %p0 %p1"}.words());
  Validation second = validate(Shader{.body = "OpStore %p2 %p0"}.words());
  Validation other =
      validate(Shader{.body = "%n = OpIAdd %i32 %p0 %c0"}.words());
  EXPECT_NE(first.message, second.message);
  EXPECT_THAT(first.rule, HasSubstr("OpStore"));
  EXPECT_EQ(first.rule, second.rule);
  EXPECT_NE(first.rule, other.rule);
}

TEST(Validator, EveryTruncatedBinaryIsInvalid) {
  std::vector<uint32_t> words = Shader().words();
  // Cut before its entry point, it is still a library.
  constexpr size_t pastEntryPoint = 22;
  for (size_t size = 0; size < words.size(); ++size)
    if (size <= job::headerWords || size >= pastEntryPoint)
      EXPECT_EQ(validate(llvm::ArrayRef(words).take_front(size)).status,
                Validation::Invalid)
          << size;
}

} // namespace
} // namespace phifuzz::test
