#include "harness/timing/Workloads.h"

namespace phifuzz::timing {
namespace {

/// One long function of arithmetic, loops, branches, views and vectors.
constexpr RepeatedPiece loops = {R"(module {
func.func @main(%m: memref<64xi32>, %n: index, %x0: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0 : i32
  %seven = arith.constant 7 : i32
)",
                                 R"(
  %k$ = arith.constant $ : i32
  %a$ = arith.addi %x~, %k$ : i32
  %b$ = arith.muli %a$, %x~ : i32
  %same$ = arith.muli %a$, %x~ : i32
  %folds$ = arith.addi %same$, %zero : i32
  %low$ = arith.andi %folds$, %k$ : i32
  %d$ = arith.ceildivsi %low$, %seven : i32
  %less$ = arith.cmpi slt, %b$, %d$ : i32
  %slot$ = memref.alloca() : memref<1xi32>
  memref.store %d$, %slot$[%c0] : memref<1xi32>
  %cell$ = memref.alloca() : memref<i32>
  memref.store %b$, %cell$[] : memref<i32>
  %view$ = memref.subview %m[4] [8] [2]
      : memref<64xi32> to memref<8xi32, strided<[2], offset: 4>>
  %i$ = scf.if %less$ -> i32 {
    %v = memref.load %view$[%c1] : memref<8xi32, strided<[2], offset: 4>>
    scf.yield %v : i32
  } else {
    %v = memref.load %cell$[] : memref<i32>
    scf.yield %v : i32
  }
  %l$ = scf.for %j = %c0 to %n step %c4 iter_args(%s = %i$) -> i32 {
    %invariant = arith.xori %a$, %seven : i32
    %v = memref.load %m[%j] : memref<64xi32>
    %t = arith.addi %s, %v : i32
    %u = arith.addi %t, %invariant : i32
    scf.yield %u : i32
  }
  %f$ = arith.sitofp %l$ : i32 to f32
  %g$ = math.ceil %f$ : f32
  %p$ = arith.mulf %g$, %f$ fastmath<contract> : f32
  %q$ = arith.addf %p$, %g$ fastmath<contract> : f32
  %h$ = arith.fptosi %q$ : f32 to i32
  %w$ = vector.transfer_read %m[%c4], %zero : memref<64xi32>, vector<4xi32>
  %e$ = vector.broadcast %h$ : i32 to vector<4xi32>
  %y$ = arith.addi %w$, %e$ : vector<4xi32>
  %r$ = vector.reduction <add>, %y$ : vector<4xi32> into i32
  %z$ = memref.load %slot$[%c0] : memref<1xi32>
  %x$ = arith.xori %r$, %z$ : i32
  memref.store %x$, %m[%c1] : memref<64xi32>
)",
                                 "  return %x$ : i32\n}\n}\n", 40};

/// Many small functions, each with one caller.
constexpr RepeatedPiece calls = {R"(module {
func.func private @leaf0(%x: i32, %unused: i32) -> i32 {
  return %x : i32
}
)",
                                 R"(
func.func private @leaf$(%x: i32, %unused: i32) -> i32 {
  %k = arith.constant $ : i32
  %a = arith.muli %x, %k : i32
  return %a : i32
}
func.func @caller$(%x: i32) -> i32 {
  %a = func.call @leaf$(%x, %x) : (i32, i32) -> i32
  %b = func.call @leaf~(%a, %x) : (i32, i32) -> i32
  return %b : i32
}
)",
                                 "}\n", 8};

constexpr RepeatedPiece tensors = {R"(module {
func.func @main(%x0: tensor<8x8xf32>, %w: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %zero = arith.constant 0.0 : f32
)",
                                   R"(
  %e$ = tensor.empty() : tensor<8x8xf32>
  %z$ = linalg.fill ins(%zero : f32) outs(%e$ : tensor<8x8xf32>)
      -> tensor<8x8xf32>
  %p$ = linalg.matmul ins(%x~, %w : tensor<8x8xf32>, tensor<8x8xf32>)
      outs(%z$ : tensor<8x8xf32>) -> tensor<8x8xf32>
  %a$ = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (j, i)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%p$ : tensor<8x8xf32>) outs(%e$ : tensor<8x8xf32>) {
  ^bb0(%in: f32, %out: f32):
    %t = arith.mulf %in, %in : f32
    linalg.yield %t : f32
  } -> tensor<8x8xf32>
  %b$ = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a$ : tensor<8x8xf32>) outs(%e$ : tensor<8x8xf32>) {
  ^bb0(%in: f32, %out: f32):
    %k = arith.constant $.0 : f32
    %t = arith.addf %in, %k : f32
    linalg.yield %t : f32
  } -> tensor<8x8xf32>
  %s$ = tensor.extract_slice %w[0, 0] [4, 4] [1, 1]
      : tensor<8x8xf32> to tensor<4x4xf32>
  %x$ = tensor.insert_slice %s$ into %b$[4, 4] [4, 4] [1, 1]
      : tensor<4x4xf32> into tensor<8x8xf32>
)",
                                   "  return %x$ : tensor<8x8xf32>\n}\n}\n",
                                   20};

