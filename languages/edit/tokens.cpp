#include "languages/edit/tokens.hpp"

#include <algorithm>
#include <string>

namespace zrule::languages {
namespace {

constexpr std::size_t longestOperator = 3;
constexpr std::string_view endOfLine = "\n";

bool isBlank(unsigned char byte) {
    return std::isspace(byte) != 0;
}

bool isDigit(unsigned char byte) {
    return std::isdigit(byte) != 0;
}

class Scanner {
public:
    Scanner(std::string_view text, const Lexicon& lexicon) : rest_(text), lexicon_(lexicon) {}

    std::vector<std::string_view> scan() && {
        while (!rest_.empty()) {
            if (isBlank(rest_.front()) || rest_.starts_with("\\\n") || rest_.starts_with("\\\r\n")) {
                skipBlank();
            } else if (rest_.starts_with(lexicon_.lineComment)) {
                takeComment(std::min(rest_.find('\n'), rest_.size()));
                tokens_.push_back(endOfLine);
            } else if (lexicon_.hasBlockComments && rest_.starts_with("/*")) {
                takeComment(std::min(rest_.find("*/", 2), rest_.size() - 2) + 2);
            } else {
                takeCode();
            }
        }
        endDirective();
        return std::move(tokens_);
    }

private:
    void take(std::size_t length) {
        tokens_.push_back(rest_.substr(0, length));
        rest_.remove_prefix(tokens_.back().size());
    }

    void skipBlank() {
        if (rest_.front() == '\n') {
            endDirective();
        }
        rest_.remove_prefix(rest_.front() == '\\' ? rest_.find('\n') + 1 : 1);
    }

    void endDirective() {
        if (isInDirective_) {
            tokens_.push_back(endOfLine);
        }
        isInDirective_ = false;
    }

    void takeComment(std::size_t length) {
        const std::size_t after = rest_.size() - length;
        while (rest_.size() > after) {
            if (isBlank(rest_.front())) {
                rest_.remove_prefix(1);
            } else {
                take(isWordByte(rest_.front()) ? std::min(wordLength(), rest_.size() - after) : 1);
            }
        }
    }

    void takeCode() {
        const char first = rest_.front();
        isInDirective_ = isInDirective_ || (lexicon_.hasDirectives && first == '#');
        if (first == '"' || first == '\'') {
            take(quotedLength());
        } else if (first == lexicon_.characterPrefix) {
            take(rest_.substr(1).starts_with('\\') ? 3 : 2);
        } else if (isWordByte(first)) {
            const bool namesMacro = isInDirective_ && tokens_.back() == "define";
            take(wordLength());
            // A macro has parameters only if the bracket touches its name.
            if (namesMacro && !rest_.starts_with('(')) {
                tokens_.emplace_back(" ");
            }
        } else {
            take(operatorLength());
        }
    }

    [[nodiscard]] std::size_t wordLength() const {
        const auto isDecimalPoint = [&](std::size_t at) {
            return rest_[at] == '.' && isDigit(rest_.front()) && at + 1 < rest_.size() && isDigit(rest_[at + 1]);
        };
        std::size_t length = 1;
        while (length < rest_.size() && (isWordByte(rest_[length]) || isDecimalPoint(length))) {
            ++length;
        }
        return length;
    }

    // A directive, such as `#error`, may hold a lone quote.
    [[nodiscard]] std::size_t quotedLength() const {
        for (std::size_t at = 1; at < rest_.size(); at += rest_[at] == '\\' ? 2 : 1) {
            if (rest_[at] == rest_.front()) {
                return at + 1;
            }
            if (rest_[at] == '\n' && lexicon_.hasDirectives) {
                break;
            }
        }
        return 1;
    }

    [[nodiscard]] std::size_t operatorLength() const {
        for (std::size_t length = std::min(longestOperator, rest_.size()); length > 1; --length) {
            const std::string_view start = rest_.substr(0, length);
            if (std::ranges::none_of(start, isBlank) &&
                lexicon_.operators.find(' ' + std::string(start) + ' ') != std::string_view::npos) {
                return length;
            }
        }
        return 1;
    }

    std::string_view rest_;
    const Lexicon& lexicon_;
    std::vector<std::string_view> tokens_;
    bool isInDirective_ = false;
};

} // namespace

std::vector<std::string_view> tokensOf(std::string_view text, const Lexicon& lexicon) {
    return Scanner(text, lexicon).scan();
}

} // namespace zrule::languages
