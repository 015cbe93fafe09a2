#include "checker/convert.hpp"
#include "cli/lsp/features.hpp"
#include "spec-lang/markup/symbols.hpp"
#include "spec-lang/read/reader.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <set>

namespace zrule::cli::lsp {
namespace {

using lang::Notation;

// The protocol's numbers.
enum class ItemKind : std::uint8_t { Variable = 6, Class = 7, Keyword = 14, Constant = 21, Struct = 22, Operator = 24 };

// A file in the text notation is in Unicode if it has one of Z's own characters.
Notation notationOf(const lang::Source& source) {
    if (lang::markupOf(source) == lang::Markup::Latex) {
        return Notation::Latex;
    }
    const auto isUsed = [&](const lang::Symbol& symbol) {
        return symbol.unicode != symbol.ascii && !symbol.unicode.empty() &&
               source.text.find(symbol.unicode) != std::string::npos;
    };
    return std::ranges::any_of(lang::symbols(), isUsed) ? Notation::Unicode : Notation::Text;
}

// The start of the word before the position, with a backslash before it.
std::uint32_t wordStart(const lang::Source& source, std::uint32_t position) {
    std::size_t at = position - source.start;
    const auto isInWord = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
    while (at > 0 && (isInWord(source.text[at - 1]) || std::string_view(source.text).substr(at - 1, 2) == "\\_")) {
        --at;
    }
    return static_cast<std::uint32_t>(source.start + at - (at > 0 && source.text[at - 1] == '\\' ? 1 : 0));
}

class Completer {
public:
    explicit Completer(Json range) : range_(std::move(range)) {}

    void add(const std::string& text, std::string_view typed, ItemKind kind, const std::string& detail) {
        if (text.empty() || !offered_.insert(text).second) {
            return;
        }
        items.push_back({{"label", text},
                         {"kind", static_cast<int>(kind)},
                         {"detail", detail},
                         {"filterText", typed},
                         {"sortText", fmt::format("{:06}", items.size())},
                         {"textEdit", {{"range", range_}, {"newText", text}}}});
    }

    Json items = Json::array();

private:
    Json range_;
    std::set<std::string> offered_;
};

} // namespace

// In every notation, a backslash and a symbol's name in LaTeX give that symbol.
Json completion(const Request& request) {
    const lang::Source& source = *request.analysis.find(request.path);
    const Notation notation = notationOf(source);
    const lang::Span typed{wordStart(source, request.position()), request.position()};
    const bool isCommand = request.analysis.sources().text(typed).starts_with('\\');
    Completer completer(request.analysis.rangeOf(typed));

    constexpr std::array kinds{ItemKind::Variable, ItemKind::Constant, ItemKind::Class, ItemKind::Struct};
    for (const checker::VisibleName& visible : request.analysis.index().namesAt(request.position(), notation)) {
        const std::string text = visible.name.spelling(notation);
        const std::string key =
            visible.name.spelling(isCommand || notation == Notation::Latex ? Notation::Latex : Notation::Text);
        const bool isTypable =
            key.starts_with('\\') || std::isalnum(static_cast<unsigned char>(visible.name.word.front())) != 0;
        if (isTypable && (!isCommand || key.starts_with('\\'))) {
            completer.add(text, key, kinds[static_cast<std::size_t>(visible.kind)], visible.type);
        }
    }
    for (const lang::Symbol& symbol : lang::symbols()) {
        const std::string_view key = isCommand || notation == Notation::Latex ? symbol.latex : symbol.ascii;
        const std::string_view text = notation == Notation::Latex  ? symbol.latex
                                      : notation == Notation::Text ? symbol.ascii
                                                                   : symbol.unicode;
        if (key.size() > 1 && std::isalpha(static_cast<unsigned char>(key[1])) != 0 &&
            (!isCommand || key.starts_with('\\'))) {
            completer.add(std::string(text), key,
                          symbol.kind == lang::TokenKind::Word ? ItemKind::Operator : ItemKind::Keyword,
                          std::string(symbol.unicode));
        }
    }
    for (const std::string_view keyword :
         isCommand || notation == Notation::Latex ? std::span<const std::string_view>() : lang::paragraphKeywords()) {
        completer.add(std::string(keyword), keyword, ItemKind::Keyword, "");
    }
    return std::move(completer.items);
}

Json formatting(const Request& request) {
    // Earlier files may declare the operators that this one uses.
    std::vector<Path> paths = request.analysis.subject().files;
    const auto own = std::ranges::find(paths, request.path);
    paths.erase(own == paths.end() ? paths.begin() : own, paths.end());
    paths.push_back(request.path);
    lang::SourceSet sources;
    std::vector<const lang::Source*> files;
    files.reserve(paths.size());
    for (const Path& path : paths) {
        files.push_back(&sources.add(path, request.analysis.find(path)->text));
    }
    lang::Diagnostics diagnostics;
    const std::optional<std::string> formatted =
        checker::convert(sources, files, request.analysis.subject().options, std::nullopt, diagnostics);
    if (!formatted) {
        throw Refusal("a file with syntax errors is not formatted");
    }
    if (*formatted == files.back()->text) {
        return Json::array();
    }
    const bool hasCrlf = request.workspace.documents.at(request.path).text.find("\r\n") != std::string::npos;
    return Json::array({{{"range", request.analysis.rangeOf(request.analysis.find(request.path)->span())},
                         {"newText", hasCrlf ? boost::replace_all_copy(*formatted, "\n", "\r\n") : *formatted}}});
}

} // namespace zrule::cli::lsp
