-module(zrule_adapter).

-export([call/1]).

call(#{<<"op">> := <<"Pick">>, <<"state">> := #{<<"tags">> := Tags} = State}) ->
    Tag = case os:getenv("FAULT") of
        "invents" when length(Tags) > 1 -> <<"stranger">>;
        "none-last" -> hd(Tags);
        _ -> lists:last(Tags)
    end,
    #{<<"state">> => State, <<"outputs">> => #{<<"tag">> => Tag}};
call(#{<<"state">> := #{<<"tags">> := Tags, <<"log">> := Log}, <<"inputs">> := #{<<"tag">> := Tag}}) ->
    Note = case lists:member(Tag, Tags) of
        true -> <<"it's \"there\" u000a ??/ )json\" \"\"\" é $x */ ~p"/utf8>>;
        false -> <<"added">>
    end,
    NewLog = case os:getenv("FAULT") of
        "prepends" -> [Tag | Log];
        _ -> Log ++ [Tag]
    end,
    #{<<"state">> => #{<<"tags">> => lists:reverse(lists:usort([Tag | Tags])), <<"log">> => NewLog},
      <<"outputs">> => #{<<"note">> => Note}}.
