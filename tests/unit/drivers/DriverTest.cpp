#include "core/Errors.h"
#include "oracles/drivers/NoContraction.h"
#include "oracles/drivers/Runner.h"
#include "oracles/spirv/Validator.h"
#include "tests/unit/spirv/Shaders.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "gmock/gmock.h"

#include <csignal>
#include <fstream>
#include <sys/prctl.h>
#include <sys/wait.h>

using testing::ElementsAre;
using testing::HasSubstr;

namespace phifuzz::test {
namespace {

using job::Result;

constexpr std::chrono::minutes ample{2};

job::Job jobOf(const Shader &shader, const std::vector<uint32_t> &buffer) {
  return {.words = shader.words(),
          .entry = "main",
          .bindings = {{0, 0}},
          .inputs = {{bytesOf(buffer)}}};
}

/// Each invocation adds one to the first word.
const Shader increment = {.body = "%old = OpAtomicIIncrement %i32 %p0 %c1 %c0"};

void expectToWork(Driver &driver) {
  Result result = driver.run(jobOf(increment, {41}));
  ASSERT_EQ(result.status, Result::Ok) << result.message;
  EXPECT_THAT(wordsIn(result.outputs[0][0]), ElementsAre(42));
}

std::unique_ptr<Driver> find(const std::string &name,
                             const RunnerCommand &runner,
                             std::chrono::milliseconds timeout = ample) {
  return std::move(llvm::cantFail(findDrivers(name, timeout, runner)).front());
}

/// Runs under the validation layer, whose complaints fail a job.
class OnDevice : public testing::TestWithParam<std::string> {
protected:
  void SetUp() override {
    RunnerCommand runner = defaultRunner();
    runner.arguments = {"--validate"};
    driver = find(GetParam(), runner);
  }

  std::vector<job::BufferSet> outputsOf(const job::Job &job) {
    Result result = driver->run(job);
    EXPECT_EQ(result.status, Result::Ok) << result.message;
    return result.outputs;
  }

  void expectUnsupported(const job::Job &job, const std::string &why) {
    Result result = driver->run(job);
    EXPECT_EQ(result.status, Result::Unsupported);
    EXPECT_THAT(result.message, HasSubstr(why));
  }

  std::unique_ptr<Driver> driver;
};

INSTANTIATE_TEST_SUITE_P(Software, OnDevice,
                         testing::Values("llvmpipe", "SwiftShader"),
                         [](const auto &info) { return info.param; });

TEST_P(OnDevice, RunsTheGridOnEachSetOfBuffers) {
  EXPECT_EQ(driver->name(), GetParam());
  EXPECT_GE(driver->subgroupSize(), 4U);
  job::Job job = jobOf(increment, {});
  job.grid = {2, 3, 4};
  // The binary has no such binding, and its size is no whole number of words.
  job.bindings.push_back({1, 9});
  job.inputs.clear();
  std::vector<job::BufferSet> expected;
  for (uint32_t i = 0; i < 40; ++i) {
    job.inputs.push_back({bytesOf({i, 7}), job::Bytes(i, 1)});
    expected.push_back({bytesOf({i + 24, 7}), job::Bytes(i, 1)});
  }
  EXPECT_EQ(outputsOf(job), expected);
}

TEST_P(OnDevice, BindsUniformBuffersAndSpecializes) {
  Shader shader{.decorations = R"(
    OpDecorate %s SpecId 3   OpDecorate %flag SpecId 4
    OpDecorate %record Block   OpMemberDecorate %record 0 Offset 0
    OpDecorate %uniform DescriptorSet 2   OpDecorate %uniform Binding 5
    OpDecorate %unused DescriptorSet 0    OpDecorate %unused Binding 1)",
                .declarations = R"(
    %s = OpSpecConstant %i32 1   %flag = OpSpecConstantFalse %bool
    %record = OpTypeStruct %i32
    %toRecord = OpTypePointer Uniform %record
    %toField = OpTypePointer Uniform %i32
    %uniform = OpVariable %toRecord Uniform
    %unused = OpVariable %toBlock StorageBuffer)",
                .body = R"(
    %field = OpAccessChain %toField %uniform %c0   OpCopyMemory %p0 %field
    %chosen = OpSelect %i32 %flag %s %c0           OpStore %p1 %chosen)"};
  job::Job job = jobOf(shader, {0, 0});
  job.bindings.push_back({2, 5});
  job.inputs[0].push_back(bytesOf({77}));
  job.specConstants = {{3, 88}, {4, 1}, {99, 0}};
  EXPECT_THAT(wordsIn(outputsOf(job).at(0)[0]), ElementsAre(77, 88));
}

