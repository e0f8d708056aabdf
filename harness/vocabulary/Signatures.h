#pragma once

#include "generators/Vocabulary.h"
#include "harness/mutate/Seeds.h"

namespace phifuzz {

class Sandbox;

/// The signatures of the user's ops that the compiler takes and that have a
/// meaning. They come from the semantics and the seeds, or with neither from
/// trials of each op of a dialect plugin. It is bad input if there are
/// semantics and none of their functions fits an op.
llvm::Expected<std::vector<OwnOp>>
findOwnOps(Sandbox &sandbox, const PipelineChoice &choice,
           llvm::ArrayRef<mutate::Seed> seeds,
           llvm::function_ref<void(llvm::StringRef)> warn);

} // namespace phifuzz
