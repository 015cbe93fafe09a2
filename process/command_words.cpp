#include "process/command_words.hpp"

#include <stdexcept>

namespace zrule::process {
namespace {

bool isAmong(char character, std::string_view characters) {
    return characters.find(character) != std::string_view::npos;
}

// Appends the text of the quotation that opens at `start`, and gives the position of its closing quote.
std::size_t readQuotation(std::string_view command, std::size_t start, std::string& word) {
    const char quote = command[start];
    for (std::size_t at = start + 1; at < command.size(); ++at) {
        if (command[at] == quote) {
            return at;
        }
        const bool isEscape =
            quote == '"' && command[at] == '\\' && at + 1 < command.size() && isAmong(command[at + 1], "\"\\$`\n");
        at += isEscape ? 1 : 0;
        if (!isEscape || command[at] != '\n') {
            word += command[at];
        }
    }
    throw std::invalid_argument("the quote at character " + std::to_string(start + 1) + " is not closed");
}

} // namespace

std::vector<std::string> splitCommand(std::string_view command) {
    std::vector<std::string> words;
    bool isInWord = false;
    for (std::size_t at = 0; at < command.size(); ++at) {
        if (command.substr(at).starts_with("\\\n")) {
            ++at;
            continue;
        }
        if (isAmong(command[at], " \t\r\n")) {
            isInWord = false;
            continue;
        }
        if (!isInWord) {
            words.emplace_back();
            isInWord = true;
        }
        if (isAmong(command[at], "'\"")) {
            at = readQuotation(command, at, words.back());
        } else {
            at += command[at] == '\\' && at + 1 < command.size() ? 1 : 0;
            words.back() += command[at];
        }
    }
    if (words.empty()) {
        throw std::invalid_argument("the command is empty");
    }
    return words;
}

} // namespace zrule::process
