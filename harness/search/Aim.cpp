#include "harness/search/Aim.h"

#include "core/Errors.h"
#include "harness/compile/Toolchain.h"
#include "harness/search/Draws.h"
#include "harness/search/Steering.h"
#include "passes/Passes.h"

#include "mlir/IR/OperationSupport.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace phifuzz {
namespace {

/// How many cases each generator is asked for, to see if it writes a name.
constexpr unsigned trials = 12;
/// Writing a case costs a twentieth of checking it.
constexpr unsigned candidates = 12;
constexpr double lowestRate = 0.002;
/// Of a case. Only the ratios of costs matter.
constexpr double usualSeconds = 0.005;
constexpr size_t poolSize = 256, mostHelpers = 4;
/// In natural-log odds.
constexpr double leastEvidence = 5;
/// A change may do harm where it changes nothing that has been seen yet.
constexpr unsigned percentAtDifferences = 50;

/// C++ spells a pattern, and a pass or an op is in lower case.
bool isPattern(StringRef name) {
  return name.contains("::") || name.contains('<') ||
         (!name.empty() && llvm::isUpper(name.front()));
}

/// `Pattern` stands for each instance of a template, and in each namespace.
bool isCalled(StringRef pattern, StringRef name) {
  StringRef bare = pattern.split('<').first;
  return pattern == name || bare == name || bare.ends_with(("::" + name).str());
}

/// Why a name that no generator has written is of no use, if it is not.
std::string whyUseless(StringRef name, Toolchain &toolchain) {
  if (findPass(name))
    return "";
  if (!name.contains('.'))
    return "no generator draws that pass; add it with --before-lowering, "
           "--after-lowering or --pipeline";
  mlir::MLIRContext &context = toolchain.context();
  context.getOrLoadDialect(name.split('.').first);
  return context.isOperationRegistered(name) ? "" : "there is no such op";
}

} // namespace

Aim::Aim(const CaseSource &source) : source(&source) {
  for (const Generator *generator : source.generators)
    families.push_back({generator});
}

llvm::Expected<Aim> Aim::atNames(llvm::ArrayRef<std::string> names,
                                 const CaseSource &source,
                                 Toolchain &toolchain) {
  Aim aim(source);
  aim.names = names;
  aim.probesCost = !toolchain.traits.runsInProcess;
  for (const std::string &name : names) {
    auto refuse = [&](const llvm::Twine &why) {
      return badInput("--focus " + name + ": " + why);
    };
    if (isPattern(name)) {
      if (aim.probesCost)
        return refuse("only the patterns of the linked MLIR and its plugins "
                      "can be seen; name the pass or the op");
      continue;
    }
    if (!StringRef(name).contains('.') &&
        toolchain.providerOf({.name = name}) != Provider::Tested)
      return refuse("the compiler has no such pass");
    bool isWritten = false;
    for (Family &family : aim.families)
      for (unsigned trial = 0; trial < trials; ++trial) {
        Choices choices(trial);
        choices.wanted = name;
        if (!mentions(
                source.generate(trial, *family.generator, choices).testCase,
                name))
          continue;
        family.prior += 1.0 / trials / names.size();
        isWritten = true;
      }
    if (std::string why = isWritten ? "" : whyUseless(name, toolchain);
        !why.empty())
      return refuse(why);
  }
  return aim;
}

double Aim::Family::rate() const {
  constexpr double probesOfPrior = 8;
  return std::max((all.hits + probesOfPrior * prior) /
                      (all.probes + probesOfPrior),
                  lowestRate);
}

void Aim::Family::chooseHelpers() {
  std::vector<std::pair<double, StringRef>> ranked;
  for (const auto &[feature, with] : features)
    // Against the cases without it, which stay as they are once it is wanted.
    if (double evidence = evidenceAgainst(with.hits, with.probes,
                                          (all.hits - with.hits + 0.5) /
                                              (all.probes - with.probes + 1));
        evidence > leastEvidence && with.hits > all.hits / 2)
      ranked.emplace_back(evidence, feature);
  llvm::sort(ranked, std::greater());
  helpers.clear();
  for (auto [evidence, feature] :
       llvm::ArrayRef(ranked).take_front(mostHelpers))
    helpers.push_back(feature.str());
}

