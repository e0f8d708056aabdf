#include "generators/openacc/Rules.h"
#include "generators/openacc/Site.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::openacc {

using llvm::StringRef;
using nearmiss::definition;
using nearmiss::Rule;
using nearmiss::verifier;
using Kind = bool (*)(const Clause &);

static bool isAsync(const Clause &clause) { return clause.name == "async"; }
static bool isWait(const Clause &clause) { return clause.name == "wait"; }
static bool isSegmented(const Clause &clause) { return clause.isSegmented(); }
static bool isSingle(const Clause &clause) {
  return clause.shape == Storage::PerDevice && !clause.isSegmented();
}
static bool isAttribute(const Clause &clause) {
  return clause.shape == Storage::PerDeviceChoice;
}
static bool isPerDevice(const Clause &clause) {
  return clause.shape == Storage::PerDevice || isAttribute(clause);
}
static bool isLevel(const Clause &clause) {
  return clause.shape == Storage::PerDevice && !clause.keyword.empty();
}

/// Gives a clause of some kind a value for one device type, and then lets
/// `damage` break it.
static nearmiss::Write damaging(Kind kind,
                                void (*damage)(Site &, const Clause &)) {
  return edit([=](Site &site) {
    const Clause &clause = site.someClause(kind);
    site.addValue(clause, site.device);
    if (site.broken)
      damage(site, clause);
  });
}

static void dropDevices(Site &site, const Clause &clause) {
  site.op.erase(clause.deviceField());
}

static void addDevice(Site &site, const Clause &clause) {
  site.op.append(clause.deviceField(), site.otherDevice);
}

static void dropValues(Site &site, const Clause &clause) {
  site.op.erase(clause.field);
}

/// Device types without values, or values without device types.
static void unpair(Site &site, const Clause &clause) {
  site.builder.choices.pick({dropDevices, addDevice, dropValues})(site, clause);
}

static void miscountSegment(Site &site, const Clause &clause) {
  if (site.builder.choices.percent(30))
    return site.op.erase(clause.segmentField());
  site.op.lists[clause.segmentField()] = {
      site.builder.choices.pick<std::string>({"0", "2"})};
}

static nearmiss::Write withAndWithoutValue(Kind kind) {
  return edit([=](Site &site) {
    const Clause &clause = site.someClause(kind);
    site.addValue(clause, site.device);
    site.op.append(clause.keyword, site.either(site.otherDevice, site.device));
  });
}

static nearmiss::Write keywordBesideOperand(Kind kind) {
  return edit([=](Site &site) {
    const Clause &clause = site.someClause(kind);
    site.op.add(clause.field, site.builder.integer());
    if (site.broken)
      site.op.set(clause.keyword);
  });
}

static void devnumAlone(Site &site) {
  addClause(site.builder, site.op, *site.op.info->find("wait_devnum"));
  if (site.broken)
    site.op.erase("waitOperands");
}

static void fourGangDimensions(Site &site) {
  site.op.addForDevice(*site.op.info->find("num_gangs"), site.device,
                       Values(site.either(3, 4), site.builder.integer()));
}

static void twoConditions(Site &site) {
  site.op.operands["ifCond"].assign(site.either(1, 2),
                                    site.builder.condition());
}

static void setsNothing(Site &site) {
  if (site.builder.choices.percent(50))
    site.op.add("ifCond", site.builder.condition());
  if (!site.broken)
    site.op.set("device_type", site.device);
}

