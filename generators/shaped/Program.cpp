#include "generators/shaped/Program.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace phifuzz::gen::shaped {

std::string namesOf(ArrayRef<Item> items) {
  return llvm::join(llvm::map_range(items, std::mem_fn(&Item::name)), ", ");
}

std::string typesOf(ArrayRef<Item> items) {
  return llvm::join(
      llvm::map_range(items, [](const Item &item) { return item.type.str(); }),
      ", ");
}

std::string typed(ArrayRef<Item> items) {
  return items.empty() ? "" : cat(namesOf(items), " : ", typesOf(items));
}

Element Program::drawElement() {
  return choices.percent(60) ? plan.elements.front()
                             : choices.pick(plan.elements);
}

Shaped Program::loosened(Shaped type) {
  for (size_t dim = 0; dim < type.rank() && type.kind >= Shaped::Tensor; ++dim)
    type.dynamic |= choices.percent(plan.dynamicPercent) << dim;
  return type;
}

Shaped Program::drawType(Shaped::Kind kind, size_t leastRank, size_t mostRank) {
  Shaped type{kind, drawElement()};
  if (kind == Shaped::Vector && type.element.isComplex())
    type.element = single;
  if (kind == Shaped::Scalar)
    return type;
  size_t rank = choices.pick({0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 4});
  type.shape.resize(
      std::clamp(std::min<size_t>(rank, plan.mostRank), leastRank, mostRank));
  for (int64_t &extent : type.shape)
    extent = drawExtent();
  while (volumeOf(type.shape) > 96 * plan.scale)
    *llvm::max_element(type.shape) /= 2;
  return loosened(type);
}

std::optional<Item> Program::find(Filter filter) {
  Entry *found = nullptr;
  for (Entry &entry : llvm::reverse(scope))
    if (filter(entry.item.type)) {
      found = &entry;
      if (choices.percent(entry.isUsed ? 45 : 85))
        break;
    }
  if (!found)
    return std::nullopt;
  found->isUsed = true;
  return found->item;
}

Item Program::source(Shaped::Kind kind, size_t leastRank, size_t mostRank) {
  auto fits = [&](const Shaped &type) {
    return type.kind == kind && type.rank() >= leastRank &&
           type.rank() <= mostRank && volumeOf(type.shape) <= 128 * plan.scale;
  };
  std::optional<Item> item = choices.percent(90) ? find(fits) : std::nullopt;
  return item ? *item : fresh(drawType(kind, leastRank, mostRank));
}

Item Program::obtain(const Shaped &type) {
  auto isSame = [&](const Shaped &other) { return other == type; };
  std::optional<Item> item = choices.percent(65) ? find(isSame) : std::nullopt;
  return item ? *item : fresh(type);
}

void Program::forEachRow(
    const Item &buffer,
    llvm::function_ref<void(StringRef, StringRef, const Shaped &)> access) {
  const Shaped &type = buffer.type;
  if (type.rank() == 0)
    return access("memref", cat(buffer.name, "[] : ", type.str()),
                  type.scalar());
  Shaped row = vectorOf(type.element, {type.shape.back()});
  for (int64_t i = 0; i < (type.rank() == 2 ? type.shape[0] : 1); ++i) {
    std::string outer = type.rank() == 2 ? index(i) + ", " : "";
    access("vector",
           cat(buffer.name, '[', outer, index(0), "] : ", type.str(), ", ",
               row.str()),
           row);
  }
}

Item Program::allocate(const Shaped &type) {
  Item buffer{
      out.define("memref.alloc(", dynamicSizes(type), ") : ", type.str()),
      type};
  forEachRow(buffer,
             [&](StringRef dialect, StringRef place, const Shaped &row) {
               out.line(dialect, ".store ", argument(row).name, ", ", place);
             });
  ownBuffers.push_back(buffer);
  return add(buffer);
}

Item Program::fresh(const Shaped &type) {
  if (type.kind == Shaped::MemRef && plan.ownsBuffers && type.rank() <= 2 &&
      type.layout.empty())
    return allocate(type);
  bool canBeConstant = type.kind != Shaped::MemRef && !type.dynamic &&
                       !type.element.isComplex() &&
                       (!plan.isModel || volumeOf(type.shape) <= 300);
  bool isWeight = plan.isModel && type.kind == Shaped::Scalar;
  if (!canBeConstant || !choices.percent(isWeight ? 85 : plan.constantPercent))
    return argument(type);
  auto next = [&] { return literal(choices, type.element); };
  return constant(type, type.kind == Shaped::Scalar
                            ? next()
                            : denseOf(choices, type.shape, next));
}

Item Program::argument(const Shaped &type) {
  if (plan.isModel && type.kind == Shaped::Scalar) {
    Item box = argument({Shaped::Tensor, type.element});
    return {out.define("tensor.extract ", box.name, "[] : ", box.type.str()),
            type};
  }
  Item item{cat("%arg", parameters.size()), type};
  if (type.dynamic)
    for (int64_t extent : type.shape)
      inputs.shapes[parameters.size()].values.push_back(cat(extent));
  parameters.push_back(item);
  // A region's end forgets it, and another argument then takes its place.
  scope.push_back({item, true});
  return item;
}

