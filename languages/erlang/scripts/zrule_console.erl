%% Stands in for the terminal of code under test: it keeps what is written, and has nothing to read.
-module(zrule_console).
-export([answer/2]).

-define(MAX_OUTPUT_BYTES, 1_000_000).

%% Answers a message of the I/O protocol, and adds what it writes to the output so far.
-spec answer({io_request, pid(), term(), term()}, binary()) -> binary().
answer({io_request, From, Tag, Request}, Output) ->
    {Reply, Text} = io_request(Request),
    From ! {io_reply, Tag, Reply},
    kept(<<Output/binary, Text/binary>>).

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
