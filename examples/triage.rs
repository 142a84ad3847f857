//! Sorts support tickets: an urgent one pages someone, and the rest are answered or queued.

use flow_runtime::{Context, Handle, Predicate, Result, include_workflow};
use triage::{Answer, Case, Lookup, Plan, Ticket, Topic};

include_workflow!("examples/workflows/triage.yaml");

/// Shared by all runs. A real one would hold its clients here.
struct Helpdesk {
    /// A keyword, and the title of the article that it calls for.
    articles: Vec<(&'static str, &'static str)>,
}

impl Handle<triage::Classify> for Helpdesk {
    async fn handle(&self, ticket: Ticket, _: &mut Context<'_, triage::Classify>) -> Result<Case> {
        let topic = if mentions(&ticket, &["down", "outage", "503"]) {
            Topic::Outage
        } else if mentions(&ticket, &["invoice", "charged", "refund"]) {
            Topic::Billing
        } else if mentions(&ticket, &["password", "login"]) {
            Topic::Account
        } else {
            Topic::Other
        };
        Ok(Case { ticket, topic })
    }
}

impl Predicate<triage::IsUrgent> for Helpdesk {
    fn test(&self, case: &Case) -> bool {
        case.topic == Topic::Outage && case.ticket.plan == Plan::Business
    }
}

impl Handle<triage::Page> for Helpdesk {
    async fn handle(&self, case: Case, _: &mut Context<'_, triage::Page>) -> Result<String> {
        Ok(format!("paged the engineer on call about #{}", case.ticket.id))
    }
}

impl Handle<triage::Search> for Helpdesk {
    async fn handle(&self, case: Case, _: &mut Context<'_, triage::Search>) -> Result<Lookup> {
        let hit = self.articles.iter().find(|(keyword, _)| mentions(&case.ticket, &[keyword]));
        Ok(match hit {
            Some(&(_, title)) => {
                Lookup::Found(Answer { ticket_id: case.ticket.id, article: title.into() })
            }
            None => Lookup::Missing(case),
        })
    }
}

impl Handle<triage::Reply> for Helpdesk {
    async fn handle(&self, answer: Answer, _: &mut Context<'_, triage::Reply>) -> Result<String> {
        Ok(format!("answered #{} with \"{}\"", answer.ticket_id, answer.article))
    }
}

impl Handle<triage::Enqueue> for Helpdesk {
    async fn handle(&self, case: Case, _: &mut Context<'_, triage::Enqueue>) -> Result<String> {
        let team = if case.topic == Topic::Billing { "billing" } else { "support" };
        Ok(format!("queued #{} for the {team} team", case.ticket.id))
    }
}

fn mentions(ticket: &Ticket, keywords: &[&str]) -> bool {
    let mut words = ticket.body.split(|c: char| !c.is_alphanumeric());
    words.any(|word| keywords.iter().any(|keyword| word.eq_ignore_ascii_case(keyword)))
}

#[tokio::main]
async fn main() -> Result<()> {
    let workflow = triage::Workflow::new(Helpdesk {
        articles: vec![("password", "Reset your password"), ("down", "Check the service status")],
    });
    for (id, plan, body) in [
        (101, Plan::Business, "Checkout is down: every request returns 503."),
        (102, Plan::Free, "I forgot my password."),
        (103, Plan::Business, "We were charged twice in March."),
        (104, Plan::Free, "Is the dashboard down?"),
    ] {
        println!("#{id} {body}");
        let outcome = workflow.run(Ticket { id, plan, body: body.into() }).await?;
        for action in outcome.outputs {
            println!("  -> {action}");
        }
    }
    Ok(())
}
