#include "harness/triage/known/Derive.h"

#include "harness/blame/OpClasses.h"
#include "harness/blame/ScriptBlame.h"
#include "harness/triage/Identity.h"
#include "harness/triage/known/Excerpt.h"
#include "harness/triage/known/Treat.h"

#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/ADT/SetVector.h"

using llvm::StringRef;

namespace phifuzz {
namespace {

/// A name as one word that matches it.
std::string asWildcard(StringRef name) {
  std::string word = name.str();
  std::ranges::replace_if(
      word,
      [](char c) {
        return !llvm::isAlnum(c) && !StringRef("-_.<>").contains(c);
      },
      '?');
  return word;
}

std::string scopeOf(const Finding &finding) {
  std::string scope =
      nameOf(finding.kind).str() + " in " + asWildcard(finding.pass);
  bool isBadMemory = finding.symptom == Symptom::BadMemory;
  if (!finding.pattern.empty() &&
      (!isBadMemory || isBlamedOnTransform(finding)))
    scope += " by " + asWildcard(finding.pattern);
  if (isBadMemory)
    return scope + " showing " + nameOf(finding.symptom).str();
  if (finding.pattern == "fold" && !finding.op.empty())
    scope += " on " + asWildcard(finding.op);
  bool causeTells = finding.kind == Kind::Crash ||
                    (finding.kind != Kind::WrongResult &&
                     (finding.pattern.empty() || isBlamedOnTransform(finding)));
  if (StringRef cause = plainCause(finding); causeTells && !cause.empty())
    scope += " saying /" +
             llvm::join(llvm::split(llvm::Regex::escape(cause), '/'), "\\/") +
             "/";
  return scope;
}

/// The names of the ops that set the bug off.
std::string triggerOf(const Finding &finding, mlir::Operation *program) {
  std::vector<std::string> names;
  if (!finding.op.empty() && !finding.inDriver)
    names.push_back(asWildcard(finding.op));
  // Without a pattern, that op may be only where the damage showed.
  if (finding.inDriver && !finding.cause.empty())
    names.push_back(asWildcard(finding.cause));
  else if (mlir::Operation *op = mostDistinctiveOp(program);
           op && finding.pattern.empty() &&
           op->getName().getStringRef() != finding.op)
    names.push_back(asWildcard(op->getName().getStringRef()));
  return llvm::join(names, "|");
}

/// The kinds of op that a reduced case could not do without, the innermost
/// first.
llvm::SetVector<StringRef> essentialOps(mlir::Operation *program) {
  llvm::SetVector<StringRef> names;
  program->walk([&](mlir::Operation *op) {
    if (op != program && op->getName().getDialectNamespace() != "transform" &&
        !op->hasTrait<mlir::OpTrait::ConstantLike>() &&
        !op->hasTrait<mlir::OpTrait::ReturnLike>())
      names.insert(op->getName().getStringRef());
  });
  return names;
}

/// Classes of values that alone may set a bug off. They say nothing of an op
/// with a constant operand, which another case would have another of.
std::vector<std::string> conditionsFor(const Finding &finding,
                                       mlir::Operation *program) {
  std::vector<std::string> conditions;
  if (finding.kind != Kind::WrongResult || finding.pattern.empty())
    return conditions;
  program->walk([&](mlir::Operation *op) {
    if (op->getName().getStringRef() != finding.op || !conditions.empty())
      return;
    if (op->getNumRegions() > 0)
      return conditions.push_back("lower >= upper");
    if (llvm::any_of(op->getOperands(), [](mlir::Value operand) {
          return matchPattern(operand, mlir::m_Constant());
        }))
      return;
    for (const char *test : {"== min", "== 0", "!= ${0}", "< 0"})
      for (unsigned operand = 0; operand < op->getNumOperands(); ++operand)
        conditions.push_back(llvm::formatv(
            /*Validate=*/false, (std::string("${0} ") + test).c_str(),
            operand));
  });
  return conditions;
}

} // namespace

std::string deriveAntidote(Sandbox &sandbox, const Case &testCase,
                           const Finding &finding) {
  Excerpt excerpt(sandbox, testCase, finding);
  Case open = excerpt.part;
  open.inputs.args.clear();
  Patient patient(open, sandbox.toolchain().context(),
                  finding.pass != stage::parse);
  std::string scope = scopeOf(finding) + ": ";
  std::string trigger = triggerOf(finding, patient.program());
  bool canVeto = sandbox.toolchain().traits.runsInProcess;

  // The narrower actions count only if the case is then checked and right.
  auto cures = [&](const std::string &action, bool mustBeOk) {
    auto antidote = llvm::expectedToOptional(Antidote::parse(scope + action));
    if (!antidote || !(patient.hasTriggerOf(*antidote) ||
                       antidote->has(Antidote::Action::Veto)))
      return false;
    Effort effort = effortToShow(finding);
    effort.isThorough = true;
    std::optional<Outcome> outcome =
        examinePart(sandbox, patient.treated(&*antidote, canVeto), effort);
    if (mustBeOk)
      return outcome && outcome->verdict == Verdict::Ok;
    return !outcome || llvm::none_of(outcome->findings, [&](const Finding &f) {
      return antidote->covers(f);
    });
  };
  for (const std::string &condition : conditionsFor(finding, patient.program()))
    if (std::string action = "excuse " + trigger + " when " + condition;
        cures(action, true))
      return scope + action;
  if (canVeto && hasNamedPattern(finding) && cures("veto " + trigger, true))
    return scope + "veto " + trigger;
  if (cures("remove " + trigger, false))
    return scope + "remove " + trigger;
  // What fails with no op to its name can only be kept from running, on
  // programs that have all the ops of this one.
  std::string program = " builtin.module";
  for (StringRef name : essentialOps(patient.program()))
    program += " holds(" + asWildcard(name) + ")";
  return scope +
         (finding.passes.first < finding.passes.end ? "skip if" : "remove") +
         program;
}

} // namespace phifuzz
