#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace zrule::languages {

using PointId = std::uint32_t;

// One member of a component of `Dependences` in specs/slice.zr.
struct Dependence {
    enum class Kind : std::uint8_t { Data, Control, Copy, Call, Message, Packs, Unpacks };

    Kind kind = Kind::Data;
    PointId from = 0;
    PointId to = 0;
    std::uint32_t element = 0; // of Packs and Unpacks
};

// By the name of its component. Throws std::out_of_range for any other name.
Dependence::Kind dependenceKindNamed(std::string_view name);

struct DependenceGraph {
    std::vector<Dependence> dependences;
    std::vector<PointId> changed;
};

} // namespace zrule::languages
