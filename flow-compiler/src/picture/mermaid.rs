//! A picture as a Mermaid flowchart.

use super::{Passage, Picture, Role, caption};

impl Picture {
    /// The text of a Mermaid flowchart.
    pub fn mermaid(&self) -> String {
        let nodes = self.nodes.iter().enumerate().map(|(id, node)| {
            let (open, close) = brackets(node.role);
            format!(
                "    n{id}{open}{}{close}\n",
                label([&node.title].into_iter().chain(&node.details))
            )
        });
        let arrows = self.arrows.iter().map(|arrow| {
            let line = match arrow.passage {
                Passage::Always => "-->",
                Passage::Sometimes => "-.->",
                Passage::OnError => "-.-x",
            };
            let mut texts = arrow.notes.iter().chain(&arrow.carries).peekable();
            let label =
                if texts.peek().is_some() { format!("|{}|", label(texts)) } else { String::new() };
            format!("    n{} {line}{label} n{}\n", arrow.from, arrow.to)
        });
        ["flowchart TD\n".to_owned()].into_iter().chain(nodes).chain(arrows).collect()
    }
}

fn brackets(role: Role) -> (&'static str, &'static str) {
    match role {
        Role::Start | Role::End | Role::Jump => ("([", "])"),
        Role::Step => ("(", ")"),
        Role::Agent => ("{{", "}}"),
        Role::Tool => (">", "]"),
        Role::Request => ("[/", "/]"),
        Role::Workflow => ("[[", "]]"),
        Role::Barrier => ("[\\", "/]"),
        Role::Choice => ("{", "}"),
    }
}

fn label<'a>(lines: impl Iterator<Item = &'a String>) -> String {
    let text = lines.map(|line| escape(&caption(line))).collect::<Vec<_>>().join("<br>");
    // Mermaid refuses an empty text.
    format!("\"{}\"", if text.is_empty() { " " } else { &text })
}

/// Mermaid reads HTML, Markdown, icons, mathematics and its own directives even between quotes, so
/// all punctuation that one of those could take up becomes a character's code.
fn escape(line: &str) -> String {
    let mut escaped = String::new();
    for (offset, c) in line.char_indices() {
        let (before, after) = (&line[..offset], &line[offset + c.len_utf8()..]);
        let is_safe = match c {
            '_' => {
                before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)
            }
            // These can open a list, a heading or a rule.
            '.' | ')' | '+' | '-' | '=' => !before.chars().all(|c| c.is_ascii_digit()),
            ' ' => !before.ends_with("direction"),
            '(' => !before.ends_with(']'),
            ',' | '/' | '?' | '!' | '\'' | '[' | ']' | '{' | '}' => true,
            _ => !c.is_ascii_punctuation(),
        };
        if is_safe {
            escaped.push(c);
        } else {
            escaped.push_str(&format!("#{};", u32::from(c)));
        }
    }
    escaped
}
