#include "harness/whole/Npy.h"

#include <gmock/gmock.h>

using testing::ElementsAre;
using testing::HasSubstr;

namespace phifuzz {
namespace {

constexpr machine::Type i8 = machine::Type::integer(8);

std::string fileOf(const std::string &header, const std::string &data) {
  return std::string("\x93NUMPY\1\0", 8) + static_cast<char>(header.size()) +
         '\0' + header + data;
}

std::string errorOf(const std::string &file) {
  return toString(npy::read(file, i8).takeError());
}

TEST(Npy, WhatIsWrittenIsReadBack) {
  machine::Type i16 = machine::Type::integer(16);
  std::string bytes = "abcdefghijkl";
  std::string file = npy::write({i16, {2, 3}, npy::valuesOf(bytes, i16)});
  EXPECT_THAT(file,
              HasSubstr("'<i2', 'fortran_order': False, 'shape': (2, 3), }"));
  refinement::Array array = llvm::cantFail(npy::read(file, i16));
  EXPECT_THAT(array.shape, ElementsAre(2, 3));
  EXPECT_EQ(npy::bytesOf(array), bytes);
}

TEST(Npy, ColumnsAreTurnedIntoRows) {
  std::string file = fileOf(
      "{'descr': '|u1', 'fortran_order': True, 'shape': (2, 3), }", "adbecf");
  EXPECT_EQ(npy::bytesOf(llvm::cantFail(npy::read(file, i8))), "abcdef");
}

TEST(Npy, ABadFileIsRefusedWithItsCause) {
  EXPECT_THAT(errorOf("1,2,3"), HasSubstr("no .npy file"));
  EXPECT_THAT(errorOf(fileOf("{'descr': '<f4', 'shape': (1,)}", "abcd")),
              HasSubstr("<f4"));
  EXPECT_THAT(errorOf(fileOf("{'descr': '|i1', 'shape': (5,)}", "abcd")),
              HasSubstr("do not fill"));
}

} // namespace
} // namespace phifuzz
