//! An HTTP server on loopback that answers as a test tells it to, however badly.

use std::collections::HashMap;
use std::future::pending;
use std::io;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::Instant;

pub struct Server {
    pub url: String,
    received: Arc<Mutex<Vec<Received>>>,
}

#[derive(Clone, Debug)]
pub struct Received {
    /// Such as `GET /a?b=c`.
    pub line: String,
    pub headers: HashMap<String, String>,
    pub body: String,
    pub at: Instant,
}

#[derive(Clone)]
pub struct Reply {
    status: u16,
    headers: Vec<(&'static str, String)>,
    /// Each is sent as a chunk of its own.
    parts: Vec<Vec<u8>>,
    ending: Ending,
}

#[derive(Clone, Copy)]
pub enum Ending {
    Proper,
    Dropped,
    /// It also pauses the clock, which then leaps to the client's timeout.
    Hang,
    /// The parts come again and again.
    Endless,
}

impl Server {
    pub async fn answering(answer: impl Fn(&Received) -> Reply + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (received, answer) = (Arc::<Mutex<Vec<_>>>::default(), Arc::new(answer));
        let log = received.clone();
        tokio::spawn(async move {
            while let Ok((mut socket, _)) = listener.accept().await {
                let (log, answer) = (log.clone(), answer.clone());
                tokio::spawn(async move {
                    let request = receive(&mut socket).await?;
                    log.lock().unwrap().push(request.clone());
                    answer(&request).send(socket).await
                });
            }
        });
        Self { url, received }
    }

    /// The last reply is given to all further requests.
    pub async fn replying(replies: impl IntoIterator<Item = Reply>) -> Self {
        let replies = Mutex::new(Vec::from_iter(replies));
        Self::answering(move |_| match &mut *replies.lock().unwrap() {
            last if last.len() == 1 => last[0].clone(),
            more => more.remove(0),
        })
        .await
    }

    pub fn received(&self) -> Vec<Received> {
        self.received.lock().unwrap().clone()
    }
}

async fn receive(socket: &mut TcpStream) -> io::Result<Received> {
    let mut lines = BufReader::new(socket).lines();
    let line = lines.next_line().await?.unwrap_or_default().replace(" HTTP/1.1", "");
    let mut headers = HashMap::new();
    while let Some((name, value)) = lines.next_line().await?.unwrap_or_default().split_once(": ") {
        headers.insert(name.to_owned(), value.to_owned());
    }
    let length = headers.get("content-length").map_or(0, |length| length.parse().unwrap());
    let mut body = String::new();
    lines.into_inner().take(length).read_to_string(&mut body).await?;
    Ok(Received { line, headers, body, at: Instant::now() })
}

impl Received {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_default()
    }
}

impl Reply {
    pub fn new(status: u16, body: impl Into<Vec<u8>>) -> Self {
        Self { status, headers: Vec::new(), parts: vec![body.into()], ending: Ending::Proper }
    }

    pub fn json(status: u16, body: Value) -> Self {
        Self::new(status, body.to_string()).header("content-type", "application/json")
    }

    pub fn redirect(status: u16, location: &str) -> Self {
        Self::new(status, "").header("location", location)
    }

    pub fn events(events: impl IntoIterator<Item: ToString>) -> Self {
        let event = |data: String| format!("data: {data}\n\n").into_bytes();
        let parts = events.into_iter().map(|data| event(data.to_string())).collect();
        Self { parts, ..Self::new(200, "") }.header("content-type", "text/event-stream")
    }

    /// A chat completion as OpenAI streams it.
    pub fn chat(deltas: impl IntoIterator<Item = Value>, finish_reason: &str) -> Self {
        let choice =
            |choice| json!({"id": "chat-1", "model": "m-1", "choices": [choice], "usage": null});
        let deltas =
            deltas.into_iter().map(|it| choice(json!({"delta": it, "finish_reason": null})));
        let ending = [
            choice(json!({"delta": {}, "finish_reason": finish_reason})),
            json!({"choices": [], "usage": {"prompt_tokens": 7, "completion_tokens": 2}}),
        ];
        Self::events(deltas.chain(ending).map(|it| it.to_string()).chain(["[DONE]".to_owned()]))
    }

    pub fn saying(parts: &[&str]) -> Self {
        Self::chat(parts.iter().map(|part| json!({"content": part})), "stop")
    }

    pub fn header(mut self, name: &'static str, value: &str) -> Self {
        self.headers.push((name, value.to_owned()));
        self
    }

    pub fn byte_by_byte(self) -> Self {
        Self { parts: self.parts.concat().into_iter().map(|byte| vec![byte]).collect(), ..self }
    }

    /// Sends only so many parts.
    pub fn ending_after(mut self, parts: usize, ending: Ending) -> Self {
        self.parts.truncate(parts);
        Self { ending, ..self }
    }

    async fn send(self, mut socket: TcpStream) -> io::Result<()> {
        socket.set_nodelay(true)?;
        let headers: String = self.headers.iter().map(|(k, v)| format!("{k}: {v}\r\n")).collect();
        let framing = "connection: close\r\ntransfer-encoding: chunked";
        let head = format!("HTTP/1.1 {} X\r\n{headers}{framing}\r\n\r\n", self.status);
        socket.write_all(head.as_bytes()).await?;
        loop {
            for part in self.parts.iter().filter(|part| !part.is_empty()) {
                let length = format!("{:x}\r\n", part.len());
                socket.write_all(&[length.as_bytes(), part, b"\r\n"].concat()).await?;
            }
            match self.ending {
                Ending::Proper => return socket.write_all(b"0\r\n\r\n").await,
                Ending::Dropped => return Ok(()),
                Ending::Hang => {
                    tokio::time::pause();
                    pending::<()>().await;
                }
                Ending::Endless => {}
            }
        }
    }
}
