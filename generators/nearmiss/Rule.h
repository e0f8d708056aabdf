#pragma once

#include "core/Case.h"
#include "generators/Choices.h"

#include "llvm/ADT/ArrayRef.h"

#include <functional>

/// Near misses: small programs that break exactly one rule, and so must get a
/// diagnostic.
namespace phifuzz::nearmiss {

/// Where MLIR states a rule. A specification alone is not enough, since a
/// dialect may be laxer on purpose.
struct Source {
  enum Kind { Verifier, Definition } kind;
  /// A part of the verifier's message, or of the op's `.td` description.
  llvm::StringRef quote;
};

inline Source verifier(llvm::StringRef quote) {
  return {Source::Verifier, quote};
}

inline Source definition(llvm::StringRef quote) {
  return {Source::Definition, quote};
}

/// Writes a program around `op` that breaks a rule, or its twin that keeps it.
/// From equal choices the two differ in nothing else.
using Write =
    std::function<std::string(Choices &, llvm::StringRef op, bool broken)>;

struct Rule {
  /// With an op before it, the feature `op/name`.
  llvm::StringRef name;
  /// What a program that breaks it has. This is the identity of a finding, so
  /// it names no device type or value, and two root causes need two rules.
  /// Nor does it name an op, which would invite the reducer to cut the rest.
  llvm::StringRef fault;
  Source source;
  /// The ops that it is stated for.
  std::vector<llvm::StringRef> ops;
  Write write;
};

/// Writes both twins from one text. In it `$OP` is the op, `$V` is one of
/// `variants`, and of "`a;b;c`" the first keeps the rule while each of the
/// others breaks it.
Write sketch(std::string text, std::vector<llvm::StringRef> variants = {});

/// A sketch of the body of a `func.func` with these arguments.
Write sketchBody(llvm::StringRef arguments, llvm::StringRef body,
                 std::vector<llvm::StringRef> variants = {});

/// Breaks one of the rules, on one of its ops.
Case generate(Choices &choices, llvm::ArrayRef<Rule> rules);

} // namespace phifuzz::nearmiss
