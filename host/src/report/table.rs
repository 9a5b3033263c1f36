//! The items as a table for people.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::ItemReport;
use crate::{model::State, text::printable};

const STATE_WIDTH: usize = "pending".len();
/// A longer title pushes its own row out, rather than every row.
const MAX_TITLE_WIDTH: usize = 48;

#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub color: bool,
    /// Lines are cut to this many columns.
    pub width: Option<usize>,
}

/// A row an item, and an indented line for each of its causes.
pub fn lines(items: &[&ItemReport], namespace: &str, style: Style) -> Vec<String> {
    let titles: Vec<_> = items.iter().map(|item| printable(&item.title(namespace)).into_owned()).collect();
    let title_width = titles.iter().map(|title| title.width()).max().unwrap_or(0).min(MAX_TITLE_WIDTH);
    let mut lines = Vec::new();
    for (item, title) in items.iter().zip(titles) {
        let padding = " ".repeat(title_width.saturating_sub(title.width()));
        let after = item.seconds_to_ready.map(|seconds| format!(" ({seconds:.1}s)")).unwrap_or_default();
        let reason = item.attributed_reason();
        let row = style.fit(&format!(
            "{:STATE_WIDTH$}  {title}{padding}  {}{after}",
            item.state,
            printable(&reason)
        ));
        let state = item.state.to_string();
        lines.push(row.replacen(&state, &style.paint(item.state, &state), 1));
        lines.extend(
            item.further_causes()
                .map(|cause| style.fit(&format!("{:STATE_WIDTH$}    {}", "", printable(&cause)))),
        );
    }
    lines
}

impl Style {
    pub fn paint(self, state: State, text: &str) -> String {
        let code = match state {
            State::Ready => 32,
            State::Pending => 33,
            State::Failed => 31,
        };
        if self.color { format!("\x1b[{code}m{text}\x1b[0m") } else { text.to_owned() }
    }

    pub fn fit(self, line: &str) -> String {
        let Some(width) = self.width.filter(|width| line.width() > *width) else { return line.to_owned() };
        let mut used = 0;
        let fits = |character: &char| {
            used += character.width().unwrap_or(0);
            used < width
        };
        line.chars().take_while(fits).chain(['…']).collect()
    }
}
