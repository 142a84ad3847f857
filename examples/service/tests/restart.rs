//! The service as a process, which is killed and started again.

use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

struct Service {
    process: Child,
    output: BufReader<ChildStdout>,
    address: String,
}

impl Service {
    fn start(database: &Path) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_refund-service"));
        let mut process = command.arg(database).arg("0").stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, mut line) =
            (BufReader::new(process.stdout.take().unwrap()), String::new());
        output.read_line(&mut line).unwrap();
        let address = line.trim().strip_prefix("listening on ").unwrap().to_owned();
        Self { process, output, address }
    }

    /// The status and the body. In HTTP/1.0 that simply ends with the connection.
    fn send(&self, request: &str, json: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let headers = format!("Content-Type: application/json\r\nContent-Length: {}", json.len());
        write!(stream, "{request} HTTP/1.0\r\n{headers}\r\n\r\n{json}").unwrap();
        let response = io::read_to_string(stream).unwrap();
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        (head.split(' ').nth(1).unwrap().parse().unwrap(), body.to_owned())
    }

    fn events(&self, request: &str, json: &str) -> Vec<String> {
        let (status, body) = self.send(request, json);
        assert_eq!(status, 200, "{body}");
        let event = |text: &str| text.replace("event: ", "").replace("\ndata:", "");
        body.split_terminator("\n\n").map(event).collect()
    }

    /// Kills it, and counts the payments that it has made.
    fn kill(mut self) -> usize {
        self.process.kill().unwrap();
        io::read_to_string(&mut self.output).unwrap().matches("paying").count()
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[test]
fn a_refund_waits_through_a_restart_and_is_paid_once() {
    let folder = tempfile::tempdir().unwrap();
    let database = folder.path().join("refunds.db");
    let claim = r#"{"order": 7042, "dollars": 480}"#;
    let (answer, approval) = ("POST /refunds/r1/answers/1", r#""approved""#);

    let service = Service::start(&database);
    let events = service.events("POST /refunds/r1", claim);
    assert_eq!(events, [r#"done "receive""#, r#"done "review""#, "request 1", r#"end "waiting""#]);
    assert_eq!(service.kill(), 0);

    let service = Service::start(&database);
    let (_, shown) = service.send("GET /refunds/r1", "");
    assert!(
        shown.contains(r#""stage":"waiting""#) && shown.contains(r#""dollars":480"#),
        "{shown}"
    );
    assert_eq!(service.send("POST /refunds/r1", claim).0, 409);
    assert_eq!(service.send("GET /refunds/r2", "").0, 404);
    assert_eq!(service.send(answer, r#""perhaps""#).0, 422);
    let events = service.events(answer, approval);
    let ending = [r#"output "Paid $480 on order 7042""#, r#"end "completed""#];
    assert_eq!(events[events.len() - 2..], ending);
    assert_eq!(service.kill(), 1);

    let service = Service::start(&database);
    let repeated = service.send(answer, approval);
    let refusal = "request 1 of run `r1` has been answered, or has timed out";
    assert_eq!(repeated, (422, refusal.to_owned()));
    assert_eq!(service.kill(), 0);
}
