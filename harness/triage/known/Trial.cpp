#include "harness/triage/known/Trial.h"

#include "harness/triage/Identity.h"
#include "harness/triage/known/Treat.h"

namespace phifuzz {

const Excerpt &Trial::excerpt() {
  if (!cut)
    cut.emplace(tested, testCase, finding);
  return *cut;
}

/// The finding as another compiler shows it: on the IR that the guilty pass was
/// given, or else on the whole case, since text does not keep the order of a
/// value's uses.
std::optional<Finding> Trial::findAlike(Sandbox &sandbox, bool blames,
                                        bool *isRight) {
  Effort effort = effortToShow(finding);
  effort.heap = Heap::Both;
  effort.blames = blames;
  std::optional<Outcome> outcome = examinePart(sandbox, excerpt().part, effort);
  if (!outcome)
    return std::nullopt;
  for (const Finding &other : outcome->findings)
    if (failAlike(finding, other))
      return other;
  if (isRight)
    *isRight = outcome->verdict == Verdict::Ok;
  // Only blame tells a bug of the guilty pass from one of another.
  effort.blames = true;
  for (const Finding &other :
       examinePart(sandbox, wholeCase(), effort).value_or(Outcome()).findings)
    if (failAlike(finding, other) &&
        (other.pass == finding.pass ||
         llvm::is_contained({other.pass, finding.pass}, stage::unknown)))
      return other;
  return std::nullopt;
}

Case Trial::wholeCase() {
  Case whole = testCase;
  whole.inputs = excerpt().part.inputs;
  return whole;
}

/// Whether the finding needs freed memory to be used again. Another program has
/// another heap, so it is no sign of a change that the baseline gets it right.
bool Trial::dependsOnHeap() {
  if (finding.onGuardedHeap)
    return false;
  Effort effort = effortToShow(finding);
  effort.heap = Heap::Guarded;
  effort.blames = false;
  std::optional<Outcome> outcome = examinePart(tested, wholeCase(), effort);
  return outcome && outcome->findings.empty();
}

Trial::Age Trial::askBaselines(bool explains) {
  if (precedents.baselines.empty())
    return Age::Unknown;
  auto say = [&](const char *text, Age age) {
    finding.evidence.push_back({"baseline", text});
    return age;
  };
  if (finding.inDriver)
    return say("has the same driver", Age::Old);
  bool isRight = false, isLessWrong = false;
  for (Sandbox *baseline : precedents.baselines) {
    bool isRightHere = false;
    std::optional<Finding> old =
        findAlike(*baseline, /*blames=*/false, &isRightHere);
    isRight |= isRightHere;
    if (!old)
      continue;
    if (isWorse(finding, *old)) {
      isLessWrong = true;
      continue;
    }
    std::optional<Outcome> outcome;
    if (explains)
      outcome = examinePart(*baseline, wholeCase(), effortToShow(finding));
    return say(outcome && outcome->findings.empty()
                   ? "goes equally wrong on the IR that the pass was given: "
                     "the change only exposed an old bug"
                   : "goes equally wrong",
               Age::Old);
  }
  if (dependsOnHeap()) {
    finding.flaky = true;
    return say("cannot tell, as the bug depends on the heap", Age::Unknown);
  }
  if (isLessWrong)
    return say("goes wrong too, but has an output right that is wrong now",
               Age::Unknown);
  return isRight ? say("gets it right: this is a regression", Age::Regression)
                 : say("does not go wrong this way, or cannot compile it",
                       Age::Unknown);
}

Trial::Effect Trial::apply(const Antidote &antidote, Sandbox &sandbox,
                           const Finding &seen, Antidotes antidotes) {
  bool canVeto = sandbox.toolchain().traits.runsInProcess;
  Patient patient(excerpt().part, sandbox.toolchain().context(),
                  seen.pass != stage::parse);
  if (!patient.hasOptionsOf(antidote))
    return Effect::NoTrigger;
  auto persistsUnder = [&](llvm::ArrayRef<const Antidote *> some) {
    Outcome outcome =
        examinePart(sandbox, patient.treated(some, canVeto), effortToShow(seen))
            .value_or(Outcome());
    return llvm::any_of(outcome.findings, [&](const Finding &other) {
      return antidote.covers(other) || identify(other) == identify(seen);
    });
  };
  // An op that is vetoed may arise only as the pass runs. Then the cure is the
  // proof, if there was something to cure.
  if (!patient.hasTriggerOf(antidote) &&
      !(canVeto && antidote.has(Antidote::Action::Veto) &&
        persistsUnder(antidotes)))
    return Effect::NoTrigger;
  antidotes.push_back(&antidote);
  return persistsUnder(antidotes) ? Effect::Persists : Effect::Cures;
}

bool Trial::isCuredBy(const Antidote &antidote) {
  return antidote.covers(finding) &&
         apply(antidote, tested, finding, {}) == Effect::Cures;
}

const KnownBug *Trial::findCure() {
  // A driver is the same for every compiler.
  bool asksStock = !tested.options.isStock() && !finding.inDriver;
  std::optional<std::optional<Finding>> ofStock;
  // Two listed bugs may show in one place, so what did not cure stays on.
  Antidotes tried = given;
  for (const KnownBug &bug : precedents.bugs)
    for (const Antidote &antidote : bug.antidotes) {
      bool isOnStock = asksStock && bug.isOfStock;
      if (isOnStock && !ofStock)
        ofStock = findAlike(precedents.stock(), /*blames=*/true);
      if (isOnStock && !*ofStock)
        continue;
      const Finding &seen = isOnStock ? **ofStock : finding;
      if (!antidote.covers(seen))
        continue;
      Sandbox &sandbox = isOnStock ? precedents.stock() : tested;
      Effect effect = apply(antidote, sandbox, seen, given);
      if (effect == Effect::NoTrigger)
        continue;
      if (effect == Effect::Cures) {
        given.push_back(&antidote);
        return &bug;
      }
      bool isCured = tried.size() > given.size() &&
                     apply(antidote, sandbox, seen, tried) == Effect::Cures;
      tried.push_back(&antidote);
      if (isCured) {
        given = tried;
        return &bug;
      }
    }
  return nullptr;
}

void Trial::decide(bool explains) {
  Age age = askBaselines(explains);
  const KnownBug *bug = age == Age::Regression ? nullptr : findCure();
  finding.known = bug || age == Age::Old;
  if (bug) {
    finding.id = bug->id;
    finding.listedAs = bug->name;
    return;
  }
  // A new bug has no id of an old one in the same place.
  finding.id = identify(finding);
  if (age == Age::Old)
    finding.id = idOfText(finding.id + " in the baseline");
  while (precedents.findBug(finding.id))
    finding.id = idOfText(finding.id);
}

std::optional<Case> Trial::caseBeyond() {
  if (!finding.known || !testCase.invalid.empty() ||
      finding.pass == stage::parse)
    return std::nullopt;
  if (!finding.listedAs.empty()) {
    Toolchain &toolchain = tested.toolchain();
    return excerpt().continued(
        Patient(excerpt().part, toolchain.context(), /*isReadable=*/true)
            .treated(given, toolchain.traits.runsInProcess));
  }
  if (excerpt().rest.empty())
    return std::nullopt;
  // With no antidote, the later passes get what the guilty ones made, or else
  // what those were given.
  Case next = excerpt().part;
  if (finding.kind == Kind::WrongResult)
    next.program = tested.stageOf(next, UINT_MAX).value_or(next.program);
  next.pipeline = formatPipeline({});
  next.expectedBuffers.clear();
  next.expectedResults.clear();
  return excerpt().continued(next);
}

} // namespace phifuzz
