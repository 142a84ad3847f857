//! Runs two slow look-ups at the same time, and joins their results at a barrier.

use std::time::{Duration, Instant};

use fan_out::{CheckStock, GetPrice, Offer, Order, Price, Receive, Stock};
use flow_runtime::{Context, Handle, Result, include_workflow};
use tokio::time::sleep;

include_workflow!("examples/workflows/fan_out.yaml");

struct Shop;

impl Handle<Receive> for Shop {
    async fn handle(&self, order: Order, _: &mut Context<'_, Receive>) -> Result<Order> {
        if order.quantity == 0 {
            return Err(format!("the order for {} is empty", order.product).into());
        }
        Ok(order)
    }
}

impl Handle<GetPrice> for Shop {
    async fn handle(&self, order: Order, _: &mut Context<'_, GetPrice>) -> Result<Price> {
        sleep(Duration::from_millis(300)).await;
        Ok(Price { cents: 1250 * order.quantity })
    }
}

impl Handle<CheckStock> for Shop {
    async fn handle(&self, order: Order, _: &mut Context<'_, CheckStock>) -> Result<Stock> {
        sleep(Duration::from_millis(200)).await;
        Ok(if order.quantity <= 10 { Stock::OnHand } else { Stock::BackOrder })
    }
}

impl Handle<Offer> for Shop {
    async fn handle(
        &self,
        (Price { cents }, stock): (Price, Stock),
        _: &mut Context<'_, Offer>,
    ) -> Result<String> {
        let ships = match stock {
            Stock::OnHand => "today",
            Stock::BackOrder => "in two weeks",
        };
        Ok(format!("${}.{:02}, ships {ships}", cents / 100, cents % 100))
    }
}

#[tokio::main]
async fn main() -> Result<()> {
    let workflow = fan_out::Workflow::new(Shop);
    let start = Instant::now();
    let outcome = workflow.run(Order { product: "desk lamp".into(), quantity: 3 }).await?;
    println!("{}", outcome.outputs[0]);
    println!("look-ups of 300 ms and 200 ms took {:.0?} together", start.elapsed());
    Ok(())
}
