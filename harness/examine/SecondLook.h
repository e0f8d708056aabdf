#pragma once

#include "harness/examine/Examiner.h"

namespace phifuzz {

class Sandbox;

/// Whether an outcome says nothing unless it comes from a fresh fork. A wrong
/// result that names no pass may be the work of the heap that earlier cases
/// left.
bool needsFreshFork(const Outcome &outcome);

/// A compiler that dies leaves nothing to blame but the place of its death.
/// This runs the case again to see whether the damage was done before: by an
/// earlier pass, whose finding then takes the crash's place, or by an earlier
/// pattern, which is then blamed. Any other outcome stays as it is.
Outcome traceCrashBack(Sandbox &sandbox, const Case &testCase, Outcome outcome);

/// Whether a pass runs the patterns of every dialect, so that its name says
/// nothing of a bug.
bool runsAllPatterns(llvm::StringRef pass);

/// The `typeClass` of a verifier's crash on a case that breaks a rule, if it
/// died outside its own checks. It lacks one for that rule, which is the
/// `cause`.
constexpr llvm::StringRef missingCheck = "missing check";

/// Starts the `cause` of a crash on IR that a pattern had left invalid. The
/// verifier's diagnostic follows.
constexpr llvm::StringRef afterInvalidIr = "after invalid IR: ";

} // namespace phifuzz
