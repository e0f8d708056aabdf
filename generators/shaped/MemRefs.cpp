// The memref dialect.

#include "generators/shaped/Statements.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::gen::shaped {
namespace {

using enum Shaped::Kind;

void copy(Program &p, const Item &from, const Item &to) {
  p.out.line("memref.copy ", from.name, ", ", to.name, " : ", from.type.str(),
             " to ", to.type.str());
}

/// An argument that nothing else names, so that a copy overlaps with nothing.
Item separate(Program &p, const Shaped &like) {
  return p.argument(p.loosened(like.with(like.shape)));
}

void writeSubview(Program &p) {
  Item whole = p.source(MemRef, 1, 4);
  Slice slice = drawSlice(p, whole.type);
  p.define(slice.type, "memref.subview ", whole.name, slice.text, " : ",
           whole.type.str(), " to ", slice.type.str());
}

void writeTranspose(Program &p) {
  Item from = p.source(MemRef, 1);
  Shape order = permutation(p.choices, from.type.rank()),
        stated = from.type.stated();
  Shaped type = from.type.select(order);
  type.layout = {stated[0]};
  for (int64_t dim : order)
    type.layout.push_back(stated[dim + 1]);
  std::string map = mapOf(order.size(), order);
  p.define(type, "memref.transpose ", from.name, ' ',
           StringRef(map).split('<').second.drop_back(), " : ", from.type.str(),
           " to ", type.str());
}

void writeReinterpret(Program &p) {
  Item from = p.source(MemRef);
  if (!from.type.layout.empty())
    return;
  int64_t volume = volumeOf(from.type.shape),
          offset = p.choices.percent(50) ? 0 : p.choices.below(volume);
  Shaped type = from.type.with(
      refactor(p.choices, volume - offset, p.choices.between(0, 3)));
  Shape layout = type.stated();
  layout[0] = offset;
  type = p.loosened(type);
  llvm::SmallVector<std::string> sizes;
  for (auto [dim, extent] : llvm::enumerate(type.shape))
    sizes.push_back(type.isDynamic(dim) ? p.choices.percent(50)
                                              ? p.hidden(extent)
                                              : p.index(extent)
                                        : cat(extent));
  type.layout = layout;
  p.define(type, "memref.reinterpret_cast ", from.name, " to offset: [", offset,
           "], sizes: [", commas(sizes), "], strides: [",
           commas(ArrayRef(layout).drop_front()), "] : ", from.type.str(),
           " to ", type.str());
}

void writeReshape(Program &p) {
  Item from = p.source(MemRef);
  if (!from.type.layout.empty())
    return;
  Shaped type = p.loosened(from.type.with(
      refactor(p.choices, volumeOf(from.type.shape), p.choices.between(1, 3))));
  Shaped listType{MemRef, index, {static_cast<int64_t>(type.rank())}};
  Item list{p.out.define("memref.alloca() : ", listType.str()), listType};
  for (auto [dim, extent] : llvm::enumerate(type.shape)) {
    std::string size = p.index(extent);
    p.out.line("memref.store ", size, ", ", list.name, '[', p.index(dim),
               "] : ", listType.str());
  }
  p.define(type, "memref.reshape ", from.name, '(', list.name, ") : (",
           typesOf({from, list}), ") -> ", type.str());
}

void writeView(Program &p) {
  Shaped type = p.drawType(MemRef);
  if (type.element.isIndex() || type.element.width() < 8)
    return;
  int64_t size = type.element.width() / (type.element.isComplex() ? 4 : 8),
          shift = size * p.choices.below(3);
  Item bytes =
      p.argument({MemRef, byte, {shift + size * volumeOf(type.shape)}});
  std::string offset = p.choices.percent(50) ? p.hidden(shift) : p.index(shift);
  p.define(type, "memref.view ", bytes.name, '[', offset, "][",
           p.dynamicSizes(type), "] : ", bytes.type.str(), " to ", type.str());
}

void writeLoadOrStore(Program &p) {
  Item memory = p.source(MemRef, 0, 5);
  std::string place =
      cat(memory.name, subscripts(p, memory.type), " : ", memory.type.str());
  if (p.choices.percent(50))
    p.define(memory.type.scalar(), "memref.load ", place);
  else
    p.out.line("memref.store ", p.obtain(memory.type.scalar()).name, ", ",
               place);
}

void writeAtomic(Program &p) {
  Item memory = p.source(MemRef);
  Element element = memory.type.element;
  if (element.isIndex() || element.isComplex() || element.width() == 1)
    return;
  Item value = p.obtain(memory.type.scalar());
  std::string place = memory.name + subscripts(p, memory.type);
  if (p.choices.percent(25)) {
    Item old{p.out.value(), value.type};
    p.out.open(p.out.value(), " = memref.generic_atomic_rmw ", place, " : ",
               memory.type.str(), " {");
    p.out.label("^bb0(", old.typed(), "):");
    p.out.line("memref.atomic_yield ", combine(p, old, value).typed());
    p.out.close("}");
    return;
  }
  StringRef kind =
      element.isFloat()
          ? p.choices.pick({"addf", "mulf", "assign", "maximumf", "minimumf",
                            "maxnumf", "minnumf"})
          : p.choices.pick({"addi", "muli", "assign", "maxs", "maxu", "mins",
                            "minu", "andi", "ori", "xori"});
  p.define(value.type, "memref.atomic_rmw ", kind, ' ', value.name, ", ", place,
           " : (", typesOf({value, memory}), ") -> ", element.name);
}

void writeCopy(Program &p) {
  Items sides = {p.source(MemRef, 0, 5)};
  sides.push_back(separate(p, sides[0].type));
  p.choices.shuffle(sides);
  copy(p, sides[0], sides[1]);
}

/// A buffer that starts as a copy, and that a few statements then work on.
void writeAllocation(Program &p) {
  Item from = p.source(MemRef);
  Shaped type = p.loosened(from.type.with(from.type.shape));
  StringRef op = p.choices.pick(
      {"memref.alloc", "memref.alloc", "memref.alloca", "gpu.alloc"});
  Item made{p.out.define(op, '(', p.dynamicSizes(type), ") ",
                         p.choices.percent(20) && op != "gpu.alloc"
                             ? "{alignment = 16} : "
                             : ": ",
                         type.str()),
            type};
  copy(p, from, made);
  if (type.rank() == 1 && op == "memref.alloc" && p.choices.percent(50)) {
    Shaped other = p.loosened(type.with({p.drawExtent()}));
    std::string size =
        other.dynamic ? cat('(', p.dynamicSizes(other), ')') : "";
    made = {p.out.define("memref.realloc ", made.name, size,
                         p.choices.pick({" : ", " {alignment = 16} : "}),
                         type.str(), " to ", other.str()),
            other};
  }
  p.within([&] {
    p.add(made);
    static const Statements table = [] {
      Statements accesses = accessStatements();
      accesses.push_back({"memref.load", 20, writeLoadOrStore});
      return accesses;
    }();
    writeStatements(p, table, p.choices.between(0, 2));
  });
  copy(p, made, separate(p, made.type));
  if (op == "memref.alloc" && p.choices.percent(20))
    p.out.line("bufferization.dealloc (", made.typed(), ") if (",
               p.fresh({Shaped::Scalar, boolean}).name, ')');
  else if (op != "memref.alloca" && p.choices.percent(70))
    p.out.line(op == "gpu.alloc" ? "gpu.dealloc " : "memref.dealloc ",
               made.typed());
}

/// A loop whose trips each pass their data through one buffer from outside.
void writeStaging(Program &p) {
  Shaped type = p.drawType(MemRef, 1, 2);
  type.dynamic = 0;
  Item from = p.argument(type), to = p.argument(type),
       stage{p.out.define("memref.alloc() : ", type.str()), type};
  std::string lower = p.upTo(2), upper = p.upTo(5),
              step = p.index(p.choices.between(1, 2));
  p.out.open("scf.for ", p.out.value(), " = ", lower, " to ", upper, " step ",
             step, " {");
  copy(p, from, stage);
  copy(p, to, from);
  copy(p, stage, to);
  p.out.close("}");
}

void writeMetadata(Program &p) {
  Item from = p.source(MemRef);
  Items parts = {{p.out.value(), from.type.with({})}};
  for (size_t i = 0; i <= 2 * from.type.rank(); ++i)
    parts.push_back({p.out.value(), {Shaped::Scalar, index}});
  p.out.line(namesOf(parts), " = memref.extract_strided_metadata ",
             from.typed(), " -> ", typesOf(parts));
  // The stride of a dimension of one element is nobody's concern.
  p.add(parts[1 + p.choices.between(0, from.type.rank())]);
}

void writeDim(Program &p) {
  Item from = p.source(MemRef, 1, 5);
  p.define({Shaped::Scalar, index}, "memref.dim ", from.name, ", ",
           p.upTo(from.type.rank() - 1), " : ", from.type.str());
}

void writeSpaceCast(Program &p) {
  Shaped type = p.drawType(MemRef);
  Item from = p.argument(type);
  std::string elsewhere = type.str();
  elsewhere.insert(elsewhere.size() - 1, ", 1");
  std::string moved = p.out.define("memref.memory_space_cast ", from.typed(),
                                   " to ", elsewhere);
  p.define(type, "memref.memory_space_cast ", moved, " : ", elsewhere, " to ",
           type.str());
}

/// Arguments are apart, and each is aligned at least as a byte is.
void writePromise(Program &p) {
  Items given = {p.argument(p.drawType(MemRef))};
  if (p.choices.percent(50)) {
    p.define(given[0].type, "memref.assume_alignment ", given[0].name,
             ", 1 : ", given[0].type.str());
    return;
  }
  given.push_back(p.argument(p.drawType(MemRef)));
  Items made = {p.add({p.out.value(), given[0].type}),
                p.add({p.out.value(), given[1].type})};
  p.out.line(namesOf(made), " = memref.distinct_objects ", typed(given));
}

void writeGlobal(Program &p) {
  Shaped type = p.drawType(MemRef);
  type.dynamic = 0;
  bool isConstant = p.choices.percent(50);
  std::string name = "@" + p.out.value().substr(1);
  std::string value = denseOf(p.choices, type.shape,
                              [&] { return literal(p.choices, type.element); });
  appendAll(p.globals, "memref.global ", p.choices.pick({"", "\"private\" "}),
            isConstant ? "constant " : "", name, " : ", type.str(), " = ",
            value, p.choices.pick({"\n", " {alignment = 16}\n"}));
  Item global{p.out.define("memref.get_global ", name, " : ", type.str()),
              type};
  if (isConstant)
    p.define(type.scalar(), "memref.load ", global.name, subscripts(p, type),
             " : ", type.str());
  else
    p.add(global);
}

void writeDeviceCopy(Program &p) {
  Item to = p.argument(p.drawType(MemRef));
  if (p.choices.percent(50))
    return p.out.line("gpu.memset ", typed({to, p.obtain(to.type.scalar())}));
  p.out.line("gpu.memcpy ", typed({to, p.argument(to.type)}));
}

void writeDirectTransfer(Program &p) {
  Shaped type = p.drawType(MemRef);
  Items sides = {p.argument(type), p.argument(type)};
  Item tag = p.argument(p.drawType(MemRef).of(word));
  auto start = [&](const Item &memory) {
    return cat(memory.name, '[',
               commas(std::vector<std::string>(memory.type.rank(), p.index(0))),
               ']');
  };
  std::string count = p.upTo(volumeOf(type.shape)), from = start(sides[0]),
              to = start(sides[1]), flag = start(tag);
  p.out.line("memref.dma_start ", from, ", ", to, ", ", count, ", ", flag,
             " : ", typesOf({sides[0], sides[1], tag}));
  p.out.line("memref.dma_wait ", flag, ", ", count, " : ", tag.type.str());
}

/// The condition is an input, so that some runs fail and others go on.
void writeAssertion(Program &p) {
  p.out.line("cf.assert ", p.argument({Shaped::Scalar, boolean}).name,
             ", \"fails\"");
}

void writeTensorOf(Program &p) {
  Shaped type = p.drawType(MemRef), tensor = type;
  tensor.kind = Shaped::Tensor;
  Item from{
      p.out.define("memref.alloc(", p.dynamicSizes(type), ") : ", type.str()),
      type};
  copy(p, p.obtain(type), from);
  if (p.choices.percent(30))
    from.name =
        p.out.define("bufferization.clone ", from.typed(), " to ", type.str());
  Item value{p.out.define("bufferization.to_tensor ", from.name, " restrict",
                          p.choices.pick({"", " writable"}), " : ", type.str(),
                          " to ", tensor.str()),
             tensor};
  Item to = separate(p, type);
  if (p.choices.percent(50))
    return p.out.line("bufferization.materialize_in_destination ", value.name,
                      " in writable ", to.name, " : (", typesOf({value, to}),
                      ") -> ()");
  copy(p,
       {p.out.define("bufferization.to_buffer ", value.name,
                     p.choices.pick({"", " read_only"}), " : ", tensor.str(),
                     " to ", type.str()),
        type},
       to);
}

void writePrefetch(Program &p) {
  Item memory = p.source(MemRef);
  std::string place = memory.name + subscripts(p, memory.type);
  p.out.line("memref.prefetch ", place, p.choices.pick({", read", ", write"}),
             ", locality<", p.choices.below(4),
             ">, data : ", memory.type.str());
}

void writeUnranked(Program &p) {
  Item memory = p.source(MemRef);
  std::string type = cat("memref<*x", memory.type.element.name, '>');
  std::string unranked = cat(
      p.out.define("memref.cast ", memory.typed(), " to ", type), " : ", type);
  bool isPinned = p.choices.percent(50);
  if (isPinned)
    p.out.line("gpu.host_register ", unranked);
  p.define({Shaped::Scalar, index}, "memref.rank ", unranked);
  if (isPinned)
    p.out.line("gpu.host_unregister ", unranked);
}

void writeDeviceChoice(Program &p) {
  p.out.line("gpu.set_default_device ",
             p.splat({Shaped::Scalar, word}, 0).name);
}

} // namespace