static std::vector<Rule> directiveRules() {
  Names counted = {"acc.parallel", "acc.serial", "acc.kernels", "acc.update"};
  Names countedOrLoop = counted;
  countedOrLoop.push_back("acc.loop");
  Names waiting = counted;
  waiting.push_back("acc.data");
  Names plain = {"acc.enter_data", "acc.exit_data", "acc.wait"};
  auto inStep = definition("If modified, the corresponding `device_type` "
                           "attributes must be modified as well");
  return {
      {"async-both-ways", "async with and without a value for one device type",
       verifier("asyncOnly attribute cannot appear with asyncOperand"), waiting,
       withAndWithoutValue(isAsync)},
      {"wait-both-ways", "wait with and without values for one device type",
       verifier("wait attribute cannot appear with waitOperands"), waiting,
       withAndWithoutValue(isWait)},
      {"async-keyword", "async with and without a value",
       verifier("async attribute cannot appear with asyncOperand"), plain,
       keywordBesideOperand(isAsync)},
      {"wait-keyword",
       "wait with and without values",
       verifier("wait attribute cannot appear with waitOperands"),
       {"acc.enter_data", "acc.exit_data"},
       keywordBesideOperand(isWait)},
      {"devnum-alone", "wait_devnum without wait operands",
       verifier("wait_devnum cannot appear without waitOperands"), plain,
       edit(devnumAlone)},
      {"no-device-type", "a clause's operand without a device type",
       verifier("operands count must match"), countedOrLoop,
       damaging(isSingle, dropDevices)},
      {"extra-device-type", "a clause with more device types than operands",
       verifier("operands count must match"), countedOrLoop,
       damaging(isSingle, addDevice)},
      {"no-operand", "a clause with a device type but no operand",
       verifier("operands count must match"), countedOrLoop,
       damaging(isSingle, dropValues)},
      {"segment-size", "a clause whose segments do not add up to its operands",
       verifier("operand count does not match count in segments"),
       countedOrLoop, damaging(isSegmented, miscountSegment)},
      {"segment-no-device-type", "a clause's segment without a device type",
       verifier("operand count does not match count in segments"),
       countedOrLoop, damaging(isSegmented, dropDevices)},
      {"segment-count", "a clause with more device types than segments",
       verifier("segment count does not match device_type count"),
       countedOrLoop, damaging(isSegmented, addDevice)},
      {"unpaired-construct",
       "a data construct whose operands and device types do not pair up",
       inStep,
       {"acc.data"},
       damaging(isPerDevice, unpair)},
      {"unpaired-routine",
       "a routine whose values and device types do not pair up",
       inStep,
       {"acc.routine"},
       damaging(isPerDevice, unpair)},
      {"unpaired-clause",
       "a data clause op whose async values and device types do not pair up",
       definition("pair-wise lists of the async clause values associated with "
                  "device_type's"),
       opsWhere([](const OpInfo &info) {
         return info.isDataEntry() || info.isDataExit();
       }),
       damaging(isAsync, unpair)},
      {"four-gang-dimensions",
       "num_gangs with four values",
       verifier("expects a maximum of 3 values per segment"),
       {"acc.parallel", "acc.kernels"},
       edit(fourGangDimensions)},
      {"two-conditions",
       "an if clause with two operands",
       verifier("requires 0 or 1 element"),
       {"acc.parallel", "acc.data", "acc.update", "acc.init"},
       edit(twoConditions)},
      {"sets-nothing",
       "a set directive that sets nothing",
       verifier("at least one default_async, device_num, or device_type"),
       {"acc.set"},
       edit(setsNothing)},
  };
}

static nearmiss::Write withExtra(StringRef group) {
  return edit([=](Site &site) {
    if (site.broken)
      site.op.add(group, site.builder.integer("i32"));
  });
}

static void miscountInclusive(Site &site) {
  site.op.lists["inclusiveUpperbound"].assign(site.either(1, 2), "true");
}

static void deviceTwice(Site &site) {
  // The verifier names no rule for the lists beside segments.
  const Clause &clause = site.someClause(
      [](const Clause &each) { return isLevel(each) || isAttribute(each); });
  bool bare = clause.isSegmented() ||
              (isLevel(clause) && site.builder.choices.percent(50));
  for (StringRef device :
       {site.device, site.either(site.otherDevice, site.device)}) {
    if (bare)
      site.op.append(clause.keyword, device);
    else
      site.addValue(clause, device);
  }
}

static StringRef someMode(Site &site) {
  return site.builder.choices.pick<StringRef>({"auto_", "independent", "seq"});
}

/// Replaces the loop's mode by `mode` for `device`, keeping one for `none`.
static void setMode(Site &site, StringRef mode, StringRef device) {
  if (device == deviceTypes().front())
    site.op.erase("independent");
  site.op.append(mode, device);
}

static void twoModes(Site &site) {
  setMode(site, someMode(site), site.device);
  StringRef second = someMode(site);
  if (site.broken)
    site.op.append(second, site.device);
}

