//! Shorthand for the applications that tests make up.

/// Implements `Handle` once for each line of the form `executor => |app, input, context| result;`.
macro_rules! handlers {
    ($app:ty; $($executor:ty => |$this:pat_param, $input:pat_param, $context:pat_param| $body:expr;)*) => {$(
        impl flow_runtime::Handle<$executor> for $app {
            async fn handle(
                &self,
                $input: <$executor as flow_runtime::Executor>::Input,
                $context: &mut flow_runtime::Context<'_, $executor>,
            ) -> flow_runtime::Result<<$executor as flow_runtime::Executor>::Output> {
                let $this = self;
                $body
            }
        }
    )*};
}

/// Implements `Predicate` once for each line of the form `condition => |message| truth;`.
macro_rules! predicates {
    ($app:ty; $($condition:ty => |$message:pat_param| $body:expr;)*) => {$(
        impl flow_runtime::Predicate<$condition> for $app {
            fn test(&self, $message: &<$condition as flow_runtime::Condition>::Message) -> bool {
                $body
            }
        }
    )*};
}

pub(crate) use {handlers, predicates};
