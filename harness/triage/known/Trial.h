#pragma once

#include "harness/triage/known/Excerpt.h"
#include "harness/triage/known/Precedents.h"

namespace phifuzz {

using Antidotes = std::vector<const Antidote *>;

/// The experiments that decide whether one finding is known.
class Trial {
public:
  /// `given` are the antidotes that the case has had already.
  Trial(Sandbox &tested, Precedents &precedents, const Case &testCase,
        Finding &finding, Antidotes given)
      : given(std::move(given)), tested(tested), precedents(precedents),
        testCase(testCase), finding(finding) {}

  /// Sets the finding's id and standing, and says why among its evidence.
  /// `explains` is worth a compilation more for that.
  void decide(bool explains);

  /// For a known finding: a case that goes on without it.
  std::optional<Case> caseBeyond();

  /// The same without one of the ops that an antidote may excuse, for a case in
  /// which one is excused on every input. Nothing if there are no more.
  std::optional<Case> caseWithoutExcused(size_t position);

  /// Whether the antidote alone takes the finding away.
  bool isCuredBy(const Antidote &antidote);

  const Excerpt &excerpt();

  /// With those that the trial has added.
  Antidotes given;

private:
  enum class Age { Old, Regression, Unknown };
  enum class Effect { NoTrigger, Persists, Cures };
  /// The finding as one compiler has it.
  struct Showing {
    Sandbox *sandbox = nullptr;
    Finding finding;
  };

  std::optional<Finding> findAlike(Sandbox &sandbox, bool blames,
                                   bool *isRight = nullptr);
  std::optional<Finding> findAlikeInSeveralStarts(Sandbox &sandbox);
  /// With the input that shows the finding.
  Case wholeCase();
  bool dependsOnMemory();
  Age askBaselines(bool explains);
  Effect apply(const Antidote &antidote, Sandbox &sandbox, const Finding &seen,
               Antidotes antidotes);
  /// Where to try an antidote: a bug of stock MLIR vouches only for what that
  /// gets wrong too.
  std::optional<Showing> showingFor(const KnownBug &bug,
                                    const Antidote &antidote);
  const KnownBug *findCure();
  const KnownBug *findCureOfRest(const Antidotes &tried);

  Sandbox &tested;
  Precedents &precedents;
  const Case &testCase;
  Finding &finding;
  std::optional<Excerpt> cut;
  /// Empty until the linked stock MLIR has been asked.
  std::optional<std::optional<Showing>> onStock;
  /// What last persisted in spite of a treatment.
  Showing left;
};

} // namespace phifuzz
