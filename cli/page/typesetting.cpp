#include "cli/page/typesetting.hpp"

#include "cli/page/name_links.hpp"
#include "cli/page/prose.hpp"
#include "languages/edit/diff.hpp"
#include "spec-lang/format/box_writer.hpp"

#include <fmt/core.h>

namespace zrule::cli::page {
namespace {

using lang::Paragraph;
using lang::ParagraphKind;

constexpr lang::Target target{.notation = lang::Notation::Unicode};

// Of a box, the keyword with which the text notation opens it.
std::string_view keywordOf(ParagraphKind kind) {
    switch (kind) {
    case ParagraphKind::SchemaBox:
        return "schema";
    case ParagraphKind::AxiomBox:
        return "axdef";
    case ParagraphKind::GenericBox:
        return "gendef";
    default:
        return {};
    }
}

// The indent is a margin, so that a line which the browser must wrap keeps it.
Html lineOf(std::string_view text, std::size_t usualIndent, NameLinker& linker) {
    const std::size_t indent = std::min(text.find_first_not_of(' '), text.size());
    Attributes attributes{{"class", "line"}};
    if (indent > usualIndent) {
        attributes.emplace_back("style", fmt::format("--indent:{}", indent - usualIndent));
    }
    text.remove_prefix(indent);
    // A theorem's name is no name of Z, even if one is spelt like it.
    const std::size_t label = indent == 0 && text.starts_with("theorem") ? text.find_first_of("[:") : 0;
    const bool hasLabel = label != 0 && label != std::string_view::npos &&
                          (label == std::string_view("theorem").size() || text.starts_with("theorem "));
    return element("div", attributes,
                   hasLabel ? element("b", text.substr(0, label)) + linker.linked(text.substr(label))
                            : linker.linked(text));
}

// The formatter's lines, in which only the keywords of a box and comments outside it start at the margin.
Html boxOf(const std::vector<std::string_view>& lines, std::string_view keyword, NameLinker& linker) {
    constexpr std::size_t boxIndent = 2;
    Html heading;
    Html parts;
    Html part;
    for (const std::string_view line : lines) {
        const std::string_view word = line.substr(0, line.find_first_of(" ["));
        if (word == keyword) {
            const std::string_view rest = line.substr(word.size());
            heading = linker.linked(rest.substr(rest.starts_with(' ') ? 1 : 0));
        } else if (word == "where" || word == "end") {
            part += line == word ? Html() : lineOf(line.substr(word.size() + 1), boxIndent, linker);
            parts += word == "where" ? styled("div", "declarations", std::exchange(part, {})) + styled("div", "bar", {})
                                     : Html();
        } else {
            part += lineOf(line, boxIndent, linker);
        }
    }
    parts += styled("div", parts.empty() ? "declarations" : "predicates", part);
    const Html top =
        keyword == "axdef" && heading.empty() ? Html() : styled("div", "heading", element("span", heading));
    return styled("div", std::string(keyword), top + styled("div", "body", parts));
}

class FileSetter {
public:
    FileSetter(const checker::Specification& specification, const lang::DocumentFile& file,
               const DeclarationIndex& index, const Remarks& remarks)
        : sources_(specification.sources()), file_(file), index_(index), remarks_(remarks),
          trivia_(file, sources_, target.notation), writer_(specification.document(), sources_, trivia_, target) {}

    Html set(const std::vector<const Paragraph*>& all) {
        std::vector<const Paragraph*> own;
        std::ranges::copy_if(all, std::back_inserter(own),
                             [&](const Paragraph* each) { return file_.source->span().contains(each->span); });
        Html html;
        std::uint32_t position = file_.source->start;
        for (std::size_t i = 0; i < own.size(); ++i) {
            Paragraph alone = *own[i];
            if (alone.box.begin >= position) {
                html += proseOf(sources_.text({position, alone.box.begin}), file_.markup);
                html += alone.interlude.isKnown() ? proseOf(sources_.text(alone.interlude), file_.markup) : Html();
                trivia_.takeCommentsBefore(alone.box.begin);
            }
            position = std::max(position, alone.box.end);
            // The writer takes all comments up to the end of the box, which later paragraphs may share.
            if (i + 1 < own.size() && own[i + 1]->box.begin < alone.box.end) {
                alone.box.end = std::min(sources_.lineOf({alone.span.end, alone.span.end}).end, own[i + 1]->span.begin);
            }
            const auto remark = remarks_.find(own[i]);
            html +=
                element("div", {{"class", "paragraph"}, {"id", Places::idOf(alone)}},
                        formal(alone) + (remark == remarks_.end() ? Html() : styled("div", "remarks", remark->second)));
        }
        return html + proseOf(sources_.text({position, file_.source->span().end}), file_.markup);
    }

private:
    Html formal(const Paragraph& paragraph) {
        const std::string text = writer_.write({&paragraph, 1}) + "\n";
        std::vector<std::string_view> lines = languages::splitLines(text);
        for (std::string_view& line : lines) {
            line.remove_suffix(1);
        }
        NameLinker linker(index_, paragraph);
        Html html;
        if (const std::string_view keyword = keywordOf(paragraph.kind); !keyword.empty()) {
            html = boxOf(lines, keyword, linker);
        } else {
            for (const std::string_view line : lines) {
                html += lineOf(line, 0, linker);
            }
        }
        return styled("div", "z", linker.remainingTargets() + html);
    }

    const lang::SourceSet& sources_;
    const lang::DocumentFile& file_;
    const DeclarationIndex& index_;
    const Remarks& remarks_;
    lang::Trivia trivia_;
    lang::BoxWriter writer_;
};

} // namespace

Html typeset(const checker::Specification& specification, const Places& places, const Remarks& remarks) {
    const DeclarationIndex index(specification);
    Html named;
    Html parents;
    for (const lang::DocumentFile& file : specification.document().files) {
        if (file.source->isBuiltIn) {
            continue;
        }
        const Html body = FileSetter(specification, file, index, remarks).set(places.paragraphs());
        const Html title = element("code", file.source->name) + (file.isParent ? " (a parent section)" : "");
        (file.isParent ? parents : named) += foldable("file", title, body, !file.isParent);
    }
    return named + parents;
}

} // namespace zrule::cli::page
