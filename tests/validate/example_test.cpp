#include "tests/support/manual.hpp"

#include <doctest/doctest.h>

TEST_CASE("the basket example goes as the manual shows") {
    CHECK(zrule::tests::replayPage("docs/validating.md") == 4);
}
