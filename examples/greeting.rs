//! An action file with typed inputs. It calls nothing outside, so its application is `()`.

use flow_runtime::{Result, include_workflow};

include_workflow!("examples/workflows/greeting.yaml");

#[tokio::main]
async fn main() -> Result<()> {
    let name = std::env::args().nth(1).unwrap_or_else(|| "world".to_owned());
    let inputs = greeting::Inputs { name, hour: None };
    for line in greeting::Workflow::new(()).run(inputs.into()).await?.outputs {
        println!("{line}");
    }
    Ok(())
}
