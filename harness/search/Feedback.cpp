#include "harness/search/Feedback.h"

#include "harness/coverage/Blocks.h"
#include "harness/search/Draws.h"

#include <cmath>

namespace phifuzz {
namespace {

/// A yield is taken over about this many novel cases.
constexpr double novelCasesRemembered = 30;
/// While this share of fresh cases is novel, any will do. To prefer those with
/// many features would only meet the shallow bugs more often.
constexpr double yieldWithoutChoice = 0.6;
/// Writing a case costs a thirtieth of checking it.
constexpr unsigned candidates = 3;
/// While this share of fresh cases is novel, mutants would only cost variety.
constexpr double yieldWithoutMutants = 0.25;
constexpr double fewestMutants = 0.1;
constexpr double mostMutants = 0.7;
/// New code is only a hint of new bugs, so a generator's share of the cases
/// stays within this factor of its own weight. It moves as far again by what
/// its cases cost.
constexpr double widestShift = 2;
constexpr unsigned percentOfCrossings = 25;
/// In cases, what it costs a parent when its mutant is not judged to be right.
/// Such a mutant hides what else it would have reached, and has many siblings.
constexpr double costOfSetback = 8;
/// In cases. One hang must not write off a generator.
constexpr double highestCost = 50;

} // namespace

void Feedback::Yield::observe(bool isNovel, double cost) {
  cases += cost;
  novel += isNovel;
  if (novel <= novelCasesRemembered)
    return;
  cases *= novelCasesRemembered / novel;
  novel = novelCasesRemembered;
}

double Feedback::Family::shareOfMutants() const {
  if (corpus.entries.empty())
    return 0;
  double odds = std::pow(mutants.rate() / fresh.rate(), 2);
  return std::clamp(odds / (1 + odds), fewestMutants, mostMutants) *
         std::max(1 - fresh.rate() / yieldWithoutMutants, 0.0);
}

double Feedback::Family::rate() const {
  return std::lerp(fresh.rate(), mutants.rate(), shareOfMutants());
}

Feedback::Feedback(const CaseSource &source, Signal signal, Explored &explored,
                   Blocks *blocks)
    : source(source), signal(blocks ? signal : Nothing), explored(explored) {
  for (auto &[firing, count] : explored.firings)
    counts[firing.key()] = &count;
  watch(blocks);
}

void Feedback::watch(Blocks *others) {
  blocks = others;
  blocksRead = 0;
  // Under a debugger, say, the blocks of earlier runs are kept for later ones.
  if (!blocks || blocks->total() == 0)
    return;
  if (std::exchange(explored.stamp, blocks->stamp()) != blocks->stamp())
    explored.blocks.clear();
  explored.blocks.resize(blocks->total());
  for (unsigned block : explored.blocks.set_bits())
    blocks->mark(block);
  blocks->catchUp();
}

llvm::Error Feedback::readCorpora(const std::string &folder) {
  if (signal == Nothing)
    return llvm::Error::success();
  for (const Generator *generator : source.generators) {
    auto corpus = Corpus::read(folder + "/" + generator->name.str());
    if (!corpus)
      return corpus.takeError();
    families.push_back({.generator = generator, .corpus = std::move(*corpus)});
  }
  return llvm::Error::success();
}

llvm::Error Feedback::saveCorpora() {
  for (Family &family : families)
    if (llvm::Error error = family.corpus.save())
      return error;
  return llvm::Error::success();
}

void Feedback::collectBlocks() {
  if (blocks)
    for (uint32_t block : blocks->readLog(blocksRead))
      explored.blocks.set(block);
}

const Feedback::Family &Feedback::pickFamily(Choices &choices) const {
  double cases = 0, binaries = 0;
  for (const Family &family : families) {
    cases += family.cases;
    binaries += family.binaries;
  }
  if (binaries > 0 && binaries < leastShareOfBinaries * cases &&
      choices.percent(50))
    return pickByWeight(choices, families, [](const Family &family) {
      return family.generator->weight *
             std::pow(family.binaries / (family.cases + 1), 2);
    });

  double weights = 0;
  double usualRate = 0;
  for (const Family &family : families) {
    weights += family.generator->weight;
    usualRate += family.generator->weight * family.rate();
  }
  usualRate /= weights;
  return pickByWeight(choices, families, [&](const Family &family) {
    return family.generator->weight *
           std::clamp(family.rate() / usualRate, 1 / widestShift, widestShift) *
           std::clamp(std::sqrt((family.cases + 2) / (family.cost + 2)),
                      1 / widestShift, widestShift);
  });
}

CaseOrder Feedback::plan(uint64_t index) const {
  if (signal == Nothing)
    return {};
  Choices choices(mixSeed(source.seedOf(index), 1));
  const Family &family = pickFamily(choices);
  CaseOrder plan{.generator = family.generator->name.str()};
  if (family.fresh.rate() < yieldWithoutChoice)
    plan.candidates = candidates;
  if (drawFraction(choices) >= family.shareOfMutants())
    return plan;
  const auto &[name, parent] = family.corpus.pick(choices);
  plan.parentName = name;
  plan.parent = parent.tape;
  if (choices.percent(percentOfCrossings))
    plan.donor = family.corpus.pick(choices).second.tape;
  return plan;
}

size_t Feedback::countNewFirings(const Reach &reach) {
  for (const Firing &firing : reach.introduced)
    if (uint64_t *&count = counts[firing.key()]; !count)
      count = &explored.firings[firing];
  size_t novel = 0;
  for (uint64_t key : reach.firings)
    if (auto count = counts.find(key); count != counts.end())
      novel += (*count->second)++ == 0;
  return novel;
}

double Feedback::costOf(const ExaminedCase &examined) {
  totalSeconds += examined.seconds;
  ++totalCases;
  if (signal != FiringsAndBlocks || totalSeconds == 0)
    return 1;
  return std::min(examined.seconds * totalCases / totalSeconds, highestCost);
}

void Feedback::observe(const CaseOrder &plan, const ExaminedCase &examined) {
  size_t novelty = countNewFirings(examined.reach);
  if (signal == Nothing)
    return;
  if (signal == FiringsAndBlocks)
    novelty += examined.reach.newBlocks.size();
  curiosity.observe(examined.features, novelty);
  Family &family = *llvm::find_if(families, [&](const Family &some) {
    return some.generator->name == plan.generator;
  });
  ++family.cases;
  family.binaries += examined.outcome.executed.spirv;
  bool isOk = examined.outcome.verdict == Verdict::Ok;
  double cost = costOf(examined);
  family.cost += std::min(cost, costOfSetback);
  (plan.parentName.empty() ? family.fresh : family.mutants)
      .observe(novelty > 0, cost);
  if (auto parent = family.corpus.entries.find(plan.parentName);
      parent != family.corpus.entries.end())
    parent->second.cost += isOk ? cost : cost + costOfSetback;
  if (novelty > 0 && !examined.tape.empty())
    family.corpus.add(examined.tape, std::log2(1 + novelty) /
                                         family.fresh.rate() /
                                         std::max(cost, 1.0));
}

} // namespace phifuzz
