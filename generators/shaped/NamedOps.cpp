// The products, convolutions and poolings of linalg.

#include "generators/shaped/Linalg.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace phifuzz::gen::shaped {
namespace {

struct NamedOp {
  StringRef name;
  /// A letter for each loop, in the op's order. A capital runs over the window
  /// that the first operand has at its small letter.
  StringRef loops;
  /// The subscripts of both inputs and of the output.
  StringRef operands;
  unsigned weight = 1;
  std::vector<StringRef> suffixes = {""};
};

const NamedOp &drawNamedOp(Choices &choices) {
  static const std::vector<NamedOp> rows = {
      {"dot", "k", "k,k,"},
      {"matvec", "mk", "mk,k,m", 3},
      {"vecmat", "nk", "k,kn,n"},
      {"matmul", "mnk", "mk,kn,mn", 24},
      {"batch_matvec", "bmk", "bmk,bk,bm"},
      {"batch_vecmat", "bnk", "bk,bkn,bn"},
      {"batch_matmul", "bmnk", "bmk,bkn,bmn", 4},
      {"batch_reduce_matmul", "bmnk", "bmk,bkn,mn"},
      {"mmt4d", "mnkxyz", "mkxz,nkyz,mnxy"},
      {"batch_mmt4d", "bmnkxyz", "bmkxz,bnkyz,bmnxy"},
      {"quantized_matmul", "mnk", "mk,kn,mn"},
      {"quantized_batch_matmul", "bmnk", "bmk,bkn,bmn"},
      {"conv_1d", "wW", "w,W,w"},
      {"conv_2d", "hwHW", "hw,HW,hw"},
      {"conv_3d", "dhwDHW", "dhw,DHW,dhw"},
      {"conv_1d_nwc_wcf", "nwfWc", "nwc,Wcf,nwf", 4},
      {"conv_1d_ncw_fcw", "nfwcW", "ncw,fcW,nfw", 3},
      {"conv_2d_nhwc_hwcf", "nhwfHWc", "nhwc,HWcf,nhwf", 4, {"", "", "", "_q"}},
      {"conv_2d_nhwc_fhwc", "nhwfHWc", "nhwc,fHWc,nhwf", 3, {"", "", "", "_q"}},
      {"conv_2d_nchw_fchw", "nfhwcHW", "nchw,fcHW,nfhw", 3, {"", "", "", "_q"}},
      {"conv_2d_ngchw_fgchw", "ngfhwcHW", "ngchw,fgcHW,ngfhw"},
      {"conv_2d_ngchw_gfchw",
       "ngfhwcHW",
       "ngchw,gfcHW,ngfhw",
       1,
       {"", "", "", "_q"}},
      {"conv_2d_nhwgc_gfhwc",
       "nhwgfHWc",
       "nhwgc,gfHWc,nhwgf",
       1,
       {"", "", "", "_q"}},
      {"conv_3d_ndhwc_dhwcf",
       "ndhwfDHWc",
       "ndhwc,DHWcf,ndhwf",
       1,
       {"", "", "", "_q"}},
      {"conv_3d_ncdhw_fcdhw", "ndhwfDHWc", "ncdhw,fcDHW,nfdhw"},
      {"depthwise_conv_1d_nwc_wc", "nwcW", "nwc,Wc,nwc", 4},
      {"depthwise_conv_1d_ncw_cw", "nwcW", "ncw,cW,ncw"},
      {"depthwise_conv_1d_nwc_wcm", "nwcmW", "nwc,Wcm,nwcm"},
      {"depthwise_conv_2d_nhwc_hwc",
       "nhwcHW",
       "nhwc,HWc,nhwc",
       3,
       {"", "", "", "_q"}},
      {"depthwise_conv_2d_nchw_chw", "nhwcHW", "nchw,cHW,nchw"},
      {"depthwise_conv_2d_nhwc_hwcm",
       "nhwcmHW",
       "nhwc,HWcm,nhwcm",
       2,
       {"", "", "", "_q"}},
      {"depthwise_conv_3d_ndhwc_dhwc", "ndhwDHWc", "ndhwc,DHWc,ndhwc"},
      {"depthwise_conv_3d_ncdhw_cdhw", "ndhwDHWc", "ncdhw,cDHW,ncdhw"},
      {"depthwise_conv_3d_ndhwc_dhwcm", "ndhwmDHWc", "ndhwc,DHWcm,ndhwcm"},
      {"pooling_nwc",
       "nwcW",
       "nwc,W,nwc",
       3,
       {"_sum", "_max", "_min", "_max_unsigned", "_min_unsigned"}},
      {"pooling_ncw", "ncwW", "ncw,W,ncw", 2, {"_sum", "_max"}},
      {"pooling_nhwc",
       "nhwcHW",
       "nhwc,HW,nhwc",
       3,
       {"_sum", "_max", "_min", "_max_unsigned", "_min_unsigned"}},
      {"pooling_nchw", "nchwHW", "nchw,HW,nchw", 2, {"_sum", "_max"}},
      {"pooling_ndhwc",
       "ndhwcDHW",
       "ndhwc,DHW,ndhwc",
       2,
       {"_sum", "_max", "_min"}},
  };
  static const std::vector<const NamedOp *> urn = [] {
    std::vector<const NamedOp *> all;
    for (const NamedOp &row : rows)
      all.insert(all.end(), row.weight, &row);
    return all;
  }();
  return *choices.pick(urn);
}

class NamedWriter {
public:
  NamedWriter(Program &p, StringRef attributes)
      : p(p), row(drawNamedOp(p.choices)), attributes(attributes) {
    row.operands.split(subscripts, ',');
  }

