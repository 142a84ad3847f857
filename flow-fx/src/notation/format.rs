//! The formats of `Text(value, format)`: the part of Excel's notation that Power Fx takes.

/// The names of the months.
pub const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// The names of the days, from Sunday.
pub const WEEKDAYS: [&str; 7] =
    ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

const MAX_LENGTH: usize = 100;

/// A format that has been found valid.
pub struct Format {
    /// One to three: for positive numbers, negative numbers and zero.
    pub sections: Vec<Vec<Token>>,
    /// Whether it shows a date or time, and not a number.
    pub is_for_dates: bool,
}

/// One piece of a format.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    /// A character that stands for itself.
    Literal(char),
    /// `0`, or `#`.
    Digit {
        /// Whether it shows a zero that does not change the value.
        pads: bool,
    },
    /// The decimal point.
    Point,
    /// A comma, whose meaning depends on its place.
    Comma,
    /// `%`.
    Percent,
    /// `E+` or `E-`, in either case.
    Exponent {
        /// `E` or `e`.
        letter: char,
        /// Whether a positive exponent has its sign.
        shows_plus: bool,
    },
    /// A run of one of the letters `y`, `m`, `d`, `h` and `s`.
    Field(Field, usize),
    /// `AM/PM`, or `A/P`.
    HalfOfDay {
        /// Whether it is `A/P`.
        is_short: bool,
    },
}

/// The part of a date or time that a run of letters shows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Field {
    Year,
    Month,
    Day,
    Hour,
    Minute,
    Second,
    /// The zeros after the seconds.
    Fraction,
}

/// Reads a format, or says what is wrong with it.
pub fn parse(text: &str) -> Result<Format, &'static str> {
    if text.chars().count() > MAX_LENGTH {
        return Err("it is longer than 100 characters");
    }
    if text.eq_ignore_ascii_case("g") || text.to_ascii_lowercase().contains("general") {
        return Err("`General` is not supported");
    }
    if text.starts_with('/') {
        return Err("it starts with `/`");
    }
    let mut scanner = Scanner { rest: text, ..Scanner::default() };
    let mut sections = vec![scanner.section()?];
    while scanner.eat(";") {
        sections.push(scanner.section()?);
    }
    if sections.len() > 3 {
        return Err("it has more than three sections");
    }
    let has_digits = sections.iter().flatten().any(|token| matches!(token, Token::Digit { .. }));
    if has_digits {
        if scanner.has_date_letters {
            return Err("it mixes the digits of a number with the letters of a date");
        }
        if text.contains('/') {
            return Err("fractions are not supported");
        }
        if scanner.has_digit_after_colon {
            return Err("`:` before a digit needs quotes");
        }
        if !scanner.is_last_quoted && text.ends_with(['e', 'E']) {
            return Err("its exponent has no digits");
        }
        sections.iter().try_for_each(|section| check_exponent(section))?;
    }
    for section in &mut sections {
        if !has_digits {
            *section = section.iter().flat_map(|&token| as_literals(token)).flatten().collect();
        }
        find_minutes(section);
    }
    Ok(Format { sections, is_for_dates: scanner.has_date_letters })
}

#[derive(Default)]
struct Scanner<'a> {
    rest: &'a str,
    has_date_letters: bool,
    has_colon: bool,
    has_digit_after_colon: bool,
    is_last_quoted: bool,
}

