%% Runs one call of a copy in a process of its own, and records all that it does.
-module(zrule_sandbox).
-export([observe/4, call/4, builtin/3]).
-export_type([limits/0, observation/0]).

-define(MAX_HEAP_WORDS, 2_000_000).
-define(MAX_BINARY_BYTES, 200_000_000).
-define(POLL_MILLISECONDS, 2).
%% How long a call may wait while no process of the test does anything, for each unit of patience.
-define(IDLE_POLLS, 10).
-define(STEPS, 500_000).
-define(MAX_PROBED_FUNS, 4).

-type limits() :: #{patience := pos_integer(), deadline := integer(), world := non_neg_integer(),
                    atom() => term()}.
-type observation() ::
    #{ending := tuple(), output := binary(), sent := [term()], atom() => term()} | unfinished | {refused, binary()}
    | no_arguments.

%% The arguments are expressions, in which `Pid` is a process outside the test.
-spec observe(zrule_sides:age(), mfa(), [tuple()], limits()) -> observation().
observe(Age, {Module, Name, _}, Arguments, #{patience := Patience, world := World} = Limits) ->
    Processes = erlang:system_info(process_count),
    ok = zrule_world:enter(World),
    Console = spawn(fun() -> console(#{output => <<>>, sent => []}) end),
    Run = fun() ->
        group_leader(Console, self()),
        try [value(Age, Argument, Console) || Argument <- Arguments] of
            Values -> Console ! {ended, outcome(fun() -> apply(zrule_copies:alias(Age, Module), Name, Values) end)}
        catch
            _:_ -> Console ! {ended, #{no_arguments => true}}
        end
    end,
    Heap = {max_heap_size, #{size => ?MAX_HEAP_WORDS * min(Patience, 4), error_logger => false}},
    {_, Monitor} = spawn_opt(Run, [monitor, Heap]),
    End = await(Monitor, Console, Limits, 0),
    HasEnded = End =/= unfinished,
    IsQuiet = erlang:system_info(process_count) =< Processes + 1 orelse (HasEnded andalso settle(Console, 100)),
    Console ! {report, self()},
    Record = receive {Console, Recorded} -> Recorded end,
    _ = erlang:system_info(process_count) =< Processes + 1 orelse [stop(Process) || Process <- members(Console)],
    stop(Console),
    demonitor(Monitor, [flush]),
    case maps:merge(by_signal(End), Record) of
        #{refused := Why} -> {refused, Why};
        #{no_arguments := _} -> no_arguments;
        #{ending := _, output := Output, sent := Sent} = Whole when IsQuiet ->
            Whole#{output := zrule_masks:text(Output), sent := lists:reverse(Sent)};
        _ -> unfinished
    end.

%% A linked process may end the call. The limit of the heap kills it.
-spec by_signal({down, term()} | unfinished) -> map().
by_signal({down, Reason}) when Reason =/= normal, Reason =/= killed ->
    #{ending => {raises, exit, zrule_masks:term(Reason)}, mailbox => [], dictionary => [], tables => [],
      probes => []};
by_signal(_) -> #{}.

%% A generated fun hashes its arguments, which may hold funs of the version that calls it.
-spec value(zrule_sides:age(), tuple(), pid()) -> term().
value(Age, Expression, Console) ->
    Apply = fun({erlang, phash2}, [Term, Range]) -> erlang:phash2(zrule_masks:term(Term), Range);
               ({Module, Name}, Arguments) -> call(Age, Module, Name, Arguments)
            end,
    element(2, erl_eval:expr(Expression, [{'Pid', Console}], none, {value, Apply})).

-spec outcome(fun(() -> term())) -> map().
outcome(Call) ->
    Ending = ending(Call),
    {messages, Mailbox} = process_info(self(), messages),
    Dictionary = lists:sort(zrule_masks:term(lists:keydelete(rand_seed, 1, get()))),
    Seen = zrule_masks:term(#{ending => Ending, mailbox => Mailbox, dictionary => Dictionary, tables => tables()}),
    %% Funs cannot be compared, but what they return can.
    Funs = [Fun || {returns, Value} <- [Ending], Fun <- lists:sublist(zrule_masks:funs(Value), ?MAX_PROBED_FUNS)],
    Seen#{probes => zrule_masks:term([Probe || Fun <- Funs, Probe <- probes(Fun)])}.

%% Later calls can find a table by its name.
-spec tables() -> [{atom(), [tuple()]}].
tables() ->
    lists:sort([{Name, lists:sort(ets:tab2list(Name))}
                || Name <- ets:all(), is_atom(Name), ets:info(Name, owner) =:= self()]).

-spec ending(fun(() -> term())) -> tuple().
ending(Call) ->
    try {returns, Call()} catch Class:Reason -> {raises, Class, Reason} end.

-spec probes(fun()) -> [{[integer()], term()}].
probes(Fun) ->
    {arity, Arity} = erlang:fun_info(Fun, arity),
    Result = fun(Arguments) -> try {returns, apply(Fun, Arguments)} catch _:_ -> raises end end,
    [{Arguments, Result(Arguments)} || Arguments <- lists:usort([lists:seq(From, From + Arity - 1) || From <- [0, 3]])].

%% Steps are counted, so that a busy machine does not change the result.
-spec await(reference(), pid(), limits(), non_neg_integer()) -> {down, term()} | unfinished.
await(Monitor, Console, #{patience := Patience, deadline := Deadline} = Limits, Idle) ->
    receive
        {'DOWN', Monitor, _, _, Reason} -> {down, Reason}
    after ?POLL_MILLISECONDS ->
        Steps = lists:sum([Count || Process <- members(Console), {_, Count} <- [process_info(Process, reductions)]]),
        Polls = Idle + case is_waiting(Console) of true -> 1; false -> 0 end,
        MayGoOn = Steps < ?STEPS * Patience andalso Polls < ?IDLE_POLLS * Patience
            andalso erlang:monotonic_time(millisecond) < Deadline
            andalso erlang:memory(binary) < ?MAX_BINARY_BYTES,
        if MayGoOn -> await(Monitor, Console, Limits, Polls); true -> unfinished end
    end.

%% Lets the processes that the call has started run until all of them wait.
-spec settle(pid(), non_neg_integer()) -> boolean().
settle(_, 0) -> false;
settle(Console, Rounds) ->
    erlang:yield(),
    is_waiting(Console) orelse settle(Console, Rounds - 1).

-spec is_waiting(pid()) -> boolean().
is_waiting(Console) ->
    [] =:= [Status || Process <- [Console | members(Console)], {status, Status} <- [process_info(Process, status)],
                      Status =/= waiting].

-spec members(pid()) -> [pid()].
members(Console) -> [Process || Process <- processes(), is_member(Process, Console)].

-spec is_member(term(), pid()) -> boolean().
is_member(Process, Console) ->
    is_pid(Process) andalso process_info(Process, group_leader) =:= {group_leader, Console}.

-spec stop(pid()) -> ok.
stop(Process) ->
    Monitor = monitor(process, Process),
    exit(Process, kill),
    receive {'DOWN', Monitor, _, _, _} -> ok end.

-spec console(map()) -> no_return().
console(#{output := Output, sent := Sent} = Record) ->
    receive
        {io_request, _, _, _} = Request -> console(Record#{output := zrule_console:answer(Request, Output)});
        {sent, To, Message} -> console(Record#{sent := [zrule_masks:term({To, Message}) | Sent]});
        {ended, Outcome} -> console(maps:merge(Record, Outcome));
        {refused, Why} -> console(Record#{refused => Why});
        {report, From} ->
            From ! {self(), Record},
            console(Record)
    end.

%% What the copies call in place of a function that is watched, or that is not known before they run.
-spec call(zrule_sides:age(), term(), term(), term()) -> term().
call(Age, Module, Name, Arguments) when is_atom(Module), is_atom(Name), length(Arguments) >= 0 ->
    Function = {Module, Name, length(Arguments)},
    case {zrule_sides:unit(Age, Module), zrule_sides:is_exported(Age, Function)} of
        {none, _} -> foreign(Age, Function, Arguments);
        {_, true} -> apply(zrule_copies:alias(Age, Module), Name, Arguments);
        {_, false} when Name =:= module_info -> refuse(zrule_safety:objection(Function));
        {_, false} -> error(undef)
    end;
call(_, _, _, _) -> error(badarg).

-spec builtin(module(), atom(), [term()]) -> term().
builtin(Module, Name, Arguments) -> foreign(old, {Module, Name, length(Arguments)}, Arguments).

-spec foreign(zrule_sides:age(), mfa(), [term()]) -> term().
foreign(Age, {Module, Name, _} = Function, Arguments) ->
    case zrule_safety:treatment(Function) of
        direct -> apply(Module, Name, Arguments);
        routed -> routed(Age, Module, Name, Arguments);
        refused -> refuse(zrule_safety:objection(Function))
    end.

-spec routed(zrule_sides:age(), module(), atom(), [term()]) -> term().
routed(Age, erlang, apply, [Module, Name, Arguments]) -> call(Age, Module, Name, Arguments);
routed(_, erlang, Send, [To, Message]) when Send =:= send; Send =:= '!' -> send(To, Message);
routed(_, erlang, Hash, [Term | _] = Arguments) when Hash =:= phash; Hash =:= phash2; Hash =:= term_to_binary ->
    case zrule_masks:funs(Term) of
        [] -> apply(erlang, Hash, Arguments);
        _ -> refuse(<<"it hashes or encodes a fun, which differs between any two modules">>)
    end;
routed(Age, erlang, Spawn, [Module, Name, Arguments]) ->
    routed(Age, erlang, Spawn, [fun() -> call(Age, Module, Name, Arguments) end]);
routed(_, erlang, Spawn, [Fun]) when Spawn =:= spawn; Spawn =:= spawn_link; Spawn =:= spawn_monitor ->
    erlang:Spawn(if is_function(Fun) -> zrule_world:delayed(Fun); true -> Fun end);
routed(_, io, Name, [Device | Arguments]) ->
    _ = Device =:= standard_io orelse (group_leader() ! {sent, Device, output}),
    apply(io, Name, Arguments);
routed(_, logger, allow, _) -> true;
routed(Age, logger, macro_log, [_Place | Arguments]) -> routed(Age, logger, log, Arguments);
routed(_, logger, log, Arguments) ->
    group_leader() ! {sent, logger, Arguments},
    ok;
routed(Age, logger, Level, Arguments) -> routed(Age, logger, log, [Level | Arguments]);
routed(_, Module, Name, Arguments) -> zrule_world:call(Module, Name, Arguments).

%% Messages among the processes of the test are its own affair. Any other is recorded, and not delivered.
-spec send(term(), term()) -> term().
send(To, Message) when is_pid(To); is_atom(To); tuple_size(To) =:= 2 ->
    Process = if is_atom(To) -> whereis(To); true -> To end,
    HasEnded = is_pid(Process) andalso not is_process_alive(Process),
    _ = case HasEnded orelse is_member(Process, group_leader()) of
        true -> Process ! Message;
        false -> group_leader() ! {sent, To, Message}
    end,
    Message;
send(To, Message) -> To ! Message.

-spec refuse(binary()) -> no_return().
refuse(Why) ->
    group_leader() ! {refused, Why},
    exit(self(), kill),
    exit(refused).
