#include "harness/census/Census.h"

#include "core/Wire.h"
#include "harness/census/Forms.h"
#include "harness/census/Generators.h"
#include "harness/compile/Ir.h"
#include "harness/sandbox/QuietChild.h"
#include "oracles/refinement/Baseline.h"

#include "mlir/IR/Verifier.h"
#include "llvm/Support/Regex.h"

using namespace mlir;

namespace phifuzz::census {
namespace {

constexpr uint64_t casesPerWeight = 250, mostCases = 5000, smallSample = 400;

class Counter {
public:
  Counter();
  void count(const Case &generated);
  std::vector<Line> finish();

private:
  void add(Line::Subject subject, const std::string &name,
           const std::string &form) {
    lines.try_emplace({name, form}, Line{subject, name, form});
  }
  Line *find(StringRef name, StringRef form) {
    auto found = lines.find({name.str(), form.str()});
    return found == lines.end() ? nullptr : &found->second;
  }
  bool isRunnable(const Case &generated);

  std::unique_ptr<MLIRContext> context = createContext();
  FirstError silence{*context};
  Forms forms{*context};
  std::map<std::pair<std::string, std::string>, Line> lines;
  /// Ops that are alike in all that makes a form need to be looked at once.
  DenseSet<uint64_t> settled;
  /// Generated programs crash verifiers too.
  QuietChild runner{[this](StringRef text) {
                      return std::to_string(
                          isRunnable(wire::decode<Case>(text)));
                    },
                    std::chrono::seconds(5)};
};

Counter::Counter() {
  const definitions::All &all = definitions::all();
  for (const definitions::Op &op : all.ops)
    for (const std::string &form : *forms.allowedFor(op.name))
      add(Line::Op, op.name, form);
  for (const auto &[name, className] : all.transforms)
    add(StringRef(name).starts_with("transform.apply_patterns.")
            ? Line::PatternSet
            : Line::Transform,
        name, "");
  for (const auto &[name, options] : all.passes) {
    add(Line::Pass, name, "");
    for (const std::string &option : options)
      add(Line::Pass, name, option);
  }
}

bool Counter::isRunnable(const Case &generated) {
  Ir module = parseUnverified(generated.program, *context);
  if (failed(verify(module.get())))
    return false;
  auto baseline = llvm::expectedToOptional(Baseline::create(
      generated, module.get(), {.inputSets = 1, .isImpatient = true}));
  return baseline && (*baseline)->hasEntry() &&
         (*baseline)->obstacle().kind != Obstacle::Lack;
}

void Counter::count(const Case &generated) {
  Ir module = generated.invalid.empty()
                  ? parseUnverified(generated.program, *context)
                  : nullptr;
  if (!module)
    return;
  std::vector<Line *> open;
  auto note = [&](StringRef name, StringRef form) {
    Line *line = find(name, form);
    if (line && line->isGap())
      open.push_back(line);
    return !line || !line->isGap();
  };
  for (const PassStep &step :
       llvm::cantFail(parsePipeline(generated.pipeline))) {
    note(step.name, "");
    for (StringRef option : step.options)
      note(step.name, option.split('=').first);
  }
  module->walk([&](Operation *op) {
    uint64_t key =
        llvm::hash_combine(
            op->getName(), op->hashProperties(), TypeRange(op->getOperands()),
            TypeRange(op->getResults()),
            op->getParentOp() ? op->getParentOp()->getName() : op->getName()) >>
        1;
    if (settled.contains(key))
      return;
    bool isSettled = note(op->getName().getStringRef(), "");
    for (const std::string &form : forms.of(op))
      isSettled &= note(op->getName().getStringRef(), form);
    if (isSettled)
      settled.insert(key);
  });
  bool runs = !open.empty() && llvm::expectedToOptional(
                                   runner.ask(wire::encode(generated))) == "1";
  for (Line *line : open) {
    line->isGenerated = true;
    line->isRun |= runs || line->subject == Line::Pass;
  }
}

std::vector<Line> Counter::finish() {
  std::vector<Line> all;
  llvm::append_range(all, llvm::make_second_range(lines));
  for (const Gap &gap : statedGaps()) {
    llvm::Regex name(("^(" + gap.name + ")$").str()),
        form(("^(" + gap.form + ")$").str());
    for (Line &line : all)
      if (line.isGap() && line.reason.empty() && name.match(line.name) &&
          form.match(line.form)) {
        line.reason = gap.reason;
        line.isImpossible = gap.isImpossible;
      }
  }
  llvm::sort(all, [](const Line &a, const Line &b) {
    return std::tie(a.subject, a.name, a.form) <
           std::tie(b.subject, b.name, b.form);
  });
  return all;
}

Case sample(const Generator &generator, uint64_t number) {
  Choices choices(mixSeed(number, generator.weight));
  return generator.generate(choices, {});
}

} // namespace

std::vector<Line> takeCensus() {
  Counter counter;
  // Those that list no ops have the most forms.
  for (const Generator &generator : everyGenerator())
    for (uint64_t number = 0;
         number <
         (generator.ops
              ? std::min(casesPerWeight * generator.weight / 2, mostCases / 2)
              : 2 * mostCases);
         ++number)
      counter.count(sample(generator, number));
  return counter.finish();
}

std::set<std::string> opsOf(const Generator &generator) {
  std::set<std::string> names;
  if (generator.ops) {
    std::vector<std::string> listed = generator.ops();
    return {listed.begin(), listed.end()};
  }
  std::unique_ptr<MLIRContext> context = createContext();
  for (uint64_t number = 0; number < smallSample; ++number)
    if (Ir module =
            parseUnverified(sample(generator, number).program, *context))
      module->walk(
          [&](Operation *op) { names.emplace(op->getName().getStringRef()); });
  return names;
}

} // namespace phifuzz::census
