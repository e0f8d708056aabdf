#include "generators/shaped/Shaped.h"

#include "generators/Writer.h"
#include "generators/common/Literals.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

namespace phifuzz::gen::shaped {

unsigned Element::width() const {
  unsigned bits = 64;
  name.drop_until(llvm::isDigit).consumeInteger(10, bits);
  return bits;
}

Shape Shaped::stated() const {
  if (!layout.empty())
    return layout;
  Shape implied(rank() + 1, 0);
  int64_t stride = 1;
  for (size_t dim = rank(); dim-- > 0;) {
    implied[dim + 1] = stride;
    stride = stride == open || isDynamic(dim) ? open : stride * shape[dim];
  }
  return implied;
}

Shaped Shaped::of(Element other) const {
  Shaped type = *this;
  type.element = other;
  return type;
}

Shaped Shaped::select(ArrayRef<int64_t> dims) const {
  Shaped type = with({});
  for (int64_t dim : dims) {
    type.dynamic |= isDynamic(dim) << type.rank();
    type.shape.push_back(shape[dim]);
  }
  return type;
}

static std::string spell(int64_t number) {
  return number == open ? "?" : cat(number);
}

std::string Shaped::str() const {
  if (kind == Scalar)
    return element.name.str();
  std::string text = kind == Vector   ? "vector<"
                     : kind == Tensor ? "tensor<"
                                      : "memref<";
  for (auto [dim, extent] : llvm::enumerate(shape))
    appendAll(text, spell(isDynamic(dim) ? open : extent), 'x');
  text += element.name;
  if (!layout.empty())
    appendAll(
        text, ", strided<[",
        llvm::join(llvm::map_range(llvm::drop_begin(layout), spell), ", "),
        "], offset: ", spell(layout[0]), '>');
  return text + '>';
}

int64_t volumeOf(ArrayRef<int64_t> shape) { return llvm::product_of(shape); }

std::string commas(ArrayRef<int64_t> numbers) {
  return llvm::join(llvm::map_range(numbers, [](int64_t n) { return cat(n); }),
                    ", ");
}

std::string commas(ArrayRef<std::string> texts) {
  return llvm::join(texts, ", ");
}

Shape iota(size_t count) {
  return llvm::to_vector<4>(llvm::seq<int64_t>(count));
}

Shape permutation(Choices &choices, size_t count) {
  Shape order = iota(count);
  choices.shuffle(order);
  return order;
}

Shape subset(Choices &choices, size_t count) {
  Shape some;
  for (int64_t dim : iota(count))
    if (choices.percent(50))
      some.push_back(dim);
  return some;
}

std::string mapOf(size_t dims, ArrayRef<std::string> results) {
  llvm::SmallVector<std::string> names;
  for (int64_t dim : iota(dims))
    names.push_back(cat('d', dim));
  return cat("affine_map<(", commas(names), ") -> (", commas(results), ")>");
}

std::string mapOf(size_t dims, ArrayRef<int64_t> results) {
  llvm::SmallVector<std::string> texts;
  for (int64_t dim : results)
    texts.push_back(dim == open ? "0" : cat('d', dim));
  return mapOf(dims, texts);
}

Shape refactor(Choices &choices, int64_t volume, size_t rank) {
  Shape shape(std::max<size_t>(rank, volume > 1), 1);
  for (int64_t factor = 2; volume > 1; ++factor)
    for (; volume % factor == 0; volume /= factor)
      shape[choices.below(shape.size())] *= factor;
  return shape;
}

std::string literalOf(Element element, int64_t number) {
  if (element.isComplex())
    return cat('(', number, ".0, 0.0)");
  if (element.isFloat())
    return cat(number, ".0");
  if (element.name.starts_with("u"))
    return cat(number & 0xff);
  return integerLiteral({Type::Integer, std::min(element.width(), 64U)},
                        number);
}

std::string literal(Choices &choices, Element element) {
  if (element.isComplex()) {
    std::string real = literal(choices, single);
    return cat('(', real, ", ", literal(choices, single), ')');
  }
  if (element.isIndex())
    return cat(choices.between(-1, 5));
  if (element.isInteger())
    return literalOf(element,
                     randomInteger(choices, {Type::Integer, element.width()}));
  if (element.name == "f8E8M0FNU")
    return choices.pick({"1.0", "0.5", "4.0"});
  if (element.width() < 16 || element.name == "bf16")
    return choices.pick({"0.0", "1.0", "-1.0", "0.5", "2.0", "-1.5", "3.0"});
  return randomLiteral(choices, {Type::Float, element.width()});
}

static std::string nested(ArrayRef<int64_t> shape,
                          llvm::function_ref<std::string()> next) {
  if (shape.empty())
    return next();
  std::vector<std::string> rows(shape.front());
  for (std::string &row : rows)
    row = nested(shape.drop_front(), next);
  return cat('[', commas(rows), ']');
}

std::string denseOf(Choices &choices, ArrayRef<int64_t> shape,
                    llvm::function_ref<std::string()> next) {
  bool isSplat = volumeOf(shape) > 64 || choices.percent(45);
  return cat("dense<", isSplat ? next() : nested(shape, next), '>');
}

} // namespace phifuzz::gen::shaped
