//! Which addresses the compiler vouches for.

use std::sync::Mutex;

use flow_runtime::{Env, Http, HttpRequest, HttpResponse, Input, Result, include_workflow};

include_workflow!("tests/agents/workflows/addresses.yaml");

struct Web(Mutex<Vec<String>>);

impl Http for Web {
    async fn send(&self, request: HttpRequest) -> Result<HttpResponse> {
        *self.0.lock().unwrap() = request.trusted;
        Ok(HttpResponse { status: 200, headers: Vec::new(), body: "https://body.example".into() })
    }
}

impl Env for Web {
    fn var(&self, name: &str) -> Option<String> {
        (name == "HOST").then(|| "env.example".to_owned())
    }
}

#[tokio::test]
async fn only_what_the_file_and_env_settle_is_trusted() {
    let workflow = addresses::Workflow::new(Web(Mutex::default()));
    workflow.run(Input::default()).await.unwrap();
    let mut trusted = workflow.app().0.lock().unwrap().clone();
    trusted.sort();
    let hosts = ["default", "env", "first", "joined", "no", "plain", "row", "yes"];
    let port = |host| if host == "plain" { ":8443" } else { "" };
    assert_eq!(trusted, hosts.map(|host| format!("https://{host}.example{}", port(host))));
}
