//! The outline of each sort of node.

use flow_compiler::picture::Role;

use super::label::Label;
use super::layout::Area;

/// How far a slanted or pointed side reaches into a node.
const SLANT: f64 = 12.0;
const CORNER: f64 = 6.0;
const MIN_WIDTH: f64 = 72.0;

/// The width and the height of a node.
pub(super) fn size(role: Role, label: &Label) -> (f64, f64) {
    let (side, top) = match role {
        Role::Start | Role::End | Role::Jump => (label.height().mul_add(0.4, 8.0).round(), 5.0),
        Role::Step => (12.0, 8.0),
        Role::Barrier => (8.0 + SLANT, 4.0),
        _ => (8.0 + SLANT, 8.0),
    };
    ((label.width() + 2.0 * side).max(MIN_WIDTH), label.height() + 2.0 * top)
}

/// The room that an arrow's label takes.
pub(super) fn label_size(label: &Label) -> (f64, f64) {
    if label.lines.is_empty() { (0.0, 0.0) } else { (label.width() + 8.0, label.height() + 4.0) }
}

/// The data of an SVG path.
pub(super) fn outline(role: Role, area: Area) -> String {
    let Area { x, y, width, height } = area;
    let (left, right) = (x - width / 2.0, x + width / 2.0);
    let (top, bottom) = (y - height / 2.0, y + height / 2.0);
    let (inner_left, inner_right) = (left + SLANT, right - SLANT);
    match role {
        Role::Start | Role::End | Role::Jump => rounded(area, (height / 2.0).min(width / 5.0)),
        Role::Step => rounded(area, CORNER),
        Role::Agent => format!(
            "M{left} {y}L{inner_left} {top}H{inner_right}L{right} {y}L{inner_right} {bottom}H{inner_left}Z"
        ),
        Role::Tool => format!("M{left} {top}H{right}V{bottom}H{left}L{inner_left} {y}Z"),
        Role::Request => format!("M{inner_left} {top}H{right}L{inner_right} {bottom}H{left}Z"),
        Role::Barrier => format!("M{left} {top}H{right}L{inner_right} {bottom}H{inner_left}Z"),
        Role::Workflow => {
            let (first, second) = (left + CORNER, right - CORNER);
            format!(
                "M{left} {top}H{right}V{bottom}H{left}ZM{first} {top}V{bottom}M{second} {top}V{bottom}"
            )
        }
        Role::Choice => {
            let (high, low) = (top + SLANT, bottom - SLANT);
            format!(
                "M{left} {high}L{inner_left} {top}H{inner_right}L{right} {high}V{low}L{inner_right} {bottom}H{inner_left}L{left} {low}Z"
            )
        }
    }
}

fn rounded(Area { x, y, width, height }: Area, radius: f64) -> String {
    let r = radius.floor();
    let (across, down) = (width - 2.0 * r, height - 2.0 * r);
    let turn = format!("a{r} {r} 0 0 1");
    format!(
        "M{} {}h{across}{turn} {r} {r}v{down}{turn} -{r} {r}h-{across}{turn} -{r} -{r}v-{down}{turn} {r} -{r}Z",
        x - across / 2.0,
        y - height / 2.0,
    )
}
