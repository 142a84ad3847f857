//! An action file with an agent, a question, and a tool that needs approval, on the terminal.

use std::io::{self, Write};

use flow_runtime::{
    Agent, HasAgent, IdempotencyKey, Request, Result, Status, Tool, include_workflow,
};
use serde::{Deserialize, Serialize};

include_workflow!("examples/workflows/refund.yaml");

struct Shop;

/// Stands in for a model: takes the first two numbers for the order and the amount.
async fn read_claim(prompt: String) -> Result<String> {
    let mut numbers = prompt.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty());
    let (order, dollars) = numbers.next().zip(numbers.next()).ok_or("no order or no amount")?;
    Ok(format!(r#"{{"order": {order}, "dollars": {dollars}}}"#))
}

impl HasAgent<refund::Reader> for Shop {
    fn agent(&self) -> &impl Agent {
        &read_claim
    }
}

#[derive(Deserialize)]
struct Refund {
    order: u64,
    dollars: u32,
    method: String,
}

#[derive(Serialize)]
struct Payment {
    receipt: String,
}

impl Tool<refund::PayRefund> for Shop {
    type Arguments = Refund;
    type Output = Payment;

    async fn call(
        &self,
        Refund { order, dollars, method }: Refund,
        _: IdempotencyKey,
    ) -> Result<Payment> {
        Ok(Payment { receipt: format!("{order}-{method}-{dollars}") })
    }
}

/// The end of the input is an empty answer.
fn read_answer(prompt: &str) -> io::Result<String> {
    print!("{prompt} ");
    io::stdout().flush()?;
    let mut line = String::new();
    if io::stdin().read_line(&mut line)? == 0 {
        println!("(no answer)");
    }
    Ok(line.trim().to_lowercase())
}

fn answer(request: Request<'_>) -> io::Result<()> {
    match request {
        Request::Question(ask) => {
            let question = ask.message();
            let labels: Vec<_> = question.choices.iter().map(|choice| &*choice.label).collect();
            let text = read_answer(&format!("{} [{}]", question.prompt, labels.join("/")))?;
            ask.answer(text);
        }
        Request::Approval(ask) => {
            let text = read_answer(&format!("Allow `{}`? [y/N]", ask.message().tool))?;
            ask.answer(matches!(&*text, "y" | "yes"));
        }
    }
    Ok(())
}

#[tokio::main]
async fn main() -> Result<()> {
    let workflow = refund::Workflow::new(Shop);
    let mut outcome = workflow.run("Order 7042 came broken. I paid $480.".into()).await?;
    loop {
        outcome.outputs.iter().for_each(|line| println!("{line}"));
        match outcome.status {
            Status::Waiting(mut waiting) => {
                waiting.requests().into_iter().try_for_each(answer)?;
                outcome = workflow.resume(waiting).await?;
            }
            Status::Complete(outputs) => {
                println!("Receipt: {}", outputs.receipt.as_deref().unwrap_or("none"));
                return Ok(());
            }
        }
    }
}
