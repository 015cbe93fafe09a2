#include "spec-lang/read/reader.hpp"

#include "spec-lang/diagnostics/codes.hpp"
#include "spec-lang/diagnostics/suggestion.hpp"
#include "spec-lang/grammar/parser.hpp"
#include "spec-lang/markup/lexer.hpp"
#include "spec-lang/read/markup_directives.hpp"
#include "spec-lang/read/sections.hpp"
#include "spec-lang/toolkit/toolkit.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/core.h>

#include <filesystem>
#include <numeric>
#include <set>

namespace zrule::lang {

Markup markupOf(const Source& source) {
    const std::string extension = boost::to_lower_copy(std::filesystem::path(source.name).extension().string());
    if (extension == ".md" || extension == ".markdown") {
        return Markup::Markdown;
    }
    return extension == ".zr" ? Markup::Text : Markup::Latex;
}

class Reader::Implementation {
public:
    Implementation(SourceSet& sources, Document& document, ReadOptions options, Diagnostics& diagnostics)
        : sources_(sources), document_(document), options_(std::move(options)), diagnostics_(diagnostics),
          operators_(document.names), textLexicon_(withToolkitWords(document.names)),
          latexLexicon_(Lexicon::forLatex(document.names, options_.latexDialect)) {
        readingToolkit_ = true;
        readSource(sources_.addBuiltIn("toolkit.zr", toolkitText()));
        readingToolkit_ = false;
        section_.reset();
        if (options_.prelude != nullptr) {
            readSource(*options_.prelude);
        }
    }

    void read(const Source& source) {
        mainFile_ = &source;
        if (isNew(source.name)) {
            readSource(source);
        }
    }

    [[nodiscard]] Dialect termDialect(Notation notation) const {
        return notation == Notation::Latex && options_.latexDialect == Dialect::Standard ? Dialect::Standard
                                                                                         : Dialect::Mixed;
    }

    const Term* readTerm(const Source& source, Notation notation, Diagnostics& diagnostics) {
        const Dialect dialect = termDialect(notation);
        std::vector<std::uint32_t> everySection(document_.sections.size());
        std::iota(everySection.begin(), everySection.end(), 0);
        loadOperators(document_, everySection, dialect, false, operators_);
        std::vector<Span> unused;
        const bool latex = notation == Notation::Latex;
        const LexerContext lexing{source, latex ? termLexicon() : textLexicon_, dialect, diagnostics, unused, unused};
        Block block;
        (latex ? makeLatexLexer(lexing) : makeTextLexer(lexing, {}))->readTerm(block);
        return parseWholeTerm({document_, sources_, operators_, schemaWords_, dialect, notation, diagnostics, unused},
                              block);
    }

    [[nodiscard]] const Diagnostics& missingIncludes() const { return missingIncludes_; }

private:
    // What belongs to the file being read.
    struct OpenFile {
        DocumentFile file;
        std::string sectionName; // for paragraphs before any header
        std::optional<std::string_view> theoremName;
        Span theoremDirective;
    };

    static Lexicon withToolkitWords(NameTable& names) {
        internToolkitWords(names);
        return Lexicon::forText(names);
    }

    // Terms may use the constructs of both dialects, whichever the document keeps to.
    Lexicon& termLexicon() {
        if (options_.latexDialect != Dialect::Spivey) {
            return latexLexicon_;
        }
        if (!termLexicon_) {
            termLexicon_ = Lexicon::forLatex(document_.names, Dialect::Mixed);
        }
        return *termLexicon_;
    }

    const Source& load(const std::string& path) {
        const std::string* unsaved = options_.unsaved ? options_.unsaved(path) : nullptr;
        return unsaved != nullptr ? sources_.add(path, *unsaved) : sources_.read(path);
    }

    bool isNew(const std::string& path) {
        std::error_code failure;
        const std::filesystem::path canonical = std::filesystem::canonical(path, failure);
        return failure || filesRead_.insert(canonical.string()).second;
    }

    void readSource(const Source& source, std::string sectionName = {}) {
        constexpr std::size_t maxOpenFiles = 200;
        if (++openFiles_ > maxOpenFiles) {
            throw Failure(codes::inputLimit, {source.start, source.start},
                          fmt::format("files name each other deeper than the limit of {}", maxOpenFiles));
        }
        const Markup markup = markupOf(source);
        OpenFile open{{&source, markup, markup == Markup::Latex ? options_.latexDialect : Dialect::Mixed},
                      std::move(sectionName)};
        open.file.isParent = !open.sectionName.empty();
        const LexerContext lexing{source,
                                  markup == Markup::Latex ? latexLexicon_ : textLexicon_,
                                  open.file.dialect,
                                  diagnostics_,
                                  open.file.comments,
                                  open.file.ignored};
        const std::unique_ptr<Lexer> lexer =
            markup == Markup::Latex
                ? makeLatexLexer(lexing)
                : makeTextLexer(lexing, markup == Markup::Markdown ? findFencedZ(source.text)
                                                                   : std::vector<std::string_view>{source.text});
        for (Block block; lexer->next(block);) {
            readBlock(open, block);
        }
        if (open.theoremName) {
            report(diagnostics_, codes::badDirective, open.theoremDirective, "a predicate must follow this directive");
        }
        if (!section_ && !open.sectionName.empty()) {
            enterSection(open);
        }
        document_.files.push_back(std::move(open.file));
        --openFiles_;
    }

