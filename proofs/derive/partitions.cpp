#include "proofs/derive/partitions.hpp"

#include "checker/analysis/structure.hpp"
#include "proofs/codes.hpp"
#include "proofs/lemmas/embedded_specification.hpp"
#include "proofs/lemmas/matching.hpp"
#include "proofs/rewrite/shape.hpp"

#include <algorithm>

namespace zrule::proofs::derive {
namespace {

using checker::Op;
using checker::Term;

// The table of standard partitions, in the text notation.
std::string_view partitionsText() {
    return
#include "partitions.zr.inc"
        ;
}

// The comment after a cell, on the line where it ends.
std::string titleOf(const Term* cell, const lang::SourceSet& sources) {
    if (!cell->span.isKnown()) {
        return briefly(cell);
    }
    const lang::Span line = sources.lineOf({cell->span.end - 1, cell->span.end});
    const std::string_view rest = sources.text({cell->span.end, line.end});
    const std::size_t comment = std::min(rest.find("--"), rest.find('%'));
    const std::size_t start = rest.find_first_not_of("-% \t", comment);
    return start == std::string_view::npos ? briefly(cell)
                                           : std::string(rest.substr(start, rest.find_last_not_of(" \t") + 1 - start));
}

// The first predicate after the bar, or the right side of it if that is `result = ...`. Null if there is none.
const Term* patternOf(const Term* theorem) {
    const Term* first = nullptr;
    if (theorem->op == Op::Forall) {
        checker::forEachSubterm(theorem->constraint(), [&](const Term* part) {
            first = first == nullptr && part->op != Op::And && part->origin == checker::Origin::Written ? part : first;
            return part->op == Op::And;
        });
    }
    const bool namesResult = first != nullptr && first->op == Op::Equal && first->operand(0)->op == Op::Variable &&
                             first->operand(0)->variable->name.word == "result";
    return namesResult ? first->operand(1) : first;
}

// With every order turned into `<` or `<=`, so that the table needs only those.
const Term* canonical(checker::Builder& builder, const Term* phrase) {
    const bool isDenied = phrase->op == Op::Not;
    const Term* atom = isDenied ? phrase->operand(0) : phrase;
    if (!isOrdering(atom->op)) {
        return phrase;
    }
    const Op order = isDenied ? complementOf(atom->op) : atom->op;
    if (order == Op::Less || order == Op::LessEqual) {
        return builder.predicate(order, {atom->operand(0), atom->operand(1)}, phrase->span);
    }
    return builder.predicate(converseOf(order), {atom->operand(1), atom->operand(0)}, phrase->span);
}

// Whether a set such as \nat or {a, b} stands where the entry expects one that varies.
bool takesTypeAsOperand(const Term* pattern, const lemmas::Match& match) {
    return std::ranges::any_of(
        (pattern->op == Op::Not ? pattern->operand(0) : pattern)->operands, [&](const Term* hole) {
            const Term* value = match.valueOf(hole->variable);
            const bool isOtherwiseSplit = pattern->isPredicate() && value != nullptr &&
                                          (value->op == Op::Interval || value->op == Op::SetDisplay);
            return isOtherwiseSplit || (value != nullptr && rewrite::isTypeLike(value));
        });
}

} // namespace

Partitions::Partitions(checker::Specification& specification, Tactic tactic) : builder_(specification.builder()) {
    if (tactic == Tactic::Partitions || tactic == Tactic::Boundaries) {
        static const lemmas::EmbeddedSpecification standard("partitions.zr", partitionsText());
        const std::string_view prefix = tactic == Tactic::Partitions ? "partition_" : "boundary_";
        add(standard.specification(), prefix);
        add(specification, prefix);
    }
}

void Partitions::add(const checker::Specification& source, std::string_view prefix) {
    for (const checker::Theorem* theorem : source.definitions().theorems) {
        if (!theorem->name.starts_with(prefix)) {
            continue;
        }
        Entry entry{std::string(theorem->name.substr(prefix.size())), theorem->formals, theorem->predicate->bound,
                    patternOf(theorem->predicate)};
        if (entry.pattern == nullptr) {
            throw lang::Failure(codes::badPartition, theorem->span,
                                "a partition has the form `forall OPERANDS | PHRASE @ CASE or CASE ...`");
        }
        for (const Term* cell : checker::disjuncts(theorem->predicate->body())) {
            for (const checker::Variable* variable : checker::freeVariables(cell)) {
                if (std::ranges::count(entry.holes, variable) > 0 && !checker::mentions(entry.pattern, variable)) {
                    throw lang::Failure(codes::badPartition, cell->span,
                                        "`" + variable->name.plain() + "` is no operand of the phrase that is split");
                }
            }
            entry.cells.push_back({titleOf(cell, source.sources()), cell});
        }
        std::erase_if(entries_, [&](const Entry& earlier) { return earlier.label == entry.label; });
        entries_.push_back(std::move(entry));
    }
}

void Partitions::addMatches(const Occurrence& phrase, const Term* reading, std::vector<Split>& splits) const {
    for (const Entry& entry : entries_) {
        std::vector<lemmas::Match> matches = lemmas::matchesOf(builder_, entry.pattern, entry.holes, reading);
        if (matches.empty() || takesTypeAsOperand(entry.pattern, matches.front())) {
            continue;
        }
        lemmas::Match& match = matches.front();
        for (std::size_t i = 0; i < std::min(entry.formals.size(), match.types.size()); ++i) {
            if (match.types[i] != nullptr) {
                match.values.push_back({entry.formals[i], builder_.carrier(match.types[i])});
            }
        }
        Split split{entry.label, {reading, phrase.isCertain, phrase.reachedIf}};
        for (const Cell& cell : entry.cells) {
            if (const Term* condition = lemmas::filledIn(builder_, cell.condition, match)) {
                // The cases of a predicate presume it.
                const bool needsPhrase = reading->isPredicate() && !phrase.isCertain;
                split.cells.push_back(
                    {cell.title, needsPhrase ? builder_.conjunction(TermList{reading, condition}) : condition});
            }
        }
        splits.push_back(std::move(split));
    }
}

std::vector<Split> Partitions::splitsOf(const Occurrence& phrase) const {
    std::vector<Split> splits;
    addMatches(phrase, canonical(builder_, phrase.term), splits);
    if (phrase.term->isPredicate() && !phrase.isCertain) {
        addMatches(phrase, canonical(builder_, builder_.negation(phrase.term, phrase.term->span)), splits);
    }
    return splits;
}

} // namespace zrule::proofs::derive
