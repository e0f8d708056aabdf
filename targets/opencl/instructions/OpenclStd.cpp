// The instructions of OpenCL.std that the spirv dialect has. Unlike GLSL's they
// follow C at a NaN, at a tie and outside their domains.

#include "oracles/spirv/Rows.h"

#include <spirv/unified1/OpenCL.std.h>

namespace phifuzz::spirv {
namespace {

template <Op op>
Lanes asInC(const Site &site) {
  return site.mapLanes([&](ArrayRef<Reg> x) {
    return site.builder.emit(op, x, site.decorations.flags);
  });
}

/// Undefined unless the weight is from 0 to 1.
Reg mix(const Site &site, ArrayRef<Reg> x) {
  using machine::Equal, machine::Less;
  machine::Builder &b = site.builder;
  Reg span = b.emit(Op::FSub, {x[1], x[0]});
  Reg isWeight = b.emit(
      Op::And, {b.compareFloats(Less | Equal, site.number(x[2], 0), x[2]),
                b.compareFloats(Less | Equal, x[2], site.number(x[2], 1))});
  return site.undefinedUnless(isWeight, b.emit(Op::Fma, {span, x[2], x[0]}));
}

#define OPENCL(name, code)                                                     \
  "spirv.CL." name, Semantics::openClBase + OpenCLLIB::code

constexpr Semantics rows[] = {
    {OPENCL("s_abs", SAbs), asInC<Op::Abs>},
    {OPENCL("s_max", SMax), asInC<Op::MaxS>},
    {OPENCL("s_min", SMin), asInC<Op::MinS>},
    {OPENCL("u_max", UMax), asInC<Op::MaxU>},
    {OPENCL("u_min", UMin), asInC<Op::MinU>},

    {OPENCL("fabs", Fabs), asInC<Op::FAbs>},
    {OPENCL("fma", Fma), asInC<Op::Fma>},
    {OPENCL("fmax", Fmax), asInC<Op::MaxNum>},
    {OPENCL("fmin", Fmin), asInC<Op::MinNum>},
    {OPENCL("mix", Mix), eachLane<mix>},
    {OPENCL("ceil", Ceil), asInC<Op::Ceil>},
    {OPENCL("floor", Floor), asInC<Op::Floor>},
    {OPENCL("rint", Rint), asInC<Op::RoundEven>},
    {OPENCL("round", Round), asInC<Op::Round>},

    {OPENCL("sqrt", Sqrt), asInC<Op::Sqrt>},
    {OPENCL("rsqrt", Rsqrt), asInC<Op::Rsqrt>},
    {OPENCL("exp", Exp), asInC<Op::Exp>},
    {OPENCL("log", Log), asInC<Op::Log>},
    {OPENCL("pow", Pow), asInC<Op::Pow>},
    {OPENCL("erf", Erf), asInC<Op::Erf>},
    {OPENCL("sin", Sin), asInC<Op::Sin>},
    {OPENCL("cos", Cos), asInC<Op::Cos>},
    {OPENCL("tan", Tan), asInC<Op::Tan>},
    {OPENCL("asin", Asin), asInC<Op::Asin>},
    {OPENCL("acos", Acos), asInC<Op::Acos>},
    {OPENCL("atan", Atan), asInC<Op::Atan>},
    {OPENCL("atan2", Atan2), asInC<Op::Atan2>},
    {OPENCL("sinh", Sinh), asInC<Op::Sinh>},
    {OPENCL("cosh", Cosh), asInC<Op::Cosh>},
    {OPENCL("tanh", Tanh), asInC<Op::Tanh>},
    {OPENCL("asinh", Asinh), asInC<Op::Asinh>},
    {OPENCL("acosh", Acosh), asInC<Op::Acosh>},
    {OPENCL("atanh", Atanh), asInC<Op::Atanh>},
};

} // namespace

ArrayRef<Semantics> instructionsOfOpencl() { return rows; }

} // namespace phifuzz::spirv
