#pragma once

#include "harness/compile/Toolchain.h"
#include "harness/triage/Triage.h"

namespace phifuzz::exporting {

/// One word of a command. Scripts and lit tests spell paths differently, and
/// quote everything else.
struct Word {
  enum Type {
    Literal,
    /// The case's file.
    Input,
    /// A file that is exported with the case.
    Given,
    /// A file that the commands make.
    Scratch,
  };
  Word(const char *text) : text(text) {}
  Word(std::string text, Type type = Literal)
      : text(std::move(text)), type(type) {}

  std::string text;
  Type type = Literal;
};

struct Command {
  enum Role {
    /// If it fails, nothing can be said about the bug.
    Prepare,
    /// It fails while the bug is there.
    Check,
    /// It succeeds, or dies, while the bug is there.
    CheckFails,
    /// It dies or hangs while the bug is there. A diagnostic is no bug.
    CheckSurvives,
  };
  Role role;
  std::vector<Word> words;
  /// The scratch file that takes its output, if any.
  std::string output;
};

/// One way to show a bug with stock tools.
struct Recipe {
  /// What the commands look at, as a sentence for the reader.
  std::string method;
  /// The program, in the spelling of the tools.
  std::string input;
  /// The contents of the `Given` files, by name.
  std::map<std::string, std::string> files;
  std::vector<Command> commands;
};

/// What the comments of a listed bug say. Either may be empty.
struct Background {
  std::string cause;
  std::string upstream;
};

/// A finding, and the tools that are to show it.
struct Subject {
  const Report &report;
  std::string id;
  Toolchain &toolchain;
  /// With both programs spelled out, and absolute paths.
  ToolchainOptions tools;
  Background background;
};

/// The one command that runs the case's passes up to the guilty one.
Recipe upToGuiltyPass(const Subject &subject, llvm::ArrayRef<Word> flags = {});

/// The ways that may show a finding, the most convincing first. There is always
/// one.
std::vector<Recipe> recipesFor(const Subject &subject);

} // namespace phifuzz::exporting
