%% A file as it is written, before the preprocessor: its tokens with their byte ranges, form by form.
-module(zrule_text).
-export([read/2, category/1, symbol/1]).

-include("zrule.hrl").

-spec read(file:filename(), id()) -> {ok, [[#token{}, ...]]} | {error, zrule_problems:problem()}.
read(Path, File) ->
    case file:read_file(Path) of
        {ok, <<16#EF, 16#BB, 16#BF, _/binary>>} ->
            refuse(File, 1, <<"the file starts with a byte order mark, which Erlang does not accept">>);
        {ok, <<First, Second, _/binary>>} when First + Second =:= 16#FF + 16#FE ->
            refuse(File, 1, <<"the file is in UTF-16, and Erlang accepts only UTF-8 and Latin-1">>);
        {ok, Bytes} ->
            case {binary:match(Bytes, <<"\r">>), binary:match(Bytes, <<"\n">>)} of
                {{_, _}, nomatch} -> refuse(File, 1, <<"the lines end in CR alone, which ends no comment in Erlang">>);
                _ -> decode(Bytes, File)
            end;
        {error, Reason} -> {error, zrule_problems:from_error_info(File, {none, file, Reason})}
    end.

-spec decode(binary(), id()) -> {ok, [[#token{}, ...]]} | {error, zrule_problems:problem()}.
decode(Bytes, File) ->
    Encoding =
        case epp:read_encoding_from_binary(Bytes) of
            none -> epp:default_encoding();
            Declared -> Declared
        end,
    case unicode:characters_to_list(Bytes, Encoding) of
        {_, Before, _} ->
            Line = 1 + length([Character || Character <- Before, Character =:= $\n]),
            refuse(File, Line, <<"this is not UTF-8; a file in Latin-1 must start with `%% coding: latin-1`">>);
        Characters ->
            case erl_scan:string(Characters, {1, 1}, [text, return]) of
                {ok, Scanned, _} -> {ok, forms(Scanned, {File, Encoding}, 0, [])};
                {error, Info, _} -> {error, zrule_problems:from_error_info(File, Info)}
            end
    end.

-spec refuse(id(), pos_integer(), binary()) -> {error, zrule_problems:problem()}.
refuse(File, Line, Message) -> {error, zrule_problems:at(error, File, Line, Message)}.

-spec forms([erl_scan:token()], {id(), epp:source_encoding()}, non_neg_integer(), [#token{}]) -> [[#token{}, ...]].
forms([], _, _, []) -> [];
forms([], _, _, Form) -> [lists:reverse(Form)];
forms([Scanned | Rest], {File, Encoding} = Source, Begin, Form) ->
    End = Begin + bytes(erl_scan:text(Scanned), Encoding),
    Token = #token{
        scanned = setelement(2, Scanned, erl_anno:new(erl_scan:location(Scanned))),
        spelt = {File, Begin, End},
        starts = [{form, File, Begin}],
        ends = [{form, File, End}]
    },
    case erl_scan:category(Scanned) of
        Blank when Blank =:= white_space; Blank =:= comment -> forms(Rest, Source, End, Form);
        dot -> [lists:reverse(Form, [Token]) | forms(Rest, Source, End, [])];
        _ -> forms(Rest, Source, End, [Token | Form])
    end.

-spec bytes(string(), epp:source_encoding()) -> non_neg_integer().
bytes(Text, latin1) -> length(Text);
bytes(Text, utf8) -> byte_size(unicode:characters_to_binary(Text)).

-spec category(#token{}) -> atom().
category(#token{scanned = computed}) -> computed;
category(#token{scanned = Scanned}) -> element(1, Scanned).

-spec symbol(#token{}) -> term().
symbol(#token{scanned = computed}) -> computed;
symbol(#token{scanned = Scanned}) -> erl_scan:symbol(Scanned).
