//! The workflow and its handlers.

use flow_runtime::{Context, Handle, Result, include_workflow};

use self::refund::{Claim, Decision, Receive, Settle, state};

include_workflow!(pub mod refund = "refund.yaml");

pub struct Shop;

impl Handle<Receive> for Shop {
    async fn handle(&self, claim: Claim, context: &mut Context<'_, Receive>) -> Result<Claim> {
        // Kept here, so that an answer decides whether to pay but not how much.
        context.write(state::Order, claim.order);
        context.write(state::Dollars, claim.dollars);
        Ok(claim)
    }
}

impl Handle<Settle> for Shop {
    async fn handle(
        &self,
        decision: Decision,
        context: &mut Context<'_, Settle>,
    ) -> Result<String> {
        let (order, dollars) = (context.read(state::Order), context.read(state::Dollars));
        if decision == Decision::Declined {
            return Ok(format!("Declined the refund on order {order}"));
        }
        // A payment provider takes this key, and pays once even if a crash repeats the call.
        println!("paying ${dollars} with the key {}", context.idempotency_key());
        Ok(format!("Paid ${dollars} on order {order}"))
    }
}
