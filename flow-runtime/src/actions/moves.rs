//! The steps of an action whose agent has tools. Blocks repeat them until it replies.

use flow_fx::{Error, Record, Result, Value};

use super::ask::Approval;
use super::exchange::{Move, Target, Wish};
use super::session::{Due, Running};
use super::task::{Call, LIST_TOOLS, Step};
use super::values::{json_or_text, list, record};
use crate::connect::{Declaration, Server, origin};
use crate::request::Port;
use crate::{BoxError, Round};

impl Running<'_> {
    /// Forgets the calls that led to the agent's last reply.
    pub fn begin_exchange(&mut self) -> Result<()> {
        self.session.talk.exchange = Default::default();
        Ok(())
    }

    /// Makes an approval due if the next move needs one, and says whether it does.
    pub fn ask_to_approve_move(&mut self) -> Result<Value> {
        let (agent, action) = (self.declaration(), self.action());
        let talk = &mut self.session.talk;
        talk.is_calling = true;
        talk.exchange.settle(agent);
        let Move::Approve(Wish { target, arguments }) = talk.exchange.next(agent) else {
            return Ok(false.into());
        };
        let (tool, server, headers) = match target {
            Target::Function(function) => (function.name, None, &[][..]),
            // A waiting run is stored, and the rest of an address may be a key from `Env`.
            Target::Server(server, tool) => {
                let url = agent.address(server, self.env).map_err(failure)?.url;
                (tool, Some(origin(&url)), server.headers)
            }
        };
        let header_names = headers.iter().map(|&(name, _)| name.to_owned()).collect();
        let approval = Approval { action, tool: tool.to_owned(), arguments, server, header_names };
        self.session.due = Due::Approval(Box::new(Port::new(approval)));
        Ok(true.into())
    }

    /// Takes the answer that is kept.
    pub fn take_approval(&mut self) -> Result<()> {
        self.session.talk.exchange.take_approval(self.session.kept == true.into());
        Ok(())
    }

    /// Prepares the call of a tool, if that is the next move. Otherwise it is the agent's turn.
    pub fn prepare_move(&mut self) -> Result<()> {
        let agent = self.declaration();
        let on_server = |server: &Server, name: &str, arguments| {
            let address = agent.address(server, self.env).map_err(failure)?;
            let headers = address.headers.into_iter().map(|(name, value)| (name, value.into()));
            let options = [
                ("url", address.url.into()),
                ("label", server.name.into()),
                ("connection", address.connection.map(Value::from).unwrap_or_default()),
            ];
            let (options, headers) = (record(options)?, record(headers)?);
            let call =
                Call { name: name.to_owned(), arguments, options, headers, ..Call::default() };
            Ok::<_, Error>(Some((Step::Server, call)))
        };
        self.session.talk.tool = match self.session.talk.exchange.next(agent) {
            Move::Turn | Move::Approve(_) => None,
            Move::List(server) => on_server(server, LIST_TOOLS, Record::default())?,
            Move::Call(Wish { target: Target::Server(server, tool), arguments }) => {
                on_server(server, tool, arguments)?
            }
            Move::Call(Wish { target: Target::Function(function), arguments }) => {
                let call = Call { name: function.name.to_owned(), arguments, ..Call::default() };
                Some((Step::Function(function.name), call))
            }
        };
        Ok(())
    }

    /// Takes the result that is kept, and says whether that is the reply, which then stays kept.
    pub fn take_move(&mut self) -> Result<Value> {
        let (agent, session) = (self.declaration(), &mut *self.session);
        Ok(session.talk.exchange.take(agent, &session.kept).map_err(failure)?.into())
    }

    /// `Agent.toolCalls`.
    pub(super) fn tool_calls(&self) -> Result<Value> {
        let rounds = self.session.talk.exchange.rounds().iter();
        let calls = rounds.flat_map(|Round { turn, results }| turn.calls.iter().zip(results));
        let records = calls.map(|(call, result)| {
            record([
                ("name", call.name.as_str().into()),
                ("arguments", json_or_text(&call.arguments)),
                ("result", result.as_str().into()),
            ])
        });
        list(records.collect::<Result<Vec<_>>>()?)
    }

    fn declaration(&self) -> &'static Declaration {
        let found = self.agents.iter().find(|agent| agent.name == self.session.call.name);
        found.copied().unwrap_or(&Declaration::PLAIN)
    }
}

fn failure(error: BoxError) -> Error {
    Error::custom(error.to_string())
}
