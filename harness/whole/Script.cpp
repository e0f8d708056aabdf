// A compiler and its runtime behind a command of the user's.

#include "core/Errors.h"
#include "core/Files.h"
#include "core/Wording.h"
#include "harness/blame/CrashReport.h"
#include "harness/compile/external/Process.h"
#include "harness/examine/Behaviour.h"
#include "harness/whole/Npy.h"
#include "harness/whole/Source.h"
#include "harness/whole/WholeCompiler.h"
#include "oracles/refinement/Judge.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using llvm::Error;
using llvm::StringRef;

namespace phifuzz {
namespace {

using namespace refinement;
using external::ProcessResult;

/// The status by which a test is skipped in Automake and Meson.
constexpr int declined = 77;

class ScriptCompiler : public WholeCompiler {
public:
  ScriptCompiler(const ToolchainOptions &options, std::string program,
                 Folder folder)
      : WholeCompiler("compile-and-run", options, 4, std::move(folder)),
        program(std::move(program)) {}

  std::string name() const override {
    return llvm::sys::path::filename(program).str();
  }
  unsigned release() const override { return 0; }
  Pipeline usualSteps() const override { return {{.name = stepName}}; }
  Setting drawSetting(Choices &) const override {
    return {{.name = stepName},
            {"i32", "i32", "i32", "f32", "f32", "i8", "i8", "i16", "i64", "i1",
             "f16"}};
  }
  Error keepTargets(llvm::ArrayRef<std::string>) override {
    return badInput("--compile-and-run has no targets");
  }
  llvm::Expected<Demonstration> demonstrate(const Report &) override {
    return badInput("export knows no tools of the compiler behind "
                    "--compile-and-run; send the case itself");
  }

private:
  llvm::Expected<Outcome> examine(const Case &testCase, Effort effort) override;
  Error judge(const Case &testCase, const whole::Source &source,
              const whole::Call &call, Outcome &outcome) const;
  Finding describeFailure(const ProcessResult &result) const;

  std::string program;
};

Finding ScriptCompiler::describeFailure(const ProcessResult &result) const {
  if (result.end == ProcessResult::TimedOut)
    return describeHang(result.errors, stepName);
  if (result.end == ProcessResult::Died)
    return describeCrash(result.errors, stepName, /*verifying=*/false);
  StringRef errors = StringRef(result.errors).trim();
  // A compiler says it first, and Python last.
  StringRef message = errors.contains("error: ")
                          ? errors.split("error: ").second.split('\n').first
                          : errors.substr(errors.rfind('\n') + 1);
  return {.kind = Kind::CompileError,
          .pass = stepName,
          .cause = generalize(message),
          .summary = message.str()};
}

Error ScriptCompiler::judge(const Case &testCase, const whole::Source &source,
                            const whole::Call &call, Outcome &outcome) const {
  auto flags = flagsOf(testCase);
  if (!flags)
    return flags.takeError();
  auto folder = Folder::create(&scratch);
  if (!folder)
    return folder.takeError();
  std::vector<std::string> command = {program, *folder / "program.mlir",
                                      call.function(), *folder / "in",
                                      *folder / "out"};
  for (StringRef part : {"in", "out"})
    if (std::error_code code = llvm::sys::fs::create_directory(*folder / part))
      return broken(*folder / part + ": " + code.message());
  if (Error error = writeFile(command[1], testCase.program))
    return error;
  for (auto [i, array] : llvm::enumerate(call.inputs.arguments))
    if (Error error = writeFile(*folder / ("in/" + llvm::Twine(i) + ".npy"),
                                npy::write(array)))
      return error;
  llvm::append_range(command, *flags);
  auto result = external::runProcess(command, "", timeout);
  if (!result)
    return result.takeError();

  if (result->end != ProcessResult::Exited || result->exitCode != 0) {
    Finding failure = describeFailure(*result);
    failure.passes = {0, 1};
    outcome.pass = stepName;
    if (result->exitCode == declined)
      giveUp(outcome, Verdict::Refused, stepName + ": " + failure.cause);
    else
      outcome.findings.push_back(std::move(failure));
    return Error::success();
  }
  Run run;
  for (auto [i, expected] : llvm::enumerate(call.expected.results)) {
    std::string name = std::to_string(i) + ".npy";
    auto file = readFile(*folder / ("out/" + name));
    auto array = file ? npy::read(*file, expected.type) : file.takeError();
    if (!array)
      return broken(program + " exits with 0, but its " + name +
                    " is of no use: " + toString(array.takeError()));
    run.results.push_back(std::move(*array));
  }
  outcome.executed.compared = true;
  if (Comparison comparison = source.judge(call, run, "compiled");
      comparison.status == Comparison::Differs)
    outcome.findings.emplace_back(source.describe(comparison)).pass = stepName;
  return Error::success();
}

llvm::Expected<Outcome> ScriptCompiler::examine(const Case &testCase,
                                                Effort effort) {
  auto source = whole::Source::read(testCase, effort, context());
  if (!source)
    return source.takeError();
  Outcome outcome{.oracles = {"verifier", "reference"},
                  .executed = {.reference = !(*source)->calls.empty()}};
  auto isOfNumPy = [](const Array &array) {
    return !npy::descriptorOf(array.type).empty();
  };
  for (const whole::Call &call : (*source)->calls) {
    if (!llvm::all_of(call.inputs.arguments, isOfNumPy) ||
        !llvm::all_of(call.expected.results, isOfNumPy))
      giveUp(outcome, Verdict::Inconclusive, "NumPy lacks a type");
    else if (Error error = judge(testCase, **source, call, outcome))
      return error;
    if (!outcome.findings.empty())
      outcome.verdict = Verdict::Finding;
    if (outcome.verdict != Verdict::Ok)
      return outcome;
  }
  if ((*source)->obstacle.kind != Obstacle::None)
    giveUp(outcome, Verdict::Inconclusive, (*source)->obstacle.text);
  return outcome;
}

} // namespace

llvm::Expected<std::unique_ptr<Toolchain>>
createScriptCompiler(const ToolchainOptions &options) {
  auto path = llvm::sys::findProgramByName(options.compileAndRun);
  if (!path || !llvm::sys::fs::can_execute(*path))
    return badInput("--compile-and-run: there is no program '" +
                    options.compileAndRun + "'");
  auto folder = Folder::create();
  if (!folder)
    return folder.takeError();
  return std::make_unique<ScriptCompiler>(options, *path, std::move(*folder));
}

} // namespace phifuzz
