%% Compiles modules, and runs the first `main/0` that they export.
-module(zrule_observe).
-export([observe/4, io_request/1, kept/1]).

-define(MAX_HEAP_WORDS, 50_000_000).
-define(MAX_OUTPUT_BYTES, 1_000_000).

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
    %% These differ from run to run, or with any change to the module.
    Identities = "(#Fun|#Ref|#Port)<[^>]*>|<\\d+\\.\\d+\\.\\d+>",
    #{status => ended, raised => How =/= returned,
      text => re:replace(Text, Identities, "\\1<>", [global, {return, binary}])};
ending(Reason, Output) -> ending({?MODULE, {exited, Reason}}, Output).

%% Stands in for the terminal: it keeps what is written, and has nothing to read.
-spec console(binary()) -> ok.
console(Output) ->
    receive
        {io_request, From, Tag, Request} ->
            {Reply, Text} = io_request(Request),
            From ! {io_reply, Tag, Reply},
            console(kept(<<Output/binary, Text/binary>>));
        {output, From} ->
            From ! {self(), Output},
            ok
    end.

%% A digest takes the place of a flood, so that two floods still differ.
-spec kept(binary()) -> binary().
kept(Output) when byte_size(Output) > ?MAX_OUTPUT_BYTES ->
    <<"[", (binary:encode_hex(erlang:md5(Output)))/binary, "]\n">>;
kept(Output) -> Output.

-spec io_request(term()) -> {term(), binary()}.
io_request({put_chars, Encoding, Module, Function, Arguments}) ->
    try
        io_request({put_chars, Encoding, apply(Module, Function, Arguments)})
    catch
        error:_ -> {{error, format}, <<>>}
    end;
io_request({put_chars, Encoding, Characters}) ->
    case catch unicode:characters_to_binary(Characters, Encoding) of
        Text when is_binary(Text) -> {ok, Text};
        _ -> {{error, put_chars}, <<>>}
    end;
io_request({setopts, _}) -> {ok, <<>>};
io_request(Request)
        when element(1, Request) =:= get_line; element(1, Request) =:= get_chars; element(1, Request) =:= get_until ->
    {eof, <<>>};
io_request(_) -> {{error, enotsup}, <<>>}.
