//! An HTTPS relay on loopback, in front of one test cluster, that breaks the requests it is told to.

mod connection;

use std::{
    net::{Shutdown, TcpListener, TcpStream},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    thread,
    time::Instant,
};

use serde_json::Value;

use crate::Cluster;

#[derive(Clone, Debug)]
pub struct Request {
    pub method: String,
    /// With its query.
    pub path: String,
    pub body: String,
    pub received: Instant,
    headers: Vec<(String, String)>,
}

impl Request {
    pub fn is_watch(&self) -> bool {
        self.path.contains("watch=true") || self.path.contains("watch=1")
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }
}

#[derive(Clone)]
pub enum Fault {
    /// Resets the connection before the server sees the request.
    Reset,
    /// Resets the connection after the server has acted on the request.
    LostAnswer,
    /// Never answers, and keeps the connection open.
    Silence,
    /// Passes the answer on in small pieces, over about two seconds.
    SlowBody,
    /// Passes on half of the answer's first piece, then resets the connection.
    CutBody,
    /// Answers with this HTTP status; 429 comes with `Retry-After: 2`.
    Status(u16),
    /// Answers 200 with this text.
    Answer(&'static str),
    /// Accepts a watch, and ends it with an event that says 410.
    Expired,
    /// Does this first, then passes the request on.
    Before(Arc<dyn Fn() + Send + Sync>),
}

struct Rule {
    matches: Box<dyn Fn(&Request) -> bool + Send>,
    fault: Fault,
    left: usize,
}

struct Link {
    socket: TcpStream,
    silent: AtomicBool,
}

#[derive(Default)]
struct State {
    rules: Vec<Rule>,
    requests: Vec<Request>,
    injected: usize,
    links: Vec<Arc<Link>>,
    closed: bool,
}

impl State {
    /// Records a request, and says what is to become of it.
    fn admit(&mut self, request: &Request) -> Option<Fault> {
        self.requests.push(request.clone());
        let rule = self.rules.iter_mut().find(|rule| rule.left > 0 && (rule.matches)(request))?;
        rule.left -= 1;
        self.injected += 1;
        Some(rule.fault.clone())
    }
}

pub struct Relay {
    port: u16,
    state: Arc<Mutex<State>>,
}

impl Relay {
    /// As a number of times: until `heal`.
    pub const ALWAYS: usize = usize::MAX;

    pub fn start(cluster: &Cluster) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").expect("cannot listen on loopback");
        let relay = Self { port: listener.local_addr().expect("bound above").port(), state: Arc::default() };
        let (state, api, tls) = (relay.state.clone(), cluster.api.clone(), cluster.identity.server_config());
        thread::spawn(move || {
            for socket in listener.incoming().flatten().take_while(|_| !state.lock().unwrap().closed) {
                let link = Arc::new(Link { socket, silent: AtomicBool::new(false) });
                state.lock().unwrap().links.push(link.clone());
                let (state, api, tls) = (state.clone(), api.clone(), tls.clone());
                thread::spawn(move || {
                    // Every error means that one side hung up, which the other must see.
                    let _ = connection::serve(&link, tls, &api, &state);
                    let _ = rustix::net::sockopt::set_socket_linger(&link.socket, Some(Default::default()));
                    state.lock().unwrap().links.retain(|other| !Arc::ptr_eq(other, &link));
                });
            }
        });
        relay
    }

    /// The same kubeconfig, leading through the relay.
    pub fn reroute(&self, mut config: Value) -> Value {
        config["clusters"][0]["cluster"]["server"] = format!("https://127.0.0.1:{}", self.port).into();
        config
    }

    /// Breaks the next `times` requests that match. Of several rules, the earliest applies.
    pub fn inject(&self, fault: Fault, times: usize, matches: impl Fn(&Request) -> bool + Send + 'static) {
        self.state.lock().unwrap().rules.push(Rule { matches: Box::new(matches), fault, left: times });
    }

    pub fn heal(&self) {
        self.state.lock().unwrap().rules.clear();
    }

    /// How many requests have met a fault.
    pub fn injected(&self) -> usize {
        self.state.lock().unwrap().injected
    }

    pub fn requests(&self) -> Vec<Request> {
        self.state.lock().unwrap().requests.clone()
    }

    /// Ends the connections that are open now, watches included.
    pub fn drop_connections(&self) {
        for link in &self.state.lock().unwrap().links {
            let _ = link.socket.shutdown(Shutdown::Both);
        }
    }

    /// The connections that are open now stay open, and never carry another byte to the client.
    pub fn silence_connections(&self) {
        for link in &self.state.lock().unwrap().links {
            link.silent.store(true, SeqCst);
        }
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.drop_connections();
        self.state.lock().unwrap().closed = true;
        // Wakes the listener, so that it sees the flag.
        let _ = TcpStream::connect(("127.0.0.1", self.port));
    }
}
