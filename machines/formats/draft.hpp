#pragma once

#include "machines/formats/formats.hpp"

namespace zrule::machines {

// What a file says, before it is known to be a machine. Its texts are still escaped.
struct Draft {
    static constexpr std::size_t maxTransitions = 20'000'000;

    struct Vertex {
        std::string name;
        lang::Span span;
    };

    struct Edge {
        State source = none;
        State target = none;
        std::string label; // an input and an output on each line
        lang::Span span;
    };

    Alphabet keys; // by which the file refers to each vertex
    std::vector<Vertex> vertices;
    std::vector<Edge> edges;
    State initial = none;
    std::string howToMarkInitial;

    // It is added if it is new, with its key as its name.
    State vertex(std::string_view key, lang::Span span);

    // Throws lang::Failure if another is initial already.
    void markInitial(State state, lang::Span span);

    // Takes away each edge from a vertex that only points at the initial state, and marks that.
    void followStartArrows(const std::vector<bool>& isArrowTail);
};

// A vertex with such a name is no state, but the tail of the arrow into the initial one.
inline constexpr std::string_view startPrefix = "__start";

// A vertex without edges is left out. Throws lang::Failure unless the rest is complete and deterministic.
Mealy assemble(const Draft& draft, const lang::Source& source, const ReadingOptions& options,
               lang::Diagnostics& warnings);

} // namespace zrule::machines
