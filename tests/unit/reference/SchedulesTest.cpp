// The forms of vector and linalg ops that tiling and vectorization leave.

#include "tests/unit/reference/Results.h"

namespace phifuzz {
namespace {

using testing::HasSubstr;

class Schedules : public ResultTest {
protected:
  /// `body` may use `%t`, a 2x3 tensor of 1 to 6, and `%v`, a vector of the
  /// same; the i32 `%pad`, which is -1; and `%first`, a mask of two lanes.
  std::string valueWith(const std::string &type, const std::string &body) {
    return valueOf(type, R"(
      %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
      %v = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
      %pad = arith.constant -1 : i32
      %first = vector.constant_mask [1] : vector<2xi1>
      %pair = arith.constant dense<[70, 80]> : vector<2xi32>
      )" + body);
  }
};

TEST_F(Schedules, MaskedTransfersOnTensors) {
  EXPECT_EQ(valueWith("vector<3x2xi32>", R"(
    %m = vector.create_mask %1, %2 : vector<2x3xi1>
    %r = vector.mask %m {
      vector.transfer_read %t[%0, %0], %pad {permutation_map = affine_map<(i, j) -> (j, i)>}
          : tensor<2x3xi32>, vector<3x2xi32>
    } : vector<2x3xi1> -> vector<3x2xi32>)"),
            "[1, -1, 2, -1, -1, -1]");
  EXPECT_EQ(valueWith("vector<2xi32>", R"(
    %r = vector.mask %first, %pair {
      vector.transfer_read %t[%1, %2], %pad : tensor<2x3xi32>, vector<2xi32>
    } : vector<2xi1> -> vector<2xi32>)"),
            "[6, 80]");
  EXPECT_EQ(valueWith("tensor<2x3xi32>", R"(
    %r = vector.mask %first {
      vector.transfer_write %pair, %t[%1, %1] : vector<2xi32>, tensor<2x3xi32>
    } : vector<2xi1> -> tensor<2x3xi32>)"),
            "[1, 2, 3, 4, 70, 6]");
}

TEST_F(Schedules, AGatherRunsOnIntoLaterRows) {
  auto gather = [&](const std::string &distances, const std::string &mask) {
    return valueWith("vector<2xi32>", R"(
      %corner = tensor.extract_slice %t[0, 0] [2, 2] [1, 1] : tensor<2x3xi32> to tensor<2x2xi32>
      %all = vector.constant_mask [2] : vector<2xi1>
      %zeros = arith.constant dense<0> : vector<2xi32>
      %at = arith.constant dense<)" + distances +
                                          R"(> : vector<2xindex>
      %r = vector.mask )" + mask + R"( {
        vector.gather %corner[%0, %0] [%at], %all, %zeros
            : tensor<2x2xi32>, vector<2xindex>, vector<2xi1>, vector<2xi32> into vector<2xi32>
      } : vector<2xi1> -> vector<2xi32>)");
  };
  EXPECT_EQ(gather("[2, 1]", "%all"), "[4, 2]");
  EXPECT_EQ(gather("[3, 4]", "%first"), "[5, undecided]");
  EXPECT_THAT(gather("[3, 4]", "%all"), HasSubstr("out of bounds"));
}

TEST_F(Schedules, ContractionsExtendTheSign) {
  auto dot = [&](const std::string &lanes) {
    return valueWith("i32", R"(
      %a = arith.constant dense<[-56, 100]> : vector<2xi8>
      %m = vector.create_mask )" +
                                lanes + R"( : vector<2xi1>
      %r = vector.mask %m {
        vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
                         iterator_types = ["reduction"]} %a, %a, %pad : vector<2xi8>, vector<2xi8> into i32
      } : vector<2xi1> -> i32)");
  };
  EXPECT_EQ(dot("%2"), "13135");
  EXPECT_EQ(dot("%1"), "3135");
}

TEST_F(Schedules, AMaskedOuterProductKeepsItsAccumulator) {
  EXPECT_EQ(valueWith("vector<2xi32>", R"(
    %base = arith.constant dense<[5, 6]> : vector<2xi32>
    %r = vector.mask %first {
      vector.outerproduct %pair, %pad, %base : vector<2xi32>, i32
    } : vector<2xi1> -> vector<2xi32>)"),
            "[-65, 6]");
}

TEST_F(Schedules, Reductions) {
  EXPECT_EQ(valueWith("vector<2xi32>",
                      "%r = vector.multi_reduction <add>, "
                      "%pair, %pair [] : vector<2xi32> to vector<2xi32>"),
            "[70, 80]");
  EXPECT_EQ(valueWith("vector<2xi32>", R"(
    %m = vector.create_mask %1, %2 : vector<2x3xi1>
    %r = vector.mask %m {
      vector.multi_reduction <add>, %v, %pair [1] : vector<2x3xi32> to vector<2xi32>
    } : vector<2x3xi1> -> vector<2xi32>)"),
            "[73, 80]");
}

TEST_F(Schedules, Scans) {
  auto scan = [](const std::string &results, const std::string &inclusive) {
    return results +
           " = vector.scan <add>, %v, %pair {inclusive = " + inclusive +
           ", reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>";
  };
  EXPECT_EQ(valueWith("vector<2x3xi32>", scan("%r, %end", "true")),
            "[1, 3, 6, 4, 9, 15]");
  EXPECT_EQ(valueWith("vector<2x3xi32>", scan("%r, %end", "false")),
            "[70, 71, 73, 80, 84, 89]");
  EXPECT_EQ(valueWith("vector<2xi32>", scan("%all, %r", "false")), "[73, 89]");
}

TEST_F(Schedules, OnlyTheUnnamedLaneOfAShuffleIsPoison) {
  EXPECT_EQ(valueWith("vector<2xi32>",
                      "%r = vector.shuffle %pair, %pair "
                      "[3, -1] : vector<2xi32>, vector<2xi32>"),
            "[80, poison]");
}

TEST_F(Schedules, MemoryOfVectors) {
  std::string stored = R"(
    %m = memref.alloca() : memref<2x3xi32>
    vector.store %v, %m[%0, %0] : memref<2x3xi32>, vector<2x3xi32>
    %whole = vector.type_cast %m : memref<2x3xi32> to memref<vector<2x3xi32>>
    %rows = vector.type_cast %whole : memref<vector<2x3xi32>> to memref<2xvector<3xi32>>
    %filler = vector.broadcast %pad : i32 to vector<3xi32>
    )";
  EXPECT_EQ(
      valueWith(
          "vector<2x2xi32>",
          stored +
              "%r = vector.load %m[%0, %1] : memref<2x3xi32>, vector<2x2xi32>"),
      "[2, 3, 5, 6]");
  EXPECT_EQ(valueWith("vector<2x3xi32>",
                      stored + "%r = vector.transfer_read %rows[%1], %filler : "
                               "memref<2xvector<3xi32>>, vector<2x3xi32>"),
            "[4, 5, 6, -1, -1, -1]");
}

TEST_F(Schedules, SoftmaxFollowsItsDimension) {
  std::string text = R"(// phifuzz: arg0 = [0.0, 500.0, 1.0986123, 500.0]
    func.func @f(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
      %r = linalg.softmax dimension(0) ins(%x : tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
      return %r : tensor<2x2xf32>
    })";
  EXPECT_TRUE(allows(text, "[0.25, 0.5, 0.75, 0.5]"));
  EXPECT_FALSE(allows(text, "[0.25, 0.5, 0.76, 0.5]"));
}

} // namespace
} // namespace phifuzz
