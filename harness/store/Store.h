#pragma once

#include "harness/store/State.h"

#include "llvm/Support/Error.h"

namespace phifuzz {

class Database;

/// The texts in a finding's folder.
struct FindingFiles {
  /// Fails if there is no such case.
  static llvm::Expected<FindingFiles> readBeside(llvm::StringRef caseFile);

  std::string testCase;
  /// The IR around the guilty pass. Empty where there is none.
  std::string before;
  std::string after;
};

/// The cases that stand beside a finding's `case.mlir`: the one that it was
/// reduced from, and a few of other shapes.
std::vector<std::string> otherCasesBeside(llvm::StringRef caseFile);

/// A campaign's folder: `campaign.sqlite`, `findings/ID/` and `corpus/`.
class Store {
public:
  /// Creates the folder if need be, and locks it against other campaigns. It
  /// refuses one where a campaign's files would replace someone else's.
  static llvm::Expected<std::unique_ptr<Store>>
  openToWrite(llvm::StringRef folder);
  /// The state in a folder, even while a campaign runs there.
  static llvm::Expected<CampaignState> read(llvm::StringRef folder);
  ~Store();
  Store(const Store &) = delete;
  Store &operator=(const Store &) = delete;

  llvm::Expected<CampaignState> load();
  /// All or nothing. With `onlyRun`, the other runs and the lessons are taken
  /// to be unchanged.
  llvm::Error save(const CampaignState &state, llvm::StringRef onlyRun = {});
  /// Coverage and steering.
  llvm::Error saveLessons(const CampaignState &state);

  /// Writes the files of a finding.
  llvm::Error saveFiles(llvm::StringRef id, const FindingFiles &files) const;
  /// Adds one to `otherCasesBeside`, unless the finding has it or has enough.
  llvm::Error saveOtherCase(llvm::StringRef id, llvm::StringRef text) const;

  std::string pathOf(const llvm::Twine &name) const;
  std::string caseFileOf(llvm::StringRef id) const;
  /// It has a folder for each generator.
  std::string corpusFolder() const { return corpusFolderOf(folder); }
  static std::string corpusFolderOf(llvm::StringRef campaign);

private:
  explicit Store(llvm::StringRef folder);
  llvm::Error connect(bool mayCreate);

  std::string folder;
  int lock = -1;
  std::unique_ptr<Database> database;
};

} // namespace phifuzz
