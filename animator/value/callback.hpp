#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace zrule::animator {

template <typename Signature>
class Callback;

// A reference to something callable, like C++26's std::function_ref. A search makes several for each candidate, so
// they must not allocate. It must not outlive what it refers to.
template <typename Result, typename... Arguments>
class Callback<Result(Arguments...)> {
public:
    template <typename Callable>
        requires std::is_invocable_r_v<Result, const Callable&, Arguments...>
    Callback(const Callable& callable)
        : callable_(std::addressof(callable)), call_([](const void* target, Arguments... arguments) -> Result {
              return (*static_cast<const Callable*>(target))(std::forward<Arguments>(arguments)...);
          }) {}

    Result operator()(Arguments... arguments) const { return call_(callable_, std::forward<Arguments>(arguments)...); }

private:
    const void* callable_;
    Result (*call_)(const void*, Arguments...);
};

} // namespace zrule::animator
