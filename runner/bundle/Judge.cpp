#include "runner/bundle/Judge.h"

#include "runner/bundle/Allowed.h"
#include "runner/job/Format.h"

#include <algorithm>
#include <thread>

using namespace std::chrono_literals;

namespace phifuzz::bundle {
namespace {

/// A GPU takes seconds to come back from a reset.
constexpr std::chrono::seconds pausesAfterLoss[] = {1s, 2s, 4s};

bool holdsOn(const Launch &launch, const job::Device &device) {
  return launch.subgroupSizes.empty() ||
         std::ranges::count(launch.subgroupSizes, device.subgroupSize) > 0;
}

/// Only a source has arguments. A binary may pack several into one word.
std::string nameOf(const Launch &launch, size_t slot, Basis basis) {
  return (basis == Basis::Source ? "arg" : "binding") +
         std::to_string(launch.job.bindings[slot].binding);
}

Outcome describe(const Mismatch &mismatch, const Launch &launch, Basis basis,
                 const job::Device &device) {
  std::string inputs;
  for (size_t slot = 0; slot < launch.job.bindings.size(); ++slot)
    inputs += (slot ? ", " : "") + nameOf(launch, slot, basis) + " = " +
              formatBuffer(launch.allowed[mismatch.set][slot],
                           launch.job.inputs[mismatch.set][slot]);
  std::string place = nameOf(launch, mismatch.slot, basis) + "[" +
                      std::to_string(mismatch.element) + "]";
  return {.verdict = Verdict::Differs,
          .summary = place + " is " + mismatch.actual + " where the " +
                     (basis == Basis::Source ? "source" : "binary") +
                     " yields " + mismatch.expected,
          .evidence = {
              {"input", inputs},
              {"spirv", place + " = " + mismatch.expected},
              {runner::shortName(device), place + " = " + mismatch.actual}}};
}

/// What an attempt says about the compiler's bug. A binary that is wrong may
/// do anything, so none of it is held against the driver.
Outcome asConfirmation(const Outcome &attempt, Basis basis) {
  if (attempt.verdict >= Verdict::Skipped)
    return attempt;
  if (attempt.verdict == Verdict::Crashes || attempt.verdict == Verdict::Hangs)
    return {.verdict = Verdict::Inconclusive,
            .summary = "it crashes or hangs on a miscompiled binary"};
  bool agrees = attempt.verdict == Verdict::Agrees;
  bool confirms = agrees == (basis == Basis::WrongBinary);
  std::string summary = attempt.summary;
  if (agrees)
    summary = confirms ? "its kernels give the values that lead to that"
                       : "it gives the source's values";
  return {.verdict = confirms ? Verdict::Confirms : Verdict::DoesNotConfirm,
          .summary = summary};
}

} // namespace

Outcome Judge::attempt(const Launch &launch, Basis basis) {
  constexpr Verdict verdicts[] = {Verdict::Agrees, Verdict::Skipped,
                                  Verdict::Crashes, Verdict::Hangs};
  job::Result result = connection.run(launch.job);
  if (result.status == job::Result::Ok)
    if (std::optional<Mismatch> mismatch = findMismatch(launch, result.outputs))
      return describe(*mismatch, launch, basis, connection.device());
  // That is our fault or the binary's, and not the driver's.
  if (result.message.starts_with(job::validationPrefix))
    return {.verdict = Verdict::Inconclusive,
            .summary = "the validation layer complains",
            .evidence = {{"complaint", result.message.substr(std::strlen(
                                           job::validationPrefix))}}};
  return {.verdict = verdicts[result.status], .summary = result.message};
}

Outcome Judge::attempt(const Work &work) {
  Outcome total{.verdict = Verdict::Skipped,
                .summary = "nothing is expected for its subgroup size"};
  for (const Launch &launch : work.launches) {
    if (!holdsOn(launch, connection.device()))
      continue;
    Outcome next = attempt(launch, work.basis);
    if (next.verdict == Verdict::Agrees && work.basis == Basis::RightBinary)
      control = launch;
    // The other kernels of a right program are still worth running.
    bool goesOn =
        next.verdict == Verdict::Agrees ||
        (next.verdict == Verdict::Skipped && work.basis == Basis::RightBinary);
    if (!goesOn)
      return next;
    if (total.verdict != Verdict::Agrees)
      total = std::move(next);
  }
  return total;
}

bool Judge::reachDevice() {
  problem = connection.open();
  for (std::chrono::seconds pause : pausesAfterLoss) {
    if (problem.empty())
      break;
    std::this_thread::sleep_for(pause);
    problem = connection.open();
  }
  if (!problem.empty())
    problem = "the device cannot be opened: " + problem;
  return problem.empty();
}

/// A device that a reset has left broken fails on everything, and would make a
/// finding of each case.
bool Judge::deviceStillWorks() {
  if (!reachDevice())
    return false;
  if (control &&
      attempt(*control, Basis::RightBinary).verdict != Verdict::Agrees)
    problem = "the device now fails on a case that it had got right";
  return problem.empty();
}

std::optional<Outcome> Judge::judge(const Work &work) {
  if (!reachDevice())
    return std::nullopt;
  Outcome first = attempt(work);
  if (work.basis != Basis::RightBinary)
    return asConfirmation(first, work.basis);
  if (first.verdict == Verdict::Agrees || first.verdict >= Verdict::Skipped)
    return first;

  // Once may be an earlier case's damage, the machine's load or a signal.
  connection.close();
  if (!reachDevice())
    return std::nullopt;
  if (attempt(work).verdict != first.verdict)
    return Outcome{.verdict = Verdict::Inconclusive,
                   .summary = "it failed once, and not again",
                   .evidence = {{"once", first.summary}}};
  connection.close();
  if (!deviceStillWorks())
    return std::nullopt;
  return first;
}

} // namespace phifuzz::bundle
