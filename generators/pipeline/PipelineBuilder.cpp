#include "generators/pipeline/PipelineBuilder.h"

#include "generators/Writer.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace phifuzz::gen {

bool PipelineBuilder::fits(const PassRow &row) const {
  return row.since <= release && (row.assumes & ~facts) == 0;
}

bool PipelineBuilder::hasWork(const PassRow &row) const {
  return contents.empty() || row.actsOn.empty() ||
         llvm::any_of(llvm::split(row.actsOn, ' '),
                      [&](StringRef word) { return expects(word); });
}

static std::string replaced(StringRef text, StringRef word, StringRef by) {
  return llvm::join(llvm::split(text, word), by);
}

/// Every row's words are looked for, so only the distinct ones are kept.
void PipelineBuilder::expect(StringRef text) {

  llvm::SmallDenseSet<StringRef, 64> seen;
  contents += ' ';
  for (StringRef line : llvm::split(text, '\n'))
    for (StringRef word : llvm::split(line.ltrim(' '), ' '))
      if (!word.starts_with("%") && seen.insert(word).second)
        appendAll(contents, word, ' ');
}

void PipelineBuilder::forget(StringRef word) {
  contents = replaced(contents, word, " ");
}

static std::vector<std::string> anchorsOf(const PassRow &row, Phase phase) {
  if (phase == OnSpirv)
    return {"spirv.module"};
  if (row.anchor.empty())
    return {};
  if (phase == OnKernels && row.anchor == "func.func")
    return {"gpu.module", "func.func"};
  return {row.anchor.str()};
}

void PipelineBuilder::add(const PassRow &row, Phase phase) {
  PassStep step{anchorsOf(row, phase), row.name.str(), {}};
  for (const PassOption &option : row.options) {
    if (option.since > release || !(option.required || choices.percent(50)))
      continue;
    std::string setting = choices.pick(option.values).str();
    if (!row.isInScript() && !option.name.empty())
      setting = cat(option.name, '=', setting);
    // The only setting of a pass is no feature apart from the pass.
    if ((option.required && option.values.size() == 1) ||
        choices.takeCommon(cat(row.name, '/', setting)))
      step.options.push_back(std::move(setting));
    else if (option.required)
      return;
  }
  added.push_back(&row);
  if (row.isInScript())
    addToScript(row, step.options);
  else
    steps.push_back(std::move(step));
  if (!contents.empty())
    expect(row.makes);
  facts &= ~row.revokes;
  if (!(facts & NotLowered))
    append(row.cleanup);
}

void PipelineBuilder::addToScript(const PassRow &row,
                                  llvm::ArrayRef<std::string> options) {
  StringRef target = row.script.target;
  std::string names = cat('"', replaced(target, " ", "\", \""), '"');
  std::string handle =
      target.contains(' ') ? anyOp.str() : cat("!transform.op<", names, '>');
  std::string match = cat("%all = transform.structured.match ops{[", names,
                          "]} in %top : (", anyOp, ") -> ", handle, '\n');
  if (row.isPatternSet())
    return appendScript(cat(match, "transform.apply_patterns to %all {\n  ",
                            row.name, ' ', llvm::join(options, " "),
                            "\n} : ", handle));
  std::string operands =
      replaced(replaced(row.script.operands, "R", anyOp), "T", handle);
  operands = replaced(operands, "{}", cat('{', llvm::join(options, ", "), '}'));
  appendScript(cat(match, "transform.foreach %all : ", handle,
                   " {\n^bb0(%each: ", handle, "):\n",
                   "  transform.sequence %each : ", handle,
                   " failures(suppress) {\n  ^bb0(%op: ", handle, "):\n    ",
                   row.name, ' ', operands, "\n  }\n}"));
}

void PipelineBuilder::appendScript(StringRef lines) {
  std::string name = cat("step", steps.size());
  appendAll(
      script, "  transform.named_sequence @", name, "(%module: ", anyOp,
      " {transform.readonly}) {\n    transform.sequence %module : ", anyOp,
      " failures(suppress) {\n    ^bb0(%top: ", anyOp, "):\n      ",
      replaced(lines, "\n", "\n      "), "\n    }\n    transform.yield\n  }\n");
  steps.push_back({{}, "transform-interpreter", {"entry-point=" + name}});
}

void PipelineBuilder::finish(Case &generated) const {
  generated.pipeline = finish();
  if (script.empty())
    return;
  std::string &program = generated.program;
  bool isInModule = StringRef(program).starts_with("module") ||
                    StringRef(program).contains("\nmodule");
  program.insert(isInModule ? program.rfind('}') : program.size(),
                 cat("module attributes {transform.with_named_sequence} {\n",
                     script, "}\n"));
}

void PipelineBuilder::addRandom(Phase phase, unsigned count) {
  std::vector<const PassRow *> rows;
  std::vector<const PassRow *> favourites, wanted;
  for (const PassRow &row : allPasses()) {
    if (!(row.phases & phase) || !fits(row) || !hasWork(row))
      continue;
    rows.insert(rows.end(), row.weight, &row);
    if (llvm::is_contained(favoured, row.name))
      favourites.insert(favourites.end(), row.weight, &row);
    if (choices.wants(row.name) && !llvm::is_contained(added, &row))
      wanted.push_back(&row);
  }
  // The swarm leaves as few as a quarter of the rows.
  for (unsigned attempts = 6 * count; attempts && count && !rows.empty();
       --attempts) {
    Choices::Scope stepDraws(choices, Part::Step);
    bool isFavourite = !favourites.empty() && choices.percent(50);
    const PassRow *drawn = choices.pick(isFavourite ? favourites : rows);
    // It takes any of the places that are left.
    if (!wanted.empty() && choices.below(count) == 0) {
      drawn = wanted.back();
      wanted.pop_back();
    }
    const PassRow &row = *drawn;
    if (!fits(row) ||
        !(isFavourite ? choices.takeCommon(row.name) : choices.take(row.name)))
      continue;
    add(row, phase);
    --count;
  }
}

bool PipelineBuilder::tryAdd(StringRef name, Phase phase) {
  const PassRow *row = findPass(name);
  if (!row || !fits(*row) || !choices.takeCommon(name))
    return false;
  add(*row, phase);
  return true;
}

void PipelineBuilder::append(StringRef passes) {
  llvm::append_range(steps, llvm::cantFail(parsePipeline(passes)));
}

} // namespace phifuzz::gen
