#include "cli/page/name_links.hpp"

#include "cli/page/signs.hpp"

#include <cctype>

namespace zrule::cli::page {
namespace {

using lang::Kind;
using NameVisitor = std::function<void(const lang::Term& name)>;

std::string idOf(DeclarationIndex::Position declaration) {
    return "name-" + std::to_string(declaration);
}

bool isWordCharacter(unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '_' || byte == '$';
}

void forEachName(const lang::Term& term, const NameVisitor& visit) {
    if (term.kind == Kind::Name || term.kind == Kind::Operation) {
        visit(term);
    }
    for (std::size_t i = 0; i < term.operandCount; ++i) {
        // In a chain, a relation's first operand is the last of the one before.
        const lang::Term& operand = *term.operand(i);
        if (term.kind != Kind::Chain || i == 0) {
            forEachName(operand, visit);
            continue;
        }
        if (operand.kind == Kind::Operation) {
            visit(operand);
        }
        for (const lang::Term* rest : operand.operands().subspan(1)) {
            forEachName(*rest, visit);
        }
    }
}

void forEachName(const lang::Paragraph& paragraph, const NameVisitor& visit) {
    using lang::ParagraphKind;
    const bool namesNoZ = paragraph.kind == ParagraphKind::SectionHeader ||
                          paragraph.kind == ParagraphKind::Allowance || paragraph.kind == ParagraphKind::Hint;
    if (namesNoZ) {
        return;
    }
    for (const lang::Terms terms :
         {lang::Terms(&paragraph.name, 1), paragraph.formals, paragraph.items, lang::Terms(&paragraph.body, 1)}) {
        for (const lang::Term* term : terms) {
            if (term != nullptr) {
                forEachName(*term, visit);
            }
        }
    }
}

} // namespace

DeclarationIndex::DeclarationIndex(const checker::Specification& specification) : specification_(specification) {
    for (const lang::Paragraph& paragraph : document().paragraphs) {
        forEachName(paragraph, [&](const lang::Term& name) {
            if (const checker::Mention* mention = mentionOf(name); mention != nullptr && mention->isDeclaration) {
                targets_.insert(mention->span.begin);
            }
        });
    }
}

// The first that is in the term, and in none of its operands.
const checker::Mention* DeclarationIndex::mentionOf(const lang::Term& name) const {
    const std::vector<checker::Mention>& mentions = specification_.mentions();
    const auto firstFrom = [&](Position position) {
        return std::ranges::lower_bound(mentions, position, {}, [](const auto& each) { return each.span.begin; });
    };
    auto found = firstFrom(name.span.begin);
    for (const lang::Term* operand : name.operands()) {
        if (found != mentions.end() && operand->span.contains(found->span)) {
            found = firstFrom(operand->span.end);
        }
    }
    return found != mentions.end() && name.span.contains(found->span) ? &*found : nullptr;
}

DeclarationIndex::Occurrence DeclarationIndex::occurrenceOf(const lang::Term& name) const {
    const checker::Mention* mention = mentionOf(name);
    if (mention == nullptr) {
        return {};
    }
    const auto ifTarget = [&](Position position) { return targets_.contains(position) ? position : 0; };
    return {ifTarget(mention->span.begin), ifTarget(mention->declaration.begin)};
}

NameLinker::NameLinker(const DeclarationIndex& index, const lang::Paragraph& paragraph) {
    const lang::NameTable& names = index.document().names;
    forEachName(paragraph, [&](const lang::Term& name) {
        const DeclarationIndex::Occurrence occurrence = index.occurrenceOf(name);
        std::string spelling =
            names[name.op != nullptr ? name.op->words.front().word : name.name].spelling(lang::Notation::Unicode);
        if (name.op != nullptr && name.op->isBareInText) {
            std::erase(spelling, '`');
        }
        lengths_.insert(spelling.size());
        occurrences_[spelling].push_back(occurrence);
        if (occurrence.target != 0) {
            unshown_.insert(occurrence.target);
        }
    });
    lengths_.erase(0);
}

// The longest name that stands here as a whole word.
std::string_view NameLinker::spellingAt(std::string_view line, std::size_t at) const {
    const auto isWithinWord = [&](std::size_t place) {
        return place > 0 && place < line.size() && isWordCharacter(line[place - 1]) && isWordCharacter(line[place]);
    };
    for (const std::size_t length : lengths_) {
        const std::string_view spelling = line.substr(at, length);
        if (!isWithinWord(at) && !isWithinWord(at + spelling.size()) && occurrences_.contains(spelling)) {
            return spelling;
        }
    }
    return {};
}

Html NameLinker::take(std::string_view spelling) {
    auto& waiting = occurrences_.find(spelling)->second;
    if (waiting.empty()) {
        return withSigns(spelling);
    }
    const auto [position, declaration] = waiting.front();
    waiting.pop_front();
    const Html name =
        declaration == 0 || declaration == position ? withSigns(spelling) : link(idOf(declaration), spelling);
    return unshown_.erase(position) > 0 ? element("dfn", {{"id", idOf(position)}}, name) : name;
}

Html NameLinker::linked(std::string_view line) {
    Html html;
    std::size_t start = 0;
    std::size_t at = 0;
    const auto isComment = [&] { return line.substr(at).starts_with("--") && (at == 0 || line[at - 1] == ' '); };
    while (at < line.size()) {
        const std::string_view spelling = spellingAt(line, at);
        if (!spelling.starts_with("--") && isComment()) {
            return html + withSigns(line.substr(start, at - start)) + styled("span", "comment", line.substr(at));
        }
        if (spelling.empty()) {
            ++at;
            continue;
        }
        html += withSigns(line.substr(start, at - start)) + take(spelling);
        start = at += spelling.size();
    }
    return html + withSigns(line.substr(start));
}

Html NameLinker::remainingTargets() const {
    Html targets;
    for (const DeclarationIndex::Position position : unshown_) {
        targets += element("span", {{"id", idOf(position)}}, {});
    }
    return targets;
}

} // namespace zrule::cli::page
