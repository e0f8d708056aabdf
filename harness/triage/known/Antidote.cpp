#include "harness/triage/known/Antidote.h"

#include "core/Errors.h"
#include "harness/triage/Identity.h"

using llvm::Error;
using llvm::StringRef;

namespace phifuzz {
namespace {

using Action = Antidote::Action;

/// Reads alternatives, each of which `parse` must know.
template <typename Enum>
Error readNames(Scanner &scanner, std::optional<Enum> (*parse)(StringRef),
                StringRef what, Wildcards &names) {
  if (scanner.peek().empty() ||
      !llvm::all_of(llvm::split(scanner.peek(), '|'),
                    [&](StringRef name) { return parse(name).has_value(); }))
    return scanner.expected(what);
  names = Wildcards(scanner.word());
  return Error::success();
}

Error readScope(Scanner &scanner, Antidote &antidote) {
  if (Error error =
          readNames(scanner, parseKind, "a kind of finding", antidote.kinds))
    return error;
  if (!scanner.takeWord("in") || scanner.peek().empty())
    return scanner.expected("'in' and a pass");
  antidote.passes = Wildcards(scanner.word());
  if (scanner.takeWord("with"))
    if (Error error = scanner.expression().moveInto(antidote.options))
      return error;
  if (scanner.takeWord("by"))
    antidote.patterns = scanner.word();
  if (scanner.takeWord("on"))
    antidote.ops = Wildcards(scanner.word());
  if (scanner.takeWord("showing"))
    if (Error error =
            readNames(scanner, parseSymptom, "a symptom", antidote.symptoms))
      return error;
  if (scanner.takeWord("saying"))
    if (Error error = scanner.expression().moveInto(antidote.words))
      return error;
  return scanner.takeMark(':') ? Error::success() : scanner.expected("':'");
}

Error readAction(Scanner &scanner, Action &action) {
  constexpr StringRef verbs[] = {"remove", "veto", "excuse", "rewrite", "skip"};
  const StringRef *verb = llvm::find(verbs, scanner.peek());
  if (verb == std::end(verbs))
    return scanner.expected("one of " +
                            llvm::join(llvm::ArrayRef(verbs), ", "));
  scanner.word();
  action.type = static_cast<Action::Type>(verb - verbs);
  if (action.type == Action::Rewrite) {
    if (Error error = scanner.expression().moveInto(action.expression))
      return error;
    if (!scanner.takeWord("to"))
      return scanner.expected("'to'");
    if (Error error = scanner.slashed().moveInto(action.replacement))
      return error;
  }
  if ((action.type == Action::Rewrite || action.type == Action::Skip) &&
      !scanner.takeWord("if"))
    return scanner.expected("'if'");
  if (Error error = Selector::read(scanner).moveInto(action.ops))
    return error;
  if (action.type != Action::Excuse)
    return Error::success();
  if (!scanner.takeWord("when"))
    return scanner.expected("a test or 'when'");
  return Condition::read(scanner).moveInto(action.condition);
}

} // namespace

llvm::Expected<Antidote> Antidote::parse(StringRef text) {
  Antidote antidote{.text = text.str(),
                    .kinds = Wildcards(),
                    .passes = Wildcards(),
                    .ops = Wildcards(),
                    .symptoms = Wildcards()};
  Scanner scanner(text);
  if (Error error = readScope(scanner, antidote))
    return error;
  do
    if (Error error = readAction(scanner, antidote.actions.emplace_back()))
      return error;
  while (scanner.takeMark(';'));
  if (!scanner.isAtEnd())
    return scanner.expected("a test or ';'");
  if (antidote.has(Action::Veto) && antidote.patterns == "*")
    return badInput("a veto needs 'by' and its pattern");
  return antidote;
}

bool Antidote::covers(const Finding &finding) const {
  auto orNone = [](StringRef name) { return name.empty() ? "none" : name; };
  auto isFrame = [&](const Evidence &line) { return words->match(line.text); };
  // `in *` is any part of the compiler.
  if (finding.inDriver && passes.match(""))
    return false;
  bool hasFrames = finding.kind == Kind::Crash || finding.kind == Kind::Hang;
  return (kinds.match(nameOf(finding.kind)) ||
          kinds.match(nameOf(firstKindOf(finding)))) &&
         passes.match(finding.pass) &&
         Wildcards(patterns).match(orNone(finding.pattern)) &&
         ops.match(orNone(finding.op)) &&
         symptoms.match(nameOf(finding.symptom)) &&
         (!words || words->match(finding.cause) ||
          (hasFrames && llvm::any_of(finding.evidence, isFrame)));
}

bool Antidote::has(Action::Type type) const {
  return llvm::any_of(
      actions, [&](const Action &action) { return action.type == type; });
}

} // namespace phifuzz