TEST_P(OnDevice, KeepsTheOrderOfFloatOperations) {
  Shader shader{.declarations =
                    "%big = OpConstant %f32 -1e8  %one = OpConstant %f32 1",
                .body = R"(
    %bits = OpLoad %i32 %p0       %x = OpBitcast %f32 %bits
    %zero = OpFAdd %f32 %x %big   %sum = OpFAdd %f32 %zero %one
    %n = OpConvertFToU %i32 %sum  OpStore %p0 %n)"};
  job::Job job = jobOf(shader, {std::bit_cast<uint32_t>(1e8F)});
  EXPECT_THAT(wordsIn(outputsOf(job).at(0)[0]), ElementsAre(1));
}

job::Job withFloatControl(const std::string &mode, unsigned width,
                          uint32_t input) {
  Shader shader{.preamble = "OpCapability " + mode +
                            " OpExtension \"SPV_KHR_float_controls\"",
                .body = R"(
    %bits = OpLoad %i32 %p0   %x = OpBitcast %f32 %bits
    %sum = OpFAdd %f32 %x %x  %n = OpBitcast %i32 %sum  OpStore %p0 %n)"};
  std::string text = shader.text();
  text.insert(text.find("OpExecutionMode"), "OpExecutionMode %main " + mode +
                                                " " + std::to_string(width) +
                                                "\n");
  job::Job job = jobOf(shader, {input});
  job.words = assemble(text);
  return job;
}

TEST_P(OnDevice, HasFloatControls) {
  constexpr uint32_t minusZero = 0x80000000;
  job::Job job = withFloatControl("SignedZeroInfNanPreserve", 32, minusZero);
  EXPECT_THAT(wordsIn(outputsOf(job).at(0)[0]), ElementsAre(minusZero));
  expectUnsupported(withFloatControl("SignedZeroInfNanPreserve", 8, 0),
                    "floats of 8 bits");
}

TEST_P(OnDevice, RequiresFullSubgroupsOnlyWhereVulkanAllowsIt) {
  for (unsigned invocations : {3, 64}) {
    Shader shader{.preamble = "OpCapability GroupNonUniformArithmetic",
                  .body = R"(
      %count = OpGroupNonUniformIAdd %i32 %c3 Reduce %c1
      %old = OpAtomicUMax %i32 %p0 %c1 %c0 %count)",
                  .invocations = invocations};
    EXPECT_THAT(wordsIn(outputsOf(jobOf(shader, {0})).at(0)[0]),
                ElementsAre(std::min(invocations, driver->subgroupSize())));
  }
}

TEST_P(OnDevice, DeclinesWhatItCannotRunAndGoesOn) {
  expectUnsupported(jobOf({.preamble = "OpCapability Kernel"}, {0}),
                    "capability Kernel");
  expectUnsupported(jobOf({.preamble = "OpExtension \"SPV_new\""}, {0}),
                    "extension SPV_new");
  expectUnsupported(jobOf({.invocations = 1 << 20}, {0}),
                    "maxComputeWorkGroupSize");
  expectUnsupported(jobOf({.declarations = R"(
    %many = OpConstant %i32 10000000   %huge = OpTypeArray %i32 %many
    %toHuge = OpTypePointer Workgroup %huge
    %shared = OpVariable %toHuge Workgroup)"},
                          {0}),
                    "maxComputeSharedMemorySize");

  job::Job job = jobOf(increment, {0});
  job.grid[1] = ~0U;
  expectUnsupported(job, "maxComputeWorkGroupCount");
  job.inputs[0].clear();
  expectUnsupported(job, "differ in number");
  job.entry = "other";
  expectUnsupported(job, "entry point");
  expectToWork(*driver);
}

