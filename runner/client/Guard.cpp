#include "runner/client/Guard.h"

#include "runner/job/Words.h"

#include <algorithm>
#include <thread>

using namespace std::chrono_literals;

namespace phifuzz::runner {
namespace {

/// A GPU takes seconds to come back from a reset.
constexpr std::chrono::seconds pausesAfterLoss[] = {1s, 2s, 4s};

/// The first job also pays for the start of the driver's compiler.
constexpr std::chrono::seconds controlTimeout = 30s;

/// Doubles the one word of its buffer, as a shader or as an OpenCL kernel.
job::Job controlJob(bool isKernel) {
  using spv::Op, spv::Decoration, spv::StorageClass;
  enum : uint32_t {
    Main = 1,
    Void,
    Action,
    Int,
    Block,
    ToBlock,
    ToInt,
    Zero,
    Buffer,
    Entry,
    Place,
    Old,
    Sum,
    Bound
  };
  job::Job job{.words = {spv::MagicNumber,
                         job::spirvVersion(1, isKernel ? 0 : 3), 0, Bound, 0},
               .entry = "try",
               .bindings = {{0, 0}},
               .inputs = {{{21, 0, 0, 0}}}};
  auto add = [&](Op opcode, auto... operands) {
    job.words.insert(job.words.end(),
                     {job::firstWord(opcode, 1 + sizeof...(operands)),
                      static_cast<uint32_t>(operands)...});
  };
  constexpr uint32_t name = 't' | 'r' << 8 | 'y' << 16;
  if (isKernel) {
    add(Op::OpCapability, spv::Capability::Kernel);
    add(Op::OpCapability, spv::Capability::Addresses);
    add(Op::OpMemoryModel, spv::AddressingModel::Physical64,
        spv::MemoryModel::OpenCL);
    add(Op::OpEntryPoint, spv::ExecutionModel::Kernel, Main, name);
    add(Op::OpTypeVoid, Void);
    add(Op::OpTypeInt, Int, 32, 0);
    add(Op::OpTypePointer, ToInt, StorageClass::CrossWorkgroup, Int);
    add(Op::OpTypeFunction, Action, Void, ToInt);
    add(Op::OpFunction, Void, Main, spv::FunctionControlMask::MaskNone, Action);
    add(Op::OpFunctionParameter, ToInt, Place);
    add(Op::OpLabel, Entry);
  } else {
    add(Op::OpCapability, spv::Capability::Shader);
    add(Op::OpMemoryModel, spv::AddressingModel::Logical,
        spv::MemoryModel::GLSL450);
    add(Op::OpEntryPoint, spv::ExecutionModel::GLCompute, Main, name);
    add(Op::OpExecutionMode, Main, spv::ExecutionMode::LocalSize, 1, 1, 1);
    add(Op::OpDecorate, Block, Decoration::Block);
    add(Op::OpMemberDecorate, Block, 0, Decoration::Offset, 0);
    add(Op::OpDecorate, Buffer, Decoration::DescriptorSet, 0);
    add(Op::OpDecorate, Buffer, Decoration::Binding, 0);
    add(Op::OpTypeVoid, Void);
    add(Op::OpTypeFunction, Action, Void);
    add(Op::OpTypeInt, Int, 32, 0);
    add(Op::OpTypeStruct, Block, Int);
    add(Op::OpTypePointer, ToBlock, StorageClass::StorageBuffer, Block);
    add(Op::OpTypePointer, ToInt, StorageClass::StorageBuffer, Int);
    add(Op::OpConstant, Int, Zero, 0);
    add(Op::OpVariable, ToBlock, Buffer, StorageClass::StorageBuffer);
    add(Op::OpFunction, Void, Main, spv::FunctionControlMask::MaskNone, Action);
    add(Op::OpLabel, Entry);
    add(Op::OpAccessChain, ToInt, Place, Buffer, Zero);
  }
  add(Op::OpLoad, Int, Old, Place);
  add(Op::OpIAdd, Int, Sum, Old, Old);
  add(Op::OpStore, Place, Sum);
  add(Op::OpReturn);
  add(Op::OpFunctionEnd);
  return job;
}

} // namespace

std::string Guard::tryDevice() {
  if (std::string why = connection.open(); !why.empty())
    return "the device cannot be opened: " + why;
  if (connection.processId() == triedProcess)
    return {};
  bool isKernel =
      std::ranges::count(connection.device().capabilities,
                         static_cast<uint32_t>(spv::Capability::Kernel));
  job::Result result = connection.run(controlJob(isKernel), controlTimeout);
  if (result.outputs != std::vector<job::BufferSet>{{{42, 0, 0, 0}}}) {
    connection.close();
    return "the device fails even on a trivial kernel: " +
           (result.message.empty() ? "its result is wrong" : result.message);
  }
  triedProcess = connection.processId();
  return {};
}

bool Guard::reachDevice() {
  if (!problem.empty())
    return false;
  problem = tryDevice();
  for (std::chrono::seconds pause : pausesAfterLoss) {
    if (problem.empty())
      break;
    std::this_thread::sleep_for(pause);
    problem = tryDevice();
  }
  return problem.empty();
}

Guard::Cause Guard::explainFailure(const std::function<bool()> &failsAgain) {
  // Once may be another job's damage, the machine's load or a signal.
  connection.close();
  if (!reachDevice())
    return LostDevice;
  if (!failsAgain())
    return Chance;
  connection.close();
  return reachDevice() ? Driver : LostDevice;
}

} // namespace phifuzz::runner