Statements runtimeStatements() {
  return {{"gpu.memcpy", 10, writeDeviceCopy},
          {"gpu.set_default_device", 2, writeDeviceChoice},
          {"memref.alloc", 10, writeAllocation},
          {"memref.prefetch", 4, writePrefetch},
          {"memref.rank", 6, writeUnranked}};
}

Statements memrefStatements() {
  return {
      {"bufferization.to_tensor", 1, writeTensorOf},
      {"cf.assert", 1, writeAssertion},
      {"gpu.memcpy", 1, writeDeviceCopy},
      {"memref.alloc", 5, writeAllocation},
      {"memref.alloc/staging", 1, writeStaging},
      {"memref.assume_alignment", 1, writePromise},
      {"memref.get_global", 1, writeGlobal},
      {"memref.atomic_rmw", 2, writeAtomic},
      {"memref.cast", 3, [](Program &p) { writeCast(p, MemRef); }},
      {"memref.collapse_shape", 4,
       [](Program &p) { writeCollapse(p, MemRef); }},
      {"memref.copy", 3, writeCopy},
      {"memref.dim", 1, writeDim},
      {"memref.dma_start", 1, writeDirectTransfer},
      {"memref.expand_shape", 5, [](Program &p) { writeExpand(p, MemRef); }},
      {"memref.extract_strided_metadata", 1, writeMetadata},
      {"memref.load", 9, writeLoadOrStore},
      {"memref.memory_space_cast", 1, writeSpaceCast},
      {"memref.reinterpret_cast", 2, writeReinterpret},
      {"memref.reshape", 1, writeReshape},
      {"memref.subview", 9, writeSubview},
      {"memref.transpose", 2, writeTranspose},
      {"memref.view", 1, writeView}};
}

} // namespace phifuzz::gen::shaped
