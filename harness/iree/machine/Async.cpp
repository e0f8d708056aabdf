// The host's ops on resources that have sizes, but no places yet.

#include "harness/iree/machine/Semantics.h"

using namespace mlir;

namespace phifuzz::iree {
namespace {

Reg fromEnd(Decoder &d, Operation *op, unsigned distance) {
  return d.reg(op->getOperand(op->getNumOperands() - 1 - distance));
}

Reg copyOf(Decoder &d, Reg start, Reg bytes) {
  Reg made = allocateBuffer(d, bytes);
  d.builder().copy(made, start, bytes);
  return made;
}

/// The memory in which an op leaves a new value of `resource`.
Reg changed(Decoder &d, const Semantics &semantics, Value resource) {
  Reg start = d.reg(resource);
  return semantics.changesInPlace
             ? start
             : copyOf(d, start, d.builder().bytesLeft(start).as(d.indexType()));
}

Type typeAt(Operation *op, StringRef name) {
  return op->getAttrOfType<TypeAttr>(name).getValue();
}

/// The tensor at `start`, whose extents are that segment of the op's operands.
MemRef encodedAt(Decoder &d, Reg start, Operation *op, StringRef encoding,
                 unsigned extents) {
  return rowsAt(d, start, typeAt(op, encoding), segment(op, extents));
}

void sizeOf(Decoder &d, Operation *op) {
  MemRef rows = rowsAt(d, {}, typeAt(op, "encoding"), op->getOperands());
  Reg bytes = d.index(d.bytesOf(rows.element));
  for (Reg size : rows.sizes)
    bytes = d.builder().mul(bytes, size);
  d.define(op, bytes);
}

void sliceTensor(Decoder &d, Operation *op) {
  MemRef whole = encodedAt(d, operandOf(d, op, 0), op, "source_encoding", 1);
  MemRef part =
      partOf(d, whole, d.regs(segment(op, 3)), d.regs(segment(op, 4)));
  Reg made = allocateBuffer(d, fromEnd(d, op, 0));
  d.copy(part, d.contiguous(made, part.element, part.sizes));
  d.define(op, made);
}

/// A dispatch of tensors is one of whole buffers.
void dispatch(Decoder &d, Operation *op, Semantics &semantics, bool hasRanges) {
  Export target(op, semantics.stage);
  if (!target.function)
    return d.unsupported(op);
  ValueRange operands = segment(op, 1), offsets = segment(op, 3);
  Regs values = llvm::map_to_vector<4>(
      operands, [&](Value operand) { return d.reg(operand); });
  Regs results, untied;
  auto tied = op->getAttrOfType<ArrayAttr>("tied_operands");
  for (auto [i, size] : llvm::enumerate(segment(op, hasRanges ? 6 : 4))) {
    int64_t place = tied ? cast<IntegerAttr>(tied[i]).getInt() : -1;
    results.push_back(
        place < 0 ? untied.emplace_back(allocateBuffer(d, d.reg(size)))
                  : values[place] = changed(d, semantics, operands[place]));
  }
  Arguments arguments = {.workload = d.regs(segment(op, 0))};
  for (Reg value : values)
    if (value.type != machine::Type::pointer())
      arguments.constants.push_back(value);
    else if (size_t i = arguments.pointers.size(); hasRanges)
      arguments.pointers.push_back(advance(d, value, d.reg(offsets[i])));
    else
      arguments.pointers.push_back(value);
  arguments.pointers.append(untied);
  launch(d, semantics, target, arguments);
  d.define(op, results);
}

void addTensorRules(Semantics &semantics) {
  Rules &rules = semantics.rules;
  rules.add("stream.tensor.sizeof", sizeOf);
  rules.add("stream.tensor.slice", sliceTensor);
  rules.add("stream.tensor.load", [](Decoder &d, Operation *op) {
    d.define(op,
             d.load(encodedAt(d, operandOf(d, op, 0), op, "source_encoding", 1),
                    d.regs(segment(op, 3))));
  });
  // Each of these gets the tensor that it changes.
  auto change = [&](StringRef name,
                    void (*edit)(Decoder &, Operation *, const MemRef &)) {
    rules.add(name, [&semantics, edit](Decoder &d, Operation *op) {
      Reg start = changed(d, semantics, op->getOperand(0));
      edit(d, op, encodedAt(d, start, op, "target_encoding", 1));
      d.define(op, start);
    });
  };
  change("stream.tensor.store",
         [](Decoder &d, Operation *op, const MemRef &whole) {
           d.store(fromEnd(d, op, 0), whole, d.regs(segment(op, 3)));
         });
  change("stream.tensor.fill",
         [](Decoder &d, Operation *op, const MemRef &whole) {
           MemRef part =
               partOf(d, whole, d.regs(segment(op, 3)), d.regs(segment(op, 4)));
           d.forEachIndex(part.sizes, [&](ArrayRef<Reg> at) {
             // The pattern may be narrower than an element.
             fillBuffer(d, d.address(part, at),
                        d.index(d.bytesOf(part.element)), fromEnd(d, op, 0));
           });
         });
  change("stream.tensor.update",
         [](Decoder &d, Operation *op, const MemRef &whole) {
           MemRef part = encodedAt(d, d.reg(segment(op, 4).front()), op,
                                   "update_encoding", 5);
           d.copy(part, partOf(d, whole, d.regs(segment(op, 3)), part.sizes));
         });
  rules.add("stream.tensor.dispatch", [&](Decoder &d, Operation *op) {
    dispatch(d, op, semantics, /*hasRanges=*/false);
  });
}

} // namespace

void addAsyncRules(Semantics &semantics) {
  Rules &rules = semantics.rules;
  addTensorRules(semantics);
  auto add = [&](std::initializer_list<StringRef> names,
                 const Rules::Rule &rule) {
    for (StringRef name : names)
      rules.add(("stream." + name).str(), rule);
  };
  add({"tensor.empty", "async.alloca"}, [](Decoder &d, Operation *op) {
    d.define(op, allocateBuffer(d, fromEnd(d, op, 0)));
  });
  add({"tensor.constant", "async.constant"}, [](Decoder &d, Operation *op) {
    d.define(op, constantBuffer(d, op->getAttr("value")));
  });
  add({"tensor.splat", "async.splat"}, [](Decoder &d, Operation *op) {
    Reg bytes = fromEnd(d, op, 0), made = allocateBuffer(d, bytes);
    // One may begin with a timepoint, which has no register.
    fillBuffer(d, made, bytes, d.regs(op->getOperands()).front());
    d.define(op, made);
  });
  add({"tensor.clone", "async.clone", "async.transfer"},
      [](Decoder &d, Operation *op) {
        d.define(op, copyOf(d, operandOf(d, op, 0), fromEnd(d, op, 0)));
      });
  add({"async.slice"}, [](Decoder &d, Operation *op) {
    d.define(op, copyOf(d, placeOf(d, op, 0, 2), fromEnd(d, op, 0)));
  });
  add({"resource.size"}, [](Decoder &d, Operation *op) {
    d.define(op, d.builder().bytesLeft(operandOf(d, op, 0)).as(d.indexType()));
  });
  rules.identity("stream.async.cast");
  rules.identity("stream.async.barrier");
  rules.add("stream.async.load", rules.ops.at("stream.resource.load"));
  add({"async.execute", "async.concurrent"}, [](Decoder &d, Operation *op) {
    d.define(op, d.inlineRegion(op->getRegion(0), d.regs(segment(op, 0))));
  });
  add({"async.dispatch"}, [&](Decoder &d, Operation *op) {
    dispatch(d, op, semantics, /*hasRanges=*/true);
  });

  // Each of these gets the place from which it changes its first operand.
  auto change = [&](StringRef name, void (*edit)(Decoder &, Operation *, Reg)) {
    add({name}, [&semantics, edit](Decoder &d, Operation *op) {
      Reg start = changed(d, semantics, op->getOperand(0));
      edit(d, op, advance(d, start, operandOf(d, op, 2)));
      d.define(op, start);
    });
  };
  change("async.store", [](Decoder &d, Operation *op, Reg at) {
    d.builder().store(fromEnd(d, op, 0), at);
  });
  change("async.fill", [](Decoder &d, Operation *op, Reg at) {
    fillBuffer(d, at, fromEnd(d, op, 1), fromEnd(d, op, 0));
  });
  change("async.update", [](Decoder &d, Operation *op, Reg at) {
    d.builder().copy(at, fromEnd(d, op, 1), fromEnd(d, op, 0));
  });
  change("async.copy", [](Decoder &d, Operation *op, Reg at) {
    d.builder().copy(at, placeOf(d, op, 4, 6), fromEnd(d, op, 0));
  });
}

} // namespace phifuzz::iree
