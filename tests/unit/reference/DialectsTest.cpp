// Control flow, memory, vectors and launches, against results worked by hand.

#include "tests/unit/reference/Programs.h"

namespace phifuzz {
namespace {

using Control = ProgramTest;

TEST_F(Control, ForCarriesValuesAndMayNotRun) {
  auto sum = [&](const std::string &range) {
    return valueOf("index",
                   "%r = scf.for " + range + R"( iter_args(%s = %4) -> index {
      %t = index.add %s, %i
      scf.yield %t : index
    })");
  };
  EXPECT_EQ(sum("%i = %1 to %4 step %2"), "8");
  EXPECT_EQ(sum("%i = %3 to %1 step %1"), "4");
  EXPECT_EQ(sum("%i = %0 to %1 step %0"), "a loop whose step is not positive");
}

TEST_F(Control, ForMayBeUnsignedAndMustNotOverflow) {
  auto last = [&](const std::string &how, const std::string &upper) {
    return valueOf(
        "i8", "%hi = arith.constant " + upper + R"( : i8
      %lo = arith.constant 100 : i8
      %by = arith.constant 50 : i8
      %r = scf.for )" +
                  how +
                  R"( %i = %lo to %hi step %by iter_args(%s = %by) -> i8 : i8 {
        scf.yield %i : i8
      })");
  };
  EXPECT_EQ(last("unsigned", "160"), "-106");
  EXPECT_EQ(last("", "160"), "50");
  EXPECT_EQ(last("", "127"), "a branch on poison");
}

TEST_F(Control, WhileGivesWhatItsConditionForwards) {
  EXPECT_EQ(valueOf("index", R"(
    %r = scf.while (%a = %1) : (index) -> index {
      %b = index.mul %a, %3
      %more = index.cmp slt(%a, %4)
      scf.condition(%more) %b : index
    } do {
    ^bb0(%c: index):
      scf.yield %c : index
    })"),
            "27");
}

TEST_F(Control, SwitchesAndBranches) {
  EXPECT_EQ(valueOf("index", R"(
    %k = scf.index_switch %3 -> index
    case 1 { scf.yield %0 : index }
    case 3 { scf.yield %2 : index }
    default { scf.yield %4 : index }
    %r = scf.execute_region -> index {
      %flag = index.casts %k : index to i32
      cf.switch %flag : i32, [default: ^end(%0 : index), 2: ^swap(%1, %4 : index, index)]
    ^swap(%a: index, %b: index):
      %again = index.cmp slt(%a, %b)
      cf.cond_br %again, ^swap(%b, %a : index, index), ^end(%b : index)
    ^end(%e: index):
      scf.yield %e : index
    })"),
            "1");
}

TEST_F(Control, ParallelReduces) {
  EXPECT_EQ(valueOf("index", R"(
    %r = scf.parallel (%i, %j) = (%0, %1) to (%3, %4) step (%1, %2) init (%4) -> index {
      %p = index.mul %i, %j
      scf.reduce(%p : index) {
      ^bb0(%a: index, %b: index):
        %s = index.add %a, %b
        scf.reduce.return %s : index
      }
    })"),
            "16");
}

TEST_F(Control, ForallFillsItsSharedOutputs) {
  EXPECT_EQ(valueOf("tensor<3xindex>", R"(
    %t = arith.constant dense<9> : tensor<3xindex>
    %r = scf.forall (%i) in (2) shared_outs(%o = %t) -> tensor<3xindex> {
      %e = tensor.from_elements %i : tensor<1xindex>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %e into %o[%i] [1] [1] : tensor<1xindex> into tensor<3xindex>
      }
    })"),
            "[0, 1, 9]");
}

class MemRefs : public ProgramTest {
protected:
  /// `%m` holds 0 to 11 in three rows.
  std::string view(const std::string &type, const std::string &body) {
    return valueOf(type, R"(
      %m = memref.alloc() : memref<3x4xindex>
      scf.forall (%i, %j) in (3, 4) {
        %row = index.mul %i, %4
        %v = index.add %row, %j
        memref.store %v, %m[%i, %j] : memref<3x4xindex>
      }
      )" + body);
  }
};

TEST_F(MemRefs, SubviewsStrideAndDropDimensions) {
  std::string type = "memref<2xindex, strided<[2], offset: ?>>";
  auto row = [&](const std::string &i) {
    return view(type, "%r = memref.subview %m[" + i +
                          ", 1] [1, 2] [1, 2] : memref<3x4xindex> to " + type);
  };
  EXPECT_EQ(row("%2"), "[9, 11]");
  EXPECT_EQ(row("%3"), "a slice out of bounds");
}

