"""Writes, for each limit of docs/cases.md, a case past it into past/ and, where
that is cheap to check, one just inside it into inside/."""

import pathlib


def function(body="", arguments="", attribute="unit"):
    return f"func.func @f({arguments}) attributes {{a = {attribute}}} {{\n{body}\nreturn\n}}\n"


def with_directive(directive, program=function()):
    return f"// phifuzz: {directive}\n{program}"


def aliases(n):
    chain = "".join(f"#a{i + 1} = [#a{i}]\n" for i in range(n))
    return "#a0 = 1\n" + chain + function(attribute=f"#a{n}")


def affine(expression):
    return function(attribute=f"affine_map<(d0) -> ({expression})>")


def buffers(count, size):
    return function(arguments=", ".join(f"%a{i}: memref<{size}xi32>" for i in range(count)))


def launch(n):
    return function(f"""%c1 = arith.constant 1 : index
        %n = arith.constant {n} : index
        gpu.launch blocks(%x, %y, %z) in (%gx = %n, %gy = %n, %gz = %c1)
            threads(%i, %j, %k) in (%bx = %c1, %by = %c1, %bz = %c1) {{ gpu.terminator }}""")


def nested_pipeline(n):
    program = "module {" * min(n, 100) + function() + "}" * min(n, 100)
    return with_directive("pipeline = " + "builtin.module(" * n + "cse" + ")" * n, program)


def allocation(n):
    return function(f"%m = memref.alloc() : memref<{n}xi32>")


kernel = """gpu.module @m { gpu.func @k() kernel
    attributes {known_block_size = array<i32: 1, 1, 1>} { gpu.return } }"""

# A name, what makes its case, and sizes inside and past the limit.
cases = [
    ("regions", lambda n: function("scf.execute_region {\n" * n + "scf.yield }\n" * n), 990, 100_000),
    ("types", lambda n: function(attribute="tuple<" * n + "i32" + ">" * n), 990, 100_000),
    ("attributes", lambda n: function(attribute='["//", ' * n + "1" + "]" * n), 990, 100_000),
    ("aliases", aliases, 990, 100_000),
    ("negations", lambda n: affine("- " * n + "d0"), 990, 200_000),
    ("operators", lambda n: affine("d0" + " floordiv 3 * 2" * n), 495, 100_000),
    ("pipeline", nested_pipeline, 100, 100_000),
    ("passes", lambda n: with_directive("pipeline = " + "cse," * n + "cse"), 500, 5_000_000),
    ("runs", lambda n: "// RUN: mlir-opt %s --cse\n" * n + function(), 1000, 1_000_000),
    ("sections", lambda n: "// -----\n" * n + function(), 2000, 1_000_000),
    ("buffer", lambda n: buffers(1, n), 2**20, 10**11),
    ("buffers", lambda n: buffers(n, 2**20), 2, 200),
    ("elements", lambda n: with_directive("arg0 = [" + "1," * n + "]", buffers(1, n)), 2**20, 30_000_000),
    ("allocation", allocation, 2**20, 10**11),
    ("grid", lambda n: with_directive(f"grid = {n}, {n}\n// phifuzz: pipeline = cse", kernel), 1024, 2**31),
    ("launch", launch, 256, 2**30),
]
for folder in "inside", "past":
    pathlib.Path(folder).mkdir()
for name, make, inside, past in cases:
    pathlib.Path(f"inside/{name}.mlir").write_text(make(inside))
    pathlib.Path(f"past/{name}.mlir").write_text(make(past))

# Brackets that are only text do not count.
pathlib.Path("inside/text.mlir").write_text(
    "// " + "(" * 5000 + "\n" + function(attribute='"\\"' + "[<" * 5000 + '"')
)
