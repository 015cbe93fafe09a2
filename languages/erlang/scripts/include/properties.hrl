%% Stands in for the headers of PropEr and QuickCheck, so that properties are read alike with and without them.
%% Nothing is ever run with it.

-define(FORALL(Pattern, Generator, Property), ?PROPERTY_LIBRARY:forall(Generator, fun(Pattern) -> Property end)).
-define(EXISTS(Pattern, Generator, Property), ?FORALL(Pattern, Generator, Property)).
-define(LET(Pattern, Generator, Body), ?PROPERTY_LIBRARY:bind(Generator, fun(Pattern) -> Body end)).
-define(LETSHRINK(Pattern, Generator, Body), ?LET(Pattern, Generator, Body)).
-define(SUCHTHAT(Pattern, Generator, Condition), ?LET(Pattern, Generator, Condition)).
-define(SUCHTHATMAYBE(Pattern, Generator, Condition), ?LET(Pattern, Generator, Condition)).
-define(SIZED(Size, Generator), ?PROPERTY_LIBRARY:sized(fun(Size) -> Generator end)).
-define(DELAY(Body), fun() -> Body end).
-define(FORCE(Delayed), (Delayed)()).
-define(LAZY(Generator), ?PROPERTY_LIBRARY:lazy(?DELAY(Generator))).
-define(SHRINK(Generator, Others), ?PROPERTY_LIBRARY:shrink(?DELAY(Generator), ?DELAY(Others))).
-define(IMPLIES(Condition, Property), ?PROPERTY_LIBRARY:implies(Condition, ?DELAY(Property))).
-define(WHENFAIL(Action, Property), ?PROPERTY_LIBRARY:whenfail(?DELAY(Action), ?DELAY(Property))).
-define(TRAPEXIT(Property), ?PROPERTY_LIBRARY:trapexit(?DELAY(Property))).
-define(TIMEOUT(Limit, Property), ?PROPERTY_LIBRARY:timeout(Limit, ?DELAY(Property))).
-define(ALWAYS(Count, Property), ?PROPERTY_LIBRARY:always(Count, ?DELAY(Property))).
-define(SETUP(Prepare, Property), ?PROPERTY_LIBRARY:setup(Prepare, Property)).
