// The ops that move a window over images: convolutions and poolings.
// An image's dimensions are the batch, those of space, and the channel.

#include "oracles/reference/tosa/DotProduct.h"

using namespace mlir;

namespace phifuzz::reference::tosa {
namespace {

constexpr StringLiteral badWindow = "a window that does not fit its image";

/// Which positions of the input an output's window covers.
class Window {
public:
  Window(Decoder &d, Operation *op, ArrayRef<Reg> kernel);

  /// The shape of the result.
  Regs sizes(Reg channels) const {
    Regs all = {input.sizes.front()};
    all.append(extents);
    all.push_back(channels);
    return all;
  }

  /// For each position of the kernel, gives it, the input's position in the
  /// first channel, and whether that exists.
  void forEach(ArrayRef<Reg> output,
               function_ref<void(ArrayRef<Reg>, Regs, Reg)> body) const;

  MemRef input;

private:
  Reg extentOf(unsigned axis) const;

  Decoder &d;
  Regs kernel;
  bool isTransposed;
  /// Before and after each axis.
  ArrayRef<int64_t> pads;
  ArrayRef<int64_t> strides;
  SmallVector<int64_t> dilations;
  Regs extents;
};

Window::Window(Decoder &d, Operation *op, ArrayRef<Reg> kernel)
    : input(d.memref(op->getOperand(0))), d(d), kernel(kernel),
      isTransposed(op->hasAttr("out_pad")),
      pads(numbersOf(op, isTransposed ? "out_pad" : "pad")),
      strides(numbersOf(op, "stride")), dilations(numbersOf(op, "dilation")) {
  dilations.resize(kernel.size(), 1);
  bool isPooling = op->hasAttr("kernel");
  for (unsigned axis = 0; axis < kernel.size(); ++axis) {
    for (Reg size :
         {kernel[axis], d.index(strides[axis]), d.index(dilations[axis])})
      require(d, Op::GtS, size, 0, badWindow);
    for (int64_t pad : pads.slice(2 * size_t(axis), 2)) {
      if (!isTransposed)
        require(d, Op::GeS, d.index(pad), 0, badWindow);
      if (isTransposed || isPooling)
        require(d, Op::GtS, kernel[axis], isPooling ? pad : -pad, badWindow);
    }
    extents.push_back(extentOf(axis));
    require(d, Op::GtS, extents.back(), 0, badWindow);
  }
}

Reg Window::extentOf(unsigned axis) const {
  Builder &b = d.builder();
  Reg stride = d.index(strides[axis]), one = d.index(1);
  Reg last = b.emit(Op::Sub, {input.sizes[axis + 1], one});
  Reg padding = b.add(d.index(pads[2 * size_t(axis)]),
                      d.index(pads[2 * size_t(axis) + 1]));
  if (isTransposed)
    return b.add(b.add(b.mul(last, stride), padding), kernel[axis]);
  Reg reach =
      b.mul(b.emit(Op::Sub, {kernel[axis], one}), d.index(dilations[axis]));
  Reg travel = b.emit(Op::Sub, {b.add(last, padding), reach});
  require(d, Op::Eq, b.emit(Op::RemS, {travel, stride}), 0, badWindow);
  return b.add(b.emit(Op::DivS, {travel, stride}), one);
}

void Window::forEach(ArrayRef<Reg> output,
                     function_ref<void(ArrayRef<Reg>, Regs, Reg)> body) const {
  Builder &b = d.builder();
  d.forEachIndex(kernel, [&](ArrayRef<Reg> offsets) {
    Regs position = {output.front()};
    Reg exists = b.constant(machine::Type::boolean(), 1);
    for (auto [axis, offset] : llvm::enumerate(offsets)) {
      Reg stride = d.index(strides[axis]), pad = d.index(-pads[2 * axis]);
      Reg i = output[axis + 1];
      if (isTransposed) {
        i = b.emit(Op::Sub, {b.add(i, pad), offset});
        Reg rest = b.emit(Op::RemS, {i, stride});
        exists = b.emit(Op::And, {exists, b.emit(Op::Eq, {rest, d.index(0)})});
        i = b.emit(Op::DivS, {i, stride});
      } else {
        i = b.add(b.add(b.mul(i, stride), pad),
                  b.mul(offset, d.index(dilations[axis])));
      }
      exists = b.emit(Op::And,
                      {exists, b.emit(Op::LtU, {i, input.sizes[axis + 1]})});
      position.push_back(i);
    }
    position.push_back(d.index(0));
    body(offsets, position, exists);
  });
}

machine::Type accumulatorOf(Decoder &d, Operation *op) {
  return d.scalarType(op->getAttrOfType<TypeAttr>("acc_type").getValue());
}

//===----------------------------------------------------------------------===//
// Convolutions
//===----------------------------------------------------------------------===//

/// Weights are indexed by the output's channel, the kernel and the input's
/// channel. Depthwise, it is the kernel, the input's channel and its copy.
template <bool IsDepthwise>
void decodeConvolution(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  MemRef weights = d.memref(op->getOperand(1));
  ArrayRef<Reg> shape = weights.sizes;
  Window window(d, op, shape.slice(IsDepthwise ? 0 : 1, shape.size() - 2));
  const MemRef &input = window.input;
  Reg depth = input.sizes.back();
  requireSameExtent(d, depth, IsDepthwise ? shape[2] : shape.back());
  Reg channels = IsDepthwise ? b.mul(depth, shape[3]) : shape.front();
  MemRef biases = broadcast(d, d.memref(op->getOperand(2)), channels);
  Reg inputPoint = zeroPoint(d, op->getOperand(3));
  Reg weightPoint = zeroPoint(d, op->getOperand(4));
  machine::Type accumulator = accumulatorOf(d, op);
  // Without `local_bound`, a fast algorithm may mix in any other element.
  std::optional<Reg> magnitude;
  if (accumulator.isFloat() && !isSet(op, "local_bound"))
    magnitude = greatestMagnitude(d, input);

  // A transposed one may pad its weights with zeros, which an infinite input
  // shows in outputs that do not depend on it.
  Reg isDecided = b.constant(machine::Type::boolean(), 1);
  if (accumulator.isFloat() && op->hasAttr("out_pad"))
    isDecided = b.emit(Op::IsFinite, greatestMagnitude(d, input));

  generate(d, op, window.sizes(channels), [&](ArrayRef<Reg> output) {
    Reg channel = output.back();
    DotProduct dot(d, accumulator);
    window.forEach(output, [&](ArrayRef<Reg> offsets, Regs from, Reg exists) {
      auto addTerm = [&](ArrayRef<Reg> at) {
        Reg y = dot.factor(elementAt(d, weights, at), weightPoint);
        auto inside = [&] {
          dot.add(dot.factor(elementAt(d, input, from), inputPoint), y,
                  magnitude);
          return Regs();
        };
        // The padding may be multiplied or not, which an infinite weight shows.
        auto outside = [&] {
          if (accumulator.isFloat())
            dot.add(b.constant(y.type, 0),
                    decidedIf(b, b.emit(Op::IsFinite, y), y));
          return Regs();
        };
        b.ifElse(exists, inside, outside);
      };
      if (IsDepthwise) {
        from.back() = b.emit(Op::DivU, {channel, shape[3]});
        return addTerm({offsets[0], offsets[1], from.back(),
                        b.emit(Op::RemU, {channel, shape[3]})});
      }
      d.forEachIndex(depth, [&](ArrayRef<Reg> layer) {
        Regs at = {channel};
        llvm::append_range(at, offsets);
        at.push_back(layer[0]);
        from.back() = layer[0];
        addTerm(at);
      });
    });
    return decidedIf(
        b, isDecided,
        dot.result(resultType(d, op), elementAt(d, biases, channel)));
  });
}

//===----------------------------------------------------------------------===//
// Poolings
//===----------------------------------------------------------------------===//

Window poolingWindow(Decoder &d, Operation *op) {
  return {d, op, d.mixed(numbersOf(op, "kernel"), {})};
}

/// Gives each element of an output's window. Padding has none.
void forEachPooled(Decoder &d, const Window &window, ArrayRef<Reg> output,
                   function_ref<void(Reg)> body) {
  window.forEach(output, [&](ArrayRef<Reg>, Regs from, Reg exists) {
    from.back() = output.back();
    d.builder().ifThen(exists, [&] { body(elementAt(d, window.input, from)); });
  });
}

void decodeMaxPool(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  Window window = poolingWindow(d, op);
  Extremum maximum(d, op, /*isMaximum=*/true);
  Regs sizes = window.sizes(window.input.sizes.back());
  generate(d, op, sizes, [&](ArrayRef<Reg> output) {
    Reg best = b.variable(maximum.neutral().type);
    b.move(best, maximum.neutral());
    forEachPooled(d, window, output,
                  [&](Reg x) { b.move(best, maximum.of(best, x)); });
    return best;
  });
}

/// Multiplies by a reciprocal of 31 bits, which is a little too large.
Reg divideByScaling(Decoder &d, Reg sum, Reg count) {
  Builder &b = d.builder();
  count = resize(d, count, i64);
  Reg zeros = b.emit(Op::LeadingZeros, b.add(count, b.constant(i64, -1)));
  Reg digits = b.emit(Op::Sub, {b.constant(i64, 64), zeros});
  Reg numerator = b.emit(Op::Shl, {b.constant(i64, (1 << 30) + 1), digits});
  return scale32(d, sum, b.emit(Op::DivU, {numerator, count}),
                 b.add(digits, b.constant(i64, 30)));
}

void decodeAveragePool(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  Window window = poolingWindow(d, op);
  Reg before = zeroPoint(d, op->getOperand(1));
  Reg after = zeroPoint(d, op->getOperand(2));
  machine::Type type = resultType(d, op);
  Regs sizes = window.sizes(window.input.sizes.back());
  generate(d, op, sizes, [&](ArrayRef<Reg> output) {
    DotProduct dot(d, accumulatorOf(d, op));
    Reg count = b.variable(d.indexType());
    b.move(count, d.index(0));
    forEachPooled(d, window, output, [&](Reg x) {
      dot.add(dot.factor(x, before));
      b.move(count, b.add(count, d.index(1)));
    });
    if (type.isFloat())
      return dot.mean(type, count);
    Reg mean = divideByScaling(d, dot.result(i32), count);
    return saturate(d, checked(d, Op::Add, {mean, resize(d, after, i32)}),
                    type);
  });
}

} // namespace

void addWindowRules(Rules &rules) {
  for (StringRef name : {"conv2d", "conv3d", "transpose_conv2d"})
    addRule(rules, name, Numbers, decodeConvolution<false>);
  addRule(rules, "depthwise_conv2d", Numbers, decodeConvolution<true>);
  addRule(rules, "max_pool2d", Numbers, decodeMaxPool);
  addRule(rules, "avg_pool2d", Numbers, decodeAveragePool);
}

} // namespace phifuzz::reference::tosa
