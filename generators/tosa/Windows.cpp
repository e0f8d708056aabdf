// The products, convolutions, poolings and resizes of tosa.

#include "generators/tosa/Tosa.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::gen::tosa {
namespace {

using namespace shaped;
using enum Shaped::Kind;

std::string array(StringRef name, ArrayRef<int64_t> numbers) {
  return cat(name, " = array<i64: ", commas(numbers), '>');
}

/// Floats stay as they are, and integers are sums of bytes.
Element drawInput(Program &p) {
  Element element = p.drawElement();
  return element.isFloat() ? element : byte;
}

Element sumOf(Element element) { return element.isFloat() ? element : word; }
StringRef accumulatorOf(Element element) {
  return element.isFloat() ? "f32" : "i32";
}

/// Only a batch is dynamic, as in models.
Shaped batched(Program &p, Element element, Shape shape) {
  return {Tensor, element, std::move(shape),
          p.choices.percent(p.plan.dynamicPercent)};
}

/// The spatial dimensions of a window that fits its padded input exactly.
struct Window {
  Window(Program &p, size_t rank, bool dilates) {
    Choices &choices = p.choices;
    while (kernel.size() < rank) {
      int64_t size = choices.between(1, 3), stride = choices.pick({1, 1, 2}),
              dilation = dilates ? choices.pick({1, 1, 2}) : 1;
      int64_t before = choices.below(size), after = choices.below(size),
              outputs = choices.between(1, rank > 2 ? 2 : 3);
      int64_t extent =
          (outputs - 1) * stride + (size - 1) * dilation + 1 - before - after;
      if (extent < 1)
        continue;
      kernel.push_back(size);
      strides.push_back(stride);
      dilations.push_back(dilation);
      padding.append({before, after});
      input.push_back(extent);
      output.push_back(outputs);
    }
  }