TEST_F(MemRefs, ReshapesShareMemory) {
  EXPECT_EQ(view("index", R"(
    %flat = memref.collapse_shape %m [[0, 1]] : memref<3x4xindex> into memref<12xindex>
    %e = memref.expand_shape %flat [[0, 1]] output_shape [2, 6] : memref<12xindex> into memref<2x6xindex>
    %t = memref.transpose %e (i, j) -> (j, i) : memref<2x6xindex> to memref<6x2xindex, strided<[1, 6]>>
    %r = memref.load %t[%4, %1] : memref<6x2xindex, strided<[1, 6]>>)"),
            "10");
  EXPECT_EQ(view("memref<2xindex, strided<[5], offset: 1>>", R"(
    %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m
        : memref<3x4xindex> -> memref<index>, index, index, index, index, index
    %r = memref.reinterpret_cast %base to offset: [1], sizes: [2], strides: [5]
        : memref<index> to memref<2xindex, strided<[5], offset: 1>>)"),
            "[1, 6]");
}

TEST_F(MemRefs, EachSubscriptIsChecked) {
  EXPECT_EQ(view("index", "%r = memref.load %m[%0, %4] : memref<3x4xindex>"),
            "an access out of bounds");
}

TEST_F(MemRefs, ReallocKeepsAPrefix) {
  EXPECT_EQ(valueOf("memref<?xindex>", R"(
    %a = memref.alloc(%1) : memref<?xindex>
    memref.store %4, %a[%0] : memref<?xindex>
    %c = memref.cast %a : memref<?xindex> to memref<1xindex>
    memref.store %3, %c[%0] : memref<1xindex>
    %r = memref.realloc %a(%2) : memref<?xindex> to memref<?xindex>)"),
            "[3, undefined]");
}

TEST_F(MemRefs, PublicGlobalsAreOutputs) {
  EXPECT_EQ(run(R"(
    memref.global "private" constant @table : memref<2xi8> = dense<[3, 4]>
    memref.global @state : memref<2xi8> = dense<0>
    func.func @f() {
      %from = memref.get_global @table : memref<2xi8>
      %to = memref.get_global @state : memref<2xi8>
      memref.copy %from, %to : memref<2xi8> to memref<2xi8>
      return
    })"),
            "@state = [3, 4]");
}

TEST_F(ProgramTest, VectorOpsFollowTheirDefinitions) {
  const std::string prologue = R"(
    %v = arith.constant dense<[1, 2, 3, 4]> : vector<4xi8>
    %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
    %p = arith.constant dense<[7, 8]> : vector<2xi8>
    %s = arith.constant 9 : i8
    %mask = arith.constant dense<[false, true, false, true]> : vector<4xi1>
    %mem = memref.alloca() : memref<4xi8>
    vector.store %v, %mem[%0] : memref<4xi8>, vector<4xi8>
  )";
  const std::string v4 = "vector<4xi8>", v2 = "vector<2xi8>";
  const std::string reload =
      "\n%r = vector.load %mem[%0] : memref<4xi8>, vector<4xi8>";
  const std::array<std::string, 3> rows[] = {
      {"vector<2x2xi8>",
       "%r = vector.broadcast %p : vector<2xi8> to vector<2x2xi8>",
       "[7, 8, 7, 8]"},
      {"vector<3xi8>",
       "%r = vector.extract %m[%1] : vector<3xi8> from vector<2x3xi8>",
       "[4, 5, 6]"},
      {"i8", "%r = vector.extract %m[0, %3] : i8 from vector<2x3xi8>",
       "poison"},
      {v4,
       "%i = index.add %1, %1\n%r = vector.insert %s, %v[%i] : i8 into "
       "vector<4xi8>",
       "[1, 2, 9, 4]"},
      {"vector<2x2xi8>",
       "%r = vector.extract_strided_slice %m {offsets = [0, 1], sizes = [2, "
       "2], strides = [1, 1]} : vector<2x3xi8> to vector<2x2xi8>",
       "[2, 3, 5, 6]"},
      {"vector<2x3xi8>",
       "%r = vector.insert_strided_slice %p, %m {offsets = [1, 1], strides = "
       "[1]} : vector<2xi8> into vector<2x3xi8>",
       "[1, 2, 3, 4, 7, 8]"},
      {"vector<3xi8>",
       "%r = vector.shuffle %v, %p [5, -1, 0] : vector<4xi8>, vector<2xi8>",
       "[8, poison, 1]"},
      {v4, "%r = vector.interleave %p, %p : vector<2xi8> -> vector<4xi8>",
       "[7, 7, 8, 8]"},
      {v2, "%e, %r = vector.deinterleave %v : vector<4xi8> -> vector<2xi8>",
       "[2, 4]"},
      {"vector<3x2xi8>",
       "%r = vector.transpose %m, [1, 0] : vector<2x3xi8> to vector<3x2xi8>",
       "[1, 4, 2, 5, 3, 6]"},
      {"vector<2xi16>",
       "%r = vector.bitcast %v : vector<4xi8> to vector<2xi16>", "[513, 1027]"},
      {"vector<4xi4>", "%r = vector.bitcast %p : vector<2xi8> to vector<4xi4>",
       "[7, 0, -8, 0]"},
      {"vector<3xindex>", "%r = vector.step : vector<3xindex>", "[0, 1, 2]"},
      {"vector<2x2xi1>", "%r = vector.create_mask %3, %1 : vector<2x2xi1>",
       "[1, 0, 1, 0]"},
      {"i8", "%r = vector.reduction <mul>, %v, %s : vector<4xi8> into i8",
       "-40"},
      {v2,
       "%r = vector.multi_reduction <add>, %m, %p [1] : vector<2x3xi8> to "
       "vector<2xi8>",
       "[13, 23]"},
      {"vector<2x2xi8>",
       "%r = vector.outerproduct %p, %p : vector<2xi8>, vector<2xi8>",
       "[49, 56, 56, 64]"},
      {v4,
       "%r = vector.transfer_read %mem[%2], %s : memref<4xi8>, vector<4xi8>",
       "[3, 4, 9, 9]"},
      {v4,
       "vector.transfer_write %p, %mem[%3] : vector<2xi8>, memref<4xi8>" +
           reload,
       "[1, 2, 3, 7]"},
      {v4, "%r = vector.load %mem[%1] : memref<4xi8>, vector<4xi8>",
       "an access out of bounds"},
      {v4,
       "%r = vector.expandload %mem[%2], %mask, %v : memref<4xi8>, "
       "vector<4xi1>, vector<4xi8> into vector<4xi8>",
       "[1, 3, 3, 4]"},
      {v4,
       "vector.compressstore %mem[%0], %mask, %v : memref<4xi8>, vector<4xi1>, "
       "vector<4xi8>" +
           reload,
       "[2, 4, 3, 4]"},
      {v4,
       "%i = arith.constant dense<[9, 2, 9, 0]> : vector<4xi8>\n%r = "
       "vector.gather %mem[%0][%i], %mask, %v : memref<4xi8>, vector<4xi8>, "
       "vector<4xi1>, vector<4xi8> into vector<4xi8>",
       "[1, 3, 3, 1]"},
  };
  for (const auto &[type, body, result] : rows)
    EXPECT_EQ(valueOf(type, prologue + body), result) << body;
}

