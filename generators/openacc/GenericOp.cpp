#include "generators/openacc/GenericOp.h"

#include "llvm/ADT/StringExtras.h"

namespace phifuzz::openacc {

using llvm::StringRef;
using Strings = std::vector<std::string>;

void GenericOp::add(StringRef group, Value value) {
  operands[group.str()].push_back(std::move(value));
}

bool GenericOp::has(StringRef group) const {
  return operands.contains(group.str());
}

void GenericOp::set(StringRef property, StringRef value) {
  properties[property.str()] = value;
}

void GenericOp::append(StringRef list, StringRef element) {
  lists[list.str()].push_back(element.str());
}

void GenericOp::erase(StringRef field) {
  operands.erase(field.str());
  properties.erase(field.str());
  lists.erase(field.str());
}

void GenericOp::addForDevice(const Clause &clause, StringRef device,
                             const Values &values) {
  static constexpr StringRef gangArguments[] = {"Num", "Dim", "Static"};
  for (auto [index, value] : llvm::enumerate(values)) {
    add(clause.field, value);
    if (clause.name == "gang")
      append("gangOperandsArgType",
             cat("#acc.gang_arg_type<", gangArguments[index], ">"));
  }
  append(clause.deviceField(), device);
  if (clause.isSegmented())
    append(clause.segmentField(), cat(values.size()));
  if (clause.name == "wait")
    append("hasWaitDevnum", "false");
}

void GenericOp::setForDevice(const Clause &clause, StringRef device,
                             StringRef attribute) {
  append(clause.field, attribute);
  append(clause.deviceField(), device);
}

std::string formatArguments(const Values &arguments) {
  Strings parts;
  for (const Value &argument : arguments)
    parts.push_back(cat(argument.name, ": ", argument.type));
  return llvm::join(parts, ", ");
}

static std::string formatList(StringRef name, const Strings &elements) {
  std::string joined = llvm::join(elements, ", ");
  if (name.ends_with("Segments") || name == "operandSegmentSizes")
    return cat(name, " = array<i32: ", joined, ">");
  if (name == "inclusiveUpperbound")
    return cat(name, " = array<i1: ", joined, ">");
  return cat(name, " = [", joined, "]");
}

/// ` <{...}>`, or nothing.
static std::string formatProperties(const GenericOp &op, const Strings &sizes) {
  Strings parts;
  for (const auto &[name, value] : op.properties)
    parts.push_back(value.empty() ? name : cat(name, " = ", value));
  for (const auto &[name, elements] : op.lists)
    parts.push_back(formatList(name, elements));
  // With one group of varying length, the number of operands says it all.
  if (llvm::count_if(op.info->clauses, [](const Clause &clause) {
        return clause.hasOperands() && clause.shape != Storage::Fixed;
      }) > 1)
    parts.push_back(formatList("operandSegmentSizes", sizes));
  return parts.empty() ? "" : cat(" <{", llvm::join(parts, ", "), "}>");
}

static void writeRegion(Writer &out, const Region &region, bool mayBeEmpty) {
  if (!region.body)
    return;
  // Without a label, a block that holds no op would read as no block.
  if (!region.arguments.empty() || mayBeEmpty)
    out.label(out.block(), "(", formatArguments(region.arguments), "):");
  region.body();
}

Value GenericOp::write(Writer &out) const {
  Strings names, types, sizes;
  for (const Clause &clause : info->clauses) {
    if (!clause.hasOperands())
      continue;
    size_t before = names.size();
    if (auto group = operands.find(clause.field.str()); group != operands.end())
      for (const Value &value : group->second) {
        names.push_back(value.name);
        types.push_back(value.type);
      }
    sizes.push_back(cat(names.size() - before));
  }

  Value result = {resultType.empty() ? "" : out.value(), resultType};
  std::string head =
      cat(result.name, resultType.empty() ? "\"" : " = \"", info->name, "\"(",
          llvm::join(names, ", "), ")", formatProperties(*this, sizes));
  std::string tail =
      cat(" : (", llvm::join(types, ", "), ") -> (", resultType, ")");
  if (regions.empty()) {
    out.line(head, tail);
    return result;
  }
  out.open(head, " ({");
  for (const Region &region : regions) {
    if (&region != &regions.front())
      out.label("}, {");
    writeRegion(out, region, info->terminator.empty());
  }
  out.close("})", tail);
  return result;
}

} // namespace phifuzz::openacc