double Aim::shareOfProbes(bool isAimed) const {
  if (!probesCost)
    return 1;
  if (!names.empty())
    return hits == 0 ? 0.25 : 0.05;
  // Compilers that have long agreed are hardly worth asking.
  return isAimed ? 0.2 : std::max(25 / (unaimed.probes + 100), 0.02);
}

CaseOrder Aim::plan(uint64_t index, CaseOrder usual) const {
  Choices choices(mixSeed(~source->seedOf(index), 0));
  bool hasLead = llvm::any_of(families, [](const Family &family) {
    return family.prior > 0 || family.all.hits > 0;
  });
  // Where most cases differ, a difference says nothing.
  bool isAimed =
      hasLead && (!names.empty() || (unaimed.hits < (unaimed.probes + 1) / 2 &&
                                     choices.percent(percentAtDifferences)));
  usual.isProbe = drawFraction(choices) < shareOfProbes(isAimed);
  if (usual.generator.empty())
    usual.generator = source->generatorOf(index).name;
  if (!isAimed)
    return usual;

  bool isSeenInText = !names.empty() && llvm::none_of(names, isPattern);
  const Family &family =
      pickByWeight(choices, families, [&](const Family &each) {
        // Where no text tells, the first hit must not keep the others from
        // theirs.
        double hope = isSeenInText ? 0 : 2 / (each.all.probes + 4);
        return each.generator->weight * (each.rate() + hope) / each.cost;
      });
  CaseOrder plan{.generator = family.generator->name.str(),
                 .isProbe = usual.isProbe,
                 .isAimed = true};
  if (!names.empty())
    if (const std::string &name = choices.pick(names); !isPattern(name))
      plan.wanted.push_back(name);
  // Mutants are alike, and so are the cases with one helper. Both only make up
  // for what fresh cases miss.
  double misses = 1 - (family.fresh.hits + 1) / (family.fresh.probes + 1);
  if (!family.pool.empty() && drawFraction(choices) < 0.7 * misses * misses) {
    plan.parentName = "pool";
    plan.parent = choices.pick(family.pool);
    if (choices.percent(30))
      plan.donor = choices.pick(family.pool);
  }
  for (const std::string &helper : family.helpers)
    if (drawFraction(choices) < misses / 2)
      plan.wanted.push_back(helper);
  if (!plan.wanted.empty())
    plan.candidates = candidates;
  return plan;
}

void Aim::observe(const CaseOrder &plan, const ExaminedCase &examined) {
  if (!plan.isProbe)
    return;
  hits += examined.meetsAim;
  bool isHit = examined.meetsAim && examined.outcome.verdict == Verdict::Ok;
  auto note = [&](Count &count) {
    ++count.probes;
    count.hits += isHit;
  };
  Family &family = *llvm::find_if(families, [&](const Family &each) {
    return each.generator->name == examined.generator;
  });
  note(family.all);
  if (countsTime)
    family.cost +=
        (std::min(examined.seconds / usualSeconds, 8.0) - family.cost) / 8;
  if (!plan.isAimed)
    note(unaimed);
  if (plan.parentName.empty())
    note(family.fresh);
  for (const std::string &feature : examined.features)
    note(family.features[feature]);
  if (!isHit)
    return;
  auto count = static_cast<uint64_t>(family.all.hits);
  if (family.pool.size() < poolSize)
    family.pool.push_back(examined.tape);
  else
    family.pool[count % poolSize] = examined.tape;
  if (count < 32 || count % 32 == 0)
    family.chooseHelpers();
}

bool Aim::hasFired(const Case &testCase, const ExaminedCase &examined) {
  for (const Firing &firing : examined.reach.introduced)
    for (StringRef name : names)
      if (!firing.pattern.empty() &&
          (isCalled(firing.pattern, name) || firing.op == name))
        keys.insert(firing.key());
  if (llvm::any_of(examined.reach.firings,
                   [&](uint64_t key) { return keys.contains(key); }))
    return true;
  return llvm::any_of(names, [&](StringRef name) {
    if (name.contains('.') && !name.starts_with("transform."))
      return mentions(testCase, name);
    return llvm::any_of(examined.outcome.findings,
                        [&](const Finding &finding) {
                          return finding.pass == name ||
                                 isCalled(finding.pattern, name);
                        }) ||
           llvm::any_of(examined.outcome.passes, [&](const PassRecord &pass) {
             return pass.name == name && pass.effect == PassEffect::Changed;
           });
  });
}

} // namespace phifuzz
