//! What happened between two moments.

use std::collections::{BTreeMap, HashMap};

use super::moment::{Done, Held, Moment};
use super::{Invocation, Superstep, Wait, each, shown};
use crate::durable::json::items;
use crate::durable::keys;

/// `after` is absent if the superstep was not committed.
pub(super) fn between(mut before: Moment, after: Option<&Moment>) -> Superstep {
    let number = before.step + 1;
    let mut records = std::mem::take(&mut before.done);
    let due: Vec<_> = before.messages.iter().filter(|message| !message.waits).collect();
    let (mut ordinals, mut offered) = (HashMap::<_, usize>::new(), BTreeMap::<_, usize>::new());
    let mut invocations = Vec::new();
    for message in &due {
        let ordinal = ordinals.entry(&message.to).and_modify(|it| *it += 1).or_default();
        let key = keys::invocation(keys::ROOT, number, &message.to, *ordinal);
        let done = match after {
            Some(after) if due.len() == 1 => Some(done_alone(message, &before, after)),
            _ => records.remove(&key),
        };
        for (barrier, _) in done.iter().flat_map(|done| &done.offers) {
            *offered.entry(barrier.clone()).or_default() += 1;
        }
        invocations.push(invocation(message, done));
    }
    let Some(after) = after else {
        return Superstep { number, invocations, ..Superstep::default() };
    };

    let held = |moment: &Moment, barrier: &str| {
        let queued = moment.barriers.get(barrier).map(|queues| queues.iter().map(Vec::len).sum());
        queued.or_else(|| moment.lists.get(barrier).map(|lists| lists.count(false))).unwrap_or(0)
    };
    offered.retain(|barrier, offers| held(&before, barrier) + *offers > held(after, barrier));
    let changes = after.values.iter().filter(|&(name, json)| match before.values.get(name) {
        Some(old) => old != json,
        None => json != "null",
    });
    Superstep {
        number,
        millis: after.time.duration_since(before.time).ok().map(|it| it.as_millis() as u64),
        invocations,
        filled: offered.into_keys().collect(),
        waits: waits(after),
        changes: changes.map(|(name, json)| (name.clone(), shown(json))).collect(),
        trail: None,
    }
}

impl Held {
    fn place(&self) -> String {
        self.at.as_ref().unwrap_or(&self.to).clone()
    }
}

fn invocation(message: &Held, done: Option<Done>) -> Invocation {
    let is_finished = done.is_some();
    let Done { sent, offers, outputs } = done.unwrap_or_default();
    let sent = sent.into_iter().chain(offers);
    Invocation {
        place: message.place(),
        input: message.value.as_deref().map(shown),
        answer: message.answer.as_deref().map(shown),
        sent: sent.map(|(to, json)| (to, json.as_deref().map(shown))).collect(),
        outputs: outputs.iter().map(|json| shown(json)).collect(),
        is_finished,
    }
}

/// The only invocation of a superstep has no record, since all that changed is its doing.
fn done_alone(message: &Held, before: &Moment, after: &Moment) -> Done {
    let onward = after.messages.iter().filter(|next| !next.waits || next.is_machine);
    let mut sent: Vec<_> = onward
        .map(|next| (next.place(), next.value.clone().filter(|_| !next.is_machine)))
        .collect();
    let mut offers = Vec::new();
    let names = before.barriers.keys().filter(|name| !after.barriers.contains_key(*name));
    for barrier in names.chain(after.barriers.keys()) {
        let (sources, target) = ends(barrier);
        let Some(source) = sources.iter().position(|source| *source == message.to) else {
            continue;
        };
        let [old, new] =
            [before, after].map(|it| it.barriers.get(barrier).map_or(&[][..], Vec::as_slice));
        let length = |queues: &[Vec<String>], source: usize| queues.get(source).map_or(0, Vec::len);
        // Each time that it filled, it took one message from every other source.
        let other = (source + 1) % sources.len();
        for _ in length(new, other)..length(old, other) {
            let Some(all) = sent.iter().rposition(|(to, _)| to == target) else { break };
            let all = sent.remove(all).1.unwrap_or_default();
            let own = items(&all).ok().and_then(|mut each| each.nth(source));
            offers.extend(own.map(|json| (barrier.clone(), Some(json.to_owned()))));
        }
        let arrived = new.get(source).into_iter().flatten().skip(length(old, source));
        offers.extend(arrived.map(|json| (barrier.clone(), Some(json.clone()))));
    }
    offers.extend(item_result(message, before, after, &mut sent));
    Done { sent, offers, outputs: after.outputs.clone() }
}

/// What the only invocation gave for an item of an `each`. If that was the last of its list, the
/// list is taken out of what it `sent`.
fn item_result(
    message: &Held,
    before: &Moment,
    after: &Moment,
    sent: &mut Vec<(String, Option<String>)>,
) -> Option<(String, Option<String>)> {
    let (list, position) = message.item?;
    let (barrier, old, target) = before.lists.iter().find_map(|(barrier, lists)| {
        let (_, target) = each::ends(barrier).filter(|(worker, _)| *worker == message.to)?;
        Some((barrier, lists, target))
    })?;
    let result = match after.lists.get(barrier).filter(|new| new.has(list)) {
        Some(new) if new.count(false) == old.count(false) => return None,
        Some(new) => new.results(list).find(|(at, _)| *at == position).map(|(_, it)| it.to_owned()),
        None => {
            let all = sent.remove(sent.iter().rposition(|(to, _)| to == target)?).1?;
            let mut all = items(&all).ok().filter(|all| all.len() > old.results(list).count());
            let earlier = old.results(list).filter(|(at, _)| *at < position).count();
            all.as_mut().and_then(|all| all.nth(earlier)).map(str::to_owned)
        }
    };
    Some((barrier.clone(), result))
}

/// The sources and the target of a barrier.
fn ends(barrier: &str) -> (Vec<&str>, &str) {
    let (sources, target) = barrier.split_once(" -> ").unwrap_or_default();
    (sources.split(", ").collect(), target)
}

fn waits(moment: &Moment) -> Vec<Wait> {
    let requests = moment.messages.iter().filter(|message| message.waits).map(|message| {
        Wait::Request { place: message.place(), question: message.value.as_deref().map(shown) }
    });
    let barriers = moment.barriers.iter().map(|(barrier, queues)| {
        let sources = ends(barrier).0.into_iter().zip(queues);
        let missing =
            sources.filter(|(_, queue)| queue.is_empty()).map(|(name, _)| name.to_owned());
        Wait::Barrier { place: barrier.clone(), missing: missing.collect() }
    });
    let lists = moment.lists.iter().map(|(barrier, lists)| {
        let worker = each::ends(barrier).unwrap_or_default().0;
        Wait::Barrier {
            place: barrier.clone(),
            missing: vec![format!("{} of {worker}", lists.count(true))],
        }
    });
    requests.chain(barriers).chain(lists).collect()
}
