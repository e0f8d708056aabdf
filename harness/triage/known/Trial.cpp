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
  effort.blames = blames;
  // Most findings show at the first and cheapest look.
  std::optional<Outcome> outcome;
  for (bool isFirst : {true, false}) {
    effort.everyStage = !isFirst && effortToShow(finding).everyStage;
    if (!isFirst)
      effort.heap = Heap::Both;
    outcome = examinePart(sandbox, excerpt().part, effort);
    if (!outcome)
      return std::nullopt;
    for (const Finding &other : outcome->findings)
      if (failAlike(finding, other))
        return other;
  }
  if (isRight)
    *isRight = outcome->verdict == Verdict::Ok;
  // Only blame tells a bug of the guilty pass from one of another.
  effort.blames = true;
  for (const Finding &other :
       examinePart(sandbox, wholeCase(), effort).value_or(Outcome()).findings)
    if (failAlike(finding, other) &&
        (other.pass == finding.pass ||
         // A crash that comes and goes misleads the search for its pass.
         (finding.kind == Kind::Crash && !other.cause.empty() &&
          other.cause == finding.cause) ||
         llvm::is_contained({other.pass, finding.pass}, stage::unknown)))
      return other;
  return std::nullopt;
}

/// A crash on garbage comes and goes with the addresses that a process gets.
std::optional<Finding> Trial::findAlikeInSeveralStarts(Sandbox &sandbox) {
  constexpr unsigned starts = 4;
  for (unsigned start = 0; start < starts; ++start) {
    sandbox.rest();
    if (std::optional<Finding> other = findAlike(sandbox, /*blames=*/true))
      return other;
  }
  return std::nullopt;
}

Case Trial::wholeCase() {
  Case whole = testCase;
  whole.inputs = excerpt().part.inputs;
  return whole;
}

