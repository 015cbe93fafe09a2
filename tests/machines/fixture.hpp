#pragma once

#include "languages/random.hpp"
#include "machines/formats/formats.hpp"
#include "tests/support/command_line.hpp"

namespace zrule::tests {

// Its symbols are i0, i1, ... and o0, o1, ... With `isSparse`, most transitions stay put or go to state 0 and give o0,
// as in real components, whose states are hard to tell apart. It need not be minimal.
machines::Mealy randomMachine(languages::Random& random, std::size_t states, std::size_t inputs, std::size_t outputs,
                              bool isSparse = false);

// The length of a shortest word that tells them apart, by a plain search of all pairs. They number their symbols alike.
std::optional<std::size_t> distanceBetween(const machines::Mealy& one, const machines::Mealy& other);

machines::Mealy parsed(const std::string& text, const std::string& name = "machine");

// Symbols that are syntax in some format or language.
machines::Mealy awkwardMachine();

// A workspace with the vending machine as vending.dot, its inputs as inputs.txt, and component.py.
class VendingWorkspace : public Workspace {
public:
    VendingWorkspace();

    // `zrule machine` with these arguments.
    [[nodiscard]] Run machine(std::vector<std::string> arguments, std::string_view input = {}) const;

    // It must succeed. Gives its stdout.
    std::string shell(const std::string& script) const;
};

} // namespace zrule::tests
