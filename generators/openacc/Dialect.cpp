#include "generators/openacc/Dialect.h"

#include "generators/Writer.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::openacc {

using llvm::StringRef;

static Clause fixed(StringRef field) { return {field, Storage::Fixed, field}; }

static Clause supplied(StringRef field) {
  return {field, Storage::Supplied, field};
}

static Clause flag(StringRef field) { return {field, Storage::Flag, field}; }

static Clause integer(StringRef field) {
  return {field, Storage::Integers, field};
}

static Clause choice(StringRef field, Names values,
                     Storage shape = Storage::Choice) {
  return {field, shape, field, "", 1, std::move(values)};
}

static Clause data(StringRef name, StringRef field, Names sources) {
  return {name, Storage::Data, field, "", 3, std::move(sources)};
}

static Clause mapped(Names sources) {
  return data("data", "dataClauseOperands", std::move(sources));
}

static const Clause condition = {"if", Storage::Condition, "ifCond"};
static const Clause async = {"async", Storage::PerDevice, "asyncOperands",
                             "asyncOnly"};
static const Clause privates =
    data("private", "privateOperands", {"acc.private"});
static const Clause firstprivates =
    data("firstprivate", "firstprivateOperands", {"acc.firstprivate"});
static const Clause reductions =
    data("reduction", "reductionOperands", {"acc.reduction"});

static std::vector<OpInfo> dataClauseOps() {
  auto withCommon = [](std::vector<Clause> clauses) {
    clauses.insert(clauses.end(),
                   {supplied("bounds"), async, choice("implicit", {"true"}),
                    choice("name", {"\"a\"", "\"a(1:n)\"", "\"\""})});
    return clauses;
  };
  auto entry = withCommon({fixed("var"), supplied("varPtrPtr")});
  auto copyBack = withCommon({fixed("accVar"), fixed("var")});
  auto release = withCommon({fixed("accVar")});
  auto row = [](StringRef name, std::vector<Clause> clauses, Names intents,
                Names modifiers = {}, StringRef recipe = "") {
    return OpInfo{.name = name,
                  .clauses = std::move(clauses),
                  .intents = std::move(intents),
                  .modifiers = std::move(modifiers),
                  .recipe = recipe};
  };
  return {
      row("acc.copyin", entry,
          {"copyin", "copyin_readonly", "copy", "reduction"},
          {"readonly", "alwaysin", "alwaysout", "capture"}),
      row("acc.create", entry,
          {"create", "create_zero", "copyout", "copyout_zero"},
          {"zero", "alwaysin", "alwaysout", "capture"}),
      row("acc.present", entry, {"present"}),
      row("acc.nocreate", entry, {"no_create"}),
      row("acc.attach", entry, {"attach"}),
      row("acc.deviceptr", entry, {"deviceptr"}),
      row("acc.getdeviceptr", entry, {}),
      row("acc.update_device", entry, {"update_device"}),
      row("acc.use_device", entry, {"use_device"}),
      row("acc.declare_device_resident", entry, {"declare_device_resident"}),
      row("acc.declare_link", entry, {"declare_link"}),
      row("acc.cache", entry, {"cache", "cache_readonly"}, {"readonly"}),
      row("acc.private", entry, {"private"}, {}, "acc.private.recipe"),
      row("acc.firstprivate", entry, {"firstprivate"}, {},
          "acc.firstprivate.recipe"),
      row("acc.firstprivate_map", entry, {"firstprivate"}),
      row("acc.reduction", entry, {"reduction"}, {}, "acc.reduction.recipe"),
      row("acc.copyout", copyBack,
          {"copyout", "copyout_zero", "copy", "reduction"},
          {"zero", "alwaysin", "alwaysout", "capture"}),
      row("acc.update_host", copyBack, {"update_host", "update_self"}),
      row("acc.delete", release,
          {"delete", "create", "create_zero", "copyin", "copyin_readonly",
           "present", "no_create", "declare_device_resident", "declare_link"},
          {"zero", "readonly", "alwaysin", "alwaysout", "capture"}),
      row("acc.detach", release, {"detach", "attach"}),
  };
}

