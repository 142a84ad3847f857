//! The files that the editor has open, and what the compiler makes of them.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::path::{Path, PathBuf};

use flow_compiler::{Compilation, FileKind, Files, Source, Symbol};
use lsp_types::{
    Diagnostic, Hover, HoverContents, Location, MarkupContent, MarkupKind,
    PublishDiagnosticsParams, TextDocumentPositionParams, Url,
};

use super::convert;

#[derive(Default)]
pub(super) struct Documents {
    files: Files,
    /// By the path that the compiler finds them at, which has no links in it.
    open: BTreeMap<PathBuf, Document>,
    /// What the editor shows now, unless that is nothing.
    published: BTreeMap<Url, Vec<Diagnostic>>,
    /// Each of these gets an answer, even if its diagnostics are the same.
    edited: BTreeSet<Url>,
}

struct Document {
    uri: Url,
    version: i32,
    /// A workflow stays one, whatever is deleted on the way to its next shape.
    kind: FileKind,
    /// `None` until it is needed, and after a file that it read has changed.
    checked: Option<Compilation<()>>,
}

impl Documents {
    /// Opens a file or replaces its text. What has no path, such as an old revision, is left alone.
    pub(super) fn edit(&mut self, uri: Url, version: i32, text: String) {
        let Some(path) = convert::path(&uri) else { return };
        let location = self.files.edit(&path, text);
        let kind = match self.open.get(&location).map(|document| document.kind) {
            Some(FileKind::Workflow) => FileKind::Workflow,
            Some(_) => self.files.kind(&location),
            None => {
                // It may be the file that another one was missing.
                self.forget_checks();
                self.files.kind(&location)
            }
        };
        for document in self.open.values_mut() {
            let is_it = |source: &Source| source.location() == Some(&location);
            document.checked.take_if(|checked| checked.sources().any(is_it));
        }
        self.edited.insert(uri.clone());
        self.open.insert(location, Document { uri, version, kind, checked: None });
    }

    pub(super) fn close(&mut self, uri: &Url) {
        for (location, _) in self.open.extract_if(.., |_, document| document.uri == *uri) {
            self.files.revert(&location);
        }
        self.forget_checks();
    }

    /// For when anything on disk may have changed.
    pub(super) fn forget_checks(&mut self) {
        self.open.values_mut().for_each(|document| document.checked = None);
    }

    /// The diagnostics of each file that was edited, or whose diagnostics have changed.
    pub(super) fn news(&mut self) -> Vec<PublishDiagnosticsParams> {
        self.check();
        let mut current: BTreeMap<Url, Vec<Diagnostic>> = BTreeMap::new();
        for checked in self.open.values().filter_map(|document| document.checked.as_ref()) {
            for diagnostic in checked.diagnostics() {
                let locate = |span| self.locate(checked, span);
                let Some((uri, diagnostic)) = convert::diagnostic(diagnostic, locate) else {
                    continue;
                };
                // A sub-workflow is checked with each parent, and by itself if it is open.
                let known = current.entry(uri).or_default();
                if !known
                    .iter()
                    .any(|it| (it.range, &it.code) == (diagnostic.range, &diagnostic.code))
                {
                    known.push(diagnostic);
                }
            }
        }
        let mut due = mem::take(&mut self.edited);
        let files = current.keys().chain(self.published.keys());
        due.extend(files.filter(|uri| current.get(uri) != self.published.get(uri)).cloned());
        self.published = current;
        let news = |uri: Url| PublishDiagnosticsParams {
            diagnostics: self.published.get(&uri).cloned().unwrap_or_default(),
            version: self.document(&uri).map(|document| document.version),
            uri,
        };
        due.into_iter().map(news).collect()
    }

    pub(super) fn definition(&mut self, at: &TextDocumentPositionParams) -> Option<Location> {
        self.check();
        let (checked, symbol) = self.symbol(at)?;
        self.locate(checked, symbol.definition?)
    }

    pub(super) fn hover(&mut self, at: &TextDocumentPositionParams) -> Option<Hover> {
        self.check();
        let (checked, symbol) = self.symbol(at)?;
        let content = MarkupContent { kind: MarkupKind::Markdown, value: symbol.description? };
        let range = convert::range(checked.source(symbol.span), symbol.span);
        Some(Hover { contents: HoverContents::Markup(content), range: Some(range) })
    }

    fn check(&mut self) {
        for (location, document) in
            self.open.iter_mut().filter(|(_, it)| it.kind != FileKind::Other)
        {
            document.checked.get_or_insert_with(|| crate::check::file(&self.files, location));
        }
    }

    fn document(&self, uri: &Url) -> Option<&Document> {
        self.open.values().find(|document| document.uri == *uri)
    }

    fn symbol(&self, at: &TextDocumentPositionParams) -> Option<(&Compilation<()>, Symbol)> {
        let checked = self.document(&at.text_document.uri)?.checked.as_ref()?;
        let offset = convert::offset(checked.sources().next()?.text(), at.position)?;
        Some((checked, checked.symbol_at(offset)?))
    }

    fn locate(&self, checked: &Compilation<()>, span: flow_compiler::Span) -> Option<Location> {
        let source = checked.source(span);
        Some(Location { uri: self.uri(source.location()?)?, range: convert::range(source, span) })
    }

    /// The editor knows an open file only by its own spelling of it.
    fn uri(&self, location: &Path) -> Option<Url> {
        match self.open.get(location) {
            Some(document) => Some(document.uri.clone()),
            None => Url::from_file_path(location).ok(),
        }
    }
}
