//! What `wait` shows: a table that redraws itself on a terminal, and plain lines anywhere else.

use std::{
    env,
    io::{self, IsTerminal},
    sync::{Arc, Mutex},
    time::Duration,
};

use tokio::time::{Instant, sleep};

use crate::{
    cli::{options::Output, print},
    cluster::Fault,
    engine::Ending,
    log::Sink,
    model::State,
    report::{
        Counts, ItemReport,
        table::{self, Style},
    },
    run::{Conclusion, Progress},
    text::{printable, printable_lines, seconds},
};

const REDRAW_INTERVAL: Duration = Duration::from_millis(200);

pub struct Screen {
    output: Output,
    color: bool,
    /// Log lines that wait to be printed above the table. `None` if there is no live table.
    held: Option<Arc<Mutex<Vec<String>>>>,
    drawn: Vec<String>,
}

impl Screen {
    pub fn new(output: Output) -> Self {
        let is_terminal = io::stdout().is_terminal() && env::var_os("TERM").is_none_or(|term| term != "dumb");
        let color = is_terminal && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let held = (is_terminal && output == Output::Text).then(Arc::default);
        Self { output, color, held, drawn: Vec::new() }
    }

    pub fn is_live(&self) -> bool {
        self.held.is_some()
    }

    pub fn log_sink(&self) -> Sink {
        match (&self.held, self.output) {
            (Some(held), _) => Sink::Held(held.clone()),
            (None, Output::Text) => Sink::Stdout,
            (None, Output::Json) => Sink::Stderr,
        }
    }

    /// Returns only if the terminal cannot be written to.
    pub async fn follow(&mut self, progress: &Progress, namespace: &str, started: Instant) -> io::Error {
        loop {
            sleep(REDRAW_INTERVAL).await;
            let lines = self.frame(&progress.items(), namespace, started.elapsed());
            if let Err(error) = self.draw(lines) {
                return error;
            }
        }
    }

    /// Fits the window: a line that wrapped or scrolled away could not be erased again.
    fn frame(&self, items: &[ItemReport], namespace: &str, elapsed: Duration) -> Vec<String> {
        let size = terminal_size::terminal_size().map(|(width, height)| (width.0.into(), height.0.into()));
        let (width, height): (usize, usize) = size.unwrap_or((80, 24));
        let (style, room) = (Style { color: self.color, width: Some(width) }, height.saturating_sub(2));
        let mut rows: Vec<_> = items.iter().collect();
        if rows.len() + rows.iter().map(|item| item.causes.len()).sum::<usize>() > room {
            rows.sort_by_key(|item| item.state == State::Ready);
            rows.truncate(room);
        }
        let mut lines = table::lines(&rows, namespace, style);
        lines.truncate(room);
        let Counts { total, ready, .. } = Counts::of(items);
        lines.push(style.fit(&format!("{ready} of {total} ready, {}s", elapsed.as_secs())));
        lines
    }

    fn draw(&mut self, lines: Vec<String>) -> io::Result<()> {
        let held =
            self.held.as_ref().and_then(|held| held.lock().ok().map(|mut held| std::mem::take(&mut *held)));
        let logged = held.unwrap_or_default().concat();
        if lines == self.drawn && logged.is_empty() {
            return Ok(());
        }
        let erase =
            if self.drawn.is_empty() { String::new() } else { format!("\r\x1b[{}A\x1b[J", self.drawn.len()) };
        self.drawn = lines;
        print(&format!("{erase}{logged}{}", joined(&self.drawn)))
    }

    pub fn clear(&mut self) -> io::Result<()> {
        self.draw(Vec::new())
    }

    pub fn conclude(&self, Conclusion { ending, report, is_formatted }: &Conclusion) -> io::Result<()> {
        let style = Style { color: self.color, width: None };
        let mut lines = table::lines(&report.items.iter().collect::<Vec<_>>(), &report.namespace, style);
        lines.extend(report.notes.iter().map(|note| printable(note).into_owned()));
        let not_found = Fault::NotFound.to_string();
        if report.items.iter().any(|item| item.reason == not_found && item.namespace == report.namespace) {
            lines.push(format!("Looked in namespace {}; -n names another.", printable(&report.namespace)));
        }
        let (Counts { total, ready, .. }, elapsed) = (report.counts, report.elapsed_seconds);
        let lead = match ending {
            Ending::Ready => "Ready".to_owned(),
            Ending::TimedOut(_, timeout) => format!("Not ready within {}s", seconds(*timeout)),
            Ending::NotStable => "Not ready for long enough".to_owned(),
            _ => "Not ready".to_owned(),
        };
        lines.push(format!(
            "{}: {ready} of {total} ready after {elapsed:.1}s",
            style.paint(report.verdict, &lead)
        ));
        lines.extend(is_formatted.then(|| printable_lines(&report.message)));
        print(&joined(&lines))
    }
}

fn joined(lines: &[String]) -> String {
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}
