//! Decodes one watch response: a JSON event a line.

use std::time::Duration;

use bytes::{Bytes, BytesMut};
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use super::{
    Fault, RawObject,
    raw::decode,
    transport::{Incoming, MAX_BODY},
};

pub enum WatchEvent {
    Changed(RawObject),
    Deleted(RawObject),
    /// Nothing happened up to this object's version.
    Bookmark(RawObject),
}

pub struct Watch<'a> {
    incoming: Incoming<'a>,
    quiet: Duration,
    buffer: BytesMut,
}

impl<'a> Watch<'a> {
    pub fn new(incoming: Incoming<'a>, quiet: Duration) -> Self {
        Self { incoming, quiet, buffer: BytesMut::new() }
    }

    /// `None` when the server has ended the watch.
    pub async fn next(&mut self) -> Result<Option<WatchEvent>, Fault> {
        let mut searched = 0;
        loop {
            if let Some(end) = self.buffer[searched..].iter().position(|byte| *byte == b'\n') {
                return event(&self.buffer.split_to(searched + end + 1).freeze()).map(Some);
            }
            searched = self.buffer.len();
            match self.incoming.chunk(self.quiet).await? {
                Some(_) if searched > MAX_BODY => return Err(Fault::passing("a watch event has no end")),
                Some(chunk) => self.buffer.extend_from_slice(&chunk),
                None => return Ok(None),
            }
        }
    }
}

fn event(line: &Bytes) -> Result<WatchEvent, Fault> {
    #[derive(Deserialize)]
    struct Line<'a> {
        r#type: &'a str,
        #[serde(borrow)]
        object: &'a RawValue,
    }
    let Line { r#type, object } = decode(line)?;
    let json = line.slice_ref(object.get().as_bytes());
    match r#type {
        "ADDED" | "MODIFIED" => RawObject::new(json, None).map(WatchEvent::Changed),
        "DELETED" => RawObject::new(json, None).map(WatchEvent::Deleted),
        "BOOKMARK" => RawObject::new(json, None).map(WatchEvent::Bookmark),
        _ => {
            let code = decode::<Value>(&json)?["code"].as_u64().and_then(|code| code.try_into().ok());
            Err(Fault::of_status(code.unwrap_or(500), &json, "watch", None))
        }
    }
}
