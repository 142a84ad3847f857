//! From the application's types to JSON.

use serde::ser::{self, Serialize, Serializer};

use super::{FLOAT, Fit, Problem, SOME};

/// The JSON of `value`, without blanks.
pub fn to_json<T: Serialize + ?Sized>(value: &T) -> Fit<String> {
    let mut writer = Writer(Vec::with_capacity(64));
    value.serialize(&mut writer)?;
    String::from_utf8(writer.0).map_err(ser::Error::custom)
}

struct Writer(Vec<u8>);

impl Writer {
    fn plain(&mut self, scalar: &(impl Serialize + ?Sized)) -> Fit {
        serde_json::to_writer(&mut self.0, scalar)
    }

    fn key(&mut self, key: &(impl Serialize + ?Sized)) -> Fit {
        let start = self.0.len();
        key.serialize(&mut *self)?;
        if !matches!(self.0[start..], [b'"', first, ..] if first != b'$') {
            let json = self.0.split_off(start);
            self.plain(&format!("${}", String::from_utf8_lossy(&json)))?;
        }
        self.0.push(b':');
        Ok(())
    }

    fn float(&mut self, number: impl Serialize + ToString, is_finite: bool) -> Fit {
        if is_finite {
            return self.plain(&number);
        }
        self.0.extend(format!(r#"{{"{FLOAT}":"{}"}}"#, number.to_string()).bytes());
        Ok(())
    }

    fn open(&mut self, opening: &str, closing: &'static str) -> Fit<Members<'_>> {
        self.0.extend(opening.bytes());
        Ok(Members { writer: self, is_first: true, closing })
    }

    fn variant(&mut self, name: &str) -> Fit<&mut Self> {
        self.0.push(b'{');
        self.key(name)?;
        Ok(self)
    }
}

macro_rules! plain {
    ($($method:ident($ty:ty))*) => {$(
        fn $method(self, scalar: $ty) -> Fit {
            self.plain(&scalar)
        }
    )*};
}

type Name = &'static str;

impl<'a> Serializer for &'a mut Writer {
    type Ok = ();
    type Error = Problem;
    type SerializeSeq = Members<'a>;
    type SerializeTuple = Members<'a>;
    type SerializeTupleStruct = Members<'a>;
    type SerializeTupleVariant = Members<'a>;
    type SerializeMap = Members<'a>;
    type SerializeStruct = Members<'a>;
    type SerializeStructVariant = Members<'a>;

    plain! {
        serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_bytes(&[u8])
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_i128(i128)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_u128(u128)
    }

    fn serialize_f32(self, number: f32) -> Fit {
        self.float(number, number.is_finite())
    }

    fn serialize_f64(self, number: f64) -> Fit {
        self.float(number, number.is_finite())
    }

    fn serialize_none(self) -> Fit {
        self.plain(&())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, inner: &T) -> Fit {
        let start = self.0.len();
        inner.serialize(&mut *self)?;
        let written = &self.0[start..];
        let is_some =
            written.strip_prefix(b"{\"").is_some_and(|it| it.starts_with(SOME.as_bytes()));
        if written == b"null" || is_some {
            self.0.splice(start..start, format!(r#"{{"{SOME}":"#).bytes());
            self.0.push(b'}');
        }
        Ok(())
    }

    fn serialize_unit(self) -> Fit {
        self.plain(&())
    }

    fn serialize_unit_struct(self, _: Name) -> Fit {
        self.plain(&())
    }

    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Fit {
        self.plain(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, inner: &T) -> Fit {
        inner.serialize(self)
    }

    fn serialize_newtype_variant<T>(self, _: Name, _: u32, variant: Name, inner: &T) -> Fit
    where
        T: Serialize + ?Sized,
    {
        inner.serialize(self.variant(variant)?)?;
        self.0.push(b'}');
        Ok(())
    }

    fn serialize_seq(self, _: Option<usize>) -> Fit<Members<'a>> {
        self.open("[", "]")
    }

    fn serialize_tuple(self, _: usize) -> Fit<Members<'a>> {
        self.open("[", "]")
    }

    fn serialize_tuple_struct(self, _: Name, _: usize) -> Fit<Members<'a>> {
        self.open("[", "]")
    }

    fn serialize_tuple_variant(self, _: Name, _: u32, variant: Name, _: usize) -> Fit<Members<'a>> {
        self.variant(variant)?.open("[", "]}")
    }

    fn serialize_map(self, _: Option<usize>) -> Fit<Members<'a>> {
        self.open("{", "}")
    }

    fn serialize_struct(self, _: Name, _: usize) -> Fit<Members<'a>> {
        self.open("{", "}")
    }

    fn serialize_struct_variant(
        self,
        _: Name,
        _: u32,
        variant: Name,
        _: usize,
    ) -> Fit<Members<'a>> {
        self.variant(variant)?.open("{", "}}")
    }
}

/// An array or an object that is being written.
struct Members<'a> {
    writer: &'a mut Writer,
    is_first: bool,
    closing: &'static str,
}

impl Members<'_> {
    fn next(&mut self) -> &mut Writer {
        if !std::mem::take(&mut self.is_first) {
            self.writer.0.push(b',');
        }
        self.writer
    }
}

macro_rules! members {
    ($($kind:ident { $($method:ident($this:ident, $member:ident $(, $name:ident)?) $body:block)* })*) => {$(
        impl ser::$kind for Members<'_> {
            type Ok = ();
            type Error = Problem;

            $(fn $method<T: Serialize + ?Sized>(&mut $this, $($name: Name,)? $member: &T) -> Fit $body)*

            fn end(self) -> Fit {
                self.writer.0.extend(self.closing.bytes());
                Ok(())
            }
        }
    )*};
}

members! {
    SerializeSeq { serialize_element(self, item) { item.serialize(self.next()) } }
    SerializeTuple { serialize_element(self, item) { item.serialize(self.next()) } }
    SerializeTupleStruct { serialize_field(self, item) { item.serialize(self.next()) } }
    SerializeTupleVariant { serialize_field(self, item) { item.serialize(self.next()) } }
    SerializeMap {
        serialize_key(self, key) { self.next().key(key) }
        serialize_value(self, value) { value.serialize(&mut *self.writer) }
    }
    SerializeStruct {
        serialize_field(self, value, name) { ser::SerializeMap::serialize_entry(self, name, value) }
    }
    SerializeStructVariant {
        serialize_field(self, value, name) { ser::SerializeMap::serialize_entry(self, name, value) }
    }
}