static std::vector<OpInfo> constructs() {
  Clause wait = {"wait", Storage::PerDevice, "waitOperands", "waitOnly", 3};
  Clause gangs = {"num_gangs", Storage::PerDevice, "numGangs", "", 3};
  Clause workers = {"num_workers", Storage::PerDevice, "numWorkers"};
  Clause lanes = {"vector_length", Storage::PerDevice, "vectorLength"};
  Clause self = {"self", Storage::Condition, "selfCond", "selfAttr"};
  Clause byDefault = choice(
      "defaultAttr", {"#acc<defaultvalue none>", "#acc<defaultvalue present>"});
  Clause structured =
      mapped({"acc.copyin", "acc.create", "acc.present", "acc.nocreate",
              "acc.attach", "acc.deviceptr", "acc.getdeviceptr"});
  Clause declared = mapped({"acc.copyin", "acc.create", "acc.present",
                            "acc.deviceptr", "acc.getdeviceptr",
                            "acc.declare_device_resident", "acc.declare_link"});
  std::vector<Clause> parallel = {
      async, wait,       gangs,    workers,       lanes,      condition,
      self,  reductions, privates, firstprivates, structured, byDefault};
  // These directives have no `device_type` clause.
  Clause queue = {"async", Storage::Integers, "asyncOperand", "async"};
  Clause queues = {"wait", Storage::Integers, "waitOperands", "wait", 3};
  Clause devnum = {"wait_devnum", Storage::Devnum, "waitDevnum"};
  Names exits = {"acc.copyout", "acc.delete", "acc.detach"};

  return {
      {"acc.parallel", parallel, "acc.yield", exits},
      {"acc.kernels", parallel, "acc.terminator", exits},
      {"acc.serial",
       {async, wait, condition, self, reductions, privates, firstprivates,
        structured, byDefault},
       "acc.yield",
       exits},
      {"acc.kernel_environment", {structured, async, wait}, "", exits},
      {"acc.data",
       {condition, async, wait, structured, byDefault},
       "acc.terminator",
       exits},
      {"acc.host_data",
       {condition, mapped({"acc.use_device"}), flag("ifPresent")},
       "acc.terminator"},
      {"acc.declare", {declared}, "acc.terminator", exits},
      {"acc.declare_enter", {declared}},
      {"acc.declare_exit", {supplied("token"), declared}, "", exits},
      {"acc.enter_data",
       {condition, queue, devnum, queues,
        mapped({"acc.copyin", "acc.create", "acc.attach"})}},
      {"acc.exit_data",
       {condition, queue, devnum, queues, mapped({"acc.getdeviceptr"}),
        flag("finalize")},
       "",
       exits},
      {"acc.update",
       {condition, async, wait,
        mapped({"acc.update_device", "acc.getdeviceptr"}), flag("ifPresent")},
       "",
       {"acc.update_host"}},
      {"acc.wait",
       {{"wait", Storage::Integers, "waitOperands", "", 3},
        queue,
        devnum,
        condition}},
      {"acc.loop",
       {supplied("lowerbound"),
        supplied("upperbound"),
        supplied("step"),
        {"gang", Storage::PerDevice, "gangOperands", "gang", 3},
        {"worker", Storage::PerDevice, "workerNumOperands", "worker"},
        {"vector", Storage::PerDevice, "vectorOperands", "vector"},
        {"tile", Storage::PerDevice, "tileOperands", "", 3},
        choice("collapse", {"1", "2", "3"}, Storage::PerDeviceChoice),
        data("cache", "cacheOperands", {"acc.cache"}),
        privates,
        firstprivates,
        reductions},
       "acc.yield"},
  };
}

