//! `os.time` and `os.date`, in UTC and at the time of the evaluation.

use std::{
    cell::Cell,
    time::{SystemTime, UNIX_EPOCH},
};

use chrono::{DateTime, Datelike, NaiveDate, Timelike, Utc};
use rilua::{LuaResult, RustFn, Val, runtime_error, vm::state::LuaState};

use super::stack::{self, argument, give, give_text, table_argument};

/// The global `os` is gopher-lua's, whose `time` also reads fields that are strings of digits.
pub const GLOBAL: &[(&str, RustFn)] = &[("time", |state| time(state, true)), ("date", date)];
/// `require("os")` gives Argo CD's own, which takes a string for a missing field.
pub const REQUIRED: &[(&str, RustFn)] = &[("time", |state| time(state, false)), ("date", date)];

const MONTHS: &str = "January February March April May June July August September October November December";
const WEEKDAYS: &str = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday";

thread_local! {
    static NOW: Cell<i64> = const { Cell::new(0) };
    static WAS_READ: Cell<bool> = const { Cell::new(false) };
}

pub fn set(now: SystemTime) {
    NOW.set(now.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs() as i64));
    WAS_READ.set(false);
}

pub fn was_read() -> bool {
    WAS_READ.get()
}

fn now() -> i64 {
    WAS_READ.set(true);
    NOW.get()
}

fn time(state: &mut LuaState, reads_strings: bool) -> LuaResult<u32> {
    if argument(state, 1).is_nil() {
        return give(state, &[Val::Num(now() as f64)]);
    }
    let fields = table_argument(state, 1)?;
    let mut field = |name, default: i32| {
        let value = stack::field(state, fields, name);
        let text = stack::bytes(state, value).filter(|_| reads_strings);
        let number =
            text.and_then(|text| str::from_utf8(text).ok()?.trim().parse().ok()).or(value.as_number());
        i64::from(number.map_or(default, |number| number as i32))
    };
    // A field beyond its range carries over: month 13 is January of the next year.
    let months = field("year", -1) * 12 + field("month", -1) - 1;
    let seconds =
        (field("day", -1) - 1) * 86_400 + field("hour", 12) * 3600 + field("min", 0) * 60 + field("sec", 0);
    let year = i32::try_from(months.div_euclid(12)).ok();
    let first = year.and_then(|year| NaiveDate::from_ymd_opt(year, months.rem_euclid(12) as u32 + 1, 1));
    let first = first.ok_or_else(|| runtime_error("the year is out of range"))?;
    give(state, &[Val::Num((first.and_time(Default::default()).and_utc().timestamp() + seconds) as f64)])
}

fn date(state: &mut LuaState) -> LuaResult<u32> {
    let template = state.opt_string(1)?.unwrap_or(b"%c".into());
    let template = String::from_utf8_lossy(&template);
    let template = template.trim_start_matches('!');
    let seconds = if argument(state, 2).is_nil() { now() } else { state.check_integer(2)? };
    let at = DateTime::from_timestamp(seconds, 0).ok_or_else(|| runtime_error("the time is out of range"))?;
    if !template.starts_with("*t") {
        return give_text(state, expand(template, &at));
    }
    let fields = stack::new_table(state);
    stack::set_field(state, fields, "year", Val::Num(at.year().into()))?;
    stack::set_field(state, fields, "isdst", Val::Bool(false))?;
    let weekday = at.weekday().number_from_sunday();
    let names = ["month", "day", "hour", "min", "sec", "wday", "yday"];
    // gopher-lua never fills in the day of the year.
    let numbers = [at.month(), at.day(), at.hour(), at.minute(), at.second(), weekday, 0];
    for (name, number) in names.into_iter().zip(numbers) {
        stack::set_field(state, fields, name, Val::Num(number.into()))?;
    }
    give(state, &[Val::Table(fields)])
}

fn expand(template: &str, at: &DateTime<Utc>) -> String {
    let (mut letters, mut text) = (template.chars(), String::new());
    while let Some(letter) = letters.next() {
        match (letter == '%').then(|| letters.next()).flatten() {
            Some(code) => text += &directive(code, at),
            None => text.push(letter),
        }
    }
    text
}

fn directive(code: char, at: &DateTime<Utc>) -> String {
    let two_digits = |number: u32| format!("{number:02}");
    let word = |words: &'static str, index: u32| words.split(' ').nth(index as usize).unwrap_or_default();
    let weekday = at.weekday().num_days_from_sunday();
    let (is_afternoon, hour12) = at.hour12();
    match code {
        // These two are mistakes in gopher-lua, kept so that a script gives the same answer.
        'a' => "mon".into(),
        'x' => expand("%H/%M/%S", at),
        'A' => word(WEEKDAYS, weekday).into(),
        'b' => word(MONTHS, at.month0())[..3].into(),
        'B' => word(MONTHS, at.month0()).into(),
        'c' => expand("%d %b %y %H:%M %Z", at),
        'd' => two_digits(at.day()),
        'F' => expand("%Y-%m-%d", at),
        'H' => two_digits(at.hour()),
        'I' => two_digits(hour12),
        'm' => two_digits(at.month()),
        'M' => two_digits(at.minute()),
        'p' => if is_afternoon { "PM" } else { "AM" }.into(),
        'P' => if is_afternoon { "pm" } else { "am" }.into(),
        'S' => two_digits(at.second()),
        'w' => weekday.to_string(),
        'X' => expand("%H:%M:%S", at),
        'y' => two_digits(at.year().unsigned_abs() % 100),
        'Y' => format!("{:04}", at.year()),
        'z' => "+0000".into(),
        'Z' => "UTC".into(),
        '%' => "%".into(),
        unknown => format!("%{unknown}"),
    }
}
