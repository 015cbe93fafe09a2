%% What is known of OTP's own functions and behaviours without their sources.
-module(zrule_library).
-export([behaviour/1, reads/1, passes_on/1, callbacks/1]).

%% The fields of a call. The compiler's own tables say which built-in functions are pure, and which cannot fail.
-spec behaviour(mfa()) -> map().
behaviour({Module, Name, Arity}) ->
    IsPure = erl_bifs:is_pure(Module, Name, Arity) orelse erl_bifs:is_exit_bif(Module, Name, Arity),
    IsSafe = erl_bifs:is_safe(Module, Name, Arity),
    case IsPure orelse IsSafe of
        true -> zrule_graph:flags([{settled, true}, {effect, not IsPure}, {fails, not IsSafe}]);
        false -> #{}
    end.

%% These look at the records or the functions of the module that calls them. Unqualified, both count as `erlang`'s.
%% The others need its parse transform.
-spec reads(mfa()) -> module | nothing.
reads({erlang, is_record, 2}) -> module;
reads({erlang, module_info, _}) -> module;
reads({Module, fun2ms, 1}) when Module =:= ets; Module =:= dbg -> module;
reads({qlc, q, _}) -> module;
reads(_) -> nothing.

%% The position of the first of three arguments that give a module, a function, and its arguments or its arity.
-spec passes_on(mfa()) -> 1 | 2 | none.
passes_on({erlang, Name, 3}) when Name =:= apply; Name =:= hibernate; Name =:= make_fun; Name =:= function_exported ->
    1;
passes_on({Module, Name, Arity}) when (Module =:= erlang orelse Module =:= proc_lib), Arity >= 3 ->
    case {Name, Arity} of
        {spawn_opt, 4} -> 1;
        {spawn_opt, 5} -> 2;
        {_, 3} when Name =:= spawn; Name =:= spawn_link; Name =:= spawn_monitor; Name =:= hibernate -> 1;
        {_, 4} when Name =:= spawn; Name =:= spawn_link; Name =:= spawn_monitor -> 2;
        {spawn_request, 5} -> 2;
        _ when Name =:= start; Name =:= start_link; Name =:= start_monitor -> 1;
        _ -> none
    end;
passes_on({timer, tc, 3}) -> 1;
passes_on({timer, Name, 4}) when Name =:= apply_after; Name =:= apply_interval -> 2;
passes_on({Module, Name, Arity})
        when (Module =:= rpc orelse Module =:= erpc), (Name =:= call orelse Name =:= cast), Arity >= 4 ->
    2;
passes_on(_) -> none.

-spec callbacks(module()) -> {ok, [{atom(), arity()}]} | unknown.
callbacks(Behaviour) ->
    try
        true = lists:prefix(code:lib_dir(), code:which(Behaviour)),
        {ok, Behaviour:behaviour_info(callbacks)}
    catch
        error:_ -> unknown
    end.