  Shape kernel, strides, dilations, padding, input, output;
};

Shape between(int64_t first, Shape middle, int64_t last) {
  middle.insert(middle.begin(), first);
  middle.push_back(last);
  return middle;
}

/// The input of a window, at times the result of a `pad` that may fold into it.
Item drawImage(Program &p, const Shaped &type) {
  if (type.shape[1] < 2 || p.choices.percent(70))
    return p.obtain(type);
  Shaped smaller = type;
  --smaller.shape[1];
  Shape amounts(2 * type.rank());
  amounts[p.choices.between(2, 3)] = 1;
  Item padded = applyWithShapes(
      p, "pad",
      {p.obtain(smaller), one(p, type.element, p.choices.pick({0, 0, -128}))},
      amounts, type);
  p.use(padded);
  return padded;
}

void writeConvolution(Program &p) {
  Choices &choices = p.choices;
  StringRef name =
      choices.pick({"conv2d", "conv2d", "depthwise_conv2d", "depthwise_conv2d",
                    "transpose_conv2d", "conv3d"});
  Window window(p, name == "conv3d" ? 3 : 2, name != "transpose_conv2d");
  Element element = drawInput(p);
  int64_t batch = choices.between(1, 2), channels = choices.between(1, 2),
          filters = choices.between(1, 2);
  Shape weights = between(filters, window.kernel, channels);
  std::string attributes = cat(array("pad", window.padding), ", ",
                               array("dilation", window.dilations));
  if (name == "depthwise_conv2d") {
    weights = {window.kernel[0], window.kernel[1], channels, filters};
    filters *= channels;
  } else if (name == "transpose_conv2d") {
    std::swap(window.input, window.output);
    for (int64_t &amount : window.padding)
      amount = -amount;
    attributes = array("out_pad", window.padding);
  }
  Shaped image = batched(p, element, between(batch, window.input, channels));
  Items operands = {drawImage(p, image), p.obtain({Tensor, element, weights}),
                    p.obtain({Tensor,
                              sumOf(element),
                              {choices.pick({filters, filters, int64_t{1}})}}),
                    zeroPoint(p, element), zeroPoint(p, element)};
  apply(p, name, operands,
        {Tensor, sumOf(element), between(batch, window.output, filters),
         image.dynamic},
        cat(attributes, ", ", array("stride", window.strides),
            ", acc_type = ", accumulatorOf(element),
            choices.pick({"", ", local_bound = true"})));
}

void writePooling(Program &p) {
  Window window(p, 2, false);
  Element element = p.drawElement();
  if (element == boolean || element == word)
    element = byte;
  int64_t batch = p.choices.between(1, 2), channels = p.choices.between(1, 2);
  Shaped image = batched(p, element, between(batch, window.input, channels)),
         result = image;
  result.shape = between(batch, window.output, channels);
  Item x = drawImage(p, image);
  std::string attributes =
      cat(array("kernel", window.kernel), ", ", array("stride", window.strides),
          ", ", array("pad", window.padding));
  if (p.choices.percent(50)) {
    apply(p, "avg_pool2d", {x, zeroPoint(p, element), zeroPoint(p, element)},
          result, cat(attributes, ", acc_type = ", accumulatorOf(element)));
    return;
  }
  StringRef mode = drawNanMode(p);
  apply(p, "max_pool2d", x, result,
        cat(attributes, mode.empty() ? "" : ", ", mode));
}

void writeMatmul(Program &p) {
  Element element = drawInput(p);
  Shaped space = p.loosened({Tensor,
                             element,
                             {p.choices.between(1, 2), p.drawExtent(),
                              p.drawExtent(), p.drawExtent()}});
  apply(p, "matmul",
        {p.obtain(space.select({0, 1, 3})), p.obtain(space.select({0, 3, 2})),
         zeroPoint(p, element), zeroPoint(p, element)},
        space.select({0, 1, 2}).of(sumOf(element)));
}

void writeResize(Program &p) {
  Choices &choices = p.choices;
  Element element = drawInput(p);
  Shape scale, offset, border, input, output;
  while (input.size() < 2) {
    int64_t extent = choices.between(1, 3), up = choices.between(1, 4),
            down = choices.between(1, 3);
    int64_t start = choices.between(-up, 1), size = choices.between(1, 4);
    int64_t edge = (size - 1) * down - (extent - 1) * up + start;
    if (edge >= up || edge < -up)
      continue;
    scale.append({up, down});
    offset.push_back(start);
    border.push_back(edge);
    input.push_back(extent);
    output.push_back(size);
  }
  int64_t channels = choices.between(1, 2);
  bool isBilinear = choices.percent(50);
  Shaped image = batched(p, element, between(1, input, channels));
  applyWithShapes(p, "resize", p.obtain(image), {scale, offset, border},
                  {Tensor, isBilinear ? sumOf(element) : element,
                   between(1, output, channels), image.dynamic},
                  isBilinear ? "mode = BILINEAR" : "mode = NEAREST_NEIGHBOR");
}

void writeFourier(Program &p) {
  Shaped type =
             batched(p, single,
                     {1, p.choices.pick({1, 2, 4}), p.choices.pick({1, 2, 4})}),
         result = type;
  Items operands = {p.obtain(type)};
  StringRef attributes =
      p.choices.pick({"", "inverse = true", "inverse = false"});
  if (attributes.empty())
    result.shape[2] = type.shape[2] / 2 + 1;
  else
    operands.push_back(p.obtain(type));
  Items parts = {p.add({p.out.value(), result}),
                 p.add({p.out.value(), result})};
  p.out.line(namesOf(parts),
             attributes.empty() ? " = tosa.rfft2d " : " = tosa.fft2d ",
             namesOf(operands), " {", attributes, "} : (", typesOf(operands),
             ") -> (", typesOf(parts), ')');
}

} // namespace

Statements windowStatements() {
  return {{"tosa.avg_pool2d", 6, writePooling},
          {"tosa.conv2d", 8, writeConvolution},
          {"tosa.fft2d", 1, writeFourier},
          {"tosa.matmul", 3, writeMatmul},
          {"tosa.resize", 3, writeResize}};
}

} // namespace phifuzz::gen::tosa
