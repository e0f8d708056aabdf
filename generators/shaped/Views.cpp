// The slices and reshapes that tensors and memrefs have in common.

#include "generators/shaped/Statements.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::gen::shaped {

static StringRef dialectOf(Shaped::Kind kind) {
  return kind == Shaped::Tensor ? "tensor." : "memref.";
}

static int64_t times(int64_t a, int64_t b) {
  return a == 0 || b == 0 ? 0 : a == open || b == open ? open : a * b;
}

Slice drawSlice(Program &p, const Shaped &whole) {
  Choices &choices = p.choices;
  std::array<std::vector<std::string>, 3> lists;
  // Gives the number as the type will state it.
  auto write = [&](size_t list, int64_t number) {
    bool isOpen = choices.percent(p.plan.dynamicPercent / (list == 2 ? 3 : 1));
    lists[list].push_back(!isOpen               ? cat(number)
                          : choices.percent(50) ? p.hidden(number)
                                                : p.index(number));
    return isOpen ? open : number;
  };
  Shaped part = whole.with({});
  Shape stated = whole.stated();
  part.layout = {stated[0]};
  for (auto [extent, stride] :
       llvm::zip(whole.shape, llvm::drop_begin(stated))) {
    int64_t step = choices.percent(15) ? choices.between(2, 3) : 1;
    int64_t most = (extent - 1) / step + 1;
    int64_t size = choices.percent(35) ? most : choices.between(1, most);
    int64_t moved = times(
        write(0, choices.between(0, extent - 1 - (size - 1) * step)), stride);
    part.layout[0] =
        moved == open || part.layout[0] == open ? open : part.layout[0] + moved;
    int64_t statedSize = write(1, size), statedStep = write(2, step);
    if (statedSize == 1 && choices.percent(40))
      continue;
    part.dynamic |= (statedSize == open) << part.rank();
    part.shape.push_back(size);
    part.layout.push_back(times(stride, statedStep));
  }
  if (whole.kind == Shaped::Tensor)
    part.layout.clear();
  return {cat('[', commas(lists[0]), "] [", commas(lists[1]), "] [",
              commas(lists[2]), ']'),
          part};
}

void writeExpand(Program &p, Shaped::Kind kind) {
  Item from = p.source(kind, 0, 3);
  Shaped type = from.type.with({});
  Shape stated = from.type.stated();
  Shape layout = {stated[0]};
  std::vector<std::string> groups, sizes;
  for (auto [dim, extent] : llvm::enumerate(from.type.shape)) {
    Shape factors = refactor(
        p.choices, extent, type.rank() > 2 ? 1 : p.choices.pick({1, 2, 2, 3}));
    size_t openOne =
        from.type.isDynamic(dim) ? p.choices.below(factors.size()) : SIZE_MAX;
    Shape group;
    for (auto [i, factor] : llvm::enumerate(factors)) {
      group.push_back(type.rank());
      type.dynamic |= (i == openOne) << type.rank();
      type.shape.push_back(factor);
      sizes.push_back(i == openOne ? p.hidden(factor) : cat(factor));
      layout.push_back(
          times(stated[dim + 1],
                openOne > i && openOne != SIZE_MAX
                    ? open
                    : volumeOf(ArrayRef(factors).drop_front(i + 1))));
    }
    groups.push_back(cat('[', commas(group), ']'));
  }
  if (groups.empty()) {
    type.shape = {1};
    layout.push_back(1);
    sizes = {"1"};
  }
  // This one layout counts as the identity.
  if (!from.type.layout.empty() && stated != Shape{0, 1})
    type.layout = layout;
  p.define(type, dialectOf(kind), "expand_shape ", from.name, " [",
           commas(groups), "] output_shape [", commas(sizes),
           "] : ", from.type.str(), " into ", type.str());
}

void writeCollapse(Program &p, Shaped::Kind kind) {
  Item from = p.source(kind, 1, 5);
  if (!from.type.layout.empty())
    return;
  Shaped type = from.type.with({});
  std::vector<Shape> groups;
  for (auto [dim, extent] : llvm::enumerate(from.type.shape)) {
    if (dim == 0 || p.choices.percent(35)) {
      groups.emplace_back();
      type.shape.push_back(1);
    }
    groups.back().push_back(dim);
    type.shape.back() *= extent;
    type.dynamic |= from.type.isDynamic(dim) << (type.rank() - 1);
  }
  if (volumeOf(type.shape) == 1 && !type.dynamic && p.choices.percent(50)) {
    groups.clear();
    type.shape.clear();
  }
  llvm::SmallVector<std::string> texts;
  for (const Shape &group : groups)
    texts.push_back(cat('[', commas(group), ']'));
  p.define(type, dialectOf(kind), "collapse_shape ", from.name, " [",
           commas(texts), "] : ", from.type.str(), " into ", type.str());
}

void writeCast(Program &p, Shaped::Kind kind) {
  Item from = p.source(kind);
  Shaped type = from.type;
  type.dynamic = p.choices.below(1 << type.rank());
  if (kind == Shaped::MemRef && p.choices.percent(40)) {
    type.layout = from.type.stated();
    for (int64_t &number : type.layout)
      number = p.choices.percent(50) ? open : number;
  }
  p.define(type, dialectOf(kind), "cast ", from.typed(), " to ", type.str());
}

} // namespace phifuzz::gen::shaped
