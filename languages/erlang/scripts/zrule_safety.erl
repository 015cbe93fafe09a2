%% Which functions outside the two versions a test may call. One that is not known to be harmless is refused.
-module(zrule_safety).
-export([treatment/1, is_dynamic/1, objection/1]).

-define(PURE_MODULES,
        [array, base64, binary, calendar, dict, erl_anno, erl_bits, erl_internal, erl_parse, erl_pp, erl_scan, filename,
         gb_sets, gb_trees, io_lib, io_lib_format, io_lib_fread, io_lib_pretty, json, lists, maps, math, orddict,
         ordsets, otp_internal, proplists, queue, re, sets, sofs, string, unicode, unicode_util, uri_string]).

-define(HARMLESS_ELSEWHERE,
        [{epp, default_encoding, 0}, {erl_features, keywords, 0}, {erts_internal, map_next, 3},
         {file, native_name_encoding, 0}, {io, printable_range, 0}, {os, type, 0}, {timer, hms, 3}, {timer, hours, 1},
         {timer, minutes, 1}, {timer, now_diff, 2}, {timer, seconds, 1}, {timer, sleep, 1},
         {zrule_sandbox, builtin, 3}]).

%% Of module erlang, beside those that the compiler knows to be pure.
-define(HARMLESS,
        [adler32, append, append_element, apply, atom_to_binary, binary_to_atom, binary_to_existing_atom,
         binary_to_float, binary_to_integer, binary_to_list, bitstring_to_list, convert_time_unit, crc32,
         delete_element, demonitor, erase, error, float_to_binary, float_to_list, get, get_keys, insert_element,
         integer_to_binary, integer_to_list, iolist_size, iolist_to_binary, is_process_alive, is_record, list_to_atom,
         list_to_binary, list_to_bitstring, list_to_existing_atom, list_to_float, list_to_integer,
         localtime_to_universaltime, make_ref, make_tuple, md5, monitor, nif_error, posixtime_to_universaltime, put,
         raise, register, split_binary, subtract, throw, universaltime_to_localtime, universaltime_to_posixtime,
         whereis, yield]).

-define(IS_SPAWN(Name), (Name =:= spawn orelse Name =:= spawn_link orelse Name =:= spawn_monitor)).

%% A `routed` call goes through zrule_sandbox, which watches it.
-spec treatment(mfa()) -> direct | routed | refused.
treatment({Module, _, _} = Function) ->
    case {is_watched(Function), is_harmless(Function) orelse lists:member(Module, zrule_sides:trusted())} of
        {true, _} -> routed;
        {_, true} -> direct;
        _ -> refused
    end.

-spec is_watched(mfa()) -> boolean().
is_watched({erlang, Name, Arity}) when ?IS_SPAWN(Name) -> Arity =:= 1 orelse Arity =:= 3;
is_watched({erlang, Name, _}) when Name =:= phash; Name =:= phash2; Name =:= term_to_binary -> true;
is_watched({erlang, Name, 2}) when Name =:= send; Name =:= '!' -> true;
is_watched({io, Name, Arity}) -> prints(Name, Arity - 1) andalso not prints(Name, Arity);
is_watched({logger, Name, _}) ->
    lists:member(Name, [allow, macro_log, log, emergency, alert, critical, error, warning, notice, info, debug]);
is_watched(Function) -> is_dynamic(Function) orelse zrule_world:provides(Function).

-spec is_harmless(mfa()) -> boolean().
is_harmless({erlang, make_fun, _}) -> false;
is_harmless({erlang, Name, Arity}) ->
    lists:member(Name, ?HARMLESS) orelse {Name, Arity} =:= {exit, 1} orelse erl_internal:guard_bif(Name, Arity)
        orelse erl_bifs:is_pure(erlang, Name, Arity);
is_harmless({ets, Name, _}) -> not lists:member(Name, [all, file2tab, from_dets, i, tab2file, tabfile_info, to_dets]);
is_harmless({inet, Name, 1}) -> Name =:= ntoa orelse lists:prefix("parse_", atom_to_list(Name));
is_harmless({Module, Name, Arity} = Function) ->
    lists:member(Module, ?PURE_MODULES) orelse lists:member(Function, ?HARMLESS_ELSEWHERE)
        orelse (Module =:= io andalso prints(Name, Arity)).

%% The functions of `io` that write to the group leader. With one more argument, each writes to a device.
-spec prints(atom(), integer()) -> boolean().
prints(Name, Arity) ->
    lists:member({Name, Arity},
                 [{format, 1}, {format, 2}, {fwrite, 1}, {fwrite, 2}, {put_chars, 1}, {write, 1}, {nl, 0}]).

%% Whether it calls a function that its arguments name.
-spec is_dynamic(mfa()) -> boolean().
is_dynamic({erlang, Name, 3}) -> Name =:= apply orelse ?IS_SPAWN(Name);
is_dynamic(_) -> false.

-spec objection(mfa()) -> binary().
objection({Module, Name, _} = Function) ->
    Why =
        case code:which(Module) of
            _ when Name =:= module_info -> "which would tell of the copy that is tested";
            non_existing -> "which is in neither the sources nor OTP";
            _ -> io_lib:format("which may act or look outside the test; `--trust ~ts` allows it", [Module])
        end,
    zrule_problems:text("it calls ~ts, ~ts", [zrule_sides:label(Function), Why]).
