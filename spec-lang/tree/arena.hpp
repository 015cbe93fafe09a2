#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <type_traits>

namespace zrule::lang {

// Memory that is given back all at once, so it holds only what needs no destructor.
class Arena {
public:
    template <typename Node>
    Node* make(const Node& node) {
        return std::construct_at(allocate<Node>(1), node);
    }

    template <typename Item>
    std::span<const Item> copy(std::span<const Item> items) {
        if (items.empty()) {
            return {};
        }
        Item* first = allocate<Item>(items.size());
        std::uninitialized_copy(items.begin(), items.end(), first);
        return {first, items.size()};
    }

    template <typename Container>
    auto copyAll(const Container& items) {
        return copy(std::span<const typename Container::value_type>(std::data(items), std::size(items)));
    }

    std::string_view keep(std::string_view text) {
        const std::span<const char> kept = copyAll(text);
        return {kept.data(), kept.size()};
    }

    void release() { memory_.release(); }

private:
    template <typename Item>
    Item* allocate(std::size_t count) {
        static_assert(std::is_trivially_destructible_v<Item>);
        return std::pmr::polymorphic_allocator<Item>(&memory_).allocate(count);
    }

    std::pmr::monotonic_buffer_resource memory_;
};

} // namespace zrule::lang
