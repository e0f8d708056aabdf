#include "harness/cli/Commands.h"

#include "generators/Target.h"
#include "harness/census/Census.h"
#include "harness/census/Generators.h"
#include "harness/faults/Fault.h"
#include "oracles/drivers/Driver.h"
#include "oracles/reference/Reference.h"
#include "passes/Passes.h"

namespace phifuzz::cli {
namespace {

void row(llvm::StringRef name, const llvm::Twine &text) {
  llvm::outs() << llvm::StringRef(
                      llvm::formatv("{0,-36} {1}", name, text.str()).str())
                      .rtrim()
               << '\n';
}

/// The ops that are both generated and interpreted, with their generators.
void listOps() {
  std::map<llvm::StringRef, std::vector<llvm::StringRef>> generatorsOf;
  for (llvm::StringRef op : reference::interpretedOps())
    generatorsOf.try_emplace(op);
  for (const Generator &generator : census::everyGenerator())
    for (const std::string &op : census::opsOf(generator))
      if (auto found = generatorsOf.find(op);
          found != generatorsOf.end() &&
          !llvm::is_contained(found->second, generator.name))
        found->second.push_back(generator.name);
  for (const auto &[op, generators] : generatorsOf)
    if (!generators.empty())
      row(op, llvm::join(generators, ", "));
}

void listPasses() {
  for (const PassRow &pass : allPasses())
    row(pass.name, llvm::join(llvm::map_range(pass.options,
                                              [](const PassOption &option) {
                                                return option.name;
                                              }),
                              ", "));
}

void listForms() {
  constexpr const char *subjects[] = {"forms of ops", "passes and options",
                                      "sets of patterns", "transform ops"};
  struct Count {
    unsigned all = 0, covered = 0, impossible = 0;
  } counts[std::size(subjects)];
  for (const census::Line &line : census::takeCensus()) {
    Count &count = counts[line.subject];
    ++(line.isImpossible ? count.impossible : count.all);
    count.covered += !line.isGap();
    row(line.name,
        llvm::formatv("{0,-32} {1,-13} {2,-7} {3}", line.form,
                      line.isGenerated ? "generated" : "not generated",
                      line.isRun ? "run" : "not run", line.reason));
  }
  for (auto [subject, count] : llvm::zip(subjects, counts))
    llvm::outs()
        << llvm::formatv("{0} of {1} {2} are generated and run ({3:P0})",
                         count.covered, count.all, subject,
                         double(count.covered) / count.all)
        << (count.impossible
                ? llvm::formatv("; {0} more are ruled out\n", count.impossible)
                      .str()
                : "\n");
}

} // namespace

Status listCommand(const Options &options) {
  if (options.subject == "ops") {
    listOps();
  } else if (options.subject == "forms") {
    listForms();
  } else if (options.subject == "passes") {
    listPasses();
  } else if (options.subject == "generators") {
    for (const Generator &generator : census::everyGenerator())
      row(generator.name, generator.description);
    row(mutateRow().name, mutateRow().description);
  } else if (options.subject == "targets") {
    for (const Target &target : allTargets())
      row(target.name, target.description);
  } else if (options.subject == "faults") {
    for (const Fault &fault : allFaults())
      row(fault.name, llvm::formatv("{0,-30} {1,-8} {2}", fault.pass,
                                    fault.generator, fault.description));
  } else {
    llvm::Expected<Drivers> drivers =
        findDrivers(options.drivers, options.toolchain.timeout);
    if (!drivers)
      return drivers.takeError();
    for (const auto &driver : *drivers)
      row(driver->name(), driver->deviceName());
  }
  return ExitDone;
}

} // namespace phifuzz::cli