static void noMode(Site &site) {
  site.op.erase("independent");
  StringRef mode = someMode(site);
  if (!site.broken)
    site.op.append(mode, deviceTypes().front());
}

static void levelWithSeq(Site &site) {
  const Clause &level = site.someClause(isLevel);
  if (site.builder.choices.percent(50))
    site.addValue(level, site.device);
  else
    site.op.append(level.keyword, site.device);
  setMode(site, site.either<StringRef>("auto_", "seq"), site.device);
}

static void unstructuredWithBounds(Site &site) {
  if (site.broken)
    site.op.set("unstructured");
}

static void noBody(Site &site) {
  if (site.broken)
    site.op.regions = {Region()};
}

static std::vector<Rule> loopRules() {
  Names loop = {"acc.loop"};
  Kind isGang = [](const Clause &clause) { return clause.name == "gang"; };
  return {
      {"step-count", "a loop with more steps than upper bounds",
       verifier("the same as number of steps"), loop, withExtra("step")},
      {"lower-bound-count", "a loop with more lower than upper bounds",
       verifier("the same as number of lowerbounds"), loop,
       withExtra("lowerbound")},
      {"inclusive-count", "a loop with more inclusive flags than upper bounds",
       verifier("inclusiveUpperbound size is expected to be the same"), loop,
       edit(miscountInclusive)},
      {"collapse-no-device-type", "collapse without a device type",
       verifier("collapse device_type attr must be define"), loop,
       damaging(isAttribute, dropDevices)},
      {"collapse-count", "collapse with more device types than values",
       verifier("collapse attribute count must match"), loop,
       damaging(isAttribute, addDevice)},
      {"gang-no-kinds", "gang operands without their kinds",
       verifier("gangOperandsArgType attribute must be defined"), loop,
       damaging(isGang,
                [](Site &site, const Clause &) {
                  site.op.erase("gangOperandsArgType");
                })},
      {"gang-kind-count", "gang with more kinds than operands",
       verifier("gangOperandsArgType attribute count must match"), loop,
       damaging(isGang,
                [](Site &site, const Clause &) {
                  site.op.append("gangOperandsArgType",
                                 "#acc.gang_arg_type<Dim>");
                })},
      {"device-type-twice", "a loop clause with one device type twice",
       verifier("duplicate device_type"), loop, edit(deviceTwice)},
      {"two-modes", "two of auto, independent and seq for one device type",
       verifier("only one of auto, independent, seq"), loop, edit(twoModes)},
      {"no-mode", "a loop with none of auto, independent and seq",
       verifier("at least one of auto, independent, seq"), loop, edit(noMode)},
      {"level-with-seq", "gang, worker or vector beside seq",
       verifier("gang, worker or vector cannot appear with seq"), loop,
       edit(levelWithSeq)},
      {"unstructured-with-bounds", "an unstructured loop with bounds",
       verifier("must not have induction variables"), loop,
       edit(unstructuredWithBounds)},
      {"no-body", "a loop without a body", verifier("expected non-empty body"),
       loop, edit(noBody)},
  };
}

/// Gives the routine a level for `device`, and to break it a different one for
/// `second`.
static void addLevels(Site &site, StringRef device, StringRef second) {
  Names levels = {"gang", "worker", "vector", "seq"};
  site.builder.choices.shuffle(levels);
  site.op.append(levels[0], device);
  if (site.broken)
    site.op.append(levels[1], second);
}

static void twoLevels(Site &site) { addLevels(site, site.device, site.device); }

static void levelBesideDefault(Site &site) {
  StringRef none = deviceTypes().front();
  addLevels(site, none, site.device == none ? site.otherDevice : site.device);
}

std::vector<Rule> clauseRules() {
  std::vector<Rule> all = directiveRules();
  llvm::append_range(all, loopRules());
  all.push_back({"two-levels",
                 "a routine with two levels for one device type",
                 verifier("can be present at the same time"),
                 {"acc.routine"},
                 edit([](Site &site) {
                   site.builder.choices.pick({twoLevels, levelBesideDefault})(
                       site);
                 })});
  return all;
}

} // namespace phifuzz::openacc
