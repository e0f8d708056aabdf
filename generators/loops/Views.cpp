#include "generators/loops/Statements.h"
#include "generators/loops/Subscripts.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <numeric>

using llvm::StringRef;

namespace phifuzz::gen::loops {
namespace {

/// Names the op of the same meaning in the dialect of `array`.
std::string opFor(const Array &array, StringRef name) {
  return cat(array.isTensor ? "tensor." : "memref.", name);
}

/// Puts the result of an op on `source` in scope. A tensor is a new value,
/// while a memref shares the memory.
void addView(Function &f, Array view, const Array &source) {
  if (view.isTensor) {
    f.markRead(source);
    view.isUnread = true;
  } else {
    view.root = source.root;
    f.traits.hasAliases = true;
  }
  f.add(std::move(view));
}

/// An array whose layout is known without its hidden extents.
std::optional<Array> findLaidOut(Function &f) {
  return f.find([](const Array &array) {
    return array.rank() > 0 && (array.isTensor || !array.hiddenDims);
  });
}

/// An array that can take any other shape of as many elements.
std::optional<Array> findContiguous(Function &f, size_t minRank) {
  return f.find([minRank](const Array &array) {
    return array.rank() >= minRank && array.strides.empty() &&
           !array.hiddenDims;
  });
}

/// `[[0], [1, 2]]`, where dimension `first` and the next form a group.
std::string reassociation(size_t expandedRank, size_t first) {
  std::vector<std::string> groups;
  for (size_t dim = 0; dim < expandedRank; ++dim)
    if (dim != first + 1)
      groups.push_back(dim == first ? cat('[', dim, ", ", dim + 1, ']')
                                    : cat('[', dim, ']'));
  return cat('[', llvm::join(groups, ", "), ']');
}

void emitSlice(Function &f) {
  std::optional<Array> whole = findLaidOut(f);
  StringRef op = whole && whole->isTensor ? "extract_slice" : "subview";
  if (!whole || !f.choices.take(opFor(*whole, op)))
    return;
  Slice slice = writeRandomSlice(f, *whole);
  f.out.line(slice.part.name, " = ", opFor(*whole, op), ' ', whole->name,
             slice.text, " : ", whole->type(), " to ", slice.part.type());
  addView(f, slice.part, *whole);
}

void emitCollapse(Function &f) {
  std::optional<Array> source = findContiguous(f, 2);
  if (!source || !f.choices.take(opFor(*source, "collapse_shape")))
    return;
  size_t first = f.choices.below(source->rank() - 1);
  Extents shape = source->shape;
  shape[first + 1] *= shape[first];
  shape.erase(shape.begin() + first);
  Array view = f.newArray(shape);
  f.out.line(view.name, " = ", opFor(view, "collapse_shape "), source->name,
             ' ', reassociation(source->rank(), first), " : ", source->type(),
             " into ", view.type());
  addView(f, view, *source);
}

void emitExpand(Function &f) {
  std::optional<Array> source = findContiguous(f, 1);
  if (!source || source->rank() > 2 ||
      !f.choices.take(opFor(*source, "expand_shape")))
    return;
  size_t first = f.choices.below(source->rank());
  Extents shape = source->shape;
  int64_t factor = std::gcd(shape[first], f.choices.between(2, 6));
  shape[first] /= factor;
  shape.insert(shape.begin() + first + f.choices.below(2), factor);
  Array view = f.newArray(shape);
  f.out.line(view.name, " = ", opFor(view, "expand_shape "), source->name, ' ',
             reassociation(view.rank(), first), " output_shape ",
             bracketed(shape), " : ", source->type(), " into ", view.type());
  addView(f, view, *source);
}

void emitCast(Function &f) {
  std::optional<Array> source =
      f.find([](const Array &array) { return array.rank() > 0; });
  if (!source || !f.choices.take(opFor(*source, "cast")))
    return;
  Array view = f.newArray(source->shape);
  view.strides = source->strides;
  view.offset = source->offset;
  view.hiddenDims = f.choices.below(1 << view.rank());
  f.out.line(view.name, " = ", opFor(view, "cast "), source->name, " : ",
             source->type(), " to ", view.type());
  addView(f, view, *source);
}

/// Leaves out the first dimension of one element, if another remains.
void dropUnitDim(Array &part) {
  auto unit = llvm::find(part.shape, 1);
  if (part.rank() < 2 || part.hiddenDims || unit == part.shape.end())
    return;
  if (!part.isTensor)
    part.strides.erase(part.strides.begin() + (unit - part.shape.begin()));
  part.shape.erase(unit);
}

} // namespace

Array emitUninitialised(Function &f, Extents shape) {
  Array array = f.newArray(std::move(shape));
  f.hideSomeDims(array);
  StringRef op = array.isTensor ? "tensor.empty" : "memref.alloc";
  StringRef other =
      array.isTensor ? "bufferization.alloc_tensor" : "memref.alloca";
  if (f.choices.percent(20) && f.choices.take(other))
    op = other;
  f.out.line(array.name, " = ", op, '(', f.writeHiddenExtents(array),
             ") : ", array.type());
  return array;
}

Slice writeRandomSlice(Function &f, const Array &whole) {
  Array part = f.newArray(whole.shape);
  f.hideSomeDims(part);
  part.offset = whole.offset;
  Extents wholeStrides = whole.actualStrides();
  Extents steps;
  std::vector<std::string> offsets, sizes;
  for (auto [dim, extent] : llvm::enumerate(whole.shape)) {
    int64_t step = f.choices.pick({1, 1, 1, 2, 3});
    int64_t most = (extent - 1) / step + 1;
    int64_t size = f.choices.percent(40) ? most : f.choices.between(1, most);
    Index offset = randomSubscript(f, extent - (size - 1) * step);
    offsets.push_back(offset.isConstant() ? offset.text
                                          : f.materialize(offset));
    sizes.push_back(part.hides(dim) ? f.writeOpaque(size) : cat(size));
    steps.push_back(step);
    part.shape[dim] = size;
    if (whole.isTensor)
      continue;
    part.strides.push_back(wholeStrides[dim] * step);
    if (part.offset && offset.isConstant())
      *part.offset += offset.low * wholeStrides[dim];
    else
      part.offset.reset();
  }
  if (f.choices.percent(50))
    dropUnitDim(part);
  return {cat('[', llvm::join(offsets, ", "), "] [", llvm::join(sizes, ", "),
              "] ", bracketed(steps)),
          part};
}

void emitView(Function &f) {
  static constexpr Statement views[] = {
      {"", 5, emitSlice},
      {"", 2, emitCollapse},
      {"", 2, emitExpand},
      {"", 1, emitCast, isNotLowered},
  };
  emitOneOf(f, views);
}

} // namespace phifuzz::gen::loops
