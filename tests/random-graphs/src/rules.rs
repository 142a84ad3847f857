//! What the handlers compute, in the model and in the real runs alike.

use fastrand::Rng;

/// A number that depends on all that the handler can see, so that any difference spreads.
pub fn compute(
    id: usize,
    step: u64,
    inputs: &[u64],
    count: u64,
    total: u64,
) -> Result<u64, &'static str> {
    let seen = [id as u64, step, count, total].into_iter().chain(inputs.iter().copied());
    let value = seen.fold(0, |hash, part| Rng::with_seed(hash ^ part).u64(..)) % 1_000_000;
    if value.is_multiple_of(251) { Err("unlucky") } else { Ok(value) }
}

/// What an executor with `sends` sends.
pub fn several(value: u64) -> impl Iterator<Item = u64> {
    let count = [0, 1, 2, 2, 3][value as usize % 5];
    value..value + count
}

/// The targets that a selector picks.
pub fn pick<T: Copy>(value: u64, targets: &[T]) -> Vec<T> {
    let mut rng = Rng::with_seed(value);
    targets.iter().copied().filter(|_| rng.u8(..3) > 0).collect()
}
