%% Reads a unit through Erlang's preprocessor and parser, and pairs each form with the text that spells it.
-module(zrule_forms).
-export([read/3]).

-include("zrule.hrl").

-record(reading, {
    epp :: epp:epp_handle() | undefined,
    files = #{} :: #{file:filename() => id()},
    written = #{} :: #{{id(), Dot :: erl_anno:location()} => [#token{}]},
    bodies = [] :: zrule_macros:bodies(),
    file = 0 :: id(),
    shift = 0 :: integer(), % from the lines that `-file` claims to the true ones
    seen = [] :: [{id(), erl_anno:location()}],
    forms = [] :: [#form{}],
    problems = [] :: [zrule_problems:problem()]
}).

%% `skipped` has the forms that the preprocessor kept back: its directives, and what a condition leaves out.
-spec read(file:filename(), [file:filename()], [{atom(), term()}]) ->
    #{files := [file:filename()], forms := [#form{}], skipped := [[#token{}]], problems := [zrule_problems:problem()]}.
read(Path, Includes, Macros) ->
    #reading{files = Files, written = Written, seen = Seen} = Reading = preprocess(Path, Includes, Macros),
    #{
        files => [Name || {Name, _} <- lists:keysort(2, maps:to_list(Files))],
        forms => lists:reverse(Reading#reading.forms),
        skipped => maps:values(maps:without(Seen, Written)),
        problems => lists:reverse(Reading#reading.problems)
    }.

-spec preprocess(file:filename(), [file:filename()], [{atom(), term()}]) -> #reading{}.
preprocess(Path, Includes, Macros) ->
    case enter(Path, #reading{}) of
        #reading{problems = []} = Reading ->
            %% The compiler's own search path.
            Folders = [".", filename:dirname(Path) | Includes],
            case epp:open([{name, Path}, {includes, Folders}, {macros, Macros}, {location, {1, 1}}]) of
                {ok, Epp} ->
                    try next(Reading#reading{epp = Epp}) after epp:close(Epp) end;
                {error, Reason} -> fail({none, epp, Reason}, Reading)
            end;
        Unreadable -> Unreadable
    end.

-spec next(#reading{}) -> #reading{}.
next(#reading{epp = Epp, shift = Shift} = Reading) ->
    case epp:scan_erl_form(Epp) of
        {ok, [{'-', Anno}, {atom, _, file}, _, {string, _, Path}, _, {integer, _, Line} | _]} ->
            case erl_anno:generated(Anno) of
                true -> next(Reading#reading{shift = Shift + erl_anno:line(Anno) - Line});
                false -> next(enter(Path, Reading))
            end;
        {ok, []} -> next(Reading);
        {ok, Scanned} -> next(parse([shifted(Token, Shift) || Token <- Scanned], Reading));
        {error, {{Line, Column}, Module, Reason}} -> next(fail({{Line + Shift, Column}, Module, Reason}, Reading));
        {error, Info} -> next(fail(Info, Reading));
        {warning, _} -> next(Reading);
        {eof, _} -> Reading
    end.

-spec shifted(erl_scan:token(), integer()) -> erl_scan:token().
shifted(Token, 0) -> Token;
shifted(Token, Shift) -> setelement(2, Token, erl_anno:set_line(erl_scan:line(Token) + Shift, element(2, Token))).

-spec enter(file:filename(), #reading{}) -> #reading{}.
enter(Path, #reading{files = Files} = Reading) when is_map_key(Path, Files) ->
    Reading#reading{file = maps:get(Path, Files), shift = 0};
enter(Path, #reading{files = Files, written = Written, bodies = Bodies, problems = Problems} = Reading) ->
    File = map_size(Files),
    Entered = Reading#reading{files = Files#{Path => File}, file = File, shift = 0},
    case zrule_text:read(Path, File) of
        {ok, Forms} ->
            Dots = [{File, erl_scan:location((lists:last(Form))#token.scanned)} || Form <- Forms],
            ByDot = maps:from_list(lists:zip(Dots, Forms)),
            Entered#reading{written = maps:merge(Written, ByDot), bodies = zrule_macros:bodies(Forms) ++ Bodies};
        {error, Problem} -> Entered#reading{problems = [Problem | Problems]}
    end.

-spec parse([erl_scan:token(), ...], #reading{}) -> #reading{}.
parse(Scanned, #reading{file = File} = Reading) ->
    Indexed = [setelement(2, Token, erl_anno:new(Index)) || {Index, Token} <- lists:enumerate(Scanned)],
    case erl_parse:parse_form(Indexed) of
        {ok, Tree} ->
            Key = {File, erl_scan:location(lists:last(Scanned))},
            {Tokens, Dropped, Traced} = trace(maps:get(Key, Reading#reading.written, []), Scanned, Reading),
            Form = #form{tree = Tree, tokens = list_to_tuple(Tokens), partners = zrule_spans:partners(Tokens),
                         file = File, dropped = Dropped},
            Traced#reading{forms = [Form | Reading#reading.forms], seen = [Key | Reading#reading.seen]};
        {error, _} ->
            %% Once more, for the true place.
            {error, Info} = erl_parse:parse_form(Scanned),
            fail(Info, Reading)
    end.

-spec trace([#token{}], [erl_scan:token(), ...], #reading{}) -> {[#token{}], Dropped :: [#token{}], #reading{}}.
trace(Written, Scanned, #reading{epp = Epp, file = File, problems = Problems} = Reading) ->
    HasMacros = lists:any(fun(Token) -> zrule_text:category(Token) =:= '?' end, Written),
    Definitions = [Definition || HasMacros, Definition <- epp:macro_defs(Epp)],
    case zrule_macros:trace(Written, Scanned, Definitions, Reading#reading.bodies) of
        {ok, Tokens} when HasMacros ->
            {Tokens, dropped(Written, maps:from_keys([Spelt || #token{spelt = Spelt} <- Tokens], true)), Reading};
        {ok, Tokens} -> {Tokens, [], Reading};
        error ->
            Problem = zrule_problems:at(warning, File, erl_scan:location(hd(Scanned)),
                                        <<"the text of this form cannot be traced through the preprocessor">>),
            {[#token{scanned = Token} || Token <- Scanned], [], Reading#reading{problems = [Problem | Problems]}}
    end.

-spec dropped([#token{}], #{range() | none => true}) -> [#token{}].
dropped([#token{scanned = {'?', _}}, _Name | Rest], Kept) -> dropped(Rest, Kept);
dropped([#token{spelt = Spelt} | Rest], Kept) when is_map_key(Spelt, Kept) -> dropped(Rest, Kept);
dropped([Token | Rest], Kept) -> [Token | dropped(Rest, Kept)];
dropped([], _) -> [].

-spec fail({erl_anno:location() | none, module(), term()}, #reading{}) -> #reading{}.
fail(Info, #reading{file = File, problems = Problems} = Reading) ->
    Reading#reading{problems = [zrule_problems:from_error_info(File, Info) | Problems]}.
