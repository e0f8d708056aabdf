#include "generators/schedule/Steps.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace phifuzz::gen::schedule {

using namespace shaped;

static size_t countTiled(ArrayRef<int64_t> sizes) {
  return sizes.size() - llvm::count(sizes, 0);
}

/// ` : ($) -> ($, $)`.
static std::string signature(size_t results, size_t operands = 1) {
  std::string made = commas(std::vector<std::string>(results, "$"));
  return cat(" : (", commas(std::vector<std::string>(operands, "$")), ") -> ",
             results == 1 ? made : cat('(', made, ')'));
}

static std::string markAgain(StringRef handle) {
  return cat("\ntransform.annotate ", handle, " \"", mark, "\" : $");
}

void Scheduler::apply(StringRef results, StringRef name, StringRef rest,
                      StringRef before, StringRef after) {
  std::string lines = cat("%op = transform.structured.match attributes {", mark,
                          "} in %top : ($) -> $\n", before, results,
                          results.empty() ? "" : " = ", "transform.structured.",
                          name, ' ', rest, after);
  passes.appendScript(llvm::join(llvm::split(StringRef(lines), '$'), anyOp));
}

void Scheduler::applyKeeping(StringRef name, StringRef operands,
                             unsigned results) {
  apply(cat("%made:", results), name, cat("%op ", operands, signature(results)),
        "", markAgain("%made#0"));
}

Shape Scheduler::drawSizes(unsigned candidates) {
  Shape sizes(op.loops.size());
  while (countTiled(sizes) == 0)
    for (auto [loop, size] : llvm::enumerate(sizes))
      if (candidates >> loop & 1 && choices.percent(sizes.size() > 4 ? 40 : 65))
        size = choices.pick({1, 2, 2, 3, 4});
  return sizes;
}

void Scheduler::noteTiles(ArrayRef<int64_t> sizes) {
  for (auto [trips, size] : llvm::zip(op.loops, sizes))
    trips = size == 0 ? trips : size;
  passes.expect("tensor.extract_slice tensor.insert_slice memref.subview");
  depth += countTiled(sizes);
  if (depth > 2)
    passes.revoke(ShallowLoops);
}

void Scheduler::tile() {
  if (op.loops.empty())
    return;
  Shape sizes = drawSizes(allLoops());
  std::string order = choices.percent(25)
                          ? cat(" interchange = [",
                                commas(permutation(choices, sizes.size())), ']')
                          : "";
  apply("", "tile_using_for",
        cat("%op tile_sizes [", commas(sizes), ']', order,
            signature(1 + countTiled(sizes))));
  noteTiles(sizes);
  loopsAround += countTiled(sizes);
  passes.expect("scf.for");
}

void Scheduler::tileInParallel() {
  if (!parallelLoops())
    return;
  Shape sizes = drawSizes(parallelLoops());
  bool countsThreads = choices.percent(40);
  apply("", "tile_using_forall",
        cat("%op ", countsThreads ? "num_threads [" : "tile_sizes [",
            commas(sizes), ']', signature(2)));
  for (auto [trips, size] : llvm::zip(op.loops, sizes))
    if (countsThreads && size)
      size = (trips + size - 1) / size;
  noteTiles(sizes);
  loopsAround = 0;
  passes.expect("scf.forall");
}

bool Scheduler::distribute(StringRef processor) {
  if (!parallelLoops())
    return false;
  Shape sizes;
  do
    sizes = drawSizes(parallelLoops());
  while (countTiled(sizes) > 3);
  std::vector<std::string> mapping;
  workers.assign(3, 1);
  bool countsThreads = processor == "thread";
  std::string listed = commas(sizes);
  for (auto [trips, size] : llvm::zip(op.loops, sizes)) {
    if (size == 0)
      continue;
    workers[mapping.size()] = size;
    mapping.push_back(cat("#gpu.", processor, '<', "xyz"[mapping.size()], '>'));
    size = countsThreads ? (trips + size - 1) / size : size;
  }
  apply("", "tile_using_forall",
        cat("%op ", countsThreads ? "num_threads [" : "tile_sizes [", listed,
            "] (mapping = [", commas(mapping), "])", signature(2)));
  noteTiles(sizes);
  passes.expect("scf.forall");
  return true;
}

