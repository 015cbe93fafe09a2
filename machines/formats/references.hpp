#pragma once

#include "machines/model/mealy.hpp"

// No escape is common to the formats, so a character that would be taken for syntax is written in all of them as HTML
// writes it, such as `&#47;`. Graphviz and GML read those too.

namespace zrule::machines {

struct Escaping {
    std::string_view characters; // beside quotes, backslashes, control characters, and blanks at either end
    bool needsAscii = false;
};

std::string escaped(std::string_view text, const Escaping& escaping = {});

// The same, with the first character as a reference in any case, so that the text is not taken for a keyword.
std::string disguised(std::string_view text, const Escaping& escaping = {});

// An `&` that starts no reference stays as it is.
std::string unescaped(std::string_view text);

// `input / output`, for each transition. A slash in an input is escaped, so the first one parts the two.
class Labels {
public:
    explicit Labels(const Mealy& machine, const Escaping& escaping = {});

    [[nodiscard]] std::string of(State state, Input input) const {
        return inputs_[input] + " / " + outputs_[machine_.step(state, input).output];
    }

private:
    const Mealy& machine_;
    std::vector<std::string> inputs_;
    std::vector<std::string> outputs_;
};

} // namespace zrule::machines
