//! Function tools.

use flow_fx::Value;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Named;
use crate::{IdempotencyKey, Result};

/// The code of the function that a workflow file calls `N`.
pub trait Tool<N: Named>: Sync {
    /// What the action's `arguments` are read into. [`Value`] takes any, and `()` none.
    type Arguments: DeserializeOwned + Send;
    /// What the action's `output.result` is made from.
    type Output: Serialize;

    /// An error fails the run, unless the action has `onError`. A call that is repeated, after a
    /// crash or by `retry`, has the same `key`.
    fn call(
        &self,
        arguments: Self::Arguments,
        key: IdempotencyKey,
    ) -> impl Future<Output = Result<Self::Output>> + Send;
}

/// Calls the functions whose names a formula works out.
pub trait ToolByName: Sync {
    /// The name may come from a user or a model, so check it.
    fn call_by_name(
        &self,
        name: &str,
        arguments: Value,
        key: IdempotencyKey,
    ) -> impl Future<Output = Result<Value>> + Send;
}