TEST_P(OnDevice, TheValidationLayerIsListening) {
  Result result =
      driver->run(jobOf({.declarations = "%again = OpTypeBool"}, {0}));
  EXPECT_EQ(result.status, Result::Crashed);
  EXPECT_THAT(result.message, HasSubstr("Validation Error"));
}

TEST(Drivers, WideIntegersNeedADeviceThatHasThem) {
  Shader shader{.preamble = "OpCapability Int64",
                .declarations = "%i64 = OpTypeInt 64 0"};
  EXPECT_EQ(find("lavapipe", defaultRunner())->whyUnsupported(shader.words()),
            "");
  EXPECT_EQ(
      find("swiftSHADER", defaultRunner())->whyUnsupported(shader.words()),
      "it lacks the capability Int64");
}

TEST(Drivers, DecoratingKeepsABinaryValidAndIsDoneOnce) {
  std::vector<uint32_t> words =
      Shader{.declarations = "%one = OpConstant %f32 1",
             .body = "%a = OpFAdd %f32 %one %one  %b = OpFMul %f32 %a %a  %c = "
                     "OpIAdd %i32 %c1 %c1"}
          .words();
  size_t twoDecorationsMore = words.size() + 6;
  forbidContraction(words);
  forbidContraction(words);
  EXPECT_EQ(words.size(), twoDecorationsMore);
  EXPECT_EQ(spirv::validate(words).status, spirv::Validation::Valid);
}

// Finding devices.

void expectProblem(llvm::Expected<Drivers> drivers, ExitStatus status,
                   const std::string &words) {
  ASSERT_FALSE(drivers);
  Problem problem = takeProblem(drivers.takeError());
  EXPECT_EQ(problem.status, status);
  EXPECT_THAT(problem.message, HasSubstr(words));
}

TEST(Finding, ExplainsAFilterThatMatchesNothing) {
  expectProblem(findDrivers({"llvmpipe", "abacus"}, ample), ExitBadInput,
                "SwiftShader");
  expectProblem(findDrivers({"none", "llvmpipe"}, ample), ExitBadInput,
                "'none'");
}

TEST(Finding, OnlyNoneDoesWithoutTheRunner) {
  RunnerCommand missing{.program = "/nonexistent/phifuzz-vulkan"};
  EXPECT_TRUE(llvm::cantFail(findDrivers({"none"}, ample, missing)).empty());
  expectProblem(findDrivers({}, ample, missing), ExitBroken, missing.program);
}

TEST(Finding, HonoursTheUsersChoiceOfDrivers) {
  for (const char *variable : {"VK_ICD_FILENAMES", "VK_DRIVER_FILES"}) {
    setenv(variable, "/nonexistent/icd.json", 1);
    expectProblem(findDrivers({}, ample), ExitBroken, "mesa-vulkan-drivers");
    unsetenv(variable);
  }
}

// Processes.

/// A runner behind a script that notes its process id, so that a test can send
/// it signals.
class Watched : public testing::Test {
protected:
  Watched() {
    EXPECT_FALSE(llvm::sys::fs::createTemporaryFile("runner", "pid", pidFile));
    remover.setFile(pidFile);
    runner = {.program = "/bin/sh",
              .arguments = {"-c", R"(echo $$ >"$0"; exec "$@")",
                            pidFile.c_str(), defaultRunner().program}};
  }

  pid_t latestRunner() {
    pid_t pid = 0;
    std::ifstream(pidFile.c_str()) >> pid;
    return pid;
  }

