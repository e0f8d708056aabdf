#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace phifuzz {

/// The numbers of one directive. They stay text until they meet the entry's
/// signature, because only the type says what `0x7fc00000` or `-1` means.
struct Literals {
  std::vector<std::string> values;
  /// Whether they were written in brackets.
  bool isList = true;
  /// The directive's line, for errors; 0 when it is not from a file.
  unsigned line = 0;
};

/// What a program is run on. Keys are argument positions, or the bindings of a
/// `spirv.module`.
struct Inputs {
  /// The symbol to run, without `@`. Empty: each one that can be run.
  std::string entry;
  std::optional<std::array<uint32_t, 3>> grid;
  /// `argN`. Many values are tried for an argument that is absent.
  std::map<unsigned, Literals> args;
  /// `shapeN`: the extents of an argument whose shape is dynamic.
  std::map<unsigned, Literals> shapes;
  /// `specN`: the value of the specialization constant with id N.
  std::map<unsigned, Literals> specs;
};

/// What a case's author saw it do. It never influences a verdict.
struct History {
  std::string finds;
  std::vector<unsigned> releases;
  std::optional<unsigned> fixed;
  /// The driver that has the bug, if it is not the compiler's.
  std::string driver;
  /// The id of its finding, and what takes that bug away. They count only in a
  /// folder of known bugs.
  std::string id;
  std::vector<std::string> antidotes;
};

/// Keeps a pattern from some ops.
struct Veto {
  /// A wildcard for the pattern's name, and a selector of ops.
  std::string pattern;
  std::string selector;
};

/// What antidotes do to a case besides changing its text. It is never saved.
struct Treatment {
  /// What the reference runs in place of the program: a copy that is undefined
  /// on the inputs that are excused.
  std::string guardedProgram;
  /// Only the linked MLIR obeys these.
  std::vector<Veto> vetoes;
};

/// What the ops that the reference lacks mean.
struct Meanings {
  /// The functions of a `--semantics` file, each on one line.
  std::vector<std::string> semantics;
  /// Trusted passes that lower such ops, in `mlir-opt` syntax.
  std::string referencePipeline;

  bool empty() const { return semantics.empty() && referencePipeline.empty(); }
};

/// One program, with what to do to it.
struct Case {
  /// Where it came from, for messages.
  std::string file = "case.mlir";
  unsigned line = 1;

  /// MLIR text or bytecode. Text from a file keeps that file's line numbers.
  std::string program;
  /// In `mlir-opt` syntax. Empty: the default for this kind of program.
  std::string pipeline;
  /// Whether ops of unknown dialects are read, in generic form.
  bool allowUnregistered = false;
  Inputs inputs;
  /// `expectN` and `resultN`: what a correct run leaves and returns.
  std::map<unsigned, Literals> expectedBuffers;
  std::map<unsigned, Literals> expectedResults;
  /// The rule that the program breaks, if the verifier or a pass of the
  /// pipeline must diagnose it.
  std::string invalid;
  History history;
  Treatment treatment;
  Meanings meanings;
};

} // namespace phifuzz
