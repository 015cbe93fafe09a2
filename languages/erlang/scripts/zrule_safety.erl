%% Which functions outside the two versions a test may call. One that is not known to be harmless is refused.
-module(zrule_safety).
-export([treatment/1, is_dynamic/1, objection/1]).

-define(PURE_MODULES,
        [array, base64, binary, dict, erl_anno, erl_bits, erl_internal, erl_parse, erl_pp, erl_scan, gb_sets, gb_trees,
         io_lib, io_lib_format, io_lib_fread, io_lib_pretty, lists, maps, math, orddict, ordsets, proplists, queue, re,
         sets, sofs, string, unicode, unicode_util, uri_string]).

%% Of module erlang, beside those that the compiler knows to be pure.
-define(HARMLESS,
        [adler32, append, append_element, apply, atom_to_binary, binary_to_atom, binary_to_existing_atom,
         binary_to_float, binary_to_integer, binary_to_list, bitstring_to_list, convert_time_unit, crc32,
         delete_element, demonitor, erase, error, float_to_binary, float_to_list, get, get_keys, insert_element,
         integer_to_binary, integer_to_list, iolist_size, iolist_to_binary, is_record, list_to_atom, list_to_binary,
         list_to_bitstring, list_to_existing_atom, list_to_float, list_to_integer, make_ref, make_tuple, md5, monitor,
         nif_error, node, put, raise, register, self, split_binary, subtract, throw, whereis]).

-define(IS_SPAWN(Name), (Name =:= spawn orelse Name =:= spawn_link orelse Name =:= spawn_monitor)).

%% A `routed` call goes through zrule_sandbox, which watches it.
-spec treatment(mfa()) -> direct | routed | refused.
treatment({erlang, Name, Arity} = Function) ->
    IsRouted = is_dynamic(Function) orelse lists:member(Name, [phash, phash2, term_to_binary])
        orelse lists:member({Name, Arity}, [{send, 2}, {'!', 2}]),
    IsHarmless = lists:member(Name, ?HARMLESS) orelse {Name, Arity} =:= {exit, 1}
        orelse (?IS_SPAWN(Name) andalso Arity =:= 1)
        orelse (Name =/= make_fun andalso erl_bifs:is_pure(erlang, Name, Arity)),
    if
        IsRouted -> routed;
        IsHarmless -> direct;
        true -> unless_trusted(erlang)
    end;
treatment({io, Name, Arity}) ->
    case {lists:member(Name, [format, fwrite]), lists:member(Name, [put_chars, write]), Name, Arity} of
        {true, _, _, 3} -> routed;
        {_, true, _, 2} -> routed;
        {_, _, nl, 1} -> routed;
        {false, false, _, _} when Name =/= nl, Name =/= printable_range -> unless_trusted(io);
        _ -> direct
    end;
treatment({timer, Name, 1}) when Name =:= sleep; Name =:= seconds; Name =:= minutes; Name =:= hours -> direct;
treatment({zrule_sandbox, builtin, 3}) -> direct;
treatment({Module, _, _}) ->
    case lists:member(Module, ?PURE_MODULES) of
        true -> direct;
        false -> unless_trusted(Module)
    end.

-spec unless_trusted(module()) -> direct | refused.
unless_trusted(Module) ->
    case lists:member(Module, zrule_sides:trusted()) of
        true -> direct;
        false -> refused
    end.

%% Whether it calls a function that its arguments name.
-spec is_dynamic(mfa()) -> boolean().
is_dynamic({erlang, Name, 3}) -> Name =:= apply orelse ?IS_SPAWN(Name);
is_dynamic(_) -> false.

-spec objection(mfa()) -> binary().
objection({Module, _, _} = Function) ->
    Why =
        case code:which(Module) of
            non_existing -> "which is in neither the sources nor OTP";
            _ -> "which may act or look outside the test"
        end,
    zrule_problems:text("it calls ~ts, ~s", [zrule_sides:label(Function), Why]).