static std::vector<OpInfo> otherOps() {
  std::vector<Clause> runtime = {
      {"device_type", Storage::Devices, "device_types"},
      integer("deviceNum"),
      condition};
  return {
      {"acc.bounds",
       {integer("lowerbound"), integer("upperbound"), integer("extent"),
        integer("stride"), integer("startIdx"),
        choice("strideInBytes", {"true"})}},
      {"acc.get_lowerbound", {fixed("bounds")}},
      {"acc.get_upperbound", {fixed("bounds")}},
      {"acc.get_stride", {fixed("bounds")}},
      {"acc.get_extent", {fixed("bounds")}},
      {"acc.init", runtime},
      {"acc.shutdown", runtime},
      {"acc.set",
       {choice("device_type", deviceTypes()), integer("defaultAsync"),
        integer("deviceNum"), condition}},
      {"acc.atomic.read", {fixed("x"), fixed("v"), condition}},
      {"acc.atomic.write", {fixed("x"), fixed("expr"), condition}},
      {"acc.atomic.update", {fixed("x"), condition}, "acc.yield"},
      {"acc.atomic.capture", {condition}, "acc.terminator"},
      {"acc.private.recipe", {}, "acc.yield"},
      {"acc.firstprivate.recipe", {}, "acc.yield"},
      {"acc.reduction.recipe", {}, "acc.yield"},
      {"acc.global_ctor", {}, "acc.terminator"},
      {"acc.global_dtor", {}, "acc.terminator"},
      {"acc.routine",
       {choice("bindIdName", {"@bound"}, Storage::PerDeviceChoice),
        choice("bindStrName", {"\"bound\"", "\"other\""},
               Storage::PerDeviceChoice),
        choice("gangDim", {"1", "2", "3"}, Storage::PerDeviceChoice),
        flag("nohost"), flag("implicit")}},
      {"acc.yield"},
      {"acc.terminator"},
  };
}

llvm::ArrayRef<OpInfo> allOps() {
  static const std::vector<OpInfo> ops = [] {
    std::vector<OpInfo> all = dataClauseOps();
    llvm::append_range(all, constructs());
    llvm::append_range(all, otherOps());
    return all;
  }();
  return ops;
}

const OpInfo &opInfo(StringRef name) {
  llvm::ArrayRef<OpInfo> ops = allOps();
  return *std::ranges::find(ops, name, &OpInfo::name);
}

Names opsWhere(bool (*matches)(const OpInfo &)) {
  Names names;
  for (const OpInfo &info : allOps())
    if (matches(info))
      names.push_back(info.name);
  return names;
}

bool Clause::hasOperands() const {
  return !llvm::is_contained({Storage::Flag, Storage::Choice, Storage::Devices,
                              Storage::PerDeviceChoice},
                             shape);
}

const Clause *OpInfo::find(StringRef clause) const {
  auto found = std::ranges::find(clauses, clause, &Clause::name);
  return found == clauses.end() ? nullptr : &*found;
}

llvm::ArrayRef<VariableType> variableTypes() {
  static constexpr VariableType types[] = {
      {"memref<i32>", "i32", 0},     {"memref<f32>", "f32", 0},
      {"memref<8xi32>", "i32", 1},   {"memref<?xf32>", "f32", 1},
      {"memref<4x8xf32>", "f32", 2}, {"!llvm.ptr", "i32", 0},
  };
  return types;
}

const VariableType &variableType(StringRef name) {
  llvm::ArrayRef<VariableType> types = variableTypes();
  return *std::ranges::find(types, name, &VariableType::name);
}

const Names &deviceTypes() {
  static const Names types = {
      "#acc.device_type<none>",      "#acc.device_type<star>",
      "#acc.device_type<default>",   "#acc.device_type<host>",
      "#acc.device_type<multicore>", "#acc.device_type<nvidia>",
      "#acc.device_type<radeon>"};
  return types;
}

std::string intentAttribute(StringRef intent) {
  return cat("#acc<data_clause acc_", intent, ">");
}

std::string modifierAttribute(StringRef modifiers) {
  return cat("#acc<data_clause_modifier ", modifiers, ">");
}

} // namespace phifuzz::openacc
