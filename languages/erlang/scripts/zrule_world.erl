%% The clock, the random numbers and the order of processes that a test sees. A world is a number, and both versions
%% get the same one. What differs from world to world is chance, and no difference between them.
-module(zrule_world).
-export([enter/1, provides/1, call/3, delayed/1]).

-define(NOW, {{2020, 2, 28}, {23, 59, 30}}).
-define(NOW_SECONDS, 1_582_934_370).
-define(MAX_YIELDS, 4).

%% One test runs at a time. A small integer is replaced without the cost that other persistent terms have.
-spec enter(non_neg_integer()) -> ok.
enter(World) -> persistent_term:put(?MODULE, World).

-spec current() -> non_neg_integer().
current() -> persistent_term:get(?MODULE).

-spec provides(mfa()) -> boolean().
provides({rand, _, _}) -> true;
provides({timer, tc, Arity}) -> Arity < 3;
provides({calendar, Name, 0}) -> lists:member(Name, [local_time, universal_time, iso_week_number]);
provides({os, Name, _}) -> lists:member(Name, [system_time, timestamp]);
provides({erlang, Name, _}) ->
    lists:member(Name,
                 [system_time, monotonic_time, time_offset, timestamp, now, localtime, universaltime, date, time]);
provides(_) -> false.

%% The clock stands still, so it does not matter how often it is read.
-spec call(module(), atom(), [term()]) -> term().
call(rand, Name, Arguments) ->
    _ = get(rand_seed) =:= undefined andalso rand:seed(exsss, current()),
    apply(rand, Name, Arguments);
call(timer, tc, [Fun]) -> {0, Fun()};
call(timer, tc, [Fun, Arguments]) -> {0, apply(Fun, Arguments)};
call(_, Name, []) when Name =:= system_time; Name =:= monotonic_time -> call(erlang, Name, [native]);
call(_, time_offset, _) -> 0;
call(_, _, [Unit]) -> erlang:convert_time_unit(?NOW_SECONDS, second, Unit);
call(_, Name, []) when Name =:= timestamp; Name =:= now -> {?NOW_SECONDS div 1_000_000, ?NOW_SECONDS rem 1_000_000, 0};
call(_, Name, []) when Name =:= universaltime; Name =:= universal_time -> ?NOW;
call(_, Name, []) when Name =:= localtime; Name =:= local_time -> erlang:universaltime_to_localtime(?NOW);
call(_, date, []) -> element(1, call(erlang, localtime, []));
call(_, time, []) -> element(2, call(erlang, localtime, []));
call(_, iso_week_number, []) -> calendar:iso_week_number(call(erlang, date, []));
call(_, _, _) -> error(undef).

%% For a new process, so that a race has other winners in other worlds.
-spec delayed(fun()) -> fun(() -> term()).
delayed(Fun) ->
    World = current(),
    Yields = if World =:= 0 -> 0; true -> erlang:phash2({World, erlang:system_info(process_count)}, ?MAX_YIELDS) end,
    fun() ->
        _ = [erlang:yield() || _ <- lists:seq(1, Yields)],
        Fun()
    end.
