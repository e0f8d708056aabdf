#pragma once

#include "harness/store/Store.h"
#include "runner/bundle/Bundle.h"

namespace phifuzz {

/// What `phifuzz-vulkan` wrote about one bundle on one device.
struct DeviceResults {
  /// The files of results that a path stands for: itself, those in it, or those
  /// of the bundle that it is. None for a campaign, or for anything else. A
  /// bundle that has none is `badInput`.
  static llvm::Expected<std::vector<std::string>> find(const std::string &path);
  /// Fails with `badInput`.
  static llvm::Expected<DeviceResults> read(const std::string &path);

  /// Adds the counts and findings to `state`, and the findings' cases to
  /// `store`. Outcomes that `state` has already are passed over.
  llvm::Error mergeInto(Store &store, CampaignState &state) const;

  bundle::Session session;
  std::vector<bundle::Outcome> outcomes;
  /// Whether the run got to its end.
  bool isWhole = false;
};

} // namespace phifuzz
