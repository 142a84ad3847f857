//! Texts that are settled before a run begins, so that no user or model has a say in them.

use crate::Result;

/// Reads `Env`.
pub(crate) type ReadEnv<'a> = &'a (dyn Fn(&str) -> Option<String> + Sync);

/// The pieces of a text. There are none if the file leaves the setting out.
pub type Setting = &'static [Piece];

/// A part of a [`Setting`].
#[derive(Debug)]
pub enum Piece {
    /// Spelt out in the file.
    Text(&'static str),
    /// A name under `Env`, and what stands for it when it is not set.
    Env(&'static str, Option<&'static str>),
}

/// `None` if the file leaves the setting out.
pub(crate) fn resolve(
    setting: Setting,
    env: &dyn Fn(&str) -> Option<String>,
) -> Result<Option<String>> {
    let text = |piece: &Piece| match *piece {
        Piece::Text(text) => Ok(text.to_owned()),
        Piece::Env(name, default) => env(name)
            .filter(|value| !value.is_empty())
            .or(default.map(str::to_owned))
            .ok_or_else(|| format!("`Env.{name}` is not set").into()),
    };
    (!setting.is_empty()).then(|| setting.iter().map(text).collect()).transpose()
}

/// The `env` of an agent whose declaration reads none.
pub fn no_env<A>(_app: &A, _name: &str) -> Option<String> {
    None
}
