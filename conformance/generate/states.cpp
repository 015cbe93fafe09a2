#include "conformance/generate/states.hpp"

#include "conformance/edit/atoms.hpp"
#include "conformance/edit/lengths.hpp"
#include "conformance/generate/joining.hpp"

#include <algorithm>

namespace zrule::conformance {
namespace {

constexpr std::size_t maxPieceSize = 40;
constexpr std::size_t bredPieces = 24;
constexpr std::size_t editsOfAPiece = 4;
constexpr std::size_t lineageCount = 3;
constexpr std::size_t meanLineageLife = 12;
constexpr std::size_t triesToGrow = 8;
constexpr std::size_t seedsToFind = 8;
constexpr std::size_t maxSpareElements = 3;

// Elements that occur nowhere else add nothing to a state's size, so no other limit holds them back.
void dropSpareElements(Sketch& sketch, const Sketch& original) {
    if (sketch.components.front().role != Component::Role::Given) {
        return;
    }
    Sketch bare = sketch;
    for (Component& component : bare.components) {
        component.value = component.role == Component::Role::Given ? Value::set({}) : component.value;
    }
    const std::vector<animator::ClosedSet> used = snapshotOf(bare).given;
    for (std::size_t position = 0; position < used.size(); ++position) {
        Value& members = sketch.components[position].value;
        // The axioms may ask for the size that the set has had.
        const std::size_t allowed = std::max(original.components[position].value.members().size(),
                                             used[position].members.members().size() + maxSpareElements);
        if (members.members().size() > allowed) {
            members = used[position].members;
        }
    }
}

} // namespace

StateBreeder::StateBreeder(CallMaker& own, std::vector<CallMaker*> movers, const Numbers& numbers, Random& random)
    : own_(own), movers_(std::move(movers)), numbers_(numbers), random_(random), repairer_(own.scout()) {}

void StateBreeder::addSeed(const animator::Snapshot& snapshot) {
    const std::optional<animator::Snapshot> state = asStateOf(own_.scout().oracle().operation(), snapshot);
    if (const auto valid = state ? repairer_.repaired(own_.sketcher().sketchOf(*state)) : std::nullopt) {
        pieces_.push_back({*valid, sizeOf(*valid)});
        seedCount_ = pieces_.size();
    }
}

void StateBreeder::findSeeds() {
    const checker::Operation& operation = own_.scout().oracle().operation();
    animator::Snapshot snapshot;
    own_.scout().load(snapshot);
    for (const animator::Bindings& state : own_.scout().solve(operation.invariant, operation.before, seedsToFind)) {
        snapshot.state = state;
        addSeed(snapshot);
    }
}

// The names decide the order in which an implementation meets the elements.
StateBreeder::State StateBreeder::shuffled(const State& state) {
    std::vector<Atom> atoms = atomsOf(state.sketch);
    random_.shuffle(atoms);
    return {renamed(state.sketch, atoms), state.size};
}

StateBreeder::State StateBreeder::evolvePiece() {
    constexpr std::array edits{Edit::Join, Edit::Twin, Edit::Twin, Edit::Twin,  Edit::Enlarge, Edit::Operate,
                               Edit::Vary, Edit::Vary, Edit::Vary, Edit::Merge, Edit::Remove,  Edit::Lengthen};
    const std::size_t bred = pieces_.size() - seedCount_;
    const bool isFromSeed = bred == 0 || random_.oneIn(4);
    State piece = shuffled(pieces_[isFromSeed ? random_.below(seedCount_) : seedCount_ + random_.below(bred)]);
    for (std::size_t count = 0; count < editsOfAPiece; ++count) {
        tryEdit(piece, random_.among(edits), std::max(maxPieceSize, piece.size));
    }
    (bred < bredPieces ? pieces_.emplace_back() : pieces_[seedCount_ + random_.below(bred)]) = piece;
    return piece;
}

animator::Snapshot StateBreeder::nextSmall() {
    return snapshotOf(evolvePiece().sketch);
}

animator::Snapshot StateBreeder::next(std::size_t size) {
    constexpr std::array growing{Edit::Join, Edit::Join, Edit::Twin, Edit::Twin, Edit::Enlarge, Edit::Operate};
    constexpr std::array varying{Edit::Vary, Edit::Vary, Edit::Merge, Edit::Operate, Edit::Remove, Edit::Lengthen};
    const std::size_t maxSize = size + size / 4 + 2;
    const State piece = evolvePiece();
    lineages_.resize(lineageCount, piece);
    // The first lineage never starts afresh, for the sake of states that can only grow by one entry at a time.
    const std::size_t chosen = random_.below(lineageCount);
    State& state = lineages_[chosen];
    if (state.size > maxSize || (chosen > 0 && random_.oneIn(meanLineageLife))) {
        state = piece.size <= maxSize ? piece : *std::ranges::min_element(pieces_, {}, &State::size);
    }
    state = shuffled(state);
    const std::size_t timeouts = own_.scout().timeouts();
    for (std::size_t tries = 0; tries < triesToGrow && state.size < size; ++tries) {
        const std::size_t before = state.size;
        State larger = state;
        tryEdit(larger, random_.among(growing), maxSize);
        if (larger.size >= before) {
            state = std::move(larger);
        }
        if (own_.scout().timeouts() != timeouts) {
            break;
        }
    }
    // Removing an element may take most of the state with it, so the lineage goes on from before that.
    State varied = state;
    tryEdit(varied, random_.among(varying), maxSize);
    if (varied.size >= state.size - state.size / 8) {
        state = varied;
    }
    return snapshotOf(varied.sketch);
}

void StateBreeder::tryEdit(State& state, Edit edit, std::size_t maxSize) {
    std::optional<Sketch> sketch;
    try {
        sketch = edited(state.sketch, edit, maxSize - std::min(maxSize, state.size));
    } catch (const animator::Gap&) {
        return; // it would have had to compare two infinite sets
    }
    if (!sketch || sizeOf(*sketch) > maxSize) {
        return;
    }
    dropSpareElements(*sketch, state.sketch);
    sketch = repairer_.repaired(std::move(*sketch));
    // A state that no call can be made from would spoil all that descend from it.
    if (sketch && std::ranges::all_of(sketch->components, hasOnlyExactIntegers, &Component::value)) {
        state.size = sizeOf(*sketch);
        state.sketch = std::move(*sketch);
    }
}

std::optional<Sketch> StateBreeder::edited(const Sketch& sketch, Edit edit, std::size_t room) {
    switch (edit) {
    case Edit::Join:
        return join(sketch, room);
    case Edit::Operate:
        return operate(sketch);
    case Edit::Twin:
    case Edit::Merge:
    case Edit::Remove:
        return editAtoms(sketch, edit);
    default:
        return editValues(sketch, edit);
    }
}

std::optional<Sketch> StateBreeder::join(const Sketch& sketch, std::size_t room) {
    // The largest of a few that fit.
    const State* chosen = nullptr;
    const auto consider = [&](const State& candidate) {
        if (candidate.size <= room && (chosen == nullptr || candidate.size > chosen->size)) {
            chosen = &candidate;
        }
    };
    consider(random_.among(pieces_));
    consider(random_.among(pieces_));
    if (!lineages_.empty()) {
        consider(random_.among(lineages_));
    }
    if (chosen == nullptr || !isFullyListed(sketch) || !isFullyListed(chosen->sketch)) {
        return std::nullopt;
    }
    return joined(sketch, chosen->sketch, random_);
}

std::optional<Sketch> StateBreeder::editAtoms(const Sketch& sketch, Edit edit) {
    std::vector<Atom> atoms = atomsOf(sketch);
    if (atoms.empty()) {
        return editValues(sketch, edit == Edit::Twin ? Edit::Enlarge : Edit::Vary);
    }
    const Atom atom = random_.among(atoms);
    if (edit == Edit::Merge) {
        std::erase_if(atoms, [&](const Atom& other) { return other.first != atom.first || other == atom; });
        return atoms.empty() ? std::nullopt : std::optional(withAtomsMerged(sketch, atom, random_.among(atoms)));
    }
    AtomSet group{atom};
    if (random_.oneIn(3)) {
        return edit == Edit::Twin ? withTwins(sketch, group, false) : withoutAtoms(sketch, group);
    }
    const References references(sketch);
    if (edit == Edit::Twin && random_.oneIn(2)) {
        for (const Atom& target : references.targetsOf(atom)) {
            if (random_.oneIn(2)) {
                group.insert(target);
            }
        }
    } else {
        references.addDependents(group);
        if (random_.oneIn(2)) {
            references.addOrphans(group);
        }
    }
    return edit == Edit::Twin ? withTwins(sketch, group, true) : withoutAtoms(sketch, group);
}

std::optional<Sketch> StateBreeder::editValues(const Sketch& sketch, Edit edit) {
    Sampler sampler(sketch, numbers_, random_);
    if (const auto lengths = edit == Edit::Lengthen ? lengthsOf(sketch) : std::vector<std::size_t>();
        !lengths.empty()) {
        bool isComplete = true;
        const bool repeatsItems = random_.oneIn(2);
        Sketch longer = lengthened(sketch, random_.among(lengths), [&](const Value& items, const Declared& declared) {
            const std::span<const Value> pairs = items.members();
            const Value item = repeatsItems && !pairs.empty() ? random_.among(pairs).second()
                                                              : sampler.draw(declaredEntry(items, declared));
            isComplete = isComplete && item;
            return item ? item : Value::integer(0);
        });
        return isComplete ? std::optional(std::move(longer)) : std::nullopt;
    }
    Sketch changed = sketch;
    const auto first = std::ranges::find_if(
        changed.components, [](const Component& component) { return component.role != Component::Role::Given; });
    const std::span<Component> open(first, changed.components.end());
    Component& component = random_.among(open);
    component.value = edit == Edit::Enlarge ? sampler.enlarge(component.value, *component.declared)
                                            : sampler.vary(component.value, *component.declared);
    return changed;
}

std::optional<Sketch> StateBreeder::operate(const Sketch& sketch) {
    CallMaker& mover = *random_.among(movers_);
    // An operation that is too slow here once will be so again.
    if (mover.scout().timeouts() > 0) {
        return std::nullopt;
    }
    const auto state = asStateOf(mover.scout().oracle().operation(), snapshotOf(sketch));
    const std::optional<Call> call = state ? mover.callFrom(*state, random_) : std::nullopt;
    if (!call) {
        return std::nullopt;
    }
    const checker::Operation& operation = own_.scout().oracle().operation();
    return own_.sketcher().sketchOf(*asStateOf(operation, snapshotAfter(*call, call->expected)));
}

} // namespace zrule::conformance
