#pragma once

#include "harness/search/CaseOrder.h"
#include "harness/search/Corpus.h"
#include "harness/search/Curiosity.h"
#include "harness/search/ExaminedCase.h"
#include "harness/search/Explored.h"

#include <unordered_map>

namespace phifuzz {

class Blocks;

/// Keeps a campaign's coverage, and spends its cases where coverage still
/// grows: on the generators and the features that reach new code, and on
/// mutants of the cases that did.
class Feedback {
public:
  /// What counts as new.
  enum Signal {
    /// Coverage is only measured, and the cases are those of the seed.
    Nothing,
    /// Unlike times, and blocks, of which a few depend on addresses, these
    /// repeat exactly.
    Firings,
    FiringsAndBlocks,
  };

  /// `blocks` is null for a compiler that cannot be watched. What `explored`
  /// has reached in that compiler is not new.
  Feedback(const CaseSource &source, Signal signal, Explored &explored,
           Blocks *blocks);

  /// Goes on with these in place of the blocks so far.
  void watch(Blocks *others);

  /// Reads the corpus of each generator, from a folder under `folder`.
  llvm::Error readCorpora(const std::string &folder);
  llvm::Error saveCorpora();
  /// Adds the blocks that have run since the last call to `explored`.
  void collectBlocks();

  /// How to make the case of that index.
  CaseOrder plan(uint64_t index) const;
  void observe(const CaseOrder &plan, const ExaminedCase &examined);

  /// Workers choose among their candidates by it.
  Curiosity curiosity;
  /// While a smaller share of the cases runs as SPIR-V, the generators whose
  /// cases do are preferred.
  double leastShareOfBinaries = 0;

private:
  /// The share of recent cases that reached something new. A slow case counts
  /// as several.
  struct Yield {
    void observe(bool isNovel, double cost);
    double rate() const { return (novel + 1) / (cases + 1); }

    double novel = 0;
    double cases = 0;
  };

  struct Family {
    double shareOfMutants() const;
    double rate() const;

    const Generator *generator;
    Corpus corpus;
    /// Its cases, and those that ran as SPIR-V.
    double cases = 0, binaries = 0;
    /// Of them all, in usual cases.
    double cost = 0;
    Yield fresh;
    Yield mutants;
  };

  const Family &pickFamily(Choices &choices) const;
  /// In usual cases.
  double costOf(const ExaminedCase &examined);
  /// Books a case's firings, and returns how many are new to the campaign.
  size_t countNewFirings(const Reach &reach);

  const CaseSource &source;
  Signal signal;
  Explored &explored;
  Blocks *blocks = nullptr;
  size_t blocksRead = 0;
  /// Of all the cases that were observed.
  double totalSeconds = 0;
  double totalCases = 0;
  /// The counts in `explored`, by the keys of their firings.
  std::unordered_map<uint64_t, uint64_t *> counts;
  std::vector<Family> families;
};

} // namespace phifuzz
