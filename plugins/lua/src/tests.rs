//! What `cases.yaml` cannot say: several evaluations by one instance, and the kinds claimed.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

use status_provisioner_sdk::{State, json, testing};

use super::*;

thread_local! {
    static LIVE_BYTES: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: it only counts, and leaves the work to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LIVE_BYTES.set(LIVE_BYTES.get() + layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE_BYTES.set(LIVE_BYTES.get() - layout.size() as isize);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn with_script(script: &str) -> Lua {
    testing::configure(json!({"resource.customizations.health.example.com_Widget": script})).unwrap()
}

fn judge(plugin: &Lua, api_version: &str, kind: &str) -> Verdict {
    let object = json!({"apiVersion": api_version, "kind": kind, "status": {"phase": "Up"}});
    testing::Cluster::new().evaluate(plugin, object).unwrap()
}

/// Each script is healthy, and gives its own pattern as the message.
fn with_patterns(patterns: &[&str]) -> Lua {
    let mut customizations = json!({});
    for pattern in patterns {
        customizations[pattern]["health.lua"] =
            format!("return {{status = 'Healthy', message = '{pattern}'}}").into();
    }
    testing::configure(json!({"resource.customizations": customizations.to_string()})).unwrap()
}

#[test]
fn one_evaluation_leaves_nothing_for_the_next() {
    let plugin = with_script(
        "local dirty = seen or string.seen or require('os').seen or getmetatable('').seen
         seen, string.seen, require('os').seen, getmetatable('').seen = true, true, true, true
         return {status = dirty and 'Healthy' or 'Progressing'}",
    );
    for _ in 0..2 {
        assert_eq!(judge(&plugin, "example.com/v1", "Widget").reason(), "Progressing");
    }
}

#[test]
fn memory_stays_flat() {
    let cycle = "local t = {} t.self = t t.f = function() return t end ";
    for ending in ["return {status = 'Healthy', message = 'n' .. #t}", "error('broken')"] {
        let plugin = with_script(&format!("{cycle}{ending}"));
        let evaluate = || drop(judge(&plugin, "example.com/v1", "Widget"));
        evaluate();
        let before = LIVE_BYTES.get();
        (0..1000).for_each(|_| evaluate());
        assert_eq!(LIVE_BYTES.get(), before, "{ending}");
    }
}

#[test]
fn takes_250_scripts_and_keeps_only_their_text() {
    let mut settings = json!({});
    for number in 0..250 {
        let branch =
            |phase| format!("if obj.status.phase == 'P{phase}' then return {{status = 'Degraded'}} end\n");
        let script = (0..24).map(branch).collect::<String>()
            + &format!("return {{status = 'Healthy', message = '{number}'}}");
        settings[format!("resource.customizations.health.group{number}.example.com_Kind")] = script.into();
    }
    let size = settings.to_string().len() as isize;
    assert!(size > 400_000, "{size}");

    let before = LIVE_BYTES.get();
    let plugin: Lua = testing::configure(settings.clone()).unwrap();
    let kept = LIVE_BYTES.get() - before;
    assert!(kept < size * 5 / 4, "{kept} bytes kept for {size}");
    assert_eq!(plugin.kinds().len(), 250);
    for number in 0..250 {
        let verdict = judge(&plugin, &format!("group{number}.example.com/v1"), "Kind");
        assert_eq!((verdict.state(), verdict.reason()), (State::Ready, &*format!("Healthy: {number}")));
    }
}

#[test]
fn a_pattern_matches_as_in_argo_cd_and_its_kinds_are_claimed() {
    for (pattern, matches_widget, matches_pod, claimed) in [
        ("example.com/Widget", true, false, "Widget.example.com"),
        ("Pod", false, true, "Pod"),
        ("Widget", false, false, "Widget"),
        ("*", true, true, "*.*"),
        ("*/*", true, false, "*.*"),
        ("*get", true, false, "*.*"),
        ("*.com/W*", true, false, "W*.*.com"),
        ("*.example.com/*", false, false, "*.*.example.com"),
        ("example.com/{Gadget,Widget}", true, false, "*.example.com"),
        ("{example.com/Widget,Pod}", true, true, "*.*"),
        ("example.co?/[V-X]idget", true, false, "*.*"),
        ("!other/*", false, false, "*.!other"),
    ] {
        let plugin = with_patterns(&[pattern]);
        let is_judged = |api_version, kind| judge(&plugin, api_version, kind).state() != State::Abstain;
        assert_eq!(is_judged("example.com/v1", "Widget"), matches_widget, "{pattern}");
        assert_eq!(is_judged("v1", "Pod"), matches_pod, "{pattern}");
        assert_eq!(plugin.kinds().iter().map(Kind::to_string).collect::<Vec<_>>(), [claimed]);
    }
}

#[test]
fn the_most_specific_pattern_wins() {
    let patterns = ["*", "*/*", "*.com/*", "example.com/*", "example.com/Widget*", "example.com/Widget"];
    for count in 1..=patterns.len() {
        let verdict = judge(&with_patterns(&patterns[..count]), "example.com/v1", "Widget");
        assert_eq!(verdict.reason(), format!("Healthy: {}", patterns[count - 1]));
    }
}

#[test]
fn only_a_script_that_reads_the_clock_is_asked_again() {
    for (call, recheck) in
        [("os.time()", Some(CLOCK_RECHECK)), ("os.time({})", None), ("os.date()", Some(CLOCK_RECHECK))]
    {
        let plugin = with_script(&format!("{call} return {{status = 'Progressing'}}"));
        assert_eq!(judge(&plugin, "example.com/v1", "Widget").recheck(), recheck, "{call}");
    }
}
