%% Loads each version of a module under a name of its own, since both must run beside each other, and perhaps beside
%% the module of that name that this very process runs on.
-module(zrule_copies).
-export([prepare/2, alias/2]).

-import(zrule_trees, [call/3, list/1]).

-spec alias(zrule_sides:age(), module()) -> module().
alias(Age, Module) -> list_to_atom(lists:concat([zrule_, Age, "_", Module])).

%% Throws `{not_compiled, Why}` for a fault that only the compiler's later passes find.
-spec load(zrule_sides:age(), module()) -> ok.
load(Age, Module) ->
    Alias = alias(Age, Module),
    %% The optimiser would take longer than the tests.
    Options = [binary, export_all, return_errors, no_copt, no_ssa_opt],
    case erlang:module_loaded(Alias) orelse compile:noenv_forms(forms(Age, Module), Options) of
        true -> ok;
        {ok, Alias, Beam} ->
            {module, Alias} = code:load_binary(Alias, "copy", Beam),
            ok;
        {error, [{_, [Info | _]} | _], _} ->
            #{line := Line, message := Message} = zrule_problems:from_error_info(0, Info),
            throw({not_compiled, zrule_problems:text("the ~s ~tw cannot be compiled for tests: line ~b: ~ts",
                                                     [Age, Module, Line, Message])})
    end.

%% Loads all that a call of the function may need, since the time of loading is no part of a call.
-spec prepare(zrule_sides:age(), mfa()) -> ok.
prepare(Age, Function) -> zrule_memo:once({?MODULE, Age, Function}, fun() -> load_reached(Age, Function) end).

-spec load_reached(zrule_sides:age(), mfa()) -> ok.
load_reached(Age, Function) ->
    Reached = zrule_outline:reached(Age, Function),
    Own = maps:keys(zrule_sides:units(Age)),
    Named = lists:usort([Module || {Module, _, _} <- Reached]),
    IsDynamic = lists:any(fun zrule_safety:is_dynamic/1, Reached),
    _ = code:ensure_modules_loaded([erl_eval, io_lib, io_lib_format, io_lib_pretty, re | Named -- Own]),
    _ = [load(Age, Module) || Module <- Own, IsDynamic orelse lists:member(Module, Named)],
    ok.

%% No attribute is kept, so no `-on_load` runs.
-spec forms(zrule_sides:age(), module()) -> [tuple()].
forms(Age, Module) ->
    #{functions := Functions} = zrule_sides:unit(Age, Module),
    At = erl_anno:new(0),
    [{attribute, At, module, alias(Age, Module)}, {attribute, At, compile, {no_auto_import, maps:keys(Functions)}}
     | [{function, At, Name, Arity, zrule_trees:map(fun(Tree) -> rewritten(Age, Tree) end, Clauses)}
        || {{Name, Arity}, Clauses} <- maps:to_list(Functions)]].

-spec rewritten(zrule_sides:age(), tuple()) -> tuple().
rewritten(Age, {call, _, {remote, _, Module, Name}, Arguments} = Call) ->
    case target(Age, Module, Name, length(Arguments)) of
        {copy, Alias} -> call(Alias, element(3, Name), Arguments);
        direct -> Call;
        _ -> call(zrule_sandbox, call, [erl_parse:abstract(Age), Module, Name, list(Arguments)])
    end;
rewritten(Age, {'fun', At, {function, Module, Name, {integer, _, Arity}}} = Fun) ->
    Parameters = zrule_trees:variables(Arity),
    case target(Age, Module, Name, Arity) of
        {copy, Alias} -> {'fun', At, {function, {atom, At, Alias}, Name, {integer, At, Arity}}};
        direct -> Fun;
        _ ->
            Call = rewritten(Age, {call, At, {remote, At, Module, Name}, Parameters}),
            {'fun', At, {clauses, [{clause, At, Parameters, [], [Call]}]}}
    end;
rewritten(Age, {'fun', At, {function, Module, Name, Arity}}) ->
    rewritten(Age, {call, At, {remote, At, {atom, At, erlang}, {atom, At, make_fun}}, [Module, Name, Arity]});
rewritten(Age, {op, _, '!', To, Message}) -> rewritten(Age, call(erlang, send, [To, Message]));
%% The code never sees a true stack trace, whose names and lines any refactoring changes.
rewritten(_, {'catch', _, _} = Catch) -> call(zrule_masks, caught, [Catch]);
rewritten(_, {'try', At, Body, Clauses, Handlers, After}) ->
    {'try', At, Body, Clauses, [without_trace(Handler) || Handler <- Handlers], After};
rewritten(_, Other) -> Other.

-spec target(zrule_sides:age(), tuple(), tuple(), arity()) -> {copy, module()} | direct | routed | refused.
target(Age, {atom, _, Module}, {atom, _, Name}, Arity) ->
    case {zrule_sides:unit(Age, Module), zrule_sides:is_exported(Age, {Module, Name, Arity})} of
        {none, _} -> zrule_safety:treatment({Module, Name, Arity});
        {_, true} -> {copy, alias(Age, Module)};
        {_, false} -> routed
    end;
target(_, _, _, _) -> routed.

-spec without_trace(tuple()) -> tuple().
without_trace({clause, At, [{tuple, _, [Class, Reason, {var, _, Name} = Trace]}], Guard, Body}) when Name =/= '_' ->
    {clause, At, [{tuple, At, [Class, Reason, {var, At, '_'}]}], Guard,
     [{match, At, Trace, call(zrule_masks, trace, [])} | Body]};
without_trace(Handler) -> Handler.
