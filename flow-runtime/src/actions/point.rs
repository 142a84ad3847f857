//! The places at which a run of an action list can be stored, and whether an edit has spoilt one.

use std::collections::HashSet;

/// A place between supersteps: just before a call, or waiting for an answer.
#[derive(Clone, Copy, Debug)]
pub struct Point<'a> {
    /// The block that a run goes on with.
    pub block: usize,
    /// The position of its action.
    pub action: usize,
    /// That action's `id`. Without one, `#` and a digest of the file's actions up to and with it.
    pub id: &'a str,
    /// Which of that action's points it is, as in ``approval of tool `pay` ``.
    pub name: &'a str,
    /// The ids of the loops around it, outermost first. In a branch they start with that, as `ID/NAME`.
    pub loops: &'a [&'a str],
    /// A bit for each variable that some way to here sets.
    pub set: &'a [u8],
    /// A bit for each of those that some way from here reads before it sets it.
    pub needed: &'a [u8],
}

/// What a stored run says of where it is.
#[derive(Clone, Debug)]
pub struct Position<'a> {
    /// The [`Point::id`].
    pub id: &'a str,
    /// The [`Point::name`].
    pub name: &'a str,
    /// The [`Point::loops`].
    pub loops: Vec<&'a str>,
    /// The `order` of its workflow.
    pub order: Vec<&'a str>,
    /// The variables that it has come past the setting of.
    pub variables: Vec<&'a str>,
}

pub(super) fn has_bit(bits: &[u8], position: usize) -> bool {
    bits.get(position / 8).is_some_and(|byte| byte >> (position % 8) & 1 == 1)
}

/// The ids of the actions that have points, in the order of the file.
pub(super) fn order<'a>(points: &[Point<'a>]) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    points.iter().map(|point| point.id).filter(|id| seen.insert(*id)).collect()
}

impl<'a> Position<'a> {
    /// That of a run at `point`, in a workflow with these `points` and `variables`.
    pub fn at(point: &Point<'a>, points: &[Point<'a>], variables: &[&'a str]) -> Self {
        let set =
            variables.iter().enumerate().filter(|&(position, _)| has_bit(point.set, position));
        let (variables, loops) = (set.map(|(_, &name)| name).collect(), point.loops.to_vec());
        Self { id: point.id, name: point.name, loops, order: order(points), variables }
    }

    /// Where the run goes on in a workflow with these `points` and `variables`.
    ///
    /// # Errors
    /// With the change that leaves it no such place.
    pub fn find<'p, 'q>(
        &self,
        points: &'p [Point<'q>],
        variables: &[&str],
    ) -> Result<&'p Point<'q>, String> {
        let Self { id, name, .. } = self;
        let Some(point) = points.iter().find(|point| (point.id, point.name) == (id, name)) else {
            return Err(if id.starts_with('#') {
                format!(
                    "it is at the {name} of an action with no `id`, and that action or one before it \
                     has changed (a migration knows the action as `{id}`)"
                )
            } else if points.iter().any(|point| point.id == *id) {
                format!("it is at the {name} of action `{id}`, which has no such step any more")
            } else {
                format!("it is at the {name} of action `{id}`, which is gone")
            });
        };
        if self.loops != point.loops {
            let (old, new) = (loops(&self.loops), loops(point.loops));
            return Err(format!("it is at action `{id}`, which was in {old} and is now in {new}"));
        }
        self.check_order(&order(points))?;
        self.check_variables(point, variables)?;
        Ok(point)
    }

    /// A call that has moved past the run would be made twice, or never.
    fn check_order(&self, new: &[&str]) -> Result<(), String> {
        let sides = |order: &[&'_ str]| order.iter().position(|id| *id == self.id).unwrap_or(0);
        let ((was_before, was_after), (before, after)) =
            (self.order.split_at(sides(&self.order)), new.split_at(sides(new)));
        for (old, new, way) in [(was_before, after, "after"), (was_after, before, "before")] {
            let new: HashSet<_> = new.iter().collect();
            if let Some(moved) = old.iter().find(|id| new.contains(id)) {
                return Err(format!("action `{moved}` now comes {way} `{}`, where it is", self.id));
            }
        }
        Ok(())
    }

    fn check_variables(&self, point: &Point<'_>, variables: &[&str]) -> Result<(), String> {
        let held: HashSet<_> = self.variables.iter().collect();
        let mut needed = variables.iter().enumerate().filter(|&(at, _)| has_bit(point.needed, at));
        let Some((_, lacking)) = needed.find(|(_, name)| !held.contains(name)) else {
            return Ok(());
        };
        let gone = self.variables.iter().find(|name| !variables.contains(name));
        Err(format!(
            "`{lacking}` is set before action `{}` and read after it, and the run has not set it{}",
            self.id,
            gone.map(|gone| format!("; it has `{gone}`, which is gone")).unwrap_or_default()
        ))
    }
}

fn loops(ids: &[&str]) -> String {
    let name = |id: &&str| {
        if id.starts_with('#') {
            format!("a loop with no `id` (`{id}`)")
        } else {
            format!("the loop `{id}`")
        }
    };
    if ids.is_empty() {
        "no loop".to_owned()
    } else {
        Vec::from_iter(ids.iter().map(name)).join(" and ")
    }
}
