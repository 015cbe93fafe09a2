#pragma once

#include <initializer_list>
#include <set>
#include <string>

// Any text, as a piece of source code in plain ASCII that means just that text.

namespace zrule::conformance {

std::string cppString(std::string_view text);
std::string javaString(std::string_view text);
std::string erlangBinary(std::string_view text);

// JSON text as a C++ literal, a Java literal or an Erlang term, with a line for each component.
std::string cppJson(std::string_view json, std::size_t indent);
std::string javaJson(std::string_view json, std::size_t indent);
std::string erlangJson(std::string_view json, std::size_t indent);

// The letters and digits of the text, in CamelCase. It starts with a letter.
std::string camelCase(std::string_view text);

// The same in snake_case.
std::string snakeCase(std::string_view text);

// The word, with a number if it is taken already; it is then taken too.
std::string unusedName(const std::string& word, std::set<std::string>& taken);

// The template with each `${name}` replaced. What is put in is not searched again.
std::string filled(std::string_view pattern, std::initializer_list<std::pair<std::string_view, std::string>> values);

} // namespace zrule::conformance