  Structured write();

private:
  void drawLoops();
  void drawWindows();
  void drawMaps();
  Shaped typeOf(size_t operand, Element element) const;
  void addAttribute(const std::string &text) {
    attributes += (attributes.empty() ? "" : ", ") + text;
  }

  Program &p;
  const NamedOp &row;
  std::string attributes;
  llvm::SmallVector<StringRef> subscripts;
  std::array<std::string, 3> shuffled;
  std::string maps;
  Structured op;
  /// The loops as dimensions, and the same as the first operand has them.
  Shaped space, spanned;
};

void NamedWriter::drawLoops() {
  space = {p.drawMemory(), word};
  for (auto [loop, letter] : llvm::enumerate(row.loops)) {
    space.shape.push_back(llvm::isUpper(letter) ? p.choices.pick({1, 1, 2, 3})
                                                : p.drawExtent());
    op.reductions |= !subscripts[2].contains(letter) << loop;
  }
  while (volumeOf(space.shape) > 220 * p.plan.scale)
    *llvm::max_element(space.shape) /= 2;
  spanned = space = p.loosened(space);
  op.loops = space.shape;
}

void NamedWriter::drawWindows() {
  Shape strides, dilations;
  // The ops that name no layout have neither.
  bool hasSteps = row.name.count('_') > 1 || row.name.starts_with("pooling");
  for (char letter : StringRef("dhw")) {
    size_t window = row.loops.find(llvm::toUpper(letter)),
           loop = row.loops.find(letter);
    if (window == StringRef::npos)
      continue;
    strides.push_back(hasSteps ? p.choices.pick({1, 1, 2, 3}) : 1);
    dilations.push_back(hasSteps ? p.choices.pick({1, 1, 2}) : 1);
    spanned.shape[loop] = (space.shape[loop] - 1) * strides.back() +
                          (space.shape[window] - 1) * dilations.back() + 1 +
                          p.choices.percent(15);
    op.hasWindows = true;
  }
  for (const auto &[name, steps] :
       {std::pair("strides", strides), {"dilations", dilations}})
    if (hasSteps && !steps.empty() &&
        (volumeOf(steps) > 1 || p.choices.percent(70)))
      addAttribute(cat(name, " = dense<[", commas(steps), "]> : tensor<",
                       steps.size(), "xi64>"));
}

/// A matrix product may take its inputs transposed, and be spelled as any
/// contraction.
void NamedWriter::drawMaps() {
  bool isFree = p.choices.percent(35);
  if (isFree)
    op.name = "linalg.contract";
  llvm::SmallVector<std::string> texts;
  for (auto [i, own] : llvm::enumerate(shuffled)) {
    own = subscripts[i].str();
    if (isFree)
      p.choices.shuffle(own);
    else if (i < 2 && p.choices.percent(50))
      std::swap(own[own.size() - 2], own.back());
    subscripts[i] = own;
    Shape dims;
    for (char letter : own)
      dims.push_back(row.loops.find(letter));
    texts.push_back(mapOf(row.loops.size(), dims));
  }
  maps = cat("indexing_maps = [", commas(texts), "] ");
}

Shaped NamedWriter::typeOf(size_t operand, Element element) const {
  Shape dims;
  for (char letter : subscripts[operand])
    dims.push_back(row.loops.find(letter));
  return (operand == 0 ? spanned : space).select(dims).of(element);
}

Structured NamedWriter::write() {
  op.name = cat("linalg.", row.name, p.choices.pick(row.suffixes));
  StringRef name = op.name;
  bool isQuantized = name.contains("quantized") || name.ends_with("_q");
  bool pools = name.contains("pooling");
  bool hasMaps = name.ends_with("matmul") && !isQuantized;
  Element wide = p.plan.isModel || p.choices.percent(95)
                     ? p.drawElement()
                     : Element{"complex<f32>"};
  if (isQuantized || wide.width() < 8 || wide.isIndex() ||
      (pools && wide.isComplex() && !name.ends_with("sum")) ||
      (name.ends_with("unsigned") && !wide.isInteger()))
    wide = word;
  Element narrow = wide;
  if (wide.width() == 32 && !wide.isComplex() &&
      (isQuantized || p.choices.percent(35)))
    narrow = wide.isFloat() ? p.choices.pick({Element{"f16"}, byte}) : byte;
  if (p.plan.isModel && narrow.isFloat() &&
      !llvm::is_contained(p.plan.elements, narrow))
    narrow = wide;
  op.isSumOfProducts = !isQuantized && !pools;

  drawLoops();
  drawWindows();
  if (hasMaps && p.choices.percent(40))
    drawMaps();
  if (hasMaps && p.choices.percent(narrow == byte ? 50 : 10))
    addAttribute(cat("cast = #linalg.type_fn<cast_",
                     p.choices.pick({"unsigned", "unsigned", "signed"}), '>'));
  Items inputs = {produce(p, typeOf(0, narrow)), produce(p, typeOf(1, narrow))};
  for (int i = 0; isQuantized && i < 2; ++i)
    inputs.push_back(p.fresh({Shaped::Scalar, word}));
  Item output = destination(p, typeOf(2, wide));
  for (const Item &input : inputs)
    op.elements.push_back(input.type.element);
  op.elements.push_back(wide);
  p.out.line(assignTo(p, output), op.name, ' ', maps, '{', attributes, "} ",
             operandsOf(inputs, output), arrowTo(output));
  return op;
}

} // namespace

Structured writeNamed(Program &p, StringRef attributes) {
  return NamedWriter(p, attributes).write();
}

} // namespace phifuzz::gen::shaped
