#include "harness/iree/Iree.h"

#include "core/CaseFormat.h"
#include "core/Errors.h"
#include "core/Shipped.h"
#include "harness/iree/Attempt.h"
#include "harness/iree/Settings.h"

using llvm::Error;

namespace phifuzz::iree {
namespace {

/// A driver takes about as long to start as a case does to compile.
constexpr unsigned batch = 24;

class Iree : public WholeCompiler {
public:
  Iree(const ToolchainOptions &options, std::unique_ptr<Compiler> found,
       std::unique_ptr<Runtime> runtime, Folder folder)
      : WholeCompiler(wholeCompiler.str(), options, batch, std::move(folder)),
        compiler(std::move(found)), runtime(std::move(runtime)),
        settings(*compiler, options.compilerFlags) {}

  std::string name() const override { return "IREE " + compiler->version; }
  unsigned release() const override { return compiler->release; }
  Pipeline usualSteps() const override { return settings.usual(); }
  Setting drawSetting(Choices &choices) const override {
    return settings.draw(choices);
  }
  Error keepTargets(llvm::ArrayRef<std::string> names) override {
    return settings.keepTargets(names);
  }
  void useDrivers(const Drivers &drivers) override {
    runtime->addDevices(drivers);
  }
  std::string knownFolder() const override {
    return shippedPath("share/phifuzz/iree/");
  }

  void prefetch(llvm::ArrayRef<Case> cases) override;
  llvm::Expected<Demonstration> demonstrate(const Report &report) override;

private:
  llvm::Expected<Outcome> examine(const Case &testCase, Effort effort) override;
  llvm::Expected<std::unique_ptr<Attempt>>
  start(const Case &testCase, Effort effort, std::string moduleName = "");

  std::unique_ptr<Compiler> compiler;
  std::unique_ptr<Runtime> runtime;
  Settings settings;
  /// By the text of their cases.
  std::map<std::string, std::unique_ptr<Attempt>> prefetched;
};

llvm::Expected<std::unique_ptr<Attempt>>
Iree::start(const Case &testCase, Effort effort, std::string moduleName) {
  auto flags = flagsOf(testCase);
  if (!flags)
    return flags.takeError();
  return Attempt::start({*compiler, *runtime, scratch, context(), timeout},
                        testCase, *flags, effort, std::move(moduleName));
}

/// Each is compiled alone, so it gets the very code that it would get anyway,
/// and its failure costs no other. They share the runtime's processes.
void Iree::prefetch(llvm::ArrayRef<Case> cases) {
  prefetched.clear();
  std::vector<const Device *> devices;
  for (auto [i, testCase] : llvm::enumerate(cases))
    if (auto attempt = llvm::expectedToOptional(start(
            testCase, {.limits = options.limits}, "m" + std::to_string(i)))) {
      for (const Device *device : (*attempt)->devices)
        if (!llvm::is_contained(devices, device))
          devices.push_back(device);
      prefetched[formatCase(testCase)] = std::move(*attempt);
    }
  for (const Device *device : devices) {
    std::vector<Work> works;
    std::vector<Attempt *> members;
    for (auto &[text, attempt] : prefetched)
      if (std::optional<Work> work = attempt->workFor(*device)) {
        works.push_back(*work);
        members.push_back(attempt.get());
      }
    for (auto [attempt, isRight] :
         llvm::zip(members, runtime->clear(works, *device, scratch)))
      if (isRight)
        attempt->clear(*device);
  }
}

llvm::Expected<Outcome> Iree::examine(const Case &testCase, Effort effort) {
  if (auto entry = prefetched.extract(formatCase(testCase))) {
    effort.drivers = true;
    return entry.mapped()->finish(effort);
  }
  auto attempt = start(testCase, effort);
  return attempt ? (*attempt)->finish(effort) : attempt.takeError();
}

llvm::Expected<Demonstration> Iree::demonstrate(const Report &report) {
  Effort effort = Effort::full();
  effort.blames = false;
  effort.limits = options.limits;
  auto attempt = start(report.testCase, effort);
  if (!attempt)
    return attempt.takeError();
  llvm::Expected<Outcome> outcome = (*attempt)->finish(effort);
  if (!outcome)
    return outcome.takeError();
  if (outcome->findings.empty())
    return broken(report.testCase.file + ": the finding did not show again");
  return (*attempt)->demonstrate(report.finding.kind);
}

} // namespace

llvm::Expected<std::unique_ptr<Toolchain>>
createCompiler(const ToolchainOptions &options) {
  auto compiler = Compiler::find(options);
  if (!compiler)
    return compiler.takeError();
  auto runtime = Runtime::find(**compiler, options.timeout);
  if (!runtime)
    return runtime.takeError();
  auto folder = Folder::create();
  if (!folder)
    return folder.takeError();
  return std::make_unique<Iree>(options, std::move(*compiler),
                                std::move(*runtime), std::move(*folder));
}

} // namespace phifuzz::iree
