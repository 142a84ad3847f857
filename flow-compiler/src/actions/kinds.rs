//! The kinds of action, and what all actions have in common.

use super::lowering::{Label, Lowering};
use super::{agent, assign, control, conversation, http, parse_value, question, table, tool};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{ActionPlace, Exit, Op, Operand};
use crate::source::Text;
use crate::suggest;
use crate::yaml::{Fields, Node};

struct Kind {
    name: &'static str,
    /// Beside `COMMON_KEYS`.
    keys: &'static [&'static str],
    lower: fn(&mut Lowering<'_>, &Fields<'_>),
}

const COMMON_KEYS: &[&str] = &["kind", "id", "disabled", "onError"];

const fn kind(
    name: &'static str,
    keys: &'static [&'static str],
    lower: fn(&mut Lowering<'_>, &Fields<'_>),
) -> Kind {
    Kind { name, keys, lower }
}

#[rustfmt::skip]
const KINDS: &[Kind] = &[
    kind("SetVariable", &["variable", "path", "value"], assign::set_variable),
    kind("SetValue", &["path", "variable", "value"], assign::set_variable),
    kind("SetMultipleVariables", &["assignments"], assign::set_multiple),
    kind("SetTextVariable", &["variable", "path", "value", "text"], assign::set_text),
    kind("ResetVariable", &["variable", "path"], assign::reset),
    kind("ClearAllVariables", &["variables"], assign::clear_all),
    kind("ParseValue", &["variable", "path", "value", "valueType"], parse_value::lower),
    kind("EditTable", table::KEYS, table::lower),
    kind("EditTableV2", table::KEYS, table::lower),
    kind("SendActivity", &["activity"], conversation::send_activity),
    kind("SendMessage", &["message"], conversation::send_message),
    kind("If", &["condition", "cond", "then", "actions", "else"], control::branch),
    kind("ConditionGroup", &["conditions", "elseActions"], control::condition_group),
    kind("Foreach", &["items", "value", "index", "source", "itemName", "indexName", "actions"], control::foreach),
    kind("BreakLoop", &[], control::break_loop),
    kind("ContinueLoop", &[], control::continue_loop),
    kind("GotoAction", &["actionId", "target"], control::goto),
    kind("EndWorkflow", &[], control::end),
    kind("EndDialog", &[], control::end),
    kind("EndConversation", &[], control::end),
    kind("CancelDialog", &[], control::end),
    kind("CancelAllDialogs", &[], control::end),
    kind("CancelWorkflow", &[], control::end),
    kind("InvokeAzureAgent", &["agent", "agentName", "conversationId", "input", "output", "resultProperty"], agent::invoke),
    kind("CreateConversation", &["conversationId"], conversation::create),
    kind("AddConversationMessage", &["conversationId", "role", "content", "metadata", "message"], conversation::add),
    kind("CopyConversationMessages", &["conversationId", "messages"], conversation::copy),
    kind("RetrieveConversationMessage", &["conversationId", "messageId", "message"], conversation::retrieve_one),
    kind("RetrieveConversationMessages", conversation::RETRIEVE_KEYS, conversation::retrieve_many),
    kind("InvokeFunctionTool", &["functionName", "arguments", "requireApproval", "conversationId", "output"], tool::function),
    kind("InvokeMcpTool", tool::MCP_KEYS, tool::mcp),
    kind("HttpRequestAction", http::KEYS, http::lower),
    kind("Question", question::QUESTION_KEYS, question::question),
    kind("RequestExternalInput", question::EXTERNAL_INPUT_KEYS, question::external_input),
    kind("set", &["name", "value"], assign::short_set),
    kind("send", &["text"], conversation::short_send),
    kind("agent", &["agent", "prompt", "into"], agent::short),
];