    void readBlock(OpenFile& open, const Block& block) {
        const Notation notation = open.file.markup == Markup::Latex ? Notation::Latex : Notation::Text;
        if (block.kind == BlockKind::Include) {
            include(open, block);
            return;
        }
        if (block.kind == BlockKind::Directive && notation == Notation::Latex && readLatexDirective(open, block)) {
            return;
        }
        if (block.tokens.empty() || block.tokens.front().kind != TokenKind::Section) {
            enterSection(open);
        }
        const ParseContext context{document_,         sources_, operators_,   schemaWords_,
                                   open.file.dialect, notation, diagnostics_, open.file.breaks};
        const std::size_t first = document_.paragraphs.size();
        block.kind == BlockKind::Directive ? parseDirective(context, block) : parseBlock(context, block);
        // A header may bring in other files, whose paragraphs must come before those that follow it.
        const std::vector<Paragraph> parsed(document_.paragraphs.begin() + static_cast<std::ptrdiff_t>(first),
                                            document_.paragraphs.end());
        document_.paragraphs.resize(first);
        for (const Paragraph& paragraph : parsed) {
            place(open, paragraph);
        }
    }

    bool readLatexDirective(OpenFile& open, const Block& block) {
        if (block.label == "theorem") {
            std::string name(block.tokens.empty() ? "" : document_.names[block.tokens.front().name].word);
            std::erase(name, '\\');
            open.theoremName = document_.arena.keep(name);
            // The rest of the line is a remark.
            open.theoremDirective = {block.span.begin,
                                     (block.tokens.empty() ? block.span : block.tokens.front().span).end};
            return true;
        }
        if (!isMarkupDirective(block.label)) {
            return false;
        }
        applyMarkupDirective(block, std::array{&latexLexicon_, &termLexicon()}, sources_, diagnostics_);
        document_.paragraphs.push_back({.kind = ParagraphKind::Markup,
                                        .dialect = open.file.dialect,
                                        .notation = Notation::Latex,
                                        .section = section_.value_or(0),
                                        .span = block.span,
                                        .box = block.span});
        return true;
    }

    void place(OpenFile& open, Paragraph paragraph) {
        if (paragraph.kind == ParagraphKind::SectionHeader) {
            beginSection(open, paragraph);
        }
        enterSection(open);
        paragraph.section = *section_;
        if (paragraph.kind == ParagraphKind::OperatorTemplate) {
            document_.sections[*section_].operators.push_back(paragraph.op);
        }
        if (open.theoremName) {
            if (paragraph.kind == ParagraphKind::Predicate || paragraph.kind == ParagraphKind::Conjecture) {
                paragraph.kind = ParagraphKind::Conjecture;
                paragraph.label = *open.theoremName;
                paragraph.interlude = {open.theoremDirective.end,
                                       std::max(open.theoremDirective.end, paragraph.box.begin)};
                paragraph.box = cover(open.theoremDirective, paragraph.box);
            } else {
                report(diagnostics_, codes::badDirective, open.theoremDirective,
                       "a predicate must follow this directive");
            }
            open.theoremName.reset();
        }
        document_.paragraphs.push_back(paragraph);
    }

    void include(OpenFile& open, const Block& block) {
        // A name with a macro in it is LaTeX's business.
        if (!options_.followIncludes || block.label.find_first_of("#\\") != std::string_view::npos) {
            return;
        }
        const auto path = findIncludedFile(block.label, *mainFile_, *open.file.source, options_.includePaths);
        if (!path) {
            report(missingIncludes_, codes::missingInclude, block.span,
                   "this file was not found, so whatever it defines is missing");
            return;
        }
        open.file.includesOthers = true;
        if (isNew(*path)) {
            readSource(load(*path), open.sectionName);
        }
    }

    // Makes sure that there is a current section, and that the table holds its operators as this file reads them.
    void enterSection(const OpenFile& open) {
        if (!section_) {
            const std::array parent{*findSection(document_, defaultParent(open.file.dialect))};
            section_ = addSection(document_, {.name = open.sectionName}, parent);
        }
        const std::pair wanted{*section_, open.file.dialect};
        if (loaded_ == wanted || readingToolkit_) {
            return;
        }
        loaded_ = wanted;
        const Section& section = document_.sections[*section_];
        const bool isFirstVisit = section.operators.empty();
        for (const auto& conflict :
             loadOperators(document_, section.visible, open.file.dialect, options_.prelude != nullptr, operators_)) {
            if (isFirstVisit && section.span.isKnown() && !hasErrors(diagnostics_)) {
                report(diagnostics_, codes::operatorConflict, section.span,
                       "among this section's ancestors, " + conflict.reason)
                    .note(conflict.other->span, "one of the templates");
            }
        }
    }

