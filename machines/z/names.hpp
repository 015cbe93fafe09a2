#pragma once

#include <set>
#include <string>

namespace zrule::machines {

// Gives each symbol a name in the text notation. Z has one scope for all of them, so a name that is taken, or that the
// toolkit has, gets underscores at its end.
class ZNames {
public:
    ZNames();

    // As the text notation spells it.
    std::string take(std::string_view symbol);

private:
    std::set<std::string, std::less<>> taken_;
};

// The symbol that a name without markup stands for.
std::string symbolOfName(std::string_view name);

} // namespace zrule::machines
