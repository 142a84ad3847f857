//! One workflow as an executor of another. The application handles the executors of both.

use flow_runtime::{Context, Handle, Result, include_workflow};
use sub_workflow::{Link, Split, slug};

include_workflow!("examples/workflows/sub_workflow.yaml");

struct Blog;

impl Handle<Split> for Blog {
    async fn handle(&self, titles: String, context: &mut Context<'_, Split>) -> Result<()> {
        for title in titles.lines() {
            context.send(title.into());
        }
        Ok(())
    }
}

// The inner file's items are in a module named after the executor that runs it.
impl Handle<slug::Words> for Blog {
    async fn handle(&self, title: String, _: &mut Context<'_, slug::Words>) -> Result<Vec<String>> {
        let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        Ok(words.map(str::to_lowercase).collect())
    }
}

impl Handle<slug::Join> for Blog {
    async fn handle(&self, words: Vec<String>, _: &mut Context<'_, slug::Join>) -> Result<String> {
        Ok(words.join("-"))
    }
}

impl Handle<Link> for Blog {
    async fn handle(&self, slug: String, _: &mut Context<'_, Link>) -> Result<String> {
        Ok(format!("/posts/{slug}"))
    }
}

#[tokio::main]
async fn main() -> Result<()> {
    let workflow = sub_workflow::Workflow::new(Blog);
    let outcome = workflow.run("Hello, World!\nTypes, Graphs & Barriers".into()).await?;
    for link in outcome.outputs {
        println!("{link}");
    }
    Ok(())
}
