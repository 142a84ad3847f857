//! The application of every random graph. The build script writes its handlers.

use std::future::poll_fn;
use std::mem;
use std::sync::Mutex;
use std::task::Poll;
use std::time::Duration;

use fastrand::Rng;

pub struct App {
    /// `None` if no handler ever suspends.
    delays: Option<Mutex<Rng>>,
}

impl App {
    pub fn new(delay_seed: Option<u64>) -> Self {
        Self { delays: delay_seed.map(|seed| Mutex::new(Rng::with_seed(seed))) }
    }

    /// Suspends in one of the ways that a handler can, or not at all.
    pub async fn dawdle(&self) {
        match self.delays.as_ref().map_or(0, |rng| rng.lock().unwrap().u64(..12)) {
            0..3 => {}
            3..5 => tokio::task::yield_now().await,
            5..7 => wake_at_once().await,
            seconds => tokio::time::sleep(Duration::from_secs(seconds)).await,
        }
    }
}

fn wake_at_once() -> impl Future<Output = ()> {
    let mut was_polled = false;
    poll_fn(move |cx| {
        if mem::replace(&mut was_polled, true) {
            return Poll::Ready(());
        }
        cx.waker().wake_by_ref();
        Poll::Pending
    })
}
