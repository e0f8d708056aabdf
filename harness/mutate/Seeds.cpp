#include "harness/mutate/Seeds.h"

#include "core/Errors.h"
#include "core/Files.h"
#include "harness/input/CaseFile.h"
#include "harness/mutate/Workshop.h"
#include "harness/sandbox/QuietChild.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::Error;
using llvm::StringRef;

namespace phifuzz::mutate {
namespace {

/// A folder of lit tests may hold thousands of sections that are no seeds.
constexpr unsigned maxWarnings = 20;

std::string positionOf(const Case &testCase) {
  return testCase.file + ":" + std::to_string(testCase.line);
}

/// It goes into a comment of each mutant, where no name may mean anything.
std::string originOf(const Case &testCase, StringRef folder) {
  StringRef file = testCase.file;
  file = file == folder ? llvm::sys::path::filename(file)
                        : file.substr(folder.size()).ltrim('/');
  std::string origin = file.str();
  std::ranges::replace_if(
      origin,
      [](char c) {
        return !llvm::isAlnum(c) && !StringRef("._-/").contains(c);
      },
      '?');
  return origin + ":" + std::to_string(testCase.line);
}

class Loader {
public:
  Loader(const SeedOptions &options, Toolchain &toolchain,
         llvm::function_ref<void(StringRef)> warn)
      : options(options), warn(warn),
        reader(
            [&toolchain](StringRef request) {
              return wire::encode(
                  readSeed(wire::decode<Case>(request), toolchain));
            },
            options.timeout),
        pipelineChecker(
            [&toolchain](StringRef pipeline) {
              return problemWithPipeline(pipeline, toolchain);
            },
            options.timeout) {}

  Error loadPath(const std::string &path);

  std::vector<Seed> seeds;
  unsigned leftOut = 0;

private:
  void leaveOut(Error error);
  Error loadFile(const std::string &file, StringRef folder);
  llvm::Expected<Seed> makeSeed(Case testCase);
  Error choosePipeline(Seed &seed);

  const SeedOptions &options;
  llvm::function_ref<void(StringRef)> warn;
  QuietChild reader;
  QuietChild pipelineChecker;
  /// By pipeline; empty for one that the toolchain takes.
  std::map<std::string, std::string> pipelineProblems;
};

void Loader::leaveOut(Error error) {
  std::string message = llvm::toString(std::move(error));
  if (++leftOut <= maxWarnings)
    warn(message + "; it is not used as a seed");
}

Error Loader::choosePipeline(Seed &seed) {
  Case whole = seed.testCase;
  if (Error error = options.pipelines.applyTo(whole))
    return error;
  auto [known, isNew] = pipelineProblems.try_emplace(whole.pipeline);
  // A pass that dies on an empty module is for the campaign to report.
  if (isNew)
    known->second =
        llvm::expectedToOptional(pipelineChecker.ask(whole.pipeline))
            .value_or("");
  if (!known->second.empty())
    return badInput(positionOf(whole) + ": " + known->second);
  return parsePipeline(whole.pipeline).moveInto(seed.passes);
}

llvm::Expected<Seed> Loader::makeSeed(Case testCase) {
  if (!testCase.invalid.empty())
    return badInput(positionOf(testCase) + ": it is meant to be invalid");
  llvm::Expected<std::string> reply = reader.ask(wire::encode(testCase));
  if (!reply)
    return badInput(positionOf(testCase) + ": reading it " +
                    llvm::toString(reply.takeError()) +
                    ", which 'phifuzz check' can explain");
  auto reading = wire::decode<Reading>(*reply);
  if (!reading.problem.empty()) {
    testCase.line = std::max(testCase.line, reading.line);
    return badInput(positionOf(testCase) + ": " + reading.problem);
  }

  // What was seen or expected of the seed says nothing of its mutants.
  Seed seed{.testCase = {.file = testCase.file,
                         .line = testCase.line,
                         .program = std::move(reading.program),
                         .pipeline = testCase.pipeline,
                         .allowUnregistered = testCase.allowUnregistered,
                         .inputs = testCase.inputs},
            .ops = std::move(reading.ops),
            .needsOwnContext = reading.needsOwnContext};
  if (Error error = choosePipeline(seed))
    return error;
  return seed;
}

Error Loader::loadFile(const std::string &file, StringRef folder) {
  llvm::Expected<CaseFile> loaded = loadCaseFile(file, Pipelines::Optional);
  if (!loaded)
    return loaded.takeError();
  if (loaded->cases.empty())
    return badInput(file + ":1: " + loaded->omissions.front().reason);
  for (Case &testCase : loaded->cases) {
    llvm::Expected<Seed> seed = makeSeed(std::move(testCase));
    if (!seed) {
      leaveOut(seed.takeError());
      continue;
    }
    seed->origin = originOf(seed->testCase, folder);
    seeds.push_back(std::move(*seed));
  }
  return Error::success();
}

Error Loader::loadPath(const std::string &path) {
  if (!llvm::sys::fs::exists(path))
    return badInput(path + ": there is no such folder of seeds");
  llvm::Expected<std::vector<std::string>> files = listCaseFiles(path);
  if (!files)
    return files.takeError();
  if (files->empty())
    return badInput(path + ": the folder holds no .mlir file");
  for (const std::string &file : *files)
    if (Error error = loadFile(file, path))
      leaveOut(std::move(error));
  return Error::success();
}

} // namespace

llvm::Expected<std::vector<Seed>>
loadSeeds(const SeedOptions &options, Toolchain &toolchain,
          llvm::function_ref<void(StringRef)> warn) {
  Loader loader(options, toolchain, warn);
  for (const std::string &path : options.paths)
    if (Error error = loader.loadPath(path))
      return error;
  if (loader.leftOut > maxWarnings)
    warn(std::to_string(loader.leftOut - maxWarnings) +
         " more programs are not used as seeds");
  if (loader.seeds.empty())
    return badInput(llvm::join(options.paths, ", ") +
                    ": no program there can serve as a seed");
  return std::move(loader.seeds);
}

} // namespace phifuzz::mutate
