%% Runs two versions of a function on the same arguments, and compares what they do.
-module(zrule_trials).
-export([prepare/1, test/4, replay/3]).

-import(zrule_problems, [text/2]).

%% The new version's arguments are the old one's, taken in `order`, counting from 0.
-type pair() :: #{old := mfa(), new := mfa(), order := [non_neg_integer()], atom() => term()}.
%% In a difference of `reasons`, both raise an error, and nothing but its reason differs.
-type comparison() ::
    {same, zrule_sandbox:observation()} | {differs, reasons | behaviour} | unfinished | {refused, binary()}
    | {one_unfinished, zrule_sides:age()} | no_arguments.

-define(CONFIRMATIONS, 24).
-define(SHRINK_TRIES, 3000).
-define(SHOWN_DEPTH, 200).
-define(MAX_SETBACKS, 25).
%% A call that ends in one version gets this many times the usual limits in the other.
-define(PATIENCE, 20).

%% Compiling may take long, and has no part in the time limit.
-spec prepare(pair()) -> map().
prepare(Pair) -> prepared(Pair, 0, fun(_) -> #{status => prepared} end).

-spec test(pair(), integer(), non_neg_integer(), non_neg_integer()) -> map().
test(Pair, Seed, Calls, Milliseconds) ->
    prepared(Pair, Milliseconds, fun(Ready) ->
        Tally = #{wanted => Calls, tried => 0, calls => 0, raised => 0, misfits => 0, unfinished => 0, refused => 0},
        next(Ready#{source => source(Pair), seed => Seed}, Tally)
    end).

-spec replay(pair(), [tuple()], non_neg_integer()) -> map().
replay(Pair, Arguments, Milliseconds) ->
    prepared(Pair, Milliseconds, fun(Ready) ->
        case compare(Ready, Arguments, ?PATIENCE) of
            {differs, _} -> confirmed(Ready, Arguments);
            {same, _} -> #{status => agreed, calls => 1};
            {refused, Why} -> undecided("~ts", [Why]);
            _ -> undecided("~ts does not end", [call_text(Ready, old, Arguments)])
        end
    end).

-spec prepared(pair(), non_neg_integer(), fun((pair()) -> map())) -> map().
prepared(Pair, Milliseconds, Work) ->
    try
        _ = [zrule_copies:prepare(Age, maps:get(Age, Pair)) || Age <- [old, new]],
        Work(Pair#{deadline => erlang:monotonic_time(millisecond) + Milliseconds, world => 0})
    catch
        throw:{not_compiled, Why} -> undecided("~ts", [Why])
    end.

-spec reached(pair()) -> [{zrule_sides:age(), mfa()}].
reached(Pair) -> [{Age, Function} || Age <- [old, new], Function <- zrule_outline:reached(Age, maps:get(Age, Pair))].

-spec source(pair()) -> zrule_samples:source().
source(#{old := Old} = Pair) ->
    Parts = zrule_trees:parts([zrule_sides:definition(Age, Function) || {Age, Function} <- reached(Pair)]),
    Callees = [Name || {call, _, {atom, _, Name}, _} <- Parts]
        ++ [Name || {remote, _, Home, Callee} <- Parts, {atom, _, Name} <- [Home, Callee]],
    Integers = [Value || {Kind, _, Value} <- Parts, Kind =:= integer orelse Kind =:= char]
        ++ [-Value || {op, _, '-', {integer, _, Value}} <- Parts]
        ++ [Char || {string, _, Text} <- Parts, Char <- Text],
    #{function => Old, integers => lists:usort(Integers),
      atoms => lists:usort([Atom || {atom, _, Atom} <- Parts] -- Callees)}.

-spec undecided(io:format(), [term()]) -> map().
undecided(Format, Arguments) -> #{status => undecided, reason => text(Format, Arguments)}.

-spec is_late(pair()) -> boolean().
is_late(#{deadline := Deadline}) -> erlang:monotonic_time(millisecond) >= Deadline.

-spec next(pair(), map()) -> map().
next(#{source := Source, seed := Seed} = Pair, #{tried := Tried} = Tally) ->
    %% Given the two numbers, `rand` would mix them so that neighbouring seeds make the same calls in another order.
    <<Mixed:64, _/binary>> = erlang:md5(<<Seed:64, Tried:64>>),
    case is_done(Tally) orelse is_late(Pair) orelse zrule_samples:arguments(Source, {seed, Mixed}) of
        true -> maps:merge(maps:with([calls, raised, unfinished], Tally), conclusion(Pair, Tally));
        none -> next(Pair, counted(tried, Tally));
        {Arguments, Tape} ->
            %% Waiting long for a call that does not end is worth it once.
            Patience = if is_map_key(stuck, Tally) -> 1; true -> ?PATIENCE end,
            judge(Pair, compare(Pair, Arguments, Patience), {Arguments, Tape}, counted(tried, Tally))
    end.

%% Calls that reach a limit are slow, and after one that ends in just one version, no pass is left to earn.
-spec is_done(map()) -> boolean().
is_done(#{wanted := Wanted, tried := Tried, calls := Calls, unfinished := Unfinished, refused := Refused} = Tally) ->
    Calls >= Wanted orelse Tried >= 10 * Wanted orelse Refused >= Wanted
        orelse Unfinished >= ?MAX_SETBACKS + if is_map_key(stuck, Tally) -> 0; true -> Calls end.

-spec counted(atom(), map()) -> map().
counted(Key, Tally) -> maps:update_with(Key, fun(Count) -> Count + 1 end, Tally).

-spec judge(pair(), comparison(), {[tuple()], zrule_samples:tape()}, map()) -> map().
judge(Pair, {same, #{ending := {raises, Class, Reason}}}, _, Tally) ->
    Misfits = [function_clause, case_clause, badarg, badmatch, badarith, badfun, badmap, badrecord, undef],
    IsMisfit = Class =:= error andalso lists:member(if tuple_size(Reason) > 0 -> element(1, Reason); true -> Reason end,
                                                    Misfits),
    next(Pair, lists:foldl(fun counted/2, Tally, [calls, raised | [misfits || IsMisfit]]));
judge(Pair, {same, _}, _, Tally) -> next(Pair, counted(calls, Tally));
judge(Pair, unfinished, _, Tally) -> next(Pair, counted(unfinished, Tally));
judge(Pair, {one_unfinished, Age}, {Arguments, _}, Tally) ->
    next(Pair, counted(unfinished, maps:merge(#{stuck => {Age, Arguments}}, Tally)));
judge(Pair, no_arguments, _, Tally) -> next(Pair, Tally);
%% Other arguments may still show a difference.
judge(Pair, {refused, Why}, _, Tally) -> next(Pair, counted(refused, maps:merge(#{objection => Why}, Tally)));
%% A difference in more than the reason of an error says more, so the search goes on.
judge(Pair, {differs, reasons}, Sample, Tally) ->
    next(Pair, counted(calls, maps:merge(#{lesser => Sample}, Tally)));
judge(Pair, {differs, behaviour}, Sample, #{calls := Calls}) -> (shrunk(Pair, behaviour, Sample))#{calls => Calls + 1}.

-spec conclusion(pair(), map()) -> map().
conclusion(Pair, #{lesser := Sample}) -> shrunk(Pair, reasons, Sample);
conclusion(_, #{objection := Why}) -> undecided("~ts", [Why]);
conclusion(Pair, #{wanted := Wanted, calls := Calls, misfits := Misfits, unfinished := Unfinished} = Tally) ->
    case {Tally, is_late(Pair)} of
        {#{stuck := {Age, Arguments}}, _} ->
            undecided("~ts ends in one version, but reached a limit of time or memory in the ~s",
                      [call_text(Pair, Age, Arguments), Age]);
        {_, true} when Calls < Wanted -> undecided("time ran out after ~b of ~b calls", [Calls, Wanted]);
        _ when Calls < Wanted, Unfinished > 0 -> undecided("most calls end in neither version", []);
        _ when Calls =:= 0 -> undecided("no arguments can be made for its types", []);
        _ when Misfits =:= Calls ->
            Advice = ["; a -spec would help" || zrule_types:signatures(maps:get(old, Pair)) =:= []],
            undecided("it accepts none of ~b random calls~s", [Calls, Advice]);
        _ -> #{status => agreed}
    end.

-spec observe(pair(), zrule_sides:age(), [tuple()], pos_integer()) -> zrule_sandbox:observation().
observe(#{deadline := Deadline, world := World} = Pair, Age, Arguments, Patience) ->
    {Module, _, _} = Function = maps:get(Age, Pair),
    _ = [zrule_copies:prepare(Age, Maker) || Maker <- zrule_outline:callees(Module, Arguments)],
    %% What was found in time may still be confirmed.
    Latest = max(Deadline, erlang:monotonic_time(millisecond) + 500),
    Limits = #{patience => Patience, world => World, deadline => Latest},
    zrule_sandbox:observe(Age, Function, ordered(Pair, Age, Arguments), Limits).

-spec ordered(pair(), zrule_sides:age(), [tuple()]) -> [tuple()].
ordered(_, old, Arguments) -> Arguments;
ordered(#{order := Order}, new, Arguments) -> [lists:nth(Index + 1, Arguments) || Index <- Order].

-spec compare(pair(), [tuple()], pos_integer()) -> comparison().
compare(Pair, Arguments, Patience) ->
    Again = fun(Age) -> observe(Pair, Age, Arguments, Patience) end,
    case {observe(Pair, old, Arguments, 1), observe(Pair, new, Arguments, 1)} of
        {unfinished, #{} = New} when Patience > 1 -> comparison(Again(old), New);
        {#{} = Old, unfinished} when Patience > 1 -> comparison(Old, Again(new));
        {Old, New} -> comparison(Old, New)
    end.

-spec comparison(zrule_sandbox:observation(), zrule_sandbox:observation()) -> comparison().
comparison({refused, _} = Refused, _) -> Refused;
comparison(_, {refused, _} = Refused) -> Refused;
comparison(Old, New) when Old =:= no_arguments; New =:= no_arguments -> no_arguments;
comparison(unfinished, unfinished) -> unfinished;
comparison(unfinished, _) -> {one_unfinished, old};
comparison(_, unfinished) -> {one_unfinished, new};
comparison(Same, Same) -> {same, Same};
comparison(#{ending := {raises, error, _}} = Old, #{ending := {raises, error, _} = Ending} = New)
        when Old#{ending := Ending} =:= New ->
    {differs, reasons};
comparison(_, _) -> {differs, behaviour}.

-spec shrunk(pair(), reasons | behaviour, {[tuple()], zrule_samples:tape()}) -> map().
shrunk(#{source := Source} = Pair, Kind, Sample) ->
    Attempt = fun(Tape) ->
        case not is_late(Pair) andalso zrule_samples:arguments(Source, Tape) of
            {Arguments, _} = Smaller -> compare(Pair, Arguments, 1) =:= {differs, Kind} andalso Smaller;
            _ -> false
        end
    end,
    {Smallest, _} = zrule_shrinking:smallest(Sample, Attempt, ?SHRINK_TRIES),
    confirmed(Pair, Smallest).

%% A difference counts only if each version always does the same, in whatever world.
-spec confirmed(pair(), [tuple()]) -> map().
confirmed(Pair, Arguments) ->
    Runs = [[observe(Pair#{world := World}, Age, Arguments, ?PATIENCE) || Age <- [old, new]]
            || World <- lists:seq(0, ?CONFIRMATIONS)],
    case lists:usort(Runs) of
        [[#{} = Old, #{} = New]] when Old =/= New ->
            %% Large terms are cut short, unless that would hide the difference.
            Depth = case deeds(Old, New, ?SHOWN_DEPTH) =:= deeds(New, Old, ?SHOWN_DEPTH) of
                true -> -1;
                false -> ?SHOWN_DEPTH
            end,
            #{status => differs, old_call => call_text(Pair, old, Arguments),
              new_call => call_text(Pair, new, Arguments),
              old => deeds(Old, New, Depth), new => deeds(New, Old, Depth)};
        _ -> undecided("~ts does not always do the same", [call_text(Pair, old, Arguments)])
    end.

-spec call_text(pair(), zrule_sides:age(), [tuple()]) -> binary().
call_text(Pair, Age, Arguments) ->
    {Module, Name, _} = maps:get(Age, Pair),
    Call = zrule_trees:call(Module, Name, ordered(Pair, Age, Arguments)),
    Printed = text("~ts", [erl_pp:expr(Call, [{linewidth, 1_000_000}, {encoding, utf8}])]),
    re:replace(Printed, "\\s*\\n\\s*", " ", [global, unicode, {return, binary}]).

%% How it ends, and whatever else the other version does not do.
-spec deeds(map(), map(), integer()) -> binary().
deeds(#{ending := Ending} = Own, Other, Depth) ->
    Shown = fun(Term) -> text("~0tP", [Term, Depth]) end,
    Ends =
        case Ending of
            {returns, Value} -> ["returns ", Shown(Value)];
            {raises, Class, Reason} -> ["raises ", atom_to_binary(Class), ":", Shown(Reason)]
        end,
    Words = [{output, "prints "}, {sent, "sends {To, Message} "}, {mailbox, "leaves in its mailbox "},
             {dictionary, "leaves in its dictionary "}, {tables, "leaves the named tables "},
             {probes, "its funs give {Arguments, Result} "}],
    Others = [[Word, Shown(if Key =:= output -> unicode:characters_to_list(Deed); true -> Deed end)]
              || {Key, Word} <- Words, Deed <- [maps:get(Key, Own)], Deed =/= maps:get(Key, Other)],
    iolist_to_binary(lists:join("; ", [Ends | Others])).
