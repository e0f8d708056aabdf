#pragma once

#include "core/Case.h"
#include "core/Pipeline.h"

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
  /// A whole compiler has taken a valid program in, and then fails on it.
  CompileError,
};

/// How a finding shows, within its kind.
enum class Symptom {
  None,
  WrongNumber,
  /// 0.0 for -0.0, or the reverse.
  SignOfZero,
  WrongShape,
  UndefinedValue,
  Poison,
  /// It may give any of several values, where the source has one.
  UndecidedValue,
  DivisionByZero,
  Race,
  /// Any other than those two.
  UndefinedBehaviour,
  /// An external call, printed output or a failing assertion is missing.
  LostEffect,
  /// It has such an effect where the source has none, or another.
  WrongEffect,
  /// The compiled program does not end.
  Endless,
  /// A crash on memory that is freed, overwritten or never written. That may
  /// strike anywhere, so its place means nothing.
  BadMemory,
  /// A crash on IR that the blamed pattern had left invalid.
  AfterInvalidIr,
  /// Invalid IR from a program that the blamed pattern had left undefined.
  AfterUndefinedProgram,
};

enum class Verdict { Ok, Finding, Refused, Inconclusive };

/// The spellings of the JSON summary and the case format.
llvm::StringRef nameOf(Kind kind);
llvm::StringRef nameOf(Verdict verdict);
llvm::StringRef nameOf(Symptom symptom);
std::optional<Symptom> parseSymptom(llvm::StringRef name);
std::optional<Kind> parseKind(llvm::StringRef name);

/// One labelled line under a finding: `reference`, `arg1[0] = 77`.
struct Evidence {
  std::string label;
  std::string text;
};

/// What stands in a finding's `pass` for the work around the passes.
namespace stage {
constexpr llvm::StringLiteral parse = "parse", verify = "verify",
                              print = "print", bytecode = "bytecode",
                              serialize = "serialize",
                              deserialize = "deserialize";
/// For a wrong result that a second compilation got right.
constexpr llvm::StringLiteral unknown = "unknown";
/// All of a whole compiler that comes after the last IR that the machine runs.
constexpr llvm::StringLiteral runtime = "runtime";
} // namespace stage

/// The passes of a pipeline from `first` up to, but without, `end`.
struct PassRange {
  unsigned first = 0;
  unsigned end = UINT_MAX;
};

/// One bug, as one case shows it.
struct Finding {
  Kind kind = Kind::WrongResult;
  /// Whether `pass` names a driver rather than a part of the compiler.
  bool inDriver = false;
  /// A pass's command-line name, or a `stage`.
  std::string pass;
  /// These two are empty where unknown. The pattern is `fold` for the op's
  /// folder.
  std::string pattern;
  std::string op;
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
  Symptom symptom = Symptom::None;
  /// For a wrong result: a sorted hash for each output that is wrong. Empty if
  /// the whole run is.
  std::vector<uint64_t> wrongOutputs;
  /// The passes that it takes to show it, on the IR that the first was given.
  PassRange passes;
  /// Whether the compiler ran on a guarded heap when it showed it.
  bool onGuardedHeap = false;

  /// These are set once it has been held against what is known.
  std::string id;
  bool known = false;
  /// The name of the listed bug whose antidote cures it.
  std::string listedAs;
};

/// What became of one pass of a case's pipeline.
struct PassRecord {
  std::string name;
  PassEffect effect = PassEffect::NotRun;
  /// Whether an oracle held what it made to what it was given.
  bool isCompared = false;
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
  /// For the whole pipeline. Empty where the toolchain did not tell.
  std::vector<PassRecord> passes;
  /// A pass that took longer than the time-out, and then finished.
  std::string slowPass;
};

} // namespace phifuzz