    std::optional<std::uint32_t> loadParent(const OpenFile& open, const Term& parent) {
        const std::string name = document_.names[parent.name].plain();
        if (std::ranges::find(openSections_, name) != openSections_.end()) {
            report(diagnostics_, codes::badSection, parent.span,
                   fmt::format("section `{}` would be its own ancestor", name));
            return std::nullopt;
        }
        if (name == "fuzz_toolkit" && !readingToolkit_) {
            latexLexicon_.addFuzzToolkitMarkup();
        }
        if (const auto known = findSection(document_, name)) {
            return known;
        }
        const auto path = findSectionFile(name, *open.file.source, options_.includePaths);
        if (path && options_.followParents && isNew(*path)) {
            section_.reset();
            readSource(load(*path), name);
        }
        const auto loaded = findSection(document_, name);
        if (!loaded && options_.followParents) {
            reportMissingParent(name, parent.span, path);
        }
        return loaded;
    }

    void reportMissingParent(const std::string& name, Span span, const std::optional<std::string>& path) {
        std::vector<std::string> known;
        std::ranges::transform(document_.sections, std::back_inserter(known), &Section::name);
        const auto closest = closestSpelling(name, known);
        report(diagnostics_, codes::badSection, span,
               path ? fmt::format("`{}` has no section `{}` before this point", *path, name)
                    : fmt::format("section `{}` was not found", name))
            .suggest(closest
                         ? fmt::format("did you mean `{}`?", *closest)
                         : fmt::format("zrule looks for `{0}.zr` or `{0}.tex` beside this file and in each -I folder",
                                       name));
    }

    void beginSection(const OpenFile& open, const Paragraph& header) {
        Section section{.name = std::string(header.label), .span = header.name->span, .isToolkit = readingToolkit_};
        if (const auto earlier = findSection(document_, section.name)) {
            if (readingToolkit_) {
                section_ = earlier;
                return;
            }
            // Directives may stand before the header of a parent's file.
            if (section.name == open.sectionName && !document_.sections[*earlier].span.isKnown()) {
                document_.sections[*earlier].name.clear();
            } else {
                report(diagnostics_, codes::badSection, section.span,
                       fmt::format("there is a section `{}` already", section.name))
                    .note(document_.sections[*earlier].span, "the first one");
            }
        }
        std::vector<std::uint32_t> parents = implicitParents(open);
        const std::size_t implicit = parents.size();
        openSections_.push_back(section.name);
        for (const Term* parent : header.items) {
            const auto index = loadParent(open, *parent);
            section.isIncomplete = section.isIncomplete || !index;
            if (index && std::find(parents.begin() + static_cast<std::ptrdiff_t>(implicit), parents.end(), *index) !=
                             parents.end()) {
                report(diagnostics_, codes::badSection, parent->span, "this parent is named twice");
            } else if (index) {
                parents.push_back(*index);
            }
        }
        openSections_.pop_back();
        section_ = addSection(document_, std::move(section), parents);
    }

    // In ISO Z a section stands only on the prelude. Elsewhere it has the toolkit, and what came before any header.
    [[nodiscard]] std::vector<std::uint32_t> implicitParents(const OpenFile& open) const {
        if (readingToolkit_) {
            return {};
        }
        if (open.file.dialect == Dialect::Standard) {
            return {*findSection(document_, "prelude")};
        }
        std::vector parents{*findSection(document_, defaultParent(open.file.dialect))};
        if (const auto nameless = findSection(document_, "")) {
            parents.push_back(*nameless);
        }
        return parents;
    }

    SourceSet& sources_;
    Document& document_;
    ReadOptions options_;
    Diagnostics& diagnostics_;
    Diagnostics missingIncludes_;
    OperatorTable operators_;
    NameMap<std::uint8_t> schemaWords_;
    Lexicon textLexicon_;
    Lexicon latexLexicon_;
    std::optional<Lexicon> termLexicon_;
    std::optional<std::uint32_t> section_;
    std::optional<std::pair<std::uint32_t, Dialect>> loaded_; // what the operator table holds
    std::vector<std::string> openSections_;                   // those whose parents are being read
    std::set<std::string> filesRead_;
    std::size_t openFiles_ = 0;
    const Source* mainFile_ = nullptr;
    bool readingToolkit_ = false;
};

Reader::Reader(SourceSet& sources, Document& document, ReadOptions options, Diagnostics& diagnostics)
    : implementation_(std::make_unique<Implementation>(sources, document, std::move(options), diagnostics)) {}

Reader::~Reader() = default;

void Reader::read(const Source& source) {
    implementation_->read(source);
}

const Term* Reader::readTerm(const Source& source, Notation notation, Diagnostics& diagnostics) {
    return implementation_->readTerm(source, notation, diagnostics);
}

Dialect Reader::termDialect(Notation notation) const {
    return implementation_->termDialect(notation);
}

const Diagnostics& Reader::missingIncludes() const {
    return implementation_->missingIncludes();
}

} // namespace zrule::lang
