#include "cli/page/name_links.hpp"

#include "checker/analysis/structure.hpp"
#include "cli/page/signs.hpp"

#include <cctype>

namespace zrule::cli::page {
namespace {

using checker::Op;
using lang::Kind;
using NameVisitor = std::function<void(const lang::Term& name, const lang::Term* owner)>;

std::string idOf(DeclarationIndex::Position declaration) {
    return "name-" + std::to_string(declaration);
}

bool isWordCharacter(unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '_' || byte == '$';
}

bool namesComponent(const lang::Term& parent, std::size_t operand) {
    switch (parent.kind) {
    case Kind::Select:
    case Kind::Rename:
    case Kind::Hide:
        return operand > 0;
    case Kind::Declaration:
    case Kind::Definition:
        return operand + 1 < parent.operandCount;
    default:
        return parent.kind == Kind::Unchanged;
    }
}

void forEachName(const lang::Term& term, const lang::Term* owner, const NameVisitor& visit) {
    if (term.kind == Kind::Name || term.kind == Kind::Operation) {
        visit(term, owner);
    }
    for (std::size_t i = 0; i < term.operandCount; ++i) {
        // In a chain, a relation's first operand is the last of the one before.
        const lang::Term& operand = *term.operand(i);
        if (term.kind != Kind::Chain || i == 0) {
            forEachName(operand, namesComponent(term, i) ? &term : nullptr, visit);
            continue;
        }
        if (operand.kind == Kind::Operation) {
            visit(operand, nullptr);
        }
        for (const lang::Term* rest : operand.operands().subspan(1)) {
            forEachName(*rest, nullptr, visit);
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
                forEachName(*term, nullptr, visit);
            }
        }
    }
}

} // namespace

DeclarationIndex::DeclarationIndex(const checker::Specification& specification) : document_(specification.document()) {
    const checker::Definitions& definitions = specification.definitions();
    const auto addGeneric = [&](checker::Variables formals, const checker::Term* term) {
        for (const checker::Variable* formal : formals) {
            declarations_.insert(formal->span.begin);
        }
        addUses(term);
    };
    for (const checker::GivenSet* set : definitions.givenSets) {
        addGlobal(set->name, set->span);
        for (const checker::Branch* branch : set->branches) {
            addGlobal(branch->name, branch->span);
            addUses(branch->domain);
        }
    }
    for (const checker::Constant* constant : definitions.constants) {
        addGlobal(constant->name, constant->span);
        addGeneric(constant->formals, constant->definition);
    }
    for (const checker::Schema* schema : definitions.schemas) {
        addGlobal(schema->name, schema->span);
        addGeneric(schema->formals, schema->predicate);
    }
    for (const checker::Axiom* axiom : definitions.axioms) {
        addGeneric(axiom->formals, axiom->predicate);
    }
    for (const checker::Theorem* theorem : definitions.theorems) {
        addGeneric(theorem->formals, theorem->predicate);
    }
    std::set<Position> shown;
    for (const lang::Paragraph& paragraph : document_.paragraphs) {
        if (!document_.sections[paragraph.section].isToolkit) {
            forEachName(paragraph, [&](const lang::Term& name, const lang::Term*) {
                if (name.kind == Kind::Name && declarations_.contains(name.span.begin)) {
                    shown.insert(name.span.begin);
                }
            });
        }
    }
    declarations_ = std::move(shown);
}

void DeclarationIndex::addGlobal(lang::Identifier name, lang::Span span) {
    declarations_.insert(span.begin);
    globals_[name].insert(span.begin);
}

void DeclarationIndex::addUses(const checker::Term* term) {
    if (term == nullptr) {
        return;
    }
    checker::forEachSubterm(term, [&](const checker::Term* part) {
        const auto add = [&](const auto* declared) {
            declarations_.insert(declared->span.begin);
            uses_.emplace(std::pair(part->span.begin, declared->name.word), declared->span.begin);
        };
        if (part->op == Op::Variable) {
            add(part->variable);
        } else if (part->op == Op::Constant) {
            add(part->constant);
        } else if (part->origin == checker::Origin::Frame && part->op == Op::Equal &&
                   part->operand(1)->op == Op::Variable) {
            // The names after `unchanged` have no places of their own in the core.
            add(part->operand(1)->variable);
        }
        return true;
    });
}

DeclarationIndex::Position DeclarationIndex::declarationOf(const lang::Term& use, const lang::Term* owner) const {
    const auto ifShown = [&](Position position) { return isDeclaration(position) ? position : 0; };
    const lang::Identifier name = document_.names[use.name];
    const lang::Span place = owner != nullptr && owner->kind == Kind::Unchanged ? owner->span : use.span;
    if (const auto found = uses_.find({place.begin, name.word}); found != uses_.end()) {
        return ifShown(found->second);
    }
    if (use.kind == Kind::Name && isDeclaration(use.span.begin)) {
        return use.span.begin;
    }
    // A schema may be decorated, and an implicit \Delta S or \Xi S leads to S.
    const bool isGreek = name.isDeltaOrXi();
    const std::string_view plain = isGreek ? name.word.substr(name.word.find(' ') + 1) : name.word;
    for (const lang::Identifier candidate : {name, lang::Identifier{name.word}, lang::Identifier{plain}}) {
        if (const auto found = globals_.find(candidate); owner == nullptr && found != globals_.end()) {
            const auto later = found->second.upper_bound(use.span.begin);
            return ifShown(later == found->second.begin() ? *later : *std::prev(later));
        }
    }
    return 0;
}

NameLinker::NameLinker(const DeclarationIndex& index, const lang::Paragraph& paragraph) {
    const lang::NameTable& names = index.document().names;
    forEachName(paragraph, [&](const lang::Term& name, const lang::Term* owner) {
        const bool isName = name.kind == Kind::Name;
        // An operation's span begins with its left operand, which is no declaration of it.
        const Occurrence occurrence{isName ? name.span.begin : 0, index.declarationOf(name, owner)};
        std::string spelling =
            names[name.op != nullptr ? name.op->words.front().word : name.name].spelling(lang::Notation::Unicode);
        if (name.op != nullptr && name.op->isBareInText) {
            std::erase(spelling, '`');
        }
        lengths_.insert(spelling.size());
        occurrences_[spelling].push_back(occurrence);
        if (index.isDeclaration(occurrence.position)) {
            unshown_.insert(occurrence.position);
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
    std::deque<Occurrence>& waiting = occurrences_.find(spelling)->second;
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
