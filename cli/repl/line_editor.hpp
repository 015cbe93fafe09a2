#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace zrule::cli {

// Reads lines from the terminal with libedit, and keeps their history between runs.
class LineEditor {
public:
    // Gives the words that may follow the start of a line. The editor picks those that go on from what has been typed.
    using Completer = std::function<std::vector<std::string>(std::string_view before, std::string_view word)>;

    explicit LineEditor(Completer completer);
    ~LineEditor();
    LineEditor(const LineEditor&) = delete;
    LineEditor& operator=(const LineEditor&) = delete;

    // Nothing at the end of the input.
    std::optional<std::string> read(std::string prompt);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace zrule::cli
