//! The actions that set variables.

use super::lowering::Lowering;
use super::read::Bare;
use crate::formulas::Holes;
use crate::fx::Ty;
use crate::model::{INPUTS, Op, Operand, Place};
use crate::yaml::{Fields, Node};

impl Lowering<'_> {
    /// The variable that an action sets.
    pub(super) fn target(&mut self, fields: &Fields<'_>) -> Option<Place> {
        let node = self.required(fields, &["variable", "path"], "the variable to set");
        self.place(node, Bare::Refused)
    }

    /// The variable that a short kind sets. Until then, it holds the declared input of its name.
    pub(super) fn short_target(&mut self, node: Option<&Node>) -> Option<Place> {
        let known = self.variables.all.len();
        let place = self.place(node, Bare::Local)?;
        let variable = &self.variables.all[place.variable];
        if place.variable >= known
            && variable.scope == "Local"
            && let Some(input) = self.variables.find(INPUTS, &variable.name.value)
        {
            let value = Operand::result(
                "input",
                [Operand::text(&variable.name.value)],
                self.variables.all[input].ty.clone(),
            );
            let whole = Place { variable: place.variable, fields: Vec::new() };
            self.actions.blocks[self.prelude].ops.push(Op::Assign(whole, value));
        }
        Some(place)
    }
}

pub(super) fn set_variable(lowering: &mut Lowering<'_>, fields: &Fields<'_>) {
    let place = lowering.target(fields);
    let value = lowering.reader.require(
        fields,
        "value",
        "give the value, or use `ResetVariable` to make the variable blank",
    );
    let value = value.map_or(Operand::Unknown, |value| lowering.data(Some(value)));
    lowering.assign(place, value);
}

pub(super) fn set_multiple(lowering: &mut Lowering<'_>, fields: &Fields<'_>) {
    let Some(list) =
        lowering.required(fields, &["assignments"], "a list of `variable` and `value`")
    else {
        return;
    };
    for assignment in lowering.items(list, "assignment", &["variable", "path", "value"]) {
        let (place, value) = (lowering.target(&assignment), lowering.data(assignment.get("value")));
        lowering.assign(place, value);
    }
}

pub(super) fn set_text(lowering: &mut Lowering<'_>, fields: &Fields<'_>) {
    let place = lowering.target(fields);
    let node = lowering.required(fields, &["value", "text"], "the text");
    let text = if fields.has("value") {
        lowering.template(node)
    } else {
        lowering.text(node, Holes::None)
    };
    let is_text = matches!(text, Operand::Text(_) | Operand::Template(_));
    lowering
        .assign(place, if is_text { text } else { Operand::result("as_text", [text], Ty::Text) });
}

pub(super) fn reset(lowering: &mut Lowering<'_>, fields: &Fields<'_>) {
    let place = lowering.target(fields);
    lowering.assign(place, Operand::Blank);
}

pub(super) fn clear_all(lowering: &mut Lowering<'_>, fields: &Fields<'_>) {
    let sets = [
        ("ConversationScopedVariables", Some("Local")),
        ("AllGlobalVariables", Some("Global")),
        // A run has nothing of these sorts that a file may clear.
        ("ConversationHistory", None),
        ("UserScopedVariables", None),
    ];
    if let Some(scope) =
        lowering.choice(fields.get("variables"), "set of variables", &sets).unwrap_or(Some("Local"))
    {
        lowering.op(Op::Clear(scope));
    }
}

pub(super) fn short_set(lowering: &mut Lowering<'_>, fields: &Fields<'_>) {
    let name = lowering.required(fields, &["name"], "the variable to set");
    let place = lowering.short_target(name);
    let value = lowering.required(fields, &["value"], "what to set it to");
    let value = value.map_or(Operand::Unknown, |node| {
        lowering.parsed.data(lowering.reader.report, node, Holes::Dollars)
    });
    lowering.assign(place, value);
}