impl Lowering<'_> {
    /// A list of actions, which may be absent.
    pub(super) fn list(&mut self, node: Option<&Node>) {
        let items = node.and_then(|node| self.reader.list(node, "- kind: SendActivity"));
        let outer = self.action;
        items.unwrap_or_default().iter().for_each(|item| self.action(item));
        self.action = outer;
    }

    fn action(&mut self, node: &Node) {
        let Some(entries) = node.as_map() else {
            return self
                .reader
                .expected("an action", node, "- kind: SendActivity")
                .unwrap_or_default();
        };
        let Some((word, kind)) = self.kind_of(node) else { return self.skip(node) };
        let keys = [kind.keys, COMMON_KEYS].concat();
        let fields = self.reader.fields(entries, &keys, format!("this `{}`", kind.name), word.span);
        let id = self.label(&fields);
        self.action = self.actions.places.len();
        let (name, line) = (id.unwrap_or(word.value), self.reader.report.sources.line(node.span));
        self.actions.places.push(ActionPlace { name, line, span: word.span, block: self.current });
        self.op(Op::Enter(self.action));

        // A disabled action sends nothing onward, so the run ends there.
        let is_disabled = self.condition(fields.get("disabled"), false);
        self.only_if(is_disabled, |lowering| lowering.jump(lowering.end));
        let Some(recovery) = fields.get("onError") else { return (kind.lower)(self, &fields) };

        self.variables.has_on_error = true;
        let [handler, after] = self.blocks();
        let outer = self.on_error.replace(handler);
        self.then(Exit::To);
        (kind.lower)(self, &fields);
        self.on_error = outer;
        self.leave(Exit::To(after), handler);
        self.list(Some(recovery));
        self.enter(after);
    }

    fn kind_of(&mut self, action: &Node) -> Option<(Text, &'static Kind)> {
        let is_kind = |key: &Text| suggest::nearest(&key.value, ["kind"]).is_some();
        let Some(entry) = action
            .get("kind")
            .or_else(|| action.as_map()?.iter().find(|entry| is_kind(&entry.key)))
        else {
            let error = Diagnostic::new(Code::MissingKey, action.span, "this action has no `kind`");
            return self.reader.reject(action, error.help("say what it does, as in `kind: SendActivity`; if it belongs to the action above, remove the `-`"));
        };
        let word = self.reader.word(&entry.node, "a kind of action", "SendActivity")?;
        let find = |word: &str| KINDS.iter().find(|kind| kind.name.eq_ignore_ascii_case(word));
        let kind = find(&word.value).or_else(|| {
            let names = KINDS.iter().map(|kind| kind.name);
            let help = || format!("the kinds are {}", names.clone().collect::<Vec<_>>().join(", "));
            find(&self.reader.report.unknown_name(
                Code::UnknownKind,
                format!("unknown kind of action `{word}`"),
                &word,
                names.clone(),
                help,
            )?)
        })?;
        Some((word, kind))
    }

    /// Stands in for an action that cannot be read. It may be a way out of a cycle, or lead on.
    fn skip(&mut self, action: &Node) {
        action.collect_words(&mut self.reader.unread_words);
        self.require(Operand::Unknown, self.end);
    }

    /// Enters the `id` of an action or a condition as a name for what comes next.
    pub(super) fn label(&mut self, fields: &Fields<'_>) -> Option<String> {
        let id = self.reader.word(fields.get("id")?, "an id", "id: greet")?;
        if let Some(first) = self.labels.get(&id.value) {
            let error = Diagnostic::new(Code::DuplicateId, id.span, format!("duplicate id `{id}`"))
                .label(first.span, "first given here");
            self.reader.report.add(error.help("ids are unique across the file; rename one"));
            return Some(id.value);
        }
        let block =
            if self.goto_targets.contains(&id.value) { self.then(Exit::To) } else { self.current };
        self.labels.insert(
            id.value.clone(),
            Label { span: id.span, block, order: self.actions.places.len() },
        );
        Some(id.value)
    }
}
