#include "tests/support/manual.hpp"

#include <doctest/doctest.h>

TEST_CASE("extracting the product selects the first property alone, as the manual shows") {
    CHECK(zrule::tests::replayPage("docs/impact.md") == 1);
}
