#pragma once

#include "harness/campaign/Steering.h"
#include "harness/campaign/Summary.h"

#include "llvm/Support/Error.h"

namespace phifuzz {

class Database;

/// The newest layout of a campaign's folder that this build reads.
constexpr int campaignFormatVersion = 1;

/// All that a campaign needs to go on where it stopped.
struct CampaignState {
  /// The findings whose unreduced cases were blamed alike.
  struct Group {
    /// The id after reduction. Empty while the first case is being reduced.
    std::string id;
    uint64_t hits = 0;
  };

  Summary summary;
  /// Of the compiler that was last under test.
  std::string buildStamp;
  std::optional<uint64_t> lastSeed;
  /// The next index that no run has used, for each seed and shard.
  std::map<std::string, uint64_t> cursors;
  /// By the id before reduction.
  std::map<std::string, Group> groups;
  /// By generator.
  std::map<std::string, Steering> steering;
};

/// A campaign's folder: `campaign.sqlite`, and `findings/ID/case.mlir`.
class Store {
public:
  /// Creates the folder if need be, and locks it against other campaigns.
  static llvm::Expected<std::unique_ptr<Store>>
  openToWrite(llvm::StringRef folder);
  /// Works while a campaign runs there.
  static llvm::Expected<std::unique_ptr<Store>>
  openToRead(llvm::StringRef folder);
  ~Store();
  Store(const Store &) = delete;
  Store &operator=(const Store &) = delete;

  llvm::Expected<CampaignState> load();
  /// All or nothing.
  llvm::Error save(const CampaignState &state);

  std::string pathOf(const llvm::Twine &name) const;
  std::string caseFileOf(llvm::StringRef id) const;

private:
  explicit Store(llvm::StringRef folder);
  llvm::Error connect(bool mayCreate);

  std::string folder;
  int lock = -1;
  std::unique_ptr<Database> database;
};

} // namespace phifuzz
