//! The stores. Tests with `postgres` in their names need a server, which `.ci/postgres` provides.
#![cfg(all(unix, feature = "postgres", feature = "sqlite"))]

/// Makes a test of each function for each kind of store.
macro_rules! for_stores {
    ([$($kind:ident),+] $tests:tt) => { $(for_stores!(@module $kind $tests);)+ };
    (@module postgres $tests:tt) => {
        for_stores!(@tests postgres [ignore = "needs `.ci/postgres`"] $tests);
    };
    (@module $kind:ident $tests:tt) => { for_stores!(@tests $kind [cfg(test)] $tests); };
    (@tests $kind:ident [$attribute:meta] { $($test:ident),+ $(,)? }) => {
        mod $kind {
            $(
                #[tokio::test]
                #[$attribute]
                async fn $test() {
                    super::$test(&crate::site::$kind().await).await;
                }
            )+
        }
    };
}

mod child;
mod contract;
mod crashes;
mod leases;
mod postgres;
mod records;
mod shop;
mod site;
mod sqlite;
