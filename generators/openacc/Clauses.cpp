#include "generators/openacc/Clauses.h"

#include "llvm/ADT/StringExtras.h"

namespace phifuzz::openacc {

using llvm::StringRef;

static constexpr StringRef boundsType = "!acc.data_bounds_ty";

Names someDevices(Builder &builder, StringRef op, StringRef detail,
                  Names devices) {
  if (devices.empty())
    return devices;
  // Real programs rarely have `device_type`, and passes often look only at the
  // clauses before it.
  if (devices.front() == deviceTypes().front() &&
      !builder.wants(op, cat(detail, "-device_type"), 70))
    return {devices.front()};
  builder.choices.shuffle(devices);
  bool several =
      devices.size() > 1 && builder.wants(op, cat(detail, "-several"), 50);
  devices.resize(
      several ? builder.choices.between(2, std::min<size_t>(devices.size(), 4))
              : 1);
  return devices;
}

static Values integers(Builder &builder, unsigned most) {
  Values values(builder.choices.between(1, most));
  for (Value &value : values)
    value = builder.integer();
  return values;
}

/// A device type gets either values or the bare keyword, never both.
static void addPerDevice(Builder &builder, GenericOp &op, const Clause &clause,
                         const Names &devices) {
  StringRef name = op.info->name;
  Names chosen = someDevices(builder, name, clause.name, devices);
  size_t bare = 0;
  if (!clause.keyword.empty()) {
    if (chosen.size() > 1 && builder.wants(name, cat(clause.name, "-mixed")))
      bare = builder.choices.between(1, chosen.size() - 1);
    else if (builder.wants(name, cat(clause.name, "-keyword")))
      bare = chosen.size();
  }
  for (auto [index, device] : llvm::enumerate(chosen)) {
    if (index < bare) {
      op.append(clause.keyword, device);
      continue;
    }
    Values values = integers(builder, clause.most);
    op.addForDevice(clause, device, values);
    if (clause.name == "wait" && values.size() > 1 &&
        builder.wants(name, "wait_devnum"))
      op.lists["hasWaitDevnum"].back() = "true";
  }
}

void addClause(Builder &builder, GenericOp &op, const Clause &clause,
               const Names &devices) {
  StringRef name = op.info->name;
  switch (clause.shape) {
  case Storage::Flag:
    return op.set(clause.field);
  case Storage::Choice:
    return op.set(clause.field, builder.choices.pick(clause.values));
  case Storage::Condition:
  case Storage::Integers:
    if (op.has(clause.field))
      return;
    if (!clause.keyword.empty() &&
        builder.wants(name, cat(clause.name, "-keyword")))
      return op.set(clause.keyword);
    op.operands[clause.field.str()] = clause.shape == Storage::Condition
                                          ? Values{builder.condition()}
                                          : integers(builder, clause.most);
    return;
  case Storage::Devnum:
    op.add("waitOperands", builder.integer());
    return op.add(clause.field, builder.integer());
  case Storage::Devices:
    for (StringRef device : someDevices(builder, name, clause.name, devices))
      op.append(clause.field, device);
    return;
  case Storage::PerDevice:
    return addPerDevice(builder, op, clause, devices);
  case Storage::PerDeviceChoice:
    for (StringRef device : someDevices(builder, name, clause.name, devices))
      op.setForDevice(clause, device, builder.choices.pick(clause.values));
    return;
  case Storage::Fixed:
  case Storage::Supplied:
  case Storage::Data:
    return;
  }
}

void addOptionalClauses(Builder &builder, GenericOp &op) {
  // A construct has many data clause ops, so each gets fewer clauses.
  unsigned chance = op.info->isDataEntry() || op.info->isDataExit() ? 15 : 50;
  for (const Clause &clause : op.info->clauses)
    if (!llvm::is_contained({Storage::Fixed, Storage::Supplied, Storage::Data},
                            clause.shape) &&
        builder.wants(op.info->name, clause.name, chance))
      addClause(builder, op, clause);
}

GenericOp bounds(Builder &builder) {
  GenericOp op("acc.bounds");
  op.resultType = boundsType;
  StringRef needed = builder.choices.pick<StringRef>({"extent", "upperbound"});
  op.add(needed, builder.integer());
  addOptionalClauses(builder, op);
  return op;
}

void readBounds(Builder &builder, const Value &bounds) {
  GenericOp op(builder.choices.pick<StringRef>(
      {"acc.get_lowerbound", "acc.get_upperbound", "acc.get_stride",
       "acc.get_extent"}));
  op.add("bounds", bounds);
  op.resultType = "index";
  if (builder.choices.takeCommon(op.info->name))
    builder.write(op);
}

static void addModifiers(Builder &builder, GenericOp &op) {
  Names modifiers = op.info->modifiers;
  if (modifiers.empty() || !builder.wants(op.info->name, "modifiers", 30))
    return;
  builder.choices.shuffle(modifiers);
  modifiers.resize(builder.choices.between(1, modifiers.size()));
  op.set("modifiers", modifierAttribute(llvm::join(modifiers, ",")));
}

GenericOp dataEntry(Builder &builder, StringRef name, const Value &variable) {
  const VariableType &type = variableType(variable.type);
  GenericOp op(name);
  op.add("var", variable);
  op.set("varType", type.element);
  op.resultType = variable.type;
  if (!op.info->recipe.empty())
    op.set("recipe", recipeFor(builder.module, op.info->recipe, type.name));
  if (builder.wants(name, "varPtrPtr", 10))
    op.add("varPtrPtr", builder.variable("!llvm.ptr"));
  if (type.rank && builder.wants(name, "bounds", 25))
    for (unsigned dimension = 0; dimension < type.rank; ++dimension)
      op.add("bounds", builder.write(bounds(builder)));
  addOptionalClauses(builder, op);
  addModifiers(builder, op);
  return op;
}

GenericOp dataExit(Builder &builder, const Mapping &mapping) {
  const GenericOp &entry = mapping.entry;
  GenericOp op(mapping.exit->name);
  op.add("accVar", mapping.accVar);
  Names repeated = {"bounds", "dataClause", "structured"};
  if (op.info->find("var"))
    repeated.insert(repeated.end(), {"var", "varType"});
  for (StringRef field : repeated) {
    if (entry.has(field))
      op.operands[field.str()] = entry.operands.at(field.str());
    if (entry.properties.contains(field.str()))
      op.set(field, entry.properties.at(field.str()));
  }
  addOptionalClauses(builder, op);
  addModifiers(builder, op);
  return op;
}

void writeExits(Builder &builder, const Mappings &mappings) {
  for (const Mapping &mapping : mappings)
    if (mapping.exit)
      builder.write(dataExit(builder, mapping));
}

/// Writes the entry half of one OpenACC clause on `construct`. The exit half is
/// whichever op may come from the same clause.
static Mapping mapVariable(Builder &builder, const OpInfo &construct,
                           StringRef source, const Value &variable) {
  GenericOp entry = dataEntry(builder, source, variable);
  if (builder.module.isMinimal)
    return {entry, builder.write(entry), nullptr};

  Names intents = entry.info->intents;
  if (intents.empty() && !construct.exits.empty())
    intents = opInfo(builder.choices.pick(construct.exits)).intents;
  const OpInfo *exit = nullptr;
  if (!intents.empty()) {
    StringRef intent = builder.choices.pick(intents);
    entry.set("dataClause", intentAttribute(intent));
    for (StringRef name : construct.exits)
      if (entry.info->recipe.empty() &&
          llvm::is_contained(opInfo(name).intents, intent) &&
          builder.choices.takeCommon(name))
        exit = &opInfo(name);
  }
  if (construct.terminator.empty() && builder.wants(source, "unstructured", 70))
    entry.set("structured", "false");
  return {entry, builder.write(entry), exit};
}

bool needsData(const OpInfo &info) {
  return info.find("data") && !info.find("private") &&
         info.name != "acc.kernel_environment";
}

Mappings addDataClauses(Builder &builder, GenericOp &op) {
  Mappings mappings;
  llvm::StringSet<> mapped;
  for (const Clause &clause : op.info->clauses) {
    if (clause.shape != Storage::Data)
      continue;
    bool isNeeded = needsData(*op.info) && !op.has("token") &&
                    !op.properties.contains("defaultAttr");
    unsigned count = isNeeded;
    if (builder.wants(op.info->name, clause.name,
                      clause.name == "data" ? 70 : 25))
      count = builder.choices.between(1, clause.most);
    for (unsigned index = 0; index < count; ++index) {
      StringRef source = builder.choices.pick(clause.values);
      if (!builder.module.isMinimal && !builder.choices.takeCommon(source) &&
          (index || !isNeeded))
        continue;
      // OpenACC lets a variable stand in one clause of a construct.
      Value variable = builder.variable();
      if (!mapped.insert(variable.name).second)
        continue;
      mappings.push_back(mapVariable(builder, *op.info, source, variable));
      op.add(clause.field, mappings.back().accVar);
    }
  }
  return mappings;
}

static GenericOp makeRecipe(Builder &builder, StringRef name, StringRef type) {
  GenericOp op(name);
  op.set("type", type);
  unsigned rank = builder.wants(name, "bounds") ? variableType(type).rank : 0;
  auto arguments = [&](unsigned variables) {
    Values values;
    for (unsigned index = 0; index < variables + rank; ++index)
      values.push_back(
          {builder.out.value(), (index < variables ? type : boundsType).str()});
    return values;
  };

  Values original = arguments(1);
  op.regions.push_back({original, [=, &builder] {
                          for (const Value &bounds : llvm::drop_begin(original))
                            readBounds(builder, bounds);
                          Value copy = builder.allocate(type);
                          builder.out.line("acc.yield ", copy.name, " : ",
                                           type);
                        }});
  if (name == "acc.firstprivate.recipe") {
    Values pair = arguments(2);
    auto copy = [=, &builder] {
      if (type.starts_with("memref"))
        builder.out.line("memref.copy ", pair[0].name, ", ", pair[1].name,
                         " : ", type, " to ", type);
    };
    op.regions.push_back(builder.region("acc.terminator", copy, pair));
  }
  if (name == "acc.reduction.recipe") {
    StringRef kind = builder.choices.pick<StringRef>(
        {"none", "add", "mul", "max", "min", "iand", "ior", "xor", "eqv",
         "neqv", "land", "lor"});
    op.set("reductionOperator", cat("#acc.reduction_operator<", kind, ">"));
    Values pair = arguments(2);
    op.regions.push_back({pair, [=, &builder] {
                            builder.out.line("acc.yield ", pair[0].name, " : ",
                                             type);
                          }});
  }
  op.regions.emplace_back();
  if (builder.wants(name, "destroy"))
    op.regions.back() = builder.region("acc.terminator", nullptr, arguments(2));
  return op;
}

std::string recipeFor(Module &module, StringRef recipe, StringRef type) {
  return "@" + module.addOnce(
                   cat(recipe, type), [&](Builder &builder, StringRef symbol) {
                     GenericOp op = makeRecipe(builder, recipe, type);
                     op.set("sym_name", cat('"', symbol, '"'));
                     builder.write(op);
                   });
}

} // namespace phifuzz::openacc
