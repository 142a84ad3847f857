//! The steps of asking the user.

use std::time::Duration;

use flow_fx::{Error, Result, Value};

use super::ask::{Choice, Question};
use super::session::{Due, Running};
use super::values::{count, fields, optional_text, rows, text};
use crate::request::Port;

impl Running<'_> {
    /// Whether the run has come to this question before. From now on it has.
    pub fn was_reached(&mut self) -> Result<Value> {
        Ok((!self.session.questions_reached.insert(self.session.action)).into())
    }

    /// Whether a value is anything but blank or empty text.
    pub fn has_value(&self, value: Value) -> Result<Value> {
        Ok((!value.is_blank() && value.as_str() != Some("")).into())
    }

    /// Starts counting how often this action asks.
    pub fn begin_asking(&mut self) -> Result<()> {
        self.session.asks = 0;
        Ok(())
    }

    /// Makes a question due. Its answer will be kept.
    pub fn ask(
        &mut self,
        prompt: Value,
        choices: Value,
        allows_free_text: Value,
        default: Value,
        hints: Value,
    ) -> Result<()> {
        let choice = |row| choice(row).map(|(_, choice)| choice);
        let question = Question {
            action: self.action(),
            prompt: text(&prompt)?.trim().to_owned(),
            choices: rows(&choices).iter().map(choice).collect::<Result<_>>()?,
            allows_free_text: allows_free_text != false.into(),
            default,
            hints: fields(hints, "hints")?,
        };
        if question.choices.is_empty() && !question.allows_free_text {
            return Err(Error::custom(
                "no answer would do, since there are no `choices` and `allowFreeText` is false",
            ));
        }
        self.session.asks += 1;
        self.session.due = Due::Question(Box::new(Port::new(question)));
        Ok(())
    }

    /// Gives the host so many milliseconds to answer the question that is due.
    pub fn limit_question(&mut self, millis: u64) -> Result<()> {
        if let Due::Question(port) = &mut self.session.due {
            port.limit(Some(Duration::from_millis(millis)), self.host);
        }
        Ok(())
    }

    /// Whether the question may be asked again, given how many answers may fail.
    pub fn may_repeat(&self, most: Value) -> Result<Value> {
        Ok(count(&most, "repeatCount")?.is_none_or(|most| self.session.asks < most).into())
    }

    /// The declared value of the choice that the answer names. Any other answer is blank, unless
    /// free text is allowed.
    pub fn as_choice(
        &self,
        given: Value,
        choices: Value,
        allows_free_text: Value,
    ) -> Result<Value> {
        let answer = trimmed(&given).to_lowercase();
        let choices = rows(&choices).iter().map(choice).collect::<Result<Vec<_>>>()?;
        let by = |spelling: fn(&Choice) -> &String| {
            choices.iter().find(|(_, choice)| spelling(choice).to_lowercase() == answer)
        };
        Ok(by(|choice| &choice.value)
            .or_else(|| by(|choice| &choice.label))
            .map(|(value, _)| value.clone())
            .or((allows_free_text == true.into()).then_some(given))
            .unwrap_or_default())
    }

    /// The answer, or blank if it is only blanks.
    pub fn as_words(&self, answer: Value) -> Result<Value> {
        Ok(if trimmed(&answer).is_empty() { Value::Blank } else { answer })
    }

    /// The answer as `true` or `false`, or blank.
    pub fn as_boolean(&self, answer: Value) -> Result<Value> {
        Ok(trimmed(&answer).to_lowercase().parse::<bool>().ok().into())
    }

    /// The first number in the answer, as text, or blank.
    pub fn as_amount(&self, answer: Value) -> Result<Value> {
        Ok(first_number(trimmed(&answer)).map(Value::from).unwrap_or_default())
    }

    /// The bare address in `name@host` or `Name <name@host>`, or blank.
    pub fn as_email(&self, answer: Value) -> Result<Value> {
        let answer = trimmed(&answer);
        let address = answer
            .strip_suffix('>')
            .and_then(|rest| rest.rsplit_once('<'))
            .map_or(answer, |(_, address)| address);
        let is_part = |part: &str| {
            part.split('.').all(|word| {
                !word.is_empty()
                    && !word.contains(|c: char| {
                        c.is_whitespace() || c.is_control() || "@<>()[],;:\\\"".contains(c)
                    })
            })
        };
        let is_address =
            address.split_once('@').is_some_and(|(name, host)| is_part(name) && is_part(host));
        Ok(if is_address { address.into() } else { Value::Blank })
    }

    /// The answer as a normalised absolute URI, or blank.
    pub fn as_url(&self, answer: Value) -> Result<Value> {
        let Ok(iri) = fluent_uri::Iri::parse(trimmed(&answer)) else { return Ok(Value::Blank) };
        Ok(iri.normalize().into_string().into())
    }
}

fn trimmed(answer: &Value) -> &str {
    answer.as_str().unwrap_or_default().trim()
}

/// A row of `choices`: its declared value, and what the host is shown.
fn choice(row: &Value) -> Result<(Value, Choice)> {
    let row = flow_fx::unwrap_row(row);
    let (declared, label) = if let Value::Record(fields) = &row {
        let missing = || Error::custom("a choice that is a record needs a field `value`");
        (fields.get("value").ok_or_else(missing)?.clone(), row.field("label"))
    } else {
        (row, Value::Blank)
    };
    let value = text(&declared)?;
    Ok((declared, Choice { label: optional_text(&label)?.unwrap_or_else(|| value.clone()), value }))
}

/// With its sign, its thousands commas and its fraction.
fn first_number(text: &str) -> Option<&str> {
    let digits = |from: usize| text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let first = text.find(|c: char| c.is_ascii_digit())?;
    let mut end = first + digits(first);
    while text[end..].starts_with(',') && digits(end + 1) == 3 {
        end += 4;
    }
    if text[end..].starts_with('.') && digits(end + 1) > 0 {
        end += 1 + digits(end + 1);
    }
    Some(&text[first - usize::from(text[..first].ends_with(['-', '+']))..end])
}
