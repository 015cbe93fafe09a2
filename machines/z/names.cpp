#include "machines/z/names.hpp"

#include "machines/formats/references.hpp"
#include "spec-lang/source/text.hpp"
#include "spec-lang/toolkit/toolkit.hpp"
#include "spec-lang/tree/identifier.hpp"

#include <algorithm>
#include <functional>

namespace zrule::machines {
namespace {

bool isInZWord(unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter >= 0x80;
}

} // namespace

// Its bound variables are among these words too, but each has one letter.
ZNames::ZNames() {
    for (const std::string_view line : lang::splitAt(lang::toolkitText(), "\n")) {
        std::string code(line.substr(0, line.find("-- ")));
        std::ranges::replace_if(code, std::not_fn(isInZWord), ' ');
        for (const std::string_view word : lang::splitAt(code, " ")) {
            if (word.size() > 1) {
                taken_.emplace(word);
            }
        }
    }
}

std::string ZNames::take(std::string_view symbol) {
    // Braces and backslashes are markup, and the others would be taken for a decoration where names are keys.
    std::string word = escaped(symbol, {.characters = "`{}'?!"});
    if (word.ends_with('_')) {
        word.replace(word.size() - 1, 1, "&#95;");
    }
    // It could be an operator of the toolkit, such as `+`.
    if (std::ranges::none_of(word, isInZWord)) {
        word += "__";
    }
    while (!taken_.insert(word).second) {
        word += '_';
    }
    return lang::Identifier{word}.spelling(lang::Notation::Text);
}

std::string symbolOfName(std::string_view name) {
    return unescaped(name.substr(0, name.find_last_not_of('_') + 1));
}

} // namespace zrule::machines
