#include "generators/openacc/Rules.h"
#include "generators/openacc/Site.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::openacc {

using llvm::StringRef;
using nearmiss::verifier;

/// One of the values that some op's `field` has and this op's has not.
static StringRef foreign(Site &site, Names OpInfo::*field) {
  Names others;
  for (const OpInfo &info : allOps())
    for (StringRef value : info.*field)
      if (!llvm::is_contained(site.op.info->*field, value))
        others.push_back(value);
  return site.builder.choices.pick(others);
}

static void wrongIntent(Site &site) {
  StringRef wrong = foreign(site, &OpInfo::intents);
  site.op.set("dataClause", intentAttribute(site.either(
                                site.op.info->intents.front(), wrong)));
}

static void wrongModifier(Site &site) {
  StringRef wrong = foreign(site, &OpInfo::modifiers);
  site.op.set("modifiers",
              modifierAttribute(site.either<StringRef>("none", wrong)));
}

static void otherDeviceSideType(Site &site) {
  if (!site.broken)
    return;
  if (site.op.info->isDataEntry())
    site.op.resultType = "memref<2xi8>";
  else
    site.op.operands["var"] = {site.builder.argument("memref<2xi8>")};
}

static void pointerAsVarType(Site &site) {
  if (site.broken)
    site.op.set("varType", site.op.operands["var"].front().type);
}

static void wrongRecipe(Site &site) {
  // The function is a symbol too, but no recipe.
  StringRef wrong = site.builder.choices.pick<StringRef>({"@f", "@missing"});
  if (site.broken)
    site.op.set("recipe", wrong);
}

static auto without(Names fields) {
  return [fields = std::move(fields)](Site &site) {
    if (site.broken)
      for (StringRef field : fields)
        site.op.erase(field);
  };
}

static bool isMapping(const Clause &clause) { return clause.name == "data"; }

static bool isPrivatizing(const Clause &clause) {
  return clause.shape == Storage::Data &&
         !opInfo(clause.values.front()).recipe.empty();
}

/// Uses the variable itself, which is a block argument or an allocation.
static auto bareVariable(bool (*kind)(const Clause &)) {
  return [kind](Site &site) {
    const Clause &clause = site.someClause(kind);
    site.op.add(clause.field, site.broken ? site.builder.variable()
                                          : site.entry(clause.values.front()));
  };
}

static auto otherEntryOp(bool (*kind)(const Clause &)) {
  return [kind](Site &site) {
    const Clause &clause = site.someClause(kind);
    Names others = opsWhere([](const OpInfo &info) {
      return info.isDataEntry() && info.recipe.empty();
    });
    llvm::erase_if(others, [&](StringRef name) {
      return llvm::is_contained(clause.values, name);
    });
    StringRef wrong = site.builder.choices.pick(others);
    site.op.add(clause.field,
                site.entry(site.either(clause.values.front(), wrong)));
  };
}

static void privateTwice(Site &site) {
  const Clause &clause = site.someClause(isPrivatizing);
  site.op.operands[clause.field.str()].assign(
      site.either(1, 2), site.entry(clause.values.front()));
}

std::vector<nearmiss::Rule> dataRules() {
  Names withIntent =
      opsWhere([](const OpInfo &info) { return !info.intents.empty(); });
  Names withVariable = opsWhere([](const OpInfo &info) {
    return info.find("var") && !info.intents.empty();
  });
  // A private copy may have another type than its original.
  Names withOneType = withVariable;
  llvm::erase_if(withOneType, [](StringRef name) {
    return name == "acc.firstprivate_map" || !opInfo(name).recipe.empty();
  });
  Names withRecipe =
      opsWhere([](const OpInfo &info) { return !info.recipe.empty(); });
  // Nothing is said of where the operands of these two come from.
  Names mapping = opsWhere([](const OpInfo &info) {
    return info.find("data") && info.name != "acc.exit_data" &&
           info.name != "acc.kernel_environment";
  });
  Names privatizing = {"acc.parallel", "acc.serial", "acc.loop"};

  return {
      {"intent", "a data clause that does not match its op's intent",
       verifier("must match its intent"), withIntent, edit(wrongIntent)},
      {"any-modifier", "a modifier on a data clause op that takes none",
       verifier("no data clause modifiers are allowed"),
       opsWhere([](const OpInfo &info) {
         return !info.intents.empty() && info.modifiers.empty();
       }),
       edit(wrongModifier)},
      {"wrong-modifier",
       "a modifier that does not fit its data clause op",
       verifier("invalid data clause modifiers"),
       {"acc.copyin", "acc.create", "acc.copyout", "acc.cache"},
       edit(wrongModifier)},
      {"types-differ", "a variable whose host and device types differ",
       verifier("input and output types must match"), withOneType,
       edit(otherDeviceSideType)},
      {"var-type", "a varType that is the pointer's type, not the element's",
       verifier("varType must capture the element type of var"), withVariable,
       edit(pointerAsVarType)},
      {"no-recipe", "a privatized pointer without a recipe",
       verifier("recipe expected for"), withRecipe, edit(without({"recipe"}))},
      {"wrong-recipe", "a recipe symbol that names no recipe",
       verifier("to point to a"), withRecipe, edit(wrongRecipe)},
      {"no-extent",
       "bounds with neither an extent nor an upper bound",
       verifier("expected extent or upperbound"),
       {"acc.bounds"},
       edit(without({"extent", "upperbound"}))},
      {"no-data", "a data directive without a data operand",
       verifier("at least one"), opsWhere(needsData),
       edit(without({"dataClauseOperands"}))},
      {"bare-data", "a data operand that no data clause op defines",
       verifier("as defining op"), mapping, editData(bareVariable(isMapping))},
      {"foreign-data", "a data operand from a clause that its directive lacks",
       verifier("as defining op"), mapping, editData(otherEntryOp(isMapping))},
      {"bare-private", "a privatized operand that no data clause op defines",
       verifier("as defining op"), privatizing,
       edit(bareVariable(isPrivatizing))},
      {"foreign-private", "a privatized operand from another kind of clause",
       verifier("as defining op"), privatizing,
       edit(otherEntryOp(isPrivatizing))},
      {"private-twice", "a privatized operand that is listed twice",
       verifier("operand appears more than once"), privatizing,
       edit(privateTwice)},
  };
}

} // namespace phifuzz::openacc
