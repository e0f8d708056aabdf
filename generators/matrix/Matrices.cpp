#include "generators/matrix/Matrices.h"

#include "generators/Writer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace phifuzz::gen::matrix {
namespace {

struct Matrix {
  int64_t rows, columns;
  StringRef element;
  /// `AOp`, `BOp` or `COp`.
  StringRef use;

  StringRef stored() const { return element.ltrim("su"); }
  std::string type() const {
    return cat("!gpu.mma_matrix<", rows, 'x', columns, 'x', element, ", \"",
               use, "\">");
  }
  std::string vector(StringRef of = {}) const {
    return cat("vector<", rows, 'x', columns, 'x', of.empty() ? stored() : of,
               '>');
  }
  Matrix transposed() const { return {columns, rows, element, use}; }
};

/// A matrix's place in a new buffer.
struct Window {
  std::string subscript, type;
  int64_t stride;
};

struct Kind {
  StringRef name, inArith;
};

/// Integers are not divided, since a divisor may be zero.
constexpr Kind floatKinds[] = {{"addf", "addf"},     {"subf", "subf"},
                               {"mulf", "mulf"},     {"divf", "divf"},
                               {"maxf", "maximumf"}, {"minf", "minimumf"},
                               {"negatef", "negf"}},
               integerKinds[] = {{"addi", "addi"},
                                 {"subi", "subi"},
                                 {"muli", "muli"},
                                 {"negates", ""}};

class KernelWriter {
public:
  KernelWriter(Choices &choices, const Unit &unit)
      : choices(choices), unit(unit) {
    auto [m, n, k] = choices.pick(unit.shapes);
    auto [factor, sum] = choices.pick(unit.elements);
    if (!choices.takeCommon(cat("element/", factor)))
      factor = sum = "f16";
    a = {m, k, factor, "AOp"};
    b = {k, n, factor, "BOp"};
    c = {m, n, sum, "COp"};
  }

  Case withMatrixOps();
  Case withVectors();

private:
  bool isFloat() const { return c.element.starts_with("f"); }
  Window addBuffer(const Matrix &matrix);
  std::string number(StringRef type);
  const Kind *drawKind();
  Case finish();

  std::string load(const Matrix &matrix, bool transposes);
  std::string splat();
  std::string read(const Matrix &matrix);

