%% JSON, which OTP has no module for before release 27. Strings are binaries in UTF-8.
-module(zrule_json).
-export([encode/1, decode/1]).

%% Atoms are written as strings, and tuples as arrays.
-spec encode(term()) -> iodata().
encode(Number) when is_integer(Number) -> integer_to_binary(Number);
encode(Truth) when is_boolean(Truth) -> atom_to_binary(Truth);
encode(Atom) when is_atom(Atom) -> encode(atom_to_binary(Atom));
encode(Text) when is_binary(Text) -> [$", <<<<(escape(Byte))/binary>> || <<Byte>> <= Text>>, $"];
encode(Tuple) when is_tuple(Tuple) -> encode(tuple_to_list(Tuple));
encode(Items) when is_list(Items) -> [$[, lists:join($,, [encode(Item) || Item <- Items]), $]];
encode(#{} = Fields) ->
    Members = [[$", atom_to_binary(Key), <<"\":">>, encode(Value)] || {Key, Value} <- maps:to_list(Fields)],
    iolist_to_binary([${, lists:join($,, Members), $}]).

-spec escape(byte()) -> binary().
escape(Byte) when Byte < 16#20; Byte =:= $"; Byte =:= $\\ -> <<"\\u00", (binary:encode_hex(<<Byte>>))/binary>>;
escape(Byte) -> <<Byte>>.

%% Raises an error if the text is not JSON, or has a number that is no integer.
-spec decode(binary()) -> term().
decode(Text) ->
    {Value, Rest} = value(skip(Text)),
    <<>> = skip(Rest),
    Value.

-spec value(binary()) -> {term(), binary()}.
value(<<"true", Rest/binary>>) -> {true, Rest};
value(<<"false", Rest/binary>>) -> {false, Rest};
value(<<"null", Rest/binary>>) -> {null, Rest};
value(<<$", Rest/binary>>) -> string(Rest, <<>>);
value(<<$[, Rest/binary>>) -> members(fun value/1, $], skip(Rest));
value(<<${, Inside/binary>>) ->
    {Fields, Rest} = members(fun field/1, $}, skip(Inside)),
    {maps:from_list(Fields), Rest};
value(Text) ->
    {match, [Digits]} = re:run(Text, "^-?[0-9]+", [{capture, first, binary}]),
    {binary_to_integer(Digits), binary_part(Text, byte_size(Digits), byte_size(Text) - byte_size(Digits))}.

-spec field(binary()) -> {{binary(), term()}, binary()}.
field(<<$", Text/binary>>) ->
    {Key, AfterKey} = string(Text, <<>>),
    <<$:, AfterColon/binary>> = skip(AfterKey),
    {Value, Rest} = value(skip(AfterColon)),
    {{Key, Value}, Rest}.

-spec members(fun((binary()) -> {Member, binary()}), byte(), binary()) -> {[Member], binary()}.
members(Read, Closer, Text) ->
    case Text of
        <<Closer, Rest/binary>> -> {[], Rest};
        _ ->
            {Member, AfterMember} = Read(Text),
            case skip(AfterMember) of
                <<Closer, Rest/binary>> -> {[Member], Rest};
                <<$,, AfterComma/binary>> ->
                    {Others, Rest} = members(Read, Closer, skip(AfterComma)),
                    {[Member | Others], Rest}
            end
    end.

-spec string(binary(), binary()) -> {binary(), binary()}.
string(<<$", Rest/binary>>, Read) -> {Read, Rest};
string(<<"\\u", Digits:4/binary, Rest/binary>>, Read) ->
    case {binary:decode_hex(Digits), Rest} of
        {<<Character/utf16>>, _} -> string(Rest, <<Read/binary, Character/utf8>>);
        {High, <<"\\u", Low:4/binary, AfterPair/binary>>} ->
            <<Character/utf16>> = <<High/binary, (binary:decode_hex(Low))/binary>>,
            string(AfterPair, <<Read/binary, Character/utf8>>)
    end;
string(<<$\\, Letter, Rest/binary>>, Read) ->
    Byte = maps:get(Letter, #{$b => $\b, $f => $\f, $n => $\n, $r => $\r, $t => $\t}, Letter),
    string(Rest, <<Read/binary, Byte>>);
string(<<Byte, Rest/binary>>, Read) -> string(Rest, <<Read/binary, Byte>>).

-spec skip(binary()) -> binary().
skip(<<Blank, Rest/binary>>) when Blank =:= $\s; Blank =:= $\t; Blank =:= $\r; Blank =:= $\n -> skip(Rest);
skip(Text) -> Text.
