//! `flow run` without a script, against servers on loopback.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::process::Command;
use std::thread;

use serde_json::{Value, json};

/// Answers every request with `body`, and gives its own origin.
fn serve(media_type: &'static str, body: String) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let origin = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for socket in listener.incoming() {
            let mut socket = BufReader::new(socket.unwrap());
            let head = socket.by_ref().lines().map(Result::unwrap).take_while(|it| !it.is_empty());
            let length =
                head.filter_map(|it| it.strip_prefix("content-length: ")?.parse::<usize>().ok());
            let mut request = vec![0; length.sum()];
            socket.read_exact(&mut request).unwrap();
            let head =
                format!("HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-type: {media_type}");
            write!(socket.get_mut(), "{head}\r\n\r\n{body}").unwrap();
        }
    });
    origin
}

/// The exit code, standard output and standard error.
fn run(model: &str, key: &str, arguments: &[&str]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_flow"))
        .args([
            "run",
            "live.yaml",
            "--input",
            "Find it",
            "--mcp",
            "echo=sh echo-mcp.sh 'two words'",
        ])
        .args(arguments)
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/workflows/run"))
        .env("FLOW_CACHE_DIR", env!("CARGO_TARGET_TMPDIR"))
        .envs([("MODEL_URL", model), ("MODEL_KEY", key)])
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
#[ignore = "it builds the clients, which takes minutes"]
fn a_run_calls_a_model_a_web_server_and_a_process() {
    let site = serve("text/plain", "The page".to_owned());
    let chunk = json!({"choices": [{"delta": {"content": site}, "finish_reason": "stop"}]});
    let model = serve("text/event-stream", format!("data: {chunk}\n\n"));

    let (code, outputs, screen) = run(&model, "", &[]);
    assert_eq!((code, &*outputs), (1, ""), "{screen}");
    assert!(
        screen.ends_with("`Env.MODEL_KEY` is not set, and agent `Scout` needs it\n"),
        "{screen}"
    );

    let (code, outputs, screen) = run(&model, "secret", &[]);
    assert_eq!((code, &*outputs), (1, "Started\n"), "{screen}");
    assert!(screen.contains(&format!("{site} is not an origin that the file")), "{screen}");

    let (code, outputs, screen) = run(&model, "secret", &["--allow", &site]);
    assert_eq!((code, &*outputs), (0, "Started\ntwo words\n"), "{screen}");
    assert_eq!(screen, format!("[scout] {site}\n"));

    let (_, report, _) = run(&model, "secret", &["--allow", &site, "--json"]);
    let calls = json!([
        {"agent": "Scout"},
        {"http": "GET", "url": site},
        {"mcp": "echo", "server": "stdio:echo", "arguments": {"text": "The page"}},
    ]);
    assert_eq!(serde_json::from_str::<Value>(&report).unwrap()["calls"], calls);
}