  /// Loops while its first word is odd.
  static job::Job endless() {
    return jobOf({.body = R"(
      OpBranch %header
      %header = OpLabel
      %n = OpAtomicIAdd %i32 %p0 %c1 %c0 %c2
      %more = OpINotEqual %bool %n %c0
      OpLoopMerge %merge %header None
      OpBranchConditional %more %header %merge
      %merge = OpLabel)"},
                 {1});
  }

  llvm::SmallString<64> pidFile;
  llvm::FileRemover remover;
  RunnerCommand runner;
};

TEST_F(Watched, OneProcessServesManyJobsAndEndsWithItsDriver) {
  std::unique_ptr<Driver> driver = find("SwiftShader", runner);
  expectToWork(*driver);
  pid_t pid = latestRunner();
  expectToWork(*driver);
  EXPECT_EQ(latestRunner(), pid);
  driver.reset();
  EXPECT_EQ(kill(pid, 0), -1);
}

TEST_F(Watched, ARunnerKilledBetweenJobsCostsNone) {
  std::unique_ptr<Driver> driver = find("SwiftShader", runner);
  expectToWork(*driver);
  pid_t pid = latestRunner();
  ASSERT_GT(pid, 0);
  kill(pid, SIGKILL);
  siginfo_t info;
  waitid(P_PID, pid, &info, WEXITED | WNOWAIT);
  expectToWork(*driver);
  EXPECT_NE(latestRunner(), pid);
}

TEST_F(Watched, ARunnerThatDiesDuringAJobIsACrash) {
  // It gets SIGXCPU after two seconds of processor time.
  runner.arguments[1].insert(0, "ulimit -c 0; ulimit -S -t 2; ");
  std::unique_ptr<Driver> driver = find("SwiftShader", runner);
  Result result = driver->run(endless());
  EXPECT_EQ(result.status, Result::Crashed);
  EXPECT_THAT(result.message, HasSubstr("died of signal"));
  expectToWork(*driver);
}

TEST_F(Watched, ARunnerKilledDuringAJobIsNoCrash) {
  // It gets SIGKILL after a second of processor time.
  runner.arguments[1].insert(0, "ulimit -t 1; ");
  std::unique_ptr<Driver> driver = find("SwiftShader", runner);
  Result result = driver->run(endless());
  EXPECT_EQ(result.status, Result::Unsupported);
  EXPECT_THAT(result.message, HasSubstr("killed from outside"));
  expectToWork(*driver);
}

TEST_F(Watched, AShaderThatNeverEndsIsAHang) {
  std::unique_ptr<Driver> driver =
      find("SwiftShader", runner, std::chrono::milliseconds(300));
  EXPECT_EQ(driver->run(endless()).status, Result::Hung);
  EXPECT_EQ(driver->whyLost(), "");
  driver.reset();
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1) << "a runner is left";
}

TEST_F(Watched, AForkedChildHasItsOwnRunnerWhichDiesWithIt) {
  std::unique_ptr<Driver> driver = find("SwiftShader", runner);
  expectToWork(*driver);
  pid_t ours = latestRunner();
  // Orphans become children of this process, which can then wait for them.
  ASSERT_EQ(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
  pid_t child = fork();
  if (child == 0) {
    bool worked = driver->run(jobOf(increment, {0})).status == Result::Ok;
    // Stopped, it cannot notice that its input has closed.
    if (worked)
      kill(latestRunner(), SIGSTOP);
    _exit(worked ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  ASSERT_EQ(status, 0);
  pid_t theirs = latestRunner();
  ASSERT_NE(theirs, ours);
  ASSERT_EQ(waitpid(theirs, &status, 0), theirs);
  EXPECT_TRUE(WIFSIGNALED(status));
  expectToWork(*driver);
  EXPECT_EQ(latestRunner(), theirs) << "our own runner was restarted";
}

} // namespace
} // namespace phifuzz::test
