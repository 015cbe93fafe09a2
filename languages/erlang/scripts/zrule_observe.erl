%% Compiles modules, and runs the first `main/0` that they export.
-module(zrule_observe).
-export([observe/4]).

-define(MAX_HEAP_WORDS, 50_000_000).

-type beam() :: {module(), binary()}.

-spec observe([file:filename()], [file:filename()], [{atom(), term()}], non_neg_integer()) -> map().
observe(Units, Includes, Macros, Milliseconds) ->
    %% The optimiser takes most of the time, and changes neither what is accepted nor what it does.
    Options = [binary, return_errors, no_copt, no_ssa_opt, no_spawn_compiler_process]
        ++ [{i, Folder} || Folder <- Includes] ++ [{d, Name, Value} || {Name, Value} <- Macros],
    Results = [compile:noenv_file(Unit, Options) || Unit <- Units],
    case [{File, Error} || {error, Errors, _} <- Results, {File, Infos} <- Errors, Error <- Infos] of
        [{File, Info} | _] ->
            #{line := Line, message := Message} = zrule_problems:from_error_info(0, Info),
            #{status => rejected, text => zrule_problems:text("~ts:~b: ~ts", [filename:basename(File), Line, Message])};
        [] -> start(lists:map(fun({ok, Module, Beam}) -> {Module, Beam} end, Results), Milliseconds)
    end.

%% A module cannot take the place of one that this very process runs on.
-spec start([beam()], non_neg_integer()) -> map().
start(Beams, Milliseconds) ->
    Clashes = [Module || {Module, _} <- Beams, code:is_loaded(Module) =/= false],
    case [Module || {Module, Beam} <- Beams, has_main(Beam)] of
        [Entry | _] when Milliseconds > 0, Clashes =:= [] -> run(Entry, Beams, Milliseconds);
        _ -> #{status => compiled, text => <<>>}
    end.

-spec has_main(binary()) -> boolean().
has_main(Beam) ->
    {ok, {_, [{exports, Exports}]}} = beam_lib:chunks(Beam, [exports]),
    lists:member({main, 0}, Exports).

-spec run(module(), [beam()], pos_integer()) -> map().
run(Entry, Beams, Milliseconds) ->
    Console = spawn(fun() -> console(<<>>) end),
    Limit = {max_heap_size, #{size => ?MAX_HEAP_WORDS, error_logger => false}},
    {Process, Monitor} = spawn_opt(erlang, apply, [fun main/3, [Entry, Beams, Console]], [monitor, Limit]),
    receive
        {'DOWN', Monitor, process, Process, Reason} ->
            Console ! {output, self()},
            Output = receive {Console, Printed} -> Printed end,
            _ = [exit(Other, kill) || Other <- processes(),
                                      process_info(Other, group_leader) =:= {group_leader, Console}],
            _ = [{code:purge(Module), code:delete(Module), code:purge(Module)} || {Module, _} <- Beams],
            ending(Reason, Output)
    after Milliseconds ->
        %% Code that is stuck in `-on_load` cannot be ended from here, so zrule replaces this whole process.
        #{status => timed_out, text => <<>>}
    end.

-spec main(module(), [beam()], pid()) -> no_return().
main(Entry, Beams, Console) ->
    group_leader(Console, self()),
    Outcome =
        try
            _ = [{module, _} = code:load_binary(Module, "observed", Beam) || {Module, Beam} <- Beams],
            {returned, Entry:main()}
        catch
            Class:Reason -> {raised, {Class, Reason}}
        end,
    exit({?MODULE, Outcome}).

-spec ending(term(), binary()) -> map().
ending({?MODULE, {How, Value}}, Output) ->
    Text = <<Output/binary, (zrule_problems:text("~s ~0tp", [How, Value]))/binary>>,
    #{status => ended, raised => How =/= returned, text => zrule_masks:without_identities(Text)};
ending(Reason, Output) -> ending({?MODULE, {exited, Reason}}, Output).

-spec console(binary()) -> ok.
console(Output) ->
    receive
        {io_request, _, _, _} = Request -> console(zrule_console:answer(Request, Output));
        {output, From} ->
            From ! {self(), Output},
            ok
    end.
