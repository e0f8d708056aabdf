#include "harness/triage/KnownBugs.h"

#include "core/Cache.h"
#include "core/Errors.h"
#include "core/Files.h"
#include "core/Shipped.h"
#include "harness/examine/Sandbox.h"
#include "harness/input/CaseFile.h"
#include "harness/input/PipelineChoice.h"
#include "harness/triage/Identity.h"

#include "mlir/IR/MLIRContext.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"

#include <dlfcn.h>

namespace fs = llvm::sys::fs;
using namespace std::chrono_literals;
using llvm::StringRef;

namespace phifuzz {
namespace {

std::string digest(StringRef text) {
  return llvm::utohexstr(llvm::xxh3_64bits(text));
}

std::string stampOf(const std::string &path) {
  fs::file_status status;
  if (fs::status(path, status))
    return path;
  return std::to_string(status.getSize()) + "@" +
         std::to_string(
             status.getLastModificationTime().time_since_epoch().count());
}

std::string ownExecutable() { return fs::getMainExecutable(nullptr, nullptr); }

/// What a case shows when glibc fills fresh and freed memory with other bytes.
/// A bug that reads such memory may show with none, and die elsewhere with
/// each.
std::vector<Finding> replayOnOtherHeaps(Sandbox &sandbox,
                                        const Case &testCase) {
  std::vector<Finding> findings;
  llvm::SaveAndRestore timeout(sandbox.timeout,
                               std::min(sandbox.timeout, 200ms));
  for (uint8_t filling : heapFillings) {
    sandbox.rest();
    llvm::SaveAndRestore other(sandbox.heapFilling, filling);
    if (auto outcome = llvm::expectedToOptional(
            sandbox.examine(testCase, {.roundTrips = true})))
      llvm::append_range(findings, outcome->findings);
  }
  std::vector<Finding> unrepeated;
  for (Finding &finding : findings) {
    finding.flaky |= finding.kind == Kind::Hang;
    // A campaign may see the pass die once, and not again.
    if (finding.kind != Kind::WrongResult)
      unrepeated.push_back(
          {.kind = Kind::Crash, .pass = finding.pass, .flaky = true});
  }
  llvm::append_range(findings, unrepeated);
  sandbox.rest();
  return findings;
}

/// The findings of one file, as `id pass op` for each, separated by tabs.
llvm::Expected<std::string> replayFile(Sandbox &sandbox, StringRef contents,
                                       StringRef path) {
  auto cases = readCases(contents, path);
  if (!cases)
    return cases.takeError();
  std::string findings;
  for (Case &testCase : *cases) {
    if (llvm::Error error = PipelineChoice().applyTo(testCase))
      return error;
    // A toolchain that cannot read a case does not have its bug.
    auto outcome = llvm::expectedToOptional(
        sandbox.examine(testCase, {.roundTrips = true, .everyStage = true}));
    if (outcome && outcome->findings.empty() && outcome->executed.spirv)
      outcome =
          llvm::expectedToOptional(sandbox.examine(testCase, Effort::full()));
    if (outcome && testCase.history.driver.empty() &&
        sandbox.toolchain().isLinked() &&
        (outcome->findings.empty() || path.starts_with(shippedUnsteadyBugs())))
      llvm::append_range(outcome->findings,
                         replayOnOtherHeaps(sandbox, testCase));
    for (const Finding &finding : outcome.value_or(Outcome()).findings)
      findings +=
          identify(finding) + " " + finding.pass + " " + finding.op + "\t";
  }
  return findings;
}

llvm::Error addFolder(StringRef folder, const ToolchainOptions &options,
                      llvm::ArrayRef<std::string> driverNames,
                      KnownBugs &known) {
  std::string cacheName =
      "known-" + digest(stampOf(ownExecutable()) + buildStamp(options) +
                        llvm::join(driverNames, ","));
  // One line for each file: the digest of its contents, and its findings.
  std::string cache = readCached(cacheName).value_or("");
  llvm::StringMap<std::string> cached;
  for (StringRef line : llvm::split(cache, '\n'))
    cached[line.split(':').first] = line.split(':').second.str();

  std::unique_ptr<Sandbox> sandbox;
  auto addFile = [&](const std::string &file) -> llvm::Error {
    llvm::Expected<std::string> contents = readFile(file);
    if (!contents)
      return contents.takeError();
    auto [entry, isNew] = cached.try_emplace(digest(*contents));
    if (isNew) {
      if (!sandbox)
        if (llvm::Error error =
                Sandbox::create(options, driverNames).moveInto(sandbox))
          return error;
      if (llvm::Error error =
              replayFile(*sandbox, *contents, file).moveInto(entry->second))
        return error;
      cache += entry->first().str() + ":" + entry->second + "\n";
    }
    for (StringRef finding : llvm::split(entry->second, '\t'))
      if (auto [id, blame] = finding.split(' '); !id.empty())
        known.insert({id.str(),
                      {file, blame.split(' ').first.str(),
                       blame.split(' ').second.str()}});
    return llvm::Error::success();
  };
  auto files = listCaseFiles(folder);
  if (!files)
    return files.takeError();
  for (const std::string &file : *files)
    if (llvm::Error error = addFile(file))
      return error;
  if (sandbox)
    writeCached(cacheName, cache);
  return llvm::Error::success();
}

} // namespace

std::string shippedKnownBugs() { return shippedPath("share/phifuzz/known/"); }

std::string shippedUnsteadyBugs() {
  return shippedPath("share/phifuzz/unsteady/");
}

std::string buildStamp(const ToolchainOptions &options) {
  Dl_info library{};
  dladdr(reinterpret_cast<void *>(&mlir::registerMLIRContextCLOptions),
         &library);
  std::string stamp =
      stampOf(options.mlirOpt.empty() ? library.dli_fname : options.mlirOpt);
  for (const std::string &plugin : llvm::concat<const std::string>(
           options.passPlugins, options.dialectPlugins))
    stamp += stampOf(plugin);
  return digest(stamp + options.plant);
}

llvm::Expected<KnownBugs>
loadKnownBugs(llvm::ArrayRef<std::string> folders, ToolchainOptions options,
              llvm::ArrayRef<std::string> driverNames) {
  options.plant.clear();
  options.timeout = std::min<std::chrono::milliseconds>(options.timeout, 2s);
  // A plugin under development has a new build for each campaign, and the
  // shipped cases need none.
  ToolchainOptions stock = options;
  stock.passPlugins.clear();
  stock.dialectPlugins.clear();
  KnownBugs known;
  for (const std::string &folder : folders) {
    bool isShipped =
        folder == shippedKnownBugs() || folder == shippedUnsteadyBugs();
    if (llvm::Error error =
            addFolder(folder, isShipped ? stock : options, driverNames, known))
      return error;
  }
  return known;
}

} // namespace phifuzz
