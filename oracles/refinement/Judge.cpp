#include "oracles/refinement/Judge.h"

#include "oracles/refinement/Difference.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;
using llvm::StringRef;

namespace phifuzz::refinement {

using machine::Ending;

/// As opposed to the limit of fuel, which shows that a program does not end.
static bool lacksMemory(const Ending &ending) {
  return ending.why == machine::outOfMemory;
}

Obstacle obstacleOf(const Ending &ending, StringRef who,
                    const RunLimits &limits) {
  if (ending.status == Ending::OutOfFuel || lacksMemory(ending))
    return {Obstacle::Limit, limits.explain(ending)};
  if (ending.status == Ending::Undecided)
    return {Obstacle::Undecided,
            formatv("{0} depends on {1}", who, ending.why)};
  return {Obstacle::Undefined,
          formatv("{0} is undefined: {1}", who, ending.why)};
}

Comparison unknown(Obstacle why) {
  return {.summary = why.text, .obstacle = std::move(why)};
}

Comparison unknown(std::string why) {
  return unknown(Obstacle{Obstacle::Other, std::move(why)});
}

bool accumulate(Comparison &total, Comparison next) {
  bool settles =
      next.status != Comparison::Agrees && next.status != Comparison::Unknown;
  next.agreements += total.agreements;
  if (next.status != Comparison::Unknown ||
      (total.status == Comparison::Unknown && total.summary.empty()))
    total = std::move(next);
  return settles;
}

static Symptom symptomOfUndefined(const Ending &ending) {
  if (ending.why == machine::divisionByZero)
    return Comparison::DivisionByZero;
  return ending.why == machine::dataRace ? Comparison::Race
                                         : Comparison::UndefinedBehaviour;
}

static std::string describeInputs(const InputSet &inputs,
                                  const Signature &signature) {
  constexpr size_t shownElements = 8;
  std::vector<std::string> parts;
  for (auto [i, port, array] :
       llvm::enumerate(signature.arguments, inputs.arguments))
    if (port.kind != Port::Absent && !port.isOutput)
      parts.push_back(
          formatv("arg{0} = {1}", i,
                  formatArray(array, port.inMemory() || port.lanes > 1,
                              shownElements)));
  return parts.empty() ? "any" : llvm::join(parts, ", ");
}

Comparison Judge::differs(Symptom symptom, std::string summary,
                          std::string wanted, std::string got) const {
  Comparison difference = {
      .status = Comparison::Differs,
      .summary = std::move(summary),
      .evidence = {{"input", describeInputs(inputs, subject.signature())},
                   {expectedLabel.str(), std::move(wanted)},
                   {actualLabel.str(), std::move(got)}},
      .inputs = toDirectives(inputs, subject.signature()),
      .symptom = symptom};
  difference.inputs.entry = subject.entry.name;
  return difference;
}

Comparison Judge::judgeOutputs(const Run &actual) const {
  if (callsDifferently(expected, actual))
    return unknown("a pass changed how values are passed out");
  if (std::optional<Place> place = findDifference(expected, actual)) {
    Comparison wrong = differs(
        symptomAt(*place, expected, actual),
        formatv("{0} is {1} where the source yields {2}", place->name(expected),
                place->valueIn(actual), place->valueIn(expected)),
        place->describe(expected), place->describe(actual));
    wrong.wrongOutputs = hashWrongOutputs(expected, actual);
    return wrong;
  }
  if (std::optional<machine::Cause> cause = findUndecided(expected, actual))
    return unknown(obstacleOf({Ending::Undecided, describe(*cause)},
                              "an output of the compiled program", limits));
  return {.status = Comparison::Agrees, .agreements = 1};
}

/// The source aborts. That the compiled program does so too says nothing of the
/// code behind the assertion, so it is no agreement.
Comparison Judge::judgeAbort(const Run &actual) const {
  Ending::Status status = actual.ending.status;
  // Among invocations, what happens before the abort is a matter of schedule.
  bool isOrdered = !expected.ending.isConcurrent;
  if (status == Ending::Finished || (isOrdered && status != Ending::Aborted))
    return differs(
        Comparison::LostEffect,
        "the compiled program goes on where an assertion of the source fails",
        "aborts",
        status == Ending::Finished
            ? "finishes"
            : formatv("goes on to {0}", actual.ending.why).str());
  if (isOrdered && !actual.ending.isConcurrent)
    if (Comparison events = judgeOutputs(actual);
        events.status == Comparison::Differs)
      return events;
  return unknown("an assertion of the source fails");
}

Comparison Judge::operator()(const Run &actual) const {
  const Ending &ending = actual.ending;
  if (ending.status == Ending::Undecided || lacksMemory(ending))
    return unknown(obstacleOf(ending, "the compiled program", limits));
  if (expected.ending.status == Ending::Aborted)
    return judgeAbort(actual);
  switch (ending.status) {
  case Ending::OutOfFuel:
    return differs(Comparison::Endless,
                   "the compiled program does not end where the source does",
                   "finishes", "runs out of fuel");
  case Ending::Aborted:
    return differs(Comparison::WrongEffect,
                   "an assertion of the compiled program fails where the "
                   "source finishes",
                   "finishes", "aborts");
  case Ending::Undefined:
    return differs(symptomOfUndefined(ending),
                   formatv("the compiled program has undefined behaviour where "
                           "the source has none: {0}",
                           ending.why),
                   "finishes",
                   formatv("undefined behaviour ({0})", ending.why));
  default:
    return judgeOutputs(actual);
  }
}

std::optional<Run> findWrongChoice(Executable &compiled, const InputSet &inputs,
                                   machine::RunOptions options,
                                   const Run &expected) {
  for (machine::Choice choice :
       {machine::Choice::First, machine::Choice::Second}) {
    options.choice = choice;
    Run run = compiled.run(inputs, options);
    // Other endings may be the machine's: it lets an invocation spin on an
    // atomic for ever, and takes no atomic to order other accesses.
    if (run.ending.finished() && !callsDifferently(expected, run) &&
        findDifference(expected, run))
      return run;
  }
  return std::nullopt;
}

} // namespace phifuzz::refinement