  Choices &choices;
  const Unit &unit;
  Matrix a, b, c;
  Writer out;
  std::vector<std::string> parameters;
};

/// Margins are whole tiles, so that every row stays aligned.
Window KernelWriter::addBuffer(const Matrix &matrix) {
  Choices::Scope scope(choices, Part::Statement);
  int64_t top = choices.pick({0, 0, 1}), left = choices.pick({0, 0, 16});
  int64_t stride = left + matrix.columns + choices.pick({0, 0, 16});
  std::string name = cat("%m", parameters.size());
  std::string type =
      cat("memref<", top + matrix.rows, 'x', stride, 'x', matrix.stored(),
          matrix.use == "COp" ? "" : unit.factorSpace, '>');
  parameters.push_back(cat(name, ": ", type));
  std::string row = out.define("arith.constant ", top, " : index");
  std::string column = out.define("arith.constant ", left, " : index");
  return {cat(name, '[', row, ", ", column, ']'), type, stride};
}

std::string KernelWriter::number(StringRef type) {
  return cat(choices.between(-3, 3), type.starts_with("f") ? ".0" : "");
}

const Kind *KernelWriter::drawKind() {
  const Kind &kind =
      isFloat() ? choices.pick(floatKinds) : choices.pick(integerKinds);
  return llvm::is_contained(unit.kinds, kind.name) &&
                 choices.takeCommon(
                     cat("gpu.subgroup_mma_elementwise/", kind.name))
             ? &kind
             : nullptr;
}

Case KernelWriter::finish() {
  Case generated;
  generated.program =
      cat("module attributes {gpu.container_module", unit.moduleAttributes,
          "} {\ngpu.module @kernels ", unit.targets, " {\ngpu.func @main(",
          llvm::join(parameters, ", "), ") kernel attributes {", unit.size,
          "} {\n", out.finish(), "gpu.return\n}\n}\n}\n");
  generated.inputs.entry = "main";
  return generated;
}

std::string KernelWriter::load(const Matrix &matrix, bool transposes) {
  Window window = addBuffer(transposes ? matrix.transposed() : matrix);
  return out.define("gpu.subgroup_mma_load_matrix ", window.subscript,
                    " {leadDimension = ", window.stride, " : index",
                    transposes ? ", transpose" : "", "} : ", window.type,
                    " -> ", matrix.type());
}

std::string KernelWriter::splat() {
  Choices::Scope scope(choices, Part::Statement);
  std::string type = c.type();
  std::string value =
      out.define("arith.constant ", number(c.element), " : ", c.element);
  std::string matrix =
      out.define("gpu.subgroup_mma_constant_matrix ", value, " : ", type);
  if (!unit.hasThreadLocals || choices.percent(60))
    return matrix;
  // Any element serves, since all are alike.
  std::string first = out.define("arith.constant 0 : index");
  value = out.define("gpu.subgroup_mma_extract_thread_local ", matrix, '[',
                     first, "] : ", type, " -> ", c.element);
  return out.define("gpu.subgroup_mma_insert_thread_local ", value, ", ",
                    matrix, '[', first, "] : ", c.element, ", ", type, " -> ",
                    type);
}

Case KernelWriter::withMatrixOps() {
  std::string type = c.type();
  auto addend = [&] {
    return choices.percent(50) ? splat() : load(c, choices.percent(25));
  };
  std::string sum = addend();
  if (choices.percent(80)) {
    bool turnsA = choices.percent(30), turnsB = choices.percent(30);
    std::string left = load(a, turnsA), right = load(b, turnsB);
    sum = out.define("gpu.subgroup_mma_compute ", left, ", ", right, ", ", sum,
                     " {", turnsA ? "a_transpose" : "",
                     turnsA && turnsB ? ", " : "", turnsB ? "b_transpose" : "",
                     "} : ", a.type(), ", ", b.type(), " -> ", type);
  }
  for (int64_t count = choices.between(0, 2); count; --count) {
    const Kind *kind = drawKind();
    if (!kind)
      continue;
    std::vector<std::string> operands = {sum};
    if (!kind->name.starts_with("negate"))
      operands.push_back(addend());
    choices.shuffle(operands);
    sum = out.define("gpu.subgroup_mma_elementwise ", kind->name, ' ',
                     llvm::join(operands, ", "), " : (", type,
                     operands.size() > 1 ? ", " + type : "", ") -> ", type);
  }
  bool transposes = choices.percent(25);
  Window window = addBuffer(transposes ? c.transposed() : c);
  out.line("gpu.subgroup_mma_store_matrix ", sum, ", ", window.subscript,
           " {leadDimension = ", window.stride, " : index",
           transposes ? ", transpose" : "", "} : ", type, ", ", window.type);
  return finish();
}

std::string KernelWriter::read(const Matrix &matrix) {
  Choices::Scope scope(choices, Part::Statement);
  StringRef map = "(i, j)";
  if (choices.percent(25) &&
      choices.takeCommon("vector.transfer_read/transposed"))
    map = "(j, i)";
  else if (choices.percent(15) &&
           choices.takeCommon("vector.transfer_read/broadcast"))
    map = "(0, j)";
  Window window = addBuffer(map == "(j, i)" ? matrix.transposed() : matrix);
  std::string padding = out.define("arith.constant ", number(matrix.stored()),
                                   " : ", matrix.stored());
  std::string value = out.define(
      "vector.transfer_read ", window.subscript, ", ", padding,
      " {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> ",
      map, ">} : ", window.type, ", ", matrix.vector());
  if (matrix.element == matrix.stored())
    return value;
  return out.define(matrix.element == "si8" ? "arith.extsi " : "arith.extui ",
                    value, " : ", matrix.vector(), " to ",
                    matrix.vector(c.element));
}

Case KernelWriter::withVectors() {
  auto addend = [&] {
    return choices.percent(60)
               ? read(c)
               : out.define("arith.constant dense<", number(c.element),
                            "> : ", c.vector());
  };
  bool turnsA = choices.percent(20), turnsB = choices.percent(50);
  Matrix left = turnsA ? a.transposed() : a,
         right = turnsB ? b.transposed() : b;
  std::string operands =
      llvm::join(std::array{read(left), read(right), addend()}, ", ");
  StringRef factor = isFloat() ? a.element : c.element;
  StringRef map = "affine_map<(m, n, k) -> ";
  std::string sum = out.define(
      "vector.contract {indexing_maps = [", map, turnsA ? "(k, m)" : "(m, k)",
      ">, ", map, turnsB ? "(n, k)" : "(k, n)", ">, ", map,
      R"((m, n)>], iterator_types = ["parallel", "parallel", "reduction"]} )",
      operands, " : ", left.vector(factor), ", ", right.vector(factor),
      " into ", c.vector());
  if (const Kind *kind = choices.percent(50) ? drawKind() : nullptr;
      kind && !kind->inArith.empty()) {
    std::string other = kind->name == "negatef" ? "" : ", " + addend();
    sum =
        out.define("arith.", kind->inArith, ' ', sum, other, " : ", c.vector());
  }
  Window window = addBuffer(c);
  out.line("vector.transfer_write ", sum, ", ", window.subscript,
           " {in_bounds = [true, true]} : ", c.vector(), ", ", window.type);
  return finish();
}

} // namespace

Case writeMatrixOps(Choices &choices, const Unit &unit) {
  return KernelWriter(choices, unit).withMatrixOps();
}

Case writeContraction(Choices &choices, const Unit &unit) {
  return KernelWriter(choices, unit).withVectors();
}

} // namespace phifuzz::gen::matrix
