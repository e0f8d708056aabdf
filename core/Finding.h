#pragma once

#include "core/Case.h"

#include "llvm/ADT/StringRef.h"

namespace phifuzz {

enum class Kind {
  WrongResult,
  InvalidIr,
  InvalidSpirv,
  Crash,
  Hang,
  RoundTrip,
  BrokenInvariant,
  AcceptsInvalid,
};

enum class Verdict { Ok, Finding, Refused, Inconclusive };

/// The spellings of the JSON summary and the case format.
llvm::StringRef nameOf(Kind kind);
llvm::StringRef nameOf(Verdict verdict);
std::optional<Kind> parseKind(llvm::StringRef name);

/// One labelled line under a finding: `reference`, `arg1[0] = 77`.
struct Evidence {
  std::string label;
  std::string text;
};

/// One bug, as one case shows it.
struct Finding {
  Kind kind = Kind::WrongResult;
  /// Whether `pass` names a driver rather than a part of the compiler.
  bool inDriver = false;
  /// A pass's command-line name, or parse, verify, print, bytecode, serialize
  /// or deserialize.
  std::string pass;
  /// These three are empty where unknown.
  std::string pattern;
  std::string op;
  std::string typeClass;
  /// What else tells this bug from others: a broken rule, an assertion, top
  /// frames. It holds no address, value name, constant or path.
  std::string cause;

  std::string summary;
  std::vector<Evidence> evidence;
  /// Of the guilty op in the case's program; 0 where unknown.
  unsigned line = 0;
  unsigned column = 0;
  /// The inputs that show it, for a finding that needs a run.
  std::optional<Inputs> inputs;
  /// Whether it failed to show again when repeated.
  bool flaky = false;
};

/// How far a case got.
struct Executed {
  bool reference = false;
  bool spirv = false;
  /// Whether results of the compiled program were compared with the source's.
  bool compared = false;
  std::vector<std::string> drivers;
};

/// All that is known about a case once it has been examined.
struct Outcome {
  Verdict verdict = Verdict::Ok;
  /// Why it was refused or inconclusive, in words that many cases share.
  std::string reason;
  /// The pass and the op behind `reason`, where known.
  std::string pass;
  std::string op;
  std::vector<Finding> findings;
  /// The names of the oracles that ran.
  std::vector<std::string> oracles;
  Executed executed;
};

} // namespace phifuzz
