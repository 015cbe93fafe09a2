%% Hides what differs from run to run, or with any change to a module: stack traces, funs, pids and references.
-module(zrule_masks).
-export([term/1, text/1, without_identities/1, trace/0, caught/1, funs/1]).

-define(IDENTITIES, "(#Fun|#Ref|#Port)<[^>]*>|<\\d+\\.\\d+\\.\\d+>").

-spec trace() -> [tuple()].
trace() -> [{module, function, 0, []}].

%% For the value of `catch`.
-spec caught(term()) -> term().
caught({'EXIT', {Reason, [{_, _, _, _} | _] = Frames}} = Value) ->
    case is_trace(Frames) of
        true -> {'EXIT', {Reason, trace()}};
        false -> Value
    end;
caught(Value) -> Value.

-spec term(term()) -> term().
term(Fun) when is_function(Fun) -> {'#Fun', element(2, erlang:fun_info(Fun, arity))};
term(Pid) when is_pid(Pid) -> '#Pid';
term(Reference) when is_reference(Reference) -> '#Ref';
term(Port) when is_port(Port) -> '#Port';
%% The macros of assert.hrl report their line and their own text.
term({Assertion, [{module, _}, {line, _} | _]}) when is_atom(Assertion) -> {Assertion, '#Place'};
term(Tuple) when is_tuple(Tuple) -> list_to_tuple(items(tuple_to_list(Tuple)));
term(#{} = Map) -> maps:from_list([{term(Key), term(Value)} || {Key, Value} <- maps:to_list(Map)]);
term(Bytes) when is_binary(Bytes) -> text(Bytes);
term([_ | _] = List) ->
    case is_trace(List) of
        true -> trace();
        false -> printed(List)
    end;
term(Other) -> Other.

-spec items(term()) -> term().
items([First | Rest]) -> [term(First) | items(Rest)];
items(Tail) -> term(Tail).

-spec printed(nonempty_maybe_improper_list()) -> term().
printed(List) ->
    Text = catch unicode:characters_to_binary(List),
    case is_binary(Text) andalso text(Text) of
        Masked when is_binary(Masked), Masked =/= Text -> unicode:characters_to_list(Masked);
        _ -> items(List)
    end.

%% The length of a printed fun decides the padding and the line breaks, so those go with it.
-spec text(binary()) -> binary().
text(Text) ->
    case binary:match(Text, <<"<">>) =/= nomatch andalso re:run(Text, ?IDENTITIES) =/= nomatch of
        true -> re:replace(without_identities(Text), "[ \\n]", "", [global, {return, binary}]);
        false -> Text
    end.

-spec without_identities(binary()) -> binary().
without_identities(Text) -> re:replace(Text, ?IDENTITIES, "\\1<>", [global, {return, binary}]).

-spec is_trace(term()) -> boolean().
is_trace([{Module, Name, Arguments, Place} | Rest])
        when is_atom(Module), is_atom(Name), is_integer(Arguments) orelse is_list(Arguments) ->
    case Place of
        [{Key, _} | _] -> lists:member(Key, [file, line, error_info]);
        [] -> lists:prefix("zrule_", atom_to_list(Module)) orelse is_trace(Rest);
        _ -> false
    end;
is_trace(_) -> false.

%% The funs within a term.
-spec funs(term()) -> [fun()].
funs(Fun) when is_function(Fun) -> [Fun];
funs([First | Rest]) -> funs(First) ++ funs(Rest);
funs(Tuple) when is_tuple(Tuple) -> funs(tuple_to_list(Tuple));
funs(#{} = Map) -> funs(maps:values(Map));
funs(_) -> [].
