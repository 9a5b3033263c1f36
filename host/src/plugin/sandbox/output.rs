//! Carries what a plugin prints to our log, labelled and bounded.

use std::{
    mem,
    sync::{Arc, Mutex},
};

use bytes::Bytes;
use tokio::io::AsyncWrite;
use wasmtime_wasi::{
    cli::{IsTerminal, StdoutStream},
    p2::{OutputStream, Pollable, StreamResult},
};

use super::lock;

/// One call may use this part of the limit for the whole run.
const CALL_SHARE: usize = 16;
/// What a line costs beyond its text, since the log adds a time and a label to each.
const LINE_COST: usize = 64;

/// Both stdout and stderr, for all instances of one plugin.
#[derive(Clone)]
pub struct Output(Arc<Mutex<State>>);

struct State {
    plugin: String,
    call_limit: usize,
    left_in_run: usize,
    printed: Vec<u8>,
    overflowed: bool,
    warned: bool,
}

impl Output {
    pub fn new(plugin: &str, limit: usize) -> Self {
        Self(Arc::new(Mutex::new(State {
            plugin: plugin.into(),
            call_limit: limit / CALL_SHARE,
            left_in_run: limit,
            printed: Vec::new(),
            overflowed: false,
            warned: false,
        })))
    }

    /// Logs what the call that just ended printed, and returns it.
    pub fn end_call(&self) -> String {
        let state = &mut *lock(&self.0);
        let text = String::from_utf8_lossy(&mem::take(&mut state.printed)).into_owned();
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            let Some(left) = state.left_in_run.checked_sub(line.len() + LINE_COST) else {
                state.overflowed = true;
                break;
            };
            state.left_in_run = left;
            tracing::info!("plugin {}: {line}", state.plugin);
        }
        if state.overflowed && !mem::replace(&mut state.warned, true) {
            tracing::warn!(
                "plugin {} prints more than limits.log allows; the excess is dropped",
                state.plugin
            );
        }
        text
    }
}

impl IsTerminal for Output {
    fn is_terminal(&self) -> bool {
        false
    }
}

impl StdoutStream for Output {
    fn p2_stream(&self) -> Box<dyn OutputStream> {
        Box::new(self.clone())
    }

    /// Only WASI 0.3 would use this, and it is not linked.
    fn async_stream(&self) -> Box<dyn AsyncWrite + Send + Sync> {
        Box::new(tokio::io::sink())
    }
}

impl OutputStream for Output {
    fn write(&mut self, bytes: Bytes) -> StreamResult<()> {
        let state = &mut *lock(&self.0);
        let kept = bytes.len().min(state.call_limit - state.printed.len());
        state.printed.extend_from_slice(&bytes[..kept]);
        state.overflowed |= kept < bytes.len();
        Ok(())
    }

    fn flush(&mut self) -> StreamResult<()> {
        Ok(())
    }

    fn check_write(&mut self) -> StreamResult<usize> {
        Ok(4096)
    }
}

#[async_trait::async_trait]
impl Pollable for Output {
    async fn ready(&mut self) {}
}
