#pragma once

#include "languages/c/clang/unit.hpp"
#include "languages/versions.hpp"

namespace zrule::languages::c {

// The tokens of a declaration as clang prints it, with its macros expanded.
std::vector<std::string> expandedWords(const Unit& unit, CXCursor declaration);

// A function's definition for symbolic execution, given its expanded words. The kinds of node, with their parts:
//   function [parameters [variable...], block], with the type of its result
//   block [statement...]; declare [value?]; if [test, then, else]; return [value?]; break; continue
//   while, do [test, body, advance]; switch [subject, statement...], among which are case [value] and default
//   number; variable; convert [operand]; unary [operand]; binary [left, right]; conditional [test, then, else]
//   assign, postfix [variable, operand], whose text is the operator that comes before the `=`, if any
//   call [argument...], whose text is the callee's name
// The text of a variable or a declaration is its name, `#` and a number. No expression changes a variable that is used
// beside it, so the order in which operands are evaluated does not matter.
Tree translate(const Unit& unit, CXCursor function, const std::vector<std::string>& words);

} // namespace zrule::languages::c
