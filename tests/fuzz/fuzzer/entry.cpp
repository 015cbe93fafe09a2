// libFuzzer's way in. It passes over flags that start with two dashes, so `--target=NAME` is ours.

#include "tests/fuzz/targets.hpp"

#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace {

const zrule::tests::fuzz::Target* chosenTarget = nullptr;

} // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** words) {
    constexpr std::string_view flag = "--target=";
    for (const std::string_view word : std::span(*words, static_cast<std::size_t>(*count))) {
        if (word.starts_with(flag)) {
            chosenTarget = &zrule::tests::fuzz::targetNamed(word.substr(flag.size()));
        }
    }
    if (chosenTarget == nullptr) {
        std::fputs("usage: zrule-fuzzer --target=NAME [libFuzzer's flags]\n", stderr);
        std::exit(2);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosenTarget->feed(std::string(data, data + size));
    return 0;
}
