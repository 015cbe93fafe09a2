%% A conversation on stdin and stdout, one JSON object a line.
-module(zrule_lines).
-export([serve/2, characters/1]).

%% Answers each request until stdin ends. Each reply follows the prefix.
-spec serve(binary(), fun((map()) -> map())) -> ok.
serve(Prefix, Answer) ->
    %% Log messages would go to stdout.
    ok = logger:set_primary_config(level, none),
    ok = io:setopts(standard_io, [binary, {encoding, latin1}]),
    loop(Prefix, Answer).

-spec loop(binary(), fun((map()) -> map())) -> ok.
loop(Prefix, Answer) ->
    case file:read_line(standard_io) of
        {ok, Line} ->
            Reply = zrule_json:encode(Answer(zrule_json:decode(Line))),
            ok = file:write(standard_io, iolist_to_binary([Prefix, Reply, $\n])),
            loop(Prefix, Answer);
        _ -> ok
    end.

-spec characters(binary()) -> string().
characters(Text) -> [Character || <<Character/utf8>> <= Text].