Item Program::constant(const Shaped &type, StringRef value) {
  std::string spelled = type.str();
  if (plan.isTosa && type.kind == Shaped::Tensor)
    return {out.define("\"tosa.const\"() <{values = ", value, " : ", spelled,
                       "}> : () -> ", spelled),
            type};
  if (type.kind == Shaped::Scalar && type.element.isComplex())
    return {out.define("complex.constant [", value.trim("()").split(',').first,
                       " : f32, 0.0 : f32] : ", spelled),
            type};
  return {out.define("arith.constant ", value,
                     spelled == "i1" ? "" : " : " + spelled),
          type};
}

Item Program::splat(const Shaped &type, int64_t number) {
  std::string text = literalOf(type.element, number);
  return constant(type, type.kind == Shaped::Scalar ? text
                                                    : cat("dense<", text, '>'));
}

std::string Program::index(int64_t number) {
  return out.define("arith.constant ", number, " : index");
}

std::string Program::hidden(int64_t number) {
  if (plan.isModel) {
    for (const Item &parameter : parameters)
      for (auto [dim, extent] : llvm::enumerate(parameter.type.shape))
        if (extent == number && parameter.type.isDynamic(dim))
          return out.define("tensor.dim ", parameter.name, ", ", index(dim),
                            " : ", parameter.type.str());
    return index(number);
  }
  inputs.args[parameters.size()] = {{cat(number)}, /*isList=*/false};
  parameters.push_back(
      {cat("%arg", parameters.size()), {Shaped::Scalar, shaped::index}});
  return parameters.back().name;
}

std::string Program::upTo(int64_t highest) {
  if (plan.isModel || choices.percent(70))
    return index(choices.percent(40) ? 0 : choices.between(0, highest));
  std::string choice = cat("%arg", parameters.size());
  if (counters.empty() || choices.percent(30))
    parameters.push_back({choice, {Shaped::Scalar, shaped::index}});
  else
    choice = choices.pick(counters);
  return out.define("arith.remui ", choice, ", ", index(highest + 1),
                    " : index");
}

std::string Program::dynamicSizes(const Shaped &type) {
  llvm::SmallVector<std::string> sizes;
  for (auto [dim, extent] : llvm::enumerate(type.shape))
    if (type.isDynamic(dim))
      sizes.push_back(plan.isModel || choices.percent(70) ? hidden(extent)
                                                          : index(extent));
  return commas(sizes);
}

Item Program::mask(const Shape &shape) {
  Shaped type = vectorOf(boolean, shape);
  Shape bounds = shape.empty() ? Shape{1} : shape;
  if (choices.percent(25))
    return obtain(type);
  if (choices.percent(15))
    return constant(type, denseOf(choices, shape,
                                  [&] { return literal(choices, boolean); }));
  if (choices.percent(65)) {
    llvm::SmallVector<std::string> limits;
    for (int64_t extent : bounds)
      limits.push_back(choices.percent(25)   ? index(extent)
                       : choices.percent(90) ? upTo(extent + 1)
                                             : index(-1));
    return {
        out.define("vector.create_mask ", commas(limits), " : ", type.str()),
        type};
  }
  bool isEmpty = choices.percent(10);
  for (int64_t &bound : bounds)
    bound = isEmpty ? 0 : choices.between(1, bound);
  return {
      out.define("vector.constant_mask [", commas(bounds), "] : ", type.str()),
      type};
}

Item Program::add(Item item) {
  scope.push_back({item});
  return item;
}

void Program::within(llvm::function_ref<void()> body) {
  size_t outside = scope.size();
  ++depth;
  body();
  --depth;
  scope.resize(outside);
}

void Program::use(const Item &item) {
  for (Entry &entry : scope)
    entry.isUsed |= entry.item.name == item.name;
}

Case Program::finish() {
  for (const Item &buffer : ownBuffers)
    forEachRow(buffer,
               [&](StringRef dialect, StringRef place, const Shaped &row) {
                 define(row, dialect, ".load ", place);
               });
  Items results;
  // A view shows nothing that its buffer does not.
  for (const Entry &entry : scope)
    if (!entry.isUsed && entry.item.type.kind != Shaped::MemRef &&
        (!plan.isModel || entry.item.type.kind == Shaped::Tensor))
      results.push_back(entry.item);
  // An op may have taken the last value, and then come to nothing.
  if (plan.isModel && results.empty() && !scope.empty())
    results = {scope.back().item};
  out.line("func.return ", typed(results));
  llvm::SmallVector<std::string> declared;
  for (const Item &parameter : parameters)
    declared.push_back(cat(parameter.name, ": ", parameter.type.str()));
  Case generated;
  generated.program = cat(globals, "func.func @main(", commas(declared),
                          ") -> (", typesOf(results), ") {\n");
  std::string body = out.finish();
  for (StringRef line : llvm::split(StringRef(body).rtrim(), '\n'))
    appendAll(generated.program, "  ", line, '\n');
  generated.program += "}\n";
  generated.inputs = std::move(inputs);
  generated.inputs.entry = "main";
  return generated;
}

} // namespace phifuzz::gen::shaped
