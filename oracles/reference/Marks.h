#pragma once

#include "llvm/ADT/StringRef.h"

/// The attributes by which a program tells the reference of a user's ops.
namespace phifuzz::reference {

/// On a `cf.assert`: the program is undefined where it fails.
constexpr llvm::StringLiteral preconditionMark = "phifuzz.precondition";

/// On an op without a rule: an `OpaqueLoc` of the `machine::HostFunction` that
/// computes it.
constexpr llvm::StringLiteral hostFunctionMark = "phifuzz.host_function";

} // namespace phifuzz::reference
