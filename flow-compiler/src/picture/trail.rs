//! Makes an action file note what each of its actions does, for `flow run --report`.

use crate::fx::Ty;
use crate::model::{Actions, Exit, INPUTS, Op, Operand, Operation, Reason, Variable};

fn run<const N: usize>(name: &'static str, arguments: [Operand; N]) -> Op {
    Op::Do(Operation { name, arguments: arguments.into() })
}

pub(crate) fn add_notes(actions: &mut Actions) {
    let Actions { blocks, places, points, variables, .. } = actions;
    // What each block is to begin with.
    let mut openings: Vec<Vec<Op>> = blocks.iter().map(|_| Vec::new()).collect();
    let back_in = |action: usize| run("note_return", [Operand::Number(action as u64)]);
    openings[0].push(back_in(0));
    points.iter().for_each(|point| openings[point.block].push(back_in(point.action)));
    for (action, place) in places.iter().enumerate() {
        for way in &place.ways {
            openings[way.block]
                .extend(matches!(way.reason, Reason::Error).then(|| run("note_error", [])));
            openings[way.block].push(back_in(action));
        }
    }
    for block in blocks.iter() {
        if let Exit::Call(after) = block.exit {
            let result = Operand::result("kept", [], Ty::Dynamic);
            openings[after].push(run("note", [Operand::text("result"), result]));
        }
    }
    for (block, mut ops) in blocks.iter_mut().zip(openings) {
        for op in block.ops.drain(..) {
            let note = note_after(&op, variables);
            ops.extend([op].into_iter().chain(note));
        }
        ops.extend(matches!(block.exit, Exit::Call(_)).then(|| run("note_call", [])));
        block.ops = ops;
    }
}

fn note_after(op: &Op, variables: &[Variable]) -> Option<Op> {
    match op {
        Op::Enter(_) => Some(run("note_start", [])),
        Op::Do(Operation { name, .. }) if name.starts_with("send") => Some(run("note_sent", [])),
        _ => {
            let variable = op.written().filter(|&it| variables[it].scope != INPUTS)?;
            let label = Operand::Text(variables[variable].to_string());
            Some(run("note", [label, Operand::Variable(variable)]))
        }
    }
}