void Scheduler::tileReduction() {
  if (!op.reductions || !isOnTensors)
    return;
  Shape sizes = drawSizes(op.reductions);
  size_t results = 3 + op.outputs;
  if (choices.percent(50))
    apply("", "tile_reduction_using_for",
          cat("%op by tile_sizes = [", commas(sizes), ']', signature(results)));
  else
    apply(
        "", "tile_reduction_using_forall",
        cat("%op by num_threads = [", commas(sizes), ']', signature(results)));
  passes.expect("scf.for scf.forall linalg.generic tensor.extract_slice");
  isOver = true;
}

void Scheduler::splitReduction() {
  if (!op.reductions || !isOnTensors)
    return;
  int64_t factor = choices.between(2, 3);
  StringRef mode = choices.pick(
      {"", "", ", inner_parallel", ", use_alloc", ", use_scaling_algorithm"});
  apply("", "split_reduction",
        cat("%op {split_factor = ", factor, ", insert_split_dimension = ",
            choices.between(0, std::popcount(parallelLoops())), mode, '}',
            signature(4)));
  passes.expect("linalg.generic tensor.expand_shape");
  isOver = true;
}

void Scheduler::fuse() {
  if (!parallelLoops() || !isOnTensors)
    return;
  bool isParallel = choices.percent(30);
  Shape sizes = drawSizes(isParallel || choices.percent(70) ? parallelLoops()
                                                            : allLoops());
  StringRef options =
      isParallel ? " {use_forall}" : choices.pick({"", " {apply_cleanup}"});
  apply("", "fuse",
        cat("%op tile_sizes [", commas(sizes), ']', options,
            signature(1 + (isParallel ? 1 : countTiled(sizes)))));
  noteTiles(sizes);
  loopsAround = isParallel ? 0 : loopsAround + countTiled(sizes);
  passes.expect(isParallel ? "scf.forall" : "scf.for");
}

void Scheduler::fuseProducer() {
  if (!isOnTensors)
    return;
  if (!passes.expects("scf.for"))
    tileInParallel();
  apply("", "fuse_into_containing_op", "%producer into %loop" + signature(2, 2),
        cat("%slice = transform.get_producer_of_operand %op[",
            choices.below(op.elements.size()), "] : ($) -> $\n",
            "%producer = transform.get_producer_of_operand %slice[0] : ($) -> "
            "$\n",
            "transform.match.operation_name %slice [\"tensor.extract_slice\"] "
            ": $\n",
            "%loop = transform.get_parent_op %op : ($) -> $\n",
            "transform.match.operation_name %loop [\"scf.for\", "
            "\"scf.forall\"] : $\n"));
}

unsigned Scheduler::paddableLoops() const {
  if (!isOnTensors || op.hasWindows || op.isPartial)
    return 0;
  return op.isSumOfProducts ? allLoops() : parallelLoops();
}

std::string Scheduler::paddingValues() const {
  llvm::SmallVector<std::string> zeros;
  for (Element element : op.elements)
    zeros.push_back(
        element.isComplex()
            ? "[0.0 : f32, 0.0 : f32]"
            : cat(element.isFloat() ? "0.0 : " : "0 : ", element.name));
  return cat("padding_values = [", commas(zeros), ']');
}

void Scheduler::pad() {
  if (!paddableLoops())
    return;
  Shape sizes = drawSizes(paddableLoops()), dims, multiples, nofold;
  for (auto [loop, size] : llvm::enumerate(sizes))
    if (size) {
      dims.push_back(loop);
      multiples.push_back(size);
      op.loops[loop] = llvm::alignTo(op.loops[loop], size);
    }
  for (size_t i = 0; i < op.elements.size(); ++i)
    nofold.push_back(choices.percent(50));
  StringRef copy = choices.pick(
      {"none", "linalg.copy", "bufferization.materialize_in_destination"});
  apply("", "pad",
        cat("%op pad_to_multiple_of [", commas(multiples), "] {",
            paddingValues(), ", padding_dimensions = [", commas(dims),
            "], nofold_flags = [", commas(nofold), "], copy_back_op = \"", copy,
            "\"}", signature(3)));
  passes.expect("tensor.pad linalg.copy");
  if (loopsAround == 0 || choices.percent(35))
    return;
  std::string find =
      "%pad = transform.get_producer_of_operand %op[0] : ($) -> $\n";
  if (choices.percent(75))
    apply("", "hoist_pad",
          cat("%pad by ", choices.between(1, loopsAround), " loops",
              signature(1)),
          find);
  else
    apply("", "hoist_pad.build_packing_loop_nest",
          "%pad above %loop" + signature(1, 2),
          find + "%loop = transform.get_parent_op %pad {op_name = \"scf.for\"} "
                 ": ($) -> $\n");
}

