//! `HttpRequestAction`.

use flow_connect::Access;
use flow_runtime::include_workflow;
use serde_json::{Value, json};

use crate::app::{App, KEY, Seen, inputs};
use crate::server::{Ending, Reply, Server};

include_workflow!("tests/clients/workflows/fetch.yaml");

async fn fetch(app: App, given: Value) -> Seen<String> {
    Seen::of(fetch::Workflow::new(app).stream(inputs(given))).await
}

fn granting(server: &Server, access: Access) -> App {
    App::at(&server.url).with_http(|it| it.with_access(access))
}

fn allowing(server: &Server) -> Access {
    Access::default().allow(&server.url).unwrap()
}

async fn plain() -> Server {
    Server::replying([Reply::new(200, "fine")]).await
}

#[tokio::test]
async fn a_request_is_sent_with_its_query_encoded() {
    let server = plain().await;
    let given = json!({"method": "post", "query": "a&b=c #é"});
    assert_eq!(fetch(App::at(&server.url), given).await.ok(), ["fine"]);
    let [request] = &server.received()[..] else { panic!() };
    assert_eq!(request.line, format!("POST /start?q=a%26b%3Dc+%23%C3%A9&key={KEY}"));
    assert_eq!([&request.headers["x-key"], &request.body], [KEY, r#"{"a":1}"#]);
    assert_eq!(request.headers["content-type"], "application/json");
    assert_eq!(request.headers["idempotency-key"].len(), 36);
}

#[tokio::test]
async fn a_body_is_read_in_its_own_encoding() {
    let reply = Reply::new(200, b"caf\xe9").header("content-type", "text/plain; charset=latin1");
    let server = Server::replying([reply.byte_by_byte()]).await;
    assert_eq!(fetch(App::at(&server.url), json!({})).await.ok(), ["café"]);
}

#[tokio::test]
async fn a_line_break_in_a_header_is_refused() {
    let server = plain().await;
    let seen = fetch(App::at(&server.url), json!({"note": "a\r\nX-Admin: 1"})).await;
    seen.assert_failed_with("the header `X-Note` has a line break in it");
    assert!(server.received().is_empty());
}

#[tokio::test]
async fn a_computed_origin_needs_the_hosts_leave() {
    let (server, other) = (plain().await, plain().await);
    let at = |url: &str| json!({"url": url});
    for url in [other.url.clone(), other.url.replace("//", &format!("//{}@", &server.url[7..]))] {
        let seen = fetch(App::at(&server.url), at(&url)).await;
        seen.assert_failed_with(&format!("{} is not an origin that the file", other.url));
    }
    assert!(other.received().is_empty());

    assert_eq!(
        fetch(App::at(&server.url), at(&format!("{}/any", server.url))).await.ok(),
        ["fine"]
    );
    assert_eq!(fetch(granting(&server, allowing(&other)), at(&other.url)).await.ok(), ["fine"]);
}

#[test]
fn only_an_origin_can_be_allowed() {
    for text in ["example.com", "https://example.com/api", "https://*.example.com", "file:///"] {
        assert!(Access::default().allow(text).is_err(), "{text}");
    }
}

#[tokio::test]
async fn a_redirect_obeys_the_same_rule_and_takes_no_header_to_another_origin() {
    let other = plain().await;
    let server = Server::replying([Reply::redirect(302, &other.url)]).await;
    let seen = fetch(App::at(&server.url), json!({})).await;
    seen.assert_failed_with(&format!("it redirects, but {} is not an origin", other.url));
    assert!(other.received().is_empty());

    assert_eq!(fetch(granting(&server, allowing(&other)), json!({})).await.ok(), ["fine"]);
    assert!(!format!("{:?}", other.received()).contains(KEY));
}

#[tokio::test]
async fn a_redirect_within_the_origin_keeps_what_its_status_says() {
    let hops = [Reply::redirect(307, "/a"), Reply::redirect(303, "b"), Reply::new(200, "fine")];
    let server = Server::replying(hops).await;
    assert_eq!(fetch(App::at(&server.url), json!({"method": "PUT"})).await.ok(), ["fine"]);
    let [_, kept, changed] = &server.received()[..] else { panic!() };
    assert_eq!([&kept.line, &kept.body], ["PUT /a", r#"{"a":1}"#]);
    assert_eq!([&changed.line, &changed.body, &changed.headers["x-key"]], ["GET /b", "", KEY]);
}

#[tokio::test]
async fn a_connection_adds_its_headers_at_its_own_origin_only() {
    let (server, other) = (plain().await, plain().await);
    let app = || {
        let access = Access::default().connection("crm", &other.url, [("X-Key", "the host's")]);
        granting(&server, access.unwrap())
    };
    fetch(app(), json!({"connection": "crm", "url": other.url})).await.ok();
    assert_eq!(other.received()[0].headers["x-key"], "the host's");

    fetch(app(), json!({"connection": "crm"})).await.assert_failed_with("`crm` is for");
    fetch(app(), json!({"connection": "erp"})).await.assert_failed_with("no connection `erp`");
    assert!(server.received().is_empty());
}

#[tokio::test]
async fn a_failure_names_its_cause_and_no_key_and_is_not_repeated() {
    for (reply, cause, requests) in [
        (Reply::new(429, KEY), "status 429", 1),
        (Reply::new(500, KEY), "status 500", 1),
        (Reply::new(200, "half").ending_after(1, Ending::Dropped), "unexpected EOF", 1),
        (Reply::new(200, "more").ending_after(1, Ending::Endless), "over 1000 bytes", 1),
        (Reply::redirect(302, "/start"), "redirects more than 10 times", 11),
        (Reply::redirect(302, "mailto:a"), "not an HTTP address", 1),
    ] {
        let server = Server::replying([reply]).await;
        let app = App::at(&server.url).with_http(|it| it.with_max_bytes(1000));
        fetch(app, json!({})).await.assert_failed_with(cause);
        assert_eq!(server.received().len(), requests, "{cause}");
    }
}

#[tokio::test]
async fn malformed_json_is_text() {
    let reply = Reply::new(200, "{\"a\":").header("content-type", "application/json");
    let server = Server::replying([reply]).await;
    assert_eq!(fetch(App::at(&server.url), json!({})).await.ok(), ["{\"a\":"]);
}

#[tokio::test]
async fn a_hang_ends_at_the_actions_timeout_or_else_the_clients() {
    for (given, cause) in [(json!({"timeout": 90_000}), "than 90s"), (json!({}), "than 30s")] {
        let server = Server::replying([Reply::new(200, "").ending_after(0, Ending::Hang)]).await;
        fetch(App::at(&server.url), given).await.assert_failed_with(cause);
        tokio::time::resume();
    }
}
