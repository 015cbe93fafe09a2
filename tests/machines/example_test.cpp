#include "tests/support/manual.hpp"

#include <doctest/doctest.h>

TEST_CASE("the vending machine is learnt, tested and guarded as the manual shows") {
    CHECK(zrule::tests::replayPage("docs/legacy-example.md") > 15);
}
