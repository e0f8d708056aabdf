#include "harness/cli/Commands.h"

#include "harness/report/Text.h"
#include "harness/sandbox/Sandbox.h"

namespace phifuzz::cli {

Status runCommand(const Options &options) {
  const std::string &file = options.paths.front();
  const std::string &where = options.subject;
  if (llvm::StringRef(where).equals_insensitive("none"))
    return badInput("--on takes reference, spirv or a driver's name");
  bool onMachine = where == "reference" || where == "spirv";
  std::unique_ptr<Sandbox> sandbox;
  if (llvm::Error error =
          Sandbox::create(options.toolchain, {onMachine ? "none" : where})
              .moveInto(sandbox))
    return error;
  auto cases = options.load(file, *sandbox);
  if (!cases)
    return cases.takeError();
  if (cases->size() != 1)
    return badInput(file + ": run takes a file of one case, and this has " +
                    llvm::Twine(cases->size()));

  llvm::Expected<RunListing> listing = sandbox->run(cases->front(), where);
  if (!listing)
    return listing.takeError();
  for (const std::string &line : listing->lines)
    llvm::outs() << line << '\n';
  if (listing->undefined.empty())
    return ExitDone;
  llvm::outs() << printable(file +
                            ": undefined behaviour: " + listing->undefined)
               << '\n';
  return ExitFinding;
}

} // namespace phifuzz::cli