impl Scanner<'_> {
    fn section(&mut self) -> Result<Vec<Token>, &'static str> {
        let mut tokens = Vec::new();
        while let Some(next) = self.rest.chars().next().filter(|&next| next != ';') {
            self.is_last_quoted = matches!(next, '"' | '\\');
            if self.eat("\"") {
                let (quoted, rest) = self.rest.split_once('"').ok_or("a quote is not closed")?;
                tokens.extend(quoted.chars().map(Token::Literal));
                self.rest = rest;
            } else if self.eat("\\") {
                tokens.push(Token::Literal(self.take().ok_or("it ends with a backslash")?));
            } else {
                let token = self.token(next, &tokens)?;
                tokens.push(token);
            }
        }
        Ok(tokens)
    }

    fn token(&mut self, next: char, before: &[Token]) -> Result<Token, &'static str> {
        if let Some(token) = self.date_token(next, before)? {
            self.has_date_letters = true;
            return Ok(token);
        }
        self.take();
        Ok(match next {
            '0' | '#' => {
                self.has_digit_after_colon |= self.has_colon;
                Token::Digit { pads: next == '0' }
            }
            '.' => Token::Point,
            ',' => Token::Comma,
            '%' => Token::Percent,
            'e' | 'E' if self.rest.starts_with(['+', '-']) => {
                Token::Exponent { letter: next, shows_plus: self.take() == Some('+') }
            }
            'e' | 'E' if self.rest.starts_with('0') => {
                Token::Exponent { letter: next, shows_plus: false }
            }
            '?' | '[' | ']' | '_' | '*' | '@' => {
                return Err("the characters `? [ ] _ * @` need quotes");
            }
            _ => {
                self.has_colon |= next == ':';
                self.has_date_letters |= matches!(next, 'a' | 'A');
                Token::Literal(next)
            }
        })
    }

    fn date_token(&mut self, next: char, before: &[Token]) -> Result<Option<Token>, &'static str> {
        for (spelling, is_short) in [("AM/PM", false), ("A/P", true)] {
            if self.eat(spelling) {
                return Ok(Some(Token::HalfOfDay { is_short }));
            }
            if self.rest.get(..spelling.len()).is_some_and(|it| it.eq_ignore_ascii_case(spelling)) {
                return Err("`AM/PM` and `A/P` are written in capitals");
            }
        }
        let field = match (next.to_ascii_lowercase(), before) {
            ('y', _) => Field::Year,
            ('m', _) => Field::Month,
            ('d', _) => Field::Day,
            ('h', _) => Field::Hour,
            ('s', _) => Field::Second,
            ('0', [.., Token::Field(Field::Second, _)])
            | ('0', [.., Token::Field(Field::Second, _), Token::Point]) => Field::Fraction,
            _ => return Ok(None),
        };
        let count = self.rest.chars().take_while(|other| other.eq_ignore_ascii_case(&next)).count();
        if field == Field::Month && count > 4 {
            return Err("a month has at most four `m`s");
        }
        self.rest = &self.rest[count..];
        Ok(Some(Token::Field(field, count)))
    }

    fn take(&mut self) -> Option<char> {
        let mut characters = self.rest.chars();
        let next = characters.next();
        self.rest = characters.as_str();
        next
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }
}

/// With no digits in a format, the marks of a number mean nothing but themselves.
fn as_literals(token: Token) -> [Option<Token>; 2] {
    let (first, second) = match token {
        Token::Point => ('.', None),
        Token::Comma => (',', None),
        Token::Percent => ('%', None),
        Token::Exponent { letter, shows_plus } => {
            (letter, Some(if shows_plus { '+' } else { '-' }))
        }
        _ => return [Some(token), None],
    };
    [Some(Token::Literal(first)), second.map(Token::Literal)]
}

/// An exponent's digits stand together, with nothing numeric after them.
fn check_exponent(section: &[Token]) -> Result<(), &'static str> {
    let mut rest = section.iter().skip_while(|token| !matches!(token, Token::Exponent { .. }));
    if rest.next().is_none() {
        return Ok(());
    }
    if !matches!(rest.next(), Some(Token::Digit { .. })) {
        return Err("its exponent has no digits");
    }
    let mut after = rest.skip_while(|token| matches!(token, Token::Digit { .. }));
    if after.all(|token| matches!(token, Token::Literal(_) | Token::Comma)) {
        Ok(())
    } else {
        Err("an exponent cannot be followed by a point, `%` or more digits")
    }
}

/// `m` and `mm` are minutes next after hours or next before seconds.
fn find_minutes(section: &mut [Token]) {
    let mut fields: Vec<_> = section
        .iter_mut()
        .filter_map(|token| match token {
            Token::Field(field, count) => Some((field, *count)),
            _ => None,
        })
        .collect();
    for index in 0..fields.len() {
        let follows_hours = index > 0 && *fields[index - 1].0 == Field::Hour;
        let leads_seconds = fields.get(index + 1).is_some_and(|next| *next.0 == Field::Second);
        if let (field @ Field::Month, ..=2) = &mut fields[index]
            && (follows_hours || leads_seconds)
        {
            **field = Field::Minute;
        }
    }
}
