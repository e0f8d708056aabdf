#include "harness/triage/known/KnownBugs.h"

#include "core/Errors.h"
#include "core/Files.h"
#include "core/Shipped.h"
#include "harness/input/CaseFile.h"
#include "harness/input/PipelineChoice.h"
#include "harness/triage/Identity.h"

#include "llvm/Support/Path.h"

namespace path = llvm::sys::path;

namespace phifuzz {

static llvm::Expected<KnownBug> readKnownBug(const std::string &file) {
  KnownBug bug{.file = file, .name = path::stem(file).str()};
  if (llvm::StringRef folder = path::filename(path::parent_path(file));
      bug.name == "case" && !folder.empty())
    bug.name = folder;
  if (llvm::Error error = loadCases(file).moveInto(bug.cases))
    return error;
  for (Case &testCase : bug.cases) {
    if (llvm::Error error = PipelineChoice().applyTo(testCase))
      return error;
    if (bug.id.empty())
      bug.id = testCase.history.id;
    for (const std::string &text : testCase.history.antidotes) {
      llvm::Expected<Antidote> antidote = Antidote::parse(text);
      if (!antidote) {
        llvm::StringRef program = testCase.program;
        size_t line = program.take_front(program.find(text)).count('\n') + 1;
        return badInput(file + ":" + llvm::Twine(line) + ": 'antidote': " +
                        llvm::toString(antidote.takeError()));
      }
      bug.antidotes.push_back(std::move(*antidote));
    }
  }
  if (bug.id.empty() && !bug.antidotes.empty())
    bug.id = idOfText(bug.name);
  return bug;
}

std::vector<std::string> shippedKnownFolders() {
  return {shippedPath("share/phifuzz/known/"),
          shippedPath("share/phifuzz/unsteady/")};
}

llvm::Expected<KnownBugs> readKnownBugs(llvm::ArrayRef<std::string> folders) {
  KnownBugs bugs;
  for (const std::string &folder : folders) {
    auto files = listCaseFiles(folder);
    if (!files)
      return files.takeError();
    bool isShipped = llvm::is_contained(shippedKnownFolders(), folder);
    for (const std::string &file : *files) {
      if (llvm::Error error = readKnownBug(file).moveInto(bugs.emplace_back()))
        return error;
      bugs.back().isOfStock = isShipped;
      bugs.back().isUnsteady = folder == shippedKnownFolders().back();
    }
  }
  return bugs;
}

} // namespace phifuzz
