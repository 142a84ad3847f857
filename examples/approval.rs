//! A run that waits for a person's decision, asked for on the terminal, and then goes on.

use std::io::{self, Write};

use approval::{Decision, Decline, IsLarge, Pay, Receive, Refund, Request};
use flow_runtime::{Context, Handle, Predicate, Result, Status, include_workflow};

include_workflow!("examples/workflows/approval.yaml");

struct Payments {
    limit_dollars: u32,
}

impl Handle<Receive> for Payments {
    async fn handle(&self, refund: Refund, _: &mut Context<'_, Receive>) -> Result<Refund> {
        println!("order {} asks for ${} back", refund.order, refund.dollars);
        Ok(refund)
    }
}

impl Predicate<IsLarge> for Payments {
    fn test(&self, refund: &Refund) -> bool {
        refund.dollars > self.limit_dollars
    }
}

impl Handle<Pay> for Payments {
    async fn handle(&self, refund: Refund, _: &mut Context<'_, Pay>) -> Result<String> {
        Ok(format!("paid ${} on order {}", refund.dollars, refund.order))
    }
}

impl Handle<Decline> for Payments {
    async fn handle(&self, refund: Refund, _: &mut Context<'_, Decline>) -> Result<String> {
        Ok(format!("declined the refund on order {}", refund.order))
    }
}

/// Anything but a yes declines, and so does the end of the input.
fn decide(refund: Refund) -> io::Result<Decision> {
    print!("approve ${}? [y/N] ", refund.dollars);
    io::stdout().flush()?;
    let mut line = String::new();
    if io::stdin().read_line(&mut line)? == 0 {
        println!("(no answer)");
    }
    Ok(match line.trim().to_lowercase().as_str() {
        "y" | "yes" => Decision::Approved(refund),
        _ => Decision::Declined(refund),
    })
}

#[tokio::main]
async fn main() -> Result<()> {
    let workflow = approval::Workflow::new(Payments { limit_dollars: 100 });
    let mut outcome = workflow.run(Refund { order: 7042, dollars: 480 }).await?;
    while let Status::Waiting(mut waiting) = outcome.status {
        for Request::Review(ask) in waiting.requests() {
            let decision = decide(ask.message().clone())?;
            ask.answer(decision);
        }
        outcome = workflow.resume(waiting).await?;
    }
    println!("{}", outcome.outputs[0]);
    Ok(())
}
