//! The contract's orderings and timeouts, on a simulated clock.

use super::*;
use crate::model::{
    Role::{CustomResource, Tests, Workload},
    Runner,
    State::{Failed, Pending, Ready},
};

fn secs(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

#[derive(Clone, Copy)]
enum Change {
    To(State),
    /// No event tells of it; only a look finds it.
    Unannounced(State),
    Result(State, TestsView),
    Answers(bool),
    Doomed(bool),
}
use Change::*;

fn timing() -> Timing {
    Timing { initial_wait: secs(30), read_grace: secs(60), ..Timing::default() }
}

/// Plays `(second, item, change)` to watched items that start out pending and have 300 s each.
fn play(timing: Timing, roles: &[Role], script: &[(u64, ItemId, Change)]) -> (u64, Ending) {
    let mut engine = Engine::new(timing);
    for role in roles {
        let id = engine.add(*role, secs(300));
        engine.confirm(id, secs(0));
        engine.set_watched(id, true);
    }
    let (mut hidden, mut silent, mut is_looking) = (BTreeMap::new(), BTreeSet::new(), false);
    let (mut script, mut now) = (script.iter().peekable(), secs(0));
    loop {
        while let Some(&(_, id, change)) = script.next_if(|(at, ..)| secs(*at) <= now) {
            match change {
                To(state) => engine.observe(id, state, now),
                Unannounced(state) => drop(hidden.insert(id, state)),
                Result(state, view) => engine.observe_tests(state, Some(view), now),
                Answers(true) => drop(silent.remove(&id)),
                Answers(false) => drop(silent.insert(id)),
                Doomed(is_doomed) => engine.set_doomed(id, is_doomed, now),
            }
        }
        for id in (0..roles.len()).filter(|id| is_looking && !silent.contains(id)) {
            hidden.remove(&id).inspect(|state| engine.observe(id, *state, now));
            engine.confirm(id, now);
        }
        is_looking &= !silent.is_empty();
        match engine.step(now) {
            Step::Done(ending) => return (now.as_secs(), ending),
            Step::Look => is_looking = true,
            Step::Wait(until) => now = script.peek().map_or(until, |(at, ..)| until.min(secs(*at))),
        }
    }
}

fn timed_out(id: ItemId) -> Ending {
    Ending::TimedOut(id, secs(300))
}

#[test]
fn nothing_is_decided_during_the_initial_wait() {
    assert_eq!(play(timing(), &[Workload], &[(0, 0, To(Ready))]), (30, Ending::Ready));
    assert_eq!(play(timing(), &[Workload], &[(0, 0, To(Ready)), (29, 0, To(Pending))]), (330, timed_out(0)));
    assert_eq!(play(timing(), &[Workload], &[(0, 0, To(Failed)), (29, 0, To(Ready))]), (30, Ending::Ready));
}

#[test]
fn a_timeout_starts_at_the_items_turn() {
    let run = |second| play(timing(), &[Workload; 2], &[(250, 0, To(Ready)), (second, 1, To(Ready))]);
    assert_eq!(run(500), (500, Ending::Ready));
    assert_eq!(run(551), (550, timed_out(1)));
}

#[test]
fn turns_go_by_role_and_the_first_timeout_ends_the_run() {
    assert_eq!(play(timing(), &[Tests, CustomResource, Workload, Workload], &[]), (330, timed_out(2)));
}

#[test]
fn a_failed_workload_needs_no_turn() {
    assert_eq!(play(timing(), &[Workload; 2], &[(40, 1, To(Failed))]), (40, Ending::Failed(1)));
}

#[test]
fn a_failure_value_must_stand_for_five_seconds_of_its_turn() {
    let roles = [Workload, CustomResource];
    let left_over = [(0, 1, To(Failed)), (100, 0, To(Ready))];
    assert_eq!(play(timing(), &roles, &left_over), (105, Ending::Failed(1)));
    assert_eq!(
        play(timing(), &roles, &[&left_over[..], &[(104, 1, To(Ready))]].concat()),
        (104, Ending::Ready)
    );
    assert_eq!(play(timing(), &[CustomResource], &[(328, 0, To(Failed))]), (330, Ending::Failed(0)));
}

#[test]
fn a_timeout_rests_on_one_more_read() {
    assert_eq!(play(timing(), &[Workload], &[(100, 0, Unannounced(Ready))]), (330, Ending::Ready));
}

#[test]
fn what_fell_back_gets_one_more_timeout_and_flapping_does_not_renew_it() {
    let start = [(0, 0, To(Ready)), (50, 0, Unannounced(Pending)), (100, 1, To(Ready))];
    let run = |rest: &[_]| play(timing(), &[Workload; 2], &[&start[..], rest].concat());
    assert_eq!(run(&[]), (400, timed_out(0)));
    assert_eq!(run(&[(399, 0, To(Ready))]), (399, Ending::Ready));
    assert_eq!(run(&[(300, 0, To(Ready)), (300, 0, Unannounced(Pending))]), (400, timed_out(0)));
}

#[test]
fn no_verdict_is_given_blind_until_the_grace_is_over() {
    let outage = [(200, 0, Answers(false)), (210, 0, Unannounced(Ready))];
    assert_eq!(play(timing(), &[Workload], &outage), (390, Ending::Unreadable(0)));
    assert_eq!(
        play(timing(), &[Workload], &[&outage[..], &[(380, 0, Answers(true))]].concat()),
        (380, Ending::Ready)
    );
    let before_the_last_look = [(99, 0, Answers(false)), (100, 0, To(Ready))];
    assert_eq!(play(timing(), &[Workload], &before_the_last_look), (400, Ending::Unreadable(0)));
}

#[test]
fn a_polled_item_passes_its_turn_only_on_a_read_after_the_turn_before() {
    let mut engine = Engine::new(Timing::default());
    for (id, state) in [Pending, Ready, Pending].into_iter().enumerate() {
        engine.add(Workload, secs(300));
        engine.observe(id, state, secs(0));
        engine.confirm(id, secs(0));
    }
    engine.step(secs(0));
    engine.observe(0, Ready, secs(9));
    engine.step(secs(9));
    assert_eq!(engine.turn(), Some(1));
    engine.confirm(1, secs(9));
    engine.step(secs(9));
    assert_eq!(engine.turn(), Some(2));
}

fn result(id: u64, state: State, spec: u64, rolling_out: bool, has_old_pods: bool) -> Change {
    let runner = Some(Runner { spec, rolling_out, has_old_pods });
    Result(state, TestsView { result: Some(id), in_progress: state == Pending, runner })
}

#[test]
fn an_unchanged_result_must_outlast_the_runners_rollout_by_ten_seconds() {
    let rollout = |state, ends| {
        [
            (0, 0, result(1, state, 1, false, false)),
            (5, 0, result(1, state, 2, true, true)),
            (ends, 0, result(1, state, 2, false, false)),
        ]
    };
    assert_eq!(play(timing(), &[Tests], &rollout(Ready, 50)), (60, Ending::Ready));
    assert_eq!(play(timing(), &[Tests], &rollout(Failed, 50)), (60, Ending::Failed(0)));
    assert_eq!(play(timing(), &[Tests], &rollout(Ready, 325)), (335, Ending::Ready));
    assert_eq!(play(timing(), &[Tests], &rollout(Ready, 999)), (330, timed_out(0)));
    let overwritten =
        [(55, 0, result(2, Pending, 2, false, false)), (70, 0, result(3, Failed, 2, false, false))];
    assert_eq!(
        play(timing(), &[Tests], &[&rollout(Ready, 50)[..], &overwritten].concat()),
        (70, Ending::Failed(0))
    );
}

#[test]
fn a_result_from_the_old_pod_is_stale_even_if_we_saw_it_arrive() {
    let script = [
        (0, 0, result(1, Pending, 1, false, false)),
        (5, 0, result(2, Ready, 1, false, false)),
        (9, 0, result(2, Ready, 2, true, true)),
    ];
    assert_eq!(play(timing(), &[Tests], &script), (330, timed_out(0)));
}

#[test]
fn tests_end_the_run_early_only_if_the_new_runner_is_seen_to_fail() {
    let run = |before, second, has_old_pods| {
        let script = [
            (0, 1, result(1, before, 1, true, has_old_pods)),
            (second, 1, result(2, Failed, 1, true, has_old_pods)),
        ];
        play(timing(), &[Workload, Tests], &script)
    };
    assert_eq!(run(Pending, 40, false), (40, Ending::Failed(1)));
    assert_eq!(run(Pending, 20, false), (330, timed_out(0)));
    assert_eq!(run(Pending, 40, true), (330, timed_out(0)));
    assert_eq!(run(Ready, 40, false), (330, timed_out(0)));
}

#[test]
fn the_overall_timeout_cuts_a_turn_short() {
    let timing = Timing { overall: Some(secs(100)), ..timing() };
    assert_eq!(play(timing, &[Workload; 2], &[(90, 0, To(Ready))]), (100, Ending::TimedOut(1, secs(100))));
    assert_eq!(play(timing, &[Workload], &[(90, 0, Unannounced(Ready))]), (100, Ending::Ready));
}

#[test]
fn stability_is_counted_afresh_after_a_crash() {
    let timing = Timing { stable_for: secs(20), ..timing() };
    let crash = [(40, 0, To(Ready)), (45, 0, To(Pending)), (50, 0, To(Ready))];
    assert_eq!(play(timing, &[Workload], &crash), (70, Ending::Ready));
    assert_eq!(
        play(Timing { overall: Some(secs(65)), ..timing }, &[Workload], &crash),
        (65, Ending::NotStable)
    );
}

#[test]
fn a_lasting_cause_ends_the_run_only_with_fail_fast_and_after_its_grace() {
    let fail_fast = Timing { fail_fast: Some(secs(20)), ..timing() };
    let script = [(0, 1, Doomed(true)), (45, 1, Doomed(false)), (60, 1, Doomed(true))];
    assert_eq!(play(fail_fast, &[Workload; 2], &script), (80, Ending::Doomed(1)));
    assert_eq!(play(timing(), &[Workload; 2], &script), (330, timed_out(0)));
}

#[test]
fn an_item_that_appears_during_the_last_look_is_waited_for() {
    let mut engine = Engine::new(Timing::default());
    let first = engine.add(Workload, secs(300));
    engine.observe(first, Ready, secs(0));
    engine.confirm(first, secs(0));
    assert_eq!(engine.step(secs(1)), Step::Look);
    let late = engine.add(Workload, secs(300));
    engine.confirm(first, secs(1));
    assert_eq!(engine.step(secs(2)), Step::Wait(secs(302)));
    engine.remove(late, secs(3));
    assert_eq!(engine.step(secs(3)), Step::Wait(secs(8)), "it may be about to be replaced");
    assert_eq!(engine.step(secs(8)), Step::Look);
    engine.confirm(first, secs(8));
    assert_eq!(engine.step(secs(8)), Step::Done(Ending::Ready));
}
