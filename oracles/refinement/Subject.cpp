#include "oracles/refinement/Subject.h"

#include "core/Errors.h"
#include "oracles/machine/Lack.h"
#include "oracles/refinement/Difference.h"

#include "mlir/IR/Operation.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::Error;
using llvm::Expected;
using llvm::formatv;

namespace phifuzz {
namespace refinement {

static uint64_t usualFuel(const BaselineOptions &options) {
  if (options.isImpatient)
    return 50'000;
  return options.isThorough ? 50'000'000 : 5'000'000;
}

RunLimits::RunLimits(const BaselineOptions &options)
    // No sum or multiple of so much fuel overflows, and no run uses it up.
    : fuel(std::min(options.fuel.value_or(usualFuel(options)), 1UL << 50)),
      memoryBytes(std::min(
          options.memoryBytes.value_or(
              options.isThorough ? 32 << 20 : machine::Memory::usualCapacity),
          machine::Memory::maxCapacity)) {}

std::string RunLimits::explain(const machine::Ending &ending) const {
  if (ending.why == machine::outOfFuel)
    return formatv("{0}: the limit is {1} steps, and --fuel raises it",
                   ending.why, fuel);
  if (ending.why != machine::outOfMemory)
    return ending.why.str();
  std::string size = memoryBytes % (1 << 20) == 0
                         ? formatv("{0} MiB", memoryBytes >> 20).str()
                         : formatv("{0} bytes", memoryBytes).str();
  return formatv("{0}: the limit is {1}, and {2} raises it", ending.why, size,
                 memoryBytes < machine::Memory::maxCapacity ? "--memory"
                                                            : "nothing");
}

Expected<std::unique_ptr<Executable>> Subject::loadFrom(Stage stage) const {
  std::optional<Catalogue> own;
  if (!stage.catalogue)
    stage.catalogue = &own.emplace(stage.ir);
  stage.source = entry.op;
  stage.specializations = specializations;
  stage.negativeRemainders =
      hasSpirvRemainder || stage.catalogue->isForOpenCl();
  Expected<std::unique_ptr<Executable>> compiled =
      Executable::loadCounterpart(stage, entry, signature());
  if (!compiled)
    return compiled;
  // One that a lowering brought in means something.
  for (llvm::StringRef name : (*compiled)->externals)
    if (!llvm::is_contained(source->externals, name))
      return llvm::make_error<machine::Lack>(
          "a function that the compiler added a call of");
  return compiled;
}

/// False if the entry cannot be run.
static bool load(Subject &subject, const Stage &stage) {
  if (Error error =
          Executable::load(stage, subject.entry).moveInto(subject.source)) {
    subject.source = nullptr;
    subject.problem = Obstacle::from(std::move(error));
  }
  return subject.source != nullptr;
}

/// Empty if the arguments keep within the limits.
static std::string whyTooLarge(const Subject &subject) {
  uint64_t total = 0;
  for (auto [i, port] : llvm::enumerate(subject.signature().arguments)) {
    auto given = subject.given.shapes.find(i);
    uint64_t size =
        sizeOf(port, given == subject.given.shapes.end() ? shapeWith(port, 1)
                                                         : given->second);
    if (size > maxArgumentSize)
      return formatv("an argument is too large: the limit is {0} elements",
                     maxArgumentSize);
    total += size;
  }
  if (total <= maxArgumentsSize)
    return "";
  return formatv(
      "the arguments are too large: the limit is {0} elements in all",
      maxArgumentsSize);
}

static bool isSpirvRemainder(mlir::Operation *op) {
  return op && llvm::is_contained({"spirv.SRem", "spirv.SMod"},
                                  op->getName().getStringRef());
}

static Expected<Subject> bind(const Case &testCase, Stage stage,
                              const Entry &entry) {
  Subject subject = {entry};
  if (!load(subject, stage))
    return subject;
  subject.hasSpirvRemainder =
      llvm::any_of(subject.source->origins, isSpirvRemainder);
  if (Error error = bindSpecializations(testCase, subject.signature())
                        .moveInto(subject.specializations))
    return error;
  // Only a first decoding tells the types of the constants.
  stage.specializations = subject.specializations;
  if (!stage.specializations.empty() && !load(subject, stage))
    return subject;
  // Before their values take memory, and again once their shapes are known.
  if (std::string why = whyTooLarge(subject); !why.empty())
    return Subject{entry, nullptr, {Obstacle::Limit, why}};
  if (Error error =
          bindInputs(testCase, subject.signature()).moveInto(subject.given))
    return error;
  if (std::string why = whyTooLarge(subject); !why.empty())
    return Subject{entry, nullptr, {Obstacle::Limit, why}};
  return subject;
}

Expected<std::vector<Subject>> findSubjects(const Case &testCase, Stage stage) {
  Catalogue catalogue(stage.ir);
  stage.catalogue = &catalogue;
  stage.negativeRemainders = true;
  const Inputs &inputs = testCase.inputs;
  std::vector<Entry> entries = catalogue.select(inputs.entry);
  if (entries.empty() && !inputs.entry.empty())
    return badInput(formatv("{0}:{1}: entry @{2} is no function or kernel with "
                            "a body in this program",
                            testCase.file, testCase.line, inputs.entry));
  std::vector<Subject> subjects;
  std::string firstError;
  for (const Entry &entry : entries) {
    Expected<Subject> subject = bind(testCase, stage, entry);
    if (subject) {
      subjects.push_back(std::move(*subject));
      continue;
    }
    Problem problem = takeProblem(subject.takeError());
    if (firstError.empty())
      firstError = problem.message;
  }
  if (subjects.empty() && !firstError.empty())
    return badInput(firstError);
  return subjects;
}

static RunListing list(const Run &run, const Signature &signature) {
  if (!run.ending.finished())
    return {{}, run.ending.why.str()};
  RunListing listing;
  for (auto [i, port] : llvm::enumerate(signature.arguments))
    if (port.isBuffer())
      listing.lines.push_back(
          formatv("arg{0} = {1}", i, formatArray(run.buffers[i], true)));
  for (auto [i, port] : llvm::enumerate(signature.results))
    listing.lines.push_back(formatv(
        "result{0} = {1}", i,
        formatArray(run.results[i], port.inMemory() || port.lanes > 1)));
  for (const auto &[name, global] : run.globals)
    listing.lines.push_back(
        formatv("@{0} = {1}", name, formatArray(global, true)));
  for (size_t i = 0; i < run.events.size(); ++i)
    listing.lines.push_back(Place{Place::Event, i}.describe(run));
  return listing;
}

} // namespace refinement

Expected<RunListing> listRun(const Case &testCase, mlir::Operation *source,
                             mlir::Operation *compiled,
                             llvm::ArrayRef<Binary> binaries, Driver *driver,
                             BaselineOptions asked) {
  using namespace refinement;
  auto cannotRun = [&](const llvm::Twine &why) {
    return broken(testCase.file + ": cannot run it: " + why);
  };
  Expected<std::vector<Subject>> subjects = findSubjects(testCase, {source});
  if (!subjects)
    return subjects.takeError();
  if (subjects->empty())
    return badInput(formatv("{0}:{1}: there is no function or kernel to run",
                            testCase.file, testCase.line));
  const Subject &subject = subjects->front();
  if (!subject.source)
    return cannotRun(subject.problem.text);

  std::unique_ptr<Executable> lowered;
  if (!binaries.empty())
    if (Error error = subject.loadFrom({compiled, binaries}).moveInto(lowered))
      return cannotRun(toString(std::move(error)));
  Executable &executable = lowered ? *lowered : *subject.source;
  InputSet inputs = chooseInputs(0, subject.signature(), subject.given,
                                 Constants(source), /*narrowIndex=*/false);
  asked.isThorough = true;
  asked.fuel = asked.fuel.value_or(ampleFuel);
  RunLimits limits(asked);
  machine::RunOptions options = {.fuel = limits.fuel,
                                 .subgroupSize = targetOf(source).subgroupSize,
                                 .benignRaces = lowered != nullptr,
                                 .memoryBytes = limits.memoryBytes};
  Run run;
  if (lowered && driver) {
    DriverRuns done = executable.run(&inputs, options, *driver);
    if (done.status != job::Result::Ok)
      return cannotRun(driver->name() + ": " + done.message);
    run = std::move(done.runs.front());
  } else {
    run = executable.run(inputs, options);
  }
  if (run.ending.status == machine::Ending::Undecided)
    return cannotRun("what it does depends on " + run.ending.why);
  if (run.ending.status == machine::Ending::OutOfFuel)
    return cannotRun(limits.explain(run.ending));
  return list(run, subject.signature());
}

} // namespace phifuzz