class Launches : public ProgramTest {
protected:
  /// What `body` gives as `%v` in each of two by two invocations of two
  /// workgroups. `%x` is an invocation's number among all eight.
  std::string perInvocation(const std::string &body) {
    return valueOf("memref<8xi32>", R"(
      %r = memref.alloc() : memref<8xi32>
      gpu.launch blocks(%bx, %by, %bz) in (%gx = %1, %gy = %1, %gz = %2)
          threads(%tx, %ty, %tz) in (%sx = %2, %sy = %2, %sz = %1)
          workgroup(%shared : memref<2x2xi32, #gpu.address_space<workgroup>>) {
        %i = affine.apply affine_map<()[x, y, z] -> (x + 2 * y + 4 * z)>()[%tx, %ty, %bz]
        %x = index.casts %i : index to i32
        %one = arith.constant 1 : i32
        %four = arith.constant 4 : i32
        )" + body + R"(
        memref.store %v, %r[%i] : memref<8xi32>
        gpu.terminator
      })");
  }
};

TEST_F(Launches, ShareWorkgroupMemory) {
  EXPECT_EQ(perInvocation(R"(
    memref.store %x, %shared[%tx, %ty] : memref<2x2xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %v = memref.load %shared[%ty, %tx] : memref<2x2xi32, #gpu.address_space<workgroup>>)"),
            "[0, 2, 1, 3, 4, 6, 5, 7]");
}

TEST_F(Launches, ExchangeBetweenLanes) {
  EXPECT_EQ(perInvocation("%v, %ok = gpu.shuffle xor %x, %one, %four : i32"),
            "[1, 0, 3, 2, 5, 4, 7, 6]");
  EXPECT_EQ(perInvocation("%v, %ok = gpu.shuffle up %x, %one, %four : i32"),
            "[poison, 0, 1, 2, poison, 4, 5, 6]");
  EXPECT_EQ(perInvocation("%v, %ok = gpu.rotate %x, 1, 4 : i32"),
            "[1, 2, 3, 0, 5, 6, 7, 4]");
  EXPECT_EQ(
      perInvocation("%v = gpu.subgroup_broadcast %x, specific_lane %one : i32"),
      "[1, 1, 1, 1, 5, 5, 5, 5]");
  EXPECT_EQ(
      perInvocation(
          "%v = gpu.subgroup_reduce maxsi %x cluster(size = 2) : (i32) -> i32"),
      "[1, 1, 3, 3, 5, 5, 7, 7]");
  EXPECT_EQ(perInvocation(R"(%v = gpu.all_reduce %x {
    ^bb0(%a: i32, %b: i32):
      %s = arith.addi %a, %b : i32
      gpu.yield %s : i32
    } : (i32) -> i32)"),
            "[6, 6, 6, 6, 22, 22, 22, 22]");
}

} // namespace
} // namespace phifuzz
