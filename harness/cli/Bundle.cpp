#include "harness/cli/Bundle.h"

#include "core/Files.h"
#include "core/Wording.h"
#include "harness/compile/BuildStamp.h"
#include "harness/report/Text.h"
#include "harness/report/export/Bundle.h"
#include "harness/sandbox/Sandbox.h"
#include "harness/store/Store.h"

#include "llvm/Support/FileSystem.h"

using llvm::Error;

namespace phifuzz::cli {
namespace {

/// A generator is given up once this many of its cases in a row are left out.
constexpr unsigned hopelessCases = 200;
constexpr double secondsBetweenNews = 10;
constexpr size_t reasonsShown = 8;

class Bundler {
public:
  Bundler(const Options &options, Sandbox &sandbox,
          const bundle::Origin &origin)
      : options(options), sandbox(sandbox), writer(sandbox, origin) {}

  /// Goes on after an error, which counts towards the status.
  void addFile(const std::string &file);
  Error addGenerated();
  Status finish();

private:
  /// Whether it was taken.
  llvm::Expected<bool> add(const Case &testCase, const std::string &name);

  const Options &options;
  Sandbox &sandbox;
  BundleWriter writer;
  Tally leftOut;
  ExitStatus status = ExitDone;
  Stopwatch stopwatch;
  double lastNews = 0;
};

llvm::Expected<bool> Bundler::add(const Case &testCase,
                                  const std::string &name) {
  llvm::Expected<std::string> reason = writer.add(testCase, name);
  if (!reason)
    return reason.takeError();
  if (!reason->empty())
    ++leftOut.counts["reason/" + *reason];
  if (stopwatch.seconds() - lastNews > secondsBetweenNews) {
    lastNews = stopwatch.seconds();
    llvm::errs() << "phifuzz: " << writer.cases << " cases so far\n";
  }
  return reason->empty();
}

void Bundler::addFile(const std::string &file) {
  auto note = [&](Error error) {
    if (error)
      status = std::max(status, complain(std::move(error)));
  };
  auto cases = options.load(file, sandbox);
  if (!cases)
    return note(cases.takeError());
  for (const Case &testCase : *cases)
    note(add(testCase, cases->size() == 1
                           ? file
                           : file + ":" + std::to_string(testCase.line))
             .takeError());
}

Error Bundler::addGenerated() {
  auto source = options.caseSource(sandbox);
  if (!source)
    return source.takeError();
  writer.takesMiscompiled = false;
  std::map<const Generator *, unsigned> misses;
  auto isHopeless = [&](const Generator *generator) {
    return misses[generator] >= hopelessCases;
  };
  for (uint64_t index = 0; writer.cases < options.count &&
                           !llvm::all_of(source->generators, isHopeless);
       ++index) {
    CaseSource::Generated generated = source->generate(index);
    if (isHopeless(generated.generator))
      continue;
    llvm::Expected<bool> taken =
        add(generated.testCase, generated.testCase.file);
    if (!taken) {
      // After `file:line:column: `.
      std::string message = llvm::toString(taken.takeError());
      ++leftOut.counts["reason/" +
                       generalize(llvm::StringRef(message).split(": ").second)];
      taken = false;
    }
    unsigned &missed = misses[generated.generator];
    missed = *taken ? 0 : missed + 1;
  }
  return Error::success();
}

Status Bundler::finish() {
  auto reasons = leftOut.commonReasons();
  uint64_t rest = 0;
  for (auto [position, counted] : llvm::enumerate(reasons))
    if (position < reasonsShown)
      llvm::errs() << llvm::formatv("{0,7} left out: {1}\n", counted.first,
                                    printable(counted.second));
    else
      rest += counted.first;
  if (rest > 0)
    llvm::errs() << llvm::formatv("{0,7} left out for other reasons\n", rest);
  if (writer.cases == 0)
    return std::max(
        status, complain(badInput("no case has a binary that a device can be "
                                  "judged on, so no bundle was written")));
  llvm::Expected<uint64_t> size = writer.write(options.out);
  if (!size)
    return size.takeError();
  llvm::outs() << printable(
      llvm::formatv(
          "{0}: {1} {2}, {3} of them miscompiled; {4:f1} MB with the runner\n"
          "Run it with: {5} {6}\n",
          options.out, writer.cases, writer.cases == 1 ? "case" : "cases",
          writer.miscompiled, *size / 1e6,
          quoteForShell(options.out + "/phifuzz-vulkan"),
          quoteForShell(options.out))
          .str());
  return status;
}

/// The results are merged where no compiler need be, so a bundle says which
/// bugs are known.
llvm::Expected<bundle::Origin> originOf(const Options &options,
                                        Sandbox &sandbox) {
  llvm::Expected<Assessor> assessor = options.assessorOf(sandbox);
  if (!assessor)
    return assessor.takeError();
  if (Error error = assessor->precedents->loadBugs())
    return error;
  bundle::Origin origin{.toolchain = sandbox.toolchain().name(),
                        .buildStamp = buildStamp(options.toolchain),
                        .replayOptions = options.replayOptions()};
  for (const KnownBug &bug : assessor->precedents->bugs)
    origin.knownIds.push_back(bug.id);
  return origin;
}

/// A campaign's findings need not show on another compiler than its own.
void warnOfOtherCompiler(const Options &options) {
  auto state = llvm::expectedToOptional(Store::read(options.paths.front()));
  if (state && !state->replayOptions.empty() &&
      state->replayOptions != options.replayOptions())
    llvm::errs() << printable("phifuzz: warning: the campaign ran with " +
                              state->replayOptions +
                              "and this export does not\n");
}

} // namespace

Status exportBundle(const Options &options, llvm::ArrayRef<std::string> files) {
  // Now, rather than after minutes of work.
  if (std::error_code code = llvm::sys::fs::create_directories(options.out))
    return broken(options.out + ": cannot create: " + code.message());
  std::unique_ptr<Sandbox> sandbox;
  if (Error error =
          Sandbox::create(options.toolchain, {"none"}).moveInto(sandbox))
    return error;
  llvm::Expected<bundle::Origin> origin = originOf(options, *sandbox);
  if (!origin)
    return origin.takeError();
  Bundler bundler(options, *sandbox, *origin);
  if (!options.paths.empty())
    warnOfOtherCompiler(options);
  else if (Error error = bundler.addGenerated())
    return error;
  for (const std::string &file : files)
    bundler.addFile(file);
  return bundler.finish();
}

} // namespace phifuzz::cli