void Scheduler::padLoops() {
  if (!paddableLoops())
    return;
  Shape sizes = drawSizes(paddableLoops());
  apply("", "pad_tiling_interface",
        cat("%op to padding_sizes [", commas(sizes), "] pad_to_multiple_of {",
            paddingValues(), '}', signature(2)));
  for (auto [trips, size] : llvm::zip(op.loops, sizes))
    trips = size ? llvm::alignTo(trips, size) : trips;
  passes.expect("tensor.pad");
}

void Scheduler::pack() {
  if (!paddableLoops() || op.usesIndices)
    return;
  applyKeeping(
      "pack", cat("packed_sizes = [", commas(drawSizes(paddableLoops())), ']'));
  passes.expect("linalg.pack linalg.unpack linalg.generic");
  isOver = true;
  if (choices.percent(50))
    apply("", "pack_transpose",
          cat("%pack with_compute_op(%op) ",
              choices.pick({"outer_perm", "inner_perm"}), " = [1, 0]",
              signature(3, 2)),
          "%pack = transform.get_producer_of_operand %op[0] : ($) -> $\n");
  for (StringRef name :
       {"transform.structured.lower_pack", "transform.structured.lower_unpack"})
    if (choices.percent(70))
      passes.tryAdd(name, OnShaped);
}

void Scheduler::packGreedily() {
  if (!paddableLoops() || !op.isSumOfProducts || op.loops.size() < 3)
    return;
  Shape sizes = {choices.between(1, 3), choices.between(1, 3),
                 choices.between(1, 4)};
  apply("", "pack_greedily",
        cat("%op matmul_packed_sizes = [", commas(sizes),
            "] matmul_inner_dims_order = [", commas(permutation(choices, 3)),
            ']', signature(1)));
  passes.expect("linalg.pack linalg.unpack linalg.generic");
  isOver = true;
}

void Scheduler::split() {
  if (op.loops.empty())
    return;
  size_t loop = choices.below(op.loops.size());
  apply("", "split",
        cat("%op after ", choices.between(1, op.loops[loop]),
            " {dimension = ", loop, "} : $"));
  passes.expect("tensor.extract_slice tensor.insert_slice");
}

/// Splits where tiles of two sizes, or of ever smaller ones, cover a loop.
void Scheduler::splitBySizes() {
  if (op.loops.empty())
    return;
  size_t loop = choices.below(op.loops.size());
  std::string options = cat(" %op {dimension = ", loop,
                            ", target_size = ", choices.between(2, 4), '}');
  if (choices.percent(50))
    apply("", "split",
          cat("%op after %sizes#2 {dimension = ", loop, "} : $, $"),
          cat("%sizes:3 = transform.structured.multitile_sizes", options,
              " : ($) -> $\n"));
  else
    apply("", "split",
          cat("%op after %sizes#1 {dimension = ", loop, ", multiway} : $, $"),
          cat("%sizes:2 = transform.structured.continuous_tile_sizes", options,
              " : ($) -> $\n"));
}

void Scheduler::generalize() {
  applyKeeping("generalize", "");
  op.name = "linalg.generic";
  passes.expect(op.name);
}

void Scheduler::interchange() {
  if (op.loops.size() < 2)
    return;
  if (op.name != "linalg.generic")
    generalize();
  Shape order = permutation(choices, op.loops.size());
  apply("", "interchange",
        cat("%op iterator_interchange = [", commas(order), ']', signature(1)));
  Shaped space =
      Shaped{Shaped::Tensor, word, op.loops, op.reductions}.select(order);
  op.loops = space.shape;
  op.reductions = space.dynamic;
}

void Scheduler::promote() {
  size_t operand = choices.below(op.elements.size());
  if (isOnTensors)
    return apply("", "promote_tensor", "%value : !transform.any_value",
                 cat("%value = transform.get_operand %op[", operand,
                     "] : ($) -> !transform.any_value\n"));
  if (loopsAround == 0)
    tile();
  apply("", "promote",
        cat("%op {operands_to_promote = [", operand, ']',
            choices.pick({"", ", use_alloca", ", use_original_subview_size",
                          ", alignment = 32"}),
            '}', signature(1)));
  passes.expect("memref.alloc memref.dealloc linalg.copy");
}

