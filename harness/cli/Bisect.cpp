#include "harness/cli/Commands.h"

#include "core/Release.h"
#include "harness/report/Text.h"
#include "harness/sandbox/Sandbox.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

#include <set>

using llvm::Error;

namespace phifuzz::cli {
namespace {

/// What one toolchain makes of the file.
struct Trial {
  std::string program;
  std::string name;
  unsigned release = 0;
  std::vector<Finding> findings;
  /// Why the lack of a finding proves nothing, if so.
  std::string doubt;
};

/// An empty `program` is the linked MLIR.
llvm::Expected<Trial> tryOn(Options options, const std::string &program) {
  (options.ireeCompiles.empty() ? options.toolchain.mlirOpt
                                : options.toolchain.ireeCompile) = program;
  options.toolchain.borrows = false;
  std::unique_ptr<Sandbox> sandbox;
  if (Error error = options.createSandbox().moveInto(sandbox))
    return error;
  auto cases = options.load(options.paths.front(), *sandbox);
  if (!cases)
    return cases.takeError();
  Trial trial{program,
              sandbox->toolchain().name(),
              sandbox->toolchain().release(),
              {},
              ""};
  for (const Case &testCase : *cases) {
    llvm::Expected<Outcome> outcome =
        sandbox->examine(testCase, Effort::full());
    if (outcome) {
      llvm::append_range(trial.findings, outcome->findings);
      if (outcome->verdict == Verdict::Refused ||
          outcome->verdict == Verdict::Inconclusive)
        trial.doubt = (nameOf(outcome->verdict) + ": " + outcome->reason).str();
      continue;
    }
    // A release need not know the case's syntax or its passes.
    Problem problem = takeProblem(outcome.takeError());
    if (problem.status != ExitBadInput)
      return broken(problem.message);
    trial.doubt = problem.message;
  }
  return trial;
}

/// Releases differ in their patterns and their symbols, and in how much they
/// reveal, so the key is coarser than an id.
bool shows(const Trial &trial, const Finding &sought) {
  return llvm::any_of(trial.findings, [&](const Finding &finding) {
    return finding.kind == sought.kind && finding.pass == sought.pass;
  });
}

std::string describe(const Finding &finding) {
  return nameOf(finding.kind).str() + ": " + headline(finding);
}

/// `affected`, `unaffected` or `unknown`, and why.
std::pair<std::string, std::string> judge(const Trial &trial,
                                          const Finding &sought) {
  if (shows(trial, sought))
    return {"affected", ""};
  if (!trial.findings.empty())
    return {"unknown", "another finding: " + describe(trial.findings.front())};
  return {trial.doubt.empty() ? "unaffected" : "unknown", trial.doubt};
}

void printAsJson(llvm::ArrayRef<Trial> trials, const Finding &sought) {
  using llvm::json::fixUTF8;
  llvm::json::Array toolchains;
  for (const Trial &trial : trials) {
    auto [status, reason] = judge(trial, sought);
    toolchains.push_back(
        llvm::json::Object{{"mlir_opt", fixUTF8(trial.program)},
                           {"toolchain", fixUTF8(trial.name)},
                           {"release", trial.release},
                           {"status", status},
                           {"reason", fixUTF8(reason)}});
  }
  llvm::outs() << llvm::formatv("{0:2}\n",
                                llvm::json::Value(llvm::json::Object{
                                    {"format", 1},
                                    {"kind", nameOf(sought.kind)},
                                    {"pass", fixUTF8(sought.pass)},
                                    {"toolchains", std::move(toolchains)}}));
}

void printAsText(llvm::ArrayRef<Trial> trials, const Finding &sought) {
  std::string text = describe(sought) + '\n';
  std::set<unsigned> affected;
  std::set<unsigned> unaffected;
  for (const Trial &trial : trials) {
    auto [status, reason] = judge(trial, sought);
    text += llvm::formatv("{0,-10}  {1,-12}  {2}{3}\n", status, trial.name,
                          trial.program, reason.empty() ? "" : ": " + reason);
    if (status != "unknown")
      (status == "affected" ? affected : unaffected).insert(trial.release);
  }
  if (!affected.empty()) {
    text += llvm::formatv("// phifuzz: releases = {0:$[, ]}\n",
                          llvm::map_range(affected, formatRelease));
    if (auto fixed = unaffected.upper_bound(*affected.rbegin());
        fixed != unaffected.end())
      text += llvm::formatv("// phifuzz: fixed = {0}\n", formatRelease(*fixed));
  }
  llvm::outs() << printable(text);
}

} // namespace

Status bisectCommand(const Options &options) {
  std::vector<Trial> trials;
  for (const std::string &program :
       llvm::concat<const std::string>(options.mlirOpts, options.ireeCompiles))
    if (Error error = tryOn(options, program).moveInto(trials.emplace_back()))
      return error;

  // The newest release reveals the most about a finding.
  const Trial *witness = nullptr;
  for (const Trial &trial : trials)
    if (!trial.findings.empty() &&
        (!witness || trial.release > witness->release))
      witness = &trial;
  Trial linked;
  if (!witness) {
    if (options.ireeCompiles.empty())
      if (Error error = tryOn(options, "").moveInto(linked))
        return error;
    if (linked.findings.empty())
      return badInput(options.paths.front() + ": no toolchain shows a finding" +
                      (linked.doubt.empty() ? "" : "; " + linked.doubt));
    witness = &linked;
  }
  (options.json ? printAsJson : printAsText)(trials, witness->findings.front());
  return ExitDone;
}

} // namespace phifuzz::cli
