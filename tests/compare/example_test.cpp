#include "tests/support/manual.hpp"

#include <doctest/doctest.h>

TEST_CASE("the Employee example goes as the manual shows") {
    CHECK(zrule::tests::replayPage("docs/comparing-designs.md") == 7);
}
