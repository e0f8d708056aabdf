#include "generators/openacc/Site.h"

namespace phifuzz::openacc {

using llvm::StringRef;

const Clause &Site::someClause(bool (*matches)(const Clause &)) {
  std::vector<const Clause *> found;
  for (const Clause &clause : op.info->clauses)
    if (matches(clause))
      found.push_back(&clause);
  return *builder.choices.pick(found);
}

void Site::addValue(const Clause &clause, StringRef target) {
  if (clause.shape == Storage::PerDeviceChoice)
    op.setForDevice(clause, target, clause.values.front());
  else
    op.addForDevice(clause, target, {builder.integer("i32")});
}

Value Site::entry(StringRef name) {
  return builder.write(dataEntry(builder, name, builder.variable()));
}

static GenericOp smallest(Builder &builder, StringRef name, bool withData) {
  const OpInfo &info = opInfo(name);
  if (info.isDataEntry())
    return dataEntry(builder, name, builder.variable());
  if (info.isDataExit()) {
    GenericOp entry =
        dataEntry(builder, "acc.getdeviceptr", builder.variable());
    return dataExit(builder, {entry, builder.write(entry), &info});
  }
  if (name == "acc.bounds")
    return bounds(builder);

  GenericOp op(name);
  if (withData)
    addDataClauses(builder, op);
  if (!info.terminator.empty())
    op.regions = {builder.region(info.terminator, nullptr)};
  if (name == "acc.declare_enter")
    op.resultType = "!acc.declare_token";
  if (name == "acc.routine") {
    builder.out.line("func.func private @f()");
    op.set("sym_name", "\"routine\"");
    op.set("func_name", "@f");
  }
  if (name == "acc.loop") {
    Value bound = builder.integer("i32");
    for (StringRef group : {"lowerbound", "upperbound", "step"})
      op.add(group, bound);
    op.regions.front().arguments = {{builder.out.value(), "i32"}};
    op.append("independent", deviceTypes().front());
  }
  return op;
}

static nearmiss::Write editing(std::function<void(Site &)> change,
                               bool withData) {
  return [change = std::move(change), withData](Choices &choices,
                                                StringRef name, bool broken) {
    Names devices = deviceTypes();
    choices.shuffle(devices);
    auto write = [&](Builder &builder) {
      Site site = {builder, smallest(builder, name, withData), broken,
                   devices[0], devices[1]};
      change(site);
      builder.write(site.op);
    };
    Module module(choices, /*isMinimal=*/true);
    if (name == "acc.routine")
      module.addOps(write);
    else
      module.addFunction("f", write);
    return std::move(module.text);
  };
}

nearmiss::Write edit(std::function<void(Site &)> change) {
  return editing(std::move(change), /*withData=*/true);
}

nearmiss::Write editData(std::function<void(Site &)> change) {
  return editing(std::move(change), /*withData=*/false);
}

} // namespace phifuzz::openacc
