#include "generators/loops/Array.h"

#include "generators/Writer.h"

#include <numeric>

namespace phifuzz::gen::loops {

int64_t product(llvm::ArrayRef<int64_t> numbers) {
  return std::accumulate(numbers.begin(), numbers.end(), int64_t{1},
                         std::multiplies<>());
}

std::string bracketed(llvm::ArrayRef<int64_t> numbers) {
  std::string text;
  for (int64_t number : numbers)
    text += cat(text.empty() ? "" : ", ", number);
  return cat('[', text, ']');
}

Extents Array::actualStrides() const {
  if (!strides.empty())
    return strides;
  Extents contiguous;
  for (size_t dim = 0; dim < rank(); ++dim)
    contiguous.push_back(product(llvm::ArrayRef(shape).drop_front(dim + 1)));
  return contiguous;
}

std::string Array::type() const {
  std::string text = isTensor ? "tensor<" : "memref<";
  for (size_t dim = 0; dim < rank(); ++dim)
    text += hides(dim) ? "?x" : cat(shape[dim], 'x');
  text += element.str();
  if (!strides.empty())
    text += cat(", strided<", bracketed(strides),
                ", offset: ", offset ? cat(*offset) : "?", '>');
  return text + '>';
}

std::string typedList(llvm::ArrayRef<Array> arrays) {
  std::string names;
  std::string types;
  for (const Array &array : arrays) {
    const char *separator = names.empty() ? "" : ", ";
    names += cat(separator, array.name);
    types += cat(separator, array.type());
  }
  return cat(names, " : ", types);
}

} // namespace phifuzz::gen::loops