/// Pairs of nests, of which the second reads what the first wrote.
constexpr RepeatedPiece affine = {R"(module {
func.func @main(%x0: memref<8x8xf32>) -> memref<8x8xf32> {
)",
                                  R"(
  %t$ = memref.alloc() : memref<8x8xf32>
  %x$ = memref.alloc() : memref<8x8xf32>
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %k = arith.constant $.0 : f32
      %v = affine.load %x~[%j, %i] : memref<8x8xf32>
      %s = arith.addf %v, %k : f32
      affine.store %s, %t$[%i, %j] : memref<8x8xf32>
    }
  }
  affine.for %i = 0 to 8 {
    affine.for %j = 1 to 8 {
      %before = affine.apply affine_map<(d) -> (d - 1)>(%j)
      %v = affine.load %t$[%i, %before] : memref<8x8xf32>
      %p = arith.mulf %v, %v : f32
      affine.store %p, %x$[%i, %j] : memref<8x8xf32>
    }
  }
)",
                                  "  return %x$ : memref<8x8xf32>\n}\n}\n", 20};

constexpr RepeatedPiece parallel = {R"(module {
func.func @main(%in: memref<64xi32>, %out: memref<64xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
)",
                                    R"(
  %k$ = arith.constant $ : i32
  scf.parallel (%i) = (%c0) to (%c64) step (%c1) {
    %v = memref.load %in[%i] : memref<64xi32>
    %a = arith.addi %v, %k$ : i32
    %b = arith.muli %a, %v : i32
    memref.store %b, %out[%i] : memref<64xi32>
  }
  scf.parallel (%i) = (%c0) to (%c64) step (%c1) {
    %v = memref.load %out[%i] : memref<64xi32>
    %a = arith.xori %v, %k$ : i32
    %b = arith.subi %a, %v : i32
    memref.store %b, %out[%i] : memref<64xi32>
  }
  scf.forall (%i) in (64) {
    %v = memref.load %out[%i] : memref<64xi32>
    %a = arith.ori %v, %k$ : i32
    memref.store %a, %in[%i] : memref<64xi32>
  }
)",
                                    "  return\n}\n}\n", 20};

/// One long kernel.
constexpr RepeatedPiece kernel = {R"(module attributes {gpu.container_module,
  spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>,
    #spirv.resource_limits<>>} {
gpu.module @kernels {
gpu.func @main(%m: memref<64xi32, #spirv.storage_class<StorageBuffer>>) kernel
    attributes {spirv.entry_point_abi =
                  #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %id = gpu.block_id x
  %x0 = arith.index_cast %id : index to i32
)",
                                  R"(
  %k$ = arith.constant $ : i32
  %a$ = arith.addi %x~, %k$ : i32
  %less$ = arith.cmpi slt, %a$, %x~ : i32
  scf.if %less$ {
    memref.store %a$, %m[%id]
        : memref<64xi32, #spirv.storage_class<StorageBuffer>>
  }
  %l$ = scf.for %j = %c0 to %id step %c1 iter_args(%s = %a$) -> i32 {
    %v = memref.load %m[%j]
        : memref<64xi32, #spirv.storage_class<StorageBuffer>>
    %t = arith.muli %s, %v : i32
    scf.yield %t : i32
  }
  %f$ = arith.sitofp %l$ : i32 to f32
  %g$ = math.sqrt %f$ : f32
  %h$ = arith.fptosi %g$ : f32 to i32
  %e$ = vector.broadcast %h$ : i32 to vector<2xi32>
  %w$ = vector.insert %l$, %e$[1] : i32 into vector<2xi32>
  %r$ = vector.reduction <add>, %w$ : vector<2xi32> into i32
  %n$ = arith.addi %id, %c1 : index
  %o$ = arith.index_cast %n$ : index to i32
  %d$ = arith.divsi %r$, %o$ : i32
  %x$ = arith.select %less$, %d$, %l$ : i32
)",
                                  R"(
  memref.store %x$, %m[%id]
      : memref<64xi32, #spirv.storage_class<StorageBuffer>>
  gpu.return
}
}
}
)",
                                  20};

void appendNumbered(std::string &program, llvm::StringRef text,
                    unsigned number) {
  for (char c : text)
    if (c == '$' || c == '~')
      program += std::to_string(number - (c == '~'));
    else
      program += c;
}

} // namespace

std::string Workload::write(unsigned size) const {
  std::string program = shape->start.str();
  unsigned pieces = size / shape->opsPerPiece;
  for (unsigned number = 1; number <= pieces; ++number)
    appendNumbered(program, shape->piece, number);
  appendNumbered(program, shape->end, pieces);
  return program;
}

llvm::ArrayRef<Workload> allWorkloads() {
  static constexpr Workload workloads[] = {
      {"loops", &loops},
      {"blocks", &loops, "convert-scf-to-cf"},
      {"calls", &calls},
      {"tensors", &tensors},
      {"buffers", &tensors,
       "one-shot-bufferize{bufferize-function-boundaries}"},
      {"affine", &affine},
      {"parallel", &parallel},
      {"mapped", &parallel, "func.func(gpu-map-parallel-loops)"},
      {"launches", &parallel,
       "func.func(gpu-map-parallel-loops),convert-parallel-loops-to-gpu"},
      {"outlined", &parallel,
       "func.func(gpu-map-parallel-loops),convert-parallel-loops-to-gpu,"
       "gpu-kernel-outlining"},
      {"kernel", &kernel},
      {"converted", &kernel,
       "gpu.module(convert-vector-to-spirv,convert-math-to-spirv,"
       "convert-index-to-spirv)"},
      {"spirv", &kernel,
       "gpu.module(convert-vector-to-spirv,convert-math-to-spirv,"
       "convert-index-to-spirv),convert-gpu-to-spirv,"
       "reconcile-unrealized-casts"},
  };
  return workloads;
}

} // namespace phifuzz::timing
