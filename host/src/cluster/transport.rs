//! Sends requests with deadlines, and replaces connections and tokens that have stopped working.

use std::{
    cell::{Cell, RefCell},
    time::Duration,
};

use bytes::Bytes;
use http::{Request, StatusCode, header::RETRY_AFTER};
use http_body_util::BodyExt;
use kube::{Client, Config, client::Body};
use tokio::time::{Instant, timeout};

use super::{Credentials, Fault, connect};

/// The silence that we first put up with. It doubles each time that it proves too short, so a
/// dead connection is noticed soon and a slow server still gets its answer through.
const FIRST_PATIENCE: Duration = Duration::from_secs(5);
const LONGEST_PATIENCE: Duration = Duration::from_secs(20);
/// Bounds a body that trickles. The API server itself gives a request no longer.
const BODY_DEADLINE: Duration = Duration::from_secs(60);
/// A page of a list, or one event. etcd holds no object larger than a few MiB.
pub const MAX_BODY: usize = 128 << 20;

/// A watch occupies its connection, so watches have their own pool and leave ours warm.
#[derive(Clone, Copy)]
pub enum Pool {
    Requests,
    Watches,
}

pub struct Transport {
    credentials: Credentials,
    config: RefCell<Config>,
    clients: RefCell<[Option<Client>; 2]>,
    /// Counts resets, so that many failures of one set of connections cause only one.
    epoch: Cell<u64>,
    patience: Cell<Duration>,
}

impl Transport {
    pub async fn new(credentials: Credentials) -> Result<Self, String> {
        let config = credentials.load().await?;
        if config.accept_invalid_certs {
            tracing::warn!(
                "insecure-skip-tls-verify is ignored; give the kubeconfig a certificate-authority"
            );
        }
        let transport = Self {
            credentials,
            config: RefCell::new(config),
            clients: RefCell::default(),
            epoch: Cell::new(0),
            patience: Cell::new(FIRST_PATIENCE),
        };
        transport.client(Pool::Requests).map_err(|fault| fault.to_string())?;
        Ok(transport)
    }

    pub fn default_namespace(&self) -> String {
        self.config.borrow().default_namespace.clone()
    }

    /// Returns the body of a successful response. `permission` words what a 403 would lack.
    pub async fn send(
        &self,
        pool: Pool,
        request: Request<Body>,
        permission: &str,
    ) -> Result<Incoming<'_>, Fault> {
        let (client, epoch) = (self.client(pool)?, self.epoch.get());
        let response = self.within(self.patience.get(), epoch, client.send(request)).await?;
        let status = response.status();
        let retry_after =
            response.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
        let incoming = Incoming { transport: self, epoch, body: response.into_body() };
        if status.is_success() {
            return Ok(incoming);
        }
        let body = incoming.collect().await?;
        if status == StatusCode::UNAUTHORIZED && self.reset(epoch) {
            // The token may have been rotated. If it cannot be read now, the old one is all we have.
            if let Ok(config) = self.credentials.load().await {
                self.config.replace(config);
            }
        }
        Err(Fault::of_status(status.as_u16(), &body, permission, retry_after.map(Duration::from_secs)))
    }

    async fn within<T>(
        &self,
        limit: Duration,
        epoch: u64,
        step: impl Future<Output = kube::Result<T>>,
    ) -> Result<T, Fault> {
        match timeout(limit, step).await {
            Ok(result) => result.map_err(|error| Fault::of_transport(&error)),
            Err(_) => {
                // Whatever silenced this connection has probably silenced the idle ones too.
                if self.reset(epoch) && limit <= self.patience.get() {
                    self.patience.set((limit * 2).min(LONGEST_PATIENCE));
                }
                Err(Fault::passing("the API server did not answer in time"))
            }
        }
    }

    fn reset(&self, epoch: u64) -> bool {
        let is_current = epoch == self.epoch.get();
        if is_current {
            self.epoch.set(epoch + 1);
            self.clients.take();
        }
        is_current
    }

    fn client(&self, pool: Pool) -> Result<Client, Fault> {
        let slot = &mut self.clients.borrow_mut()[pool as usize];
        if let Some(client) = slot {
            return Ok(client.clone());
        }
        let mut config = self.config.borrow().clone();
        config.accept_invalid_certs = false;
        let client = connect::client(config)
            .map_err(|error| Fault::passing(format!("cannot use the credentials: {error}")))?;
        Ok(slot.insert(client).clone())
    }
}

/// A response body that is still arriving.
pub struct Incoming<'a> {
    transport: &'a Transport,
    epoch: u64,
    body: Body,
}

impl Incoming<'_> {
    /// The next piece, or `None` at the end. `quiet` is how long the server may rightly say nothing.
    pub async fn chunk(&mut self, quiet: Duration) -> Result<Option<Bytes>, Fault> {
        let limit = quiet + self.transport.patience.get();
        let frame =
            self.transport.within(limit, self.epoch, async { self.body.frame().await.transpose() }).await?;
        Ok(frame.map(|frame| frame.into_data().unwrap_or_default()))
    }

    pub async fn collect(mut self) -> Result<Bytes, Fault> {
        let deadline = Instant::now() + BODY_DEADLINE;
        let mut body = Vec::new();
        while let Some(chunk) = self.chunk(Duration::ZERO).await? {
            body.extend_from_slice(&chunk);
            if body.len() > MAX_BODY {
                return Err(Fault::Invalid(format!("the response is larger than {} MiB", MAX_BODY >> 20)));
            } else if Instant::now() > deadline {
                return Err(Fault::passing("the API server did not finish its answer in time"));
            }
        }
        Ok(body.into())
    }
}
