%% Traces where each token of an expanded form is spelt. The preprocessor gives a macro's body the place of its call, so
%% the expansion is repeated here with the preprocessor's own definitions, and counts only if the tokens come out alike.
-module(zrule_macros).
-export([bodies/1, trace/4]).
-export_type([bodies/0]).

-include("zrule.hrl").

-import(zrule_text, [category/1, symbol/1]).

%% The text of each `-define` after the macro's name.
-type bodies() :: [{atom(), [#token{}]}].
-type macros() :: {Definitions :: #{{atom, atom()} => term()}, bodies()}.

-spec bodies([[#token{}]]) -> bodies().
bodies(Forms) ->
    [{symbol(Name), [Token#token{is_in_body = true} || Token <- Rest]}
     || [#token{scanned = {'-', _}}, #token{scanned = {atom, _, define}}, _, Name | Rest] <- Forms].

-spec trace([#token{}], [erl_scan:token()], [{{atom, atom()}, term()}], bodies()) -> {ok, [#token{}]} | error.
trace(Written, Expanded, Definitions, Bodies) ->
    try
        {ok, lists:zipwith(fun confirm/2, expand(Written, {maps:from_list(Definitions), Bodies}), Expanded)}
    catch
        error:_ -> error
    end.

-spec confirm(#token{}, erl_scan:token()) -> #token{}.
confirm(Token, Scanned) ->
    true = category(Token) =:= computed orelse symbol(Token) =:= erl_scan:symbol(Scanned),
    Token#token{scanned = Scanned}.

-spec expand([#token{}], macros()) -> [#token{}].
expand([#token{scanned = {'?', _}} = Mark, NameToken | Rest], Macros) ->
    case symbol(NameToken) of
        Name when Name =:= 'FUNCTION_NAME'; Name =:= 'FUNCTION_ARITY' ->
            framed([#token{scanned = computed, reads = function}], Mark, NameToken) ++ expand(Rest, Macros);
        Name when Name =:= 'LINE'; Name =:= 'FILE'; Name =:= 'MODULE'; Name =:= 'MODULE_STRING' ->
            framed([#token{scanned = computed, reads = module}], Mark, NameToken) ++ expand(Rest, Macros);
        Name -> expand_call(Name, Mark, NameToken, Rest, Macros)
    end;
expand([Token | Rest], Macros) -> [Token | expand(Rest, Macros)];
expand([], _) -> [].

-spec expand_call(atom(), #token{}, #token{}, [#token{}], macros()) -> [#token{}].
expand_call(Name, Mark, NameToken, Rest, {Definitions, Bodies} = Macros) ->
    case {maps:get({atom, Name}, Definitions), Rest} of
        {{none, Predefined}, _} ->
            framed([#token{scanned = Token} || Token <- Predefined], Mark, NameToken) ++ expand(Rest, Macros);
        {[{Arity, _} | Others] = Overloads, [#token{scanned = {'(', _}} | Inside]} when Arity =/= none; Others =/= [] ->
            {Arguments, Closer, After} = arguments(Inside, 0, [], []),
            {_, {Parameters, Body}} = lists:keyfind(length(Arguments), 1, Overloads),
            Text = placed(Name, Body, Bodies),
            Values = maps:from_list(lists:zip(Parameters, Arguments)),
            expand(framed(substitute(Text, mark_quoted(Text, Values)), Mark, Closer) ++ After, Macros);
        {Overloads, _} ->
            {none, {none, Body}} = lists:keyfind(none, 1, Overloads),
            framed(expand(placed(Name, Body, Bodies), Macros), Mark, NameToken) ++ expand(Rest, Macros)
    end.

%% Splits at the commas outside all brackets and blocks, up to the closing parenthesis.
-spec arguments([#token{}], integer(), [#token{}], [[#token{}]]) -> {[[#token{}]], #token{}, [#token{}]}.
arguments([Token | Rest] = Tokens, Depth, Argument, Earlier) ->
    case {category(Token), Depth} of
        {')', 0} when Argument =:= [] -> {[], Token, Rest};
        {')', 0} -> {lists:reverse(Earlier, [lists:reverse(Argument)]), Token, Rest};
        {',', 0} -> arguments(Rest, 0, [], [lists:reverse(Argument) | Earlier]);
        _ ->
            Change =
                case zrule_spans:nesting(Tokens) of
                    {opens, _} -> 1;
                    {closes, _} -> -1;
                    none -> 0
                end,
            arguments(Rest, Depth + Change, [Token | Argument], Earlier)
    end.

%% A body with the ranges of its `-define`, or with none if it comes from the command line or cannot be told apart.
-spec placed(atom(), [erl_scan:token()], bodies()) -> [#token{}].
placed(Name, Body, Bodies) ->
    Bare = [#token{scanned = Scanned} || Scanned <- Body],
    Endings = [ending(length(Body), Text) || {Defined, Text} <- Bodies, Defined =:= Name],
    Alike = [Text || Text <- Endings, shape(Text) =:= shape(Bare)],
    %% `-file` renumbers lines, so they only settle a tie.
    case {Alike, [Text || Text <- Alike, locations(Text) =:= locations(Bare)]} of
        {[Text], _} -> new_passage(Text);
        {_, [Text]} -> new_passage(Text);
        _ -> Bare
    end.

-spec ending(non_neg_integer(), [#token{}]) -> [#token{}].
ending(Length, Text) ->
    case lists:reverse(Text) of
        [_Dot, _Parenthesis | Backwards] -> lists:reverse(lists:sublist(Backwards, Length));
        _ -> []
    end.

-spec shape([#token{}]) -> [{term(), erl_anno:column() | undefined}].
shape(Tokens) -> [{erl_scan:symbol(Scanned), erl_scan:column(Scanned)} || #token{scanned = Scanned} <- Tokens].

-spec locations([#token{}]) -> [erl_anno:location()].
locations(Tokens) -> [erl_scan:location(Scanned) || #token{scanned = Scanned} <- Tokens].

-spec mark_quoted([#token{}], #{atom() => [#token{}]}) -> #{atom() => [#token{}]}.
mark_quoted([#token{scanned = {'?', _}}, #token{scanned = {'?', _}}, #token{scanned = {var, _, Name}} | Rest], Values)
        when is_map_key(Name, Values) ->
    mark_quoted(Rest, Values#{Name := [Token#token{is_quoted = true} || Token <- maps:get(Name, Values)]});
mark_quoted([_ | Rest], Values) -> mark_quoted(Rest, Values);
mark_quoted([], Values) -> Values.

-spec substitute([#token{}], #{atom() => [#token{}]}) -> [#token{}].
substitute([#token{scanned = {'?', _}} = Mark, #token{scanned = {'?', _}},
            #token{scanned = {var, _, Name}} = Last | Rest],
           Values) when is_map_key(Name, Values) ->
    framed([#token{scanned = computed}], Mark, Last) ++ substitute(Rest, Values);
substitute([#token{scanned = {var, _, Name}} = Parameter | Rest], Values) when is_map_key(Name, Values) ->
    framed(new_passage(maps:get(Name, Values)), Parameter, Parameter) ++ substitute(Rest, Values);
substitute([Token | Rest], Values) -> [Token | substitute(Rest, Values)];
substitute([], _) -> [].

-spec new_passage([#token{}]) -> [#token{}].
new_passage(Tokens) ->
    Reading = make_ref(),
    Renew = fun(Edges) -> [{{Reading, Passage}, File, Offset} || {Passage, File, Offset} <- Edges] end,
    [Token#token{starts = Renew(Starts), ends = Renew(Ends), is_expanded = true}
     || #token{starts = Starts, ends = Ends} = Token <- Tokens].

%% The tokens stand for the text from `First` to `Last`.
-spec framed([#token{}], #token{}, #token{}) -> [#token{}].
framed([], _, _) -> [];
framed([Head | Tail], First, Last) ->
    [Final | Backwards] = lists:reverse([Head#token{starts = Head#token.starts ++ First#token.starts} | Tail]),
    lists:reverse(Backwards, [Final#token{ends = Final#token.ends ++ Last#token.ends}]).
