use std::time::UNIX_EPOCH;

use status_provisioner_sdk::json;

use super::*;

fn answer(body: &str) -> Result<String, String> {
    let object = json!({"spec": {
        "replicas": 3, "holes": ["a", null, "b"], "none": null, "empty": [], "large": 9007199254740993_u64, "half": 0.5,
    }});
    let script = format!("local answer = (function() {body}\nend)() return {{answer = tostring(answer)}}");
    check(&script).unwrap_or_else(|error| panic!("{body}: {error}"));
    match run(&script, &object, UNIX_EPOCH).returned?.remove("answer") {
        Some(Field::Text(text)) => Ok(text),
        _ => panic!("{body}: no answer"),
    }
}

#[test]
fn gives_the_answers_that_argo_cd_gives() {
    let lines = include_str!("answers.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    for line in lines {
        let (body, expected) = line.rsplit_once(" --> ").expect(line);
        let answer = answer(body);
        assert_eq!(answer.as_deref().unwrap_or("error"), expected, "{body}\n{answer:?}");
    }
}

#[test]
fn a_syntax_error_names_its_line() {
    for (script, expected) in [
        ("local text = [[\n\n]]\nif then", "line 4: unexpected symbol near 'then'"),
        ("-- comment\r\nx = 'open", "line 2: unfinished string"),
        ("if true then\n  goto on\n::on::\n", "line 4: 'end' expected (to close 'if' at line 1)"),
        ("\ngoto nowhere", "line 2: no visible label 'nowhere' for goto"),
        ("goto inner\ndo ::inner:: end", "line 1: no visible label 'inner'"),
        ("::outer::\nlocal function f() goto outer end", "line 2: no visible label 'outer'"),
        ("if x then goto other else ::other:: end", "line 1: no visible label 'other'"),
        ("::a::\n::a::", "line 2: label 'a' is already defined"),
        ("goto a\nlocal x = 1\n::a::\nreturn x", "line 1: goto a jumps into the scope of a local"),
        ("repeat goto a local x ::a:: until x", "line 1: goto a jumps into the scope of a local"),
        ("x = [[ [[\n", "line 1: nesting"),
        ("x = 'ends in \\", "line 1: unfinished string"),
        ("x = 1 end", "line 1: '<eof>' expected near 'end'"),
        ("\u{1b}Lua", "line 1: unexpected symbol"),
    ] {
        let error = check(script).expect_err(script);
        assert!(error.starts_with(expected), "{script}: {error}");
    }
}

#[test]
fn a_runtime_error_names_its_line_and_variable() {
    for (script, expected) in [
        (
            "local t = {a = 1 .. 2}\nreturn obj.status.phase",
            "line 2: attempt to index field 'status' (a nil value)",
        ),
        ("local n = #{}\nlocal none\nnone.x = n", "line 3: attempt to index local 'none' (a nil value)"),
        ("\nreturn 'a' .. obj.spec.none", "line 2: attempt to concatenate field 'none' (a nil value)"),
        ("\n\nreturn #obj.status", "line 3: a nil value has no length"),
        ("string.format('%99999d', 1)", "line 1: a width or precision in the format is too large"),
        ("error('gave up')", "line 1: gave up"),
    ] {
        assert_eq!(answer(script).unwrap_err(), expected);
    }
}

#[test]
fn a_call_may_continue_on_the_next_line() {
    assert_eq!(answer("return type\n(1)").unwrap(), "number");
}

#[test]
fn a_closure_keeps_its_local_when_a_jump_passes_other_locals() {
    let script = "local kept = {}
        for i = 1, 2 do
          do local own = i kept[i] = function() return own end goto continue end
          local skipped
          ::continue::
        end
        return kept[1]() .. kept[2]()";
    assert_eq!(answer(script).unwrap(), "12");
}

/// gopher-lua cuts the tie, and answers 0.
#[test]
fn a_closure_still_shares_an_outer_local_after_a_jump() {
    let script = "local total = 0
        local function add() total = total + 1 end
        for i = 1, 2 do goto continue ::continue:: end
        add()
        return total";
    assert_eq!(answer(script).unwrap(), "1");
}

#[test]
fn the_keys_of_the_object_come_sorted() {
    let script =
        "local all = {} for key in pairs(obj.spec) do all[#all + 1] = key end return table.concat(all, ' ')";
    assert_eq!(answer(script).unwrap(), "empty half holes large replicas");
}

#[test]
fn nothing_reaches_files_or_processes() {
    let script = "return io or debug or dofile or loadfile or package or os.execute or os.getenv or os.exit";
    assert_eq!(answer(script).unwrap(), "nil");
}

#[test]
fn order_survives_garbage_collection() {
    let script = "local kept, list = {}, {}
        for i = 1, 20000 do
          local garbage = {['key' .. i] = i}
          if i % 100 == 0 then kept['k' .. (20000 - i)] = {i} table.insert(list, {i}) end
          kept['gone' .. i] = true
          kept['gone' .. i] = nil
        end
        collectgarbage()
        local n = 0
        for _, value in pairs(kept) do n = n + 1 assert(value[1] == n * 100 and list[n][1] == n * 100) end
        return n";
    assert_eq!(answer(script).unwrap(), "200");
}

#[test]
fn a_very_long_constructor_keeps_its_items() {
    let script = format!("local t = {{{} 'last'}} return #t .. t[#t]", "0,".repeat(26_000));
    assert_eq!(answer(&script).unwrap(), "26001last");
}

#[test]
fn endless_recursion_is_an_error() {
    let error = answer("local function deeper() return 1 + deeper() end return deeper()").unwrap_err();
    assert!(error.contains("stack overflow"), "{error}");
}
