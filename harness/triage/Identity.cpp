#include "harness/triage/Identity.h"

#include "core/Wording.h"
#include "harness/blame/CrashReport.h"
#include "harness/blame/ScriptBlame.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using llvm::StringRef;

namespace phifuzz {
namespace {

/// One pattern or folder runs in many passes, so it stands for the pass.
std::string placeOf(const Finding &finding) {
  if (finding.pattern.empty())
    return finding.pass;
  if (isBlamedOnTransform(finding))
    return finding.pattern;
  if (!hasNamedPattern(finding))
    return finding.op;
  // The instances of a template share its code, but each may have been given
  // the wrong op to make.
  return firstKindOf(finding) == Kind::WrongResult
             ? finding.pattern
             : withoutBracketed(finding.pattern, '<', '>');
}

} // namespace

Kind firstKindOf(const Finding &finding) {
  switch (finding.symptom) {
  case Symptom::AfterInvalidIr:
    return Kind::InvalidIr;
  case Symptom::AfterUndefinedProgram:
    return Kind::WrongResult;
  default:
    return finding.kind;
  }
}

std::string idOfText(const llvm::Twine &text) {
  return llvm::formatv("{0:x-8}",
                       static_cast<uint32_t>(llvm::xxh3_64bits(text.str())));
}

StringRef plainCause(const Finding &finding) {
  auto [op, rest] = StringRef(finding.cause).split("' op ");
  return op.starts_with("'") && !rest.empty() ? rest : finding.cause;
}

bool hasNamedPattern(const Finding &finding) {
  return !finding.pattern.empty() && finding.pattern != "fold" &&
         !isBlamedOnTransform(finding);
}

std::string identify(const Finding &finding) {
  if (finding.symptom == Symptom::BadMemory)
    return idOfText(
        (isBlamedOnTransform(finding) ? finding.pattern : finding.pass) + "\n" +
        nameOf(finding.symptom));
  Kind kind = firstKindOf(finding);
  // What a wrong rewrite breaks depends on the program around it.
  bool placeTells = !finding.pattern.empty() && kind != Kind::Crash &&
                    !isBlamedOnTransform(finding);
  return idOfText(nameOf(kind) + "\n" + placeOf(finding) + "\n" +
                  (placeTells ? "" : plainCause(finding)));
}

bool failAlike(const Finding &first, const Finding &second) {
  // A bad access to memory may end in any way.
  return first.inDriver == second.inDriver &&
         (first.kind == second.kind || (isDeath(first) && isDeath(second)) ||
          first.symptom == Symptom::BadMemory ||
          second.symptom == Symptom::BadMemory);
}

bool isWorse(const Finding &finding, const Finding &other) {
  return finding.inputs && other.inputs &&
         llvm::equal(finding.inputs->args, other.inputs->args,
                     [](const auto &a, const auto &b) {
                       return a.first == b.first &&
                              a.second.values == b.second.values;
                     }) &&
         !other.wrongOutputs.empty() &&
         !std::ranges::includes(other.wrongOutputs, finding.wrongOutputs);
}

} // namespace phifuzz
