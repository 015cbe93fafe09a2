#include "proofs/cache/fingerprint.hpp"

#include "spec-lang/source/digest.hpp"

#include <algorithm>

namespace zrule::proofs {

using checker::Term;

// Writes out one part. Variables and shared terms are numbered as they are met, and a definition that is referred to
// stands as its own digest, so the work is linear in the size of the core.
class Fingerprints::Writer {
public:
    explicit Writer(Fingerprints& owner) : owner_(owner) {}

    Part finish() {
        part_.digest = digest_.hex();
        return std::move(part_);
    }

    void write(std::uint64_t number) { digest_.add(number); }

    void write(std::string_view text) { digest_.add(text); }

    void write(checker::Identifier name) { digest_.add(name.word).add(name.decoration); }

    // A phrase is noted, and is no part of the digest.
    void write(lang::Span phrase) {
        if (phrase.isKnown()) {
            part_.phrases.push_back(phrase);
        }
    }

    void write(const checker::Type* type) { digest_.add(type == nullptr ? "" : owner_.digestOf(type)); }

    void write(const Part& used) {
        digest_.add(used.digest);
        part_.uses.push_back(&used);
    }

    template <typename Item>
    void write(std::span<const Item* const> items) {
        write(items.size());
        for (const Item* item : items) {
            write(item);
        }
    }

    void write(const checker::Variable* variable) {
        if (introduce(variable)) {
            writeAll(variable->name, variable->type, variable->span);
        }
    }

    void write(const Term* term) {
        if (introduce(term)) {
            writeAll(static_cast<std::uint64_t>(term->op), static_cast<std::uint64_t>(term->origin), term->index,
                     term->digits, term->type, term->span, term->bound, term->operands, term->variable, term->constant,
                     term->branch, term->schema);
        }
    }

    void write(const checker::Branch* branch) {
        if (introduce(branch)) {
            writeAll(branch->owner->type, branch->index, branch->name, branch->span, branch->domain);
        }
    }

    void write(const checker::Axiom* axiom) {
        if (introduce(axiom)) {
            writeAll(axiom->span, axiom->formals, axiom->constants, axiom->predicate);
        }
    }

    // What the axioms say of a constant is in the background.
    void write(const checker::Constant* constant) {
        if (introduce(constant)) {
            refer(constant, constant->name, owner_.namesakes_.at(constant), constant->span, constant->type,
                  constant->formals, constant->definition);
        }
    }

    void write(const checker::Schema* schema) {
        if (introduce(schema)) {
            refer(schema, schema->name, schema->span, schema->formals, schema->components, schema->predicate);
        }
    }

    void write(const checker::Theorem* theorem) {
        if (introduce(theorem)) {
            refer(theorem, theorem->span, theorem->formals, theorem->predicate);
        }
    }

    template <typename... Items>
    void writeAll(const Items&... items) {
        (write(items), ...);
    }

private:
    // Writes the object's number, which is 0 for null. True if this is its first mention.
    bool introduce(const void* object) {
        if (object == nullptr) {
            digest_.add(0);
            return false;
        }
        const auto [entry, isNew] = numbers_.emplace(object, numbers_.size() + 1);
        digest_.add(entry->second);
        return isNew;
    }

    template <typename... Items>
    void refer(const void* definition, const Items&... content) {
        if (!owner_.parts_.contains(definition)) {
            Writer own(owner_);
            own.writeAll(content...);
            owner_.parts_.emplace(definition, own.finish());
        }
        write(owner_.parts_.at(definition));
    }

    Fingerprints& owner_;
    lang::Digest digest_;
    Part part_;
    std::unordered_map<const void*, std::size_t> numbers_;
};

Fingerprints::Fingerprints(const checker::Specification& specification) : definitions_(specification.definitions()) {
    std::map<checker::Identifier, std::size_t> uses;
    for (const checker::GivenSet* set : definitions_.givenSets) {
        namesakes_.emplace(set, uses[set->name]++);
    }
    for (const checker::Constant* constant : definitions_.constants) {
        namesakes_.emplace(constant, uses[constant->name]++);
    }
    Writer writer(*this);
    for (const checker::GivenSet* set : definitions_.givenSets) {
        if (set->isFreeType()) {
            writer.writeAll(set->span, set->branches);
        }
    }
    writer.write(std::span(definitions_.axioms));
    background_ = writer.finish();
}

const std::string& Fingerprints::digestOf(const checker::Type* type) {
    if (const auto known = types_.find(type); known != types_.end()) {
        return known->second;
    }
    Writer writer(*this);
    writer.writeAll(static_cast<std::uint64_t>(type->kind), type->index, type->parts);
    for (const checker::Identifier field : type->fields) {
        writer.write(field);
    }
    if (type->given != nullptr) {
        // A set that is not among the definitions stands for a generic parameter, whose name may hide a global's.
        const auto global = namesakes_.find(type->given);
        writer.writeAll(type->given->name, global == namesakes_.end() ? 0 : global->second + 1);
    }
    return types_.emplace(type, writer.finish().digest).first->second;
}

Fingerprints::Part Fingerprints::partOf(const Obligation& obligation) {
    Writer writer(*this);
    writer.writeAll(obligation.id(), obligation.span, obligation.claim, std::span(obligation.lemmas), background_);
    if (const Paragraph* paragraph = obligation.paragraph) {
        const auto axiom = std::ranges::find(definitions_.axioms, paragraph->axiom);
        const std::size_t position = static_cast<std::size_t>(axiom - definitions_.axioms.begin());
        writer.writeAll(position, paragraph->schema, paragraph->schema == nullptr ? paragraph->term : nullptr);
    }
    if (obligation.initialisation) {
        writer.write(obligation.initialisation->stateSchema);
    }
    return writer.finish();
}

std::string Fingerprints::of(const Obligation& obligation) {
    return partOf(obligation).digest;
}

void Fingerprints::collectPhrases(const Part& part, std::set<const Part*>& seen, std::vector<lang::Span>& phrases) {
    if (seen.insert(&part).second) {
        phrases.insert(phrases.end(), part.phrases.begin(), part.phrases.end());
        for (const Part* used : part.uses) {
            collectPhrases(*used, seen, phrases);
        }
    }
}

std::vector<lang::Span> Fingerprints::phrasesOf(const Obligation& obligation) {
    std::set<const Part*> seen;
    std::vector<lang::Span> phrases;
    collectPhrases(partOf(obligation), seen, phrases);
    return phrases;
}

} // namespace zrule::proofs
