#pragma once

#include <string_view>

// The forms of random expressions and statements. After a $ come:
//   f i u b   a scalar float, int, uint or bool expression
//   F I U B   the same with as many components as the pattern's own result, and V with 3
//   2 3 4     an index below that number; ! is any index, which may be out of range
//   T         the name of the pattern's own type, and # the number of its components
namespace dihedral::tests::patterns {

// Q brings a float back to a multiple of an eighth between -16 and 16.
constexpr std::string_view floats[] = {
    "Q($F + $F)", "Q($F - $f)", "Q($F * $F)", "Q(fma($F, $F, $F))", "(- $F)", "abs($F)", "sign($F)",
    "Q(sign($F) / (sign(abs($F) + 1.0) * 2.0))", "floor($F)", "ceil($F)", "trunc($F)", "round($F)", "roundEven($F)",
    "fract($F)", "mod($F, 4.0)", "mod($F, $T(-2.0))", "min($F, $F)", "max($F, $f)", "clamp($F, -3.0, abs($f))",
    "step($F, $F)", "Q(mix($F, $F, fract($F)))", "mix($F, $F, $B)", "Q(ldexp($F, $I % 3))", "$T($I % 16)",
    "$T($U & 15u)", "$T($B)", "($b ? $F : $F)", "Q($T(dot($F, $F)))", "Q(reflect($F, $F))", "faceforward($F, $F, $F)",
    "$T($V[$3])", "$T(matrix[$3][$!])", "$T(matrices[$2][$2][$2])", "$T(list[$!])", "$T(outer.inner.list[$3])",
    "$T(outer.pair[$2].axis[$3])", "$T(inners[$2].list[$3])", "$T(table[$4][$2])", "$T(material.rows[$3][$4])",
    "Q($T((matrix * $V).y))", "Q($T(($V * transpose(matrix))[$3]))", "Q($T(cross($V, $V).z))",
    "Q($T(determinant(matrices[$2])))", "$T(length($f))", "unpackHalf2x16(packHalf2x16(vec2($f, $f))).y * $T(1.0)",
    "$T(round(texture(map, (vec2($4, $4) + 0.5) / 4.0).g * 255.0) / 16.0 < 8.0)",
    "Q($T(round(textureGather(map, vec2($4, $4) / 4.0)[$4] * 255.0) / 16.0))"};

constexpr std::string_view ints[] = {
    "($I + $I)", "($I - $i)", "($I * $I)", "($I / $I)", "($I % $I)", "($I % 7)", "($I / -3)", "(- $I)", "(~$I)",
    "($I & $I)", "($I | $i)", "($I ^ $I)", "($I << $U)", "($I >> $i)", "abs($I)", "sign($I)", "min($I, $I)",
    "max($I, $i)", "clamp($I, -5, 9)", "$T($F * 8.0)", "$T($U)", "$T($B)", "($b ? $I : $I)", "bitCount($I)",
    "findLSB($U)", "findMSB($I)", "findMSB($U)", "bitfieldReverse($I)", "bitfieldExtract($I, $i & 15, $i & 16)",
    "bitfieldInsert($I, $I, $i & 7, $i & 23)", "$T(outer.count)", "$T(grid[$2][$3])", "$T(counter++)", "$T(i3[$3])"};

constexpr std::string_view uints[] = {
    "($U + $U)", "($U - $u)", "($U * $U)", "($U / $U)", "($U % $U)", "($U % 10u)", "(~$U)", "($U & $U)", "($U | $U)",
    "($U ^ $u)", "($U << $I)", "($U >> $U)", "min($U, $U)", "max($U, $u)", "$T($F)", "$T($I)", "($b ? $U : $U)",
    "floatBitsToUint(abs($F) + 1.0)", "bitfieldExtract($U, $i & 16, $i & 15)", "bitfieldReverse($U)",
    "uaddCarry($U, $U, u$#)", "usubBorrow($U, $U, u$#)"};

constexpr std::string_view scalarBools[] = {
    "($f < $f)", "($f >= $f)", "($i <= $i)", "($u > $u)", "($V == $V)", "($i != $i)", "($b && $b)", "($b || $b)",
    "($b ^^ $b)", "(!$b)", "any(lessThan($V, $V))", "all(b3)", "bool($i & 1)", "b3[$3]", "(inners[$2] == outer.inner)"};

constexpr std::string_view vectorBools[] = {
    "lessThan($F, $F)", "greaterThanEqual($I, $I)", "lessThanEqual($U, $U)", "equal($B, $B)", "notEqual($F, $F)",
    "not($B)", "$T($F)", "$T($I & 1)", "($b ? $B : $B)"};

constexpr std::string_view assignments[] = {
    "f$# = $F;", "i$# = $I;", "i$# += $I;", "i$# %= $I;", "u$# ^= $U;", "b$# = $B;", "f3[$3] = $f;", "f3.zx = $V.xy;",
    "f3.zyx[$3] = $f;", "i3[$!] -= $i;", "u2[$2]++;", "b3[$3] = $b;", "matrix[$3] = $V;", "matrix[$!][$3] = $f;",
    "matrix[$3].y = $f;", "matrices[$2][$2][$2] = $f;", "matrices[$2] = mat2(matrix);", "list[$!] = $f;",
    "list = outer.pair[$2].list;", "grid[$2][$3] = $i;", "grid[$2] = grid[$2];", "outer.inner.list[$3] = $f;",
    "outer.pair[$2].axis[$3] = $f;", "outer.pair[$2].list[$3] = $f;", "outer.pair[$2] = inners[$2];",
    "inners[$2].list[$3] = $f;", "inners[$2] = Inner($V, list);", "outer.inner = $b ? inners[0] : outer.pair[$2];",
    "outer.count += $i;", "f1 = modf($f, f3[$3]);", "umulExtended($u, $u, u1, u3[$3]);",
    "imulExtended($i, $i, i3.y, i1);", "f1 = Q(frexp($f, i1));", "Note($u);", "Note(uint($f * 8.0 + 128.0));"};

} // namespace dihedral::tests::patterns
