//! `flow lsp`: a language server on standard input and output.

mod convert;
mod documents;

use anyhow::{Result, bail};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
    DidSaveTextDocument, Exit, Notification as _, PublishDiagnostics,
};
use lsp_types::request::{GotoDefinition, HoverRequest, Request as _};
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, OneOf,
    ServerCapabilities, TextDocumentPositionParams, TextDocumentSyncKind, TextDocumentSyncOptions,
};
use serde_json::{from_value, json};

use self::documents::Documents;

/// Serves until the editor shuts it down.
pub(crate) fn run() -> Result<bool> {
    let (connection, threads) = Connection::stdio();
    let (id, _) = connection.initialize_start()?;
    let server = json!({"name": "flow", "version": env!("CARGO_PKG_VERSION")});
    connection
        .initialize_finish(id, json!({"capabilities": capabilities(), "serverInfo": server}))?;
    serve(&connection)?;
    drop(connection);
    threads.join()?;
    Ok(true)
}

fn capabilities() -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::FULL),
        save: Some(lsp_types::TextDocumentSyncSaveOptions::Supported(true)),
        ..TextDocumentSyncOptions::default()
    };
    ServerCapabilities {
        text_document_sync: Some(sync.into()),
        definition_provider: Some(OneOf::Left(true)),
        hover_provider: Some(true.into()),
        ..ServerCapabilities::default()
    }
}

fn serve(connection: &Connection) -> Result<()> {
    let mut documents = Documents::default();
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => return Ok(()),
            Message::Request(request) => {
                connection.sender.send(answer(&mut documents, request).into())?;
            }
            Message::Notification(notice) if notice.method == Exit::METHOD => break,
            Message::Notification(Notification { method, params }) => {
                // The protocol has no reply to a notification, and editors log this stream.
                if let Err(error) = take_notice(&mut documents, &method, params) {
                    eprintln!("error: `{method}`: {error}");
                }
            }
            Message::Response(_) => {}
        }
        // Of edits that come faster than they are checked, only the last matters.
        if connection.receiver.is_empty() {
            for news in documents.news() {
                let notice = Notification::new(PublishDiagnostics::METHOD.to_owned(), news);
                connection.sender.send(notice.into())?;
            }
        }
    }
    bail!("the editor left without a `shutdown`")
}

fn answer(documents: &mut Documents, Request { id, method, params }: Request) -> Response {
    let look_up: fn(&mut Documents, &TextDocumentPositionParams) -> _ = match method.as_str() {
        GotoDefinition::METHOD => |documents, at| json!(documents.definition(at)),
        HoverRequest::METHOD => |documents, at| json!(documents.hover(at)),
        _ => {
            let message = format!("`{method}` is not supported");
            return Response::new_err(id, ErrorCode::MethodNotFound as i32, message);
        }
    };
    match from_value(params) {
        Ok(at) => Response::new_ok(id, look_up(documents, &at)),
        Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
    }
}

fn take_notice(documents: &mut Documents, method: &str, params: serde_json::Value) -> Result<()> {
    match method {
        DidOpenTextDocument::METHOD => {
            let DidOpenTextDocumentParams { text_document: opened } = from_value(params)?;
            documents.edit(opened.uri, opened.version, opened.text);
        }
        DidChangeTextDocument::METHOD => {
            let DidChangeTextDocumentParams { text_document, mut content_changes } =
                from_value(params)?;
            match content_changes.pop() {
                Some(change) if change.range.is_some() => bail!("send the whole text, not a part"),
                Some(change) => {
                    documents.edit(text_document.uri, text_document.version, change.text)
                }
                None => {}
            }
        }
        DidCloseTextDocument::METHOD => {
            let DidCloseTextDocumentParams { text_document } = from_value(params)?;
            documents.close(&text_document.uri);
        }
        DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => documents.forget_checks(),
        _ => {}
    }
    Ok(())
}