/// Whether the finding needs what this very process has in memory. Then it is
/// no sign of a change that another gets it right.
bool Trial::dependsOnMemory() {
  if (finding.kind == Kind::Crash && tested.options.isStock())
    if (Sandbox *twin = precedents.stockTool();
        twin && !findAlike(*twin, /*blames=*/false))
      return true;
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
    if (!old && explains && finding.kind == Kind::Crash &&
        !baseline->toolchain().traits.runsInProcess)
      old = findAlikeInSeveralStarts(*baseline);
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
  if (dependsOnMemory()) {
    finding.flaky = true;
    return say("cannot tell, as the bug depends on what memory holds",
               Age::Unknown);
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
  auto persistsIn = [&](const Patient &patient,
                        llvm::ArrayRef<const Antidote *> some) {
    Outcome outcome =
        examinePart(sandbox, patient.treated(some, canVeto), effortToShow(seen))
            .value_or(Outcome());
    auto same = llvm::find_if(outcome.findings, [&](const Finding &other) {
      // What is left to show in another way is judged behind this finding.
      bool isAsSeen = other.symptom == seen.symptom;
      if (other.kind != seen.kind ||
          (seen.kind == Kind::WrongResult && !isAsSeen))
        return false;
      return antidote.covers(other) ||
             (isAsSeen && identify(other) == identify(seen) &&
              other.op == seen.op);
    });
    if (same == outcome.findings.end())
      return false;
    left = {&sandbox, std::move(*same)};
    return true;
  };
  mlir::MLIRContext &context = sandbox.toolchain().context();
  bool isReadable = seen.pass != stage::parse;
  Patient part(excerpt().part, context, isReadable);
  if (!part.hasOptionsOf(antidote))
    return Effect::NoTrigger;
  // An op that is vetoed may arise only as the pass runs. Then the cure is the
  // proof, if there was something to cure.
  bool hasTrigger = part.hasTriggerOf(antidote);
  if (!hasTrigger && !(canVeto && antidote.has(Antidote::Action::Veto) &&
                       persistsIn(part, antidotes)))
    return Effect::NoTrigger;
  antidotes.push_back(&antidote);
  if (persistsIn(part, antidotes))
    return Effect::Persists;
  // The excerpt may not show a wrong result in the first place, if a pass has
  // changed the signature that its input was for. Then the whole case must do.
  Effort glance = effortToShow(seen);
  glance.blames = glance.everyStage = false;
  auto isAlike = [&](const Finding &other) {
    return other.kind == seen.kind && other.symptom == seen.symptom;
  };
  if (!hasTrigger || seen.kind != Kind::WrongResult ||
      llvm::any_of(examinePart(sandbox, excerpt().part, glance)
                       .value_or(Outcome())
                       .findings,
                   isAlike) ||
      persistsIn(part, {}))
    return Effect::Cures;
  Patient whole(wholeCase(), context, isReadable);
  return whole.hasTriggerOf(antidote) && persistsIn(whole, antidotes)
             ? Effect::Persists
             : Effect::Cures;
}

bool Trial::isCuredBy(const Antidote &antidote) {
  return antidote.covers(finding) &&
         apply(antidote, tested, finding, {}) == Effect::Cures;
}

std::optional<Trial::Showing> Trial::showingFor(const KnownBug &bug,
                                                const Antidote &antidote) {
  // A driver is the same for every compiler.
  if (tested.options.isStock() || finding.inDriver || !bug.isOfStock)
    return Showing{&tested, finding};
  if (!onStock) {
    onStock.emplace();
    if (auto seen = findAlike(precedents.stock(), /*blames=*/true))
      *onStock = {&precedents.stock(), *seen};
  }
  if (*onStock || !bug.isUnsteady || !antidote.covers(finding) ||
      !Patient(excerpt().part, tested.toolchain().context(),
               finding.pass != stage::parse)
           .hasTriggerOf(antidote))
    return *onStock;
  if (Sandbox *tool = precedents.stockTool())
    if (std::optional<Finding> seen = findAlikeInSeveralStarts(*tool))
      return Showing{tool, *seen};
  return std::nullopt;
}

const KnownBug *Trial::findCure() {
  // Two listed bugs may show in one place, so what did not cure stays on.
  Antidotes tried;
  for (const KnownBug &bug : precedents.bugs)
    for (const Antidote &antidote : bug.antidotes) {
      std::optional<Showing> showing = showingFor(bug, antidote);
      if (!showing || !antidote.covers(showing->finding) ||
          isWorse(finding, showing->finding))
        continue;
      Sandbox &sandbox = *showing->sandbox;
      const Finding &seen = showing->finding;
      Effect effect = apply(antidote, sandbox, seen, {});
      if (effect == Effect::NoTrigger)
        continue;
      if (effect == Effect::Cures) {
        given.push_back(&antidote);
        return &bug;
      }
      bool isCured = !tried.empty() &&
                     apply(antidote, sandbox, seen, tried) == Effect::Cures;
      tried.push_back(&antidote);
      if (isCured) {
        llvm::append_range(given, tried);
        return &bug;
      }
    }
  return tried.empty() ? nullptr : findCureOfRest(tried);
}

/// The words of one bug may hide those of another in the same place, which then
/// is in scope only once the first is treated.
const KnownBug *Trial::findCureOfRest(const Antidotes &tried) {
  Showing rest = left;
  for (const KnownBug &bug : precedents.bugs)
    for (const Antidote &antidote : bug.antidotes) {
      if (!antidote.covers(rest.finding) ||
          llvm::is_contained(tried, &antidote))
        continue;
      std::optional<Showing> showing = showingFor(bug, antidote);
      if (!showing || showing->sandbox != rest.sandbox ||
          isWorse(finding, showing->finding) ||
          apply(antidote, *rest.sandbox, rest.finding, tried) != Effect::Cures)
        continue;
      llvm::append_range(given, tried);
      given.push_back(&antidote);
      return &bug;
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

std::optional<Case> Trial::caseWithoutExcused(size_t position) {
  Toolchain &toolchain = tested.toolchain();
  std::optional<Patient> patient =
      Patient(excerpt().part, toolchain.context(), /*isReadable=*/true)
          .withoutExcused(given, position);
  if (!patient)
    return std::nullopt;
  return excerpt().continued(
      patient->treated(given, toolchain.traits.runsInProcess));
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
