//! A cycle: the writer revises until the critic approves. Shared state counts the drafts.

use flow_runtime::{Context, Handle, Result, include_workflow};
use writer_critic::state::Drafts;
use writer_critic::{Brief, Critic, Publish, Verdict, Writer};

include_workflow!("examples/workflows/writer_critic.yaml");

struct Studio {
    filler_words: &'static [&'static str],
}

impl Handle<Writer> for Studio {
    async fn handle(&self, brief: Brief, context: &mut Context<'_, Writer>) -> Result<String> {
        let kept = brief.text.split(' ').filter(|&word| Some(word) != brief.cut.as_deref());
        let draft = kept.collect::<Vec<_>>().join(" ");
        println!("writer: {draft}");
        context.write(Drafts, 1);
        Ok(draft)
    }
}

impl Handle<Critic> for Studio {
    async fn handle(&self, draft: String, _: &mut Context<'_, Critic>) -> Result<Verdict> {
        let Some(filler) = draft.split(' ').find(|word| self.filler_words.contains(word)) else {
            return Ok(Verdict::Approved(draft));
        };
        println!("critic: cut \"{filler}\"");
        Ok(Verdict::Rejected(Brief { cut: Some(filler.into()), text: draft }))
    }
}

impl Handle<Publish> for Studio {
    async fn handle(&self, slogan: String, context: &mut Context<'_, Publish>) -> Result<String> {
        Ok(format!("published draft {}: {slogan}", context.read(Drafts)))
    }
}

#[tokio::main]
async fn main() -> Result<()> {
    let workflow = writer_critic::Workflow::new(Studio { filler_words: &["very", "basically"] });
    let text = "A very quiet kettle that basically never drips".into();
    let outcome = workflow.run(Brief { text, cut: None }).await?;
    println!("{}", outcome.outputs[0]);
    Ok(())
}
