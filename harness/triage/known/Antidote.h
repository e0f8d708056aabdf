#pragma once

#include "core/Finding.h"
#include "harness/triage/known/Condition.h"

namespace phifuzz {

/// What takes one bug away, and the findings that it may be tried on:
/// `wrong-result in some-pass by SomePattern: remove some.op results`.
/// docs/antidotes.md has the language.
struct Antidote {
  struct Action {
    enum Type {
      /// Deletes the ops, and gives their users other values.
      Remove,
      /// Keeps the antidote's patterns from the ops.
      Veto,
      /// Leaves out the inputs on which the ops meet `condition`.
      Excuse,
      /// Puts `replacement` for each match of `expression` in the program's
      /// generic form and in the pipeline.
      Rewrite,
      /// Leaves out the guilty passes.
      Skip,
    };
    Type type = Remove;
    /// The trigger. The action does nothing to a program without such an op.
    Selector ops;
    Condition condition;
    std::shared_ptr<llvm::Regex> expression;
    std::string replacement;
  };

  static llvm::Expected<Antidote> parse(llvm::StringRef text);

  /// Whether it vouches for such a finding.
  bool covers(const Finding &finding) const;
  bool has(Action::Type type) const;

  std::string text;
  Wildcards kinds, passes, ops, symptoms;
  std::string patterns = "*";
  /// For the guilty passes with their options. May be null.
  std::shared_ptr<llvm::Regex> options;
  /// For the cause, or a frame of a crash. May be null.
  std::shared_ptr<llvm::Regex> words;
  std::vector<Action> actions;
};

} // namespace phifuzz
