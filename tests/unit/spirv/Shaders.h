#pragma once

#include "spirv-tools/libspirv.hpp"
#include "gtest/gtest.h"

#include <cstring>
#include <string>
#include <vector>

namespace phifuzz::test {

inline std::vector<uint32_t>
assemble(const std::string &text,
         spv_target_env version = SPV_ENV_UNIVERSAL_1_3) {
  spvtools::SpirvTools tools(version);
  tools.SetMessageConsumer(
      [&](auto, const char *, const auto &, const char *message) {
        ADD_FAILURE() << message << " in\n" << text;
      });
  std::vector<uint32_t> words;
  tools.Assemble(text, &words);
  return words;
}

inline std::vector<uint8_t> bytesOf(const std::vector<uint32_t> &words) {
  const auto *first = reinterpret_cast<const uint8_t *>(words.data());
  return {first, first + words.size() * sizeof(uint32_t)};
}

inline std::vector<uint32_t> wordsIn(const std::vector<uint8_t> &bytes) {
  std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
  std::memcpy(words.data(), bytes.data(), words.size() * sizeof(uint32_t));
  return words;
}

/// A compute shader "main" over one buffer of integers, whose first three are
/// at `%p0` to `%p2`. `%c0` to `%c4` are constants.
struct Shader {
  /// Capabilities and extensions.
  std::string preamble;
  std::string decorations;
  /// Types, constants, variables and other functions.
  std::string declarations;
  /// From within the block `%entry` to before the last `OpReturn`.
  std::string body;
  unsigned invocations = 1;

  std::string text() const {
    return "OpCapability Shader\n" + preamble + R"(
      %glsl = OpExtInstImport "GLSL.std.450"
      OpMemoryModel Logical GLSL450
      OpEntryPoint GLCompute %main "main" %laneVariable
      OpExecutionMode %main LocalSize )" +
           std::to_string(invocations) + R"( 1 1
      OpDecorate %laneVariable BuiltIn LocalInvocationIndex
      OpDecorate %words ArrayStride 4
      OpDecorate %block Block
      OpMemberDecorate %block 0 Offset 0
      OpDecorate %buffer DescriptorSet 0
      OpDecorate %buffer Binding 0
    )" + decorations +
           R"(
      %void = OpTypeVoid
      %bool = OpTypeBool
      %i32 = OpTypeInt 32 0
      %f32 = OpTypeFloat 32
      %c0 = OpConstant %i32 0
      %c1 = OpConstant %i32 1
      %c2 = OpConstant %i32 2
      %c3 = OpConstant %i32 3
      %c4 = OpConstant %i32 4
      %words = OpTypeRuntimeArray %i32
      %block = OpTypeStruct %words
      %toBlock = OpTypePointer StorageBuffer %block
      %toWord = OpTypePointer StorageBuffer %i32
      %toInput = OpTypePointer Input %i32
      %buffer = OpVariable %toBlock StorageBuffer
      %laneVariable = OpVariable %toInput Input
      %action = OpTypeFunction %void
    )" + declarations +
           R"(
      %main = OpFunction %void None %action
      %entry = OpLabel
      %lane = OpLoad %i32 %laneVariable
      %p0 = OpAccessChain %toWord %buffer %c0 %c0
      %p1 = OpAccessChain %toWord %buffer %c0 %c1
      %p2 = OpAccessChain %toWord %buffer %c0 %c2
    )" + body +
           "\nOpReturn\nOpFunctionEnd\n";
  }

  std::vector<uint32_t> words() const { return assemble(text()); }
};

} // namespace phifuzz::test
