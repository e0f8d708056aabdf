#pragma once

#include "harness/store/Store.h"

namespace phifuzz {

/// Adds `other` to `state`, and copies the files of its findings into `store`
/// where they are new or smaller. Adding the same twice changes nothing.
llvm::Error mergeInto(Store &store, CampaignState &state,
                      const CampaignState &other);

/// Adds the corpus of the campaign in `otherFolder` to that of `store`.
llvm::Error mergeCorpora(Store &store, llvm::StringRef otherFolder);

} // namespace phifuzz
