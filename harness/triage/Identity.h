#pragma once

#include "core/Finding.h"

namespace phifuzz {

/// Eight hex digits for the place of a finding and the way that it fails there.
/// A known finding has the id of its listed bug instead: see `Assessor`.
std::string identify(const Finding &finding);

/// Eight hex digits for any text.
std::string idOfText(const llvm::Twine &text);

/// A finding's cause without the op that a diagnostic starts with, since which
/// op the verifier meets first is chance.
llvm::StringRef plainCause(const Finding &finding);

/// The finding that the guilty code would have given, had nothing come after
/// it.
Kind firstKindOf(const Finding &finding);

/// Whether blame names a pattern, rather than a folder or nothing.
bool hasNamedPattern(const Finding &finding);

/// Whether two compilations that fail at one place do so in the same way.
bool failAlike(const Finding &first, const Finding &second);

/// Whether a run gets an output wrong that another run of the same input,
/// though wrong too, gets right.
bool isWorse(const Finding &finding, const Finding &other);

} // namespace phifuzz
