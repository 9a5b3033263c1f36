//! A Markdown table of figures.

use std::fmt;

pub struct Table {
    title: &'static str,
    columns: &'static [&'static str],
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(title: &'static str, columns: &'static [&'static str]) -> Self {
        Self { title, columns, rows: Vec::new() }
    }

    /// Columns that are left over stay empty.
    pub fn row(&mut self, name: &str, cells: impl IntoIterator<Item = String>) {
        let mut row: Vec<_> = [name.to_owned()].into_iter().chain(cells).collect();
        assert!(row.len() <= self.columns.len(), "too many cells: {row:?}");
        row.resize(self.columns.len(), String::new());
        self.rows.push(row);
    }

    pub fn heading(&self) -> String {
        format!("## {}", self.title)
    }

    /// The page, with this table in place of the first one below its heading.
    pub fn put_into(&self, page: &str) -> String {
        let after = |start: usize, text: &str| page[start..].find(text).map(|at| start + at + 1);
        let start = after(0, &format!("\n{}\n", self.heading())).and_then(|heading| after(heading, "\n|"));
        let start = start.unwrap_or_else(|| panic!("the page has no table below `{}`", self.heading()));
        let end = after(start, "\n\n").unwrap_or(page.len());
        format!("{}{self}{}", &page[..start], &page[end..])
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "| {} |\n|{}", self.columns.join(" | "), "---|".repeat(self.columns.len()))?;
        self.rows.iter().try_for_each(|row| writeln!(f, "| {} |", row.join(" | ")))
    }
}

pub fn target(goal: &str, is_met: bool) -> String {
    format!("{goal}: {}", if is_met { "met" } else { "**missed**" })
}

pub fn time(seconds: f64) -> String {
    match seconds * 1000.0 {
        ms if ms.abs() < 1.0 => format!("{ms:.2} ms"),
        ms if ms.abs() < 10.0 => format!("{ms:.1} ms"),
        ms if ms.abs() < 100.0 => format!("{ms:.0} ms"),
        _ if seconds < 10.0 => format!("{seconds:.2} s"),
        _ => format!("{seconds:.0} s"),
    }
}

pub fn memory(mib: f64) -> String {
    format!("{mib:.1} MiB")
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