/// The transforms that take no sizes, each for the ops that it knows.
void Scheduler::rewriteWhole() {
  StringRef name = op.name;
  std::vector<std::pair<StringRef, StringRef>> fitting = {{"scalarize", ""}};
  if (!isOnTensors)
    fitting.emplace_back("convert_to_loops", "");
  if (name == "linalg.generic")
    fitting.insert(fitting.end(), 3, {"specialize", ""});
  if (!op.reductions && !op.hasWindows)
    fitting.emplace_back("flatten_elementwise", "");
  if (name.ends_with("matmul") && isOnTensors)
    fitting.insert(fitting.end(), 2,
                   {"transpose_matmul", choices.pick({"<lhs>", "<rhs>"})});
  if (name.contains("_2d") || name.contains("hw"))
    fitting.insert(fitting.end(), 2, {"decompose", ""});
  if (name.contains("conv_2d_n") && isOnTensors)
    fitting.insert(fitting.end(), 3, {"convert_conv2d_to_img2col", ""});
  if (name.contains("nhwc_fhwc"))
    fitting.insert(fitting.end(), 3, {"transpose_conv2d", ""});
  auto [transform, operands] = choices.pick(fitting);
  if (!choices.takeCommon(cat("transform.structured.", transform)))
    return;
  apply(
      "", transform,
      cat("%op ", operands, signature(transform.ends_with("img2col") ? 2 : 1)));
  passes.expect("linalg.generic scf.for tensor.collapse_shape");
  if (op.loops.size() > 2)
    passes.revoke(ShallowLoops);
  isOver = true;
}

void Scheduler::vectorize() {
  if (!choices.takeCommon("transform.structured.vectorize"))
    return;
  std::string sizes;
  if (!op.loops.empty() && !isOver &&
      choices.percent(op.hasWindows ? 20 : 65)) {
    Shape lanes = op.loops;
    for (int64_t &count : lanes)
      count += choices.percent(25);
    if (volumeOf(lanes) <= 400)
      sizes = cat("vector_sizes [", commas(lanes), "] ");
  }
  std::vector<std::string> options;
  if (op.usesIndices)
    options.emplace_back("vectorize_nd_extract");
  if (op.isSumOfProducts && choices.percent(40))
    options.emplace_back("create_named_contraction");
  apply("", "vectorize", cat("%op ", sizes, '{', commas(options), "} : $"));
  passes.expect("vector< vector<1x vector.transfer_write vector.broadcast");
  passes.expect(
      cat(sizes.empty() ? "" : "vector.mask vector.create_mask ",
          op.reductions ? "vector.multi_reduction vector.contract " : "",
          op.usesIndices ? "vector.gather" : ""));
  isOver = true;
}

void Scheduler::addStep() {
  struct Step {
    StringRef transform;
    unsigned weight;
    void (Scheduler::*write)();
  };
  static constexpr Step steps[] = {
      {"tile_using_for", 10, &Scheduler::tile},
      {"tile_using_forall", 5, &Scheduler::tileInParallel},
      {"tile_reduction_using_for", 4, &Scheduler::tileReduction},
      {"split_reduction", 3, &Scheduler::splitReduction},
      {"fuse", 5, &Scheduler::fuse},
      {"fuse_into_containing_op", 3, &Scheduler::fuseProducer},
      {"pad", 6, &Scheduler::pad},
      {"pad_tiling_interface", 2, &Scheduler::padLoops},
      {"pack", 4, &Scheduler::pack},
      {"pack_greedily", 3, &Scheduler::packGreedily},
      {"split", 2, &Scheduler::split},
      {"multitile_sizes", 1, &Scheduler::splitBySizes},
      {"interchange", 2, &Scheduler::interchange},
      {"generalize", 2, &Scheduler::generalize},
      {"promote", 3, &Scheduler::promote},
      {"whole", 8, &Scheduler::rewriteWhole}};
  static const std::vector<const Step *> urn = [] {
    std::vector<const Step *> all;
    for (const Step &step : steps)
      all.insert(all.end(), step.weight, &step);
    return all;
  }();
  Choices::Scope draws(choices, Part::Step);
  const Step &step = *choices.pick(urn);
  if (choices.takeCommon(cat("transform.structured.", step.transform)))
    (this->*step.write)();
}

} // namespace phifuzz::gen::schedule
